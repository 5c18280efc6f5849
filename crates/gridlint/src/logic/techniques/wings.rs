//! A middle cell that is X or Y sees one wing that is X or Z, and another that is Y or Z. So a wing is Z, and no
//! cell that sees both can be. In an XYZ-wing the middle cell may be Z too, and must be seen as well.

use crate::cell_set::CellSet;
use crate::logic::Technique;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::look::Look;
use crate::logic::mark::{has_one, lowest};

pub(super) fn find<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    let [with_two, with_three] = look.grid.with_few_digits();
    let kinds = [
        (Technique::XyWing, with_two),
        (Technique::XyzWing, with_three),
    ];
    kinds.into_iter().find_map(|(technique, middles)| {
        (middles.places()).find_map(|middle| around(look, technique, middle, with_two))
    })
}

fn around<const WORDS: usize>(
    look: &Look<'_, WORDS>,
    technique: Technique,
    middle: usize,
    with_two: CellSet<WORDS>,
) -> Option<Deduction> {
    let (grid, layout, changed) = (look.grid, look.grid.layout, look.changes.cells);
    let (own, mut wings) = (grid.digits(middle), with_two & layout.peers[middle]);
    // One of the three cells must have changed.
    let firsts = if changed.contains(middle) {
        wings
    } else {
        wings & changed
    };
    firsts.places().find_map(|first| {
        wings.remove(first);
        wings.places().find_map(|second| {
            let (a, b) = (grid.digits(first), grid.digits(second));
            let shared = a & b;
            if (own & !shared != a ^ b) | !has_one(shared) {
                return None;
            }
            let (cells, digit) = ([middle, first, second], lowest(shared));
            let holders = cells
                .into_iter()
                .filter(|&place| grid.digits(place) & shared != 0);
            let losing = layout.seeing_all(grid.places[digit], holders);
            let effect = Effect::removing(grid.marks_in(losing, shared))?;
            let needs = cells.map(|place| layout.cell_need(place));
            let pattern = Pattern::Wing(needs.map(|need| grid.marks(need).collect()));
            Some(Deduction::new(technique, effect, needs, pattern))
        })
    })
}
