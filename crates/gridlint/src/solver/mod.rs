//! Counting solutions, and finding the one that an attempt comes nearest to.

mod budget;
#[cfg(feature = "std")]
mod classic;
mod dead_end;
mod finding;
mod general;
mod known;
mod mistakes;
mod nearest;
mod search;
mod tally;
mod variant;

use alloc::vec::Vec;

use crate::Board;
pub use budget::Undecided;
pub(crate) use budget::{Budget, Unwatched, Watch};
pub use dead_end::DeadEnd;
pub use finding::{SolveFinding, SolveStatus};
pub use mistakes::Unjudged;
pub(crate) use mistakes::reward_of;
use tally::{Halt, Tally};

/// Tells whether a board has no solution, one, or many, and which entries of an attempt are wrong.
///
/// ```
/// use gridlint::{Board, Solver};
///
/// let board: Board = "12.. 34.. .... ....".parse()?;
/// assert_eq!(Solver::new().count_solutions(&board, 2), Ok(2));
/// assert_eq!(Solver::new().count_solutions(&board, 1000), Ok(12));
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solver<W = Unwatched> {
    work_limit: u64,
    watch: W,
}

impl Solver {
    /// The steps that one search may take, unless [`with_work_limit`](Self::with_work_limit) says otherwise.
    pub const DEFAULT_WORK_LIMIT: u64 = 10_000_000;

    /// A solver with the default work limit.
    pub const fn new() -> Self {
        Self::with_work_limit(Self::DEFAULT_WORK_LIMIT)
    }

    /// A solver that gives up after `steps`. Work is counted and not timed, so results repeat.
    /// A step takes roughly a microsecond, on a board of any size.
    pub const fn with_work_limit(steps: u64) -> Self {
        Self {
            work_limit: steps,
            watch: Unwatched,
        }
    }

    /// A solver that also asks `goes_on` every few milliseconds, and is undecided once that says no.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use gridlint::{Board, Rules, Solver};
    ///
    /// let (empty, start) = (Board::empty(&Rules::CLASSIC), Instant::now());
    /// let solver = Solver::new().watched(|| start.elapsed() < Duration::from_millis(10));
    /// assert!(solver.count_solutions(&empty, u64::MAX).is_err());
    /// ```
    pub const fn watched<F: Fn() -> bool>(self, goes_on: F) -> Solver<F> {
        Solver {
            work_limit: self.work_limit,
            watch: goes_on,
        }
    }
}

impl<W: Watch> Solver<W> {
    /// The number of solutions, or `limit` if there are at least that many. An invalid board has none.
    ///
    /// Like [`solutions`](Self::solutions), it goes by the checked rules alone. [`solve`](Self::solve) heeds the others.
    pub fn count_solutions(&self, board: &Board, limit: u64) -> Result<u64, Undecided> {
        let mut tally = self.tally(board, limit, false);
        tally.search().map(|()| tally.count)
    }

    /// Up to `limit` different solutions.
    pub fn solutions(&self, board: &Board, limit: u64) -> Result<Vec<Board>, Undecided> {
        let mut tally = self.tally(board, limit, true);
        tally.search().map(|()| tally.kept)
    }

    fn tally<'a>(&'a self, board: &'a Board, limit: u64, keeps: bool) -> Tally<'a> {
        Tally::new(board, limit, keeps, self.budget())
    }

    pub(crate) fn budget(&self) -> Budget<'_> {
        Budget {
            steps_left: self.work_limit,
            watch: &self.watch,
        }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Tally<'_> {
    fn search(&mut self) -> Result<(), Undecided> {
        if self.limit == 0 {
            return Ok(());
        }
        #[cfg(feature = "std")]
        if let Some(values) = self.board.classic_values() {
            match classic::search(values, self) {
                Ok(()) | Err(Halt::Enough) => return Ok(()),
                Err(Halt::OutOfWork) => return Err(Undecided),
                Err(Halt::Stuck) => (self.count, self.kept) = (0, Vec::new()),
            }
        }
        let result = match self.board.rules().are_only_units() {
            true => general::search(self),
            false => variant::search(self),
        };
        match result {
            Err(Halt::OutOfWork) => Err(Undecided),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests;
