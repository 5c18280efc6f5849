//! Rules for the whole board. Each two cells that one relates are a clue of their own.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::builder::{Builder, Fitting, is_ratio, numbers};
use crate::variant::clue::Check;
use crate::{Cell, Constraint, Relation};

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
    unmarked(b, "dot", &dots(b), "not be consecutive", holds);
}

pub(super) fn negative_ratio(b: &mut Builder<'_>) {
    let used = b.constraints.iter().filter_map(|other| match *other {
        Constraint::Ratio(_, times) if times <= b.size => Some(times),
        _ => None,
    });
    let banned = BTreeSet::from_iter(used.chain([2]));
    let demand = format!("not be in the ratio {}", numbers(&banned, "or"));
    let holds = |x, y| !banned.iter().any(|&times| is_ratio(x, y, times));
    unmarked(b, "dot", &dots(b), &demand, holds);
}

pub(super) fn negative_xv(b: &mut Builder<'_>) {
    let letter = |other: &Constraint| match *other {
        Constraint::X(cells) | Constraint::V(cells) => Some(cells),
        _ => None,
    };
    let holds = |x, y| x + y != 10 && x + y != 5;
    let letters = Vec::from_iter(b.constraints.iter().filter_map(letter));
    unmarked(b, "X or V", &letters, "not sum to 10 or 5", holds);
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
        Relation::Difference(1) => "not be consecutive".to_string(),
        Relation::Difference(by) => format!("not differ by {by}"),
        Relation::Ratio(times) => format!("not be in the ratio {times}"),
        Relation::Sum(sum) => format!("not sum to {sum}"),
    };
    unmarked(b, "mark", marked, &demand, |x, y| match relation {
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
    noun: &str,
    marked: &[[Cell; 2]],
    demand: &str,
    holds: impl Fn(u32, u32) -> bool,
) {
    let marked = BTreeSet::from_iter(marked);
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
