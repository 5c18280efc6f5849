//! Setting the values of a field, such as models, side by side.

use anyhow::{Result, ensure};
use gridlint::{Comparison, Evaluation, Label, Score};
use gridlint_text::{Message, Setting};

use super::answer::Answer;
use super::ledger::LongEvaluation;
use crate::front_end::Level;
use crate::job::Job;
use crate::words::Count;

/// Each two values are compared on each puzzle, so the work grows with the square of their number.
const MOST_VALUES: usize = 100;

pub(super) struct Comparer<'a> {
    field: &'a str,
    /// Its groups are the values.
    pub long: LongEvaluation,
    /// The answers that have no value.
    left_out: u64,
}

impl<'a> Comparer<'a> {
    pub fn new(field: &'a str, is_in_memory: bool) -> Self {
        let long = LongEvaluation::new(Evaluation::comparing(), is_in_memory);
        Self {
            field,
            long,
            left_out: 0,
        }
    }

    pub fn add(&mut self, answer: Answer<'_>, score: &Score) -> Result<()> {
        let evaluation = &mut self.long.evaluation;
        match answer.compared() {
            None | Some(Label::Null) => self.left_out += 1,
            Some(value) => evaluation.add(answer.judged.number, Some(&value), score),
        }
        ensure!(
            evaluation.group_count() <= MOST_VALUES,
            Message::new(format_args!(
                "{:?} has more than {MOST_VALUES} values, which is the most that are compared",
                self.field
            ))
            .about(Setting::Compare)
        );
        Ok(())
    }

    pub fn finish(self, job: &Job<'_>) -> Result<Vec<Comparison>> {
        let (field, evaluation) = (self.field, self.long.finish()?);
        let warn =
            |text: String| job.tell(Level::Warning, Message::new(text).about(Setting::Compare));
        if self.left_out > 0 {
            warn(format!(
                "{} of the answers have no {field:?}, and are in no comparison",
                Count(self.left_out)
            ));
        }
        let comparisons = evaluation.into_comparisons();
        if comparisons.is_empty() {
            warn(format!("{field:?} does not have two values to compare"));
        }
        Ok(comparisons)
    }
}
