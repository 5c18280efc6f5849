//! The sentence for each pattern.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::deduction::{Effect, Pattern, Set, UsedWith};
use super::mark::{Fact, Mark};
use super::phrases::{Phrases, capitalised, units};
use crate::Unit;
use crate::words::listed;

const BUG: &str = "The board cannot be left with two candidates in each cell \
    and two places for each digit, since that gives two solutions or none";

pub(super) fn sentence(say: &Phrases<'_>, pattern: &Pattern, effect: &Effect) -> String {
    let (marks, conclusion) = match effect {
        Effect::Place(mark) => (&[*mark][..], say.fact(Fact::is(*mark))),
        Effect::Remove(marks) => (&marks[..], say.grouped(marks, "cannot be", "and")),
    };
    let (cell, digit) = (say.cell(marks[0].place()), say.digit(marks[0].digit()));
    let only_place = |unit: &Unit| format!("the only place for {digit} in {unit}");
    // A direct technique goes on to the single that it leaves.
    let ending = |single: &Option<Unit>| match single {
        Some(unit) => format!("which leaves {cell} {}", only_place(unit)),
        None => format!("so {conclusion}"),
    };
    let then_so = |premise: String| format!("{premise}. So {conclusion}.");
    match pattern {
        Pattern::LastCell(unit) => {
            format!("{cell} is the last empty cell of {unit}, so it is {digit}.")
        }
        Pattern::HiddenSingle(unit) => format!("{cell} is {}.", only_place(unit)),
        Pattern::NakedSingle => format!("{cell} can only be {digit}."),
        Pattern::Confined { from, to, single } => {
            let (from, to, ending) = (units(from), units(to), ending(single));
            format!("In {from}, {digit} can only be in {to}, {ending}.")
        }
        Pattern::NakedSet(set) => {
            let (unit, cells, digits) = members(say, set);
            format!("In {unit}, {cells} can only hold {digits}, so {conclusion}.")
        }
        Pattern::HiddenSet(set, single) => {
            let ((unit, cells, digits), ending) = (members(say, set), ending(single));
            format!("In {unit}, {digits} can only go in {cells}, {ending}.")
        }
        Pattern::Wing(cells) => then_so(wing(say, cells, marks[0].digit())),
        Pattern::Loop {
            cells,
            pair,
            extras,
            with,
        } => {
            let (cells, pair) = (say.cells(cells, "and"), say.digits(*pair, "or"));
            let danger = format!(
                "{cells} cannot all be {pair}, since those could swap to give a second solution"
            );
            then_so(deadly(say, &danger, extras, with))
        }
        Pattern::Bug { extras, with } => then_so(deadly(say, BUG, extras, with)),
        Pattern::Aligned(bases, others) => {
            let (bases, others) = (say.cells(bases, "and"), say.cells(others, "or"));
            let rule = format!("fails if it repeats a digit, or takes every candidate of {others}");
            let wrong = say.one_of(marks);
            then_so(format!(
                "A way to fill {bases} {rule}. Each way fails in which {wrong}"
            ))
        }
        Pattern::Chain(facts) => {
            let ends = say.one_of(&[facts[0].mark(), facts[facts.len() - 1].mark()]);
            then_so(format!("{}. That means {ends}", say.chain(facts)))
        }
        Pattern::Cycle(facts) => {
            let (chain, cases) = (
                say.chain(facts),
                "Either each part of it holds, or none does",
            );
            format!("{chain}, which closes a loop. {cases}. Either way, {conclusion}.")
        }
        Pattern::Contradiction(facts) => {
            let (chain, last) = (say.chain(facts), facts[facts.len() - 1].mark());
            let (cell, digit) = (say.cell(last.place()), say.digit(last.digit()));
            then_so(format!(
                "{chain}. But {cell} cannot be both {digit} and not {digit}"
            ))
        }
        Pattern::Branches(unit, chains) => then_so(branches(say, *unit, chains)),
        Pattern::Clue {
            demand,
            filled,
            left,
        } => {
            let filled = Vec::from_iter(filled.iter().map(|&mark| say.fact(Fact::is(mark))));
            let (and, filled) = (
                if filled.is_empty() { "" } else { ", and " },
                listed(&filled, "and"),
            );
            // Whichever is shorter is said: what is left, or what goes.
            let outcome = match (1..=marks.len()).contains(&left.len()) {
                true => format!("which leaves {}", say.grouped(left, "only", "and")),
                false => format!("so {conclusion}"),
            };
            format!("{}{and}{filled}, {outcome}.", capitalised(demand))
        }
        Pattern::Required(demand, marks) => match (capitalised(demand), &marks[..]) {
            (demand, [_]) => format!("{demand}. That needs {digit}, and {cell} is its only place."),
            (demand, _) => then_so(format!("{demand}. That means {}", say.one_of(marks))),
        },
    }
}

fn members(say: &Phrases<'_>, set: &Set) -> (Unit, String, String) {
    let (cells, digits) = (say.cells(&set.cells, "and"), say.digits(set.digits, "and"));
    (set.unit, cells, digits)
}

fn wing(say: &Phrases<'_>, cells: &[Vec<Mark>; 3], digit: usize) -> String {
    let holders = cells.iter().flatten().filter(|mark| mark.digit() == digit);
    let holders = say.one_of(&Vec::from_iter(holders.copied()));
    let [middle, first, second] = cells.each_ref().map(|marks| say.one_of(marks));
    format!("{middle}, and it sees two cells: {first}, and {second}. Whichever it is, {holders}")
}

fn deadly(say: &Phrases<'_>, danger: &str, extras: &[Mark], with: &UsedWith) -> String {
    let with = match with {
        UsedWith::Nothing => String::new(),
        UsedWith::TwoPlaces(unit, marks) => format!(". And in {unit}, {}", say.one_of(marks)),
        UsedWith::NakedSet(set) => {
            let (unit, cells, digits) = members(say, set);
            format!(". In {unit}, whichever cell that is shares {digits} with {cells}")
        }
        UsedWith::HiddenSet(set) => {
            let (unit, cells, digits) = members(say, set);
            format!(
                ". In {unit}, {digits} can then only go in {cells}, and in one cell of the loop"
            )
        }
    };
    format!("{danger}. That means {}{with}", say.one_of(extras))
}

fn branches(say: &Phrases<'_>, unit: Option<Unit>, chains: &[Vec<Fact>]) -> String {
    let options = say.one_of(&Vec::from_iter(chains.iter().map(|facts| facts[0].mark())));
    // That a mark holds or does not goes without saying.
    let choice = match unit {
        Some(unit) => Some(format!("In {unit}, {options}")),
        None => chains
            .iter()
            .all(|facts| facts[0].holds())
            .then_some(options),
    };
    let chains = chains.iter().filter(|facts| facts.len() > 1);
    let parts = choice
        .into_iter()
        .chain(chains.map(|facts| say.chain(facts)));
    Vec::from_iter(parts).join(". ")
}
