//! The vector kernel, for every width: one board in each byte lane.
//!
//! Boards are transposed so that a vector holds the same cell of 16, 32 or 64 boards. After that
//! the check is ordinary bitmask code that happens to run on all of them at once.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::lanes::Lanes;
use super::{Encoding, GROUP, Verdict};

/// The mask bit of each value. Nine digits do not fit a byte, so nines are counted apart.
const BITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];

pub(super) fn inspect<L: Lanes>(
    lanes: L,
    boards: &[&[u8; 81]; GROUP],
    count: usize,
    encoding: Encoding,
) -> [Verdict; GROUP] {
    let mut codes = [0; GROUP];
    lanes.simd().vectorize(
        #[inline(always)]
        || {
            let width = L::Vector::LEN;
            let groups = boards.chunks_exact(width).take(count.div_ceil(width));

            for (boards, codes) in groups.zip(codes.chunks_exact_mut(width)) {
                judge(lanes, &transpose(lanes, boards), encoding).store_slice(codes);
            }
        },
    );
    codes.map(Verdict::from_code)
}

/// Lane `n` of each vector holds a cell of board `n`.
struct Transposed<V> {
    first_eighty: [[V; 16]; 5],
    last: V,
}

impl<V: Copy> Transposed<V> {
    #[inline(always)]
    fn cell(&self, place: usize) -> V {
        *self
            .first_eighty
            .as_flattened()
            .get(place)
            .unwrap_or(&self.last)
    }
}

#[inline(always)]
fn transpose<L: Lanes>(lanes: L, boards: &[&[u8; 81]]) -> Transposed<L::Vector> {
    Transposed {
        first_eighty: [
            transpose_block(lanes, boards, 0),
            transpose_block(lanes, boards, 16),
            transpose_block(lanes, boards, 32),
            transpose_block(lanes, boards, 48),
            transpose_block(lanes, boards, 64),
        ],
        // This block overlaps the one before it, so that no load passes the end of a board.
        last: transpose_block(lanes, boards, 81 - 16)[15],
    }
}

#[inline(always)]
fn transpose_block<L: Lanes>(lanes: L, boards: &[&[u8; 81]], first: usize) -> [L::Vector; 16] {
    let mut vectors = [lanes.load(boards, 0, first); 16];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = lanes.load(boards, index, first);
    }
    // A riffle rotates the bits of each byte's address by one, until vector and lane have swapped.
    vectors = riffle(lanes, riffle(lanes, riffle(lanes, riffle(lanes, vectors))));
    for _ in 4..L::INTERLEAVED_LANES.ilog2() {
        vectors = riffle(lanes, vectors);
    }
    vectors
}

#[inline(always)]
fn riffle<L: Lanes>(lanes: L, vectors: [L::Vector; 16]) -> [L::Vector; 16] {
    let mut riffled = vectors;
    for i in 0..8 {
        (riffled[2 * i], riffled[2 * i + 1]) = lanes.interleave(vectors[i], vectors[i + 8]);
    }
    riffled
}

/// The digits in some cells of a unit.
#[derive(Clone, Copy)]
struct Digits<V> {
    /// A bit for each of 1 to 8 that appears.
    seen: V,
    nines: V,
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
            nines: a.nines + b.nines + c.nines,
        }
    }

    /// Joins the three thirds of a whole unit.
    #[inline(always)]
    fn close(&mut self, thirds: [Digits<L::Vector>; 3]) {
        let unit = self.join(thirds);
        self.most_nines = self.most_nines.max(unit.nines);
    }
}

/// The [`Verdict`] of each lane, as a number.
#[inline(always)]
fn judge<L: Lanes>(lanes: L, cells: &Transposed<L::Vector>, encoding: Encoding) -> L::Vector {
    let zeros = L::Vector::splat(lanes.simd(), 0);
    let bits = L::Vector::block_splat(u8x16::from_slice(lanes.simd(), &BITS));
    let (mut least, mut greatest) = (zeros + 1, zeros);
    let mut faults = Faults::<L> {
        repeated_bits: zeros,
        most_nines: zeros,
    };
    let none = Digits {
        seen: zeros,
        nines: zeros,
    };

    // Each box is cut into three row thirds, and again into three column thirds.
    let mut columns = [none; 9];
    for band in 0..3 {
        let mut row_thirds = [[none; 3]; 3];
        for stack in 0..3 {
            let mut digits = [[none; 3]; 3];
            for r in 0..3 {
                for (c, digit) in digits[r].iter_mut().enumerate() {
                    let byte = cells.cell(27 * band + 9 * r + 3 * stack + c);
                    let value = (byte.simd_eq(encoding.blank)).select(zeros, byte - encoding.zero);
                    (least, greatest) = (least.min(value), greatest.max(value));
                    *digit = Digits {
                        seen: bits.swizzle_dyn_within_blocks(value),
                        nines: value.saturating_sub(8),
                    };
                }
                row_thirds[r][stack] = faults.join(digits[r]);
            }
            faults.close([0, 1, 2].map(|r| row_thirds[r][stack]));
            for (c, column) in columns[3 * stack..][..3].iter_mut().enumerate() {
                let [a, b, d] = [0, 1, 2].map(|r| digits[r][c]);
                // A repeat within this third is a repeat in the box, which is noted already.
                let third = a.seen | b.seen | d.seen;
                faults.repeated_bits |= column.seen & third;
                column.seen |= third;
                column.nines += a.nines + b.nines + d.nines;
            }
        }
        for thirds in row_thirds {
            faults.close(thirds);
        }
    }
    for column in columns {
        faults.most_nines = faults.most_nines.max(column.nines);
    }

    let repeats = faults.repeated_bits | faults.most_nines.saturating_sub(1);
    let verdict = (least.simd_eq(0)).select(
        zeros + Verdict::Incomplete as u8,
        zeros + Verdict::Complete as u8,
    );
    let verdict = (repeats.simd_eq(0)).select(verdict, zeros + Verdict::Conflict as u8);
    (greatest.simd_le(9)).select(verdict, zeros + Verdict::Malformed as u8)
}
