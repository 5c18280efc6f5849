//! What an audit has found so far, and printing it.

use std::collections::HashMap;
use std::io::{self, IsTerminal, Write};

use anyhow::Context;
use gridlint::audit::{Audit, Kind};
use gridlint_read::Spelling;

use super::args::{Args, Output, is_trouble};
use super::flagged::Flagged;
use super::likeness::Likeness;
use super::place::Numbering;
use super::solutions::Solutions;
use super::{example, record, totals};
use crate::exit::Exit;
use crate::explain;
use crate::input::CommentNote;
use crate::keep::Keeper;
use crate::rule_log::RuleLog;
use crate::terminal::{self, UNWRITTEN, counted, write_data, write_styled};

pub struct Report<'a> {
    args: &'a Args,
    pub audit: Audit,
    pub numbering: Numbering,
    pub solutions: Solutions,
    pub keeper: Option<Keeper>,
    pub dropped_records: u64,
    pub comments: CommentNote,
    pub likeness: Likeness,
    pub rules: RuleLog,
    pub skipped_lines: u64,
    pub skipped_files: u64,
    pub unread_inputs: u64,
    /// They wait for the totals, which come first.
    examples: HashMap<Kind, Vec<String>>,
    /// JSON that is yet to be written.
    records: Vec<u8>,
}

impl<'a> Report<'a> {
    pub fn new(args: &'a Args) -> anyhow::Result<Self> {
        Ok(Self {
            args,
            audit: Audit::new(),
            numbering: Numbering::default(),
            solutions: Solutions::default(),
            keeper: args
                .keep
                .map(|_| Keeper::new(args.out.as_deref()))
                .transpose()?,
            dropped_records: 0,
            comments: CommentNote::default(),
            likeness: Likeness::default(),
            rules: RuleLog::new(&args.read.rules)?,
            skipped_lines: 0,
            skipped_files: 0,
            unread_inputs: 0,
            examples: HashMap::new(),
            records: Vec::new(),
        })
    }

    /// A bar would be lost among lines that fill the terminal.
    pub fn has_room_for_bar(&self) -> bool {
        let prints_findings = self.args.output == Output::Json && !self.args.summary;
        !((prints_findings || self.args.prints_records()) && io::stdout().is_terminal())
    }

    pub fn allows(&self, kind: Kind) -> bool {
        self.args.allow.contains(&kind)
    }

    /// Whether one more finding of this kind would be printed.
    pub fn shows(&self, kind: Kind) -> bool {
        let Args { output, limit, .. } = *self.args;
        let has_room =
            || limit == 0 || self.examples.get(&kind).is_none_or(|all| all.len() < limit);
        !self.args.summary && (output == Output::Json || has_room())
    }

    pub fn note(&mut self, found: &Flagged<'_>, spelling: impl Fn() -> Spelling) {
        match self.args.output {
            _ if !self.shows(found.kind) => {}
            Output::Json => record::write(&mut self.records, found),
            Output::Human => {
                let examples = self.examples.entry(found.kind).or_default();
                examples.push(example::drawn(found, &spelling()));
            }
        }
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        let written = write_data(&self.records).context(UNWRITTEN);
        self.records.clear();
        written
    }

    pub fn finish(mut self) -> anyhow::Result<Exit> {
        if let Some(keeper) = self.keeper.take() {
            let has_boards = self.audit.summary().clues().next().is_some();
            keeper.finish(self.unread_inputs == 0, has_boards)?;
        }
        let (summary, args) = (self.audit.summary(), self.args);
        if args.solutions.is_some() && self.dropped_records > 0 {
            terminal::warning(
                "--keep copies no solutions from --solutions, so that file is out of step with the kept puzzles",
            );
        }
        self.rules.finish();
        self.likeness
            .caveat()
            .inspect(|caveat| terminal::warning(caveat));
        if args.output == Output::Json {
            totals::caveat(summary).inspect(|caveat| terminal::warning(caveat));
        }
        let written = match args.output {
            Output::Json if args.summary => write_data(&record::totals(
                summary,
                self.skipped_lines,
                self.skipped_files,
                &self.rules,
            )),
            Output::Json => Ok(()),
            // The errors have said it all.
            Output::Human if summary.puzzles == 0 => Ok(()),
            Output::Human if args.prints_records() => {
                anstream::stderr().write_all(self.text().as_bytes())
            }
            Output::Human => write_styled(&self.text()),
        };
        written.context(UNWRITTEN)?;
        let exits = Kind::ALL.iter().map(|&kind| match summary.count(kind) {
            Some(1..) if is_trouble(kind) => Exit::Trouble,
            Some(1..) if !self.allows(kind) => Exit::Rejected,
            _ => Exit::Success,
        });
        let unread = (self.unread_inputs > 0).then_some(Exit::Trouble);
        Ok(exits.chain(unread).max().unwrap_or(Exit::Success))
    }

    fn text(&self) -> String {
        let summary = self.audit.summary();
        let mut text = totals::table(summary, self.args) + &totals::histogram(summary);
        for kind in Kind::ALL {
            let Some(examples) = self.examples.get(kind) else {
                continue;
            };
            text.extend(examples.iter().map(String::as_str));
            if let hidden @ 1.. = summary.count(*kind).unwrap_or(0) - examples.len() as u64 {
                text += &format!("{}: {}\n", totals::label(*kind), explain::not_shown(hidden));
            }
        }
        text += &totals::verdict(summary, self.args, self.unread_inputs);
        if self.skipped_lines > 0 {
            text += &format!("; {} skipped", counted(self.skipped_lines, "other line"));
        }
        if self.skipped_files > 0 {
            text += &format!("; {} passed over", counted(self.skipped_files, "file"));
        }
        if self.dropped_records > 0 {
            text += &format!("; {} not kept", counted(self.dropped_records, "record"));
        }
        text + &self.rules.for_people() + "\n"
    }
}
