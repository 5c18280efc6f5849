//! The sums that some cells can have, if their digits differ.

use core::ops::RangeInclusive;

use crate::variant::bits::{self, bit, greatest, if_single, least, up_to};

/// With more sets of digits than this to try, bounds must do. No classic board has more than 126.
const MOST_SETS: u32 = 2000;

/// Cells that the rules keep different. Filled ones may yet repeat: another shape reports that.
#[derive(Clone, Copy)]
pub(super) struct Group {
    /// The sum of the filled cells.
    pub filled: u32,
    /// How many are open, and the digits that are left for them.
    pub open: u32,
    free: u32,
    /// The bounds of the open cells' sum.
    pub least: u32,
    pub most: u32,
}

impl Group {
    #[inline]
    pub fn of(cells: &[u32]) -> Option<Self> {
        let (mut filled, mut placed, mut open, mut free, mut lows, mut highs) = (0, 0, 0, 0, 0, 0);
        for &cell in cells {
            if if_single(cell) != 0 {
                filled += least(cell);
                placed |= cell;
            } else {
                open += 1;
                free |= cell;
                lows += least(cell);
                highs += greatest(cell);
            }
        }
        free &= !placed;
        let (mut smallest, mut largest, mut low, mut high) = (free, free, 0, 0);
        for _ in 0..open {
            if smallest == 0 {
                return None;
            }
            low += least(smallest);
            high += greatest(largest);
            smallest &= smallest - 1;
            largest ^= bit(greatest(largest));
        }
        let (least, most) = (low.max(lows), high.min(highs));
        (least <= most).then_some(Self {
            filled,
            open,
            free,
            least,
            most,
        })
    }

    /// Whether its sets of digits are few enough to try each.
    pub fn is_small(&self) -> bool {
        if self.free <= up_to(9) {
            return true;
        }
        let digits = self.free.count_ones();
        let sets = (0..self.open).fold(1, |sets, taken| sets * (digits - taken) / (taken + 1));
        sets <= MOST_SETS
    }

    /// Removes the digits that are too small or too large for the open cells to sum to one of these.
    pub fn bound(&self, cells: &mut [u32], sums: RangeInclusive<u32>) -> Option<()> {
        let open = || cells.iter().filter(|&&cell| if_single(cell) == 0);
        let rise = sums.end().checked_sub(open().map(|&c| least(c)).sum())?;
        let fall = (open().map(|&c| greatest(c)).sum::<u32>()).checked_sub(*sums.start())?;
        for cell in cells.iter_mut().filter(|cell| if_single(**cell) == 0) {
            let too_small = up_to(greatest(*cell).saturating_sub(fall + 1));
            *cell &= self.free & up_to(least(*cell) + rise) & !too_small;
        }
        (!cells.contains(&0)).then_some(())
    }

    /// Visits each set of digits that the open cells could hold with one of these `sums`. It gets
    /// the sum, the set, and those of its digits that some cell cannot do without.
    #[inline]
    pub fn each_set(
        &self,
        cells: &[u32],
        sums: RangeInclusive<u32>,
        work: &mut u64,
        mut visit: impl FnMut(u32, u32, u32),
    ) {
        let open = || cells.iter().filter(|&&cell| if_single(cell) == 0);
        choose(self.free, self.open, 0, 0, &sums, &mut |sum, set| {
            *work += 2 * cells.len() as u64;
            let mut taken = 0;
            for &cell in open() {
                if cell & set == 0 || taken & if_single(cell & set) != 0 {
                    return;
                }
                taken |= if_single(cell & set);
            }
            if open().all(|&cell| candidates(cell, set, taken) != 0) {
                visit(sum, set, taken);
            }
        });
    }
}

/// What an open cell may hold of a set, of which some digits are `taken`.
#[inline]
pub(super) fn candidates(cell: u32, set: u32, taken: u32) -> u32 {
    cell & set & !taken | if_single(cell & set)
}

/// Adds `count` more of the `free` digits to a set with this `sum`, in each way that gives one of the `sums`.
fn choose(
    free: u32,
    count: u32,
    set: u32,
    sum: u32,
    sums: &RangeInclusive<u32>,
    visit: &mut impl FnMut(u32, u32),
) {
    let rest = count - 1;
    // The others are each larger than the one before, and none is above the greatest.
    let steps = rest * count / 2;
    let Some(room) = sums.end().checked_sub(sum + steps) else {
        return;
    };
    let short = (sums.start() + steps).saturating_sub(sum + rest * (greatest(free) + 1) + 1);
    for digit in bits::digits(free & !up_to(short)) {
        if digit * count > room {
            return;
        } else if rest == 0 {
            visit(sum + digit, set | bit(digit));
        } else {
            let larger = free & !up_to(digit);
            choose(larger, rest, set | bit(digit), sum + digit, sums, visit);
        }
    }
}
