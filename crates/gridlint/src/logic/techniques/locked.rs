//! Pointing and claiming: a digit's places in one unit are all in another, so the rest of that other cannot have it.

use alloc::boxed::Box;
use alloc::vec;
use core::ops::Range;

use crate::cell_set::CellSet;
use crate::logic::Technique;
use crate::logic::deduction::{Deduction, Effect, Pattern};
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
        locked.removal(look, Technique::Pointing)
    })
}

pub(super) fn claiming<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    find(look, look.grid.layout.lines(), |locked| {
        locked.removal(look, Technique::Claiming)
    })
}

pub(super) fn direct_pointing<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    find(look, look.grid.layout.boxes(), |locked| {
        locked.single(look, Technique::DirectPointing)
    })
}

pub(super) fn direct_claiming<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    find(look, look.grid.layout.lines(), |locked| {
        locked.single(look, Technique::DirectClaiming)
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

impl<const WORDS: usize> Locked<WORDS> {
    fn removal(self, look: &Look<'_, WORDS>, technique: Technique) -> Option<Deduction> {
        let effect = Effect::removing(look.grid.marks_in(self.losing, 1 << self.digit))?;
        let need = look.grid.layout.unit_need(self.from, self.digit);
        Some(Deduction::new(
            technique,
            effect,
            [need],
            self.pattern(look),
        ))
    }

    /// The single that it leaves in another unit of the first one's kind.
    fn single(self, look: &Look<'_, WORDS>, technique: Technique) -> Option<Deduction> {
        let (grid, layout) = (look.grid, look.grid.layout);
        let seats = self.losing.places().flat_map(|place| layout.seats(place));
        let units = seats.map(|seat| seat.unit);
        let mut alike = units.filter(|&unit| layout.kind(unit) == layout.kind(self.from));
        alike.find_map(|unit| {
            let mut left = (grid.places_in(unit, self.digit) & !self.losing).places();
            let place = left.next().filter(|_| left.next().is_none())?;
            let effect = Effect::Place(Mark::new(place, self.digit));
            let needs = [self.from, unit].map(|unit| layout.unit_need(unit, self.digit));
            let pattern = Pattern::Direct(Box::new(self.pattern(look)), layout.units[unit]);
            Some(Deduction::new(technique, effect, needs, pattern))
        })
    }

    fn pattern(&self, look: &Look<'_, WORDS>) -> Pattern {
        let units = &look.grid.layout.units;
        Pattern::Confined {
            digit: self.digit,
            from: vec![units[self.from]],
            to: vec![units[self.to]],
        }
    }
}
