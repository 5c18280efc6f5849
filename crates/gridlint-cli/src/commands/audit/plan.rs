//! Which boards of one file are puzzles, and how its solutions go with them.

use std::mem;

use gridlint_read::Entry;

use super::roles::{Field, Purpose, Role};
use super::tally::Naming;

#[derive(Clone)]
pub struct Plan {
    naming: Naming,
    fields: Vec<Field>,
    roles: Vec<Role>,
    /// Whether puzzles and solutions are in one field, so that only their blanks tell them apart.
    pub shares_field: bool,
    /// Whether its solutions go with puzzles by their order, and not by a shared record.
    pub is_in_order: bool,
}

impl Plan {
    pub fn new(
        naming: Naming,
        fields: Vec<Field>,
        roles: Vec<Role>,
        purpose: Purpose,
        has_records: bool,
    ) -> Self {
        let mut plan = Self {
            naming,
            fields,
            roles,
            shares_field: false,
            is_in_order: false,
        };
        plan.split_shared_field(purpose);
        plan.is_in_order = plan.has_solutions()
            && (purpose == Purpose::Solutions || !has_records || plan.shares_field);
        plan
    }

    pub fn role(&self, entry: Entry<'_>, name: &str, turn: usize) -> Role {
        if self.shares_field {
            let is_full = entry.board().is_ok_and(|board| board.is_complete());
            return self.roles[usize::from(is_full)];
        }
        // A field that has appeared since the census is audited, and not dropped.
        (self.naming.find(&self.fields, name, turn)).map_or(Role::Puzzle, |at| self.roles[at])
    }

    /// Makes two of its only field, if puzzles and solutions share it.
    fn split_shared_field(&mut self, purpose: Purpose) {
        if let [field] = &mut self.fields[..]
            && field.has_both()
        {
            let solutions = Field {
                complete: mem::take(&mut field.complete),
                ..Field::new(&field.name, 1)
            };
            self.fields.push(solutions);
            self.shares_field = true;
            self.roles = match purpose {
                Purpose::Both => vec![Role::Puzzle, Role::Solution],
                Purpose::Puzzles | Purpose::Against => vec![Role::Puzzle, Role::Other],
                Purpose::Solutions => vec![Role::Other, Role::Solution],
            };
        }
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &Field> {
        let fields = self.fields.iter().zip(&self.roles);
        fields.filter_map(move |(field, &own)| (own == role).then_some(field))
    }

    pub fn count(&self, role: Role) -> u64 {
        self.with_role(role).map(Field::count).sum()
    }

    /// What was made of its fields, if there was a choice.
    pub fn describe(&self) -> Option<String> {
        let parts = [
            (Role::Puzzle, "puzzles in"),
            (Role::Solution, "solutions in"),
            (Role::Other, "passed over:"),
        ]
        .map(|(role, label)| {
            let names = self.with_role(role).filter(|field| !field.name.is_empty());
            let mut names = Vec::from_iter(names.map(|field| format!("{:?}", field.name)));
            names.dedup();
            (!names.is_empty()).then(|| format!("{label} {}", names.join(", ")))
        });
        let parts = Vec::from_iter(parts.into_iter().flatten());
        match self.shares_field {
            true => Some(
                "its full boards are taken as the solutions of its puzzles, in order".to_owned(),
            ),
            false => (parts.len() > 1).then(|| parts.join("; ")),
        }
    }

    pub fn has_solutions(&self) -> bool {
        self.roles.contains(&Role::Solution)
    }

    /// The boards that are audited as puzzles, if they have no solutions and are mostly full.
    pub fn full_puzzles(&self) -> u64 {
        let is_full = |field: &Field| field.complete > field.incomplete;
        match !self.has_solutions() && self.with_role(Role::Puzzle).all(is_full) {
            true => self.count(Role::Puzzle),
            false => 0,
        }
    }
}
