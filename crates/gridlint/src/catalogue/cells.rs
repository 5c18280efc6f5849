//! Clues on one cell, or between two.

use alloc::vec;
use alloc::vec::Vec;

use super::builder::{Builder, Fitting, is_ratio};
use crate::phrase;
use crate::phrase::Conjunction::Or;
use crate::phrase::Phrase;
use crate::variant::clue::Check;
use crate::variant::shape::Case;
use crate::{Cell, Constraint, Digit, Edge};

pub(super) fn allow(
    b: &mut Builder<'_>,
    cell: Cell,
    demand: Phrase,
    holds: impl Fn(u32) -> bool,
) -> Fitting<()> {
    let (case, wanted) = (Case::of(vec![b.digits_that(holds)]), demand.clone());
    let check = Check::cases(&[b.place(cell)?], [case]);
    let check = check.reading(move |digits| {
        Some(phrase!(
            "must {demand}, but is {digit}",
            demand = &wanted,
            digit = digits[0]
        ))
    });
    b.clue(cell.into(), demand, [check]);
    Ok(())
}

pub(super) fn one_of(b: &mut Builder<'_>, cell: Cell, digits: &[Digit]) -> Fitting<()> {
    let digits = b.digits(digits)?;
    let demand = phrase!("be {digits}", digits = Or.list(digits.iter().copied()));
    allow(b, cell, demand, |digit| digits.contains(&digit))
}

/// Neighbours of the same `kind` are free of each other.
pub(super) fn extreme(
    b: &mut Builder<'_>,
    cell: Cell,
    kind: fn(Cell) -> Constraint,
    [noun, demand]: [Phrase; 2],
    holds: fn(u32, u32) -> bool,
) -> Fitting<()> {
    let place = b.place(cell)?;
    let neighbours = [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|step| b.step(place, step));
    let is_other = |&at: &usize| b.constraints.binary_search(&kind(b.cell(at))).is_err();
    let others = neighbours.into_iter().flatten().filter(is_other);
    let checks = Vec::from_iter(others.map(|other| b.pair([place, other], holds)));
    b.clue(b.the(noun, &[place]), demand, checks);
    Ok(())
}

pub(super) fn line_indexer(
    b: &mut Builder<'_>,
    cell: Cell,
    edge: Edge,
    noun: Phrase,
) -> Fitting<()> {
    let (place, line) = (b.place(cell)?, b.line_from(edge)?);
    indexer(b, place, &line, noun);
    Ok(())
}

pub(super) fn box_indexer(b: &mut Builder<'_>, cell: Cell) -> Fitting<()> {
    let place = b.place(cell)?;
    let tile = b.tiles().into_iter().find(|tile| tile.contains(&place));
    indexer(b, place, &tile.unwrap_or_default(), phrase!("box"));
    Ok(())
}

fn indexer(b: &mut Builder<'_>, place: usize, unit: &[usize], noun: Phrase) {
    let own = 1 + unit.iter().take_while(|&&other| other != place).count() as u32;
    let others = (1..).zip(unit).filter(|&(index, _)| index != own);
    let points = |(index, &other)| b.pair([place, other], |x, y| x != index || y == own);
    let checks = Vec::from_iter(others.map(points));
    let demand = phrase!("say where its {noun} has {own}", noun, own);
    b.clue(b.the(phrase!("indexer"), &[place]), demand, checks);
}

pub(super) fn difference(b: &mut Builder<'_>, [x, y]: [Cell; 2], by: u32) -> Fitting<()> {
    let check = b.pair([b.place(x)?, b.place(y)?], |x, y| x.abs_diff(y) == by);
    let demand = phrase!("join digits that differ by {by}", by);
    b.clue(b.the(phrase!("white dot"), &check.places), demand, [check]);
    Ok(())
}

pub(super) fn ratio(b: &mut Builder<'_>, [x, y]: [Cell; 2], times: u32) -> Fitting<()> {
    let check = b.pair([b.place(x)?, b.place(y)?], |x, y| is_ratio(x, y, times));
    let demand = phrase!("join digits in the ratio {times}", times);
    b.clue(b.the(phrase!("black dot"), &check.places), demand, [check]);
    Ok(())
}
