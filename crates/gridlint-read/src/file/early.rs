//! Answering a writer that waits, before there is a whole sample to go by.

use gridlint::Board;

use super::{Reading, parcel};
use crate::pipeline::{Job, Parcel};
use crate::plan::{Plan, Trial};

impl Reading<'_> {
    /// Answers the whole records that a writer has sent, since it may be waiting. The plan for that
    /// is made from less than a sample, so the answers are compared later with the right one's.
    pub(super) fn answer_early(&mut self, text: &[u8], early_plan: &mut Option<(Plan, usize)>) {
        if self.done == 0
            || early_plan
                .as_ref()
                .is_none_or(|(_, from)| text.len() > 2 * from)
        {
            let trial = Trial::of_text(&self.sample(text, false), self.run.options).ok();
            // A plan that has seen no board is made anew each time.
            let from = trial
                .as_ref()
                .filter(|trial| trial.survey.has_boards())
                .map_or(0, |_| text.len());
            let plan = trial.and_then(|trial| trial.into_plan(self.run.options, true).ok());
            *early_plan = plan.map(|plan| (plan, from));
        }
        let Some((plan, _)) = early_plan else {
            return;
        };
        let pieces = self.extract(plan, text, self.done, false);
        if pieces
            .iter()
            .all(|(_, findings)| findings.entries.is_empty())
        {
            return;
        }
        self.deliver_header(plan, text);
        let job = Job::new(self.run, plan, &self.origin);
        for piece in pieces {
            self.done = piece.0.end;
            let parcel = parcel(&job, text, piece);
            self.answered.extend(entries(&parcel));
            job.consume(parcel);
        }
    }

    /// The line and the board of each entry that `plan` finds in `text`.
    pub(super) fn entries_in(&self, plan: &Plan, text: &[u8]) -> Vec<(u64, Option<Board>)> {
        let job = Job::new(self.run, plan, &self.origin);
        let pieces = self.extract(plan, text, 0, true).into_iter();
        pieces
            .flat_map(|piece| entries(&parcel(&job, text, piece)))
            .collect()
    }
}

fn entries(parcel: &Parcel) -> Vec<(u64, Option<Board>)> {
    let batch = parcel.batch();
    batch
        .entries()
        .map(|entry| (entry.line(), entry.board().ok()))
        .collect()
}
