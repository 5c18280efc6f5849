//! What each constraint means, in shapes and in words.

use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use super::bits::{bit, up_to};
use super::builder::{Builder, Fitting, parts, sums_to};
use super::clue::Check;
use super::shape::{Case, Shape, Sum, seen};
use super::{Constraint, Edge};
use crate::Cell;
use crate::words::listed;

const KNIGHT: [(isize, isize); 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];
const CORNERS: [(isize, isize); 2] = [(1, -1), (1, 1)];
const NEIGHBOURS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
/// No line sums to a longer number.
const LONGEST_PILL: usize = 5;

pub(super) fn add(constraint: &Constraint, b: &mut Builder<'_>) -> Fitting<()> {
    use Constraint::*;
    let size = b.size;
    match *constraint {
        AntiKnight => apart(b, "cells a knight's move apart", &KNIGHT),
        AntiKing => apart(b, "cells that touch at a corner", &CORNERS),
        DisjointGroups => {
            let tiles = b.tiles();
            for place in 0..size as usize {
                let group = Vec::from_iter(tiles.iter().map(|tile| tile[place]));
                b.clue(b.the("disjoint group", &group), "", [Check::differ(&group)]);
            }
        }
        NonConsecutive => unmarked(b, "dot", dot, "not be consecutive", |x, y| {
            x.abs_diff(y) != 1
        }),
        NegativeRatio => {
            let used = b.constraints.iter().filter_map(|other| match *other {
                Ratio(_, times) if times <= size => Some(times),
                _ => None,
            });
            let banned = BTreeSet::from_iter(used.chain([2]));
            let demand = format!("not be in the ratio {}", numbers(&banned, "or"));
            let holds = |x, y| !banned.iter().any(|&times| is_ratio(x, y, times));
            unmarked(b, "dot", dot, &demand, holds);
        }
        NegativeXv => {
            let letter = |other: &Constraint| match *other {
                X(cells) | V(cells) => Some(cells),
                _ => None,
            };
            let holds = |x, y| x + y != 10 && x + y != 5;
            unmarked(b, "X or V", letter, "not sum to 10 or 5", holds);
        }
        // They are units.
        FallingDiagonal | RisingDiagonal => {}

        Even(cell) => one_cell(b, cell, "be even", |digit| digit % 2 == 0)?,
        Odd(cell) => one_cell(b, cell, "be odd", |digit| digit % 2 == 1)?,
        OneOf(cell, ref digits) => {
            let digits = b.digits(digits)?;
            let demand = format!("be {}", numbers(&digits, "or"));
            one_cell(b, cell, &demand, |digit| digits.contains(&digit))?;
        }
        Maximum(cell) => extreme(b, cell, Maximum, "be above its neighbours", |x, y| x > y)?,
        Minimum(cell) => extreme(b, cell, Minimum, "be below its neighbours", |x, y| x < y)?,
        RowIndexer(cell) => indexer(b, cell, b.line_from(Edge::Top(cell.column())), "column")?,
        ColumnIndexer(cell) => indexer(b, cell, b.line_from(Edge::Left(cell.row())), "row")?,
        BoxIndexer(cell) => {
            let place = b.place(cell)?;
            let tile = b.tiles().into_iter().find(|tile| tile.contains(&place));
            indexer(b, cell, Ok(tile.unwrap_or_default()), "box")?;
        }

        Difference(cells, by) => {
            let demand = format!("join digits that differ by {by}");
            two_cells(b, cells, "white dot", demand, |x, y| x.abs_diff(y) == by)?;
        }
        Ratio(cells, times) => {
            let demand = format!("join digits in the ratio {times}");
            two_cells(b, cells, "black dot", demand, |x, y| is_ratio(x, y, times))?;
        }
        X(cells) => summed(b, &cells, "X", 10)?,
        V(cells) => summed(b, &cells, "V", 5)?,

        Cage(ref cells, None) => distinct(b, cells, "cage")?,
        Cage(ref cells, Some(sum)) => {
            let cage = b.places(cells)?;
            let checks = [Check::differ(&cage), Check::sum(&cage, sum, true)];
            b.clue(b.the("cage", &cage), format!("sum to {sum}"), checks);
        }
        ExtraRegion(ref cells) => distinct(b, cells, "extra region")?,
        Region(ref cells) => distinct(b, cells, "region")?,
        LittleKiller(ref cells, sum) => summed(b, cells, "little killer diagonal", sum)?,
        Quadruple(ref cells, ref digits) => {
            let (around, digits) = (b.at_most(4, cells)?, b.digits(digits)?);
            let cases = placements(&digits, vec![up_to(size); around.len()], up_to(size));
            let demand = format!("have {}", numbers(&digits, "and"));
            b.clue(
                b.the("quadruple", &around),
                demand,
                [Check::cases(&around, cases)],
            );
        }
        Clones(ref cells, ref copies) => {
            let (first, second) = (b.places(cells)?, b.places(copies)?);
            if first.len() != second.len() {
                return Err(format!(
                    "{} cells have {} clones",
                    first.len(),
                    second.len()
                ));
            }
            let checks = same(b, &first, second.iter());
            b.clue(
                b.the("clone", &second),
                format!("repeat {}", b.the("one", &first)),
                checks,
            );
        }
        Arrow(ref circle, ref cells) => {
            let (circle, line) = (b.at_most(LONGEST_PILL, circle)?, b.places(cells)?);
            b.clue(
                b.the("arrow", &circle),
                "sum to its circle",
                [arrow(b, &circle, &line)],
            );
        }

        Thermometer(ref cells) => along(b, cells, "thermometer", "rise", |b, line| {
            let mut checks = b.steps(line, |x, y| x < y);
            checks.push(Check::differ(line));
            checks
        })?,
        Palindrome(ref cells) => along(
            b,
            cells,
            "palindrome",
            "read the same both ways",
            |b, line| same(b, &line[..line.len() / 2], line.iter().rev()),
        )?,
        Renban(ref cells) => along(
            b,
            cells,
            "renban line",
            "be a run of consecutive digits",
            |_, line| {
                let line = each_once(line);
                let length = line.len() as u32;
                let runs = (0..(size + 1).saturating_sub(length)).map(|skipped| {
                    let sum = length * skipped + length * (length + 1) / 2;
                    Case::of(vec![up_to(length) << skipped; line.len()]).with(Sum::of(
                        0..line.len(),
                        sum,
                        true,
                    ))
                });
                vec![Check::differ(&line), Check::cases(&line, runs)]
            },
        )?,
        Nabner(ref cells) => along(
            b,
            cells,
            "nabner line",
            "have no consecutive digits",
            |b, line| {
                let line = each_once(line);
                let mut checks = vec![Check::differ(&line)];
                // A longer line must repeat a digit anyway.
                for (at, &last) in line.iter().enumerate().take(size as usize) {
                    let apart = |&first| b.pair([first, last], |x, y| x.abs_diff(y) > 1);
                    checks.extend(line[..at].iter().map(apart));
                }
                checks
            },
        )?,
        Whispers(ref cells, by) => along(
            b,
            cells,
            "whisper line",
            &format!("step by at least {by}"),
            |b, line| b.steps(line, |x, y| x.abs_diff(y) >= by),
        )?,
        Between(ref cells) => along(
            b,
            cells,
            "between line",
            "stay between its ends",
            |b, line| vec![b.ends(line, |_, _| true, |low, high, x| low < x && x < high)],
        )?,
        Lockout(ref cells) => {
            let demand = format!("stay outside ends that differ by at least {}", size / 2);
            along(b, cells, "lockout line", &demand, |b, line| {
                let are_apart = |x: u32, y| x.abs_diff(y) >= size / 2;
                vec![b.ends(line, are_apart, |low, high, x| x < low || high < x)]
            })?;
        }
        Entropic(ref cells) => along(
            b,
            cells,
            "entropic line",
            "take low, middle and high digits in turn",
            |b, line| {
                let third = (size + 1) / 3;
                vec![b.cycle(line, |x| u32::from(x > third) + u32::from(x > size - third))]
            },
        )?,
        Modular(ref cells) => along(
            b,
            cells,
            "modular line",
            "take the three remainders by 3 in turn",
            |b, line| vec![b.cycle(line, |x| x % 3)],
        )?,
        RegionSum(ref cells) => along(
            b,
            cells,
            "region sum line",
            "have one sum in each region",
            |b, line| {
                let visits = line.chunk_by(|&x, &y| b.tile_of(x) == b.tile_of(y));
                let are_distinct = each_once(line).len() == line.len();
                b.equal_sums(&Vec::from_iter(visits), are_distinct)
            },
        )?,
        Zipper(ref cells) => along(
            b,
            cells,
            "zipper line",
            "have one sum in each pair",
            |b, line| {
                let pair = |at: usize| each_of_both_ends(line, at);
                let pairs = Vec::from_iter((0..line.len().div_ceil(2)).rev().map(pair));
                b.equal_sums(&Vec::from_iter(pairs.iter().map(Vec::as_slice)), false)
            },
        )?,
        DoubleArrow(ref cells) => along(
            b,
            cells,
            "double arrow",
            "sum to the same as its ends",
            |b, line| match &line[1..line.len() - 1] {
                [] => Vec::new(),
                inner => b.equal_sums(&[&each_of_both_ends(line, 0), inner], false),
            },
        )?,

        Sandwich(edge, sum) => {
            let check = sandwich(&b.line_from(edge)?, sum);
            b.clue(
                format!("the sandwich {edge}"),
                format!("sum to {sum} between 1 and {size}"),
                [check],
            );
        }
        Skyscraper(edge, count) => {
            let check = Check::new(&b.line_from(edge)?, Shape::Skyline(count))
                .reading(move |digits| Some(format!("sees {}, not {count}", seen(digits))));
            b.clue(
                format!("the skyscraper clue {edge}"),
                format!("see {count}"),
                [check],
            );
        }
        XSum(edge, sum) => {
            let line = b.line_from(edge)?;
            let cases = (1..=size).map(|count| {
                let mut allowed = vec![up_to(size); line.len()];
                allowed[0] = bit(count);
                Case::of(allowed).with(Sum::of(0..count as usize, sum, true))
            });
            let check = Check::cases(&line, cases)
                .reading(move |digits| sums_to(&digits[..digits[0] as usize], sum));
            b.clue(
                format!("the X-sum {edge}"),
                format!("sum to {sum}"),
                [check],
            );
        }
    }
    Ok(())
}

