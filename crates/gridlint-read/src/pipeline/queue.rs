//! One thread splits, and the others judge what it has found.

use std::sync::{Mutex, mpsc};
use std::{mem, thread};

use super::reorder::{Backlog, Reorder};
use super::run::{FileRun, Run, spawn};
use super::side_by_side::side_by_side;
use crate::entries::Entries;
use crate::extract::{Extractor, KnownPaths};
use crate::formats::{Parted, Streamer};
use crate::input::Source;
use crate::lock::lock;
use crate::parcel::{Parcel, Shelf};
use crate::problem::Stop;
use crate::record::Sink;

/// Enough to be worth waking a thread for.
const BATCH_ENTRIES: usize = 2048;
/// Fewer are enough where they are long replies or puzzles.
const BATCH_BYTES: usize = 512 << 10;

/// Reads the rest of `source`, and delivers what was found even if that then fails.
pub(crate) fn run(
    mut source: Source<'_>,
    streamer: &dyn Streamer,
    first_line: u64,
    file_run: &FileRun<'_>,
) -> Result<(), Stop> {
    let result = drive(file_run, first_line, &Shelf::default(), |sink| {
        streamer.stream(&mut source, sink)
    });
    result.map_err(|Stop { line, cause }| Stop {
        line: line.map(|line| first_line + line),
        cause,
    })
}

/// Reads the parts side by side, or else in turn. Nothing follows one that fails, or rows would lose
/// their places.
pub(crate) fn run_parts(file: &dyn Parted, file_run: &FileRun<'_>) -> Result<(), Stop> {
    let (parts, shelf) = (0..file.parts(), Shelf::default());
    if !file_run.run.options.reads_far_ahead {
        let mut wanted = parts.take_while(|_| !file_run.run.is_stopped());
        return drive(file_run, 1, &shelf, |sink| {
            wanted.try_for_each(|part| file.stream(part, sink))
        });
    }
    let read = |part, run: &Run<'_>| {
        drive(&FileRun { run, ..*file_run }, 1, &shelf, |sink| {
            file.stream(part, sink)
        })
    };
    let results = side_by_side(
        file_run.run,
        parts.collect(),
        Backlog::Lane,
        read,
        Result::is_err,
    );
    results.into_iter().collect()
}

fn drive<R>(
    file_run: &FileRun<'_>,
    first_line: u64,
    shelf: &Shelf,
    stream: impl FnOnce(&mut dyn Sink) -> R,
) -> R {
    let run = file_run.run;
    let (sender, receiver) = mpsc::sync_channel::<(u64, Parcel)>(1);
    let (receiver, reorder) = (Mutex::new(receiver), Reorder::new(run, Backlog::Bytes));
    let consume = |(ticket, parcel)| reorder.close(ticket, run.judge(parcel));
    let work = || std::iter::from_fn(|| lock(&receiver).recv().ok()).for_each(consume);
    thread::scope(|scope| {
        let (mut tickets, mut workers) = (0.., 0);
        let (consume, work) = (&consume, &work);
        // It owns the sender, so the workers end when it does.
        let mut outlet = move |all: &mut [&mut Entries], is_due: bool| {
            let is_full = all
                .iter()
                .any(|own| own.list.len() >= BATCH_ENTRIES || own.weight() >= BATCH_BYTES);
            if is_full && workers == 0 && run.threads > 1 {
                workers = spawn(scope, run.threads, work);
            }
            if is_full || (is_due && all.iter().any(|own| !own.list.is_empty())) {
                let mut full = shelf.take().entries;
                full.resize_with(all.len(), Entries::default);
                for (own, spare) in all.iter_mut().zip(&mut full) {
                    spare.clear();
                    mem::swap(*own, spare);
                }
                let mut parcel = file_run.parcel(Vec::new(), full, first_line);
                parcel.home = Some(shelf.clone());
                let ticket = tickets.next().unwrap_or(0);
                match workers {
                    0 => consume((ticket, parcel)),
                    _ => drop(sender.send((ticket, parcel))),
                }
            }
            !run.is_stopped()
        };
        let (plan, mut paths) = (&file_run.file.plan, KnownPaths::new(&file_run.file.plan));
        let mut extractor = Extractor::new(plan, run.options, &mut paths, (&[], 0), Vec::new());
        extractor.outlet = Some(&mut outlet);
        let result = stream(&mut extractor);
        extractor.goes_on(true);
        result
    })
}
