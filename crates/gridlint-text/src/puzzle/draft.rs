//! What a format has said of a puzzle so far.

use std::collections::{BTreeMap, BTreeSet};

use gridlint::Constraint::{self, *};
use gridlint::phrase;
use gridlint::phrase::{Phrase, verbatim};
use gridlint::{Board, Cell, Digit, Error, Relation, Rules, UncheckedRule};
use serde_json::Value as Json;

use super::appearance::Appearance;
use super::json::{Reading, is_unset};
use super::ruled::Puzzle;
use crate::rules::tiled_by;
use crate::{Message, Rulebook, Setting};

/// More than fit the memory that the clues of a board may take.
const MOST_CONSTRAINTS: usize = 1 << 16;

pub(super) struct Draft<'r> {
    rulebook: &'r Rulebook,
    /// The size, and any boxes or regions.
    pub units: Rules,
    /// Whether there are such units.
    pub is_tiled: bool,
    /// A value for each cell, without a player's entries and with them.
    givens: Vec<u8>,
    played: Vec<u8>,
    pub constraints: Vec<Constraint>,
    unchecked: Vec<UncheckedRule>,
    /// The rules that it has and that were to be left out.
    pub ignored: BTreeSet<String>,
    /// The rules that have a clue which is not read, such as one whose value the setter hides.
    pub hidden: Vec<&'static str>,
    /// Under any rules of its size.
    pub solution: Option<Board>,
    is_filled_by_setter: bool,
    pub appearance: Appearance,
}

impl<'r> Draft<'r> {
    /// An empty board, with only its rows and columns.
    pub fn new(size: usize, rulebook: &'r Rulebook) -> Reading<Self> {
        Ok(Self {
            rulebook,
            units: Rules::from_boxes(1, size).map_err(Message::from)?,
            is_tiled: false,
            givens: vec![0; size * size],
            played: vec![0; size * size],
            constraints: Vec::new(),
            unchecked: Vec::new(),
            ignored: BTreeSet::new(),
            hidden: Vec::new(),
            solution: None,
            is_filled_by_setter: false,
            appearance: Appearance::default(),
        })
    }

    pub fn size(&self) -> usize {
        self.units.size()
    }

    /// The cell must be on the board.
    pub fn fill(&mut self, cell: Cell, digit: Digit, is_given: bool) {
        let place = self.place_of(cell);
        self.played[place] = digit.get();
        self.givens[place] = if is_given { digit.get() } else { 0 };
    }

