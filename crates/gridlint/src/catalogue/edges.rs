//! Clues outside the board, each about a whole row or column.

use alloc::vec;
use alloc::vec::Vec;

use super::builder::{Builder, Fitting, sums_to};
use crate::Edge;
use crate::phrase;
use crate::variant::bits::{bit, up_to};
use crate::variant::clue::Check;
use crate::variant::shape::{Case, Shape, Sum, seen};

pub(super) fn sandwich(b: &mut Builder<'_>, edge: Edge, sum: u32) -> Fitting<()> {
    let (line, size) = (b.line_from(edge)?, b.size);
    let (crusts, with_crusts) = (bit(1) | bit(size), sum.saturating_add(1 + size));
    let places = (0..line.len()).flat_map(|low| (0..line.len()).map(move |high| (low, high)));
    let cases = places.filter(|(low, high)| low != high).map(|(low, high)| {
        let mut allowed = vec![up_to(size) & !crusts; line.len()];
        (allowed[low], allowed[high]) = (bit(1), bit(size));
        Case::of(allowed).with(Sum::of(low.min(high)..low.max(high) + 1, with_crusts, true))
    });
    let check = Check::cases(&line, cases).reading(move |digits| {
        let pieces = Vec::from_iter(digits.split(|&digit| digit == 1 || digit == size));
        let has_crusts = pieces.len() == 3 && digits.contains(&1) && digits.contains(&size);
        has_crusts.then(|| sums_to(pieces[1], sum))?
    });
    let demand = phrase!("sum to {sum} between 1 and {size}", sum, size);
    b.clue(phrase!("the sandwich {edge}", edge), demand, [check]);
    Ok(())
}

pub(super) fn skyscraper(b: &mut Builder<'_>, edge: Edge, count: u32) -> Fitting<()> {
    let check = Check::new(&b.line_from(edge)?, Shape::Skyline(count));
    let check = check.reading(move |digits| {
        Some(phrase!(
            "sees {seen}, not {count}",
            seen = seen(digits),
            count
        ))
    });
    let subject = phrase!("the skyscraper clue {edge}", edge);
    b.clue(subject, phrase!("see {count}", count), [check]);
    Ok(())
}

pub(super) fn x_sum(b: &mut Builder<'_>, edge: Edge, sum: u32) -> Fitting<()> {
    let line = b.line_from(edge)?;
    let cases = (1..=b.size).map(|count| {
        let mut allowed = vec![up_to(b.size); line.len()];
        allowed[0] = bit(count);
        Case::of(allowed).with(Sum::of(0..count as usize, sum, true))
    });
    let check = Check::cases(&line, cases);
    let check = check.reading(move |digits| sums_to(&digits[..digits[0] as usize], sum));
    let subject = phrase!("the X-sum {edge}", edge);
    b.clue(subject, phrase!("sum to {sum}", sum), [check]);
    Ok(())
}
