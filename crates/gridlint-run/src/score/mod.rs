//! Scoring answers to puzzles by the rules.
//!
//! `open` starts a `column` for the puzzles, the answers and any solutions. Those are made `pairs`, `in_order` or
//! `by_id`. `judge` scores each on any thread, where moves are replayed as a `game`. `totals` then counts each `answer` in order.

mod answer;
mod by_id;
mod column;
mod compare;
mod game;
mod ids;
mod in_order;
mod judge;
mod judged;
mod ledger;
mod open;
mod origin;
mod pairs;
mod totals;
mod unsound;
mod usual_ids;

use std::collections::HashMap;

use anyhow::{Result, bail};
use gridlint::Kernel;

use crate::job::{Job, Pace};
use crate::settings::RATING;
use crate::source::Source;
use crate::threads::in_order;
pub use answer::Answer;
pub use game::Replay;
use judged::Judged;
pub use open::ScoreSources;
use pairs::{Pairing, Pairs};
use totals::RunningTotals;
pub use totals::ScoreTotals;
pub use unsound::{Unsound, diagnose};

/// A thread takes about so many bytes of answers at a time.
const ROUND_BYTES: usize = 256 << 10;
/// An answer counts so many times its bytes if it is searched, and if its puzzle is large or has clues.
const SEARCH_COST: usize = 32;
const SLOW_COST: usize = 64;

/// Some answers that have been scored.
pub struct Scored<'a> {
    job: &'a Job<'a>,
    pairs: Vec<Pairs<'a>>,
    judged: Vec<Judged>,
}

impl Scored<'_> {
    /// In order.
    pub fn answers(&self) -> impl Iterator<Item = Answer<'_>> + Clone {
        let each = self
            .pairs
            .iter()
            .flat_map(|pairs| (0..pairs.len()).map(move |index| (pairs, index)));
        each.zip(&self.judged)
            .map(|((pairs, index), judged)| Answer {
                job: self.job,
                pairs,
                index,
                judged,
            })
    }

    /// Rates each puzzle once, unless a field of that name says which group its answer is in.
    fn rate_puzzles(&mut self) {
        let mut known = HashMap::new();
        let rating = |answer: Answer<'_>| {
            let rate = || self.job.solver().rate(&answer.boards()?.0).rating;
            let mut fields = self.job.settings.label_fields().enumerate();
            let is_wanted = answer.score().is_some()
                && fields.any(|(field, name)| name == RATING && answer.own_value(field).is_none());
            is_wanted.then(|| *known.entry(answer.judged.number).or_insert_with(rate))?
        };
        let ratings = Vec::from_iter(self.answers().map(rating));
        (self.judged.iter_mut().zip(ratings)).for_each(|(judged, rating)| judged.rating = rating);
    }

    /// Fails at the first answer that can have none, unless those are skipped.
    fn add_rewards(&mut self) -> Result<()> {
        let rewards = Vec::from_iter(self.answers().map(|answer| answer.work_out_reward()));
        for (judged, reward) in self.judged.iter_mut().zip(rewards) {
            match reward.transpose() {
                Ok(reward) => judged.reward = reward,
                Err(_) if self.job.settings.skips_unscored => judged.score = None,
                Err(why) => bail!(why),
            }
        }
        Ok(())
    }
}

/// Scores every answer. `present` runs on any thread, at this `pace`, and `take` then gets what it made in order.
pub fn score<'a, T: Send>(
    job: &'a Job<'a>,
    sources: ScoreSources<'a>,
    pace: Pace,
    present: impl Fn(&Scored<'_>) -> T + Sync,
    mut take: impl FnMut(&Scored<'_>, T) -> Result<()> + Send,
) -> Result<ScoreTotals> {
    let kernel = Kernel::from_env()?;
    let rates = job.settings.groups_by_rating();
    let pace = if job.settings.searches() {
        Pace::Searching
    } else {
        pace
    };
    let is_in_memory = matches!(sources.answers, Some(Source::Memory(_)));
    let (mut pairing, counts_missing) = open::open(job, sources)?;
    let (mut running, mut has_failed) =
        (RunningTotals::new(job, counts_missing, is_in_memory), false);
    let rounds = std::iter::from_fn(|| {
        let round = (!has_failed).then(|| next_round(&mut *pairing, pace).transpose())??;
        has_failed = round.is_err();
        Some(round)
    });
    let work = |round: Result<Vec<Pairs<'a>>>| {
        let (pairs, mut judged) = (round?, Vec::new());
        judged.reserve(pairs.iter().map(Pairs::len).sum());
        pairs
            .iter()
            .try_for_each(|pairs| judge::judge(job, pairs, kernel, &mut judged))?;
        let mut scored = Scored { job, pairs, judged };
        if rates {
            scored.rate_puzzles();
        }
        if job.settings.reward {
            scored.add_rewards()?;
        }
        anyhow::Ok((present(&scored), scored))
    };
    in_order(
        || job.threads(),
        rounds,
        work,
        |result| {
            job.ensure_wanted()?;
            let (presented, scored) = result?;
            running.add(scored.answers())?;
            take(&scored, presented)
        },
    )?;
    // It may hold every puzzle.
    drop(pairing);
    running.finish()
}

fn next_round<'a>(pairing: &mut dyn Pairing<'a>, pace: Pace) -> Result<Option<Vec<Pairs<'a>>>> {
    let (mut round, mut left) = (Vec::new(), ROUND_BYTES);
    let mut cost = if pace == Pace::Searching {
        SEARCH_COST
    } else {
        1
    };
    // The first comes alone, to show how slow they are.
    while left > 0
        && let Some((pairs, weight)) = pairing.next(if round.is_empty() {
            1
        } else {
            left.div_ceil(cost)
        })?
    {
        if round.is_empty() && pairs.puzzles.records.are_slow() {
            cost *= SLOW_COST;
        }
        left = left.saturating_sub(pairs.len() * weight * cost);
        round.push(pairs);
    }
    Ok(Some(round).filter(|round| !round.is_empty()))
}
