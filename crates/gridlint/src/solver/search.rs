//! What the searches over candidates have in common.

use alloc::vec::Vec;

use super::tally::{Halt, Tally};
use crate::Board;
use crate::variant::bits::{bit, least, up_to};

/// For each cell, a bit for each digit that it may still take, with bit 0 for digit 1.
pub(super) type Candidates = Vec<u32>;

/// A cell, and a digit's bit.
pub(super) type Guess = (usize, u32);

pub(super) trait Search {
    /// Removes what cannot be, and says whether a solution is still possible. It learns from a failure.
    fn settle(&mut self, cells: &mut [u32], tally: &mut Tally<'_>) -> Result<bool, Halt>;

    /// What to guess in the cells that were settled last, or `None` if the board is solved.
    fn choose(&mut self, cells: &[u32], tally: &mut Tally<'_>) -> Result<Option<Guess>, Halt>;

    /// It grows as the cell takes part in failures.
    fn weight_of(&self, cell: usize) -> u64;
}

pub(super) fn candidates(board: &Board) -> Candidates {
    let candidates_of = |&value: &u8| match value {
        0 => up_to(board.rules().size() as u32),
        digit => bit(digit.into()),
    };
    board.values().iter().map(candidates_of).collect()
}

/// The candidates if the cell does not take the digit, and if it does.
pub(super) fn split(mut cells: Candidates, (cell, bit): Guess) -> [Candidates; 2] {
    let mut guessed = cells.clone();
    (guessed[cell], cells[cell]) = (bit, cells[cell] & !bit);
    [cells, guessed]
}

/// Those of a board that is solved.
pub(super) fn values(cells: &[u32]) -> Vec<u8> {
    cells.iter().map(|&bit| least(bit) as u8).collect()
}

/// What one look at every unit costs.
pub(super) fn steps_per_pass(cells: &[u32]) -> u64 {
    cells.len().div_ceil(81) as u64
}
