//! The least form under diagonal rules, which leave so few symmetries that each is tried: 96 on 9×9.
//!
//! The diagonals are kept if lines that mirror each other still do, and the columns are put in the
//! order of the rows, or in its reverse.

use super::symmetry::{LARGEST, Symmetry};

pub(super) fn least(values: &[u8], height: usize, width: usize) -> Symmetry {
    let size = height * width;
    let (mut least, mut form) = (Symmetry::default(), [u8::MAX; LARGEST * LARGEST]);
    for_each_order(&mut [0; LARGEST], 0, [height, width], &mut |rows| {
        let mut reversed = rows;
        reversed[..size].reverse();
        for columns in [rows, reversed] {
            for transposes in [false, height == width] {
                let unlabelled = Symmetry {
                    transposes,
                    rows,
                    columns,
                    labels: [0; 16],
                };
                least = lower(unlabelled, values, size, &mut form).unwrap_or(least);
            }
        }
    });
    least
}

/// Labels the digits as `symmetry` meets them. Gives it back, with what it reads in `form`, unless
/// that was less already.
fn lower(mut symmetry: Symmetry, values: &[u8], size: usize, form: &mut [u8]) -> Option<Symmetry> {
    let (mut last, mut is_lower) = (0, false);
    for (row, cells) in form.chunks_exact_mut(size).take(size).enumerate() {
        for (cell, source) in cells.iter_mut().zip(symmetry.sources(row, size)) {
            let label = &mut symmetry.labels[usize::from(values[source])];
            if *label == 0 && values[source] != 0 {
                last += 1;
                *label = last;
            }
            is_lower |= *label < *cell;
            if !is_lower && *label > *cell {
                return None;
            }
            *cell = *label;
        }
    }
    Some(symmetry)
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
