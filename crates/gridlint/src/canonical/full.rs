//! A head start for solved classic boards, where all 23,328 ways to begin read as `123456789`.
//!
//! A digit's label is then the place of its column in the first row. The second row is least if it
//! starts `45`: two columns of a stack whose digits lie, in the first row, in one other stack. Such a
//! pair puts all the columns but two in order.

use alloc::vec::Vec;

use super::Symmetry;
use super::layout::Row;
use super::search::Search;

type Columns = [u8; 9];

pub(super) fn least(values: &[u8]) -> Symmetry {
    let mut search = Search::<3, 3>::new(values);
    let (mut least, mut openings) = (u64::MAX, Vec::with_capacity(32));
    for first in 0..18 {
        let column_of = inverse(&search.lines[first]);
        for turn in [1, 2] {
            let [second, third] = [turn, 3 - turn].map(|turn| neighbour(first as u8, turn).into());
            let row: &Row = &search.lines[second];
            let above = row.map(|digit| column_of[usize::from(digit & 0xF)]);
            for_each_order(&above, |columns| {
                let place_of = inverse(&columns);
                let label = |&column: &u8| place_of[usize::from(above[usize::from(column)] & 0xF)];
                let reading = columns
                    .iter()
                    .fold(0, |all, column| all << 4 | u64::from(label(column)));
                if reading < least {
                    least = reading;
                    openings.clear();
                }
                if reading == least {
                    openings.push(([first, second, third], columns));
                }
            });
        }
    }
    for (band, columns) in &openings {
        search.offer_opening(*band, columns);
    }
    search.finish(3, 9)
}

/// Gives each order of the columns in which the second row starts `45`, and may be least.
/// `above` has, for each of that row's cells, the column of the same digit in the first row.
#[inline(always)]
fn for_each_order(above: &Columns, mut take: impl FnMut(Columns)) {
    let above = |column: u8| above[usize::from(column)];
    for c in 0..9 {
        let (a, b) = (neighbour(c, 1), neighbour(c, 2));
        if above(a) / 3 != above(b) / 3 {
            continue;
        }
        for (a, b) in [(a, b), (b, a)] {
            let (d, e) = (above(a), above(b));
            let f = d / 3 * 9 + 3 - d - e;
            let g = if above(c) == f { above(d) } else { above(c) };
            let (h, i) = (neighbour(g, 1), neighbour(g, 2));
            take([a, b, c, d, e, f, g, h, i]);
            take([a, b, c, d, e, f, g, i, h]);
        }
    }
}

/// The line that comes so many `turns` after `line`, going round its band or stack.
#[inline(always)]
fn neighbour(line: u8, turns: u8) -> u8 {
    line / 3 * 3 + (line + turns) % 3
}

/// Where each value is.
#[inline(always)]
fn inverse(values: &[u8; 9]) -> [u8; 16] {
    let mut places = [0; 16];
    for (place, &value) in (0..).zip(values) {
        places[usize::from(value & 0xF)] = place;
    }
    places
}
