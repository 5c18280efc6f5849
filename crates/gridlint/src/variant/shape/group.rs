//! The sums that some cells can have, if their digits differ.

use core::ops::RangeInclusive;

use super::family::{self, Family};
use super::pair;
use crate::digit::MAX_SIZE;
use crate::variant::bits::{self, bit, greatest, if_single, least, up_to};

/// A bit for each sum of the open cells, from the least that is asked about.
pub(super) type Sums = u128;

/// With digits past 9 and more sets of them than this to try, bounds must do.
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
        if self.free <= up_to(family::DIGITS) {
            return true;
        }
        let digits = self.free.count_ones();
        let sets = (0..self.open).fold(1, |sets, taken| sets * (digits - taken) / (taken + 1));
        sets <= MOST_SETS
    }

    /// Removes the digits that are too small or too large for the open cells to sum to one of these.
    pub fn bound(&self, cells: &mut [u32], sums: RangeInclusive<u32>) -> Option<()> {
        let rise = sums.end().checked_sub(open(cells).map(least).sum())?;
        let fall = (open(cells).map(greatest).sum::<u32>()).checked_sub(*sums.start())?;
        for cell in cells.iter_mut().filter(|cell| if_single(**cell) == 0) {
            let too_small = up_to(greatest(*cell).saturating_sub(fall + 1));
            *cell &= self.free & up_to(least(*cell) + rise) & !too_small;
        }
        (!cells.contains(&0)).then_some(())
    }

    /// Which of the sums in a range its open cells can have. It must be [small](Self::is_small).
    #[inline]
    pub fn sums(&self, cells: &[u32], range: RangeInclusive<u32>, work: &mut u64) -> Sums {
        let (first, mut sums) = (*range.start(), 0);
        if self.open == 1 {
            let digits = open(cells).fold(self.free, |all, cell| all & cell);
            sums = ((digits & up_to(*range.end())) >> (first - 1)).into();
        } else if self.open == 2 {
            let mut two = open(cells).map(|cell| cell & self.free);
            let (a, b) = (two.next().unwrap_or(0), two.next().unwrap_or(0));
            let all = bits::digits(a).fold(0, |all, digit| {
                all | u64::from(b & !bit(digit)) << (digit + 1)
            });
            sums = ((all & !(u64::MAX << range.end() << 1)) >> first).into();
        } else if self.free <= up_to(family::DIGITS) {
            *work += 8 * u64::from(self.open) + 2 * u64::from(range.end() - first);
            let sets =
                open(cells).fold(Family::START, |sets, cell| sets.grown_by(cell & self.free));
            for sum in range {
                sums |= Sums::from(!(sets & Family::summing_to(sum)).is_empty()) << (sum - first);
            }
        } else {
            self.each_set(cells, range, work, |sum, _, _| sums |= 1 << (sum - first));
        }
        sums
    }

    /// Keeps only the digits that lead to one of the `wanted` sums of a range. Returns those that it must hold.
    #[inline]
    pub fn keep(
        &self,
        cells: &mut [u32],
        range: RangeInclusive<u32>,
        wanted: Sums,
        work: &mut u64,
    ) -> Option<u32> {
        let first = *range.start();
        if self.open == 1 {
            let cell = cells.iter_mut().find(|cell| if_single(**cell) == 0)?;
            *cell &= self.free & (wanted as u32) << (first - 1);
            return (*cell != 0).then_some(0);
        } else if self.open == 2 {
            let mut two = cells.iter_mut().filter(|cell| if_single(**cell) == 0);
            let (a, b) = (two.next()?, two.next()?);
            let (wanted, others) = ((wanted as u64) << first, *b & self.free);
            let partners = |digit| (wanted >> (digit + 1)) as u32 & others & !bit(digit);
            *a &= self.free;
            return pair::narrow(partners, [a, b]);
        } else if self.free <= up_to(family::DIGITS) {
            *work += 30 * u64::from(self.open);
            let sums = bits::digits(wanted as u32).map(|step| Family::summing_to(first + step - 1));
            return self.keep_sets(cells, sums.fold(Family::EMPTY, |all, sets| all | sets));
        }
        let (mut in_all, mut supported) = (None, [0; MAX_SIZE]);
        self.each_set(cells, range, work, |sum, set, taken| {
            if wanted >> (sum - first) & 1 == 1 {
                in_all = Some(in_all.unwrap_or(set) & set);
                for (digits, cell) in supported.iter_mut().zip(open(cells)) {
                    *digits |= candidates(cell, set, taken);
                }
            }
        });
        let open = cells.iter_mut().filter(|cell| if_single(**cell) == 0);
        open.zip(supported)
            .for_each(|(cell, digits)| *cell = digits);
        in_all
    }

    /// The same, for digits up to 9. It finds the sets that each cell can reach, and then goes back from those `wanted`.
    fn keep_sets(&self, cells: &mut [u32], wanted: Family) -> Option<u32> {
        let mut reached = [Family::START; family::DIGITS as usize + 1];
        for (at, cell) in open(cells).enumerate() {
            reached[at + 1] = reached[at].grown_by(cell & self.free);
        }
        let mut sets =
            Some(reached[self.open as usize] & wanted).filter(|sets| !sets.is_empty())?;
        let in_all = sets.common();
        let open = cells.iter_mut().rev().filter(|cell| if_single(**cell) == 0);
        for (cell, &earlier) in open.zip(reached[..self.open as usize].iter().rev()) {
            (sets, *cell) = sets.traced_to(earlier, *cell & self.free);
        }
        Some(in_all)
    }

    /// Visits each set of digits that the open cells could hold with one of these `sums`. It gets
    /// the sum, the set, and those of its digits that some cell cannot do without.
    fn each_set(
        &self,
        cells: &[u32],
        sums: RangeInclusive<u32>,
        work: &mut u64,
        mut visit: impl FnMut(u32, u32, u32),
    ) {
        choose(self.free, self.open, 0, 0, &sums, &mut |sum, set| {
            *work += 3 * cells.len() as u64;
            let mut taken = 0;
            for cell in open(cells) {
                if cell & set == 0 || taken & if_single(cell & set) != 0 {
                    return;
                }
                taken |= if_single(cell & set);
            }
            if open(cells).all(|cell| candidates(cell, set, taken) != 0) {
                visit(sum, set, taken);
            }
        });
    }
}

#[inline]
fn open(cells: &[u32]) -> impl Iterator<Item = u32> {
    cells.iter().copied().filter(|&cell| if_single(cell) == 0)
}

/// What an open cell may hold of a set, of which some digits are `taken`.
#[inline]
fn candidates(cell: u32, set: u32, taken: u32) -> u32 {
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
