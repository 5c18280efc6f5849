//! Reading one file, once its wrappers are off: a sample, a plan, and then the rest.

use std::io::BufRead;
use std::ops::Range;
use std::sync::Arc;

use gridlint::Board;

use crate::batch::Batch;
use crate::detect::{self, Detected, Sample, long_first_line, refuse};
use crate::entries::Entries;
use crate::extract::{Extractor, KnownPaths};
use crate::formats::{Layout, Reader};
use crate::input::Source;
use crate::input::unwrap::{self, BYTE_ORDER_MARK};
use crate::parcel::{Origin, Parcel, PlannedFile};
use crate::pipeline::{FileRun, Run, blocks, queue};
use crate::problem::{Cause, Stop};
use crate::record::{count_lines, whole_lines};

/// A sample is so many times as long, if it has shown no board because its records are long.
const LONG_SAMPLE: usize = 16;
/// With more lines than this, a sample has shown enough records for a longer one to add nothing.
const MANY_LINES: u64 = 200;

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
    let sample = Sample::new(file.name, file.array, run.options)?;
    let mut reading = Reading {
        file,
        run,
        sample,
        mark: &[],
        has_swapped_endings: false,
        done: 0,
        answered: Vec::new(),
    };
    match detect::in_binary(&mut source, &reading.sample) {
        // A place in a binary file is a row, and a stop names none.
        Some(detected) => Ok(reading
            .read_rest(detected?, source, true)
            .map_err(|stop| stop.cause)?),
        None => reading.read_text(source),
    }
}

struct Reading<'a> {
    file: File<'a>,
    run: &'a Run<'a>,
    sample: Sample<'a>,
    /// The byte order mark, if it has one.
    mark: &'static [u8],
    has_swapped_endings: bool,
    /// The bytes that have been delivered before the sample was whole, and their entries.
    done: usize,
    answered: Vec<(u64, Option<Board>)>,
}

