//! Printing results as they arrive. Whatever can be done out of order is done in [`Mode::prepare`].

use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::Context;
use gridlint::{CheckSummary, Checker, Kernel, Status};
use gridlint_read::{Batch, Cause, Entry, Event, Problem};

use super::keep::Keep;
use super::totals::Totals;
use super::{human, records};
use crate::exit::Exit;
use crate::input::CommentNote;
use crate::keep::{Keeper, Kept};
use crate::progress::Progress;
use crate::rule_log::RuleLog;
use crate::terminal::{UNWRITTEN, write_data, write_styled};
use crate::{explain, input, terminal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Human,
    Totals,
    Bool,
    Json,
    JsonTotals,
    Keep(Keep),
}

pub struct Prepared {
    statuses: Vec<Status>,
    found: CheckSummary,
    output: Vec<u8>,
    kept: Kept,
}

impl Mode {
    pub fn is_a_line_a_board(self) -> bool {
        matches!(self, Self::Bool | Self::Json | Self::Keep(_))
    }

    /// About the bytes that [`prepare`](Self::prepare) gives for a board.
    pub fn result_size(self) -> usize {
        match self {
            Self::Json | Self::Keep(_) => records::USUAL_LENGTH,
            Self::Human | Self::Totals | Self::Bool | Self::JsonTotals => 8,
        }
    }

    /// Runs on any thread.
    pub fn prepare(self, batch: &Batch<'_>, checker: &Checker) -> Prepared {
        let statuses = batch.statuses(checker);
        let mut found = checker.summary();
        found.add(&statuses);
        Prepared {
            found,
            output: match self {
                Self::Bool => records::bools(&statuses),
                Self::Json => records::objects(batch, &statuses, checker),
                Self::Human | Self::Totals | Self::JsonTotals | Self::Keep(_) => Vec::new(),
            },
            kept: match self {
                Self::Keep(keep) => keep.choose(batch, &statuses),
                _ => Kept::default(),
            },
            statuses,
        }
    }
}

pub struct Report<'a> {
    mode: Mode,
    checker: &'a Checker,
    /// Of each kind of problem, so that none crowds out another.
    limit: u64,
    /// How many more clashing boards may be tried with their boxes turned. That is suggested once.
    pub box_tries: usize,
    /// Someone who types a board wants an answer, even if it is no problem.
    pub shows_valid: bool,
    pub keeper: Option<Keeper>,
    pub rules: RuleLog,
    progress: Progress,
    totals: Totals,
    shown: CheckSummary,
    comments: CommentNote,
    unread_inputs: u64,
    failure: Option<anyhow::Error>,
}

impl<'a> Report<'a> {
    pub fn new(mode: Mode, checker: &'a Checker, limit: u64, progress: Progress) -> Self {
        Self {
            mode,
            checker,
            limit: if limit == 0 { u64::MAX } else { limit },
            box_tries: 0,
            shows_valid: false,
            progress,
            keeper: None,
            rules: RuleLog::default(),
            totals: Totals::new(checker.summary()),
            shown: checker.summary(),
            comments: CommentNote::default(),
            unread_inputs: 0,
            failure: None,
        }
    }

