use core::fmt;

use crate::{Cell, Digit, Rules};

/// A digit for a cell, as a player writes it: rows and columns count from 1, and any number may be out of range.
///
/// ```
/// use gridlint::{Cell, Digit, Placement};
///
/// let seven = Digit::new(7).unwrap();
/// assert_eq!(Placement::from((Cell::new(4, 2), seven)), Placement::new(5, 3, 7));
/// assert_eq!(Placement::new(0, 3, 7).cell(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    /// From 1 at the top.
    pub row: i32,
    /// From 1 at the left.
    pub column: i32,
    /// From 1 to the side of the board.
    pub digit: i32,
}

impl Placement {
    /// `digit` in `row` and `column`, which count from 1.
    pub const fn new(row: i32, column: i32, digit: i32) -> Self {
        Self { row, column, digit }
    }

    /// Its cell, unless that is above or to the left of every board.
    pub fn cell(self) -> Option<Cell> {
        let index = |number: i32| usize::try_from(number).ok()?.checked_sub(1);
        Some(Cell::new(index(self.row)?, index(self.column)?))
    }

    /// Whether a board with these rules has its cell.
    pub fn is_on_board(self, rules: &Rules) -> bool {
        self.cell().and_then(|cell| rules.place_of(cell)).is_some()
    }

    pub(crate) fn as_digit(self) -> Option<Digit> {
        Digit::new(self.digit.try_into().ok()?)
    }

    /// Such as `r5c3`, or `r0c3` for one that is on no board.
    pub(crate) fn cell_name(self) -> impl fmt::Display {
        fmt::from_fn(move |f| write!(f, "r{}c{}", self.row, self.column))
    }
}

impl From<(Cell, Digit)> for Placement {
    fn from((cell, digit): (Cell, Digit)) -> Self {
        let number = |index: usize| index.saturating_add(1).try_into().unwrap_or(i32::MAX);
        Self::new(
            number(cell.row()),
            number(cell.column()),
            digit.get().into(),
        )
    }
}
