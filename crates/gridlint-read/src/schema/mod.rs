//! Which fields of a file hold boards, as a sample of its records shows it.

mod choice;
mod lines;
mod roles;
mod select;
mod stated;
mod survey;
mod tally;

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use gridlint::Solver;
use gridlint_text::{Habits, Pick, Rulebook, Stated};

use crate::layout::Traits;
use crate::walk::Path;
pub(crate) use choice::is_named_for_reply;
pub(crate) use lines::Lines;
pub(crate) use select::Selection;
pub(crate) use survey::Survey;

/// What is expected of the values at one path. A board or a near miss is an entry in all but the
/// last two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Anything but a board is malformed.
    Boards,
    /// Objects that have a board in this field. Anything with no board in it is malformed.
    Records(String),
    /// Boards among other things, so words may pass. A gap or a scrap is malformed, and so is a
    /// text with no board in one of these wordings.
    Text(BTreeSet<u64>),
    /// A stranger beside boards. A long scrap is malformed.
    Beside,
    /// Nothing is expected.
    Searched,
    /// Masks or ids. Only what could not be one of those is an entry.
    Side,
    /// Not looked at: a system message, a list of steps, or what the user did not ask for.
    Ignored,
}

pub(crate) struct Schema {
    pub habits: Habits,
    pub lines: Lines,
    pub traits: Traits,
    pub pick: Option<Pick>,
    pub labels: Vec<Vec<String>>,
    /// Whether the puzzles of its chats are answered elsewhere, so that any replies there are examples.
    pub awaits_replies: bool,
    /// The fields of a board's size that are not checked.
    pub ignored_fields: Vec<String>,
    /// The names of the first row's fields.
    pub columns: Vec<String>,
    /// Whether the sample has nothing but side data, if that much.
    pub is_side_data: bool,
    /// Whether the sample has puzzles that carry their own rules.
    pub has_puzzles: bool,
    /// Whether a puzzle or a link that stands apart from any board is allowed for.
    pub expects_links: bool,
    /// What the file states for all its plain boards, and the rulebook that gives them that.
    pub stated: Stated,
    pub rulebook: Arc<Rulebook>,
    pub solver: Solver,
    pub empty_fields: Vec<String>,
    /// Whether a board that ends in nothing but zeros is taken for a number that a spreadsheet has rounded.
    pub may_have_lost_digits: bool,
    /// Whether their boards have a player's entries.
    pub takes_entries: bool,
    /// Whether a plain board gets the rules of a puzzle in its record.
    pub lends_rules: bool,
    selection: Option<Selection>,
    /// For the keys that the sample shows enough of.
    by_key: HashMap<String, Role>,
    /// For each place in a list, where lists are the rows of a table.
    by_place: HashMap<String, Vec<Option<Role>>>,
    /// For other keys, by their last name: records may be kept under their ids.
    by_last: HashMap<String, Role>,
    /// And else by what holds them: so may boards.
    by_parent: HashMap<String, Role>,
}

impl Schema {
    pub fn role(&self, path: &Path) -> &Role {
        let by_place = || {
            self.by_place
                .get(path.key())?
                .get(path.level.place?)?
                .as_ref()
        };
        let learned = || {
            (path.level.place.and_then(|_| by_place()))
                .or_else(|| self.by_key.get(path.key()))
                .or_else(|| self.by_last.get(path.last()))
                .or_else(|| self.by_parent.get(path.parent()))
        };
        let Some(selection) = &self.selection else {
            return learned().unwrap_or(&Role::Searched);
        };
        match learned() {
            Some(role @ Role::Records(_)) => role,
            _ if selection.has(path.name()) => &Role::Boards,
            _ if self.pick.is_none() && selection.is_above(path.name()) => &Role::Searched,
            _ => &Role::Ignored,
        }
    }

    /// Whether `path` is that of the field which is picked from.
    pub fn is_picked(&self, path: &Path) -> bool {
        self.pick.is_some()
            && self
                .selection
                .as_ref()
                .is_some_and(|field| field.has(path.name()))
    }

    pub fn has_chats(&self) -> bool {
        self.selection.as_ref().is_some_and(|field| field.has_chats)
    }

    /// The one field that is read, if it has a name.
    pub fn field(&self) -> Option<&str> {
        Some(&*self.selection.as_ref()?.name).filter(|name| !name.is_empty())
    }
}
