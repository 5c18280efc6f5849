//! The sentence for each pattern.

use alloc::vec::Vec;

use super::deduction::{Effect, Pattern, Set, UsedWith};
use super::mark::{Fact, Mark};
use super::phrases::{Phrases, units};
use crate::phrase::Conjunction::{And, Or};
use crate::phrase::Phrase;
use crate::{Unit, phrase};

/// One that starts with a clue's name has no capital yet.
pub(super) fn sentence(say: &Phrases<'_>, pattern: &Pattern, effect: &Effect) -> Phrase {
    let cannot_be = |cells, digits| phrase!("{cells} cannot be {digits}", cells, digits);
    let (marks, conclusion) = match effect {
        Effect::Place(mark) => (&[*mark][..], &say.fact(Fact::is(*mark))),
        Effect::Remove(marks) => (&marks[..], &say.grouped(marks, And, cannot_be)),
    };
    let (cell, digit) = (say.cell(marks[0].place()), &say.digit(marks[0].digit()));
    // A direct technique goes on to the single that it leaves.
    let ending = |single: &Option<Unit>| match *single {
        Some(unit) => phrase!(
            "which leaves {cell} the only place for {digit} in {unit}",
            cell,
            digit,
            unit
        ),
        None => phrase!("so {conclusion}", conclusion),
    };
    let then_so = |premise: Phrase| phrase!("{premise}. So {conclusion}.", premise, conclusion);
    match pattern {
        &Pattern::LastCell(unit) => {
            phrase!(
                "{cell} is the last empty cell of {unit}, so it is {digit}.",
                cell,
                unit,
                digit
            )
        }
        &Pattern::HiddenSingle(unit) => {
            phrase!(
                "{cell} is the only place for {digit} in {unit}.",
                cell,
                digit,
                unit
            )
        }
        Pattern::NakedSingle => phrase!("{cell} can only be {digit}.", cell, digit),
        Pattern::Confined { from, to, single } => {
            let (from, to, ending) = (units(from), units(to), ending(single));
            phrase!(
                "In {from}, {digit} can only be in {to}, {ending}.",
                from,
                digit,
                to,
                ending
            )
        }
        Pattern::NakedSet(set) => {
            let ((unit, cells, digits), ending) = (members(say, set), ending(&None));
            phrase!(
                "In {unit}, {cells} can only hold {digits}, {ending}.",
                unit,
                cells,
                digits,
                ending
            )
        }
        Pattern::HiddenSet(set, single) => {
            let ((unit, cells, digits), ending) = (members(say, set), ending(single));
            phrase!(
                "In {unit}, {digits} can only go in {cells}, {ending}.",
                unit,
                digits,
                cells,
                ending
            )
        }
        Pattern::Wing(cells) => then_so(wing(say, cells, marks[0].digit())),
        Pattern::Loop {
            cells,
            pair,
            extras,
            with,
        } => {
            let danger = phrase!(
                "{cells} cannot all be {pair}, since those could swap to give a second solution",
                cells = say.cells(cells, And),
                pair = say.digits(*pair, Or),
            );
            then_so(deadly(say, danger, extras, with))
        }
        Pattern::Bug { extras, with } => {
            let danger = phrase!(
                "The board cannot be left with two candidates in each cell and two places for each digit, since that gives two solutions or none"
            );
            then_so(deadly(say, danger, extras, with))
        }
        Pattern::Aligned(bases, others) => then_so(phrase!(
            "A way to fill {bases} fails if it repeats a digit, or takes every candidate of {others}. Each way fails in which {wrong}",
            bases = say.cells(bases, And),
            others = say.cells(others, Or),
            wrong = say.one_of(marks),
        )),
        Pattern::Chain(facts) => {
            let ends = [facts[0].mark(), facts[facts.len() - 1].mark()];
            then_so(that_means(say, say.chain(facts), &ends))
        }
        Pattern::Cycle(facts) => phrase!(
            "{chain}, which closes a loop. Either each part of it holds, or none does. Either way, {conclusion}.",
            chain = say.chain(facts),
            conclusion,
        ),
        Pattern::Contradiction(facts) => {
            let (chain, last) = (say.chain(facts), facts[facts.len() - 1].mark());
            let (cell, digit) = (say.cell(last.place()), say.digit(last.digit()));
            then_so(phrase!(
                "{chain}. But {cell} cannot be both {digit} and not {digit}",
                chain,
                cell,
                digit
            ))
        }
        Pattern::Branches(unit, chains) => then_so(branches(say, *unit, chains)),
        Pattern::Clue {
            demand,
            filled,
            left,
        } => {
            let only = |cells, digits| phrase!("{cells} only {digits}", cells, digits);
            // Whichever is shorter is said: what is left, or what goes.
            let ending = match (1..=marks.len()).contains(&left.len()) {
                true => phrase!("which leaves {left}", left = say.grouped(left, And, only)),
                false => ending(&None),
            };
            let facts = And.list(filled.iter().map(|&mark| say.fact(Fact::is(mark))));
            match filled.is_empty() {
                true => phrase!("{demand}, {ending}.", demand, ending),
                false => phrase!("{demand}, and {facts}, {ending}.", demand, facts, ending),
            }
        }
        Pattern::Required(demand, marks) => match marks[..] {
            [_] => phrase!(
                "{demand}. That needs {digit}, and {cell} is its only place.",
                demand,
                digit,
                cell
            ),
            _ => then_so(that_means(say, demand.clone(), marks)),
        },
    }
}

