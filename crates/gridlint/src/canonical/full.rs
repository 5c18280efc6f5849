//! The least form of a solved classic board, where all 23,328 ways to begin read as `123456789`.
//!
//! A digit's label is then the place of its column in the first row. The second row is least if it
//! starts `45`: two columns of a stack whose digits lie, in the first row, in one other stack. Such a
//! pair puts all the columns but two in order, and the first column then puts the rows in order.

use core::array;
use core::cmp::Ordering;

use super::Symmetry;
use super::bits::members;
use super::vector::{Bytes, Vector};

type Line = [u8; 9];

/// Which form a search ends at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Least,
    /// The first that it meets. The more symmetric a board is, the fewer its equivalents share.
    #[cfg_attr(
        not(all(feature = "audit", feature = "std")),
        expect(dead_code, reason = "only audits need it")
    )]
    First,
}

#[inline(always)]
pub(super) fn search<V: Vector>(kind: V, values: &[u8; 81], goal: Goal) -> Symmetry {
    let mut least = Least {
        kind,
        goal,
        readings: [u128::MAX; 8],
        symmetry: Symmetry::default(),
    };
    for (transposes, down, across) in [(false, 9, 1), (true, 1, 9)] {
        let mut rows = [Bytes::default(); 9];
        for (row, cells) in rows.iter_mut().enumerate() {
            for (column, cell) in cells[..9].iter_mut().enumerate() {
                *cell = values[row * down + column * across];
            }
        }
        for first in 0..9 {
            let column_of = inverse(&rows[usize::from(first)][..9]);
            for turn in [1, 2] {
                least.offer_band(&Opening {
                    transposes,
                    rows: &rows,
                    band: [first, neighbour(first, turn), neighbour(first, 3 - turn)],
                    column_of: &column_of,
                });
                if goal != Goal::Least && least.readings[0] < u128::MAX {
                    return least.symmetry;
                }
            }
        }
    }
    least.symmetry
}

/// A board, and the three rows that are to come first.
struct Opening<'a> {
    transposes: bool,
    rows: &'a [Bytes; 9],
    band: [u8; 3],
    /// Where each digit lies in the first of them.
    column_of: &'a Bytes,
}

impl Opening<'_> {
    #[inline(always)]
    fn row(&self, row: u8) -> &Bytes {
        &self.rows[usize::from(row)]
    }

    #[inline(always)]
    fn leads_to(&self, symmetry: &Symmetry) -> bool {
        symmetry.transposes == self.transposes && symmetry.rows.starts_with(&self.band)
    }

    /// All the rows, with those of the other bands in the order of their `key`.
    #[inline(always)]
    fn order_of_rows(&self, key: impl Fn(u8) -> u8) -> Line {
        let sorted = |turns| {
            let start = (self.band[0] / 3 + turns) % 3 * 3;
            let [a, b, c] = [start, start + 1, start + 2].map(|row| key(row) << 4 | row);
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            [low, a ^ b ^ c ^ low ^ high, high]
        };
        let (one, other) = (sorted(1), sorted(2));
        let bands = if one[0] < other[0] {
            [self.band, one, other]
        } else {
            [self.band, other, one]
        };
        array::from_fn(|at| bands[at / 3][at % 3] & 0xF)
    }
}

/// The least form so far.
struct Least<V> {
    kind: V,
    goal: Goal,
    /// Each row but the first, with labels from 0, and its first cell in the highest byte.
    readings: [u128; 8],
    symmetry: Symmetry,
}

impl<V: Vector> Least<V> {
    /// Offers each order of the columns in which the second row starts `45`, and may be least.
    #[inline(always)]
    fn offer_band(&mut self, opening: &Opening<'_>) {
        // For each cell of the second row, the column of the same digit in the first.
        let second = self.kind.with(*opening.row(opening.band[1]));
        let above = self.kind.with(*opening.column_of).pick(second).bytes();
        let over = |column: u8| above[usize::from(column)];
        let follows_pair = |c| over(neighbour(c, 1)) / 3 == over(neighbour(c, 2)) / 3;
        let thirds = (0..9).fold(0, |set, c| set | u32::from(follows_pair(c)) << c);
        for c in members(thirds).map(|c| c as u8) {
            for turn in [1, 2] {
                let (a, b) = (neighbour(c, turn), neighbour(c, 3 - turn));
                let (d, e) = (over(a), over(b));
                let f = d / 3 * 9 + 3 - d - e;
                let is_whole = over(c) == f;
                // The first four cells are known by now, and rule out most orders.
                let fourth = 6
                    - 6 * u8::from(over(d) == a)
                    - 5 * u8::from(over(d) == b)
                    - 4 * u8::from(over(d) == c);
                let start = u32::from_be_bytes([3, 4, 6 - u8::from(is_whole), fourth]);
                if start <= (self.readings[0] >> 96) as u32 {
                    let g = if is_whole { over(d) } else { over(c) };
                    let (h, i) = (neighbour(g, 1), neighbour(g, 2));
                    for [h, i] in [[h, i], [i, h]] {
                        let is_tie = self.offer(opening, [a, b, c, d, e, f, g, h, i]).is_eq();
                        // A symmetry of the board then turns an earlier opening into this one.
                        if self.goal != Goal::Least || (is_tie && !opening.leads_to(&self.symmetry))
                        {
                            return;
                        }
                    }
                }
            }
        }
    }

    /// Returns how the form with these `columns` compares with the least before it.
    #[inline(always)]
    fn offer(&mut self, opening: &Opening<'_>, columns: Line) -> Ordering {
        let kind = self.kind;
        let labels = kind
            .with(inverse(&columns))
            .pick(kind.with(*opening.column_of));
        let order = kind.with(array::from_fn(|slot| columns[(15 - slot).min(8)]));
        let read = |row| {
            let labelled = labels.pick(kind.with(*opening.row(row)));
            u128::from_le_bytes(labelled.pick(order).bytes())
        };
        if read(opening.band[1]) > self.readings[0] {
            return Ordering::Greater;
        }
        let rows = opening.order_of_rows(|row| (read(row) >> 120) as u8);
        let mut ordering = Ordering::Equal;
        for (&row, least) in rows[1..].iter().zip(&mut self.readings) {
            let reading = read(row);
            ordering = ordering.then(reading.cmp(least));
            if ordering.is_gt() {
                break;
            }
            *least = reading;
        }
        if ordering.is_lt() {
            let from_one = kind.with(array::from_fn(|digit| u8::from(digit > 0)));
            self.symmetry = Symmetry {
                transposes: opening.transposes,
                rows,
                columns,
                labels: labels.set(0, 0).plus(from_one).bytes(),
            };
        }
        ordering
    }
}

/// The line that comes so many `turns` after `line`, going round its band or stack.
#[inline(always)]
fn neighbour(line: u8, turns: u8) -> u8 {
    let within = line % 3;
    line - within + (within + turns) % 3
}

/// Where each value is.
#[inline(always)]
fn inverse(values: &[u8]) -> Bytes {
    let mut places = Bytes::default();
    for (place, &value) in (0..).zip(values) {
        places[usize::from(value & 0xF)] = place;
    }
    places
}