    pub fn given(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.givens[self.place_of(cell)])
    }

    /// Takes the digits that it has so far for its solution, if they fill it.
    pub fn take_entries_as_solution(&mut self) {
        let board = Board::from_values(&self.played, &self.units);
        self.solution = board.ok().filter(Board::is_complete);
        self.is_filled_by_setter = self.solution.is_some();
    }

    fn place_of(&self, cell: Cell) -> usize {
        cell.row() * self.size() + cell.column()
    }

    pub fn tile(&mut self, units: Rules) {
        (self.units, self.is_tiled) = (units, true);
    }

    /// The cells that share each label, which comes for each cell in turn.
    pub fn cells_by_label<L: Ord>(
        &self,
        labels: impl IntoIterator<Item = Option<L>>,
    ) -> Vec<Vec<Cell>> {
        let mut groups = BTreeMap::<L, Vec<Cell>>::new();
        for (cell, label) in self.units.cells().zip(labels) {
            if let Some(label) = label {
                groups.entry(label).or_default().push(cell);
            }
        }
        groups.into_values().collect()
    }

    /// The first regions that cover the board in whole ones are its units. Any others are extra regions.
    pub fn add_regions(&mut self, mut regions: Vec<Vec<Cell>>) -> Reading<()> {
        let size = self.size();
        if let Some(cells) = regions.iter().find(|cells| cells.len() > size) {
            return Err(Message::from(Error::RegionSize {
                cell: cells[0],
                found: cells.len(),
                expected: size,
            }));
        }
        let first = regions.get(..size).filter(|_| !self.is_tiled);
        if let Some(units) = first.and_then(tiled_by) {
            self.tile(units);
            regions.drain(..size);
        }
        self.constraints
            .extend(regions.into_iter().map(ExtraRegion));
        Ok(())
    }

    /// Adds all but those whose rule is to be left out.
    pub fn add(&mut self, constraints: impl IntoIterator<Item = Constraint>) -> Reading<()> {
        for constraint in constraints {
            if self.constraints.len() >= MOST_CONSTRAINTS {
                return Err(phrase!("there are too many clues for one board").into());
            } else if !self.leaves_out(constraint.rule()) {
                self.constraints.push(constraint);
            }
        }
        Ok(())
    }

    /// Whether the user leaves out a rule that it has.
    pub fn leaves_out(&mut self, name: &str) -> bool {
        let is_ignored = self.rulebook.ignores(name);
        self.ignored.extend(is_ignored.then(|| name.to_owned()));
        is_ignored
    }

    /// Fails for a rule that cannot be checked, unless the user leaves it out by this `name`.
    pub fn refuse(&mut self, name: &str, what: Phrase) -> Reading<()> {
        let why = Message::from(phrase!("gridlint does not check {what}", what));
        let setting = Setting::IgnoreRule(vec![name.into()]);
        match self.leaves_out(name) {
            true => Ok(()),
            false => Err(why.advising("", [setting], " checks the rest without it")),
        }
    }

    /// Notes what may be a rule, and is only told or drawn.
    pub fn add_unchecked(&mut self, name: &str, text: &str) {
        if !self.rulebook.ignores(name) {
            self.unchecked.push(UncheckedRule::new(name, text));
        }
    }

    /// The same, unless the value is empty.
    pub fn add_unchecked_json(&mut self, name: &str, value: &Json) {
        match value {
            _ if is_unset(value) => {}
            Json::String(text) => self.add_unchecked(name, text),
            _ => self.add_unchecked(name, &value.to_string()),
        }
    }

    pub fn finish(mut self) -> Reading<Puzzle> {
        self.constraints.extend_from_slice(self.rulebook.added());
        (self.constraints.iter()).try_for_each(|constraint| self.require_needs(constraint))?;
        let constraints = with_usual_negatives(self.constraints);
        let rules = self.rulebook.lay_out(self.units, constraints);
        let rules = rules.map_err(|(rule, why)| Message::from(why).at(rule))?;
        let rules = rules.with_unchecked(self.unchecked);
        let board = |values: &[u8]| Board::from_values(values, &rules).map_err(Message::from);
        let mut puzzle = Puzzle::new(
            board(&self.givens)?,
            board(&self.played)?,
            self.ignored.into_iter().collect(),
            self.solution.and_then(|own| own.with_rules(&rules).ok()),
        );
        puzzle.is_filled_by_setter = self.is_filled_by_setter;
        puzzle.appearance = self.appearance;
        Ok(puzzle)
    }

    /// Fails if the constraint goes by something that the puzzle lacks.
    fn require_needs(&self, constraint: &Constraint) -> Reading<()> {
        let rule = constraint.rule();
        let marks: &[&str] = match constraint {
            DisjointGroups | RegionSum(_) | BoxIndexer(_) if !self.is_tiled => {
                return Err(phrase!(
                    "{rule}: it needs whole regions that cover the board",
                    rule = verbatim(rule)
                )
                .into());
            }
            NonConsecutive | NegativeRatio => &["difference", "ratio"],
            NegativeXv => &["xv"],
            _ => &[],
        };
        let is_unread = |key: &&&str| self.ignored.contains(**key) || self.hidden.contains(key);
        match marks.iter().find(is_unread) {
            Some(key) => Err(phrase!("{rule}: it goes by the marks of {key}, and not all of those are read; leave out both or neither", rule = verbatim(rule), key = verbatim(key)).into()),
            None => Ok(()),
        }
    }
}

/// Says each negative rule as f-puzzles does, if that means the same. A puzzle is then equal in every format.
fn with_usual_negatives(mut constraints: Vec<Constraint>) -> Vec<Constraint> {
    let set_of =
        |pairs: &[[Cell; 2]]| BTreeSet::from_iter(pairs.iter().map(|&[a, b]| (a.min(b), a.max(b))));
    let (mut dots, mut letters, mut has_other_ratios) = (Vec::new(), Vec::new(), false);
    for constraint in &constraints {
        match *constraint {
            Difference(pair, _) | Ratio(pair, _) => dots.push(pair),
            X(pair) | V(pair) => letters.push(pair),
            _ => {}
        }
        has_other_ratios |= matches!(*constraint, Ratio(_, times) if times != 2);
    }
    let usual = [
        (NonConsecutive, &[Relation::Difference(1)][..], &dots),
        (NegativeRatio, &[Relation::Ratio(2)], &dots),
        (NegativeXv, &[Relation::Sum(5), Relation::Sum(10)], &letters),
    ];
    for (plain, relations, marks) in usual {
        let marks = set_of(marks);
        let is_for = |one: &Constraint, relation: &Relation| matches!(one, Negative(own, marked) if own == relation && set_of(marked) == marks);
        let is_there = |relation| constraints.iter().any(|one| is_for(one, relation));
        if relations.iter().all(is_there) && !(plain == NegativeRatio && has_other_ratios) {
            constraints.retain(|one| !relations.iter().any(|relation| is_for(one, relation)));
            constraints.push(plain);
        }
    }
    constraints
}
