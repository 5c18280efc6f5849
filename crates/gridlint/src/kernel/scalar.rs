//! The portable kernel: a four-bit counter for each digit, all in one `u64`.
//!
//! Adding up a unit's cells counts every digit at once, with no branch. A unit has nine cells, so no
//! counter overflows into the next.

use super::{Encoding, Verdict};
use crate::{Unit, UnitKind};

/// Counter 0 counts blanks, 1 to 9 count digits, and this one counts bytes that are no cell.
const STRAYS: u32 = 10;
const BLANKS: u64 = 0xF;
const ONE_PER_DIGIT: u64 = 0x11_1111_1110;
/// The bits that are set only in a count of two or more.
const REPEATS: u64 = ONE_PER_DIGIT * 0b1110;

/// What each byte adds to a unit's counters.
type Increments = [u64; 256];

static TEXT: Increments = increments(Encoding::TEXT);
static VALUES: Increments = increments(Encoding::VALUES);

const fn increments(encoding: Encoding) -> Increments {
    let mut table = [1 << (4 * STRAYS); 256];
    let mut value = 0;
    while value <= 9 {
        table[encoding.zero as usize + value] = 1 << (4 * value);
        value += 1;
    }
    table[encoding.blank as usize] = 1;
    table
}

/// Hands `visit` the counters of each of the 27 units.
#[inline(always)]
fn count_units(board: &[u8; 81], increments: &Increments, mut visit: impl FnMut(Unit, u64)) {
    let mut columns = [0; 9];
    for (band, cells) in board.as_chunks::<27>().0.iter().enumerate() {
        let mut boxes = [0; 3];
        for (index, row) in cells.as_chunks::<9>().0.iter().enumerate() {
            let mut row_counters = 0;
            for (stack, box_counters) in boxes.iter_mut().enumerate() {
                let mut triple = 0;
                for column in 3 * stack..3 * stack + 3 {
                    let increment = increments[usize::from(row[column])];
                    triple += increment;
                    columns[column] += increment;
                }
                row_counters += triple;
                *box_counters += triple;
            }
            visit(Unit::new(UnitKind::Row, 3 * band + index), row_counters);
        }
        for (stack, counters) in boxes.into_iter().enumerate() {
            visit(Unit::new(UnitKind::Box, 3 * band + stack), counters);
        }
    }
    for (column, counters) in columns.into_iter().enumerate() {
        visit(Unit::new(UnitKind::Column, column), counters);
    }
}

/// Every bit that is set in the counters of any unit.
#[inline(always)]
fn counters(board: &[u8; 81], increments: &Increments) -> u64 {
    let mut any = 0;
    count_units(board, increments, |_, counters| any |= counters);
    any
}

pub(super) fn is_valid(values: &[u8; 81]) -> bool {
    counters(values, &VALUES) & REPEATS == 0
}

/// How many digits repeat, over all units.
#[inline(always)]
pub(crate) fn count_conflicts(values: &[u8; 81]) -> u16 {
    let mut conflicts = 0;
    count_units(values, &VALUES, |_, counters| {
        conflicts += repeats(counters).count_ones()
    });
    conflicts as u16
}

/// Hands `visit` each digit that repeats, with its unit.
#[inline]
pub(crate) fn each_conflict(values: &[u8; 81], mut visit: impl FnMut(Unit, u8)) {
    let (mut found, mut count) = ([(Unit::new(UnitKind::Row, 0), 0); 28], 0);
    // Few units have a repeat, so a branch on each would be mispredicted.
    count_units(values, &VALUES, |unit, counters| {
        found[count] = (unit, repeats(counters));
        count += usize::from(repeats(counters) != 0);
    });
    for &(unit, mut bits) in &found[..count] {
        while bits != 0 {
            visit(unit, (bits.trailing_zeros() / 4) as u8);
            bits &= bits - 1;
        }
    }
}

/// A bit for each digit that is counted twice or more: adding 6 carries that into the top one.
#[inline(always)]
fn repeats(counters: u64) -> u64 {
    (counters + 6 * ONE_PER_DIGIT) & (8 * ONE_PER_DIGIT)
}

#[inline(always)]
pub(super) fn judge(board: &[u8; 81], encoding: Encoding) -> Verdict {
    let any = counters(board, if encoding.zero == 0 { &VALUES } else { &TEXT });
    // Arithmetic, because a branch on the verdict is mispredicted on every other board.
    let code = u8::from(any & BLANKS != 0)
        .max(u8::from(any & REPEATS != 0) * Verdict::Conflict as u8)
        .max(u8::from(any >> (4 * STRAYS) != 0) * Verdict::Malformed as u8);
    Verdict::from_code(code)
}
