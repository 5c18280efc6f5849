//! Innies and outies. Whole rows, columns or boxes have a known sum, so the sums that clues give in and around them
//! leave a sum for a few other cells. That is then used as a clue is.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::cell_set::CellSet;
use crate::phrase::Conjunction::And;
use crate::phrase::Phrase;
use crate::variant::clue::{Check, Clue};
use crate::variant::equations::{Equation, remainder};
use crate::variant::shape::Shape;
use crate::{Rules, Unit, phrase};

/// A sentence names no more clues than this.
const MOST_NAMED: usize = 5;

/// The shortest come first.
pub(super) fn clues<const WORDS: usize>(rules: &Rules, peers: &[CellSet<WORDS>]) -> Vec<Clue> {
    let (mut known, mut subjects) = (Vec::new(), Vec::new());
    for clue in rules.clues() {
        for check in &clue.checks {
            if let Shape::Sum(sum) = &check.shape {
                known.push(Equation::of(&check.places, sum));
                subjects.push(&clue.subject);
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
    let clue = |(equation, subject): (Equation, Phrase)| {
        let (places, sum) = equation.to_sum(peers, size);
        Clue {
            rule: "",
            subject,
            demand: phrase!(
                "make {terms} = {total}",
                terms = Phrase::Verbatim(terms(&equation, rules)),
                total = equation.total
            ),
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
fn subject(area: &[Unit], mut clues: Vec<&Phrase>) -> Phrase {
    let area = match area {
        &[first, .., last] => phrase!("{first} to {last}", first, last),
        _ => And.list(area.iter().copied()),
    };
    clues.dedup();
    let clues = match clues.len() {
        ..=MOST_NAMED => And.list(clues),
        count => phrase!("the {count} clues that lie mostly in it", count),
    };
    phrase!("the total of {area}, with {clues},", area, clues)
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
