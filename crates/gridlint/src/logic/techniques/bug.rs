//! A bivalue universal grave (BUG): every open cell has two candidates, and every digit two places in each unit.
//! Taking the other option everywhere would turn one solution into another, so it is a [deadly](super::deadly) pattern.

use alloc::vec::Vec;

use super::deadly::{Extras, LARGEST_SET};
use crate::logic::Technique;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::grid::Grid;
use crate::logic::look::Look;
use crate::logic::mark::{Mark, has_at_most, has_two};

pub(super) fn find<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    let (grid, marks) = (look.grid, extras(look.grid)?);
    let extras = Extras::new(grid, &marks);
    let in_set = |size| Some((extras.in_naked_set(size)?, size));
    let (found, tenths) = (extras.in_one_cell().map(|found| (found, 0)))
        .or_else(|| {
            Some((
                extras
                    .of_one_digit()
                    .or_else(|| extras.beside_two_places())?,
                1,
            ))
        })
        .or_else(|| (2..=LARGEST_SET).find_map(in_set))?;
    let needs = (0..grid.layout.cell_count()).map(|place| grid.layout.cell_need(place));
    let pattern = Pattern::Bug {
        extras: marks,
        with: found.with,
    };
    let deduction = Deduction::new(Technique::Bug, found.effect, needs, pattern);
    Some(deduction.rated(Technique::Bug.least().plus(tenths)))
}

/// The marks without which the grid would be a BUG.
fn extras<const WORDS: usize>(grid: &Grid<'_, WORDS>) -> Option<Vec<Mark>> {
    let (layout, mut extras) = (grid.layout, Vec::new());
    // Where a digit has more than two places, its extra is in the only one of them with more than two candidates.
    for need in (0..layout.cell_need(0)).filter(|&need| !has_at_most(grid.options[need], 2)) {
        let mut crowded = grid
            .marks(need)
            .filter(|mark| !has_two(grid.digits(mark.place())));
        let first = crowded.next()?;
        extras.extend(crowded.next().is_none().then_some(first));
    }
    extras.sort_unstable();
    extras.dedup();
    let mut options = grid.options.clone();
    for (need, bit) in extras.iter().flat_map(|&mark| layout.needs_of(mark)) {
        options[need] &= !bit;
    }
    let is_grave = |(&left, &before): (&u32, &u32)| before == 0 || has_two(left);
    options
        .iter()
        .zip(&grid.options)
        .all(is_grave)
        .then_some(extras)
}
