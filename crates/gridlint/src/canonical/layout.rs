//! The order of the columns, as far as the rows so far have settled it.
//!
//! A row lies in a vector with a word for each stack, and a byte for each column. Slots that no
//! column needs hold blanks, and rank last.

use core::array;

use super::symmetry::LARGEST;
use super::vector::{Bytes, Vector};

/// Stands for a digit that has no label yet. Any label that it gets is above those given.
pub(super) const UNLABELLED: u8 = 0xF;

const COLUMN_RANK: u8 = 1 << 4;
const STACK_RANK: u8 = 1 << 6;

/// Where the value of a column lies in a row's vector.
#[inline(always)]
pub(super) const fn slot(column: usize, width: usize) -> usize {
    column / width * 4 + column % width
}

/// A board's rows, and then, if its boxes are square, its columns.
#[inline(always)]
pub(super) fn lines_of<const HEIGHT: usize, const WIDTH: usize>(
    values: &[u8],
) -> [Bytes; 2 * LARGEST] {
    let size = HEIGHT * WIDTH;
    let (values, mut lines) = (&values[..size * size], [Bytes::default(); 2 * LARGEST]);
    for line in 0..size {
        for along in 0..size {
            lines[line][slot(along, WIDTH)] = values[line * size + along];
            if HEIGHT == WIDTH {
                lines[size + line][slot(along, WIDTH)] = values[along * size + line];
            }
        }
    }
    lines
}

/// For each column, the rank of its stack and its own rank within that. Those of equal rank have been
/// alike in every row so far, and may still come in any order. The low four bits are left for a label.
#[derive(Clone, Copy)]
pub(super) struct Layout<V>(V);

impl<V: Vector> Layout<V> {
    /// The layout in which the columns may come in any order.
    #[inline(always)]
    pub fn free(kind: V, stacks: usize, width: usize) -> Self {
        Self(kind.with(array::from_fn(|slot| {
            u8::from(slot / 4 >= stacks) * 3 * STACK_RANK
                + u8::from(slot % 4 >= width) * 3 * COLUMN_RANK
        })))
    }

    /// Keeps only the orders that make `row` least.
    #[inline(always)]
    pub fn settle(&mut self, row: V) {
        let columns = self.0.plus(row);
        let stacks = sort_columns(columns);
        let mut ranks = row.with([0; 16]);
        for flip in 1..4 {
            ranks = ranks.plus(columns.mark_higher_bytes(partners(columns, flip), COLUMN_RANK));
            ranks = ranks.plus(stacks.mark_higher_words(partners(stacks, 4 * flip), STACK_RANK));
        }
        self.0 = ranks;
    }

    /// The least that `row` can be made.
    #[inline(always)]
    pub fn least(self, row: V) -> Reading {
        let mut stacks = sort_columns(self.0.plus(row));
        for flip in NETWORK {
            stacks = stacks.choose_words(partners(stacks, 4 * flip), comes_first(4 * flip));
        }
        let cells = u128::from_le_bytes(stacks.bytes());
        Reading(cells | u128::MAX.unbounded_shr(unlabelled(cells).leading_zeros()))
    }

    /// The slots of `row` that may hold the first unlabelled digit of `least`, a bit for each.
    #[inline(always)]
    pub fn first_unlabelled(self, row: V, least: Reading) -> u32 {
        let first = unlabelled(least.0).ilog2() / 8;
        self.0.plus(row).places_of((least.0 >> (8 * first)) as u8)
    }

    /// The columns in an order that their ranks allow.
    #[inline(always)]
    pub fn order(mut self, stacks: usize, width: usize) -> [u8; LARGEST] {
        self.settle(self.0.with(array::from_fn(|slot| slot as u8)));
        let (ranks, mut order) = (self.0.bytes(), [0; LARGEST]);
        for column in 0..stacks * width {
            let rank = usize::from(ranks[slot(column, width)] / COLUMN_RANK);
            order[rank / 4 * width + rank % 4] = column as u8;
        }
        order
    }
}

/// A row in some order, with its first cell in the highest byte. All that follows the first unlabelled
/// cell is set, since it cannot be compared yet: the same digit may come again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reading(u128);

impl Reading {
    pub const HIGHEST: Self = Self(u128::MAX);

    #[inline(always)]
    pub fn needs_label(self) -> bool {
        self.0 as u8 & UNLABELLED == UNLABELLED
    }
}

/// A bit in each cell that is unlabelled. No label has both of its high bits.
#[inline(always)]
fn unlabelled(cells: u128) -> u128 {
    cells & cells << 1 & u128::from_le_bytes([8; 16])
}

/// A network that sorts four. In each round, those whose places differ by these bits are compared.
const NETWORK: [u8; 3] = [1, 3, 1];

/// Sorts each stack from high to low, so that its least column counts most in its word.
#[inline(always)]
fn sort_columns<V: Vector>(mut columns: V) -> V {
    for flip in NETWORK {
        columns = columns.choose_bytes(partners(columns, flip), comes_first(flip));
    }
    columns
}

#[inline(always)]
fn partners<V: Vector>(vector: V, flip: u8) -> V {
    vector.pick(vector.with(array::from_fn(|slot| slot as u8 ^ flip)))
}

/// 1 in each slot that lies before its partner.
#[inline(always)]
fn comes_first(flip: u8) -> Bytes {
    array::from_fn(|slot| u8::from((slot as u8) < slot as u8 ^ flip))
}
