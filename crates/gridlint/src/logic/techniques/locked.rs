//! Pointing and claiming: a digit's places in one unit are all in another, so the rest of that other cannot have it.

use alloc::vec;
use core::ops::Range;

use crate::Unit;
use crate::cell_set::CellSet;
use crate::logic::Technique;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::grid::Grid;
use crate::logic::look::Look;
use crate::logic::mark::{Mark, ones};

struct Locked<const WORDS: usize> {
    digit: usize,
    from: usize,
    to: usize,
    /// The cells that lose the digit.
    losing: CellSet<WORDS>,
}

pub(super) fn pointing<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    find(look, look.grid.layout.boxes(), |locked| {
        locked.removal(look.grid, Technique::Pointing)
    })
}

pub(super) fn claiming<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    find(look, look.grid.layout.lines(), |locked| {
        locked.removal(look.grid, Technique::Claiming)
    })
}

pub(super) fn direct_pointing<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    find(look, look.grid.layout.boxes(), |locked| {
        locked.single(look.grid, Technique::DirectPointing)
    })
}

pub(super) fn direct_claiming<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    find(look, look.grid.layout.lines(), |locked| {
        locked.single(look.grid, Technique::DirectClaiming)
    })
}

fn find<const WORDS: usize>(
    look: &Look<'_, WORDS>,
    units: Range<usize>,
    make_use: impl Fn(Locked<WORDS>) -> Option<Deduction>,
) -> Option<Deduction> {
    let (grid, layout) = (look.grid, look.grid.layout);
    ones(look.changes.digits).find_map(|digit| {
        units.clone().find_map(|from| {
            let places = grid.places_in(from, digit);
            layout.units_with(places).find_map(|to| {
                let losing = grid.places_in(to, digit) & !places;
                let locked = Locked {
                    digit,
                    from,
                    to,
                    losing,
                };
                (!losing.is_empty()).then_some(locked).and_then(&make_use)
            })
        })
    })
}

/// Pointing or claiming that removes this one mark.
pub(in crate::logic) fn removing<const WORDS: usize>(
    grid: &Grid<'_, WORDS>,
    mark: Mark,
) -> Option<Deduction> {
    let (layout, digit, losing) = (grid.layout, mark.digit(), CellSet::of(&[mark.place()]));
    (0..layout.units.len()).find_map(|from| {
        let places = grid.places_in(from, digit);
        places
            .places()
            .nth(1)
            .filter(|_| !places.contains(mark.place()))?;
        let to = layout.units_with(places | losing).next()?;
        let technique = match layout.boxes().contains(&from) {
            true => Technique::Pointing,
            false => Technique::Claiming,
        };
        Locked {
            digit,
            from,
            to,
            losing,
        }
        .removal(grid, technique)
    })
}

impl<const WORDS: usize> Locked<WORDS> {
    fn removal(self, grid: &Grid<'_, WORDS>, technique: Technique) -> Option<Deduction> {
        let effect = Effect::removing(grid.marks_in(self.losing, 1 << self.digit))?;
        let need = grid.layout.unit_need(self.from, self.digit);
        Some(Deduction::new(
            technique,
            effect,
            [need],
            self.pattern(grid, None),
        ))
    }

    /// The single that it leaves in another unit of the first one's kind.
    fn single(self, grid: &Grid<'_, WORDS>, technique: Technique) -> Option<Deduction> {
        let layout = grid.layout;
        let seats = self.losing.places().flat_map(|place| layout.seats(place));
        let units = seats.map(|seat| seat.unit);
        let mut alike = units.filter(|&unit| layout.kind(unit) == layout.kind(self.from));
        alike.find_map(|unit| {
            let mut left = (grid.places_in(unit, self.digit) & !self.losing).places();
            let place = left.next().filter(|_| left.next().is_none())?;
            let effect = Effect::Place(Mark::new(place, self.digit));
            let needs = [self.from, unit].map(|unit| layout.unit_need(unit, self.digit));
            let pattern = self.pattern(grid, Some(layout.units[unit]));
            Some(Deduction::new(technique, effect, needs, pattern))
        })
    }

    fn pattern(&self, grid: &Grid<'_, WORDS>, single: Option<Unit>) -> Pattern {
        let units = &grid.layout.units;
        Pattern::Confined {
            from: vec![units[self.from]],
            to: vec![units[self.to]],
            single,
        }
    }
}
