//! What the scores come to.

use anyhow::{Result, bail};
use gridlint::{
    AnswerDetail, AnswerVerdict, Comparison, Evaluation, MoveVerdict, Score, ScoreSummary,
};
use gridlint_text::{Message, Setting};
use serde::{Deserialize, Serialize};

use super::answer::Answer;
use super::compare::Comparer;
use super::ledger::LongEvaluation;
use super::origin::{Fits, LEAD_IN_A_RUN};
use crate::front_end::Level;
use crate::job::{Job, ignoring};
use crate::rule_log::RuleNames;
use crate::words::Count;

const DIFFERS: &str = "under a rule that is not checked, an answer that is not the known \
    solution is a conflict, as this one is";

/// Those of a run, or of several.
#[derive(Default, Deserialize, Serialize)]
pub struct ScoreTotals {
    /// Those of the answers that were scored.
    #[serde(flatten)]
    pub summary: ScoreSummary,
    /// If a field is compared. They cannot be read back, since their figures cannot be merged.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub comparisons: Option<Vec<Comparison>>,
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

pub(super) struct RunningTotals<'a> {
    job: &'a Job<'a>,
    long: LongEvaluation,
    comparer: Option<Comparer<'a>>,
    unscored: u64,
    /// The fields to group by or to compare that no answer has had yet, each with its place among them.
    unseen: Vec<(usize, &'a String)>,
    /// Whether an answer was a conflict only for not being the known solution.
    has_differed: bool,
    /// Answers to puzzles whose givens have a conflict.
    hopeless: u64,
    fits: Fits,
}

impl<'a> RunningTotals<'a> {
    pub fn new(job: &'a Job<'a>, counts_missing: bool, is_in_memory: bool) -> Self {
        let evaluation = if counts_missing {
            Evaluation::counting_missing()
        } else {
            Evaluation::default()
        };
        let fields = job.settings.label_fields().enumerate();
        Self {
            job,
            long: LongEvaluation::new(evaluation, is_in_memory),
            comparer: (job.settings.compare.as_deref())
                .map(|field| Comparer::new(field, is_in_memory)),
            unscored: 0,
            unseen: fields.filter(|_| !is_in_memory).collect(),
            has_differed: false,
            hopeless: 0,
            fits: Fits::default(),
        }
    }

    pub fn add<'s>(&mut self, answers: impl Iterator<Item = Answer<'s>>) -> Result<()> {
        for answer in answers {
            match &answer.judged.score {
                Some(score) => self.add_scored(answer, score)?,
                None => self.unscored += 1,
            }
        }
        self.comparer
            .iter_mut()
            .try_for_each(|comparer| comparer.long.unload())?;
        self.long.unload()
    }

    fn add_scored(&mut self, answer: Answer<'_>, score: &Score) -> Result<()> {
        if score.detail == Some(AnswerDetail::Differs)
            && !std::mem::replace(&mut self.has_differed, true)
        {
            answer.boards().inspect(|(puzzle, _)| {
                let note = ignoring(Message::new(DIFFERS), &puzzle.rules().unchecked_names());
                self.job.tell(Level::Note, note.at(answer.place()));
            });
        }
        self.unseen
            .retain(|&(field, _)| answer.value(field).is_none());
        self.hopeless += u64::from(answer.judged.has_clashing_puzzle);
        let (evaluation, group) = (&mut self.long.evaluation, answer.group());
        if let Some(reward) = answer.reward() {
            evaluation.add_reward(group.as_ref(), reward);
        }
        if let Some(replay) = answer.replay() {
            evaluation.add_game(
                group.as_ref(),
                &replay.summary(score.verdict == AnswerVerdict::Solved),
            );
            self.fits.add(replay.fits);
        }
        if answer.is_missing() {
            evaluation.add_missing(group.as_ref(), score);
            return Ok(());
        }
        evaluation.add(answer.judged.number, group.as_ref(), score);
        self.comparer
            .iter_mut()
            .try_for_each(|comparer| comparer.add(answer, score))
    }

    pub fn finish(self) -> Result<ScoreTotals> {
        let job = self.job;
        if let Some((_, name)) = self.unseen.first() {
            bail!(
                "no answer or puzzle has a field {name:?} to group by; clues, size, rating and file need none"
            );
        } else if !job.settings.skips_unscored {
            self.fits
                .require_origin(job.settings.origin(), LEAD_IN_A_RUN)?;
        }
        let comparisons = self
            .comparer
            .map(|comparer| comparer.finish(job))
            .transpose()?;
        let (summary, rules) = (self.long.finish()?.into_summary(), job.finish_rules());
        if let Some(count @ 1..) = summary
            .games()
            .map(|games| games.count(MoveVerdict::Undecided))
        {
            let why = format!(
                "{} of the moves are not known to be right or wrong",
                Count(count)
            );
            let warning = Message::new(why)
                .advising(
                    "under a rule that is not checked, give the solutions with ",
                    [Setting::Solutions, Setting::SolutionField],
                    "",
                )
                .advising("otherwise raise ", [Setting::WorkLimit], "");
            job.tell(Level::Warning, warning);
        }
        if let Some(missing @ 1..) = summary.missing() {
            let count = Count(missing);
            let warning = format!(
                "no answer has the id of {count} of the puzzles; \
                each counts as one unreadable answer, and fails at every k"
            );
            job.tell(Level::Warning, warning);
        }
        gaps(&summary)
            .filter(|_| job.settings.grouping().len() == 1)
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
            comparisons,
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
