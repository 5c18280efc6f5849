//! A validator that is slow and plainly right, to test the others against.
//!
//! It lists the cells of every unit and looks for repeats by brute force. It shares no table or
//! trick with the scan or the kernels, not even the formula for a cell's box.

mod constraints;

use alloc::vec;
use alloc::vec::Vec;

use crate::{Board, Cell, Conflict, Constraint, Rules, Unit, UnitKind};

/// Whether no two cells of a unit hold the same digit, and no constraint is [`broken`].
pub fn is_valid(board: &Board) -> bool {
    let has_no_repeat = units(board.rules()).iter().all(|(_, cells)| {
        let differ = |a: Cell, b: Cell| board.get(a).is_none() || board.get(a) != board.get(b);
        (0..cells.len()).all(|i| (0..i).all(|j| differ(cells[i], cells[j])))
    });
    has_no_repeat && broken(board).is_empty()
}

/// The constraints that a complete board breaks. One with blanks is not judged, and gets none.
pub fn broken(board: &Board) -> Vec<&Constraint> {
    let all = board.rules().constraints();
    if all.is_empty() || !board.is_complete() {
        return Vec::new();
    }
    let is_tile = |unit: Unit| matches!(unit.kind(), UnitKind::Box | UnitKind::Region);
    let tiles = units(board.rules()).into_iter();
    let tiles = Vec::from_iter(tiles.filter_map(|(unit, cells)| is_tile(unit).then_some(cells)));
    Vec::from_iter(
        all.iter()
            .filter(|one| !constraints::holds(one, board, &tiles)),
    )
}

/// Every conflict, ordered by unit and then by digit.
pub fn conflicts(board: &Board) -> Vec<Conflict> {
    let mut conflicts = Vec::new();
    for (unit, cells) in units(board.rules()) {
        for digit in board.rules().digits() {
            let holds_digit = |&cell: &Cell| board.get(cell) == Some(digit);
            let cells: Vec<Cell> = cells.iter().copied().filter(holds_digit).collect();
            if cells.len() > 1 {
                conflicts.push(Conflict { unit, digit, cells });
            }
        }
    }
    conflicts
}

fn units(rules: &Rules) -> Vec<(Unit, Vec<Cell>)> {
    let size = rules.size();
    let mut units = Vec::new();
    let mut add = |kind, groups: Vec<Vec<Cell>>| {
        units.extend((0..).map(|index| Unit::new(kind, index)).zip(groups));
    };
    add(UnitKind::Row, rectangles(size, 1, size));
    add(UnitKind::Column, rectangles(size, size, 1));
    if let Some((rows, columns)) = rules.box_shape() {
        add(UnitKind::Box, rectangles(size, rows, columns));
    } else {
        let mut regions = vec![Vec::new(); size];
        for (cell, &region) in rules.cells().zip(rules.regions()) {
            regions[usize::from(region)].push(cell);
        }
        add(UnitKind::Region, regions);
    }
    for index in rules.diagonal_indices() {
        let cells = (0..size).map(|i| Cell::new(i, [i, size - 1 - i][index]));
        units.push((Unit::new(UnitKind::Diagonal, index), cells.collect()));
    }
    units
}

/// Cuts the board into rectangles, in reading order.
fn rectangles(size: usize, height: usize, width: usize) -> Vec<Vec<Cell>> {
    let mut rectangles = Vec::new();
    for top in (0..size).step_by(height) {
        for left in (0..size).step_by(width) {
            let mut cells = Vec::with_capacity(size);
            for row in top..top + height {
                cells.extend((left..left + width).map(|column| Cell::new(row, column)));
            }
            rectangles.push(cells);
        }
    }
    rectangles
}