fn apart(b: &mut Builder<'_>, subject: &'static str, steps: &[(isize, isize)]) {
    for pair in b.pairs(steps) {
        b.clue(subject, "", [Check::differ(&pair)]);
    }
}

fn dot(constraint: &Constraint) -> Option<[Cell; 2]> {
    match *constraint {
        Constraint::Difference(cells, _) | Constraint::Ratio(cells, _) => Some(cells),
        _ => None,
    }
}

/// For all neighbours that have no mark between them.
fn unmarked(
    b: &mut Builder<'_>,
    noun: &str,
    mark: fn(&Constraint) -> Option<[Cell; 2]>,
    demand: &str,
    holds: impl Fn(u32, u32) -> bool,
) {
    let marked = BTreeSet::from_iter(b.constraints.iter().filter_map(mark));
    let subject = match marked.len() {
        0 => "neighbours".to_string(),
        _ => format!("neighbours with no {noun}"),
    };
    for pair in b.pairs(&NEIGHBOURS[..2]) {
        if !marked.contains(&pair.map(|place| b.cell(place))) {
            b.clue(subject.clone(), demand.to_string(), [b.pair(pair, &holds)]);
        }
    }
}

fn one_cell(
    b: &mut Builder<'_>,
    cell: Cell,
    demand: &str,
    holds: impl Fn(u32) -> bool,
) -> Fitting<()> {
    let (case, wanted) = (Case::of(vec![b.digits_that(holds)]), demand.to_string());
    let check = Check::cases(&[b.place(cell)?], [case]);
    let check = check.reading(move |digits| Some(format!("must {wanted}, but is {}", digits[0])));
    b.clue(cell.to_string(), demand.to_string(), [check]);
    Ok(())
}

