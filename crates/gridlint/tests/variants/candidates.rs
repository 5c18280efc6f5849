//! Candidates, against the verdict on each board that they would make.

use gridlint::{Board, Cell, DigitSet, Rules};

use crate::dice::Dice;
use crate::random::{KINDS, erased, kept_by, solved, under};

#[test]
fn candidates_are_the_digits_that_leave_a_valid_board_valid() {
    let mut dice = Dice::new(16);
    for kind in 0..KINDS {
        let grid = solved(&Rules::for_size(6).unwrap(), &mut dice);
        let constraints = Vec::from_iter(kept_by(&grid, kind, &mut dice));
        let board = erased(&under(&grid, &constraints), 40, &mut dice);
        for cell in board.rules().cells() {
            let keeps_valid = |&digit: &_| {
                let mut after = board.clone();
                after.set(cell, Some(digit)).unwrap();
                after.is_valid()
            };
            let expected = DigitSet::from_iter(board.rules().digits().filter(keeps_valid));
            assert_eq!(board.candidates(cell), expected, "{cell} of {board:?}");
        }
    }
}

#[test]
fn a_cell_off_the_board_has_no_candidates() {
    let board = Board::empty(&Rules::for_size(25).unwrap());
    assert_eq!(board.candidates(Cell::new(24, 24)).len(), 25);
    assert!(board.candidates(Cell::new(25, 0)).is_empty());
}
