use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use crate::words::listed;
use crate::{Cell, Digit, Unit};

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

impl Conflict {
    /// The first few of `conflicts` as one sentence, with each digit as `spell` writes it.
    ///
    /// ```
    /// use gridlint::{Board, Conflict};
    ///
    /// let board: Board = "1... .1.. .... 1...".parse()?;
    /// assert_eq!(
    ///     Conflict::describe_all(&board.conflicts(), |digit| digit.to_string()),
    ///     "1 appears twice in box 1 (r1c1, r2c2) and twice in column 1 (r1c1, r4c1)",
    /// );
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn describe_all(conflicts: &[Self], spell: impl Fn(Digit) -> String) -> String {
        const SHOWN: usize = 3;
        let mut last_digit = None;
        let clause = |conflict: &Self| match last_digit.replace(conflict.digit) {
            Some(last) if last == conflict.digit => conflict.places(),
            _ => format!("{} appears {}", spell(conflict.digit), conflict.places()),
        };
        let mut clauses: Vec<String> = conflicts.iter().take(SHOWN).map(clause).collect();
        match conflicts.len().saturating_sub(SHOWN) {
            0 => {}
            1 => clauses.push("there is 1 more conflict".into()),
            more => clauses.push(format!("there are {more} more conflicts")),
        }
        listed(&clauses, "and")
    }

    /// `twice in row 1 (r1c1, r1c4)`.
    fn places(&self) -> String {
        let cells: Vec<String> = self.cells.iter().map(Cell::to_string).collect();
        match cells.len() {
            2 => format!("twice in {} ({})", self.unit, cells.join(", ")),
            count => format!("{count} times in {} ({})", self.unit, cells.join(", ")),
        }
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} appears {}", self.digit, self.places())
    }
}
