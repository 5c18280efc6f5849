//! Cells, digits and marks in words.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::mark::{Fact, Mark, ones};
use crate::words::listed;
use crate::{Cell, Digit, Unit};

pub(super) struct Phrases<'a> {
    pub size: usize,
    pub spell: &'a dyn Fn(Digit) -> String,
}

impl Phrases<'_> {
    pub fn cell(&self, place: usize) -> String {
        Cell::new(place / self.size, place % self.size).to_string()
    }

    pub fn cells(&self, places: &[usize], conjunction: &str) -> String {
        let names = Vec::from_iter(places.iter().map(|&place| self.cell(place)));
        listed(&names, conjunction)
    }

    pub fn digit(&self, digit: usize) -> String {
        (self.spell)(Digit::nth(digit))
    }

    pub fn digits(&self, digits: u32, conjunction: &str) -> String {
        let names = Vec::from_iter(ones(digits).map(|digit| self.digit(digit)));
        listed(&names, conjunction)
    }

    /// `r1c1 is 5`, or `r1c1 is not 5`.
    pub fn fact(&self, fact: Fact) -> String {
        let (mark, not) = (fact.mark(), if fact.holds() { "" } else { "not " });
        let (cell, digit) = (self.cell(mark.place()), self.digit(mark.digit()));
        format!("{cell} is {not}{digit}")
    }

    /// `If r1c1 is 5, then r1c2 is not 5 and r1c3 is 4`.
    pub fn chain(&self, facts: &[Fact]) -> String {
        let mut facts = facts.iter().map(|&fact| self.fact(fact));
        let first = facts.next().unwrap_or_default();
        format!("If {first}, then {}", listed(&Vec::from_iter(facts), "and"))
    }

    /// That one of the marks holds: `r1c1 is 4 or 5`, `r1c1 or r1c2 is 5`, or `r1c1 is 4, or r1c2 is 5`.
    pub fn one_of(&self, marks: &[Mark]) -> String {
        self.grouped(marks, "is", "or")
    }

    /// Cells with the same digits share a clause: `r1c1 and r1c2 cannot be 5, and r1c3 cannot be 4 or 5`.
    pub fn grouped(&self, marks: &[Mark], verb: &str, conjunction: &str) -> String {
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
        let clause = |(digits, places): &(u32, Vec<usize>)| {
            let (cells, digits) = (self.cells(places, conjunction), self.digits(*digits, "or"));
            format!("{cells} {verb} {digits}")
        };
        Vec::from_iter(groups.iter().map(clause)).join(&format!(", {conjunction} "))
    }
}

/// `row 1`, or `rows 1 and 5`.
pub(super) fn units(units: &[Unit]) -> String {
    let numbers = Vec::from_iter(units.iter().map(|unit| (unit.index() + 1).to_string()));
    match units {
        [first, _, ..] => format!("{}s {}", first.kind().name(), listed(&numbers, "and")),
        _ => units.iter().map(Unit::to_string).collect(),
    }
}

/// The name of a cell keeps its small letter.
pub(super) fn capitalised(text: &str) -> String {
    match text.as_bytes() {
        [_, second, ..] if second.is_ascii_digit() => text.into(),
        _ => text
            .chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(text.chars().skip(1))
            .collect(),
    }
}
