//! What the scores come to.

use anyhow::{Context, Result, ensure};
use gridlint::{AnswerDetail, Evaluation, Label, ScoreSummary};
use gridlint_text::Message;
use serde::{Deserialize, Serialize};

use super::answer::Answer;
use super::ledger::Ledger;
use crate::front_end::Level;
use crate::job::{Job, ignoring};
use crate::rule_log::RuleNames;
use crate::words::Count;

const DIFFERS: &str = "under a rule that is not checked, an answer that is not the known \
    solution is a conflict, as this one is";
const UNKEPT: &str = "cannot keep the running of puzzles in a temporary file";

/// Those of a run, or of several.
#[derive(Default, Deserialize, Serialize)]
pub struct ScoreTotals {
    /// Those of the answers that were scored.
    #[serde(flatten)]
    pub summary: ScoreSummary,
    /// If there were any variant rules.
    #[serde(flatten)]
    pub rules: Option<RuleNames>,
    /// How many could not be scored, if those are skipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    malformed: Option<u64>,
}

impl ScoreTotals {
    /// Adds those of a run that has none of the same puzzles.
    pub fn merge(&mut self, other: Self) {
        self.summary.merge(&other.summary);
        self.malformed = self
            .malformed
            .into_iter()
            .chain(other.malformed)
            .reduce(u64::saturating_add);
        if let Some(mut more) = other.rules {
            let own = self.rules.get_or_insert_default();
            own.rules.append(&mut more.rules);
            own.ignored_rules.append(&mut more.ignored_rules);
        }
    }
}

pub(super) struct RunningTotals {
    evaluation: Evaluation,
    /// None if the answers are in memory anyway.
    ledger: Option<Ledger>,
    unscored: u64,
    has_group: bool,
    /// Whether an answer was a conflict only for not being the known solution.
    has_differed: bool,
    /// Answers to puzzles whose givens have a conflict.
    hopeless: u64,
}

impl RunningTotals {
    pub fn new(counts_missing: bool, is_in_memory: bool) -> Self {
        let evaluation = if counts_missing {
            Evaluation::counting_missing()
        } else {
            Evaluation::default()
        };
        Self {
            evaluation,
            ledger: (!is_in_memory).then(Ledger::new),
            unscored: 0,
            has_group: is_in_memory,
            has_differed: false,
            hopeless: 0,
        }
    }

    pub fn add<'a>(
        &mut self,
        job: &Job<'_>,
        answers: impl Iterator<Item = Answer<'a>>,
    ) -> Result<()> {
        for answer in answers {
            let Some(score) = &answer.judged.score else {
                self.unscored += 1;
                continue;
            };
            if score.detail == Some(AnswerDetail::Differs)
                && !std::mem::replace(&mut self.has_differed, true)
            {
                answer.boards().inspect(|(puzzle, _)| {
                    let note = ignoring(Message::new(DIFFERS), &puzzle.rules().unchecked_names());
                    job.tell(Level::Note, note.at(answer.place()));
                });
            }
            let group = job.settings.group_by.as_ref().map(|_| {
                answer
                    .group()
                    .inspect(|_| self.has_group = true)
                    .unwrap_or(Label::Null)
            });
            match answer.is_missing() {
                true => self.evaluation.add_missing(group.as_ref(), score),
                false => self
                    .evaluation
                    .add(answer.judged.number, group.as_ref(), score),
            }
            self.hopeless += u64::from(answer.judged.has_clashing_puzzle);
        }
        self.ledger
            .iter_mut()
            .try_for_each(|ledger| ledger.take_from(&mut self.evaluation))
            .context(UNKEPT)
    }

    pub fn finish(mut self, job: &Job<'_>) -> Result<ScoreTotals> {
        self.ledger
            .into_iter()
            .try_for_each(|ledger| ledger.close(&mut self.evaluation))
            .context(UNKEPT)?;
        if let Some(name) = &job.settings.group_by {
            ensure!(
                self.has_group,
                "no answer or puzzle has a field {name:?} to group by; clues, size, rating and file need none"
            );
        }
        let (summary, rules) = (self.evaluation.into_summary(), job.finish_rules());
        if let Some(missing @ 1..) = summary.missing() {
            let count = Count(missing);
            let warning = format!(
                "no answer has the id of {count} of the puzzles; \
                each counts as one unreadable answer, and fails at every k"
            );
            job.tell(Level::Warning, warning);
        }
        gaps(&summary)
            .into_iter()
            .for_each(|warning| job.tell(Level::Warning, warning));
        if self.hopeless > 0 {
            let count = Count(self.hopeless);
            let note = format!(
                "{count} of the answers are to puzzles whose givens break a rule, \
                which nothing can solve"
            );
            job.tell(Level::Note, note);
        }
        Ok(ScoreTotals {
            summary,
            rules,
            malformed: job.settings.skips_unscored.then_some(self.unscored),
        })
    }
}

/// Groups that share puzzles, such as runs, invite a comparison that is unfair if one lacks some.
fn gaps(summary: &ScoreSummary) -> Option<String> {
    let answered =
        |summary: &ScoreSummary| summary.samples().puzzles() - summary.missing().unwrap_or(0);
    let all = answered(summary);
    let counts = summary
        .groups()
        .iter()
        .map(|(value, group)| (answered(group), value));
    let are_shared = counts.clone().map(|(count, _)| count).sum::<u64>() > all;
    let (count, value) = counts
        .take_while(|_| are_shared)
        .filter(|&(count, _)| (1..all).contains(&count))
        .min()?;
    Some(format!(
        "the groups do not all have the same puzzles: {:?} has answers to {} of {}",
        value.to_string(),
        Count(count),
        Count(all)
    ))
}
