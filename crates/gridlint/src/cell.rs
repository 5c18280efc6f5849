use core::fmt;

/// A place on a board. Cells sort row by row.
///
/// ```
/// use gridlint::Cell;
///
/// assert_eq!(Cell::new(0, 8).to_string(), "r1c9");
/// assert_eq!("R1C9".parse(), Ok(Cell::new(0, 8)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell in `row` and `column`, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row, counted from 0 at the top.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, counted from 0 at the left.
    pub const fn column(self) -> usize {
        self.column
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column) = (self.row.saturating_add(1), self.column.saturating_add(1));
        write!(f, "r{row}c{column}")
    }
}
