//! What a search has found and spent.

use alloc::vec::Vec;

use super::budget::Budget;
use crate::Board;

/// Why a search ends before it has tried everything.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Enough,
    OutOfWork,
    /// The classic search is lost, and the general one, which learns from failures, should take over.
    #[cfg(feature = "std")]
    Stuck,
}

/// The solutions found, and the work that is left.
pub(super) struct Tally<'a> {
    pub board: &'a Board,
    pub limit: u64,
    pub count: u64,
    pub keeps: bool,
    pub kept: Vec<Board>,
    pub guesses: u64,
    pub budget: Budget<'a>,
}

impl<'a> Tally<'a> {
    pub fn new(board: &'a Board, limit: u64, keeps: bool, budget: Budget<'a>) -> Self {
        Self {
            board,
            limit,
            count: 0,
            keeps,
            kept: Vec::new(),
            guesses: 0,
            budget,
        }
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Halt> {
        self.budget.spend(steps).or(Err(Halt::OutOfWork))
    }

    #[inline]
    pub fn record<V: AsRef<[u8]>>(&mut self, values: impl FnOnce() -> V) -> Result<(), Halt> {
        if self.keeps {
            self.kept
                .extend(Board::from_values(values().as_ref(), self.board.rules()));
        }
        self.count += 1;
        if self.count == self.limit {
            Err(Halt::Enough)
        } else {
            Ok(())
        }
    }
}
