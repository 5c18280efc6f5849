//! Innies and outies. Whole rows, columns or boxes have a known sum, so the sums that clues give in and around them
//! leave a sum for a few other cells. That is then used as a clue is.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::cell_set::CellSet;
use crate::variant::clue::{Check, Clue};
use crate::variant::equations::{Equation, remainder};
use crate::variant::shape::Shape;
use crate::{Rules, Unit};

/// The shortest come first.
pub(super) fn clues<const WORDS: usize>(rules: &Rules, peers: &[CellSet<WORDS>]) -> Vec<Clue> {
    let checks = rules.clues().iter().flat_map(|clue| &clue.checks);
    let known = Vec::from_iter(checks.filter_map(|check| match &check.shape {
        Shape::Sum(sum) => Some(Equation::of(&check.places, sum)),
        _ => None,
    }));
    if known.is_empty() {
        return Vec::new();
    }
    let (size, units, places) = (
        rules.size(),
        Vec::from_iter(rules.units()),
        rules.places_by_unit(),
    );
    let mut found = Vec::new();
    for length in 1..=size {
        for first in (0..3 * size).filter(|first| first % size + length <= size) {
            let area = first..first + length;
            let equation = remainder(&places[area.clone()], &known, size);
            found.extend(
                equation
                    .filter(|own| !own.terms.is_empty())
                    .map(|own| (own, &units[area])),
            );
        }
    }
    found.sort_by(|(a, _), (b, _)| (a.terms.len(), a).cmp(&(b.terms.len(), b)));
    found.dedup_by(|(a, _), (b, _)| a == b);
    let clue = |(equation, area): (Equation, &[Unit])| {
        let (places, sum) = equation.to_sum(peers, size);
        Clue {
            rule: "",
            subject: format!("the total of {}, with the sums of the clues,", named(area)).into(),
            demand: format!("make {} = {}", terms(&equation, rules), equation.total).into(),
            checks: [Check {
                places,
                shape: Shape::Sum(sum),
                reading: None,
            }]
            .into(),
        }
    };
    found.into_iter().map(clue).collect()
}

/// `row 1`, or `row 1 to row 3`.
fn named(area: &[Unit]) -> String {
    match area {
        [first, .., last] => format!("{first} to {last}"),
        _ => area.iter().map(Unit::to_string).collect(),
    }
}

/// `r1c1 + r1c2 - 2 × r2c1`.
fn terms(equation: &Equation, rules: &Rules) -> String {
    let mut terms = equation.terms.clone();
    terms.sort_by_key(|&(_, weight)| weight < 0);
    let term = |&(place, weight): &(usize, i64)| {
        let times = if weight.abs() > 1 {
            format!("{} × ", weight.abs())
        } else {
            String::new()
        };
        format!(
            " {} {times}{}",
            if weight < 0 { '-' } else { '+' },
            rules.cell_at(place)
        )
    };
    String::from_iter(terms.iter().map(term))
        .trim_start_matches([' ', '+'])
        .into()
}
