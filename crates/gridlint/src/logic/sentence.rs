//! The sentence for each pattern.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Candidate;
use super::deduction::{Pattern, Set};
use super::mark::{Fact, Mark, ones};
use crate::words::listed;
use crate::{Cell, Digit, Unit};

pub(super) struct Words<'a> {
    pub size: usize,
    pub spell: &'a dyn Fn(Digit) -> String,
}

impl Words<'_> {
    pub fn sentence(
        &self,
        pattern: &Pattern,
        placed: Option<Candidate>,
        removed: &[Candidate],
    ) -> String {
        let (cell, digit) = placed.map_or_else(Default::default, |placed| {
            (placed.cell.to_string(), (self.spell)(placed.digit))
        });
        let so = match placed {
            Some(_) => format!("{cell} is {digit}"),
            None => self.cannot(removed),
        };
        let sentence = match pattern {
            Pattern::LastCell(unit) => {
                format!("{cell} is the last empty cell of {unit}, so it is {digit}")
            }
            Pattern::HiddenSingle(unit) => {
                format!("{cell} is the only place for {digit} in {unit}")
            }
            Pattern::NakedSingle => format!("{cell} can only be {digit}"),
            Pattern::Direct(first, unit) => {
                format!(
                    "{}, which leaves {cell} the only place for {digit} in {unit}",
                    self.premise(first)
                )
            }
            Pattern::Clue {
                demand,
                filled,
                left,
            } => self.narrowing(demand, filled, left, &so),
            Pattern::Confined { .. }
            | Pattern::NakedSet(_)
            | Pattern::HiddenSet(_)
            | Pattern::Required(..) => {
                format!("{}, so {so}", self.premise(pattern))
            }
            _ => format!("{}. So {so}", self.premise(pattern)),
        };
        capitalised(sentence) + "."
    }

    /// What a pattern shows, short of its effect.
    fn premise(&self, pattern: &Pattern) -> String {
        match pattern {
            Pattern::Confined { digit, from, to } => {
                format!(
                    "in {}, {} can only be in {}",
                    units(from),
                    self.digit(*digit),
                    units(to)
                )
            }
            Pattern::NakedSet(Set {
                unit,
                cells,
                digits,
            }) => {
                format!(
                    "in {unit}, {} can only hold {}",
                    self.cells(cells, "and"),
                    self.digits(*digits, "and")
                )
            }
            Pattern::HiddenSet(Set {
                unit,
                cells,
                digits,
            }) => {
                format!(
                    "in {unit}, {} can only go in {}",
                    self.digits(*digits, "and"),
                    self.cells(cells, "and")
                )
            }
            Pattern::Wing([middle, first, second], digit) => {
                let holding = [middle, first, second]
                    .into_iter()
                    .flatten()
                    .filter(|mark| mark.digit() == *digit);
                let holding = self.marks(&Vec::from_iter(holding.copied()));
                let [middle, first, second] =
                    [middle, first, second].map(|marks| self.marks(marks));
                format!(
                    "{middle}, and it sees two cells: {first}, and {second}. Whichever it is, {holding}"
                )
            }
            Pattern::Deadly {
                cells,
                digits,
                extras,
                with,
            } => {
                let danger = match &cells[..] {
                    [] => "every cell would have two candidates, and every digit two places in each unit".into(),
                    _ => format!("{} could swap in {}", self.digits(*digits, "and"), self.cells(cells, "and")),
                };
                let with = with
                    .as_deref()
                    .map(|with| format!(". {}", self.with_extras(with)));
                let (extras, with) = (self.marks(extras), with.unwrap_or_default());
                format!("unless {extras}, {danger}, which cannot be if there is one solution{with}")
            }
            Pattern::Aligned(bases, others) => {
                let (bases, others) = (self.cells(bases, "and"), self.cells(others, "or"));
                format!(
                    "{bases} must be filled so that no digit repeats, and {others} is never left with none"
                )
            }
            Pattern::Chain(facts) => {
                let ends = facts
                    .first()
                    .into_iter()
                    .chain(facts.last())
                    .map(|fact| fact.mark());
                format!(
                    "{}. That is, {}",
                    self.supposing(facts),
                    self.marks(&Vec::from_iter(ends))
                )
            }
            Pattern::Cycle(facts) => {
                format!(
                    "{}, which closes a loop. Either all of that holds, or the opposite of each part",
                    self.supposing(facts)
                )
            }
            Pattern::Contradiction(facts) => {
                format!("{}, which is a contradiction", self.supposing(facts))
            }
            Pattern::Branches(unit, branches) => {
                let starts =
                    Vec::from_iter(branches.iter().flat_map(|facts| facts.first()).copied());
                let marks = Vec::from_iter(starts.iter().map(|fact| fact.mark()));
                let choice = match unit {
                    Some(unit) => Some(format!("in {unit}, {}", self.marks(&marks))),
                    None => starts
                        .iter()
                        .all(|fact| fact.places())
                        .then(|| self.marks(&marks)),
                };
                let branches = branches.iter().filter(|facts| facts.len() > 1);
                let parts = choice
                    .into_iter()
                    .chain(branches.map(|facts| capitalised(self.supposing(facts))));
                Vec::from_iter(parts).join(". ")
            }
            Pattern::Required(demand, marks) => {
                let places = Vec::from_iter(marks.iter().map(|mark| mark.place()));
                let digit = self.digits(
                    marks.iter().fold(0, |all, mark| all | 1 << mark.digit()),
                    "or",
                );
                format!(
                    "{demand}. That takes a {digit} in {}",
                    self.cells(&places, "or")
                )
            }
            _ => String::new(),
        }
    }

    /// What a deadly pattern's extras are used with.
    fn with_extras(&self, pattern: &Pattern) -> String {
        match pattern {
            Pattern::TwoPlaces(unit, marks) => format!("And in {unit}, {}", self.marks(marks)),
            Pattern::NakedSet(Set {
                unit,
                cells,
                digits,
            }) => {
                let (cells, digits) = (self.cells(cells, "and"), self.digits(*digits, "and"));
                format!("In {unit}, that digit and those of {cells} use up {digits}")
            }
            Pattern::HiddenSet(Set {
                unit,
                cells,
                digits,
            }) => {
                let (cells, digits) = (self.cells(cells, "and"), self.digits(*digits, "and"));
                format!("That leaves {digits} only one cell of the loop in {unit}, and {cells}")
            }
            _ => String::new(),
        }
    }

    fn narrowing(&self, demand: &str, filled: &[Mark], left: &[Mark], removals: &str) -> String {
        let filled = Vec::from_iter(filled.iter().map(|&mark| self.marks(&[mark])));
        let given = match &filled[..] {
            [] => String::new(),
            _ => format!(", and {}", listed(&filled, "and")),
        };
        let only = |own: &[Mark]| {
            let digits = own.iter().fold(0, |all, mark| all | 1 << mark.digit());
            format!(
                "{} only {}",
                self.cell(own[0].place()),
                self.digits(digits, "or")
            )
        };
        match Vec::from_iter(left.chunk_by(|a, b| a.place() == b.place()).map(only))[..] {
            [] => format!("{demand}{given}, so {removals}"),
            ref left => format!("{demand}{given}, which leaves {}", left.join(", and ")),
        }
    }

    /// `if r1c1 is 5, then r1c2 is not 5 and r1c3 is 4`.
    fn supposing(&self, facts: &[Fact]) -> String {
        let fact = |fact: &Fact| {
            let (cell, digit) = (
                self.cell(fact.mark().place()),
                self.digit(fact.mark().digit()),
            );
            format!(
                "{cell} is {}{digit}",
                if fact.places() { "" } else { "not " }
            )
        };
        let facts = Vec::from_iter(facts.iter().map(fact));
        let (first, rest) = facts
            .split_first()
            .map_or(("", &[][..]), |(first, rest)| (first, rest));
        format!("if {first}, then {}", listed(rest, "and"))
    }

    /// That one of the marks holds: `r1c1 is 4 or 5`, `r1c1 or r1c2 is 5`, or `r1c1 is 4 or r1c2 is 5`.
    fn marks(&self, marks: &[Mark]) -> String {
        let places = Vec::from_iter(marks.iter().map(|mark| mark.place()));
        match marks.split_first() {
            Some((first, rest)) if rest.iter().all(|mark| mark.digit() == first.digit()) => {
                format!(
                    "{} is {}",
                    self.cells(&places, "or"),
                    self.digit(first.digit())
                )
            }
            _ => {
                let cell = |own: &[Mark]| {
                    let digits = own.iter().fold(0, |all, mark| all | 1 << mark.digit());
                    format!(
                        "{} is {}",
                        self.cell(own[0].place()),
                        self.digits(digits, "or")
                    )
                };
                Vec::from_iter(marks.chunk_by(|a, b| a.place() == b.place()).map(cell)).join(" or ")
            }
        }
    }

    /// `r1c1 and r1c2 cannot be 5, and r1c3 cannot be 4 or 5`.
    fn cannot(&self, removed: &[Candidate]) -> String {
        let mut groups: Vec<(String, Vec<String>)> = Vec::new();
        for own in removed.chunk_by(|a, b| a.cell == b.cell) {
            let digits = listed(
                &Vec::from_iter(own.iter().map(|own| (self.spell)(own.digit))),
                "or",
            );
            match groups.iter_mut().find(|(same, _)| *same == digits) {
                Some((_, cells)) => cells.push(own[0].cell.to_string()),
                None => groups.push((digits, [own[0].cell.to_string()].into())),
            }
        }
        let clause = |(digits, cells): &(String, Vec<String>)| {
            format!("{} cannot be {digits}", listed(cells, "and"))
        };
        Vec::from_iter(groups.iter().map(clause)).join(", and ")
    }

    fn cell(&self, place: usize) -> Cell {
        Cell::new(place / self.size, place % self.size)
    }

    fn cells(&self, places: &[usize], conjunction: &str) -> String {
        listed(
            &Vec::from_iter(places.iter().map(|&place| self.cell(place).to_string())),
            conjunction,
        )
    }

    fn digit(&self, digit: usize) -> String {
        (self.spell)(Digit::nth(digit))
    }

    fn digits(&self, digits: u32, conjunction: &str) -> String {
        listed(
            &Vec::from_iter(ones(digits).map(|digit| self.digit(digit))),
            conjunction,
        )
    }
}

/// `row 1`, or `rows 1 and 5`.
fn units(units: &[Unit]) -> String {
    let numbers = Vec::from_iter(units.iter().map(|unit| (unit.index() + 1).to_string()));
    match units {
        [first, _, ..] => format!("{}s {}", first.kind().name(), listed(&numbers, "and")),
        _ => units.iter().map(Unit::to_string).collect(),
    }
}

/// The name of a cell keeps its small letter.
fn capitalised(mut sentence: String) -> String {
    let starts_with_word = sentence
        .as_bytes()
        .get(1)
        .is_some_and(u8::is_ascii_alphabetic);
    if let Some(first) = sentence.get_mut(..1).filter(|_| starts_with_word) {
        first.make_ascii_uppercase();
    }
    sentence
}
