//! Unique rectangles and loops: cells that all have a pair of digits, and of which each unit has none or two.
//! If the pair could alternate round them, it could do so either way, so they are a [deadly](super::deadly) pattern.

use alloc::vec::Vec;

use super::deadly::{Extras, LARGEST_SET};
use crate::cell_set::CellSet;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::look::Look;
use crate::logic::mark::{has_one, ones};
use crate::logic::{Rating, Technique};

struct Search<'a, const WORDS: usize> {
    look: &'a Look<'a, WORDS>,
    pair: u32,
    best: Option<Deduction>,
}

/// A loop that is being drawn. Its cells are on two sides, one for each digit of the pair.
#[derive(Clone, Copy)]
struct Drawn<const WORDS: usize> {
    cells: CellSet<WORDS>,
    length: usize,
    /// For each side, the units that have one of its cells, and the cells that it may still take.
    units: [u128; 2],
    free: [CellSet<WORDS>; 2],
    cells_with_extras: usize,
    extra_digits: u32,
}

pub(super) fn find<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    let grid = look.grid;
    let mut search = Search {
        look,
        pair: 0,
        best: None,
    };
    let ([with_two, _], mut untried) = (grid.with_few_digits(), grid.open);
    for start in with_two.places() {
        search.pair = grid.digits(start);
        // A loop through an earlier start has been drawn from there.
        untried.remove(start);
        let free = ones(search.pair).fold(untried, |all, digit| all & grid.places[digit]);
        let nothing = Drawn {
            cells: CellSet::EMPTY,
            length: 0,
            units: [0; 2],
            free: [free; 2],
            cells_with_extras: 0,
            extra_digits: 0,
        };
        search.add(nothing, start, 0)?;
    }
    search.best
}

fn rating_of(length: usize) -> Rating {
    Technique::UniqueRectangle.least().plus(match length {
        ..=4 => 0,
        5..=6 => 1,
        7..=8 => 2,
        _ => 5,
    })
}

impl<const WORDS: usize> Search<'_, WORDS> {
    /// Adds a cell, and goes on in a unit that has only one. `None` if the work has run out.
    fn add(&mut self, mut drawn: Drawn<WORDS>, place: usize, side: usize) -> Option<()> {
        let (grid, layout) = (self.look.grid, self.look.grid.layout);
        let extras = grid.digits(place) & !self.pair;
        drawn.cells_with_extras += usize::from(extras != 0);
        drawn.extra_digits |= extras;
        drawn.length += 1;
        let is_of_no_use = drawn.cells_with_extras > 2 && !has_one(drawn.extra_digits);
        if is_of_no_use || rating_of(drawn.length) >= self.below() {
            return Some(());
        }
        self.look.meter.spend(2 * WORDS)?;
        drawn.cells.insert(place);
        drawn.free[side] = drawn.free[side] & !layout.peers[place];
        drawn.free.iter_mut().for_each(|free| free.remove(place));
        for seat in layout.seats(place) {
            drawn.units[side] |= 1 << seat.unit;
        }
        let unmatched = drawn.units[0] ^ drawn.units[1];
        if unmatched == 0 {
            self.make_use(&drawn);
            return Some(());
        }
        let unit = unmatched.trailing_zeros() as usize;
        let side = (drawn.units[0] >> unit & 1) as usize;
        let next = drawn.free[side] & layout.cells_of[unit];
        next.places()
            .try_for_each(|next| self.add(drawn, next, side))
    }

    fn below(&self) -> Rating {
        self.best
            .as_ref()
            .map_or(self.look.below, |best| best.rating)
    }

    fn make_use(&mut self, drawn: &Drawn<WORDS>) {
        let (grid, pair, base) = (self.look.grid, self.pair, rating_of(drawn.length));
        let mut marks = grid.marks_in(drawn.cells, drawn.extra_digits);
        marks.sort_unstable();
        let extras = Extras::new(grid, &marks);
        let in_set = |size: usize| {
            let hidden = extras
                .in_hidden_set(pair, size)
                .map(|found| (found, base.plus(size - 2)));
            hidden.or_else(|| Some((extras.in_naked_set(size)?, base.plus(size - 1))))
        };
        let found = (extras.in_one_cell())
            .or_else(|| extras.of_one_digit())
            .or_else(|| extras.beside_two_places())
            .map(|found| (found, base))
            .or_else(|| {
                (2..=LARGEST_SET)
                    .filter(|_| !has_one(drawn.extra_digits))
                    .find_map(in_set)
            });
        let Some((found, rating)) = found.filter(|&(_, rating)| rating < self.below()) else {
            return;
        };
        let technique = match drawn.length {
            4 => Technique::UniqueRectangle,
            _ => Technique::UniqueLoop,
        };
        let needs = drawn
            .cells
            .places()
            .map(|place| grid.layout.cell_need(place));
        let pattern = Pattern::Loop {
            cells: Vec::from_iter(drawn.cells.places()),
            pair,
            extras: marks,
            with: found.with,
        };
        let needs = needs.chain(found.needs);
        self.best = Some(Deduction::new(technique, found.effect, needs, pattern).rated(rating));
    }
}
