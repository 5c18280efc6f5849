//! Clues on a group of cells.

use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use super::builder::{Builder, Fitting, sums_to};
use crate::phrase;
use crate::phrase::Conjunction::And;
use crate::phrase::Phrase;
use crate::variant::bits::{bit, up_to};
use crate::variant::clue::{Check, no_repeat};
use crate::variant::shape::{Case, Part, Shape, Sum};
use crate::{Cell, Digit};

/// No line sums to a longer number.
const LONGEST_CIRCLE: usize = 5;

pub(super) fn sum(b: &mut Builder<'_>, cells: &[Cell], noun: Phrase, sum: u32) -> Fitting<()> {
    let check = Check::sum(&b.places(cells)?, sum, false);
    b.clue(
        b.the(noun, &check.places),
        phrase!("sum to {sum}", sum),
        [check],
    );
    Ok(())
}

pub(super) fn little_killer(b: &mut Builder<'_>, cells: &[Cell], total: u32) -> Fitting<()> {
    let is_diagonal =
        |[x, y]: &[Cell; 2]| x.row().abs_diff(y.row()) == 1 && x.column().abs_diff(y.column()) == 1;
    match cells.array_windows().all(is_diagonal) {
        true => sum(b, cells, phrase!("little killer diagonal"), total),
        false => sum(b, cells, phrase!("group"), total),
    }
}

pub(super) fn distinct(
    b: &mut Builder<'_>,
    cells: &[Cell],
    noun: Phrase,
    sum: Option<u32>,
) -> Fitting<()> {
    let places = b.places(cells)?;
    let checks = [Check::differ(&places)].into_iter();
    let checks = checks.chain(sum.map(|sum| Check::sum(&places, sum, true)));
    let demand = sum.map_or_else(no_repeat, |sum| phrase!("sum to {sum}", sum));
    b.clue(b.the(noun, &places), demand, checks);
    Ok(())
}

pub(super) fn quadruple(b: &mut Builder<'_>, cells: &[Cell], digits: &[Digit]) -> Fitting<()> {
    let (around, digits, any) = (b.at_most(4, cells)?, b.digits(digits)?, up_to(b.size));
    let check = Check::cases(&around, placements(&digits, vec![any; around.len()], any));
    let demand = phrase!("have {digits}", digits = And.list(digits));
    b.clue(b.the(phrase!("quadruple"), &around), demand, [check]);
    Ok(())
}

/// Each way to give the `digits` cells of their own, among those that still allow `any`.
fn placements(digits: &[u32], allowed: Vec<u32>, any: u32) -> Vec<Case> {
    let Some((&digit, others)) = digits.split_first() else {
        return vec![Case::of(allowed)];
    };
    let free = (0..allowed.len()).filter(|&at| allowed[at] == any);
    let cases = free.flat_map(|at| {
        let mut allowed = allowed.clone();
        allowed[at] = bit(digit);
        placements(others, allowed, any)
    });
    cases.collect()
}

pub(super) fn clones(b: &mut Builder<'_>, cells: &[Cell], copies: &[Cell]) -> Fitting<()> {
    let (cells, copies) = (b.places(cells)?, b.places(copies)?);
    if cells.len() != copies.len() {
        return Err(phrase!(
            "its lists have {first} and {second} cells",
            first = cells.len(),
            second = copies.len()
        ));
    }
    let demand = phrase!("repeat the one at {cell}", cell = b.cell(cells[0]));
    b.clue(
        b.the(phrase!("clone"), &copies),
        demand,
        b.same(&cells, &copies),
    );
    Ok(())
}

pub(super) fn arrow(b: &mut Builder<'_>, circle: &[Cell], line: &[Cell]) -> Fitting<()> {
    let places = [b.at_most(LONGEST_CIRCLE, circle)?, b.places(line)?].concat();
    let length = circle.len();
    // A digit past 9 takes two places of the circle's number, so each set of those is a case.
    // `wide` has a bit for each cell but the first, which moves no other.
    let case = |wide: u32| {
        let (mut allowed, mut weight) = (vec![up_to(b.size); places.len()], -1);
        let mut sum = Sum::of(length..places.len(), 0, false);
        for at in (0..length).rev() {
            let (is_wide, cells) = (at > 0 && wide & 1 << (at - 1) != 0, at..at + 1);
            allowed[at] = b.digits_that(|digit| at == 0 || is_wide == (digit > 9));
            sum.parts.push(Part { cells, weight });
            weight *= if is_wide { 100 } else { 10 };
        }
        (Case::of(allowed), sum)
    };
    let cases = (0..1 << (length - 1)).map(case);
    let check = match b.size <= 9 || length == 1 {
        true => Check::new(&places, Shape::Sum(case(0).1)),
        false => Check::cases(&places, cases.map(|(case, sum)| case.with(sum))),
    };
    let check = check.reading(move |digits| {
        let number = String::from_iter(digits[..length].iter().map(u32::to_string));
        sums_to(&digits[length..], Phrase::Verbatim(number))
    });
    let (start, tip) = (circle[0], line[line.len() - 1]);
    b.clue(
        phrase!("the arrow from {start} to {tip}", start, tip),
        phrase!("sum to its circle"),
        [check],
    );
    Ok(())
}
