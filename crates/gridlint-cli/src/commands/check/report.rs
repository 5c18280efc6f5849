//! Printing results as they arrive.

use std::io::{self, Write};

use gridlint::Status;
use gridlint_run::{CheckTotals, Checked};

use super::human;
use crate::front_end::Terminal;
use crate::terminal::{self, write_styled};
use crate::{json, problems};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Human,
    Totals,
    Bool,
    Json,
    JsonTotals,
    Keep,
}

pub struct Report<'a> {
    pub mode: Mode,
    pub front: &'a Terminal,
    /// Of each kind of problem, so that none crowds out another.
    pub limit: u64,
    /// Someone who types a board wants an answer, even if it is no problem.
    pub shows_valid: bool,
    /// The invalid, malformed and undecided boards that have been shown.
    pub shown: [u64; 3],
}

impl Report<'_> {
    /// Shows the problems that there is room for. Where the output has no place for a cause, it goes to standard error.
    pub fn explain(&mut self, checked: &Checked<'_>) -> io::Result<()> {
        let is_human = self.mode == Mode::Human;
        let found = [
            checked.summary.invalid * u64::from(is_human),
            checked.summary.malformed,
            checked.summary.undecided,
        ];
        let has_room = found
            .iter()
            .zip(self.shown)
            .any(|(&found, shown)| found > 0 && shown < self.limit);
        if !matches!(self.mode, Mode::Human | Mode::Bool | Mode::Keep)
            || !(has_room || self.shows_valid)
        {
            return Ok(());
        }
        for (index, &status) in checked.statuses.iter().enumerate() {
            let shown = match status {
                Status::Valid if is_human && self.shows_valid => {
                    write_styled(&human::valid())?;
                    continue;
                }
                Status::Malformed => &mut self.shown[1],
                Status::Undecided => &mut self.shown[2],
                _ if is_human && status.is_invalid() => &mut self.shown[0],
                _ => continue,
            };
            if *shown < self.limit {
                *shown += 1;
                let (record, finding) = (checked.part.get(index), checked.finding(index));
                let (place, spelling) = (record.place().to_string(), record.spelling());
                match is_human {
                    true => self.front.suspend(|| {
                        write_styled(&problems::problem(&finding, &spelling, &place))
                    })?,
                    false => self.front.suspend(|| {
                        terminal::error(format_args!(
                            "{place}: {}",
                            problems::sentence(&finding, &spelling)
                        ))
                    }),
                }
            }
        }
        Ok(())
    }

    pub fn finish(self, totals: &CheckTotals) -> io::Result<()> {
        let boards = &totals.boards;
        let problems = boards.malformed
            + boards.undecided
            + boards.invalid * u64::from(self.mode == Mode::Human);
        let mut text = match (self.mode, problems - self.shown.iter().sum::<u64>()) {
            (Mode::Human | Mode::Bool | Mode::Keep, hidden @ 1..) => problems::not_shown(hidden),
            _ => String::new(),
        };
        if self.mode != Mode::Bool && (boards.boards() > 0 || self.mode == Mode::Totals) {
            text += &human::totals(totals);
        }
        match self.mode {
            Mode::Human | Mode::Totals => write_styled(&text),
            Mode::JsonTotals => json::print(totals),
            Mode::Json => Ok(()),
            Mode::Bool | Mode::Keep => anstream::stderr().write_all(text.as_bytes()),
        }
    }
}
