//! Finding the conflicts of a board, and the digits that would make one.

use alloc::vec::Vec;

use crate::{Board, Cell, Conflict, Digit, DigitSet, Masks, UnitKind, kernel};

impl Board {
    /// Every conflict, in the order in which a reader going row by row would meet them.
    pub fn conflicts(&self) -> Vec<Conflict> {
        if let Some(values) = self.classic_values() {
            return classic_conflicts(values);
        }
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
    /// Only the cell's own units and clues count, so a conflict elsewhere does not forbid the move.
    /// A cell or digit that the board does not have is never allowed.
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
            && self.repeats(cell, digit).next().is_none()
            && (self.rules().are_only_units() || self.violations_with(cell, digit).is_empty())
    }

    /// Every digit that the board [`allows`](Self::allows) in `cell`: its pencil marks.
    ///
    /// A candidate breaks no rule now, and may still lead to no solution.
    ///
    /// ```
    /// let board: gridlint::Board = "1... .... .... ...2".parse()?;
    /// assert_eq!(board.candidates("r1c4".parse()?).to_string(), "34");
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        let digits = self.rules().digits();
        digits.filter(|&digit| self.allows(cell, digit)).collect()
    }

    /// The other cells that share a unit with `cell` and hold `digit`, and the other filled cells of
    /// each [violation](Self::violations) that it would be in, row by row.
    ///
    /// A variant rule may forbid a digit with no other cell to blame, so ask [`allows`](Self::allows).
    pub fn clashes(&self, cell: Cell, digit: Digit) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.repeats(cell, digit));
        let violations = self.violations_with(cell, digit).into_iter();
        let blamed = violations.flat_map(|violation| violation.cells);
        cells.extend(blamed.filter(|&other| other != cell && self.get(other).is_some()));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    pub(crate) fn repeats(&self, cell: Cell, digit: Digit) -> impl Iterator<Item = Cell> {
        let units_of = |cell| self.rules().units_of(cell);
        let shares_unit =
            move |other| units_of(cell).any(|unit| units_of(other).any(|u| u == unit));
        self.cells_holding(digit)
            .filter(move |&other| other != cell && shares_unit(other))
    }

    fn cells_holding(&self, digit: Digit) -> impl Iterator<Item = Cell> {
        let places = self.values().iter().enumerate();
        places
            .filter(move |&(_, &value)| value == digit.get())
            .map(|(place, _)| self.rules().cell_at(place))
    }
}

/// Quick enough for a record a board: only the units that repeat a digit are searched.
fn classic_conflicts(values: &[u8; 81]) -> Vec<Conflict> {
    let mut conflicts = Vec::new();
    kernel::each_conflict(values, |unit, value| {
        let index = unit.index();
        let cell = |member: usize| match unit.kind() {
            UnitKind::Row => Cell::new(index, member),
            UnitKind::Column => Cell::new(member, index),
            _ => Cell::new(index / 3 * 3 + member / 3, index % 3 * 3 + member % 3),
        };
        let (mut cells, mut count) = ([cell(0); 9], 0);
        for cell in (0..9).map(cell) {
            cells[count] = cell;
            count += usize::from(values[9 * cell.row() + cell.column()] == value);
        }
        let cells = cells[..count].to_vec();
        conflicts.extend(Digit::new(value).map(|digit| Conflict { unit, digit, cells }));
    });
    conflicts.sort_unstable_by_key(|conflict| (conflict.cells[1], conflict.unit));
    conflicts
}
