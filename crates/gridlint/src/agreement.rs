//! How far a board agrees with the known solution of its puzzle.

use alloc::vec::Vec;

use crate::{Board, Cell, Rules};

impl Rules {
    /// The solution that stands in for the unchecked rules, if
    /// [`Solver::with_known_solution`](crate::Solver::with_known_solution) has found one.
    pub fn known_solution(&self) -> Option<Board> {
        Board::from_values(self.known_values()?, self).ok()
    }
}

/// What the unchecked rules leave to say of a board that breaks no other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Agreement {
    /// There are none, or its filled cells are those of the known solution.
    Agrees,
    /// It is complete, and is not the known solution.
    Differs,
    Unknown,
}

impl Agreement {
    /// That of these `values` with the rules of `puzzle`.
    #[inline]
    pub fn of(values: &[u8], puzzle: &Board) -> Self {
        if puzzle.rules().unchecked().is_empty() {
            return Self::Agrees;
        }
        match puzzle.rules().known_values() {
            Some(solution) if is_part_of(values, solution) => Self::Agrees,
            Some(_) if !values.contains(&0) => Self::Differs,
            None if values.iter().all(|&value| value == 0) => Self::Agrees,
            _ => Self::Unknown,
        }
    }
}

pub(crate) fn is_part_of(values: &[u8], solution: &[u8]) -> bool {
    (values.iter().zip(solution)).all(|(&value, &right)| value == 0 || value == right)
}

/// The filled cells of `board` that the known solution of `puzzle` has another digit in.
pub(crate) fn differing_cells(board: &Board, puzzle: &Board) -> Vec<Cell> {
    let Some(solution) = puzzle.rules().known_solution() else {
        return Vec::new();
    };
    let wrong = board
        .filled()
        .filter(|&(cell, digit)| solution.get(cell) != Some(digit));
    wrong.map(|(cell, _)| cell).collect()
}