fn that_means(say: &Phrases<'_>, premise: Phrase, one_of: &[Mark]) -> Phrase {
    phrase!(
        "{premise}. That means {options}",
        premise,
        options = say.one_of(one_of)
    )
}

fn members(say: &Phrases<'_>, set: &Set) -> (Unit, Phrase, Phrase) {
    (
        set.unit,
        say.cells(&set.cells, And),
        say.digits(set.digits, And),
    )
}

fn wing(say: &Phrases<'_>, cells: &[Vec<Mark>; 3], digit: usize) -> Phrase {
    let holders = cells.iter().flatten().filter(|mark| mark.digit() == digit);
    let holders = say.one_of(&Vec::from_iter(holders.copied()));
    let [middle, first, second] = cells.each_ref().map(|marks| say.one_of(marks));
    phrase!(
        "{middle}, and it sees two cells: {first}, and {second}. Whichever it is, {holders}",
        middle,
        first,
        second,
        holders
    )
}

fn deadly(say: &Phrases<'_>, danger: Phrase, extras: &[Mark], with: &UsedWith) -> Phrase {
    let premise = that_means(say, danger, extras);
    match with {
        UsedWith::Nothing => premise,
        &UsedWith::TwoPlaces(unit, marks) => {
            phrase!(
                "{premise}. And in {unit}, {options}",
                premise,
                unit,
                options = say.one_of(&marks)
            )
        }
        UsedWith::NakedSet(set) => {
            let (unit, cells, digits) = members(say, set);
            phrase!(
                "{premise}. In {unit}, whichever cell that is shares {digits} with {cells}",
                premise,
                unit,
                digits,
                cells
            )
        }
        UsedWith::HiddenSet(set) => {
            let (unit, cells, digits) = members(say, set);
            phrase!(
                "{premise}. In {unit}, {digits} can then only go in {cells}, and in one cell of the loop",
                premise,
                unit,
                digits,
                cells
            )
        }
    }
}

fn branches(say: &Phrases<'_>, unit: Option<Unit>, chains: &[Vec<Fact>]) -> Phrase {
    let options = say.one_of(&Vec::from_iter(chains.iter().map(|facts| facts[0].mark())));
    // That a mark holds or does not goes without saying.
    let choice = match unit {
        Some(unit) => Some(phrase!("In {unit}, {options}", unit, options)),
        None => chains
            .iter()
            .all(|facts| facts[0].holds())
            .then_some(options),
    };
    let chains = chains.iter().filter(|facts| facts.len() > 1);
    (choice.into_iter())
        .chain(chains.map(|facts| say.chain(facts)))
        .reduce(|first, second| phrase!("{first}. {second}", first, second))
        .unwrap_or_default()
}
