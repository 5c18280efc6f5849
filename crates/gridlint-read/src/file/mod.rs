//! Reading one file, once its wrappers are off.

mod early;

use std::io::BufRead;
use std::sync::Arc;

use gridlint::Board;
use gridlint_text::{Notation, Pick};

use crate::batch::Origin;
use crate::extract::Extractor;
use crate::findings::Findings;
use crate::formats::{Sniff, formats, long_first_line};
use crate::layout::{Form, Reader, Sample};
use crate::pipeline::{Job, Parcel, Run, blocks, queue};
use crate::plan::{self, Plan, Trial};
use crate::problem::{Cause, Stop};
use crate::record::{count_lines, whole_lines};
use crate::source::Source;
use crate::{refuse, unwrap};

const SAMPLE_LENGTH: usize = 64 << 10;
/// For a file that has shown no board by then, because its records are long.
const LONG_SAMPLE_LENGTH: usize = 1 << 20;
/// With more lines than this, a sample has shown enough records for a longer one to add nothing.
const MANY_LINES: u64 = 200;
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// A file, and what is known of it from outside.
#[derive(Clone, Copy)]
pub(crate) struct File<'a> {
    pub name: &'a str,
    /// Its name within an `.npz`.
    pub array: Option<&'a str>,
    /// Whether it is one of many in a folder or an archive, and so may be side data.
    pub is_member: bool,
}

pub(crate) fn read(mut source: Source<'_>, file: File<'_>, run: &Run<'_>) -> Result<(), Stop> {
    let options = run.options;
    let notation = plan::notation(options)?;
    let rulebook = Arc::clone(&notation.rulebook);
    let mut reading = Reading {
        file,
        run,
        notation,
        origin: Origin {
            name: file.name.to_owned(),
            is_binary: false,
            ignored_fields: Vec::new(),
            empty_fields: Vec::new(),
            has_chats: false,
            habits: Arc::default(),
            has_records: false,
            form: Form::Lines,
            table: None,
            columns: Vec::new(),
            rulebook,
            stated: None,
            has_swapped_endings: false,
        },
        has_mark: false,
        done: 0,
        answered: Vec::new(),
    };
    let sniff = formats(options).find_map(|format| match format.sniff {
        Sniff::Binary(signature, sniff) => {
            (options.format.is_some() || source.ahead().starts_with(signature)).then_some(sniff)
        }
        Sniff::Text(_) => None,
    });
    let Some(sniff) = sniff else {
        return reading.read_text(source);
    };
    let hints = Sample {
        field: file.array,
        ..reading.sample(&[], false)
    };
    let layout = sniff(&mut source, &hints, options)?;
    reading.notation.size = layout.size.or(reading.notation.size);
    reading.origin.is_binary = true;
    source.look_ahead(SAMPLE_LENGTH);
    let text = &source.ahead()[..source.ahead().len().min(SAMPLE_LENGTH)];
    let plan =
        Trial::new(layout, &reading.sample(text, false)).into_plan(options, options.mixed_sizes)?;
    // A place in a binary file is a row, and a stop names none.
    Ok(reading
        .run_plan(&plan, source, true)
        .map_err(|stop| stop.cause)?)
}

/// Some bytes of a sample, and what they hold.
type Piece = (std::ops::Range<usize>, Findings);

fn parcel(job: &Job<'_>, sample: &[u8], (bytes, findings): Piece) -> Parcel {
    let first_line = 1 + count_lines(&sample[..bytes.start]);
    job.parcel(sample[bytes].to_vec(), findings, first_line)
}

struct Reading<'a> {
    file: File<'a>,
    run: &'a Run<'a>,
    notation: Notation,
    origin: Origin,
    has_mark: bool,
    /// The bytes of the sample that have been delivered, and their entries.
    done: usize,
    answered: Vec<(u64, Option<Board>)>,
}

