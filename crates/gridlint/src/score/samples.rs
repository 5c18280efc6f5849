//! The figures of a run in which a puzzle may have several answers.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::Rate;

/// How many puzzles had so many answers, of which so many were solved.
///
/// ```
/// let mut samples = gridlint::Samples::default();
/// samples.add(4, 1, 10); // Ten puzzles had four answers each, and one of those was solved.
/// assert_eq!(samples.pass_at(2), Some(0.5));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Samples {
    puzzles: BTreeMap<(u64, u64), u64>,
    /// How many of the puzzles with one unsolved answer really had none.
    missing: u64,
}

impl Samples {
    /// Counts more `puzzles` that each had so many `answers`, of which so many were `solved`.
    pub fn add(&mut self, answers: u64, solved: u64, puzzles: u64) {
        if answers > 0 && puzzles > 0 {
            let count = self
                .puzzles
                .entry((answers, solved.min(answers)))
                .or_default();
            *count = count.saturating_add(puzzles);
        }
    }

    /// Counts more `puzzles` that had no answer. Each is one unsolved answer, and fails at every `k`.
    pub fn add_missing(&mut self, puzzles: u64) {
        self.add(1, 0, puzzles);
        self.missing = self.missing.saturating_add(puzzles);
    }

    /// The answers, the solved answers and the puzzles that had those, in order.
    pub fn counts(&self) -> impl Iterator<Item = (u64, u64, u64)> + Clone {
        (self.puzzles.iter()).map(|(&(answers, solved), &puzzles)| (answers, solved, puzzles))
    }

    /// The number of puzzles.
    pub fn puzzles(&self) -> u64 {
        self.total(|_, _| 1)
    }

    /// The share of all answers that were solved.
    pub fn rate(&self) -> Rate {
        Rate::new(
            self.total(|_, solved| solved),
            self.total(|answers, _| answers),
        )
    }

    /// The chance that at least one of `k` answers to a puzzle is solved, by the unbiased estimator
    /// `1 - C(answers - solved, k) / C(answers, k)`, as a mean over the puzzles.
    ///
    /// `None` if there are no puzzles, or if one that has any answers has fewer than `k`.
    pub fn pass_at(&self, k: u64) -> Option<f64> {
        let passes = |answers: f64, solved: f64| {
            if solved == 0.0 {
                return 0.0;
            }
            // Subtracting a product from 1 would turn one in five into 0.19999999999999996.
            let drawn = (0..k).map(|drawn| (solved / (answers - drawn as f64)).min(1.0));
            drawn.fold(0.0, |passed: f64, next| passed + (1.0 - passed) * next)
        };
        (k <= self.fewest_answers()?).then(|| self.sum(passes) / self.puzzles() as f64)
    }

    /// `k` and [`pass_at`](Self::pass_at) it, for the fewest answers that a puzzle has and each
    /// power of two below that.
    pub fn passes(&self) -> Vec<(u64, f64)> {
        let fewest = self.fewest_answers().unwrap_or(0);
        let powers = (0..u64::BITS)
            .map(|power| 1 << power)
            .take_while(|&k| k < fewest);
        powers
            .chain([fewest])
            .filter_map(|k| Some((k, self.pass_at(k)?)))
            .collect()
    }

    /// A 95% interval for the [rate](Self::rate) that treats puzzles, and not answers, as independent.
    ///
    /// It is Wilson's, for as many independent answers as would vary as little as these do. With one
    /// answer a puzzle, it is [`Rate::interval`].
    #[cfg(feature = "std")]
    pub fn interval(&self) -> Option<(f64, f64)> {
        let (rate, answers) = (self.rate().value()?, self.sum(|answers, _| answers));
        // What the answers are worth if those to one puzzle always agree.
        let least = answers * answers / self.sum(|answers, _| answers * answers);
        if least >= answers {
            return self.rate().interval();
        }
        let puzzles = self.puzzles() as f64;
        let squares = self.sum(|answers, solved| (solved - rate * answers).powi(2));
        let variance = squares / (answers * answers) * puzzles / (puzzles - 1.0);
        let effective = match self.varies() {
            true => (rate * (1.0 - rate) / variance).clamp(least, answers),
            false => least,
        };
        Some(crate::rate::wilson(rate * effective, effective))
    }

    /// Whether two puzzles differ in their share of solved answers. Whole numbers tell it exactly.
    #[cfg(feature = "std")]
    fn varies(&self) -> bool {
        let product = |a: u64, b: u64| u128::from(a) * u128::from(b);
        (self.counts().zip(self.counts().skip(1)))
            .any(|(a, b)| product(a.0, b.1) != product(b.0, a.1))
    }

    fn fewest_answers(&self) -> Option<u64> {
        let mut counts = self.counts();
        let first = counts.clone().next()?;
        let answered = counts.find(|&count| count != (1, 0, self.missing));
        Some(answered.unwrap_or(first).0)
    }

    /// Over the puzzles, of what each one's answers and solved answers give.
    pub(super) fn total(&self, each: impl Fn(u64, u64) -> u64) -> u64 {
        let parts = self
            .counts()
            .map(|(answers, solved, puzzles)| each(answers, solved).saturating_mul(puzzles));
        parts.fold(0, u64::saturating_add)
    }

    fn sum(&self, each: impl Fn(f64, f64) -> f64) -> f64 {
        let parts = self
            .counts()
            .map(|(answers, solved, puzzles)| each(answers as f64, solved as f64) * puzzles as f64);
        parts.sum()
    }
}
