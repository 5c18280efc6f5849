use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

use crate::{Board, Cell, Digit, Masks, Unit};

/// A reason, visible at a glance, why a board has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeadEnd {
    /// Every digit would clash in this blank cell.
    NoCandidate(Cell),
    /// The unit lacks the digit, and it would clash in each of the unit's blank cells.
    NoPlace(Unit, Digit),
}

impl DeadEnd {
    pub(crate) fn describe(self, spell: impl Fn(Digit) -> String) -> String {
        match self {
            Self::NoCandidate(cell) => format!("no digit can go in {cell}"),
            Self::NoPlace(unit, digit) => format!("{} has no place in {unit}", spell(digit)),
        }
    }
}

impl fmt::Display for DeadEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|digit| digit.to_string()))
    }
}

impl Board {
    /// A plain reason why the board has no solution. `None` proves nothing: ask a [`Solver`](crate::Solver).
    ///
    /// ```
    /// let board: gridlint::Board = ".123 .... 4... ....".parse()?;
    /// assert_eq!(board.dead_end().unwrap().to_string(), "no digit can go in r1c1");
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn dead_end(&self) -> Option<DeadEnd> {
        let rules = self.rules();
        let mut placed = Masks::default();
        for (cell, digit) in self.filled() {
            rules
                .units_of(cell)
                .for_each(|unit| placed.mark(unit, 1 << digit.get()));
        }
        let all_digits = (2 << rules.size()) - 2;
        let (mut possible, by_clues) = (placed.clone(), self.allowed_by_clues());
        for cell in rules.cells().filter(|&cell| self.get(cell).is_none()) {
            let allowed = by_clues[cell.row() * rules.size() + cell.column()] << 1;
            let candidates = rules
                .units_of(cell)
                .fold(allowed, |left, unit| left & !placed.get(unit));
            if candidates == 0 {
                return Some(DeadEnd::NoCandidate(cell));
            }
            rules
                .units_of(cell)
                .for_each(|unit| possible.mark(unit, candidates));
        }
        rules.units().find_map(|unit| {
            let lacking = all_digits & !possible.get(unit);
            Some(DeadEnd::NoPlace(
                unit,
                Digit::new(lacking.trailing_zeros() as u8)?,
            ))
        })
    }
}