    /// Runs in the order of the input.
    pub fn take(&mut self, event: Event<'_, Prepared>) -> ControlFlow<()> {
        match event {
            Event::Batch(batch, prepared) => self.deliver(batch, prepared),
            Event::End(problems) => self.end_input(problems),
        }
        match self.failure {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }

    fn deliver(&mut self, batch: &Batch<'_>, prepared: Prepared) {
        self.totals.add(batch, &prepared.found);
        self.comments.point_out(batch, &self.progress);
        self.rules.add(batch);
        self.failure = self.print(batch, prepared).err();
        self.progress.update();
    }

    fn print(&mut self, batch: &Batch<'_>, prepared: Prepared) -> anyhow::Result<()> {
        let has_room = |found: u64, shown: u64| found > 0 && shown < self.limit;
        let (found, shown) = (&prepared.found, &self.shown);
        let has_trouble = has_room(found.malformed, shown.malformed)
            || has_room(found.undecided, shown.undecided);
        let explains = match self.mode {
            Mode::Human => {
                has_trouble || has_room(found.invalid, shown.invalid) || self.shows_valid
            }
            // Their output has no place for a cause, so it goes to standard error.
            Mode::Bool | Mode::Keep(_) => has_trouble,
            Mode::Totals | Mode::Json | Mode::JsonTotals => false,
        };
        let entries = || batch.entries().zip(prepared.statuses.iter().copied());
        if explains {
            entries()
                .try_for_each(|(entry, status)| self.explain(batch, entry, status))
                .context(UNWRITTEN)?;
        }
        if self.box_tries > 0
            && found.invalid > 0
            && batch.rules().any(|rules| human::turned(&rules).is_some())
        {
            self.suggest_boxes(batch, &prepared.statuses);
        }
        match &mut self.keeper {
            Some(keeper) => keeper.add(batch, prepared.kept),
            None => write_data(&prepared.output).context(UNWRITTEN),
        }
    }

    fn suggest_boxes(&mut self, batch: &Batch<'_>, statuses: &[Status]) {
        let clashing = batch
            .entries()
            .zip(statuses)
            .filter(|(entry, status)| **status == Status::Conflict && entry.puzzle().is_none());
        for (entry, _) in clashing.take(self.box_tries) {
            self.box_tries -= 1;
            if let Some(hint) = entry.board().ok().and_then(|board| human::box_hint(&board)) {
                let place = place(batch, entry);
                self.progress
                    .suspend(|| terminal::note(format_args!("{place}: {hint}")));
                self.box_tries = 0;
                return;
            }
        }
    }

    fn explain(&mut self, batch: &Batch<'_>, entry: Entry<'_>, status: Status) -> io::Result<()> {
        let is_human = self.mode == Mode::Human;
        let shown = match status {
            Status::Valid if is_human && self.shows_valid => return write_styled(&human::valid()),
            Status::Malformed => &mut self.shown.malformed,
            Status::Undecided => &mut self.shown.undecided,
            _ if is_human && status.is_invalid() => &mut self.shown.invalid,
            _ => return Ok(()),
        };
        if *shown == self.limit {
            return Ok(());
        }
        *shown += 1;
        let (place, spelling) = (place(batch, entry), entry.spelling());
        let finding = records::finding(entry, status, self.checker);
        self.progress.suspend(|| {
            if is_human {
                return write_styled(&explain::problem(&finding, &spelling, &place));
            }
            terminal::error(format_args!(
                "{place}: {}",
                explain::sentence(&finding, &spelling)
            ));
            Ok(())
        })
    }

    fn end_input(&mut self, problems: Vec<Problem>) {
        self.unread_inputs += u64::from(!problems.iter().all(Problem::is_harmless));
        for problem in problems {
            if let Cause::SideData(Some(array)) = &problem.cause {
                self.totals.ignore(array);
            }
            self.progress.suspend(|| input::report(&problem));
        }
    }

    pub fn finish(mut self, kernel: Kernel) -> anyhow::Result<Exit> {
        self.progress.finish();
        self.failure.map_or(Ok(()), Err)?;
        self.rules.finish();
        self.totals.rules = self.rules.names;
        let totals = &self.totals.boards;
        if let Some(keeper) = self.keeper {
            keeper.finish(self.unread_inputs == 0, totals.malformed < totals.boards())?;
        }
        if 2 * totals.malformed > totals.boards() && totals.boards() > 1 {
            terminal::note(format_args!(
                "most records are malformed{}",
                crate::input::SEE_INSPECT
            ));
        }
        let troubles = totals.malformed + totals.undecided;
        let problems = troubles
            + if self.mode == Mode::Human {
                totals.invalid
            } else {
                0
            };
        let mut text = match (self.mode, problems - self.shown.boards()) {
            (Mode::Human | Mode::Bool | Mode::Keep(_), hidden @ 1..) => explain::not_shown(hidden),
            _ => String::new(),
        };
        if self.mode != Mode::Bool && (totals.boards() > 0 || self.mode == Mode::Totals) {
            text += &human::totals(&self.totals, self.unread_inputs);
        }
        let written = match self.mode {
            Mode::Human | Mode::Totals => write_styled(&text),
            Mode::JsonTotals => write_data(&records::summary(&self.totals, kernel)),
            Mode::Json => Ok(()),
            Mode::Bool | Mode::Keep(_) => anstream::stderr().write_all(text.as_bytes()),
        };
        written.context(UNWRITTEN)?;
        Ok(match (troubles + self.unread_inputs, totals.invalid) {
            (1.., _) => Exit::Trouble,
            (0, 1..) => Exit::Rejected,
            (0, 0) => Exit::Success,
        })
    }
}

fn place(batch: &Batch<'_>, entry: Entry<'_>) -> String {
    input::place(batch.origin(), entry.line(), entry.field())
}
