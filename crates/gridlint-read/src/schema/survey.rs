//! Going through a sample of records, to give each field its role.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use gridlint_text::{Field, Found, Habits, Notation, classify, find_in_passage};

use super::select::Selection;
use super::tally::Tally;
use super::{Lines, Role, Schema};
use crate::layout::{Layout, Sample, Traits};
use crate::options::Options;
use crate::problem::Cause;
use crate::record::{Body, Record, Sink, count_lines, offset_in};
use crate::walk::{Path, Visitor, are_numbered_alike, walk};

/// Rows enough of a binary file that has no first bytes to be a sample.
const MOST_ROWS: u64 = 512;
/// With fewer boards under names that differ, an object is a record and no collection.
const FEWEST_NAMED_BOARDS: usize = 3;

pub(crate) struct Survey<'a> {
    sample: Sample<'a>,
    traits: Traits,
    /// Counts records, and each thing on a line of text as one.
    records: u64,
    has_rows: bool,
    /// The names of the first row's fields.
    columns: Vec<String>,
    tallies: BTreeMap<String, Tally>,
    places: BTreeMap<(String, usize), Tally>,
    lines: Lines,
    in_lines: Vec<(u64, Found)>,
}

impl<'a> Survey<'a> {
    pub fn of(layout: &Layout, sample: &Sample<'a>) -> Self {
        let mut survey = Self {
            sample: *sample,
            traits: layout.traits,
            records: 0,
            has_rows: false,
            columns: Vec::new(),
            tallies: BTreeMap::new(),
            places: BTreeMap::new(),
            lines: Lines::default(),
            in_lines: Vec::new(),
        };
        let mut end = layout.split(sample, 0, &mut survey);
        if layout.header_length > 0 {
            end = layout.split(sample, end, &mut survey);
        }
        // A grid may be known to end only long after the sample does.
        if layout.traits.has_bare_lines && end < sample.lines().len() && survey.cells() == 0 {
            survey.take(Record::new(0, &sample.lines()[end..], Body::Passage));
        }
        survey
    }

    fn found(&self) -> impl Iterator<Item = &Found> {
        let in_fields = self.tallies.values().flat_map(|tally| &tally.found);
        in_fields.chain(&self.in_lines).map(|(_, found)| found)
    }

    pub fn has_boards(&self) -> bool {
        self.found().any(|found| found.draft().is_some())
    }

    /// The cells of its boards and near misses.
    pub fn cells(&self) -> usize {
        self.found().map(|found| found.size * found.size).sum()
    }

    pub fn grid_cells(&self) -> usize {
        self.lines.grid_cells
    }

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
        let ignored = self
            .tallies
            .values()
            .filter(is_ignored)
            .map(|tally| tally.name.clone());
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

    fn notation(&self) -> &'a Notation {
        self.sample.notation
    }
}

impl Sink for Survey<'_> {
    fn take(&mut self, record: Record<'_>) {
        self.records += 1;
        let offset = offset_in(self.sample.text, record.bytes).unwrap_or(0);
        match &record.body {
            Body::Passage => {
                let notation = self.notation();
                let line = count_lines(
                    &self.sample.text[..offset.min(self.lines.lead.map_or(offset, |_| 0))],
                );
                return find_in_passage(record.bytes, notation, true, &mut |found| {
                    let at = (line + found.line, (offset + found.bytes.start) as u64);
                    self.lines
                        .add(&found, &record.bytes[found.bytes.clone()], at, notation);
                    self.in_lines
                        .extend(found.is_meant().then_some((at.1, found)));
                });
            }
            Body::Row(value) if !self.has_rows => {
                self.has_rows = true;
                self.lines.lead.get_or_insert(offset as u64);
                let members = value.members().unwrap_or_default().iter();
                self.columns = members.map(|member| member.name.to_string()).collect();
            }
            _ => {}
        }
        walk(record, &mut Path::new(self.traits.has_flat_names), self);
    }

    fn goes_on(&mut self, _: bool) -> bool {
        !self.traits.is_binary || self.records < MOST_ROWS
    }
}

impl Visitor for Survey<'_> {
    fn value(&mut self, path: &Path, field: &Field<'_>, guess: bool) -> bool {
        let notation = self.notation();
        let found = classify(&field.value, notation);
        let is_meant = found.iter().any(Found::is_meant);
        if guess && !is_meant {
            return false;
        }
        // The parts of a document are records too, as far as a count of accidents goes.
        self.records += u64::from(!self.has_rows);
        let key = || path.key().to_owned();
        let own = self.tallies.entry(key()).or_insert_with(|| Tally::at(path));
        let place = path
            .level
            .place
            .map(|place| self.places.entry((key(), place)));
        let place = place.map(|entry| entry.or_insert_with(|| Tally::at(path)));
        for tally in [Some(own), place].into_iter().flatten() {
            tally.count(&field.value, &found, notation);
            let meant = found.iter().filter(|found| found.is_meant());
            tally
                .found
                .extend(meant.map(|found| (self.records, found.clone())));
        }
        is_meant
    }

    fn open(&self) -> usize {
        0
    }

    fn close(&mut self, _: &Path, _: &Field<'_>, _: usize) {}
}