impl Reading<'_> {
    fn sample<'s>(&'s self, text: &'s [u8], is_whole: bool) -> Sample<'s> {
        Sample {
            text,
            is_whole,
            name: self.file.name,
            is_forced: self.run.options.format.is_some(),
            field: self.run.options.field.as_deref(),
            notation: &self.notation,
        }
    }

    fn read_text(&mut self, source: Source<'_>) -> Result<(), Stop> {
        let options = self.run.options;
        if options.format.is_none() {
            refuse::by_signature(source.ahead(), self.file.name)?;
        }
        let mut source = unwrap::decoded(source, options);
        self.has_mark = source
            .look_ahead(BYTE_ORDER_MARK.len())
            .starts_with(BYTE_ORDER_MARK);
        source.consume(usize::from(self.has_mark) * BYTE_ORDER_MARK.len());
        let (mut length, mut early_plan) = (SAMPLE_LENGTH, None);
        let mut has_measured_first_line = false;
        loop {
            // One byte more tells a file that ends here from one that goes on.
            let available = source.look_ahead(length + 1).len();
            let text = &source.ahead()[..available.min(length)];
            if available <= length && !source.has_ended() {
                self.answer_early(whole_lines(text), &mut early_plan);
                if self.run.is_stopped() {
                    return Ok(());
                }
                source.read_more();
                continue;
            }
            if !self.origin.has_swapped_endings && unwrap::has_lone_returns(text) {
                self.origin.has_swapped_endings = true;
                source = unwrap::with_swapped_endings(source, options);
                continue;
            }
            if available > length
                && !std::mem::replace(&mut has_measured_first_line, true)
                && let Some(first) = long_first_line(&mut source, length)
            {
                length += first;
                continue;
            }
            let text = &source.ahead()[..available.min(length)];
            let is_whole = available <= length && source.check().is_ok();
            let trial = Trial::of_text(&self.sample(text, is_whole), options)
                .map_err(|cause| source.blame(cause))?;
            if !trial.survey.has_boards() {
                if available > length && length == SAMPLE_LENGTH && count_lines(text) < MANY_LINES {
                    length = LONG_SAMPLE_LENGTH;
                    continue;
                }
                if options.format.is_none() && options.pick != Some(Pick::Answer) {
                    refuse::by_content(text).map_err(|cause| source.blame(cause))?;
                }
            }
            let plan = trial
                .into_plan(options, options.mixed_sizes)
                .map_err(|cause| source.blame(cause))?;
            if self.done > 0 && self.entries_in(&plan, &text[..self.done]) != self.answered {
                return Err(Cause::AnsweredTooSoon.into());
            }
            return self.run_plan(&plan, source, is_whole);
        }
    }

    /// What the whole records of `text` from `start` on hold, with any header as a piece of its own.
    fn extract(&self, plan: &Plan, text: &[u8], mut start: usize, is_whole: bool) -> Vec<Piece> {
        let mut pieces = Vec::new();
        loop {
            let is_header = start < plan.layout.header_length;
            if is_header && plan.layout.header_length > text.len() {
                return pieces;
            }
            let mut extractor = Extractor::new(
                &plan.schema,
                &text[start..],
                start as u64,
                Findings::default(),
            );
            let end = plan
                .layout
                .split(&self.sample(text, is_whole), start, &mut extractor);
            pieces.extend((end > start).then_some((start..end, extractor.into_findings())));
            if !is_header {
                return pieces;
            }
            start = end;
        }
    }

    /// Delivers what comes before the first entry of the sample `text`, if records are to be copied.
    fn deliver_header(&mut self, plan: &Plan, text: &[u8]) {
        self.origin.ignored_fields = plan.schema.ignored_fields.clone();
        self.origin.empty_fields = plan.schema.empty_fields.clone();
        self.origin.rulebook = Arc::clone(&plan.schema.rulebook);
        self.origin.stated =
            (!plan.schema.stated.is_empty()).then(|| Arc::new(plan.schema.stated.clone()));
        self.origin.columns = plan.schema.columns.clone();
        self.origin.has_records = plan.layout.uncopyable.is_none();
        self.origin.form = plan.layout.form.clone();
        self.origin.table = plan.layout.table.clone();
        self.origin.has_chats = plan.schema.has_chats();
        self.origin.habits = Arc::new(plan.schema.habits.clone());
        if self.done > 0 || !self.run.options.copies_records {
            return;
        }
        let first = |(bytes, findings): &Piece| {
            Some(bytes.start + findings.entries.first()?.record.start as usize)
        };
        let length = match plan.layout.header_length {
            0 if plan.layout.traits.has_bare_lines => {
                self.extract(plan, text, 0, true).iter().find_map(first)
            }
            length => Some(length),
        };
        let mark = if self.has_mark { BYTE_ORDER_MARK } else { &[] };
        let job = Job::new(self.run, plan, &self.origin);
        let mut header = job.parcel(
            [mark, &text[..length.unwrap_or(0)]].concat(),
            Findings::default(),
            1,
        );
        header.is_header = true;
        job.consume(header);
    }

    fn run_plan(
        &mut self,
        plan: &Plan,
        mut source: Source<'_>,
        is_all_seen: bool,
    ) -> Result<(), Stop> {
        if self.file.is_member && is_all_seen && plan.schema.is_side_data {
            let is_board_sized = self.origin.is_binary && plan.layout.size.is_some();
            return Err(match is_board_sized {
                true => Cause::SideData(self.file.array.map(String::from)).into(),
                false => Cause::NoBoards(String::new()).into(),
            });
        }
        let before = self.run.entries() - self.answered.len() as u64;
        let sample = &source.ahead()[..source.ahead().len().min(LONG_SAMPLE_LENGTH)];
        self.deliver_header(plan, sample);
        let job = Job::new(self.run, plan, &self.origin);
        let start = self.done.max(plan.layout.header_length);
        let header =
            (start > self.done).then(|| self.extract(plan, &sample[..start], self.done, true));
        for piece in header.unwrap_or_default() {
            job.consume(parcel(&job, sample, piece));
        }
        let first_line = 1 + count_lines(&sample[..start]);
        source.consume(start);
        match &plan.layout.reader {
            Reader::Blocks(splitter) => {
                blocks::run(source, &**splitter, start as u64, first_line, &job)?
            }
            Reader::Stream(streamer) => queue::run(source, &**streamer, first_line, &job)?,
            Reader::Parts(file) => queue::run_parts(&**file, &job)?,
        }
        let entries = self.run.entries() - before;
        plan.schema
            .lines
            .check_counts(entries, plan.schema.habits.size())
    }
}
