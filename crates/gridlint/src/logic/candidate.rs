use super::mark::Mark;
use crate::{Cell, Digit};

/// A digit in a cell, which may be right or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

impl Candidate {
    pub(super) fn of(mark: Mark, size: usize) -> Self {
        Self {
            cell: Cell::new(mark.place() / size, mark.place() % size),
            digit: Digit::nth(mark.digit()),
        }
    }
}
