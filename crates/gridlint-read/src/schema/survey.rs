//! Going through a sample of records, and tallying what each field holds.

use std::collections::BTreeMap;

use gridlint_text::{
    Field, Flaw, Found, Kind, LINK, Notation, Rulebook, Stated, Value, classify, find_in_passage,
    has_address, is_failure,
};

use super::lines::Lines;
use super::tally::Tally;
use crate::layout::{Layout, Sample, Traits};
use crate::record::{Body, Record, Sink, Step, count_lines, offset_in};
use crate::walk::{Path, Visitor, walk};

/// Rows enough of a binary file that has no first bytes to be a sample.
const MOST_ROWS: u64 = 512;

pub(crate) struct Survey<'a> {
    pub sample: Sample<'a>,
    pub(super) traits: Traits,
    /// Counts records, and each thing on a line of text as one.
    records: u64,
    pub(super) has_rows: bool,
    /// The names of the first row's fields.
    pub(super) columns: Vec<String>,
    pub(super) tallies: BTreeMap<String, Tally>,
    pub(super) places: BTreeMap<(String, usize), Tally>,
    pub(super) lines: Lines,
    pub(super) in_lines: Vec<(u64, Found)>,
    /// The values that were boards or near misses.
    boards: usize,
    /// What is stated apart from any board.
    pub(super) stated: Stated,
    /// The outermost objects of a log, and those of them whose request failed.
    pub(super) requests: usize,
    pub(super) failures: usize,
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
            boards: 0,
            stated: Stated::default(),
            requests: 0,
            failures: 0,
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

    pub(super) fn found(&self) -> impl Iterator<Item = &Found> {
        let in_fields = self.tallies.values().flat_map(|tally| &tally.found);
        in_fields.chain(&self.in_lines).map(|(_, found)| found)
    }

    pub fn has_boards(&self) -> bool {
        self.found().any(Found::is_board)
    }

    pub fn board_cells(&self) -> usize {
        self.found()
            .filter(|found| found.is_board())
            .map(|found| found.size.pow(2))
            .sum()
    }

    /// The cells of its boards and near misses.
    pub fn cells(&self) -> usize {
        let cells = |found: &Found| match found.kind {
            Kind::Near(Flaw::CellCount { found: count, .. })
                if 2 * count < found.size * found.size =>
            {
                count
            }
            _ => found.size * found.size,
        };
        self.found().map(cells).sum()
    }

    pub fn grid_cells(&self) -> usize {
        self.lines.grid_cells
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
                if has_address(record.bytes) {
                    self.stated.note_link(LINK, &[], &notation.rulebook);
                }
                (self.stated.rules).extend(Stated::rules_in(record.bytes, &notation.rulebook));
                let line = count_lines(
                    &self.sample.text[..offset.min(self.lines.lead.map_or(offset, |_| 0))],
                );
                return find_in_passage(record.bytes, notation, true, &mut |found| {
                    let at = (line + found.line, (offset + found.bytes.start) as u64);
                    self.lines
                        .add(&found, &record.bytes[found.bytes.clone()], at, notation);
                    self.in_lines
                        .extend(found.is_meant().then(|| (at.1, found.as_sample())));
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
        // A row, or an item that the end of the sample has cut in pieces, states nothing for the others.
        let is_apart = matches!(record.body, Body::Part(steps, _) if !steps.windows(2).any(|pair| matches!(pair, [Step::Item(_), Step::Key(_)])) );
        let walked = walk(record, &mut Path::new(self.traits.has_flat_names), self);
        if let Some((_, stated)) = walked.filter(|_| is_apart) {
            self.stated.append(stated);
        }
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
        self.boards += usize::from(is_meant);
        if path.name().is_empty() && matches!(field.value, Value::Object(_)) {
            self.requests += 1;
            self.failures += usize::from(is_failure(&field.value));
        }
        let key = || path.key().to_owned();
        let new = || Tally::at(path, self.sample.name);
        let own = self.tallies.entry(key()).or_insert_with(new);
        let place = path
            .level
            .place
            .map(|place| self.places.entry((key(), place)));
        let place = place.map(|entry| entry.or_insert_with(new));
        for tally in [Some(own), place].into_iter().flatten() {
            tally.count(&field.value, &found, notation);
            let meant = found.iter().filter(|found| found.is_meant());
            tally
                .found
                .extend(meant.map(|found| (self.records, found.as_sample())));
        }
        is_meant
    }

    fn mark(&self) -> usize {
        self.boards
    }

    fn rulebook(&self) -> &Rulebook {
        &self.notation().rulebook
    }

    fn close(&mut self, _: &Path, _: &Field<'_>, _: usize) {}
}
