//! A deadly pattern could be filled in two ways or in none. If the puzzle has one solution, then one of the
//! pattern's *extras*, its other marks, must hold. These are the ways to make use of that.

use alloc::vec::Vec;

use super::matrix::Matrix;
use super::subsets::{candidates, cells_at, set};
use crate::cell_set::CellSet;
use crate::logic::deduction::{Effect, UsedWith};
use crate::logic::grid::Grid;
use crate::logic::layout::Need;
use crate::logic::mark::{Mark, has_one, has_two, lowest, ones};

/// The subsets of type 3 go up to quads.
pub(super) const LARGEST_SET: usize = 4;

pub(super) struct Extras<'a, const WORDS: usize> {
    grid: &'a Grid<'a, WORDS>,
    marks: &'a [Mark],
    cells: CellSet<WORDS>,
    digits: u32,
}

/// What follows, and what else that rests on.
pub(super) struct Use {
    pub effect: Effect,
    pub needs: Vec<Need>,
    pub with: UsedWith,
}

impl<'a, const WORDS: usize> Extras<'a, WORDS> {
    pub fn new(grid: &'a Grid<'a, WORDS>, marks: &'a [Mark]) -> Self {
        let (mut cells, mut digits) = (CellSet::EMPTY, 0);
        for mark in marks {
            cells.insert(mark.place());
            digits |= 1 << mark.digit();
        }
        Self {
            grid,
            marks,
            cells,
            digits,
        }
    }

    /// Type 1: one cell has all the extras, so it loses its other digits.
    pub fn in_one_cell(&self) -> Option<Use> {
        let place = self.cells.first()?;
        if self.marks.iter().any(|mark| mark.place() != place) {
            return None;
        }
        self.removing(self.cells, self.grid.digits(place) & !self.digits)
    }

    /// Type 2: the extras are one digit, so no cell that sees them all has it.
    pub fn of_one_digit(&self) -> Option<Use> {
        let digit = has_one(self.digits).then(|| lowest(self.digits))?;
        let losing = (self.grid.layout).seeing_all(self.grid.places[digit], self.cells.places());
        self.removing(losing, self.digits)
    }

    /// Type 4: the extras are in two cells, and a digit of the pattern must be in one of them. The other has an
    /// extra, so neither has any other digit of the pattern.
    pub fn beside_two_places(&self) -> Option<Use> {
        let (grid, layout) = (self.grid, self.grid.layout);
        let mut places = self.cells.places();
        let pair = [places.next()?, places.next()?];
        let plain = pair.map(|place| self.plain_digits(place));
        layout.units_with(self.cells).find_map(|unit| {
            let mut shared =
                ones(plain[0] & plain[1]).filter(|&digit| has_two(grid.positions(unit)[digit]));
            let digit = shared.next().filter(|_| self.cells == CellSet::of(&pair))?;
            let others =
                |index: usize| Mark::new(pair[index], lowest(plain[index] & !(1 << digit)));
            let marks = pair.map(|place| Mark::new(place, digit));
            Some(Use {
                effect: Effect::Remove([0, 1].map(others).into()),
                needs: [layout.unit_need(unit, digit)].into(),
                with: UsedWith::TwoPlaces(layout.units[unit], marks),
            })
        })
    }

    /// Type 3: the cells with extras share a unit, where they count as one cell of a naked set.
    pub fn in_naked_set(&self, size: usize) -> Option<Use> {
        let (grid, layout) = (self.grid, self.grid.layout);
        layout.units_with(self.cells).find_map(|unit| {
            let rows = &mut candidates(grid, unit)[..layout.size];
            ones(self.positions_in(unit)).for_each(|position| rows[position] = 0);
            Matrix { rows, width: size }.find(size - 1, self.digits, |positions, digits| {
                let cells = cells_at(layout, unit, positions);
                let losing = layout.cells_of[unit] & !cells & !self.cells;
                Some(Use {
                    effect: Effect::removing(grid.marks_in(losing, digits))?,
                    needs: cells
                        .places()
                        .map(|place| layout.cell_need(place))
                        .collect(),
                    with: UsedWith::NakedSet(set(layout, unit, cells, digits)),
                })
            })
        })
    }

    /// Type 3 again, for a loop of a `pair` of digits with extras in two cells. At most one of those cells has a
    /// digit of the pair, so they count as one cell of a hidden set.
    pub fn in_hidden_set(&self, pair: u32, size: usize) -> Option<Use> {
        let (grid, layout) = (self.grid, self.grid.layout);
        layout.units_with(self.cells).find_map(|unit| {
            let (own, mut rows) = (self.positions_in(unit), grid.positions(unit).to_vec());
            let taken = ones(pair).fold(0, |all, digit| all | rows[digit]) & !own;
            ones(pair | self.digits).for_each(|digit| rows[digit] = 0);
            let matrix = Matrix {
                rows: &rows,
                width: size - 1,
            };
            matrix.find(size - 2, taken, |more, positions| {
                let (cells, digits) = (cells_at(layout, unit, positions), pair | more);
                let others = layout.all_digits() & !digits;
                Some(Use {
                    effect: Effect::removing(grid.marks_in(cells, others))?,
                    needs: ones(digits)
                        .map(|digit| layout.unit_need(unit, digit))
                        .collect(),
                    with: UsedWith::HiddenSet(set(layout, unit, cells, digits)),
                })
            })
        })
    }

    fn removing(&self, cells: CellSet<WORDS>, digits: u32) -> Option<Use> {
        Some(Use {
            effect: Effect::removing(self.grid.marks_in(cells, digits))?,
            needs: Vec::new(),
            with: UsedWith::Nothing,
        })
    }

    /// The two digits of a cell that are no extras.
    fn plain_digits(&self, place: usize) -> u32 {
        let own = self.marks.iter().filter(|mark| mark.place() == place);
        own.fold(self.grid.digits(place), |left, mark| {
            left & !(1 << mark.digit())
        })
    }

    fn positions_in(&self, unit: usize) -> u32 {
        let seats = self
            .cells
            .places()
            .flat_map(|place| self.grid.layout.seats(place));
        (seats.filter(|seat| seat.unit == unit)).fold(0, |all, seat| all | seat.bit)
    }
}
