//! Pairs, triples and quads: some cells of a unit and as many digits belong to each other.
//!
//! In a naked set the cells have no other digits. In a hidden set the digits have no other cells.

use alloc::vec::Vec;

use super::matrix::Matrix;
use crate::cell_set::CellSet;
use crate::digit::MAX_SIZE;
use crate::logic::Technique;
use crate::logic::deduction::{Deduction, Effect, Pattern, Set};
use crate::logic::grid::Grid;
use crate::logic::layout::Layout;
use crate::logic::look::Look;
use crate::logic::mark::{has_at_most, has_one, lowest, ones};

pub(super) fn naked<const WORDS: usize>(
    look: &Look<'_, WORDS>,
    technique: Technique,
    size: usize,
) -> Option<Deduction> {
    let (grid, layout) = (look.grid, look.grid.layout);
    // The other open cells of the unit are a hidden set, which would have been found if it were smaller.
    units(look, 2 * size).find_map(|unit| {
        let rows = &candidates(grid, unit)[..layout.size];
        Matrix { rows, width: size }.find(size, 0, |positions, digits| {
            let cells = cells_at(layout, unit, positions);
            let effect = Effect::removing(grid.marks_in(layout.cells_of[unit] & !cells, digits))?;
            let needs = cells.places().map(|place| layout.cell_need(place));
            let pattern = Pattern::NakedSet(set(layout, unit, cells, digits));
            Some(Deduction::new(technique, effect, needs, pattern))
        })
    })
}

pub(super) fn hidden<const WORDS: usize>(
    look: &Look<'_, WORDS>,
    technique: Technique,
    size: usize,
) -> Option<Deduction> {
    let (grid, layout) = (look.grid, look.grid.layout);
    units(look, 2 * size + 1).find_map(|unit| {
        let rows = grid.positions(unit);
        Matrix { rows, width: size }.find(size, 0, |digits, positions| {
            let cells = cells_at(layout, unit, positions);
            let others = layout.all_digits() & !digits;
            let effect = Effect::removing(grid.marks_in(cells, others))?;
            let needs = ones(digits).map(|digit| layout.unit_need(unit, digit));
            let pattern = Pattern::HiddenSet(set(layout, unit, cells, digits), None);
            Some(Deduction::new(technique, effect, needs, pattern))
        })
    })
}

/// A hidden set that leaves another digit one place in the unit.
pub(super) fn direct<const WORDS: usize>(
    look: &Look<'_, WORDS>,
    technique: Technique,
    size: usize,
) -> Option<Deduction> {
    let (grid, layout) = (look.grid, look.grid.layout);
    units(look, size + 1).find_map(|unit| {
        let rows = grid.positions(unit);
        Matrix { rows, width: size }.find(size, 0, |digits, positions| {
            let digit = rows.iter().position(|own| has_one(own & !positions))?;
            let need = layout.unit_need(unit, digit);
            let effect = Effect::Place(layout.mark(need, lowest(rows[digit] & !positions)));
            let needs = ones(digits | 1 << digit).map(|digit| layout.unit_need(unit, digit));
            let set = set(layout, unit, cells_at(layout, unit, positions), digits);
            let pattern = Pattern::HiddenSet(set, Some(layout.units[unit]));
            Some(Deduction::new(technique, effect, needs, pattern))
        })
    })
}

/// Those that have changed, and have at least so many open cells.
fn units<const WORDS: usize>(look: &Look<'_, WORDS>, open: usize) -> impl Iterator<Item = usize> {
    let all = look.changed(0..look.grid.layout.units.len());
    all.filter(move |&unit| {
        let positions = look.grid.positions(unit).iter();
        !has_at_most(positions.fold(0, |all, own| all | own), open - 1)
    })
}

/// Those of each position in a unit.
pub(super) fn candidates<const WORDS: usize>(
    grid: &Grid<'_, WORDS>,
    unit: usize,
) -> [u32; MAX_SIZE] {
    let mut rows = [0; MAX_SIZE];
    for (row, &place) in rows.iter_mut().zip(grid.layout.places_of(unit)) {
        *row = grid.digits(place);
    }
    rows
}

pub(super) fn cells_at<const WORDS: usize>(
    layout: &Layout<WORDS>,
    unit: usize,
    positions: u32,
) -> CellSet<WORDS> {
    let (places, mut cells) = (layout.places_of(unit), CellSet::EMPTY);
    ones(positions).for_each(|position| cells.insert(places[position]));
    cells
}

pub(super) fn set<const WORDS: usize>(
    layout: &Layout<WORDS>,
    unit: usize,
    cells: CellSet<WORDS>,
    digits: u32,
) -> Set {
    Set {
        unit: layout.units[unit],
        cells: Vec::from_iter(cells.places()),
        digits,
    }
}
