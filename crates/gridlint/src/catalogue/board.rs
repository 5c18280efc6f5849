//! Rules for the whole board. Each two cells that one relates are a clue of their own.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::builder::{Builder, Fitting, is_ratio};
use crate::phrase;
use crate::phrase::Conjunction::Or;
use crate::phrase::Phrase;
use crate::variant::clue::{Check, no_repeat};
use crate::{Cell, Constraint, Relation};

pub(super) fn anti_knight(b: &mut Builder<'_>) {
    for pair in b.pairs(&[(1, -2), (1, 2), (2, -1), (2, 1)]) {
        b.clue(
            phrase!("cells a knight's move apart"),
            no_repeat(),
            [Check::differ(&pair)],
        );
    }
}

pub(super) fn anti_king(b: &mut Builder<'_>) {
    for pair in b.pairs(&[(1, -1), (1, 1)]) {
        b.clue(
            phrase!("cells that touch at a corner"),
            no_repeat(),
            [Check::differ(&pair)],
        );
    }
}

pub(super) fn disjoint_groups(b: &mut Builder<'_>) {
    let tiles = b.tiles();
    for place in 0..tiles.len() {
        let group = Vec::from_iter(tiles.iter().map(|tile| tile[place]));
        b.clue(
            b.the(phrase!("disjoint group"), &group),
            no_repeat(),
            [Check::differ(&group)],
        );
    }
}

pub(super) fn non_consecutive(b: &mut Builder<'_>) {
    let holds = |x: u32, y| x.abs_diff(y) != 1;
    unmarked(
        b,
        phrase!("dot"),
        &dots(b),
        phrase!("not be consecutive"),
        holds,
    );
}

pub(super) fn negative_ratio(b: &mut Builder<'_>) {
    let used = b.constraints.iter().filter_map(|other| match *other {
        Constraint::Ratio(_, times) if times <= b.size => Some(times),
        _ => None,
    });
    let banned = BTreeSet::from_iter(used.chain([2]));
    let demand = phrase!(
        "not be in the ratio {times}",
        times = Or.list(banned.iter().copied())
    );
    let holds = |x, y| !banned.iter().any(|&times| is_ratio(x, y, times));
    unmarked(b, phrase!("dot"), &dots(b), demand, holds);
}

pub(super) fn negative_xv(b: &mut Builder<'_>) {
    let letter = |other: &Constraint| match *other {
        Constraint::X(cells) | Constraint::V(cells) => Some(cells),
        _ => None,
    };
    let holds = |x, y| x + y != 10 && x + y != 5;
    let letters = Vec::from_iter(b.constraints.iter().filter_map(letter));
    unmarked(
        b,
        phrase!("X or V"),
        &letters,
        phrase!("not sum to 10 or 5"),
        holds,
    );
}

pub(super) fn negative(
    b: &mut Builder<'_>,
    relation: Relation,
    marked: &[[Cell; 2]],
) -> Fitting<()> {
    for pair in marked {
        b.places(pair)?;
    }
    let demand = match relation {
        Relation::Difference(1) => phrase!("not be consecutive"),
        Relation::Difference(by) => phrase!("not differ by {by}", by),
        Relation::Ratio(times) => phrase!("not be in the ratio {times}", times),
        Relation::Sum(sum) => phrase!("not sum to {sum}", sum),
    };
    unmarked(b, phrase!("mark"), marked, demand, |x, y| match relation {
        Relation::Difference(by) => x.abs_diff(y) != by,
        Relation::Ratio(times) => !is_ratio(x, y, times),
        Relation::Sum(sum) => x + y != sum,
    });
    Ok(())
}

fn dots(b: &Builder<'_>) -> Vec<[Cell; 2]> {
    let dot = |constraint: &Constraint| match *constraint {
        Constraint::Difference(cells, _) | Constraint::Ratio(cells, _) => Some(cells),
        _ => None,
    };
    b.constraints.iter().filter_map(dot).collect()
}

/// For all neighbours that have no mark between them.
fn unmarked(
    b: &mut Builder<'_>,
    noun: Phrase,
    marked: &[[Cell; 2]],
    demand: Phrase,
    holds: impl Fn(u32, u32) -> bool,
) {
    let marked = BTreeSet::from_iter(marked);
    let subject = match marked.len() {
        0 => phrase!("neighbours"),
        _ => phrase!("neighbours with no {noun}", noun),
    };
    for pair in b.pairs(&[(0, 1), (1, 0)]) {
        if !marked.contains(&pair.map(|place| b.cell(place))) {
            b.clue(subject.clone(), demand.clone(), [b.pair(pair, &holds)]);
        }
    }
}
