use alloc::boxed::Box;
use alloc::collections::BTreeMap;

use super::{AnswerDetail, AnswerVerdict, GameSummary, Label, Samples, Score};
use crate::Rate;

/// Totals over many [`Score`]s.
///
/// ```
/// use gridlint::{Board, AnswerVerdict, Score, ScoreSummary};
///
/// let puzzle: Board = "12.. 34.. .... ....".parse()?;
/// let mut summary = ScoreSummary::default();
/// summary.add(&Score::new(&puzzle, Some(&puzzle)));
/// assert_eq!(summary.count(AnswerVerdict::Incomplete), 1);
/// assert_eq!(summary.rate(AnswerVerdict::Solved).value(), Some(0.0));
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScoreSummary {
    pub(super) counts: [u64; AnswerVerdict::ALL.len()],
    pub(super) failed: u64,
    pub(super) echoes: u64,
    pub(super) missing: Option<u64>,
    /// It is apart, since there may be a million groups that have none of it.
    pub(super) more: Option<Box<More>>,
    /// The number that an [`Evaluation`](crate::Evaluation) knows this group by, until it ends.
    pub(super) place: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct More {
    pub stored: Option<StoredSummary>,
    /// The puzzles with several answers. Each other answer has a puzzle to itself.
    several: Samples,
    pub groups: BTreeMap<Label, ScoreSummary>,
    pub games: Option<Box<GameSummary>>,
    /// The answers that have a reward, and the sum of those in [`REWARD_UNITS`].
    rewards: (u64, u128),
}

/// Rewards are summed as whole numbers, so many to 1, since a sum of floats depends on their order.
const REWARD_UNITS: f64 = (1_u64 << 63) as f64;

/// Totals over the answers that have a stored solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredSummary {
    /// Answers that are the stored solution.
    pub exact_matches: u64,
    /// Answers that are solved, and are not the stored solution.
    pub solved_but_different: u64,
    /// Stored solutions that would themselves not count as solved.
    pub wrong_solutions: u64,
    /// The puzzles' blank cells.
    pub blanks: u64,
    /// Those in which the answer has the stored digit.
    pub matching_blanks: u64,
}

impl ScoreSummary {
    /// Counts one more answer, to a puzzle of its own. An [`Evaluation`](crate::Evaluation) can do more.
    #[inline]
    pub fn add(&mut self, score: &Score) {
        self.counts[score.verdict as usize] += 1;
        self.failed += u64::from(score.detail == Some(AnswerDetail::Failed));
        self.echoes += u64::from(score.detail == Some(AnswerDetail::Echo));
        if let Some(stored) = score.stored {
            let totals = self
                .more
                .get_or_insert_default()
                .stored
                .get_or_insert_default();
            totals.exact_matches += u64::from(stored.exact_match);
            totals.solved_but_different +=
                u64::from(score.verdict == AnswerVerdict::Solved && !stored.exact_match);
            totals.wrong_solutions += u64::from(stored.wrong_solution);
            totals.blanks += u64::from(stored.blanks);
            totals.matching_blanks += u64::from(stored.matching_blanks);
        }
    }

    /// Counts all the answers of another summary, such as one made on another thread.
    pub fn merge(&mut self, other: &Self) {
        for (count, more) in self.counts.iter_mut().zip(other.counts) {
            *count += more;
        }
        self.failed += other.failed;
        self.echoes += other.echoes;
        if let Some(more) = other.stored() {
            let totals = self
                .more
                .get_or_insert_default()
                .stored
                .get_or_insert_default();
            totals.exact_matches += more.exact_matches;
            totals.solved_but_different += more.solved_but_different;
            totals.wrong_solutions += more.wrong_solutions;
            totals.blanks += more.blanks;
            totals.matching_blanks += more.matching_blanks;
        }
        for (answers, solved, puzzles) in other.more.iter().flat_map(|more| more.several.counts()) {
            self.join(answers, solved, puzzles);
        }
        if let Some(more) = other.missing {
            *self.missing.get_or_insert(0) += more;
        }
        other.games().inspect(|games| self.add_games(games));
        if let Some(more) = other.more.as_ref().filter(|more| more.rewards.0 > 0) {
            self.add_reward_units(more.rewards);
        }
        for (label, group) in other.groups() {
            self.more
                .get_or_insert_default()
                .groups
                .entry(label.clone())
                .or_default()
                .merge(group);
        }
    }

