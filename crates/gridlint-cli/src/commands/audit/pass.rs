//! The part of an audit that goes in order: adding each puzzle, and noting what is found.

use std::ops::ControlFlow;

use gridlint::Finding;
use gridlint_read::{Batch, Event};

use super::case::Case;
use super::flagged::Flagged;
use super::report::Report;
use super::roles::Purpose;
use super::solutions::Stored;
use crate::input;
use crate::keep::Kept;
use crate::progress::Progress;

/// One reading of one set.
pub struct Pass<'a, 'b> {
    report: &'a mut Report<'b>,
    purpose: Purpose,
    progress: Progress,
    previous: Option<Case>,
    failure: Option<anyhow::Error>,
}

impl<'a, 'b> Pass<'a, 'b> {
    pub fn new(report: &'a mut Report<'b>, purpose: Purpose, progress: Progress) -> Self {
        Self {
            report,
            purpose,
            progress,
            previous: None,
            failure: None,
        }
    }

    pub fn take(&mut self, event: Event<'_, Vec<Case>>) -> ControlFlow<()> {
        match event {
            Event::Batch(batch, cases) => self.failure = self.add_all(batch, cases).err(),
            Event::End(problems) => {
                let harmless = problems
                    .iter()
                    .filter(|problem| problem.is_harmless())
                    .count();
                self.report.skipped_files += harmless as u64;
                self.report.unread_inputs += u64::from(harmless < problems.len());
                self.progress
                    .suspend(|| problems.iter().for_each(input::report));
            }
        }
        self.progress.update();
        match self.failure {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        self.progress.finish();
        self.failure.map_or(Ok(()), Err)
    }

    fn add_all(&mut self, batch: &Batch<'_>, cases: Vec<Case>) -> anyhow::Result<()> {
        self.report.comments.point_out(batch, &self.progress);
        self.report.skipped_lines += batch.skipped_lines();
        if self.purpose.is_audited() {
            let puzzles = cases.iter().map(|case| batch.entry(case.entry));
            self.report.rules.add_entries(batch, puzzles);
        }
        // For each entry that is a puzzle, whether it is clean.
        let mut verdicts = vec![None; batch.entries().len()];
        for mut case in cases {
            if case.awaits_solution {
                case.solution = Some(self.report.solutions.next()?);
            }
            case.put_solution_under_rules();
            verdicts[case.entry] = Some(self.add(batch, &case));
            self.previous = Some(case);
        }
        self.report.flush()?;
        match &mut self.report.keeper {
            Some(keeper) if self.purpose.is_audited() => {
                let kept = Kept::of(batch, |record| {
                    let own = &verdicts[record];
                    let is_clean = own.contains(&Some(true)) && !own.contains(&Some(false));
                    self.report.dropped_records += u64::from(!is_clean);
                    is_clean
                });
                keeper.add(batch, kept)
            }
            _ => Ok(()),
        }
    }

    /// Whether it is clean.
    fn add(&mut self, batch: &Batch<'_>, case: &Case) -> bool {
        let (report, finding) = (&mut *self.report, case.puzzle.finding());
        let (number, place) = (report.numbering.number(&case.place), &case.place);
        let spelling = || batch.entry(case.entry).spelling();
        report.likeness.add(case.board(), self.purpose);
        if self.purpose == Purpose::Against {
            report.audit.add_against(number, &case.puzzle);
            if finding.board.is_none() {
                report.note(&Flagged::malformed(place, finding), spelling);
            }
            return true;
        }
        let mut is_clean = true;
        for fault in report.audit.add(number, &case.puzzle, case.stored()) {
            is_clean &= report.allows(fault.kind);
            if report.shows(fault.kind) {
                let found = Flagged::of(fault, case, self.previous.as_ref(), &report.numbering);
                report.note(&found, spelling);
            }
        }
        if let Some(Stored {
            place,
            board: Err(flaw),
        }) = &case.solution
        {
            report.audit.add_malformed();
            report.note(
                &Flagged::malformed(place, &Finding::malformed(flaw)),
                spelling,
            );
            is_clean = false;
        }
        is_clean
    }
}
