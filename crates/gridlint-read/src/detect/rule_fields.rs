//! How the fields of cages and regions name their cells.

use std::collections::BTreeSet;
use std::ops::Range;

use gridlint::UncheckedRule;
use gridlint_text::{Coordinates, Found, Grouping, Naming, Numbering, RuleField};

use crate::plan::{RuleReading, Understanding};

#[derive(Default)]
pub(super) struct RuleEvidence {
    /// The size of each board of the sample, and its digits if it is full.
    boards: Vec<(usize, Option<Vec<u8>>)>,
    /// Each field that may have cages or regions, and the boards that it is for.
    fields: Vec<(UncheckedRule, Range<usize>)>,
}

/// A field that is understood, and its boards.
type Example<'e> = (RuleField, &'e [(usize, Option<Vec<u8>>)]);

impl RuleEvidence {
    pub fn board_count(&self) -> usize {
        self.boards.len()
    }

    pub fn add_board(&mut self, found: &Found) {
        let digits = found.is_full().then(|| found.digits()).flatten();
        self.boards.push((found.size, digits));
    }

    /// Notes rules for the boards from `mark` on.
    pub fn add_rules(&mut self, rules: &[UncheckedRule], mark: usize) {
        let named = rules
            .iter()
            .filter(|rule| Grouping::named(rule.name.as_bytes()).is_some());
        let boards = mark..self.boards.len();
        (self.fields).extend(named.map(|rule| (rule.clone(), boards.clone())));
    }

    /// The sizes that only their regions make a Sudoku of.
    pub fn boxless_sizes(&self) -> Vec<usize> {
        let regions = self
            .fields
            .iter()
            .filter(|(rule, _)| Grouping::named(rule.name.as_bytes()) == Some(Grouping::Regions));
        let sizes = regions.filter_map(|(rule, _)| RuleField::of(rule)?.boxless_size());
        BTreeSet::from_iter(sizes).into_iter().collect()
    }

    fn examples(&self) -> impl Iterator<Item = (&str, Example<'_>)> {
        let with_boards = self.fields.iter().filter(|(_, boards)| !boards.is_empty());
        with_boards.filter_map(|(rule, boards)| {
            Some((
                &*rule.name,
                (RuleField::of(rule)?, &self.boards[boards.clone()]),
            ))
        })
    }

    /// That of the file, with any coordinates that are `given`.
    pub fn numbering(&self, given: Option<Coordinates>) -> Numbering {
        let examples = self.examples().map(|(_, example)| example);
        let (named, numbered): (Vec<_>, Vec<_>) =
            examples.partition(|(field, _)| field.naming == Naming::Names);
        Numbering {
            possible: given.map_or_else(|| Self::possible_coordinates(&numbered), |own| vec![own]),
            name_origin: usize::from(!named.iter().any(|(field, _)| field.has_zero())),
        }
    }

    /// A record whose cells fit either origin takes that of the others.
    fn possible_coordinates(examples: &[Example<'_>]) -> Vec<Coordinates> {
        let fits = |(field, boards): &Example<'_>, own| field.read_by(boards[0].0, own).is_some();
        let is_shown = |own, other| {
            examples
                .iter()
                .any(|one| fits(one, own) && !fits(one, other))
        };
        let mut possible = Coordinates::USUAL.to_vec();
        let [from_0, from_1] = Coordinates::USUAL;
        match (is_shown(from_0, from_1), is_shown(from_1, from_0)) {
            (true, false) => possible = vec![from_0],
            (false, true) => possible = vec![from_1],
            _ => {}
        }
        // Only full boards can show that the column comes first. They may be wrong answers, so that only raises a doubt.
        let is_only_kept_by = |own: Coordinates| {
            examples.iter().any(|(field, boards)| {
                let mut full = boards.iter().filter_map(|(_, digits)| digits.as_deref());
                full.any(|digits| {
                    field.is_kept_by(digits, own) && !field.is_kept_by(digits, own.transposed())
                })
            })
        };
        let transposed = Vec::from_iter(possible.iter().map(|own| own.transposed()));
        if !possible.iter().copied().any(is_only_kept_by) {
            possible.extend(transposed.into_iter().filter(|&own| is_only_kept_by(own)));
        }
        possible
    }

    /// How each field is understood, by this numbering. A doubt about any record is a doubt about its field.
    pub fn readings(&self, numbering: &Numbering) -> Vec<RuleReading> {
        let mut readings: Vec<RuleReading> = Vec::new();
        for (name, (field, boards)) in self.examples() {
            let size = boards[0].0;
            let fitting = Vec::from_iter(
                numbering
                    .possible
                    .iter()
                    .copied()
                    .filter(|&own| field.read_by(size, own).is_some()),
            );
            let understanding = match field.read(size, numbering) {
                Some((_, coordinates)) => Understanding::Read(in_words(&field, coordinates)),
                None if fitting.len() < 2 => continue,
                None => Understanding::InDoubt(fitting),
            };
            match (
                readings.iter_mut().find(|own| own.name == name),
                understanding,
            ) {
                (None, understanding) => readings.push(RuleReading {
                    name: name.into(),
                    understanding,
                }),
                (Some(own), doubt @ Understanding::InDoubt(_)) => own.understanding = doubt,
                (Some(_), _) => {}
            }
        }
        for (rule, _) in &self.fields {
            if readings.iter().all(|own| own.name != rule.name) {
                let (name, understanding) = (rule.name.clone(), Understanding::Unread);
                readings.push(RuleReading {
                    name,
                    understanding,
                });
            }
        }
        readings
    }
}

fn in_words(
    field: &RuleField,
    Coordinates {
        is_transposed,
        origin,
    }: Coordinates,
) -> String {
    let groups = match field.grouping {
        Grouping::Cages => "killer cages",
        Grouping::Regions => "regions in place of the boxes",
        Grouping::ExtraRegions => "extra regions",
    };
    let cells = match field.naming {
        Naming::Labels => return format!("{groups}, by a label for each cell"),
        Naming::Names => "named by row and column",
        Naming::Keys => "a row and a column",
        Naming::Pairs if is_transposed => "taken as [column, row]",
        Naming::Pairs => "taken as [row, column]",
    };
    format!("{groups}, where a cell is {cells}, from {origin}")
}
