//! What a technique is given to work with.

use core::cell::Cell;

use super::Rating;
use super::grid::{Changes, Grid};
use super::mark::Mark;
use crate::Rules;
use crate::solver::{Budget, Watch};

/// The work that takes about a microsecond, where one look at a cell or a mark counts 1.
const WORK_PER_STEP: u64 = 64;

/// One technique's look at the grid.
pub(super) struct Look<'a, const WORDS: usize> {
    pub grid: &'a Grid<'a, WORDS>,
    pub rules: &'a Rules,
    /// Those since this technique last found nothing. A pattern in one unit or of one digit must touch them.
    pub changes: Changes<WORDS>,
    /// Only a lower rating is of use.
    pub below: Rating,
    /// The values of some solution, if one is known. It never makes a step, but spares a search that must fail.
    pub solution: Option<&'a [u8]>,
    pub meter: &'a Meter<'a>,
}

impl<const WORDS: usize> Look<'_, WORDS> {
    /// Those of some units that have changed.
    #[inline]
    pub fn changed(&self, units: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
        units.filter(|&unit| !(self.grid.layout.cells_of[unit] & self.changes.cells).is_empty())
    }

    /// Whether a mark is in the solution, if one is known.
    #[inline]
    pub fn is_right(&self, mark: Mark) -> Option<bool> {
        Some(usize::from(self.solution?[mark.place()]) == mark.digit() + 1)
    }
}

/// Turns work into the steps of a budget.
pub(super) struct Meter<'a> {
    steps_left: Cell<Option<u64>>,
    unpaid: Cell<u64>,
    watch: &'a dyn Watch,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self {
            steps_left: Cell::new(Some(budget.steps_left)),
            unpaid: Cell::new(0),
            watch: budget.watch,
        }
    }

    /// Counts some work. Once the budget has run out this is `None`, and a search should give up.
    #[inline]
    pub fn spend(&self, work: usize) -> Option<()> {
        let unpaid = self.unpaid.get() + work as u64;
        self.unpaid.set(unpaid % WORK_PER_STEP);
        let mut budget = Budget {
            steps_left: self.steps_left.take()?,
            watch: self.watch,
        };
        budget.spend(unpaid / WORK_PER_STEP).ok()?;
        self.steps_left.set(Some(budget.steps_left));
        Some(())
    }
}
