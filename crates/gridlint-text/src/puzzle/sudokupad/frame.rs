//! Where the board is in a grid that may have a margin for clues.

use gridlint::Cell;
use gridlint::phrase;
use serde_json::Value as Json;

use crate::puzzle::json::{Reading, list, number, shown};

/// A row and a column of the whole grid.
pub(super) type Position = (usize, usize);

pub(super) struct Frame {
    pub size: usize,
    pub corner: Position,
    /// The rows and columns of the whole grid.
    grid: (usize, usize),
}

impl Frame {
    /// The square that the regions fill, or else the whole grid, and the cells of those regions.
    pub fn around(rows: &[Json], regions: &Json) -> Reading<(Self, Vec<Vec<Cell>>)> {
        let grid = (
            rows.len(),
            rows.first().and_then(Json::as_array).map_or(0, Vec::len),
        );
        let regions = regions
            .as_array()
            .into_iter()
            .flatten()
            .filter(|region| region[0].is_array());
        let regions: Vec<_> = regions
            .map(positions)
            .collect::<Reading<_>>()
            .map_err(|why| why.at("regions"))?;
        let span = |axis: fn(&Position) -> usize| {
            let all = regions.iter().flatten().map(axis);
            let first = all.clone().min().unwrap_or(0);
            (first, all.max().map_or(0, |last| last - first + 1))
        };
        let ((top, height), (left, width)) = (span(|at| at.0), span(|at| at.1));
        let is_within = top + height <= grid.0 && left + width <= grid.1;
        let (size, corner) = match regions.first() {
            Some(first) if is_within && [height, width] == [first.len(); 2] => {
                (height, (top, left))
            }
            _ if grid.0 == grid.1 => (grid.0, (0, 0)),
            _ => {
                return Err(phrase!(
                    "it has {count} rows of {expected} cells, and so is no Sudoku",
                    count = grid.0,
                    expected = grid.1
                )
                .into());
            }
        };
        let frame = Self { size, corner, grid };
        let region = |positions: &Vec<Position>| {
            let cells = frame.cells(positions).filter(|cells| cells.len() == size);
            cells.ok_or_else(|| {
                phrase!(
                    "a region is not {size} cells of the {size}×{size} grid, so it is no Sudoku",
                    size
                )
                .into()
            })
        };
        let regions = regions.iter().map(region).collect::<Reading<_>>()?;
        Ok((frame, regions))
    }

    /// None if it is in the margin.
    pub fn cell(&self, (row, column): Position) -> Option<Cell> {
        let (row, column) = (
            row.checked_sub(self.corner.0)?,
            column.checked_sub(self.corner.1)?,
        );
        (row.max(column) < self.size).then(|| Cell::new(row, column))
    }

    pub fn cells(&self, positions: &[Position]) -> Option<Vec<Cell>> {
        positions.iter().map(|&at| self.cell(at)).collect()
    }

    pub fn place_in_grid(&self, cell: Cell) -> usize {
        (self.corner.0 + cell.row()) * self.grid.1 + self.corner.1 + cell.column()
    }

    pub fn grid_cell_count(&self) -> usize {
        self.grid.0 * self.grid.1
    }
}

pub(super) fn positions(json: &Json) -> Reading<Vec<Position>> {
    let small = |json| {
        number(json)
            .ok()
            .and_then(|own| u16::try_from(own).ok())
            .map(usize::from)
    };
    let position = |pair| {
        let own = match list(pair)? {
            [row, column] => small(row).zip(small(column)),
            _ => None,
        };
        own.ok_or_else(|| {
            phrase!("{value} is no cell's row and column", value = shown(pair)).into()
        })
    };
    list(json)?.iter().map(position).collect()
}