impl Reading<'_> {
    fn read_text(&mut self, source: Source<'_>) -> Result<(), Stop> {
        let options = self.run.options;
        if options.format.is_none() {
            refuse::by_signature(source.ahead(), self.file.name)?;
        }
        let mut source = unwrap::decoded(source, options);
        if source
            .look_ahead(BYTE_ORDER_MARK.len())
            .starts_with(BYTE_ORDER_MARK)
        {
            self.mark = BYTE_ORDER_MARK;
            source.consume(self.mark.len());
        }
        let mut length = options.sample_length;
        while !self.run.is_stopped() {
            // One byte more tells a file that ends here from one that goes on.
            let available = source.look_ahead(length + 1).len();
            let (goes_on, is_first) = (available > length, length == options.sample_length);
            let text = &source.ahead()[..available.min(length)];
            if !goes_on && !source.has_ended() {
                self.answer_early(whole_lines(text));
                source.read_more();
            } else if !self.has_swapped_endings && unwrap::has_lone_returns(text) {
                self.has_swapped_endings = true;
                source = unwrap::with_swapped_endings(source, options);
            } else if let Some(first) = (goes_on && is_first)
                .then(|| long_first_line(&mut source, length))
                .flatten()
            {
                length += first;
            } else {
                let text = &source.ahead()[..available.min(length)];
                let is_whole = !goes_on && source.check().is_ok();
                let may_grow = goes_on && is_first && count_lines(text) < MANY_LINES;
                match detect::in_text(&self.sample.with(text, is_whole), may_grow, false)
                    .map_err(|cause| source.blame(cause))?
                {
                    Some(detected) => return self.read_rest(detected, source, is_whole),
                    None => length *= LONG_SAMPLE,
                }
            }
        }
        Ok(())
    }

    /// Answers the whole records that a writer has sent, since it may be waiting. The plan for that
    /// is made from less than a sample, so the answers are compared later with the right one's.
    fn answer_early(&mut self, text: &[u8]) {
        let Ok(Some(detected)) = detect::in_text(&self.sample.with(text, false), false, true)
        else {
            return;
        };
        let (layout, file) = self.planned(detected);
        let file_run = FileRun {
            run: self.run,
            file: &file,
        };
        let parcels = self.parcels(&layout, &file_run, text, self.done, false);
        if parcels
            .iter()
            .any(|(_, parcel)| !parcel.buffers.entries[0].list.is_empty())
        {
            self.deliver_header(&layout, &file_run, text);
            for (bytes, parcel) in parcels {
                self.done = bytes.end;
                let parcel = Arc::new(parcel);
                self.answered.extend(boards(&parcel));
                if let Some(parcel) = Arc::into_inner(parcel) {
                    file_run.consume(parcel);
                }
            }
        }
    }

    fn planned(
        &self,
        Detected {
            layout,
            plan,
            table,
        }: Detected,
    ) -> (Layout, Arc<PlannedFile>) {
        let origin = Arc::new(Origin {
            name: self.file.name.to_owned(),
            is_binary: plan.form.is_binary(),
            habits: Arc::clone(&plan.targets[0].habits),
        });
        (
            layout,
            Arc::new(PlannedFile {
                origin,
                plan,
                table,
                has_swapped_endings: self.has_swapped_endings,
            }),
        )
    }

    /// The whole records of `text` from `start` on, with any header as a parcel of its own.
    fn parcels(
        &self,
        layout: &Layout,
        file_run: &FileRun<'_>,
        text: &[u8],
        mut start: usize,
        is_whole: bool,
    ) -> Vec<(Range<usize>, Parcel)> {
        let plan = &file_run.file.plan;
        let sample = self.sample.with(text, is_whole);
        let mut parcels = Vec::new();
        let mut paths = KnownPaths::new(plan);
        let pieces = usize::from(layout.header_length <= text.len())
            * (1 + usize::from(start < layout.header_length));
        for _ in 0..pieces {
            let mut extractor = Extractor::new(
                plan,
                self.run.options,
                &mut paths,
                (&text[start..], start as u64),
                Vec::new(),
            );
            let end = sample.split(layout, start, &mut extractor);
            let parcel = file_run.parcel(
                text[start..end].to_vec(),
                extractor.into_entries(),
                1 + count_lines(&text[..start]),
            );
            parcels.extend((end > start).then_some((start..end, parcel)));
            start = end;
        }
        parcels
    }

    /// Delivers what comes before the first entry of the sample `text`, if records are to be copied.
    fn deliver_header(&self, layout: &Layout, file_run: &FileRun<'_>, text: &[u8]) {
        if self.done > 0 || !self.run.options.copies_records {
            return;
        }
        let first = |(bytes, parcel): &(Range<usize>, Parcel)| {
            Some(bytes.start + parcel.buffers.entries[0].list.first()?.record.start as usize)
        };
        let length = match layout.header_length {
            // What stands before the first grid may be its title.
            0 if layout.form.has_bare_lines() && !file_run.file.plan.has_grids() => self
                .parcels(layout, file_run, text, 0, true)
                .iter()
                .find_map(first)
                .unwrap_or(0),
            length => length,
        };
        let mut header = file_run.parcel(
            [self.mark, &text[..length]].concat(),
            vec![Entries::default()],
            1,
        );
        header.is_header = true;
        file_run.consume(header);
    }

    fn read_rest(
        &mut self,
        detected: Detected,
        mut source: Source<'_>,
        is_all_seen: bool,
    ) -> Result<(), Stop> {
        let (layout, file) = self.planned(detected);
        let file_run = FileRun {
            run: self.run,
            file: &file,
        };
        let plan = &file.plan;
        let sample = &source.ahead()[..source
            .ahead()
            .len()
            .min(LONG_SAMPLE * self.run.options.sample_length)
            .max(self.done.max(layout.header_length))];
        if self.done > 0
            && !self
                .parcels(&layout, &file_run, &sample[..self.done], 0, true)
                .into_iter()
                .flat_map(|(_, parcel)| boards(&parcel.into()))
                .eq(self.answered.iter().cloned())
        {
            return Err(Cause::AnsweredTooSoon.into());
        } else if self.file.is_member && is_all_seen && plan.is_side_data {
            return Err(layout
                .size
                .map_or(Cause::NoBoards(String::new()), |_| {
                    Cause::SideData(self.file.array.map(String::from))
                })
                .into());
        }
        if self.run.options.skips_paired_records && plan.pairs_records() {
            file_run.consume(file_run.parcel(Vec::new(), vec![Entries::default()], 1));
            return Ok(());
        }
        let before = self.run.entries() - self.answered.len() as u64;
        self.deliver_header(&layout, &file_run, sample);
        let start = self.done.max(layout.header_length);
        if start > self.done {
            self.parcels(&layout, &file_run, &sample[..start], self.done, true)
                .into_iter()
                .for_each(|(_, parcel)| file_run.consume(parcel));
        }
        let first_line = 1 + count_lines(&sample[..start]);
        source.consume(start);
        match &layout.reader {
            Reader::Blocks(splitter) => {
                blocks::run(source, &**splitter, start as u64, first_line, &file_run)?
            }
            Reader::Stream(streamer) => queue::run(source, &**streamer, first_line, &file_run)?,
            Reader::Parts(file) => queue::run_parts(&**file, &file_run)?,
        }
        plan.lines
            .check_counts(self.run.entries() - before, plan.habits().size())
    }
}

/// The line and the board of each entry.
fn boards(parcel: &Arc<Parcel>) -> Vec<(u64, Option<Board>)> {
    Batch::of(parcel, 0)
        .entries()
        .map(|entry| (entry.line(), entry.board().ok()))
        .collect()
}
