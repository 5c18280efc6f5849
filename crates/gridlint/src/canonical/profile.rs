//! A quick form for a solved classic board whose lines can all be told apart, as nearly all can.
//!
//! It is not the least form, so it serves only within an audit. Each cell gets a colour that no
//! symmetry changes, and each line a profile of its colours. Sorting by those needs no search.

use core::array;

#[cfg(feature = "std")]
use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::Symmetry;
use super::layout::{lines_of, slot};
use super::vector::{Bytes, Vector};
use crate::Board;

impl Board {
    /// For a solved board, a symmetry that takes every equivalent board to the same form.
    ///
    /// Only a board that no symmetry leaves as it is can have one, and equivalent boards all do or
    /// all do not. So it gives a form to each puzzle that has this one solution, too.
    pub(crate) fn symmetry_by_profiles(&self) -> Option<Symmetry> {
        let values = self.classic_values()?;
        #[cfg(feature = "std")]
        return dispatch!(Level::new(), simd => sorted(u8x32::splat(simd, 0), values));
        #[cfg(not(feature = "std"))]
        sorted([[0; 16]; 2], values)
    }
}

#[inline(always)]
fn sorted<V: Sides>(kind: V, values: &[u8; 81]) -> Option<Symmetry> {
    let lines = lines_of::<3, 3>(values);
    let sides = lines.as_chunks::<9>().0;
    let profiles = Profiles::of(kind, [&sides[0], &sides[1]]);
    let [own, turned] = profiles
        .each_ref()
        .map(|side| side.rows.iter().sum::<u64>());
    let side = (own != turned).then_some(usize::from(turned < own))?;
    let rows = order_of_lines(&profiles[side].rows)?;
    let columns = order_of_lines(&profiles[side].columns)?;
    let mut labels = Bytes::default();
    for (label, &column) in (1..).zip(&columns) {
        labels[usize::from(sides[side][usize::from(rows[0])][slot(column.into(), 3)])] = label;
    }
    Some(Symmetry {
        transposes: side == 1,
        rows,
        columns,
        labels,
    })
}

/// For each line, a sum over the colours of its cells.
#[derive(Default)]
struct Profiles {
    rows: [u64; 9],
    columns: [u64; 9],
}

/// What a walk adds to a colour: along a row of another band or of the same, after 1, 2 and 3 steps.
/// Any unrelated numbers would do.
const WEIGHTS: [[Bytes; 3]; 2] = [
    [weights(0, 1), weights(7, 19), weights(43, 67)],
    [weights(0, 0), weights(101, 139), weights(173, 211)],
];

/// For a walk that ends in its own column or stack, by the bits in which its two ends differ.
const fn weights(column: u8, stack: u8) -> Bytes {
    [
        column, stack, stack, stack, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    ]
}

impl Profiles {
    /// A cell's colour tells where its walks end. A step of one goes along another row to the
    /// cell's digit, and back along that column to the cell's row.
    #[inline(always)]
    fn of<V: Sides>(kind: V, sides: [&[Bytes; 9]; 2]) -> [Self; 2] {
        let mut slots_of_digits = [[Bytes::default(); 2]; 9];
        for (row, slots) in slots_of_digits.iter_mut().enumerate() {
            for slot in (0..9).map(|column| slot(column, 3)) {
                for side in 0..2 {
                    slots[side][usize::from(sides[side][row][slot] & 0xF)] = slot as u8;
                }
            }
        }
        let starts = kind.with([array::from_fn(|slot| slot as u8); 2]);
        let mut all_colours = [[Bytes::default(); 2]; 9];
        for (row, own) in all_colours.iter_mut().enumerate() {
            let digits = kind.with([sides[0][row], sides[1][row]]);
            let mut colours = kind.with([[0; 16]; 2]);
            for (other, slots) in slots_of_digits.iter().enumerate() {
                let (step, mut ends) = (kind.with(*slots).pick(digits), starts);
                for weights in WEIGHTS[usize::from(row / 3 == other / 3)] {
                    ends = step.pick(ends);
                    colours = colours.plus(kind.with([weights; 2]).pick(ends.xor(starts)));
                }
            }
            *own = colours.bytes();
        }
        let mut profiles = <[Self; 2]>::default();
        for (side, profiles) in profiles.iter_mut().enumerate() {
            let mut columns = [0; 9];
            for (row, colours) in profiles.rows.iter_mut().zip(&all_colours) {
                let share = |column| SHARES[usize::from(colours[side][slot(column, 3)])];
                let shares: [u64; 9] = array::from_fn(share);
                *row = shares.iter().sum();
                columns = array::from_fn(|column| columns[column] + shares[column]);
            }
            profiles.columns = columns;
        }
        profiles
    }
}

