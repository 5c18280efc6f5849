//! Going through the records of a sample, and gathering what each field holds.

use std::collections::BTreeMap;

use gridlint_text::{
    Flaw, Found, Kind, LINK, Medium, Notation, Passage, Rulebook, Stated, Value, classify,
    has_address, is_failure,
};

use super::evidence::Evidence;
use super::lines::LineEvidence;
use super::rule_fields::RuleEvidence;
use super::sample::Sample;
use crate::formats::{Form, Layout};
use crate::path::{Path, Paths};
use crate::record::{Record, Sink, Step, count_lines, offset_in};
use crate::walk::{Seen, Visitor, walk};

/// Rows enough of a binary file that has no first bytes to be a sample.
const MOST_ROWS: u64 = 512;

pub(super) struct Survey<'a> {
    pub sample: &'a Sample<'a>,
    pub format: &'static str,
    pub form: Form,
    /// For each [key](Path::key).
    pub fields: BTreeMap<String, Evidence>,
    pub lines: LineEvidence,
    /// The names of the first row's fields, if it has rows.
    pub columns: Option<Vec<String>>,
    /// What is stated apart from any board.
    pub stated: Stated,
    /// The outermost objects of a log, and those of them whose request failed.
    pub requests: usize,
    pub failures: usize,
    /// Counts records, and each value of a document as one.
    records: u64,
    /// The values that were boards or near misses, and the rules that are stated for them.
    pub rules: RuleEvidence,
    paths: Option<Paths<()>>,
}

impl<'a> Survey<'a> {
    pub fn of(format: &'static str, layout: &Layout, sample: &'a Sample<'a>) -> Self {
        let mut survey = Self {
            sample,
            format,
            form: layout.form.clone(),
            fields: BTreeMap::new(),
            lines: LineEvidence::default(),
            columns: None,
            stated: Stated::default(),
            requests: 0,
            failures: 0,
            records: 0,
            rules: RuleEvidence::default(),
            paths: None,
        };
        survey.lines.lines.heading_end = layout.header_length as u64;
        let mut end = sample.split(layout, 0, &mut survey);
        if layout.header_length > 0 {
            end = sample.split(layout, end, &mut survey);
        }
        // A grid may be known to end only long after the sample does.
        if layout.form.has_bare_lines() && end < sample.lines().len() && survey.cells() == 0 {
            survey.take(Record::Passage, 0, &sample.lines()[end..]);
        }
        survey.rules.add_rules(&survey.stated.rules, 0);
        survey
    }

    /// Its sample, to be read again, if that has regions for a size whose boards were not looked for.
    pub fn widened_sample(&self) -> Option<Sample<'a>> {
        let mut sample = self.sample.clone();
        sample.notation.jigsaw_sizes = self.rules.boxless_sizes();
        (self.sample.notation.jigsaw_sizes.is_empty() && !sample.notation.jigsaw_sizes.is_empty())
            .then_some(sample)
    }

    pub fn found(&self) -> impl Iterator<Item = &Found> {
        let in_fields = self.fields.values().flat_map(|field| &field.found);
        in_fields.chain(&self.lines.found).map(|(_, found)| found)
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
            Kind::Near(Flaw::CellCount { found: count, .. }) if 2 * count < found.size.pow(2) => {
                count
            }
            _ => found.size.pow(2),
        };
        self.found().map(cells).sum()
    }

    fn take_passage(&mut self, text: &[u8]) {
        let (sample, notation) = (self.sample, &self.sample.notation);
        let offset = offset_in(sample.text, text).unwrap_or(0);
        let line = self
            .lines
            .lines
            .lead
            .map_or_else(|| count_lines(&sample.text[..offset]), |_| 0);
        if has_address(text) {
            self.stated.note_link(LINK, &[], &notation.rulebook);
        }
        self.stated
            .rules
            .extend(Stated::rules_in(text, &notation.rulebook));
        Passage::new(text, notation, Medium::File).read_all(&mut |found| {
            let own = &text[found.bytes.clone()];
            let line = line + found.line;
            let offset = offset + found.bytes.start;
            self.lines.add(found, own, line, offset as u64, notation);
        });
    }
}

impl Sink for Survey<'_> {
    fn take(&mut self, record: Record<'_>, line: u64, bytes: &[u8]) {
        self.records += 1;
        let (steps, name, value) = match record {
            Record::Passage => return self.take_passage(bytes),
            Record::Row(value) => {
                let names = || {
                    value
                        .members()
                        .unwrap_or_default()
                        .iter()
                        .map(|member| member.name.to_string())
                        .collect()
                };
                self.columns.get_or_insert_with(names);
                self.lines
                    .lines
                    .lead
                    .get_or_insert(offset_in(self.sample.text, bytes).unwrap_or(0) as u64);
                (&[Step::Item(0)][..], "", value)
            }
            Record::Part(steps, field) => (steps, &*field.name, &field.value),
            Record::Heading | Record::Boards(..) | Record::Broken(_) => return,
        };
        let mut paths = self
            .paths
            .take()
            .unwrap_or_else(|| Paths::new(self.form == Form::Elements));
        let stated = walk(steps, name, value, line, &mut paths, self);
        self.paths = Some(paths);
        self.rules
            .add_rules(&stated.rules, self.rules.board_count());
        // A row, or an item that the end of the sample has cut in pieces, states nothing for the others.
        if matches!(record, Record::Part(..))
            && !steps
                .windows(2)
                .any(|pair| matches!(pair, [Step::Item(_), Step::Key(_)]))
        {
            self.stated.append(stated);
        }
    }

    fn notation(&self) -> &Notation {
        &self.sample.notation
    }

    fn goes_on(&mut self, _: bool) -> bool {
        !self.form.is_binary() || self.records < MOST_ROWS
    }
}

impl Visitor for Survey<'_> {
    type Facts = ();

    fn learn(&self, _: &Path) {}

    fn look(&mut self, path: &Path, (): &(), value: &Value<'_>, _: u64, guess: bool) -> Seen {
        let found = classify(value, &self.sample.notation);
        let is_meant = found.iter().any(Found::is_meant);
        if is_meant || !guess {
            self.records += u64::from(self.columns.is_none());
            // The labels of regions look like a board.
            let board = found
                .iter()
                .find(|one| one.is_puzzle() || (one.is_meant() && !path.topic.is_rule()));
            board.inspect(|board| self.rules.add_board(board));
            if path.name.is_empty() && matches!(value, Value::Object(_)) {
                self.requests += 1;
                self.failures += usize::from(is_failure(value));
            }
            let order = self.fields.len();
            let evidence = self
                .fields
                .entry(path.key.clone())
                .or_insert_with(|| Evidence::new(path, order));
            evidence.add(value, found, self.records, &self.sample.notation);
        }
        if is_meant { Seen::Settled } else { Seen::Open }
    }

    fn mark(&self) -> usize {
        self.rules.board_count()
    }

    fn state(&mut self, stated: Stated, mark: usize) {
        self.rules.add_rules(&stated.rules, mark);
    }

    fn rulebook(&self) -> &Rulebook {
        &self.sample.notation.rulebook
    }
}
