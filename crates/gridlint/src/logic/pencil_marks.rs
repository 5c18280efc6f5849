use alloc::vec::Vec;

use super::grid::Grid;
use super::layout::Layout;
use super::mark::ones;
use super::{Candidate, Step};
use crate::cell_set::{CellSet, LARGE};
use crate::{Board, Cell, Digit, DigitSet};

/// A board with the candidates of its blank cells, on which steps can be replayed.
///
/// ```
/// use gridlint::logic::PencilMarks;
/// use gridlint::{Board, Cell, Solver};
///
/// let puzzle: Board = "2..4 .4.. 4.3. ...1".parse()?;
/// let mut marks = PencilMarks::new(&puzzle);
/// assert_eq!(marks.get(Cell::new(0, 1)).len(), 2);
/// Solver::new().explain(&puzzle).steps.iter().for_each(|step| marks.apply(step));
/// assert!(marks.board().is_complete());
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone)]
pub struct PencilMarks {
    board: Board,
    digits: Vec<DigitSet>,
    peers: Vec<CellSet<LARGE>>,
}

impl PencilMarks {
    /// Each blank cell gets every digit that it does not see. What else a clue rules out is left to the steps.
    pub fn new(board: &Board) -> Self {
        let layout = Layout::new(board.rules());
        let grid = Grid::new(&layout, board.values());
        let digits = |place| ones(grid.digits(place)).map(Digit::nth).collect();
        Self {
            board: board.clone(),
            digits: (0..layout.cell_count()).map(digits).collect(),
            peers: layout.peers,
        }
    }

    /// The board, with the digits that have been placed.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The candidates of a cell. A filled one has none.
    pub fn get(&self, cell: Cell) -> DigitSet {
        (self.board.rules().place_of(cell)).map_or(DigitSet::new(), |place| self.digits[place])
    }

    /// Takes a step. Any part of it that does not fit the board is passed over.
    pub fn apply(&mut self, step: &Step) {
        let rules = self.board.rules().clone();
        let with_place =
            |candidate: &Candidate| Some((rules.place_of(candidate.cell)?, *candidate));
        for (place, removed) in step.removed.iter().filter_map(with_place) {
            self.digits[place].remove(removed.digit);
        }
        for (place, placed) in step.placed.iter().filter_map(with_place) {
            if self.board.set(placed.cell, Some(placed.digit)).is_ok() {
                self.digits[place] = DigitSet::new();
                for peer in self.peers[place].places() {
                    self.digits[peer].remove(placed.digit);
                }
            }
        }
    }
}

impl core::fmt::Debug for PencilMarks {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        (f.debug_struct("PencilMarks")
            .field("board", &self.board)
            .field("digits", &self.digits))
        .finish()
    }
}