fn extreme(
    b: &mut Builder<'_>,
    cell: Cell,
    kind: fn(Cell) -> Constraint,
    demand: &'static str,
    holds: fn(u32, u32) -> bool,
) -> Fitting<()> {
    let place = b.place(cell)?;
    let neighbours = NEIGHBOURS.iter().filter_map(|&step| b.step(place, step));
    let others = neighbours.filter(|&at| b.constraints.binary_search(&kind(b.cell(at))).is_err());
    let checks = Vec::from_iter(others.map(|other| b.pair([place, other], holds)));
    b.clue(b.the(b.rule, &[place]), demand, checks);
    Ok(())
}

fn indexer(b: &mut Builder<'_>, cell: Cell, unit: Fitting<Vec<usize>>, noun: &str) -> Fitting<()> {
    let (place, unit) = (b.place(cell)?, unit?);
    let own = 1 + unit.iter().take_while(|&&other| other != place).count() as u32;
    let others = (1..).zip(unit).filter(|&(index, _)| index != own);
    let points = |(index, other)| b.pair([place, other], |x, y| x != index || y == own);
    let checks = Vec::from_iter(others.map(points));
    b.clue(
        b.the("indexer", &[place]),
        format!("say where its {noun} has {own}"),
        checks,
    );
    Ok(())
}

