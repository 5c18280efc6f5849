//! The search for classic boards, with every digit propagated at once and no branches.
//!
//! A lane holds the cells of one band where one digit may go: 27 bits, row by row. Four lanes make a
//! digit (three bands and a spare), and five vectors of eight lanes hold all nine.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u32x4, u32x8};

use super::tally::{Halt, Tally};

/// Guesses without a solution, after which the search is taken to be lost. The hardest known
/// puzzles need a few hundred.
const PATIENCE: u32 = 2000;

const BAND: u32 = 0o777_777_777;
const ROW: u32 = 0o777;
const ROW_STARTS: u32 = 0o001_001_001;
/// The first cell of each triad: the three cells that a row and a box share.
const TRIAD_STARTS: u32 = 0o111_111_111;

/// Where each digit may go, as `[digit / 2][digit % 2 * 4 + band]` with digits from 0.
type Places<S> = [u32x8<S>; 5];
/// A set of cells, as three bands and a spare.
type Cells = [u32; 4];

pub(super) fn search(values: &[u8; 81], tally: &mut Tally<'_>) -> Result<(), Halt> {
    dispatch!(Level::new(), simd => search_with(simd, values, tally))
}

#[inline(always)]
fn search_with<S: Simd>(simd: S, values: &[u8; 81], tally: &mut Tally<'_>) -> Result<(), Halt> {
    let mut places = starting_places(simd, values);
    let mut untried = Vec::new();
    let mut patience = PATIENCE;
    loop {
        tally.spend(1)?;
        match propagate(simd, &mut places) {
            Some([0, 0, 0, _]) => {
                tally.record(|| solution(&places))?;
                patience = PATIENCE;
            }
            Some(open) => {
                patience = patience.checked_sub(1).ok_or(Halt::Stuck)?;
                let other;
                (places, other) = guess(simd, &places, open);
                untried.push(other);
                tally.guesses += 1;
                continue;
            }
            None => {}
        }
        match untried.pop() {
            Some(next) => places = next,
            None => return Ok(()),
        }
    }
}

/// A given starts as a cell with one candidate, and propagation does the rest.
#[inline(always)]
fn starting_places<S: Simd>(simd: S, values: &[u8; 81]) -> Places<S> {
    let mut holding = [[0; 4]; 11];
    for band in 0..3 {
        let first = u8x16::from_slice(simd, &values[27 * band..][..16]);
        let last = u8x16::from_slice(simd, &values[27 * band + 11..][..16]);
        for value in 0..10 {
            let (low, high) = (first.simd_eq(value), last.simd_eq(value));
            holding[usize::from(value)][band] = (low.to_bitmask() | high.to_bitmask() << 11) as u32;
        }
    }
    let blanks = u32x8::block_splat(u32x4::from_slice(simd, &holding[0]));
    let mut places = [blanks; 5];
    for (pair, givens) in places
        .iter_mut()
        .zip(holding[1..].as_flattened().chunks_exact(8))
    {
        *pair |= u32x8::from_slice(simd, givens);
    }
    places[4] &= u32x8::from_slice(simd, &[!0, !0, !0, 0, 0, 0, 0, 0]);
    places
}

/// Applies singles and locked candidates until nothing changes.
/// Returns the cells that are still open, or `None` at a contradiction.
#[inline(always)]
fn propagate<S: Simd>(simd: S, places: &mut Places<S>) -> Option<Cells> {
    let zeros = u32x8::splat(simd, 0);
    let all_cells = u32x8::block_splat(u32x4::from_slice(simd, &[BAND, BAND, BAND, 0]));
    let (_, mut twice) = count_candidates(simd, places);
    loop {
        let (mut placed, mut all_placed, mut changed) = ([zeros; 5], zeros, zeros);
        let mut next = *places;
        for pair in 0..5 {
            // A cell's last candidate leaves that digit no other place in the row.
            let lone = next[pair] & !twice;
            next[pair] &= lone | !occupied_rows(lone);
            next[pair] = fit_band(fit_stacks(next[pair]));
            placed[pair] = next[pair] & !occupied_rows(next[pair] & (next[pair] - ROW_STARTS));
            all_placed |= placed[pair];
        }
        all_placed |= swap_digits(all_placed);
        for pair in 0..5 {
            next[pair] = next[pair] & !all_placed | placed[pair];
            changed |= next[pair] ^ places[pair];
        }
        *places = next;
        let once;
        (once, twice) = count_candidates(simd, places);
        let least =
            (next[0].min(next[1]).min(next[2]).min(next[3])).min(next[4] | swap_digits(next[4]));
        let digit_has_no_place = least.simd_eq(0) & all_cells.simd_ne(0);
        if (digit_has_no_place | once.simd_ne(all_cells)).any_true() {
            return None;
        }
        if changed.simd_eq(0).all_true() {
            // Otherwise two digits are placed in one cell, or one is alone in two cells of a row.
            let is_consistent = (all_placed ^ twice).simd_eq(all_cells).all_true();
            return is_consistent.then(|| *twice.split().0);
        }
    }
}

/// The cells with at least one candidate, and with at least two, in both halves of a vector.
#[inline(always)]
fn count_candidates<S: Simd>(simd: S, places: &Places<S>) -> (u32x8<S>, u32x8<S>) {
    let (mut once, mut twice) = (places[0], u32x8::splat(simd, 0));
    for &pair in &places[1..] {
        twice |= once & pair;
        once |= pair;
    }
    let other = swap_digits(once);
    (once | other, twice | swap_digits(twice) | once & other)
}

#[inline(always)]
fn swap_digits<S: Simd>(pair: u32x8<S>) -> u32x8<S> {
    let (low, high) = pair.split();
    high.combine(low)
}

