//! Rules for the whole board. Each two cells that one relates are a clue of their own.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::builder::{Builder, is_ratio, numbers};
use crate::variant::clue::Check;
use crate::{Cell, Constraint};

pub(super) fn anti_knight(b: &mut Builder<'_>) {
    for pair in b.pairs(&[(1, -2), (1, 2), (2, -1), (2, 1)]) {
        b.clue("cells a knight's move apart", "", [Check::differ(&pair)]);
    }
}

pub(super) fn anti_king(b: &mut Builder<'_>) {
    for pair in b.pairs(&[(1, -1), (1, 1)]) {
        b.clue("cells that touch at a corner", "", [Check::differ(&pair)]);
    }
}

pub(super) fn disjoint_groups(b: &mut Builder<'_>) {
    let tiles = b.tiles();
    for place in 0..tiles.len() {
        let group = Vec::from_iter(tiles.iter().map(|tile| tile[place]));
        b.clue(b.the("disjoint group", &group), "", [Check::differ(&group)]);
    }
}

pub(super) fn non_consecutive(b: &mut Builder<'_>) {
    let holds = |x: u32, y| x.abs_diff(y) != 1;
    unmarked(b, "dot", dot, "not be consecutive", holds);
}

pub(super) fn negative_ratio(b: &mut Builder<'_>) {
    let used = b.constraints.iter().filter_map(|other| match *other {
        Constraint::Ratio(_, times) if times <= b.size => Some(times),
        _ => None,
    });
    let banned = BTreeSet::from_iter(used.chain([2]));
    let demand = format!("not be in the ratio {}", numbers(&banned, "or"));
    let holds = |x, y| !banned.iter().any(|&times| is_ratio(x, y, times));
    unmarked(b, "dot", dot, &demand, holds);
}

pub(super) fn negative_xv(b: &mut Builder<'_>) {
    let letter = |other: &Constraint| match *other {
        Constraint::X(cells) | Constraint::V(cells) => Some(cells),
        _ => None,
    };
    let holds = |x, y| x + y != 10 && x + y != 5;
    unmarked(b, "X or V", letter, "not sum to 10 or 5", holds);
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
    for pair in b.pairs(&[(0, 1), (1, 0)]) {
        if !marked.contains(&pair.map(|place| b.cell(place))) {
            b.clue(subject.clone(), demand.to_string(), [b.pair(pair, &holds)]);
        }
    }
}
