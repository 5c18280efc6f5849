//! Printing results as they arrive. Whatever can be done out of order is done in [`Mode::prepare`].

use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::Context;
use gridlint::Rules;
use gridlint_read::{Batch, Entry, Problem};

use super::keep::{self, Joiner, Keep};
use super::status::{Checker, Status, Totals};
use super::{human, records};
use crate::exit::Exit;
use crate::progress::Progress;
use crate::terminal::{write_data, write_styled};
use crate::{input, terminal};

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
    totals: Totals,
    output: Vec<u8>,
}

impl Mode {
    pub fn is_a_line_a_board(self) -> bool {
        matches!(self, Self::Bool | Self::Json | Self::Keep(_))
    }

    /// Runs on any thread.
    pub fn prepare(self, batch: &Batch<'_>, checker: &Checker) -> Prepared {
        let statuses = checker.statuses(batch);
        Prepared {
            totals: Totals::of(&statuses, batch.skipped_lines()),
            output: match self {
                Self::Bool => records::bools(&statuses),
                Self::Json => records::objects(batch, &statuses, checker),
                Self::Keep(keep) => keep::records(batch, &statuses, keep),
                Self::Human | Self::Totals | Self::JsonTotals => Vec::new(),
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
    /// Whether a board may be pointed to `--box`. That is said once.
    pub suggests_boxes: bool,
    /// Someone who types a board wants an answer, even if it is no problem.
    pub shows_valid: bool,
    progress: Progress,
    joiner: Joiner,
    totals: Totals,
    shown: Totals,
    unread_inputs: u64,
    failure: Option<io::Error>,
}

impl<'a> Report<'a> {
    pub fn new(mode: Mode, checker: &'a Checker, limit: u64, progress: Progress) -> Self {
        Self {
            mode,
            checker,
            limit: if limit == 0 { u64::MAX } else { limit },
            suggests_boxes: false,
            shows_valid: false,
            progress,
            joiner: Joiner::default(),
            totals: Totals::default(),
            shown: Totals::default(),
            unread_inputs: 0,
            failure: None,
        }
    }

    /// Runs in the order of the input.
    pub fn deliver(&mut self, batch: &Batch<'_>, prepared: Prepared) -> ControlFlow<()> {
        self.totals += prepared.totals;
        self.failure = self.print(batch, prepared).err();
        self.progress.update();
        match self.failure {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }

    fn print(&mut self, batch: &Batch<'_>, prepared: Prepared) -> io::Result<()> {
        let has_room = |found: u64, shown: u64| found > 0 && shown < self.limit;
        let (found, shown) = (prepared.totals, self.shown);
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
            entries().try_for_each(|(entry, status)| self.explain(batch, entry, status))?;
        }
        if self.suggests_boxes && found.invalid > 0 && batch.origin().rules != Rules::CLASSIC {
            let clashing = entries().filter(|&(_, status)| status == Status::Conflict);
            let hinted = |(entry, _): (Entry<'_>, _)| {
                Some((human::box_hint(&entry.board().ok()?)?, place(batch, entry)))
            };
            if let Some((hint, place)) = clashing.filter_map(hinted).next() {
                self.progress
                    .suspend(|| terminal::note(format_args!("{place}: {hint}")));
                self.suggests_boxes = false;
            }
        }
        match self.mode {
            Mode::Keep(_) => write_data(&self.joiner.join(batch.header(), prepared.output)),
            _ => write_data(&prepared.output),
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
        let place = place(batch, entry);
        self.progress.suspend(|| {
            match entry.board() {
                Ok(board) if is_human => {
                    write_styled(&human::problem(&board, status, &place, self.checker))?
                }
                Err(flaw) if is_human => write_styled(&human::malformed(&flaw, &place))?,
                Ok(_) => terminal::error(format_args!("{place}: {}", human::UNDECIDED)),
                Err(flaw) => terminal::error(format_args!("{place}: {flaw}")),
            }
            Ok(())
        })
    }

    pub fn end_input(&mut self, problems: Vec<Problem>) -> anyhow::Result<()> {
        if let Some(failure) = self.failure.take() {
            self.progress.finish();
            return Err(failure).context("cannot write the results");
        }
        self.unread_inputs += u64::from(!problems.iter().all(Problem::is_harmless));
        for problem in problems {
            let tell = if problem.is_harmless() {
                terminal::note
            } else {
                terminal::error
            };
            self.progress.suspend(|| tell(&problem));
        }
        Ok(())
    }

    pub fn finish(mut self) -> anyhow::Result<Exit> {
        self.progress.finish();
        let totals = self.totals;
        let troubles = totals.malformed + totals.undecided;
        let problems = troubles
            + if self.mode == Mode::Human {
                totals.invalid
            } else {
                0
            };
        let mut text = match (self.mode, problems - self.shown.boards()) {
            (Mode::Human | Mode::Bool | Mode::Keep(_), hidden @ 1..) => human::not_shown(hidden),
            _ => String::new(),
        };
        if self.mode != Mode::Bool && (totals.boards() > 0 || self.mode == Mode::Totals) {
            text += &human::totals(&totals, self.unread_inputs);
        }
        let written = match self.mode {
            Mode::Human | Mode::Totals => write_styled(&text),
            Mode::JsonTotals => write_data(&records::summary(&totals, self.checker)),
            Mode::Json => Ok(()),
            Mode::Bool | Mode::Keep(_) => anstream::stderr().write_all(text.as_bytes()),
        };
        written.context("cannot write the results")?;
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
