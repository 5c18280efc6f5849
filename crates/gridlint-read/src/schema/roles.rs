//! From the tallies of a survey to a role for each field.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;
use gridlint_text::{Draft, Found, Habits, LINK, Pick};

use super::tally::Tally;
use super::{Role, Schema, Survey};
use crate::options::{Options, RuleSource};
use crate::problem::Cause;
use crate::walk::are_numbered_alike;

/// With fewer boards under names that differ, an object is a record and no collection.
const FEWEST_NAMED_BOARDS: usize = 3;

impl Survey<'_> {
    /// Fails if the field to read cannot be told.
    pub fn into_schema(mut self, options: &Options, mixes_sizes: bool) -> Result<Schema, Cause> {
        let has_puzzles = self.found().any(Found::is_puzzle);
        let is_real = |tally: &&Tally| {
            !tally.holds_masks() && !tally.holds_clues() && !tally.level.is_system_message
        };
        let real = self
            .tallies
            .values()
            .filter(is_real)
            .flat_map(|tally| &tally.found);
        let sizes = real
            .chain(&self.in_lines)
            .filter(|(_, found)| found.is_board());
        let largest = sizes.map(|(_, found)| found.size).max();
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
        let awaits_replies = self.awaits_replies(selection.as_ref(), options, &with_boards);
        let is_read = |tally: &Tally| match &selection {
            Some(field) => field.has(&tally.name) || field.is_above(&tally.name),
            None => side_role(tally).is_none(),
        };
        let role = |tally: &Tally| match &selection {
            Some(field) => {
                let is_whole = tally.objects == 0 || (field.has_chats && !tally.level.is_item);
                (field.has(&tally.name) && is_whole).then_some(Role::Boards)
            }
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
        let mut habits = Habits::learn(&found, self.sample.notation, mixes_sizes || has_puzzles);
        if options.context.usual_size.is_some() && options.rules.is_none() {
            habits = habits.accepting_any_size();
        }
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
        // A model may well fail on every puzzle of a shard.
        let is_label = |tally: &Tally| {
            options
                .context
                .labels
                .iter()
                .flatten()
                .any(|name| *name == tally.name)
        };
        let could_be_answers = options.pick == Some(Pick::Answer)
            && (self.has_rows
                || self
                    .tallies
                    .values()
                    .any(|t| t.chats.count > 0 || is_label(t)));
        let is_side_data = !could_be_answers
            && !self.lines.has_scraps
            && self.in_lines.is_empty()
            && self
                .tallies
                .values()
                .all(|t| t.found.is_empty() || (self.traits.is_binary && t.holds_masks()));
        let (stated, rulebook) = (self.stated_for_all(options), &self.sample.notation.rulebook);
        let lends_rules =
            options.rule_source != RuleSource::Given && options.pick != Some(Pick::Answer);
        let empty = self
            .tallies
            .values()
            .filter(|tally| !tally.has_data && !tally.level.is_item);
        Ok(Schema {
            expects_links: has_puzzles
                || !lends_rules
                || rulebook.ignores(LINK)
                || stated.rules.iter().any(|rule| rule.name == LINK),
            rulebook: Arc::new(rulebook.with_unchecked(stated.rules.clone())),
            stated,
            solver: options.solver,
            empty_fields: empty.map(|tally| tally.name.clone()).collect(),
            may_have_lost_digits: self.may_have_lost_digits(),
            habits,
            traits: self.traits,
            pick: options.pick,
            labels: options.context.labels.clone(),
            awaits_replies,
            ignored_fields,
            is_side_data,
            has_puzzles,
            takes_entries: options.takes_entries || options.pick == Some(Pick::Answer),
            lends_rules,
            selection,
            by_key,
            by_place,
            by_last,
            by_parent,
            lines: self.lines,
            columns: self.columns,
        })
    }

    /// In a sheet, any board that is one value may have been rounded. Elsewhere most of a field must look so.
    fn may_have_lost_digits(&self) -> bool {
        let are_most = |found: &Vec<(u64, Found)>| {
            let drafts = found.iter().filter_map(|(_, found)| found.draft());
            let lost = drafts
                .clone()
                .filter(|draft| Draft::has_lost_digits(draft))
                .count();
            lost > 1 && 2 * lost > drafts.count()
        };
        let is_sheet = self.traits.is_sheet || self.sample.is_named(&["csv", "tsv"]);
        (is_sheet && !self.tallies.values().any(|tally| tally.lists > 0))
            || are_most(&self.in_lines)
            || self.tallies.values().any(|tally| are_most(&tally.found))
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
