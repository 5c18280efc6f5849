//! How many digits of a line are larger than all before them.

use crate::digit::MAX_SIZE;
use crate::variant::bits::{greatest, if_single, least, up_to};

/// For each count of digits seen so far, those that the tallest could be.
type Views = [u32; MAX_SIZE + 1];

pub(crate) fn seen(heights: &[u32]) -> usize {
    let is_seen = |&at: &usize| heights[..at].iter().all(|&other| other < heights[at]);
    (0..heights.len()).filter(is_seen).count()
}

/// The `cells` are a whole row or column, so the tallest is the largest digit and none ties with it.
pub(super) fn narrow(count: usize, cells: &mut [u32], work: &mut u64) -> Option<u32> {
    if cells.iter().all(|&cell| if_single(cell) != 0) {
        return (seen(cells) == count).then_some(0);
    } else if count > cells.len() {
        return None;
    }
    *work += 4 * (cells.len() * count) as u64;
    let above = |set: u32| !up_to(least(set));
    let below = |set: u32| up_to(greatest(set)) >> 1;

    let mut views = [Views::default(); MAX_SIZE];
    views[0][1] = cells[0];
    for (at, &cell) in cells.iter().enumerate().skip(1) {
        for seen in 1..=count {
            let (hidden, shown) = (views[at - 1][seen], views[at - 1][seen - 1]);
            // So many different digits cannot all be low.
            views[at][seen] = (hidden & above(cell) | cell & above(shown)) & !up_to(at as u32);
        }
    }
    // Going back, only the views that lead on to the right count are kept.
    let mut wanted = Views::default();
    wanted[count] = views[cells.len() - 1][count];
    for at in (1..cells.len()).rev() {
        let (cell, mut earlier) = (core::mem::take(&mut cells[at]), Views::default());
        for seen in 1..=count {
            let hiding = wanted[seen] & views[at - 1][seen] & above(cell);
            let shown = wanted[seen] & cell & above(views[at - 1][seen - 1]);
            earlier[seen] |= hiding;
            earlier[seen - 1] |= views[at - 1][seen - 1] & below(shown);
            cells[at] |= cell & below(hiding) | shown;
        }
        wanted = earlier;
    }
    cells[0] = wanted[1];
    (cells[0] != 0).then_some(0)
}