    pub(super) fn add_games(&mut self, games: &GameSummary) {
        self.more
            .get_or_insert_default()
            .games
            .get_or_insert_default()
            .merge(games);
    }

    /// Notes that so many `answers` have this `mean` reward.
    pub(super) fn add_rewards(&mut self, answers: u64, mean: f64) {
        let units = (mean.clamp(0.0, 1.0) * REWARD_UNITS) as u64;
        self.add_reward_units((answers, u128::from(units) * u128::from(answers)));
    }

    fn add_reward_units(&mut self, (answers, units): (u64, u128)) {
        let own = &mut self.more.get_or_insert_default().rewards;
        *own = (own.0 + answers, own.1 + units);
    }

    /// Notes that so many `puzzles` each had so many of the answers, of which so many are solved.
    pub(super) fn join(&mut self, answers: u64, solved: u64, puzzles: u64) {
        if answers > 1 {
            self.more
                .get_or_insert_default()
                .several
                .add(answers, solved, puzzles);
        }
    }

    /// The number of answers.
    pub fn answers(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The number of answers with this verdict.
    pub fn count(&self, verdict: AnswerVerdict) -> u64 {
        self.counts[verdict as usize]
    }

    /// The share of all answers that have this verdict.
    pub fn rate(&self, verdict: AnswerVerdict) -> Rate {
        Rate::new(self.count(verdict), self.answers())
    }

    /// Whether any puzzle has several answers.
    pub fn has_samples(&self) -> bool {
        self.more
            .as_ref()
            .is_some_and(|more| more.several.puzzles() > 0)
    }

    /// The answers by puzzle, which give pass@k and the interval.
    pub fn samples(&self) -> Samples {
        let mut samples = self
            .more
            .as_ref()
            .map(|more| more.several.clone())
            .unwrap_or_default();
        let alone = self.answers() - samples.total(|answers, _| answers);
        let solved = self.count(AnswerVerdict::Solved) - samples.total(|_, solved| solved);
        samples.add(1, 1, solved);
        let missing = self.missing.unwrap_or(0).min(alone - solved);
        samples.add(1, 0, alone - solved - missing);
        samples.add_missing(missing);
        samples
    }

    /// The puzzles that had no answer, if those were counted. Each is also one unreadable answer.
    pub fn missing(&self) -> Option<u64> {
        self.missing
    }

    /// The unreadable answers whose request [failed](AnswerDetail::Failed).
    pub fn failed(&self) -> u64 {
        self.failed
    }

    /// The incomplete answers that are only their puzzle again.
    pub fn echoes(&self) -> u64 {
        self.echoes
    }

    /// The summary of each group.
    pub fn groups(&self) -> &BTreeMap<Label, Self> {
        static NONE: BTreeMap<Label, ScoreSummary> = BTreeMap::new();
        self.more.as_ref().map_or(&NONE, |more| &more.groups)
    }

    /// The totals of the answers that were games, if any was.
    pub fn games(&self) -> Option<&GameSummary> {
        self.more.as_ref()?.games.as_deref()
    }

    /// The mean [reward](crate::Solver::reward), if one was counted for every answer.
    pub fn mean_reward(&self) -> Option<f64> {
        let (answers, units) = self.more.as_ref()?.rewards;
        (answers > 0 && answers == self.answers())
            .then(|| (units / u128::from(answers)) as f64 / REWARD_UNITS)
    }

    /// The comparison with stored solutions, if any answer had one.
    pub fn stored(&self) -> Option<&StoredSummary> {
        self.more.as_ref()?.stored.as_ref()
    }
}

impl StoredSummary {
    /// The share of blank cells in which the answer has the stored digit. Givens earn nothing.
    pub fn blank_accuracy(&self) -> Rate {
        Rate::new(self.matching_blanks, self.blanks)
    }
}
