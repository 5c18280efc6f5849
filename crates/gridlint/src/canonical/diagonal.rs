//! The least form under diagonal rules, which leave so few symmetries that each is tried: 96 on 9×9.
//!
//! The diagonals are kept if lines that mirror each other still do, and the columns are put in the
//! order of the rows, or in its reverse.

use super::{LARGEST, Symmetry};

pub(super) fn least(values: &[u8], height: usize, width: usize) -> Symmetry {
    let size = height * width;
    let mut least: Option<Symmetry> = None;
    for_each_order(&mut [0; LARGEST], 0, [height, width], &mut |rows| {
        let mut reversed = rows;
        reversed[..size].reverse();
        for columns in [rows, reversed] {
            for transposes in [false, height == width] {
                let symmetry = Symmetry {
                    transposes,
                    rows,
                    columns,
                };
                let read = || symmetry.read(values, size);
                if least.is_none_or(|least| read().lt(least.read(values, size))) {
                    least = Some(symmetry);
                }
            }
        }
    });
    least.unwrap_or_default()
}

/// Completes an order of lines that is `settled` so far from both ends, in each way that keeps
/// mirror images, and keeps together the lines of a band and of a stack, which have these `spans`.
fn for_each_order(
    order: &mut [u8; LARGEST],
    settled: usize,
    spans: [usize; 2],
    take: &mut impl FnMut([u8; LARGEST]),
) {
    let size = spans[0] * spans[1];
    if 2 * settled >= size {
        return take(*order);
    }
    let mirror = size - 1 - settled;
    for line in 0..size {
        (order[settled], order[mirror]) = (line as u8, (size - 1 - line) as u8);
        let fits = |place: usize| {
            let other = usize::from(order[place]);
            let keeps = |span| (place / span == settled / span) == (other / span == line / span);
            (other == line) == (place == settled) && spans.into_iter().all(keeps)
        };
        if (0..=settled).chain(mirror..size).all(fits) {
            for_each_order(order, settled + 1, spans, take);
        }
    }
}
