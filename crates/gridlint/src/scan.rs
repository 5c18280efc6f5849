use crate::digit::MAX_SIZE;
use crate::{Board, Cell, Digit, Unit, UnitKind};

impl Board {
    /// Runs the bitmask scan, and returns whether no unit repeats a digit. It knows no variant rules.
    ///
    /// The scan goes row by row with one mask for each unit, in which bit `d` says that digit `d`
    /// was seen. It stops at the first digit whose bit is already set. `observer` sees each filled
    /// cell that it visits.
    ///
    /// ```
    /// let board: gridlint::Board = "12.. .1.. .... ...4".parse()?;
    /// let mut visited = Vec::new();
    /// let valid = board.scan(|step| visited.push(step.cell.to_string()));
    ///
    /// assert!(!valid);
    /// assert_eq!(visited, ["r1c1", "r1c2", "r2c2"]);
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn scan(&self, mut observer: impl FnMut(Step<'_>)) -> bool {
        let mut masks = Masks::default();
        for (cell, digit) in self.filled() {
            let bit = 1 << digit.get();
            let units = || self.rules().units_of(cell);
            let conflict = units().find(|&unit| masks.get(unit) & bit != 0);
            if conflict.is_none() {
                units().for_each(|unit| masks.mark(unit, bit));
            }
            observer(Step {
                cell,
                digit,
                conflict,
                masks: &masks,
            });
            if conflict.is_some() {
                return false;
            }
        }
        true
    }
}

/// What [`Board::scan`] did at one filled cell.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The cell.
    pub cell: Cell,
    /// Its digit.
    pub digit: Digit,
    /// The first of the cell's units that already had the digit. If there is one, the scan ends here.
    pub conflict: Option<Unit>,
    /// The masks after the step. A conflict leaves them as they were.
    pub masks: &'a Masks,
}

/// The digits seen so far in each unit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Masks([[u32; MAX_SIZE]; UnitKind::COUNT]);

impl Masks {
    /// The mask of `unit`. Bit `d` is set if digit `d` was seen, so bit 0 never is.
    #[inline]
    pub fn get(&self, unit: Unit) -> u32 {
        let masks = &self.0[unit.kind() as usize];
        masks.get(unit.index()).copied().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn mark(&mut self, unit: Unit, bits: u32) {
        self.0[unit.kind() as usize][unit.index()] |= bits;
    }
}
