//! Taking the scores in order, and printing what they come to.

use anyhow::{Context, anyhow, ensure};
use gridlint::{
    AnswerDetail, AnswerFinding, AnswerVerdict, Evaluation, Kernel, Label, Score, ScoreSummary,
};

use super::args::{Args, Output};
use super::ledger::Ledger;
use super::pairing::{Pair, Values, number_of_classic};
use super::scored::Scored;
use super::{attempt, chart, table};
use crate::rule_log::RuleLog;
use crate::terminal::{self, Count};
use crate::{explain, json};

const UNWRITTEN: &str = "cannot write the scores";
const UNKEPT: &str = "cannot keep the tally of puzzles in a temporary file";

pub struct Report<'a> {
    args: &'a Args,
    kernel: Kernel,
    evaluation: Evaluation,
    ledger: Ledger,
    /// The first, which is drawn if it is the only one.
    first: Option<(Pair, Score)>,
    has_group: bool,
    /// Whether an answer was a conflict only for not being the known solution.
    has_differed: bool,
    /// Answers to puzzles whose givens have a conflict.
    hopeless: u64,
    /// Answers that --mistakes would draw, with or without its limit.
    unsolved: u64,
}

impl<'a> Report<'a> {
    pub fn new(args: &'a Args, counts_missing: bool) -> Self {
        Self {
            args,
            kernel: Kernel::from_env().unwrap_or_else(|_| Kernel::best()),
            evaluation: if counts_missing {
                Evaluation::counting_missing()
            } else {
                Evaluation::default()
            },
            ledger: Ledger::new(),
            first: None,
            has_group: false,
            has_differed: false,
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
        for (puzzle, score) in puzzles.iter().zip(&scores) {
            self.evaluation.add(number_of_classic(puzzle), None, score);
        }
        self.kernel.check_values(puzzles, 0, &mut verdicts);
        self.hopeless += verdicts
            .iter()
            .filter(|verdict| !verdict.is_valid())
            .count() as u64;
        self.ledger.take_from(&mut self.evaluation).context(UNKEPT)
    }

    pub fn add(&mut self, pairs: Vec<Pair>, scored: Vec<Scored>) -> anyhow::Result<()> {
        let mut records = Vec::new();
        for (pair, mut scored) in pairs.into_iter().zip(scored) {
            if scored.score.detail == Some(AnswerDetail::Undecided) {
                return Err(undecided(&pair, scored.score, self.args));
            }
            if scored.score.detail == Some(AnswerDetail::Differs)
                && !std::mem::replace(&mut self.has_differed, true)
            {
                terminal::note(differs(&pair, self.args));
            }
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
        self.ledger
            .take_from(&mut self.evaluation)
            .context(UNKEPT)?;
        terminal::write_data(&records).context(UNWRITTEN)
    }

    fn count(&mut self, pair: &Pair, scored: &Scored) {
        let group =
            (self.args.group_by.as_ref()).map(|_| scored.group.as_ref().unwrap_or(&Label::Null));
        match pair.answer {
            Some(_) => self
                .evaluation
                .add(pair.puzzle.number, group, &scored.score),
            None => self.evaluation.add_missing(group, &scored.score),
        }
        self.has_group |= scored.group.is_some();
        self.hopeless += u64::from(scored.has_clashing_puzzle);
    }

    pub fn finish(mut self, rules: &RuleLog) -> anyhow::Result<()> {
        std::mem::replace(&mut self.ledger, Ledger::new())
            .close(&mut self.evaluation)
            .context(UNKEPT)?;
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
            terminal::warning(format_args!(
                "no answer has the id of {} of the puzzles; each counts as one unreadable answer, and fails at every k",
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
            (None, hidden @ 1..) if args.limit > 0 => explain::not_shown(hidden) + "\n",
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

/// The totals do not show that this answer breaks no checked rule.
fn differs(pair: &Pair, args: &Args) -> String {
    let (puzzle, _) = pair.boards(&args.work.solver());
    format!(
        "{}: under a rule that is not checked, an answer that is not the known solution is a conflict, as this one is; {}",
        pair.place(),
        explain::ignoring(&puzzle.rules().unchecked_names())
    )
}

/// No total could be right with this answer in it, or without it.
fn undecided(pair: &Pair, score: Score, args: &Args) -> anyhow::Error {
    let (puzzle, answer) = pair.boards(&args.work.solver());
    let advice = explain::ignoring(&puzzle.rules().unchecked_names());
    let why = AnswerFinding::new(score, puzzle.into_owned(), answer).describe_unchecked();
    anyhow!(
        "{}: the answer is undecided: {}, and no solution is known; give one with --solutions or --solution-field, or {advice}",
        pair.place(),
        why.unwrap_or_default()
    )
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
