//! From the tallies of a survey to a role for each field.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use gridlint_text::{Found, Habits};

use super::select::Selection;
use super::tally::Tally;
use super::{Role, Schema, Survey};
use crate::options::Options;
use crate::problem::Cause;
use crate::walk::are_numbered_alike;

/// With fewer boards under names that differ, an object is a record and no collection.
const FEWEST_NAMED_BOARDS: usize = 3;

impl Survey<'_> {
    /// Fails if the field to read cannot be told.
    pub fn into_schema(mut self, options: &Options, mixes_sizes: bool) -> Result<Schema, Cause> {
        let is_real = |tally: &&Tally| !tally.holds_masks() && !tally.level.is_system_message;
        let real = self
            .tallies
            .values()
            .filter(is_real)
            .flat_map(|tally| &tally.found);
        let sizes = real
            .chain(&self.in_lines)
            .filter_map(|(_, found)| found.draft());
        let largest = sizes.map(|draft| draft.size()).max();
        let side_role = |tally: &Tally| tally.side_role(largest?);
        let checked = self
            .tallies
            .values()
            .filter(|tally| side_role(tally).is_none());
        let with_boards: BTreeSet<&str> = checked
            .filter(|tally| tally.has_boards())
            .map(|tally| &*tally.name)
            .collect();
        let selection = self.select(options, &with_boards)?;
        let is_read = |tally: &Tally| match &selection {
            Some(field) => field.has(&tally.name) || field.is_above(&tally.name),
            None => side_role(tally).is_none(),
        };
        let role = |tally: &Tally| match &selection {
            Some(field) => (field.has(&tally.name) && tally.objects == 0).then_some(Role::Boards),
            None => side_role(tally).or_else(|| tally.role()),
        };

        // A field with no board yet has the size of the others.
        let has_own = self
            .tallies
            .values()
            .any(|tally| is_read(tally) && tally.has_boards());
        let sources = self
            .tallies
            .values()
            .filter(|tally| is_read(tally) || !has_own);
        let found = sources.flat_map(|tally| &tally.found).chain(&self.in_lines);
        let found: Vec<(u64, &Found)> = found.map(|(record, found)| (*record, found)).collect();
        let habits = Habits::learn(&found, self.sample.notation, mixes_sizes);
        self.lines.finish(found.len(), self.sample.is_whole);

        let read = self
            .tallies
            .values()
            .filter(|tally| is_read(tally) && !tally.found.is_empty());
        let read: BTreeSet<&str> = read.map(|tally| &*tally.name).collect();
        let is_ignored = |tally: &&Tally| {
            let has_entries =
                is_read(tally) && (read.contains(&*tally.name) || selection.is_some());
            tally.is_board_sized(habits.size()) && !has_entries && !tally.name.is_empty()
        };
        let ignored = self.tallies.values().filter(is_ignored).map(|tally| {
            match tally.level.is_system_message {
                true => format!("{} (system)", tally.name),
                false => tally.name.clone(),
            }
        });
        let ignored_fields = ignored.collect::<BTreeSet<_>>().into_iter().collect();

        let mut by_key: HashMap<String, Role> = HashMap::default();
        by_key.extend(
            self.tallies
                .iter()
                .filter_map(|(key, t)| Some((key.clone(), role(t)?))),
        );
        for tally in self
            .tallies
            .values()
            .filter(|tally| role(tally) == Some(Role::Boards))
        {
            let holder = self
                .tallies
                .get(&tally.parent)
                .filter(|holder| holder.objects > 0);
            let is_free = by_key
                .get(&tally.parent)
                .is_none_or(|role| *role == Role::Searched);
            if holder.is_some() && is_free && !tally.level.is_item {
                by_key.insert(tally.parent.clone(), Role::Records(tally.name.clone()));
            }
        }
        let mut by_place: HashMap<String, Vec<Option<Role>>> = HashMap::default();
        for ((key, place), tally) in self.places.iter().filter(|(_, tally)| tally.values > 1) {
            let roles = by_place.entry(key.clone()).or_default();
            roles.resize(*place, None);
            roles.push(
                side_role(tally)
                    .or_else(|| tally.role())
                    .filter(|_| tally.objects == 0),
            );
        }
        let (by_last, by_parent) = self.fallbacks(&by_key);
        let is_side_data = !self.lines.has_scraps
            && self.in_lines.is_empty()
            && self
                .tallies
                .values()
                .all(|t| t.found.is_empty() || (self.traits.is_binary && t.holds_masks()));
        Ok(Schema {
            habits,
            traits: self.traits,
            pick: options.pick,
            ignored_fields,
            is_side_data,
            selection,
            by_key,
            by_place,
            by_last,
            by_parent,
            lines: self.lines,
        })
    }

    /// The field that was asked for, or else the only one with boards, if there must be just one.
    fn select(
        &self,
        options: &Options,
        with_boards: &BTreeSet<&str>,
    ) -> Result<Option<Selection>, Cause> {
        let only = match (options.pick, with_boards.len()) {
            (Some(_), 2..) if options.field.is_none() => {
                return Err(Cause::SeveralFields(
                    with_boards.iter().map(|&n| n.into()).collect(),
                ));
            }
            (pick, _) => pick.and(with_boards.first().copied()),
        };
        let Some(wanted) = options.field.as_deref().or(only) else {
            return Ok(None);
        };
        let names: BTreeSet<&str> = self.tallies.values().map(|tally| &*tally.name).collect();
        let names: Vec<&str> = names.into_iter().collect();
        let selection = Selection::new(wanted, &names, &self.columns, options.pick.is_some());
        // In a document, one long field may come before the other.
        let may_come = !self.sample.is_whole && !self.has_rows && !names.is_empty();
        if may_come || names.iter().any(|name| selection.has(name)) {
            return Ok(Some(selection));
        }
        Err(Cause::NoSuchField {
            wanted: wanted.to_owned(),
            fields: names
                .into_iter()
                .filter(|n| !n.is_empty())
                .map(String::from)
                .collect(),
            has_boards: self.cells() > 0,
        })
    }

    /// The roles of keys that the sample has once or never, by their last name and by their parent.
    fn fallbacks(
        &self,
        by_key: &HashMap<String, Role>,
    ) -> (HashMap<String, Role>, HashMap<String, Role>) {
        let (mut by_last, mut by_parent) = (HashMap::default(), HashMap::default());
        let mut families: BTreeMap<&str, Vec<(&Tally, Option<&Role>)>> = BTreeMap::new();
        for (key, tally) in self
            .tallies
            .iter()
            .filter(|(_, tally)| !tally.last.is_empty())
        {
            let role = by_key
                .get(key)
                .filter(|r| matches!(r, Role::Boards | Role::Records(_)));
            families
                .entry(&tally.parent)
                .or_default()
                .push((tally, role));
            if role == Some(&Role::Boards) {
                by_last.insert(tally.last.clone(), Role::Text(BTreeSet::new()));
            }
        }
        for (parent, members) in families {
            let holders: Vec<_> = members
                .iter()
                .filter_map(|(t, role)| Some((t, (*role)?)))
                .collect();
            let Some(&(first, role)) = holders.first() else {
                continue;
            };
            let are_numbered = members
                .iter()
                .all(|(t, _)| are_numbered_alike(&t.last, &first.last));
            let are_many =
                holders.len() >= FEWEST_NAMED_BOARDS && 2 * holders.len() > members.len();
            let is_row = self.has_rows
                && self
                    .tallies
                    .get(parent)
                    .is_some_and(|t| t.parent.is_empty());
            let is_collection =
                (are_numbered || are_many) && !is_row && members.iter().all(|(t, _)| t.values == 1);
            by_parent.insert(
                parent.to_owned(),
                match role {
                    _ if !is_collection => Role::Beside,
                    Role::Records(_) if are_numbered => Role::Records(String::new()),
                    _ => Role::Text(BTreeSet::new()),
                },
            );
        }
        (by_last, by_parent)
    }
}
