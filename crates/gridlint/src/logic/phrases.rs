//! Cells, digits and marks in words.

use alloc::string::String;
use alloc::vec::Vec;

use super::mark::{Fact, Mark, ones};
use crate::phrase::Conjunction::{self, And, Or};
use crate::phrase::Phrase;
use crate::{Cell, Digit, Unit, UnitKind, phrase};

pub(super) struct Phrases<'a> {
    pub size: usize,
    pub spell: &'a dyn Fn(Digit) -> String,
}

impl Phrases<'_> {
    pub fn cell(&self, place: usize) -> Cell {
        Cell::new(place / self.size, place % self.size)
    }

    pub fn cells(&self, places: &[usize], conjunction: Conjunction) -> Phrase {
        conjunction.list(places.iter().map(|&place| self.cell(place)))
    }

    pub fn digit(&self, digit: usize) -> Phrase {
        Phrase::Verbatim((self.spell)(Digit::nth(digit)))
    }

    pub fn digits(&self, digits: u32, conjunction: Conjunction) -> Phrase {
        conjunction.list(ones(digits).map(|digit| self.digit(digit)))
    }

    /// `r1c1 is 5`, or `r1c1 is not 5`.
    pub fn fact(&self, fact: Fact) -> Phrase {
        let mark = fact.mark();
        let (cell, digit) = (self.cell(mark.place()), self.digit(mark.digit()));
        match fact.holds() {
            true => phrase!("{cell} is {digit}", cell, digit),
            false => phrase!("{cell} is not {digit}", cell, digit),
        }
    }

    /// `If r1c1 is 5, then r1c2 is not 5 and r1c3 is 4`.
    pub fn chain(&self, facts: &[Fact]) -> Phrase {
        let mut facts = facts.iter().map(|&fact| self.fact(fact));
        let first = facts.next().unwrap_or_default();
        phrase!("If {first}, then {rest}", first, rest = And.list(facts))
    }

    /// That one of the marks holds: `r1c1 is 4 or 5`, `r1c1 or r1c2 is 5`, or `r1c1 is 4, or r1c2 is 5`.
    pub fn one_of(&self, marks: &[Mark]) -> Phrase {
        self.grouped(marks, Or, |cell, digit| {
            phrase!("{cell} is {digit}", cell, digit)
        })
    }

    /// Cells with the same digits share a `clause`: `r1c1 and r1c2 cannot be 5, and r1c3 cannot be 4 or 5`.
    pub fn grouped(
        &self,
        marks: &[Mark],
        conjunction: Conjunction,
        clause: fn(Phrase, Phrase) -> Phrase,
    ) -> Phrase {
        let mut marks = marks.to_vec();
        marks.sort_unstable();
        let mut groups: Vec<(u32, Vec<usize>)> = Vec::new();
        for own in marks.chunk_by(|a, b| a.place() == b.place()) {
            let digits = own.iter().fold(0, |all, mark| all | 1 << mark.digit());
            match groups.iter_mut().find(|(same, _)| *same == digits) {
                Some((_, places)) => places.push(own[0].place()),
                None => groups.push((digits, [own[0].place()].into())),
            }
        }
        let clauses = (groups.iter()).map(|(digits, places)| {
            clause(self.cells(places, conjunction), self.digits(*digits, Or))
        });
        let joined = |first, second| match conjunction {
            Or => phrase!("{first}, or {second}", first, second),
            _ => phrase!("{first}, and {second}", first, second),
        };
        clauses.reduce(joined).unwrap_or_default()
    }
}

/// `row 1`, or `rows 1 and 5`.
pub(super) fn units(units: &[Unit]) -> Phrase {
    let numbers = And.list(units.iter().map(|unit| unit.index() + 1));
    match units {
        [first, _, ..] if first.kind() == UnitKind::Row => phrase!("rows {numbers}", numbers),
        [first, _, ..] if first.kind() == UnitKind::Column => phrase!("columns {numbers}", numbers),
        _ => And.list(units.iter().copied()),
    }
}

/// The name of a cell keeps its small letter.
pub(super) fn capitalised(mut text: String) -> String {
    let is_cell = text.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
    if let Some(first) = text.get_mut(..1).filter(|_| !is_cell) {
        first.make_ascii_uppercase();
    }
    text
}
