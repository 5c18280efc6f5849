//! The vector kernel for every other size and tiling: one board in each byte lane.
//!
//! A byte has bits for eight digits, so each eight have a pass of their own over the units.

use alloc::vec;
use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::Verdict;
use super::groups::{BITS, codes, in_groups};
use super::lanes::Lanes;
use crate::Rules;

pub(super) fn check<'a, L: Lanes>(
    lanes: L,
    rules: &Rules,
    boards: impl Iterator<Item = &'a [u8]>,
    verdicts: &mut Vec<Verdict>,
) {
    let (size, units) = (rules.size(), rules.places_by_unit().concat());
    // What has the wrong length is no board, and nor is this.
    let no_board = &vec![0; rules.cell_count()][..];
    let boards = boards.map(move |board| {
        if board.len() == no_board.len() {
            board
        } else {
            no_board
        }
    });
    let (zeros, table) = (lanes.splat(0), lanes.table(&BITS));
    let (mut cells, mut bits) = (vec![zeros; no_board.len()], vec![zeros; no_board.len()]);
    in_groups(
        lanes,
        boards,
        no_board,
        verdicts,
        #[inline(always)]
        |group| {
            lanes.transpose(group, &mut cells);
            let (mut least, mut greatest, mut repeats) = (!zeros, zeros, zeros);
            for cell in &mut cells {
                *cell = value_of(lanes, *cell);
                (least, greatest) = (least.min(*cell), greatest.max(*cell));
            }
            for passed in (0..size as u8).step_by(8) {
                for (bit, value) in bits.iter_mut().zip(&cells) {
                    *bit = lanes.look_up(table, value.saturating_sub(passed).min(9));
                }
                repeats |= match size {
                    // With its length known, the loop over a unit goes away. So short a one costs more than its work.
                    4 => repeated_bits(lanes, &bits, &units, 4),
                    _ => repeated_bits(lanes, &bits, &units, size),
                };
            }
            let blanks = lanes.splat(1).saturating_sub(least);
            codes(
                lanes,
                [blanks, repeats, greatest.saturating_sub(size as u8)],
            )
        },
    );
}

/// The bits that two cells of any unit have. Each `size` of the `places` make a unit.
#[inline(always)]
fn repeated_bits<L: Lanes>(
    lanes: L,
    bits: &[L::Vector],
    places: &[usize],
    size: usize,
) -> L::Vector {
    let mut repeats = lanes.splat(0);
    for unit in places.chunks_exact(size) {
        let ((pairs, odd), mut seen) = (unit.as_chunks(), lanes.splat(0));
        for &[a, b] in pairs {
            let (a, b) = (bits[a], bits[b]);
            repeats |= (a & b) | (seen & (a | b));
            seen |= a | b;
        }
        if let [last] = *odd {
            repeats |= seen & bits[last];
        }
    }
    repeats
}

/// The value of each symbol. What is none gets more than any digit.
#[inline(always)]
fn value_of<L: Lanes>(lanes: L, bytes: L::Vector) -> L::Vector {
    let (digit, letter) = (bytes - b'0', ((bytes | 0x20) - b'a').saturating_add(10));
    let value = digit.simd_le(9).select(digit, letter);
    bytes.simd_eq(b'.').select(lanes.splat(0), value)
}
