//! Two groups of answers side by side, on the puzzles that both have answered.

use alloc::collections::BTreeMap;
use core::cmp::Ordering;

use super::Label;

/// A group's answers to one puzzle, and how many of them are solved.
pub(super) type Tally = (u64, u64);
/// How many puzzles had each two tallies. Whole numbers give the same figures in any order.
pub(super) type Tallies = BTreeMap<[Tally; 2], u64>;

/// How one group, such as a model, does against another on the same puzzles.
///
/// ```
/// use gridlint::{Board, Evaluation, Label, Score};
///
/// let puzzle: Board = "12.. 34.. .... ....".parse()?;
/// let solved = Score::new(&puzzle, Some(&"1234 3412 2143 4321".parse()?));
/// let [old, new] = ["old", "new"].map(|name| Label::Text(name.into()));
/// let mut evaluation = Evaluation::comparing();
/// for number in 0..20 {
///     evaluation.add(number, Some(&old), &Score::new(&puzzle, None));
///     evaluation.add(number, Some(&new), &solved);
/// }
/// let comparison = &evaluation.into_comparisons()[0];
/// assert_eq!((&comparison.a, comparison.wins(), comparison.is_clear()), (&new, 20, true));
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// The group that is ahead, or level.
    pub a: Label,
    /// The other.
    pub b: Label,
    tallies: Tallies,
}

impl Comparison {
    /// With the one that is ahead first.
    pub(super) fn new(a: Label, b: Label, tallies: Tallies) -> Self {
        let own = Self { a, b, tallies };
        if own.difference().is_some_and(|difference| difference < 0.0) {
            own.reversed()
        } else {
            own
        }
    }

    fn reversed(self) -> Self {
        let tallies = self
            .tallies
            .into_iter()
            .map(|([a, b], puzzles)| ([b, a], puzzles));
        Self {
            a: self.b,
            b: self.a,
            tallies: tallies.collect(),
        }
    }

    /// The number of puzzles that both have answered.
    pub fn puzzles(&self) -> u64 {
        self.tallies.values().sum()
    }

    /// The puzzles on which `a` has the higher share of solved answers.
    pub fn wins(&self) -> u64 {
        self.count(Ordering::Greater)
    }

    /// Those on which it has the lower.
    pub fn losses(&self) -> u64 {
        self.count(Ordering::Less)
    }

    /// The mean over the puzzles of that share for `a`, less that for `b`. `None` if there are none.
    pub fn difference(&self) -> Option<f64> {
        // The two are summed apart, so that groups which mirror each other are exactly level.
        let gain = self.sum(|a, b| lead(a, b).max(0.0));
        let loss = self.sum(|a, b| lead(b, a).max(0.0));
        (self.puzzles() > 0).then(|| (gain - loss) / self.puzzles() as f64)
    }

    /// A 95% interval for the difference, which pairs by puzzle and takes the puzzles to be independent.
    ///
    /// It has each difference that a score test would not reject. With one answer a puzzle, that is McNemar's test.
    #[cfg(feature = "std")]
    pub fn interval(&self) -> Option<(f64, f64)> {
        use crate::rate::Z;
        let (mean, puzzles) = (self.difference()?, self.puzzles() as f64);
        let variance = self.sum(|a, b| (lead(a, b) - mean).powi(2)) / puzzles;
        // Puzzles that all agree do not show that none would differ.
        let least = 1.0 / self.sum(|a, b| a.0.min(b.0) as f64);
        let spread = Z * (variance.max(least) / (puzzles - Z * Z).max(0.0)).sqrt();
        Some(((mean - spread).max(-1.0), (mean + spread).min(1.0)))
    }

    /// Whether the difference is more than noise: all of its interval is above 0.
    #[cfg(feature = "std")]
    pub fn is_clear(&self) -> bool {
        self.interval().is_some_and(|(low, _)| low > 0.0)
    }

    fn count(&self, order: Ordering) -> u64 {
        let each = self.tallies.iter();
        let chosen = each.filter(|([a, b], _)| lead(*a, *b).partial_cmp(&0.0) == Some(order));
        chosen.map(|(_, puzzles)| puzzles).sum()
    }

    fn sum(&self, each: impl Fn(Tally, Tally) -> f64) -> f64 {
        (self.tallies.iter())
            .map(|(&[a, b], &puzzles)| each(a, b) * puzzles as f64)
            .sum()
    }
}

/// By how much the first share of solved answers is higher.
fn lead((answers, solved): Tally, (other_answers, other_solved): Tally) -> f64 {
    solved as f64 / answers as f64 - other_solved as f64 / other_answers as f64
}
