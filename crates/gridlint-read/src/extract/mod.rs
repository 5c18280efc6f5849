//! Records in, entries out: what the plan makes of each value and each line.

mod collector;
mod fields;
mod labels;
mod passages;
mod picking;
mod plain;
mod repeat;
mod rules;

use gridlint_text::thresholds::CLASSIC;
use gridlint_text::{Flaw, Notation, Value};

use crate::entries::{Content, Entries};
use crate::formats::Form;
use crate::options::Options;
use crate::path::Paths;
use crate::plan::{Links, Plan};
use crate::record::{InPieces, Record, Sink, Step};
use crate::walk::walk;
use collector::{Collector, Facts};
use plain::{Pieces, take_apart};

/// Takes the entries so far if it wants them, and says whether more are wanted.
pub(crate) type Outlet<'a> = &'a mut dyn FnMut(&mut [&mut Entries], bool) -> bool;

/// The paths that a thread has met in a file, for each thing that is taken.
pub(crate) struct KnownPaths<'p>(Vec<Paths<Facts<'p>>>);

impl KnownPaths<'_> {
    pub fn new(plan: &Plan) -> Self {
        Self(
            plan.targets
                .iter()
                .map(|_| Paths::new(plan.form == Form::Elements))
                .collect(),
        )
    }
}

pub(crate) struct Extractor<'a, 'p> {
    collectors: Vec<Collector<'a, 'p>>,
    paths: &'a mut KnownPaths<'p>,
    plan: &'p Plan,
    /// The records since the last run of repeats. Another is looked for each time that they have doubled.
    unrepeated: u64,
    pub outlet: Option<Outlet<'a>>,
}

impl<'a, 'p> Extractor<'a, 'p> {
    /// For the records in `text`, which starts `offset` bytes into its file. It reuses the `room` of earlier entries.
    pub fn new(
        plan: &'p Plan,
        options: &'p Options,
        paths: &'a mut KnownPaths<'p>,
        (text, offset): (&'a [u8], u64),
        mut room: Vec<Entries>,
    ) -> Self {
        room.resize_with(plan.targets.len(), Entries::default);
        let collector = |(target, mut entries): (_, Entries)| {
            entries.clear();
            Collector {
                plan,
                target,
                options,
                text,
                offset,
                entries,
                record: 0..0,
                lenders: Vec::new(),
                marks: None,
                trail: Vec::new(),
            }
        };
        Self {
            collectors: plan.targets.iter().zip(room).map(collector).collect(),
            paths,
            plan,
            unrepeated: 0,
            outlet: None,
        }
    }

    pub fn into_entries(self) -> Vec<Entries> {
        self.collectors
            .into_iter()
            .map(|collector| collector.entries)
            .collect()
    }
}

impl Sink for Extractor<'_, '_> {
    fn take(&mut self, record: Record<'_>, line: u64, bytes: &[u8]) {
        let mut pieces = Pieces::new();
        if let Record::Row(value @ Value::Object(_)) = record
            && take_apart(value, &mut pieces).is_some()
            && self
                .take_plainly(&InPieces {
                    pieces: &pieces,
                    steps: &[Step::Item(0)],
                    bytes,
                    rest: &[],
                    separator: 0,
                })
                .0
                > 0
        {
            return;
        }
        for (own, paths) in self.collectors.iter_mut().zip(&mut self.paths.0) {
            own.start_record(bytes);
            own.lenders.clear();
            match &record {
                Record::Row(value) => own.take_row(value, line, paths),
                Record::Part(steps, field) => {
                    own.take_part(steps, &field.name, &field.value, line, paths)
                }
                Record::Passage => own.take_passage(bytes, line),
                Record::Heading => own.entries.skipped_lines += 1,
                Record::Broken(flaw) => own.push_flaw(None, line, flaw.clone()),
                Record::Boards(field, cells) => {
                    let (size, start) = (own.habits().size(), own.entries.copies.len());
                    own.entries.copies.extend_from_slice(cells);
                    own.push(Some(&(*field).into()), line, Content::Copied, start, size);
                    own.entries
                        .repeat_last(cells.len() / (size * size) - 1, size * size);
                }
            }
        }
    }

    fn take_plainly(&mut self, record: &InPieces<'_>) -> (u64, usize) {
        let mut all = self.collectors.iter_mut().zip(&mut self.paths.0);
        let is_taken = all.all(|(own, paths)| {
            own.start_record(record.bytes);
            own.marks = Some((own.len(), own.entries.copies.len()));
            own.take_plainly(record.pieces, record.steps, paths)
        });
        for own in &mut self.collectors {
            if let Some((entries, copies)) = own.marks.take().filter(|_| !is_taken) {
                own.truncate(entries);
                own.entries.copies.truncate(copies);
            }
        }
        if !is_taken {
            return (0, 0);
        }
        let may_repeat = !record.rest.is_empty()
            && self.collectors[0].options.context.labels.is_empty()
            && self.unrepeated.count_ones() <= 1;
        let repeats = may_repeat.then(|| self.take_repeats(record));
        let (count, length) = repeats.flatten().unwrap_or_default();
        self.unrepeated = if count > 1 { 0 } else { self.unrepeated + 1 };
        (1 + count, record.bytes.len() + length)
    }

    fn notation(&self) -> &Notation {
        self.plan.habits().notation()
    }

    fn plain_size(&self) -> Option<usize> {
        // A puzzle has lists of its own, and an offset applies only to numbers.
        let is_usual = self.notation().offset == 0 || matches!(self.plan.form, Form::Array(_));
        let size = Some(self.plan.habits().size())
            .filter(|&size| size <= CLASSIC && self.notation().symbols.is_none());
        size.filter(|_| {
            is_usual && self.plan.links != Links::Present && !self.plan.may_have_lost_digits
        })
    }

    fn goes_on(&mut self, waiting: bool) -> bool {
        match (&mut self.outlet, &mut self.collectors[..]) {
            (None, _) => true,
            (Some(outlet), [only]) => outlet(&mut [&mut only.entries], waiting),
            (Some(outlet), all) => outlet(
                &mut Vec::from_iter(all.iter_mut().map(|own| &mut own.entries)),
                waiting,
            ),
        }
    }
}

impl<'p> Collector<'_, 'p> {
    fn take_row(&mut self, value: &Value<'_>, line: u64, paths: &mut Paths<Facts<'p>>) {
        let mark = self.len();
        walk(&[Step::Item(0)], "", value, line, paths, self);
        // A record that is one text may have a puzzle and its solution too.
        self.lend_rules("", true, mark);
        if self.len() == mark {
            self.push_flaw(self.target.field(), line, Flaw::NoBoard);
        }
        self.join_record(None, line, mark);
        self.note_labels(value, true, mark);
    }

    fn take_part(
        &mut self,
        steps: &[Step],
        name: &str,
        value: &Value<'_>,
        line: u64,
        paths: &mut Paths<Facts<'p>>,
    ) {
        let stated = walk(steps, name, value, line, paths, self);
        self.refuse_if_late(&stated, line);
        let is_whole_document = steps.is_empty() && self.plan.form != Form::Elements;
        if !self.lenders.is_empty() && !is_whole_document {
            self.refuse_link_if_late(line);
        }
    }
}
