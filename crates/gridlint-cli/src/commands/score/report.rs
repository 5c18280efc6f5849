//! Taking the scores in order, and printing what they come to.

use anyhow::{Context, ensure};
use gridlint::{AnswerVerdict, Evaluation, Kernel, Label, Score, ScoreSummary};

use super::pairing::{Pair, Values};
use super::scored::Scored;
use super::{Args, Output, attempt, chart, table};
use crate::json;
use crate::rules::RuleLog;
use crate::terminal::{self, Count};

const UNWRITTEN: &str = "cannot write the scores";

pub struct Report<'a> {
    args: &'a Args,
    kernel: Kernel,
    evaluation: Evaluation,
    /// The first, which is drawn if it is the only one.
    first: Option<(Pair, Score)>,
    last_puzzle: u64,
    has_group: bool,
    /// Answers to puzzles whose givens have a conflict.
    hopeless: u64,
    /// Answers that --mistakes would draw, with or without its limit.
    unsolved: u64,
}

impl<'a> Report<'a> {
    pub fn new(args: &'a Args) -> Self {
        Self {
            args,
            kernel: Kernel::from_env().unwrap_or_else(|_| Kernel::best()),
            evaluation: args
                .id_field
                .as_ref()
                .map_or_else(Evaluation::default, |_| Evaluation::counting_missing()),
            first: None,
            last_puzzle: 0,
            has_group: false,
            hopeless: 0,
            unsolved: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    /// Whether it needs no more of an answer than its score.
    pub fn takes_batches(&self) -> bool {
        !self.args.has_records() && !self.args.mistakes && self.args.group_by.is_none()
    }

    pub fn add_classic(
        &mut self,
        puzzles: Values<'_>,
        answers: Values<'_>,
        stored: Option<Values<'_>>,
    ) -> anyhow::Result<()> {
        let (mut scores, mut verdicts) = (Vec::with_capacity(puzzles.len()), Vec::new());
        (self.kernel).score_values(puzzles, answers, stored, &mut scores)?;
        let mut summary = ScoreSummary::default();
        scores.iter().for_each(|score| summary.add(score));
        self.evaluation.merge(&summary);
        self.kernel.check_values(puzzles, 0, &mut verdicts);
        self.hopeless += verdicts
            .iter()
            .filter(|verdict| !verdict.is_valid())
            .count() as u64;
        Ok(())
    }

    pub fn add(&mut self, pairs: Vec<Pair>, scored: Vec<Scored>) -> anyhow::Result<()> {
        let mut records = Vec::new();
        for (pair, mut scored) in pairs.into_iter().zip(scored) {
            self.count(&pair, &scored);
            records.append(&mut scored.record);
            if self.args.mistakes
                && self.args.draws()
                && scored.score.verdict != AnswerVerdict::Solved
            {
                self.unsolved += 1;
                if self.args.limit == 0 || self.unsolved <= self.args.limit {
                    terminal::write_styled(&attempt::drawn(&pair, scored.score, self.args))
                        .context(UNWRITTEN)?;
                }
            }
            self.first.get_or_insert((pair, scored.score));
        }
        terminal::write_data(&records).context(UNWRITTEN)
    }

    fn count(&mut self, pair: &Pair, scored: &Scored) {
        let number = pair.puzzle.number;
        // Only an id can bring a puzzle back.
        if std::mem::replace(&mut self.last_puzzle, number) != number && pair.puzzle.id.is_none() {
            self.evaluation.close_puzzles();
        }
        let group =
            (self.args.group_by.as_ref()).map(|_| scored.group.as_ref().unwrap_or(&Label::Null));
        match pair.answer {
            Some(_) => self.evaluation.add(number, group, &scored.score),
            None => self.evaluation.add_missing(group, &scored.score),
        }
        self.has_group |= scored.group.is_some();
        self.hopeless += u64::from(scored.has_clashing_puzzle);
    }

    pub fn finish(mut self, rules: &RuleLog) -> anyhow::Result<()> {
        let (args, summary) = (
            self.args,
            std::mem::take(&mut self.evaluation).into_summary(),
        );
        if let Some(name) = &args.group_by {
            ensure!(
                self.has_group,
                "no answer or puzzle has a field {name:?} to group by; clues, size and file need none"
            );
        }
        let mut line = Vec::new();
        json::write_line(&mut line, &rules.after(&summary));
        rules.finish();
        let named = (rules.names.as_ref()).map_or(String::new(), |names| format!("{names}\n"));
        let written = match args.output {
            Output::Human => terminal::write_styled(&(self.for_people(&summary) + &named)),
            Output::Json if args.summary => terminal::write_data(&line),
            Output::Json => Ok(()),
        };
        written.context(UNWRITTEN)?;
        if let missing @ 1.. = summary.missing().unwrap_or(0) {
            let effect = if summary.has_samples() {
                ", so pass@k stops at 1"
            } else {
                ""
            };
            terminal::warning(format_args!(
                "no answer has the id of {} of the puzzles; each counts as one unreadable answer{effect}",
                Count(missing)
            ));
        }
        warn_of_gaps(&summary);
        if self.hopeless > 0 {
            terminal::note(format_args!(
                "{} of the answers are to puzzles whose givens break a rule, which nothing can solve",
                Count(self.hopeless)
            ));
        }
        Ok(())
    }

    fn for_people(&self, summary: &ScoreSummary) -> String {
        let args = self.args;
        let only = self
            .first
            .as_ref()
            .filter(|_| summary.answers() == 1 && args.draws());
        let mut text = match (only, self.unsolved.saturating_sub(args.limit)) {
            (Some((pair, score)), _) if self.unsolved == 0 => attempt::drawn(pair, *score, args),
            (None, hidden @ 1..) if args.limit > 0 => crate::explain::not_shown(hidden) + "\n",
            _ => String::new(),
        };
        text += &match only {
            Some(_) => chart::count(summary) + "\n",
            None => chart::verdicts(summary),
        };
        text += &summary.stored().map_or(String::new(), chart::comparison);
        text + &args
            .group_by
            .as_deref()
            .map_or(String::new(), |name| table::groups(name, summary))
    }
}

/// Groups that share puzzles, such as runs, invite a comparison that is unfair if one lacks some.
fn warn_of_gaps(summary: &ScoreSummary) {
    let answered =
        |summary: &ScoreSummary| summary.samples().puzzles() - summary.missing().unwrap_or(0);
    let counts = summary
        .groups()
        .iter()
        .map(|(value, group)| (answered(group), value));
    let (all, are_shared) = (
        answered(summary),
        counts.clone().map(|(count, _)| count).sum::<u64>() > answered(summary),
    );
    if are_shared
        && let Some((count, value)) = counts.filter(|&(count, _)| (1..all).contains(&count)).min()
    {
        terminal::warning(format_args!(
            "the groups do not all have the same puzzles: {:?} has answers to {} of {}",
            value.to_string(),
            Count(count),
            Count(all)
        ));
    }
}
