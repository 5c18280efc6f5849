//! Clues along a line.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use super::builder::{Builder, Fitting};
use crate::phrase;
use crate::phrase::Phrase;
use crate::variant::bits::{bit, up_to};
use crate::variant::clue::Check;
use crate::variant::shape::{Case, Sum};
use crate::{Cell, Digit, DigitSet};

/// What the line must do, in words and as checks.
type Demand = (Phrase, Vec<Check>);

pub(super) fn along(
    b: &mut Builder<'_>,
    cells: &[Cell],
    noun: Phrase,
    rule: impl Fn(&Builder<'_>, &[usize]) -> Demand,
) -> Fitting<()> {
    let line = b.line(cells)?;
    let (demand, checks) = rule(b, &line);
    b.clue(b.the(noun, &line), demand, checks);
    Ok(())
}

pub(super) fn thermometer(b: &Builder<'_>, line: &[usize]) -> Demand {
    let mut checks = steps(b, line, |x, y| x < y);
    // It follows, but the solver would not see that.
    checks.push(Check::differ(line));
    (phrase!("rise"), checks)
}

pub(super) fn whispers(b: &Builder<'_>, line: &[usize], by: u32) -> Demand {
    let checks = steps(b, line, |x, y| x.abs_diff(y) >= by);
    (phrase!("step by at least {by}", by), checks)
}

pub(super) fn palindrome(b: &Builder<'_>, line: &[usize]) -> Demand {
    let checks = b.same(&line[..line.len() / 2], line.iter().rev());
    (phrase!("read the same both ways"), checks)
}

pub(super) fn renban(b: &Builder<'_>, line: &[usize]) -> Demand {
    let line = each_once(line);
    let length = line.len() as u32;
    let runs = (0..(b.size + 1).saturating_sub(length)).map(|skipped| {
        let total = length * skipped + length * (length + 1) / 2;
        let run = Case::of(vec![up_to(length) << skipped; line.len()]);
        run.with(Sum::of(0..line.len(), total, true))
    });
    let checks = vec![Check::differ(&line), Check::cases(&line, runs)];
    (phrase!("be a run of consecutive digits"), checks)
}

pub(super) fn nabner(b: &Builder<'_>, line: &[usize]) -> Demand {
    let line = each_once(line);
    let mut checks = vec![Check::differ(&line)];
    // A longer line must repeat a digit anyway.
    for (at, &last) in line.iter().enumerate().take(b.size as usize) {
        let apart = |&first| b.pair([first, last], |x, y| x.abs_diff(y) > 1);
        checks.extend(line[..at].iter().map(apart));
    }
    (phrase!("have no consecutive digits"), checks)
}

pub(super) fn between(b: &Builder<'_>, line: &[usize]) -> Demand {
    let check = ends(b, line, 0, |low, high, x| low < x && x < high);
    (phrase!("stay between its ends"), vec![check])
}

pub(super) fn lockout(b: &mut Builder<'_>, cells: &[Cell], gap: u32) -> Fitting<()> {
    along(b, cells, phrase!("lockout line"), |b, line| {
        let check = ends(b, line, gap, |low, high, x| x < low || high < x);
        let demand = phrase!("stay outside ends that differ by at least {gap}", gap);
        (demand, vec![check])
    })
}

pub(super) fn entropic(b: &Builder<'_>, line: &[usize]) -> Demand {
    let third = (b.size + 1) / 3;
    let class_of = |x| u32::from(x > third) + u32::from(x > b.size - third);
    let checks = vec![cycle(b, line, class_of)];
    (phrase!("take low, middle and high digits in turn"), checks)
}

pub(super) fn modular(b: &mut Builder<'_>, cells: &[Cell], by: u32) -> Fitting<()> {
    if by == 0 {
        return Err(phrase!("nothing has a remainder by 0"));
    }
    along(b, cells, phrase!("modular line"), |b, line| {
        if by == 3 {
            let checks = vec![cycle(b, line, |x| x % 3)];
            return (phrase!("take the three remainders by 3 in turn"), checks);
        }
        // The first cells all differ, and each later one repeats a remainder. More than a row's worth cannot differ.
        let first = &line[..line.len().min(by.min(b.size + 1) as usize)];
        let mut checks = Vec::new();
        for (at, &last) in first.iter().enumerate() {
            let apart = |&other| b.pair([other, last], |x, y| x % by != y % by);
            checks.extend(first[..at].iter().map(apart));
        }
        let turns = line.iter().zip(line.iter().skip(by as usize));
        checks.extend(turns.map(|(&x, &y)| b.pair([x, y], |x, y| x % by == y % by)));
        let demand = phrase!("take the remainders by {by} in turn", by);
        (demand, checks)
    })
}

pub(super) fn allowed_pairs(
    b: &mut Builder<'_>,
    cells: &[Cell],
    table: &[DigitSet],
) -> Fitting<()> {
    if table.len() != b.size as usize {
        let (rows, size) = (table.len(), b.size);
        return Err(phrase!(
            "its table has {rows} rows for {size} digits",
            rows,
            size
        ));
    }
    let allows = |x: u32, y| Digit::new(y as u8).is_some_and(|y| table[x as usize - 1].contains(y));
    along(b, cells, phrase!("line"), |b, line| {
        (
            phrase!("join only pairs of its table"),
            steps(b, line, allows),
        )
    })
}

pub(super) fn region_sum(b: &Builder<'_>, line: &[usize]) -> Demand {
    let visits = Vec::from_iter(line.chunk_by(|&x, &y| b.tile_of(x) == b.tile_of(y)));
    let checks = b.equal_sums(&visits, each_once(line).len() == line.len());
    (phrase!("have one sum in each region"), checks)
}

pub(super) fn zipper(b: &Builder<'_>, line: &[usize]) -> Demand {
    let distances = (0..line.len().div_ceil(2)).rev();
    let pairs = Vec::from_iter(distances.map(|distance| from_both_ends(line, distance)));
    let checks = b.equal_sums(&Vec::from_iter(pairs.iter().map(Vec::as_slice)), false);
    (phrase!("have one sum in each pair"), checks)
}

pub(super) fn double_arrow(b: &Builder<'_>, line: &[usize]) -> Demand {
    let checks = match &line[1..line.len() - 1] {
        [] => Vec::new(),
        inner => b.equal_sums(&[&from_both_ends(line, 0), inner], false),
    };
    (phrase!("sum to the same as its ends"), checks)
}

fn steps(b: &Builder<'_>, line: &[usize], holds: impl Fn(u32, u32) -> bool) -> Vec<Check> {
    Vec::from_iter(line.array_windows().map(|&step| b.pair(step, &holds)))
}

/// The ends differ by at least `gap`, and each inner digit `suits` the lower and the higher of them.
fn ends(b: &Builder<'_>, line: &[usize], gap: u32, suits: fn(u32, u32, u32) -> bool) -> Check {
    let ends = (1..=b.size).flat_map(|x| (1..=b.size).map(move |y| (x, y)));
    let cases = ends.filter(|&(x, y)| x.abs_diff(y) >= gap).map(|(x, y)| {
        let inner = b.digits_that(|digit| suits(x.min(y), x.max(y), digit));
        let mut allowed = vec![inner; line.len()];
        (allowed[0], allowed[line.len() - 1]) = (bit(x), bit(y));
        Case::of(allowed)
    });
    Check::cases(line, cases)
}

/// The line goes through three classes of digits in some order, again and again.
fn cycle(b: &Builder<'_>, line: &[usize], class_of: impl Fn(u32) -> u32) -> Check {
    let [x, y, z] = [0, 1, 2].map(|class| b.digits_that(|digit| class_of(digit) == class));
    let orders = [
        [x, y, z],
        [x, z, y],
        [y, x, z],
        [y, z, x],
        [z, x, y],
        [z, y, x],
    ];
    let case = |order: [u32; 3]| Case::of(order.into_iter().cycle().take(line.len()).collect());
    Check::cases(line, orders.map(case))
}

/// A line may cross itself, and a cell does not repeat its own digit.
fn each_once(line: &[usize]) -> Vec<usize> {
    Vec::from_iter(BTreeSet::from_iter(line.iter().copied()))
}

/// The cells so far from each end, or the one in the middle.
fn from_both_ends(line: &[usize], distance: usize) -> Vec<usize> {
    let indices = each_once(&[distance, line.len() - 1 - distance]);
    indices.into_iter().map(|at| line[at]).collect()
}
