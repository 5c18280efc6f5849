//! One thread splits, and the others judge what it has found.

use std::sync::{Mutex, PoisonError, mpsc};
use std::{mem, thread};

use super::run::{Job, spawn};
use super::turnstile::Turnstile;
use crate::batch::Findings;
use crate::extract::Extractor;
use crate::layout::Streamer;
use crate::problem::Stop;
use crate::record::Sink;
use crate::source::Source;

/// Enough to be worth waking a thread for.
const BATCH_ENTRIES: usize = 2048;

/// Reads the rest of `source`, and delivers what was found even if that then fails.
pub(crate) fn run(
    mut source: Source<'_>,
    streamer: &dyn Streamer,
    first_line: u64,
    job: &Job<'_>,
) -> Result<(), Stop> {
    let (sender, receiver) = mpsc::sync_channel::<(u64, Findings)>(1);
    let (receiver, delivering) = (Mutex::new(receiver), Turnstile::<()>::default());
    let consume = |ticket, findings: Findings| {
        let batch = job.batch(&[], &findings, first_line);
        job.run.consume(&batch, &|| delivering.wait(ticket));
        delivering.pass(ticket, |()| {});
    };
    let receive = || {
        receiver
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .recv()
    };
    let work = || std::iter::from_fn(|| receive().ok()).for_each(|(t, found)| consume(t, found));
    let result = thread::scope(|scope| {
        let (mut tickets, mut workers, threads) = (0.., 0, job.run.options.threads);
        let (consume, work) = (&consume, &work);
        // It owns the sender, so the workers end when it does.
        let mut outlet = move |findings: &mut Findings, is_due: bool| {
            let is_full = findings.entries.len() >= BATCH_ENTRIES;
            if is_full && workers == 0 && threads > 1 {
                workers = spawn(scope, threads, work);
            }
            if is_full || (is_due && !findings.entries.is_empty()) {
                let (ticket, findings) = (tickets.next().unwrap_or(0), mem::take(findings));
                match workers {
                    0 => consume(ticket, findings),
                    _ => drop(sender.send((ticket, findings))),
                }
            }
            !job.run.is_stopped()
        };
        let mut extractor = Extractor::new(job.schema, &[], 0, Findings::default());
        extractor.outlet = Some(&mut outlet);
        let result = streamer.stream(&mut source, &mut extractor);
        extractor.goes_on(true);
        result
    });
    result.map_err(|Stop { line, cause }| Stop {
        line: line.map(|line| first_line + line),
        cause,
    })
}
