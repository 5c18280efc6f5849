//! A head start for solved classic boards, where all 23,328 ways to begin read as `123456789`.
//!
//! A digit's label is then the place of its column in the first row. The second row is least if it
//! starts `45`: two columns of a stack whose digits lie, in the first row, in one other stack. Such a
//! pair puts all the columns but two in order.

use alloc::vec::Vec;
use core::array;

use super::search::Search;
use super::vector::Vector;
use super::{Symmetry, members};

type Line = [u8; 9];

#[inline(always)]
pub(super) fn least<V: Vector>(kind: V, values: &[u8; 81]) -> Symmetry {
    let lines: [Line; 18] = array::from_fn(|line| match line.checked_sub(9) {
        None => array::from_fn(|at| values[9 * line + at]),
        Some(column) => array::from_fn(|at| values[9 * at + column]),
    });
    let mut openings = Openings {
        least: u64::MAX,
        all: Vec::with_capacity(32),
    };
    for first in 0..18 {
        let column_of = inverse(&lines[first]);
        for turn in [1, 2] {
            let [second, third] =
                [turn, 3 - turn].map(|turn| usize::from(neighbour(first as u8, turn)));
            let above = lines[second].map(&column_of);
            openings.offer_band([first, second, third], &above);
        }
    }
    let mut search = Search::<V, 3, 3>::new(kind, values);
    for (band, columns) in &openings.all {
        search.offer_opening(*band, columns);
    }
    search.finish(3, 9)
}

/// The bands, each with an order of the columns, whose second row reads as `least`.
struct Openings {
    /// Four bits for each cell, with labels from 0.
    least: u64,
    all: Vec<([usize; 3], Line)>,
}

impl Openings {
    /// Offers each order of the columns in which the second row starts `45`, and may be least.
    /// `above` has, for each of that row's cells, the column of the same digit in the first row.
    #[inline(always)]
    fn offer_band(&mut self, band: [usize; 3], above: &Line) {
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
                let start = 0x3460 - 0x10 * u64::from(is_whole) + u64::from(fourth);
                if start <= self.least >> 20 {
                    let g = if is_whole { over(d) } else { over(c) };
                    let (h, i) = (neighbour(g, 1), neighbour(g, 2));
                    self.offer(band, above, [a, b, c, d, e, f, g, h, i]);
                    self.offer(band, above, [a, b, c, d, e, f, g, i, h]);
                }
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, band: [usize; 3], above: &Line, columns: Line) {
        let place_of = inverse(&columns);
        let labels = columns
            .iter()
            .map(|&column| place_of(above[usize::from(column)]));
        let reading = labels.fold(0, |all, label| all << 4 | u64::from(label));
        if reading < self.least {
            self.least = reading;
            self.all.clear();
        }
        if reading == self.least {
            self.all.push((band, columns));
        }
    }
}

/// The line that comes so many `turns` after `line`, going round its band or stack.
#[inline(always)]
fn neighbour(line: u8, turns: u8) -> u8 {
    let within = line % 3;
    line - within + (within + turns) % 3
}

/// Tells where each value is.
#[inline(always)]
fn inverse(values: &Line) -> impl Fn(u8) -> u8 + use<> {
    let places = (0..)
        .zip(values)
        .fold(0_u64, |all, (place, value)| all | place << (4 * value));
    move |value| (places >> (4 * value)) as u8 & 0xF
}
