//! Checks each link of the chains that a sentence spells out.

use gridlint::logic::Technique::*;

use crate::marks::{Mark, Marks};
use crate::patterns::Claim;
use crate::reading::{between, facts};

type Fact = (Mark, bool);

pub fn hold(claim: &Claim<'_>) -> bool {
    let (marks, technique, text) = (claim.marks, claim.step.technique, &*claim.text);
    let (shape, is_dynamic) = (
        marks.shape,
        matches!(technique, Nishio | DynamicForcingChains),
    );
    let sentences = text
        .split(". ")
        .filter(|sentence| sentence.starts_with("If "));
    let chains = Vec::from_iter(sentences.map(|sentence| facts(sentence, shape.size)));
    let is_linked = |chain: &Vec<Fact>| {
        let causes = |index: usize| &chain[if is_dynamic { 0 } else { index - 1 }..index];
        (1..chain.len()).all(|index| follows(marks, causes(index), chain[index]))
    };
    let all = || chains.iter().flatten().map(|&(mark, _)| mark);
    let keeps_to_its_kind = match technique {
        XCycle | XChain | Nishio => all().all(|(_, digit)| digit == chains[0][0].0.1),
        YCycle => all().all(|(place, _)| marks.digits(place).len() == 2),
        _ => true,
    };
    let conclusion = claim
        .placed
        .map_or((claim.removed.first().copied(), false), |mark| {
            (Some(mark), true)
        });
    let (chain, conclusion) = (&chains[0], (conclusion.0.unwrap(), conclusion.1));
    let (first, last) = (chain[0], chain[chain.len() - 1]);
    let is_ruled_out = |mark: Mark, holds: bool| {
        chain
            .iter()
            .any(|own| own.1 == holds && shape.clash(own.0, mark))
    };
    let concludes = match technique {
        XChain | ForcingChain => {
            let sees_both = |&mark: &Mark| shape.clash(first.0, mark) && shape.clash(last.0, mark);
            !first.1 && last.1 && claim.removed.iter().all(sees_both)
        }
        XCycle | YCycle | Cycle => {
            let either_way = |&mark: &Mark| is_ruled_out(mark, true) && is_ruled_out(mark, false);
            !first.1
                && last.1
                && shape.clash(first.0, last.0)
                && claim.removed.iter().all(either_way)
        }
        _ if text.contains("cannot be both") => {
            chain.contains(&(last.0, !last.1)) && conclusion == (first.0, !first.1)
        }
        _ => {
            let shows = |start: Fact| {
                start == conclusion
                    || chains
                        .iter()
                        .any(|own| own[0] == start && own.ends_with(&[conclusion]))
            };
            options(claim, first).into_iter().all(shows)
        }
    };
    all().all(|mark| marks.has(mark))
        && chains.iter().all(is_linked)
        && keeps_to_its_kind
        && concludes
}

/// The facts of which one must hold, for the choice that the sentence starts with.
fn options(claim: &Claim<'_>, ((place, digit), _): Fact) -> Vec<Fact> {
    let (marks, text) = (claim.marks, &*claim.text);
    match &text[..2] {
        "If" => vec![((place, digit), true), ((place, digit), false)],
        "In" => {
            let places = marks.places(marks.shape.unit(between(text, "In ", ",")), digit);
            Vec::from_iter(places.into_iter().map(|place| ((place, digit), true)))
        }
        _ => Vec::from_iter(
            marks
                .digits(place)
                .into_iter()
                .map(|digit| ((place, digit), true)),
        ),
    }
}

/// A mark is ruled out by one that is placed, and placed once the rest of a cell or of a unit are ruled out.
fn follows(marks: &Marks<'_>, causes: &[Fact], ((place, digit), holds): Fact) -> bool {
    let is_gone = |mark: Mark| mark == (place, digit) || causes.contains(&(mark, false));
    let mut units = marks
        .shape
        .units
        .iter()
        .filter(|(_, unit)| unit.contains(&place));
    match holds {
        false => causes
            .iter()
            .any(|&(mark, holds)| holds && marks.shape.clash(mark, (place, digit))),
        true => {
            marks
                .digits(place)
                .into_iter()
                .all(|own| is_gone((place, own)))
                || units.any(|(_, unit)| {
                    marks
                        .places(unit, digit)
                        .into_iter()
                        .all(|own| is_gone((own, digit)))
                })
        }
    }
}
