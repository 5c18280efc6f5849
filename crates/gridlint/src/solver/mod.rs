//! Counting solutions.

#[cfg(feature = "std")]
mod classic;
mod dead_end;
mod general;

use alloc::vec::Vec;
use core::fmt;

use crate::Board;
pub use dead_end::DeadEnd;

/// Tells whether a board has no solution, one, or many.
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
pub struct Solver {
    work_limit: u64,
}

/// A search reached its work limit before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undecided;

impl fmt::Display for Undecided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search reached its work limit")
    }
}

impl core::error::Error for Undecided {}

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
        Self { work_limit: steps }
    }

    /// The number of solutions, or `limit` if there are at least that many. An invalid board has none.
    pub fn count_solutions(&self, board: &Board, limit: u64) -> Result<u64, Undecided> {
        self.count_solutions_while(board, limit, || true)
    }

    /// The same, but it asks `goes_on` every few milliseconds, and is undecided once that says no.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use gridlint::{Board, Rules, Solver};
    ///
    /// let (empty, start) = (Board::empty(&Rules::CLASSIC), Instant::now());
    /// let in_time = || start.elapsed() < Duration::from_millis(10);
    /// assert!(Solver::new().count_solutions_while(&empty, u64::MAX, in_time).is_err());
    /// ```
    pub fn count_solutions_while(
        &self,
        board: &Board,
        limit: u64,
        mut goes_on: impl FnMut() -> bool,
    ) -> Result<u64, Undecided> {
        Ok(self.search(board, limit, false, &mut goes_on)?.count)
    }

    /// Up to `limit` different solutions.
    pub fn solutions(&self, board: &Board, limit: u64) -> Result<Vec<Board>, Undecided> {
        Ok(self.search(board, limit, true, &mut || true)?.kept)
    }

    fn search<'a>(
        &self,
        board: &'a Board,
        limit: u64,
        keeps: bool,
        goes_on: &'a mut dyn FnMut() -> bool,
    ) -> Result<Tally<'a>, Undecided> {
        let mut tally = Tally::new(board, limit, keeps, self.work_limit);
        tally.goes_on = Some(goes_on);
        if limit == 0 {
            return Ok(tally);
        }
        #[cfg(feature = "std")]
        if let Some(values) = board.classic_values() {
            match classic::search(values, &mut tally) {
                Ok(()) | Err(Halt::Enough) => return Ok(tally),
                Err(Halt::OutOfWork) => return Err(Undecided),
                Err(Halt::Stuck) => (tally.count, tally.kept) = (0, Vec::new()),
            }
        }
        match general::search(&mut tally) {
            Err(Halt::OutOfWork) => Err(Undecided),
            _ => Ok(tally),
        }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

/// Why a search ends before it has tried everything.
#[derive(Debug, PartialEq, Eq)]
enum Halt {
    Enough,
    OutOfWork,
    /// The classic search is lost, and the general one, which learns from failures, should take over.
    #[cfg(feature = "std")]
    Stuck,
}

/// The solutions found, and the work that is left.
struct Tally<'a> {
    board: &'a Board,
    limit: u64,
    count: u64,
    keeps: bool,
    kept: Vec<Board>,
    steps_left: u64,
    goes_on: Option<&'a mut dyn FnMut() -> bool>,
}

impl<'a> Tally<'a> {
    fn new(board: &'a Board, limit: u64, keeps: bool, steps_left: u64) -> Self {
        Self {
            board,
            limit,
            count: 0,
            keeps,
            kept: Vec::new(),
            steps_left,
            goes_on: None,
        }
    }

    #[inline]
    fn spend(&mut self, steps: u64) -> Result<(), Halt> {
        const BETWEEN_QUESTIONS: u64 = 4096;
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(Halt::OutOfWork)?;
        let is_due = self.steps_left % BETWEEN_QUESTIONS < steps;
        match self
            .goes_on
            .as_mut()
            .filter(|_| is_due)
            .map(|goes_on| goes_on())
        {
            Some(false) => Err(Halt::OutOfWork),
            _ => Ok(()),
        }
    }

    #[inline]
    fn record(&mut self, values: impl FnOnce() -> Vec<u8>) -> Result<(), Halt> {
        if self.keeps {
            self.kept
                .extend(Board::from_values(&values(), self.board.rules()));
        }
        self.count += 1;
        if self.count == self.limit {
            Err(Halt::Enough)
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests;
