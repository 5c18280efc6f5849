//! All that was guessed about a file. Nothing guesses after it is made.

mod lines;
mod rule_reading;
mod selection;

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use gridlint_text::{Habits, Rulebook, Stated};

use crate::formats::Form;
use crate::options::Use;
use crate::path::Path;
use crate::problem::Doubt;
pub(crate) use lines::Lines;
pub use rule_reading::{RuleReading, Understanding};
pub(crate) use selection::Selection;

/// How to read a file.
#[derive(Debug)]
pub struct Plan {
    /// One of the [`format_names`](crate::format_names).
    pub format: &'static str,
    /// What its records are.
    pub form: Form,
    /// Those of the sample, in their order.
    pub fields: Vec<PlannedField>,
    /// The uses whose field cannot be told.
    pub doubts: Vec<Doubt>,
    /// The fields that are named for cages or regions.
    pub rule_fields: Vec<RuleReading>,
    /// Whether its lines are read as one puzzle, and look as if each were its own.
    pub may_be_several: bool,
    /// The fields of a board's size that are not checked.
    pub ignored_fields: Vec<String>,
    /// It gives plain boards the rules that the file [states](Self::stated).
    pub(crate) rulebook: Arc<Rulebook>,
    /// The names of the first row's fields.
    pub(crate) columns: Vec<String>,
    pub(crate) lines: Lines,
    pub(crate) links: Links,
    /// Whether a board that ends in nothing but zeros is taken for a number that a spreadsheet has rounded.
    pub(crate) may_have_lost_digits: bool,
    /// Whether the sample has nothing but side data, if that much.
    pub(crate) is_side_data: bool,
    /// One for each thing that is taken from a record.
    pub(crate) targets: Vec<Target>,
}

/// A field, and what it is for.
#[derive(Debug)]
pub struct PlannedField {
    /// The keys that lead to it, joined by dots. It is empty for boards that are in no field.
    pub name: String,
    /// What it is for.
    pub usage: Use,
    /// Whether it is named for solutions, and the sample has no digit in it.
    pub lacks_solutions: bool,
}

/// What the sample shows of puzzles that carry their own rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Links {
    /// None. One that comes later may be meant for the boards that have been judged without it.
    Unforeseen,
    /// None, but it would change nothing.
    Harmless,
    Present,
}

/// What is expected of the values at one path. A board or a near miss is an entry in all but the last two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expected {
    /// Anything but a board is malformed.
    Boards,
    /// Objects that have a board in this field. Anything with no board in it is malformed.
    Records(Arc<str>),
    /// Boards among other things, so words may pass. A gap or a scrap is malformed, and so is a
    /// text with no board in one of these wordings.
    Text(BTreeSet<u64>),
    /// Nothing is expected.
    Anything,
    /// Masks or ids. Only what could not be one of those is an entry.
    SideData,
    /// Not looked at: a system message, a list of steps, or what the user did not ask for.
    Ignored,
}

/// How one thing is taken from each record.
#[derive(Debug)]
pub(crate) struct Target {
    pub usage: Use,
    pub habits: Arc<Habits>,
    pub selection: Option<Selection>,
    /// What the file states for all of them.
    pub stated: Arc<Stated>,
    /// Whether the puzzles of its chats are answered elsewhere, so that any replies there are examples.
    pub awaits_replies: bool,
    /// For the [keys](Path::key) that the sample shows enough of.
    pub by_key: HashMap<String, Expected>,
    /// For any other member of an object that keeps boards or records under their ids.
    pub by_parent: HashMap<String, Expected>,
}

impl Plan {
    /// The sizes, symbols and blanks of its boards.
    pub fn habits(&self) -> &Habits {
        &self.targets[0].habits
    }

    /// What the file states for all its plain boards.
    pub fn stated(&self) -> &Stated {
        &self.targets[0].stated
    }

    /// Whether its lines have grids.
    pub fn has_grids(&self) -> bool {
        self.lines.has_grids
    }

    /// Whether its lines are a program, in which only what is nearly a board is reported.
    pub fn is_program(&self) -> bool {
        self.lines.is_program
    }

    /// Whether a field has this use.
    pub fn has(&self, usage: Use) -> bool {
        self.fields.iter().any(|field| field.usage == usage)
    }

    /// Whether each record has a puzzle in one field, and its solution or an answer in another.
    pub fn pairs_records(&self) -> bool {
        self.form.has_records()
            && self.has(Use::Puzzle)
            && (self.has(Use::Solution) || self.has(Use::Answer))
    }

    /// Whether the user would mean the field with this `name` by `wanted`, though the sample may lack it.
    pub fn means(&self, wanted: &str, name: &str) -> bool {
        let names = Vec::from_iter(self.fields.iter().map(|field| &*field.name).chain([name]));
        Selection::new(wanted, &names, &self.columns, false).covers(name)
    }
}

impl Target {
    pub fn expected(&self, path: &Path) -> &Expected {
        let planned = self
            .by_key
            .get(&path.key)
            .or_else(|| self.by_parent.get(&path.parent));
        match (&self.selection, planned) {
            (None, Some(planned)) | (_, Some(planned @ Expected::Records(_))) => planned,
            (None, None) => &Expected::Anything,
            (Some(field), _) if field.has(&path.name) => &Expected::Boards,
            (Some(field), _) if self.usage == Use::Board && field.covers(&path.name) => {
                &Expected::Anything
            }
            _ => &Expected::Ignored,
        }
    }

    /// The one field that is read, if it has a name.
    pub fn field(&self) -> Option<&Arc<str>> {
        Some(&self.selection.as_ref()?.name).filter(|name| !name.is_empty())
    }
}
