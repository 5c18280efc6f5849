use alloc::vec::Vec;
use core::fmt;

use crate::{Board, Cell, Digit, Masks, Unit};

/// One digit in two or more cells of one unit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Conflict {
    /// Where the digit repeats.
    pub unit: Unit,
    /// The digit.
    pub digit: Digit,
    /// Every cell of the unit that holds it, row by row.
    pub cells: Vec<Cell>,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cells.len() {
            2 => write!(f, "{} appears twice", self.digit)?,
            count => write!(f, "{} appears {count} times", self.digit)?,
        }
        write!(f, " in {} (", self.unit)?;
        for (index, cell) in self.cells.iter().enumerate() {
            write!(f, "{}{cell}", if index == 0 { "" } else { ", " })?;
        }
        f.write_str(")")
    }
}

impl Board {
    /// Every conflict, in the order in which a reader going row by row would meet them.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let (mut seen, mut reported) = (Masks::default(), Masks::default());
        let mut conflicts = Vec::new();
        self.filled().for_each(|(cell, digit)| {
            let bit = 1 << digit.get();
            self.rules().units_of(cell).for_each(|unit| {
                if seen.get(unit) & !reported.get(unit) & bit != 0 {
                    reported.mark(unit, bit);
                    let in_unit = |&cell: &Cell| self.rules().units_of(cell).any(|u| u == unit);
                    let cells = self.cells_holding(digit).filter(in_unit).collect();
                    conflicts.push(Conflict { unit, digit, cells });
                }
                seen.mark(unit, bit);
            });
        });
        conflicts
    }

    /// Whether `digit` may go in `cell`, in place of whatever is there.
    ///
    /// Only the cell's own units count, so a conflict elsewhere does not forbid the move. A cell or
    /// digit that the board does not have is never allowed.
    ///
    /// ```
    /// use gridlint::{Board, Cell, Digit};
    ///
    /// let board: Board = "1... .... .... ...2".parse()?;
    /// let (corner, two) = (Cell::new(0, 3), Digit::new(2).unwrap());
    ///
    /// assert!(!board.allows(corner, two));
    /// assert_eq!(board.clashes(corner, two), [Cell::new(3, 3)]);
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn allows(&self, cell: Cell, digit: Digit) -> bool {
        self.rules().place_of(cell).is_some()
            && usize::from(digit.get()) <= self.rules().size()
            && self.clashes(cell, digit).is_empty()
    }

    /// The other cells that share a unit with `cell` and hold `digit`, row by row.
    pub fn clashes(&self, cell: Cell, digit: Digit) -> Vec<Cell> {
        let units_of = |cell| self.rules().units_of(cell);
        let shares_unit = |other| units_of(cell).any(|unit| units_of(other).any(|u| u == unit));
        self.cells_holding(digit)
            .filter(|&other| other != cell && shares_unit(other))
            .collect()
    }

    fn cells_holding(&self, digit: Digit) -> impl Iterator<Item = Cell> {
        let places = self.values().iter().enumerate();
        places
            .filter(move |&(_, &value)| value == digit.get())
            .map(|(place, _)| self.rules().cell_at(place))
    }
}
