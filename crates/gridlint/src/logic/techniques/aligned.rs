//! Aligned exclusion: try each filling of two or three cells. One fails if it repeats a digit, or takes all the
//! candidates of a cell that sees them all. A digit that only failing fillings use is removed.

use alloc::vec::Vec;

use crate::cell_set::CellSet;
use crate::logic::Technique;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::grid::Grid;
use crate::logic::look::Look;
use crate::logic::mark::{Mark, ones};
use crate::variant::bits::if_single;

pub(super) fn pairs<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    let (grid, layout) = (look.grid, look.grid.layout);
    let [with_two, _] = grid.with_few_digits();
    grid.open.places().find_map(|first| {
        ones(grid.digits(first)).find_map(|digit| {
            if look.is_right(Mark::new(first, digit)) == Some(true) {
                return None;
            }
            // With this digit in the first cell, these cells are left one digit each.
            let narrowed = with_two & layout.peers[first] & grid.places[digit];
            narrowed.places().nth(1)?;
            let mut emptied = grid.open;
            for (other, &places) in grid.places.iter().enumerate() {
                let holders = (narrowed & places).places();
                let seeing = match other == digit {
                    true => layout.peers[first],
                    false => holders.fold(CellSet::EMPTY, |all, place| all | layout.peers[place]),
                };
                emptied = emptied & (seeing | !places);
            }
            let bases = [first, emptied.first()?];
            exclude(
                grid,
                Technique::AlignedPairExclusion,
                &bases,
                layout.seeing_all(with_two, bases),
            )
        })
    })
}

pub(super) fn triples<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    let (grid, layout) = (look.grid, look.grid.layout);
    let [with_two, with_three] = grid.with_few_digits();
    let (small, changed) = (with_two | with_three, look.changes.cells);
    let has_several = |cells: CellSet<WORDS>| cells.places().nth(1).is_some();
    let mut later = grid.open;
    for first in grid.open.places() {
        later.remove(first);
        look.meter.spend(layout.cell_count() * WORDS / 4)?;
        for second in later.places() {
            let seeing_both = layout.seeing_all(small, [first, second]);
            if !has_several(seeing_both) {
                continue;
            }
            let bases = CellSet::of(&[first, second]);
            let is_new = !((bases | seeing_both) & changed).is_empty();
            // As the scale has it, the third cell is a small one that sees one of the others.
            let thirds = small & (layout.peers[first] | layout.peers[second]) & !bases;
            let thirds = if is_new { thirds } else { thirds & changed };
            for third in thirds.places() {
                let seeing_all = seeing_both & layout.peers[third];
                let all = bases | seeing_all | CellSet::of(&[third]);
                if has_several(seeing_all) && !(all & changed).is_empty() {
                    look.meter.spend(6 * WORDS)?;
                    let bases = [first, second, third];
                    let found =
                        exclude(grid, Technique::AlignedTripleExclusion, &bases, seeing_all);
                    if found.is_some() {
                        return found;
                    }
                }
            }
        }
    }
    None
}

fn exclude<const WORDS: usize>(
    grid: &Grid<'_, WORDS>,
    technique: Technique,
    bases: &[usize],
    seeing: CellSet<WORDS>,
) -> Option<Deduction> {
    let in_bases = bases.iter().fold(0, |all, &place| all | grid.digits(place));
    let mut excluding = seeing;
    (seeing
        .places()
        .filter(|&place| grid.digits(place) & !in_bases != 0))
    .for_each(|place| excluding.remove(place));
    excluding.places().nth(1)?;

    let mut used = [0; 3];
    fill(grid, bases, excluding, [0; 3], 0, &mut used);
    let unused = |(&place, used): (&usize, u32)| {
        ones(grid.digits(place) & !used).map(move |digit| Mark::new(place, digit))
    };
    let effect = Effect::removing(bases.iter().zip(used).flat_map(unused).collect())?;
    let needs = bases.iter().copied().chain(excluding.places());
    let pattern = Pattern::Aligned(bases.into(), Vec::from_iter(excluding.places()));
    Some(Deduction::new(
        technique,
        effect,
        needs.map(|place| grid.layout.cell_need(place)),
        pattern,
    ))
}

/// Goes on with a `filling` of the first `count` bases, and notes the digits that each is seen to have `used`.
fn fill<const WORDS: usize>(
    grid: &Grid<'_, WORDS>,
    bases: &[usize],
    excluding: CellSet<WORDS>,
    mut filling: [u32; 3],
    count: usize,
    used: &mut [u32; 3],
) {
    let (place, taken) = (bases[count], filling[0] | filling[1]);
    let seen = (0..count).filter(|&index| grid.layout.sees(place, bases[index]));
    let mut digits = seen.fold(grid.digits(place), |left, index| left & !filling[index]);
    for other in excluding.places() {
        digits &= !if_single(grid.digits(other) & !taken);
    }
    if count + 1 < bases.len() {
        for digit in ones(digits) {
            filling[count] = 1 << digit;
            fill(grid, bases, excluding, filling, count + 1, used);
        }
    } else if digits != 0 {
        filling[count] = digits;
        (0..3).for_each(|index| used[index] |= filling[index]);
    }
}
