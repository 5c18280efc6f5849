//! Extra regions that follow from the size of a board.

use gridlint::Constraint::{self, ExtraRegion};
use gridlint::{Cell, Rules};

/// The groups of the usual boxes, on a board that has other regions.
pub(super) fn disjoint_sets(size: usize) -> Vec<Constraint> {
    let Some((rows, columns)) = box_shape(size) else {
        return Vec::new();
    };
    let group = |place: usize| {
        let (down, across) = (
            (place / columns..size).step_by(rows),
            (place % columns..size).step_by(columns),
        );
        ExtraRegion(crossing(down, across))
    };
    (0..size).map(group).collect()
}

/// Boxes that lie a cell apart, and a cell in from the rim.
pub(super) fn windows(size: usize) -> Vec<Constraint> {
    let Some((rows, columns)) = box_shape(size) else {
        return Vec::new();
    };
    let starts = |length: usize| (1..size - length).step_by(length + 1);
    let window = |corner: Cell| {
        let (top, left) = (corner.row(), corner.column());
        ExtraRegion(crossing(top..top + rows, left..left + columns))
    };
    crossing(starts(rows), starts(columns))
        .into_iter()
        .map(window)
        .collect()
}

fn box_shape(size: usize) -> Option<(usize, usize)> {
    Rules::for_size(size).ok()?.box_shape()
}

/// The cells that are in one of these rows and one of these columns.
pub(super) fn crossing(
    rows: impl Iterator<Item = usize>,
    columns: impl Iterator<Item = usize> + Clone,
) -> Vec<Cell> {
    let in_row = |row| columns.clone().map(move |column| Cell::new(row, column));
    rows.flat_map(in_row).collect()
}
