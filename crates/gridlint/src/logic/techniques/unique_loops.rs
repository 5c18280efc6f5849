//! Unique rectangles and loops: cells that all have a pair of digits, and of which each unit has none or two.
//! If the pair could alternate round them, it could do so either way, so they are a [deadly](super::deadly) pattern.

use alloc::vec::Vec;

use super::deadly::{Extras, LARGEST_SET};
use crate::cell_set::CellSet;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::look::Look;
use crate::logic::mark::{Mark, has_at_most, has_one, ones};
use crate::logic::{Rating, Technique};

struct Search<'a, const WORDS: usize> {
    look: &'a Look<'a, WORDS>,
    pair: u32,
    /// The cells that the loop may go through.
    allowed: CellSet<WORDS>,
    cells: Vec<usize>,
    best: Option<Deduction>,
}

/// What a loop that is being drawn has so far.
#[derive(Clone, Copy, Default)]
struct Drawn {
    /// The units of its cells at even steps, and at odd ones. A unit may have one of each.
    units: [u128; 2],
    cells_with_extras: usize,
    extra_digits: u32,
}

pub(super) fn find<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    let grid = look.grid;
    let mut search = Search {
        look,
        pair: 0,
        allowed: CellSet::EMPTY,
        cells: Vec::new(),
        best: None,
    };
    let ([with_two, _], mut unused) = (grid.with_few_digits(), grid.open);
    for start in with_two.places() {
        search.pair = grid.digits(start);
        unused.remove(start);
        // A loop through an earlier start of this pair has been drawn from there.
        search.allowed = ones(search.pair).fold(unused, |all, digit| all & grid.places[digit]);
        search.go_to(start, Drawn::default())?;
    }
    search.best
}

fn rating_of(cells: usize) -> Rating {
    Technique::UniqueRectangle.least().plus(match cells {
        ..=4 => 0,
        5..=6 => 1,
        7..=8 => 2,
        _ => 5,
    })
}

impl<const WORDS: usize> Search<'_, WORDS> {
    /// `None` if the work has run out.
    fn go_to(&mut self, place: usize, mut drawn: Drawn) -> Option<()> {
        let (grid, layout) = (self.look.grid, self.look.grid.layout);
        let (parity, extras) = (self.cells.len() % 2, grid.digits(place) & !self.pair);
        let units = (layout.seats(place).iter()).fold(0, |all, seat| all | 1 << seat.unit);
        drawn.cells_with_extras += usize::from(extras != 0);
        drawn.extra_digits |= extras;
        let is_of_no_use = drawn.cells_with_extras > 2 && !has_one(drawn.extra_digits);
        if drawn.units[parity] & units != 0
            || is_of_no_use
            || rating_of(self.cells.len() + 1) >= self.below()
        {
            return Some(());
        }
        self.look.meter.spend(8)?;
        drawn.units[parity] |= units;
        self.cells.push(place);
        let lacking = units & !drawn.units[1 - parity];
        if drawn.units[0] == drawn.units[1] {
            self.make_use();
        } else {
            let seats = layout
                .seats(place)
                .iter()
                .filter(|seat| lacking >> seat.unit & 1 == 1);
            let next = seats.fold(CellSet::EMPTY, |all, seat| all | layout.cells_of[seat.unit]);
            for next in (next & self.allowed).places().filter(|&next| next != place) {
                self.go_to(next, drawn)?;
            }
        }
        self.cells.pop();
        Some(())
    }

    fn below(&self) -> Rating {
        self.best
            .as_ref()
            .map_or(self.look.below, |best| best.rating)
    }

    fn make_use(&mut self) {
        let (grid, pair) = (self.look.grid, self.pair);
        let extras_of = |&place: &usize| {
            ones(grid.digits(place) & !pair).map(move |digit| Mark::new(place, digit))
        };
        let marks = Vec::from_iter(self.cells.iter().flat_map(extras_of));
        let (extras, base) = (Extras::new(grid, &marks), rating_of(self.cells.len()));
        let plain = (extras.in_one_cell())
            .or_else(|| extras.of_one_digit())
            .or_else(|| extras.beside_two_places());
        let digits = marks.iter().fold(0, |all, mark| all | 1 << mark.digit());
        let in_set = |size: usize| {
            let hidden = extras
                .in_hidden_set(pair, size)
                .map(|found| (found, base.plus(size - 2)));
            hidden.or_else(|| Some((extras.in_naked_set(size)?, base.plus(size - 1))))
        };
        let found = plain.map(|found| (found, base));
        let found = found.or_else(|| {
            (2..=LARGEST_SET)
                .filter(|_| !has_at_most(digits, 1))
                .find_map(in_set)
        });
        let Some((found, rating)) = found.filter(|&(_, rating)| rating < self.below()) else {
            return;
        };
        let technique = match self.cells.len() {
            4 => Technique::UniqueRectangle,
            _ => Technique::UniqueLoop,
        };
        let needs = self.cells.iter().map(|&place| grid.layout.cell_need(place));
        let pattern = Pattern::Deadly {
            cells: self.cells.clone(),
            digits: pair,
            extras: marks,
            with: found.with,
        };
        let needs = needs.chain(found.needs);
        self.best = Some(Deduction::new(technique, found.effect, needs, pattern).rated(rating));
    }
}