/// The whole of each row that has any of `cells`.
#[inline(always)]
fn occupied_rows<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    const LOW_EIGHT: u32 = ROW_STARTS * 0xFF;
    let last = (((cells & LOW_EIGHT) + LOW_EIGHT) | cells) & (ROW_STARTS << 8);
    (last << 1) - (last >> 8)
}

/// In a band, a digit takes three triads in different rows and boxes. A triad stays only if two
/// others complete such a set. This covers hidden singles and locked candidates alike.
#[inline(always)]
fn fit_band<S: Simd>(places: u32x8<S>) -> u32x8<S> {
    let triads = (places | places >> 1 | places >> 2) & TRIAD_STARTS;
    let next_box = triads >> 3 & 0o011_011_011 | triads << 6 & 0o100_100_100;
    let last_box = triads >> 6 & 0o001_001_001 | triads << 3 & 0o110_110_110;
    let pairs = next_box & next_row(last_box) | last_box & next_row(next_box);
    let fitting = next_row(pairs);
    places & ((fitting << 3) - fitting)
}

/// Gives each row the bits of the one below. The bits that this leaves above the band are never kept.
#[inline(always)]
fn next_row<S: Simd>(band: u32x8<S>) -> u32x8<S> {
    band >> 9 | band << 18
}

/// The same as [`fit_band`], down the board: in a stack, a digit takes different columns in each band.
#[inline(always)]
fn fit_stacks<S: Simd>(places: u32x8<S>) -> u32x8<S> {
    let columns = (places | places >> 9 | places >> 18) & ROW;
    let next_column = columns >> 1 & 0o333 | columns << 2 & 0o444;
    let last_column = columns >> 2 & 0o111 | columns << 1 & 0o666;
    let pairs = next_column & next_band(last_column) | last_column & next_band(next_column);
    places & (next_band(pairs) * ROW_STARTS)
}

#[inline(always)]
fn next_band<S: Simd>(pair: u32x8<S>) -> u32x8<S> {
    const BYTES: [u8; 16] = [4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 12, 13, 14, 15];
    let bytes = u8x16::from_slice(pair.simd, &BYTES);
    pair.swizzle_dyn_within_blocks(bytes.combine(bytes))
}

/// Splits the search in two: a cell takes its lowest candidate, or it does not.
#[inline(always)]
fn guess<S: Simd>(simd: S, places: &Places<S>, open: Cells) -> (Places<S>, Places<S>) {
    let zeros = u32x4::splat(simd, 0);
    let mut at_least = [zeros; 4];
    for pair in places {
        for digit in <[_; 2]>::from(pair.split()) {
            for count in (1..4).rev() {
                at_least[count] |= at_least[count - 1] & digit;
            }
            at_least[0] |= digit;
        }
    }
    let [two, three] = [at_least[1] & !at_least[2], at_least[2] & !at_least[3]].map(|c| pack(*c));
    let open = pack(open);
    let choices = [two, three]
        .into_iter()
        .find(|&cells| cells != 0)
        .unwrap_or(open);
    let cell = most_connected(choices, open);

    let lane = u32x8::from_slice(simd, &[0, 1, 2, 3, 0, 1, 2, 3]);
    let in_cell = lane
        .simd_eq(cell / 32)
        .select(u32x8::splat(simd, 1 << (cell % 32)), u32x8::splat(simd, 0));
    let mut candidates = 0;
    for (index, &pair) in places.iter().enumerate() {
        candidates |= (pair & in_cell).simd_ne(0).to_bitmask() << (8 * index);
    }
    let lowest = candidates & candidates.wrapping_neg();
    let (mut taken, mut refused) = (*places, *places);
    for index in 0..5 {
        let is_digit = fearless_simd::mask32x8::from_bitmask(simd, lowest >> (8 * index));
        let cleared = places[index] & !in_cell;
        taken[index] = is_digit.select(places[index], cleared);
        refused[index] = is_digit.select(cleared, places[index]);
    }
    (taken, refused)
}

/// Cell `n` of band `b` becomes bit `32 * b + n`.
#[inline(always)]
const fn pack(cells: Cells) -> u128 {
    cells[0] as u128 | (cells[1] as u128) << 32 | (cells[2] as u128) << 64
}

/// The choice that sees the most open cells, and the most other choices, so that a guess goes far.
#[inline(always)]
fn most_connected(choices: u128, open: u128) -> u32 {
    let (mut left, mut best) = (choices, 0);
    while left != 0 {
        let cell = left.trailing_zeros();
        let peers = PEERS[cell as usize];
        let reach = (peers & open).count_ones() + (peers & choices).count_ones();
        best = best.max(reach << 8 | cell);
        left &= left - 1;
    }
    best & 0xFF
}

/// The row, column and box of each packed cell.
static PEERS: [u128; 96] = {
    let mut peers = [0; 96];
    let mut cell = 0;
    while cell < 96 {
        let (row, column) = (cell % 32 / 9 % 3, cell % 32 % 9);
        let mut bands = [ROW_STARTS << column; 4];
        bands[cell / 32] |= ROW << (9 * row) | (ROW_STARTS * 0o7) << (column / 3 * 3);
        peers[cell] = pack(bands);
        cell += 1;
    }
    peers
};

fn solution<S: Simd>(places: &Places<S>) -> [u8; 81] {
    let mut values = [0; 81];
    for digit in 0..9 {
        for band in 0..3 {
            let mut cells = places[digit / 2][digit % 2 * 4 + band];
            while cells != 0 {
                values[27 * band + cells.trailing_zeros() as usize] = digit as u8 + 1;
                cells &= cells - 1;
            }
        }
    }
    values
}
