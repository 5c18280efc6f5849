//! Innies and outies. Whole rows, columns or boxes have a known sum, so the sums that clues give in and around them
//! leave a sum for a few other cells. That is then used as a clue is.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::cell_set::CellSet;
use crate::variant::clue::{Check, Clue};
use crate::variant::equations::{Equation, remainder};
use crate::variant::shape::Shape;
use crate::words::listed;
use crate::{Rules, Unit};

/// A sentence names no more clues than this.
const MOST_NAMED: usize = 5;

/// The shortest come first.
pub(super) fn clues<const WORDS: usize>(rules: &Rules, peers: &[CellSet<WORDS>]) -> Vec<Clue> {
    let (mut known, mut subjects) = (Vec::new(), Vec::new());
    for clue in rules.clues() {
        for check in &clue.checks {
            if let Shape::Sum(sum) = &check.shape {
                known.push(Equation::of(&check.places, sum));
                subjects.push(&*clue.subject);
            }
        }
    }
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
            let (area, mut used) = (first..first + length, Vec::new());
            let equation = remainder(&places[area.clone()], &known, size, |index| {
                used.push(subjects[index])
            });
            let equation = equation.filter(|own| !own.terms.is_empty());
            found.extend(equation.map(|own| (own, subject(&units[area], used))));
        }
    }
    found.sort_by(|(a, _), (b, _)| (a.terms.len(), a).cmp(&(b.terms.len(), b)));
    found.dedup_by(|(a, _), (b, _)| a == b);
    let clue = |(equation, subject): (Equation, String)| {
        let (places, sum) = equation.to_sum(peers, size);
        Clue {
            rule: "",
            subject: subject.into(),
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

/// `the total of row 1 to row 3, with the cage at r1c1 and the cage at r2c1,`.
fn subject(area: &[Unit], mut clues: Vec<&str>) -> String {
    let area = match area {
        [first, .., last] => format!("{first} to {last}"),
        _ => area.iter().map(Unit::to_string).collect(),
    };
    clues.dedup();
    let clues = match clues.len() {
        ..=MOST_NAMED => listed(&Vec::from_iter(clues.into_iter().map(String::from)), "and"),
        count => format!("the {count} clues that lie mostly in it"),
    };
    format!("the total of {area}, with {clues},")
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
