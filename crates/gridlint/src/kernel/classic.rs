//! The vector kernel for classic boards, at every width: one board in each byte lane.
//!
//! Once boards are transposed, the check is ordinary bitmask code that runs on all of them at once.

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::groups::{BITS, codes, in_groups};
use super::lanes::Lanes;
use super::{Encoding, Verdict};

pub(super) fn check<'a, L: Lanes>(
    lanes: L,
    boards: impl Iterator<Item = &'a [u8; 81]>,
    encoding: Encoding,
    verdicts: &mut Vec<Verdict>,
) {
    let nines = nines(encoding);
    let mut cells = [lanes.splat(0); 81];
    // Kept from group to group, because clearing it would take a tenth of the time.
    let mut thirds = [[Digits::all(lanes.splat(0)); 3]; 18];
    in_groups(
        lanes,
        boards,
        &[0; 81],
        verdicts,
        #[inline(always)]
        |group| {
            lanes.transpose(group, &mut cells);
            judge(lanes, &cells, &nines, &mut thirds)
        },
    );
}

/// What to XOR a byte with, by its low four bits, so that a nine gives 1, any other cell gives 0,
/// and all else gives more than a unit has cells.
fn nines(encoding: Encoding) -> [u8; 16] {
    let mut table = core::array::from_fn(|low| low as u8 ^ 15);
    for byte in (encoding.zero..=encoding.zero + 9).chain([encoding.blank]) {
        table[usize::from(byte % 16)] = byte ^ u8::from(byte == encoding.zero + 9);
    }
    table
}

/// The digits in some cells of a unit.
#[derive(Clone, Copy)]
struct Digits<V> {
    /// A bit for each of 1 to 8 that appears.
    seen: V,
    /// Their count, or more if some byte is no cell.
    nines: V,
}

impl<V: Copy> Digits<V> {
    #[inline(always)]
    fn all(bytes: V) -> Self {
        Self {
            seen: bytes,
            nines: bytes,
        }
    }
}

/// What has gone wrong so far in each lane.
struct Faults<L: Lanes> {
    repeated_bits: L::Vector,
    most_nines: L::Vector,
}

impl<L: Lanes> Faults<L> {
    /// Joins three parts of a unit, and notes any digit that two of them have.
    #[inline(always)]
    fn join(&mut self, [a, b, c]: [Digits<L::Vector>; 3]) -> Digits<L::Vector> {
        self.repeated_bits |= (a.seen & b.seen) | ((a.seen | b.seen) & c.seen);
        Digits {
            seen: a.seen | b.seen | c.seen,
            nines: a.nines.saturating_add(b.nines).saturating_add(c.nines),
        }
    }

    /// Joins the three thirds of a whole unit.
    #[inline(always)]
    fn close(&mut self, thirds: [Digits<L::Vector>; 3]) -> Digits<L::Vector> {
        let unit = self.join(thirds);
        self.most_nines = self.most_nines.max(unit.nines);
        unit
    }
}

/// The [`Verdict`] of each lane, as a number.
#[inline(always)]
fn judge<L: Lanes>(
    lanes: L,
    cells: &[L::Vector; 81],
    nines: &[u8; 16],
    thirds: &mut [[Digits<L::Vector>; 3]; 18],
) -> L::Vector {
    let (zeros, bits, nines) = (lanes.splat(0), lanes.table(&BITS), lanes.table(nines));
    let mut faults = Faults::<L> {
        repeated_bits: zeros,
        most_nines: zeros,
    };
    let (none, mut in_every_row) = (Digits::all(zeros), Digits::all(!zeros));

    // Each box is cut into three row thirds, and again into three column thirds.
    let (row_thirds, column_thirds) = thirds.split_at_mut(9);
    for band in 0..3 {
        for stack in 0..3 {
            let (mut rows, mut columns) = ([none; 3], [none; 3]);
            for r in 0..3 {
                let mut digits = [none; 3];
                for c in 0..3 {
                    let byte = cells[27 * band + 9 * r + 3 * stack + c];
                    digits[c].seen = lanes.look_up(bits, byte);
                    digits[c].nines = lanes.look_up(nines, byte) ^ byte;
                    // What is wrong within this third is wrong in the box, which is noted below.
                    columns[c].seen |= digits[c].seen;
                    columns[c].nines += digits[c].nines;
                }
                rows[r] = faults.join(digits);
                row_thirds[3 * band + r][stack] = rows[r];
            }
            faults.close(rows);
            for c in 0..3 {
                column_thirds[3 * stack + c][band] = columns[c];
            }
        }
    }
    for index in 0..9 {
        faults.close(column_thirds[index]);
        let row = faults.close(row_thirds[index]);
        in_every_row.seen &= row.seen;
        in_every_row.nines &= row.nines;
    }

    let missing = !in_every_row.seen | (in_every_row.nines ^ 1);
    let repeats = faults.repeated_bits | faults.most_nines.saturating_sub(1);
    codes(
        lanes,
        [missing, repeats, faults.most_nines.saturating_sub(9)],
    )
}