fn two_cells(
    b: &mut Builder<'_>,
    [first, second]: [Cell; 2],
    noun: &str,
    demand: String,
    holds: impl Fn(u32, u32) -> bool,
) -> Fitting<()> {
    let pair = [b.place(first)?, b.place(second)?];
    b.clue(b.the(noun, &pair), demand, [b.pair(pair, holds)]);
    Ok(())
}

fn summed(b: &mut Builder<'_>, cells: &[Cell], noun: &str, sum: u32) -> Fitting<()> {
    let places = b.places(cells)?;
    b.clue(
        b.the(noun, &places),
        format!("sum to {sum}"),
        [Check::sum(&places, sum, false)],
    );
    Ok(())
}

fn distinct(b: &mut Builder<'_>, cells: &[Cell], noun: &str) -> Fitting<()> {
    let places = b.places(cells)?;
    b.clue(b.the(noun, &places), "", [Check::differ(&places)]);
    Ok(())
}

fn along(
    b: &mut Builder<'_>,
    cells: &[Cell],
    noun: &str,
    demand: &str,
    checks: impl Fn(&Builder<'_>, &[usize]) -> Vec<Check>,
) -> Fitting<()> {
    let line = b.line(cells)?;
    b.clue(b.the(noun, &line), demand.to_string(), checks(b, &line));
    Ok(())
}

fn same<'p>(
    b: &Builder<'_>,
    first: &[usize],
    second: impl Iterator<Item = &'p usize>,
) -> Vec<Check> {
    Vec::from_iter((first.iter().zip(second)).map(|(&x, &y)| b.pair([x, y], |x, y| x == y)))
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

/// A digit past 9 takes two places of a pill's number, so there is a case for each set of those.
fn arrow(b: &Builder<'_>, circle: &[usize], line: &[usize]) -> Check {
    let (length, places) = (circle.len(), [circle, line].concat());
    let case = |wide: u32| {
        let (mut allowed, mut weight) = (vec![up_to(b.size); places.len()], -1);
        let mut sum = Sum::of(length..places.len(), 0, false);
        for at in (0..length).rev() {
            let is_wide = wide << 1 >> at & 1 == 1;
            allowed[at] = b.digits_that(|digit| at == 0 || is_wide == (digit > 9));
            sum.parts.extend(parts(at..at + 1, weight, true));
            weight *= if is_wide { 100 } else { 10 };
        }
        (allowed, sum)
    };
    let check = match b.size <= 9 || length == 1 {
        true => Check::new(&places, Shape::Sum(case(0).1)),
        false => {
            let cases = (0..1 << (length - 1)).map(case);
            Check::cases(
                &places,
                cases.map(|(allowed, sum)| Case::of(allowed).with(sum)),
            )
        }
    };
    check.reading(move |digits| {
        let number = String::from_iter(digits[..length].iter().map(u32::to_string));
        sums_to(&digits[length..], number)
    })
}

fn sandwich(line: &[usize], sum: u32) -> Check {
    let size = line.len() as u32;
    let crusts = bit(1) | bit(size);
    let spans = (0..line.len()).flat_map(|last| (0..last).map(move |first| (first, last)));
    let cases = spans.map(|(first, last)| {
        let mut allowed = vec![up_to(size) & !crusts; line.len()];
        (allowed[first], allowed[last]) = (crusts, crusts);
        Case::of(allowed).with(Sum::of(first..last + 1, sum.saturating_add(1 + size), true))
    });
    Check::cases(line, cases).reading(move |digits| {
        let pieces = Vec::from_iter(digits.split(|&digit| digit == 1 || digit == size));
        let has_crusts = pieces.len() == 3 && digits.contains(&1) && digits.contains(&size);
        has_crusts.then(|| sums_to(pieces[1], sum))?
    })
}

fn is_ratio(x: u32, y: u32, times: u32) -> bool {
    x.saturating_mul(times) == y || y.saturating_mul(times) == x
}

/// A line may cross itself, and a cell does not repeat its own digit.
fn each_once(line: &[usize]) -> Vec<usize> {
    Vec::from_iter(BTreeSet::from_iter(line.iter().copied()))
}

/// The cells so far from each end, or the one in the middle.
fn each_of_both_ends(line: &[usize], distance: usize) -> Vec<usize> {
    let indices = each_once(&[distance, line.len() - 1 - distance]);
    indices.into_iter().map(|at| line[at]).collect()
}

fn numbers<'n>(numbers: impl IntoIterator<Item = &'n u32>, conjunction: &str) -> String {
    listed(
        &Vec::from_iter(numbers.into_iter().map(u32::to_string)),
        conjunction,
    )
}
