//! Each board over several lines.

use std::io::BufRead;

use super::{Layout, Sample};
use crate::Cause;
use crate::collector::Collector;
use crate::detect::Trial;
use crate::dialect::{Dialect, without_ending};
use crate::pipeline::{Job, queue};
use crate::problem::Stop;
use crate::source::Source;
use crate::text::Reading;
use crate::text::free::RECORD_LIMIT;
use crate::text::grid::GridFinder;

/// Sections of an `.sdk` file that only look like boards.
const DECOYS: [&[u8]; 3] = [b"[PencilMarks]", b"[Colours]", b"[Colors]"];

struct Grids;

pub(super) fn try_on(sample: &Sample<'_>, dialect: &Dialect) -> Option<Trial<Box<dyn Layout>>> {
    if dialect.field.is_some() {
        return None;
    }
    let mut collector = Collector::for_sample(dialect);
    let mut reader = Reader::new(dialect);
    dialect
        .lines(sample.lines)
        .for_each(|line| reader.push(line, &mut collector));
    if sample.is_whole {
        reader.finish(&mut collector);
    } else {
        reader.grids.pause(&mut to(&mut collector));
    }
    (reader.grids.has_grids || sample.is_forced)
        .then(|| Trial::new(Box::new(Grids) as Box<dyn Layout>, collector))
}

impl Layout for Grids {
    fn check_filterable(&self) -> Result<(), Cause> {
        Err(Cause::NotFilterable("a file of grids"))
    }

    fn read(&self, mut source: Source<'_>, _: u64, job: &Job<'_>) -> Result<(), Stop> {
        queue::run(job, |collector, outlet| {
            let mut reader = Reader::new(job.dialect);
            let mut line = Vec::new();
            while outlet.offer(collector) {
                if source.ahead().is_empty() && line.is_empty() && source.is_paused() {
                    reader.grids.pause(&mut to(collector));
                    outlet.flush(collector);
                }
                let at_line = |cause: Cause| cause.at(reader.line + 1);
                let text = source.fill_buf().map_err(|error| at_line(error.into()))?;
                let Some(part) = job.dialect.lines(text).next() else {
                    reader.push(&line, collector);
                    reader.finish(collector);
                    break;
                };
                line.extend_from_slice(part);
                let length = part.len();
                source.consume(length);
                if line.len() > RECORD_LIMIT {
                    return Err(at_line(Cause::TooLong));
                }
                if line.last() == Some(&job.dialect.newline) {
                    reader.push(&line, collector);
                    line.clear();
                }
            }
            Ok(())
        })
    }
}

struct Reader<'a> {
    grids: GridFinder<'a>,
    line: u64,
    in_decoy: bool,
}

impl<'a> Reader<'a> {
    fn new(dialect: &'a Dialect) -> Self {
        Self {
            grids: GridFinder::new(&dialect.alphabet, true),
            line: 0,
            in_decoy: false,
        }
    }

    fn push(&mut self, line: &[u8], collector: &mut Collector<'_>) {
        let trimmed = line.trim_ascii();
        let was_in_decoy = self.in_decoy;
        if let [b'[', first, .., b']'] = trimmed
            && first.is_ascii_alphabetic()
        {
            self.in_decoy = DECOYS
                .iter()
                .any(|decoy| trimmed.eq_ignore_ascii_case(decoy));
        }
        if was_in_decoy && self.in_decoy {
            self.grids.skipped += u64::from(!trimmed.is_empty());
        } else {
            self.grids
                .push(without_ending(line), self.line, &mut to(collector));
        }
        self.line += 1;
        collector.findings.skipped_lines += std::mem::take(&mut self.grids.skipped);
    }

    fn finish(&mut self, collector: &mut Collector<'_>) {
        self.grids.finish(&mut to(collector));
        collector.findings.skipped_lines += self.grids.skipped;
    }
}

fn to(collector: &mut Collector<'_>) -> impl FnMut(u64, Reading<'_>) {
    |line, reading| {
        collector.line = line;
        collector.push("", reading);
    }
}
