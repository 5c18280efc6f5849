//! A digit has one place in a unit, or a cell has one candidate.

use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::grid::Grid;
use crate::logic::layout::{Layout, Need};
use crate::logic::mark::{has_one, lowest};
use crate::logic::{Rating, Technique};

/// A place in a line is harder to see than one in a box.
const IN_A_LINE: Rating = Rating::from_tenths(15);

/// What the single of a need is called and rated.
#[inline]
pub(in crate::logic) fn kind<const WORDS: usize>(
    layout: &Layout<WORDS>,
    need: Need,
) -> (Technique, Rating) {
    if need < layout.unit_need(layout.lines().start, 0) {
        (Technique::HiddenSingle, Technique::HiddenSingle.least())
    } else if need < layout.cell_need(0) {
        (Technique::HiddenSingle, IN_A_LINE)
    } else {
        (Technique::NakedSingle, Technique::NakedSingle.least())
    }
}

/// The need must have one option.
pub(in crate::logic) fn of<const WORDS: usize>(grid: &Grid<'_, WORDS>, need: Need) -> Deduction {
    let (technique, rating) = kind(grid.layout, need);
    let pattern = (grid.layout.unit_of(need)).map_or(Pattern::NakedSingle, Pattern::HiddenSingle);
    Deduction::new(
        technique,
        Effect::Place(grid.only_mark(need)),
        [need],
        pattern,
    )
    .rated(rating)
}

pub(in crate::logic) fn last_cell<const WORDS: usize>(grid: &Grid<'_, WORDS>) -> Option<Deduction> {
    let layout = grid.layout;
    (0..layout.units.len()).find_map(|unit| {
        let mut open = (grid.open & layout.cells_of[unit]).places();
        let digits = grid.digits(open.next()?);
        (open.next().is_none() && has_one(digits)).then(|| {
            let need = layout.unit_need(unit, lowest(digits));
            let (effect, unit) = (Effect::Place(grid.only_mark(need)), layout.units[unit]);
            Deduction::new(Technique::LastCell, effect, [need], Pattern::LastCell(unit))
        })
    })
}
