//! Running a transposing kernel on a vector's worth of boards at a time.

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::Verdict;
use super::lanes::{Lanes, MOST_LANES};

/// The mask bit of each value. Nine digits do not fit a byte, so nines are counted apart.
pub(super) const BITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];

/// Appends the verdicts whose [`codes`] `judge` gives. The last group is filled up with `spare`.
#[inline(always)]
pub(super) fn in_groups<'a, L: Lanes, B: ?Sized>(
    lanes: L,
    boards: impl Iterator<Item = &'a B>,
    spare: &'a B,
    verdicts: &mut Vec<Verdict>,
    mut judge: impl FnMut(&[&'a B; MOST_LANES]) -> L::Vector,
) {
    lanes.simd().vectorize(
        #[inline(always)]
        || {
            let mut boards = boards;
            let (mut group, mut count) = ([spare; MOST_LANES], L::Vector::LEN);
            while count == L::Vector::LEN {
                count = 0;
                for (slot, board) in group[..L::Vector::LEN].iter_mut().zip(&mut boards) {
                    (*slot, count) = (board, count + 1);
                    prefetch_past(lanes, board);
                }
                if count > 0 {
                    // All lanes, because a loop of known length becomes a few instructions.
                    let mut judged = [Verdict::Malformed; MOST_LANES];
                    for (verdict, &code) in judged.iter_mut().zip(judge(&group).as_slice()) {
                        *verdict = Verdict::from_code(code);
                    }
                    verdicts.extend_from_slice(&judged[..count]);
                }
            }
        },
    );
}

/// Boards nearly always follow each other in memory, but a transpose reads them in an order that the
/// processor cannot foresee.
#[inline(always)]
fn prefetch_past<L: Lanes, B: ?Sized>(lanes: L, board: &B) {
    const AHEAD: usize = 4096;
    let start = core::ptr::from_ref(board).cast::<u8>().wrapping_add(AHEAD);
    // The two cache lines that a classic board's worth of bytes may start.
    lanes.prefetch(start);
    lanes.prefetch(start.wrapping_add(64));
}

/// Each lane's [`Verdict`] as a number, from three faults that are there unless they are 0.
#[inline(always)]
pub(super) fn codes<L: Lanes>(lanes: L, [blanks, repeats, strays]: [L::Vector; 3]) -> L::Vector {
    let code = lanes.splat(Verdict::Complete as u8);
    let code = (blanks.simd_eq(0)).select(code, lanes.splat(Verdict::Incomplete as u8));
    let code = (repeats.simd_eq(0)).select(code, lanes.splat(Verdict::Conflict as u8));
    (strays.simd_eq(0)).select(code, lanes.splat(Verdict::Malformed as u8))
}