/// What each colour adds to a profile. A plain sum of colours would be the same for too many lines.
static SHARES: [u64; 256] = {
    let (mut shares, mut colour) = ([0; 256], 0);
    while colour < shares.len() {
        shares[colour] = (colour as u64).pow(4);
        colour += 1;
    }
    shares
};

/// A [`Vector`] for a board, beside one for the board transposed.
trait Sides: Copy {
    fn with(self, bytes: [Bytes; 2]) -> Self;
    fn bytes(self) -> [Bytes; 2];
    fn pick(self, places: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
}

impl Sides for [Bytes; 2] {
    fn with(self, bytes: Self) -> Self {
        bytes
    }

    fn bytes(self) -> Self {
        self
    }

    fn pick(self, places: Self) -> Self {
        [0, 1].map(|side| self[side].pick(places[side]))
    }

    fn plus(self, other: Self) -> Self {
        [0, 1].map(|side| self[side].plus(other[side]))
    }

    fn xor(self, other: Self) -> Self {
        [0, 1].map(|side| array::from_fn(|at| self[side][at] ^ other[side][at]))
    }
}

#[cfg(feature = "std")]
impl<S: Simd> Sides for u8x32<S> {
    #[inline(always)]
    fn with(self, bytes: [Bytes; 2]) -> Self {
        Self::from_slice(self.simd, bytes.as_flattened())
    }

    #[inline(always)]
    fn bytes(self) -> [Bytes; 2] {
        let (low, high) = self.split();
        [low.into(), high.into()]
    }

    #[inline(always)]
    fn pick(self, places: Self) -> Self {
        self.swizzle_dyn_within_blocks(places)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }
}

/// The bands or stacks in order, and the lines within each. `None` if any two tie.
#[inline(always)]
fn order_of_lines(profiles: &[u64; 9]) -> Option<[u8; 9]> {
    let bands = profiles.as_chunks::<3>().0;
    let mut lines = [0; 9];
    let sums = array::from_fn::<u64, 3, _>(|band| bands[band].iter().sum());
    for (band, lines) in order(sums)?.into_iter().zip(lines.as_chunks_mut().0) {
        *lines = order(bands[band])?.map(|line| (3 * band + line) as u8);
    }
    Some(lines)
}

/// The places of the keys from the least up. `None` if any two are equal.
#[inline(always)]
fn order([a, b, c]: [u64; 3]) -> Option<[usize; 3]> {
    // Each key takes its place along in its lowest bits.
    let keys = [a << 2, b << 2 | 1, c << 2 | 2];
    let least = (keys[0].min(keys[1]).min(keys[2]) & 3) as usize;
    let most = (keys[0].max(keys[1]).max(keys[2]) & 3) as usize;
    ((a != b) & (a != c) & (b != c)).then_some([least, 3 - least - most, most])
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use gridlint_lab::generate::{self, Kind};

    use super::*;
    use crate::{Rules, Solver};

    fn board(values: &[u8]) -> Board {
        Board::from_values(values, &Rules::CLASSIC).unwrap()
    }

    /// Of many classes.
    fn grids() -> impl Iterator<Item = Board> {
        generate::boards(1, Kind::Complete).filter_map(|mut values| {
            values.chunks_mut(4).for_each(|cells| cells[1..].fill(0));
            Solver::new().solve(&board(&values)).solution
        })
    }

    #[test]
    fn nearly_every_grid_has_a_form_which_its_least_form_shares() {
        let form = |grid: &Board| Some(grid.symmetry_by_profiles()?.apply(grid));
        let forms = grids().take(2000).map(|grid| {
            let own = form(&grid);
            assert_eq!(own, form(&grid.canonical().unwrap()), "{grid}");
            assert_eq!(
                sorted([[0; 16]; 2], grid.classic_values().unwrap()),
                grid.symmetry_by_profiles()
            );
            own
        });
        assert!(forms.flatten().count() > 1980);
    }

    #[test]
    fn a_symmetric_grid_has_none() {
        let values = (0..81).map(|cell| (cell / 9 * 3 + cell / 27 + cell) % 9 + 1);
        assert_eq!(board(&Vec::from_iter(values)).symmetry_by_profiles(), None);
    }
}
