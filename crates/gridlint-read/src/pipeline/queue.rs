//! One thread parses, and the others judge what it has found.

use std::mem;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::turnstile::Turnstile;
use super::{Job, spawn};
use crate::batch::Findings;
use crate::collector::Collector;
use crate::problem::Stop;

/// Enough to be worth waking a thread for.
const BATCH_ENTRIES: usize = 2048;

/// Where a parser sends its findings from time to time.
pub(crate) trait Outlet {
    /// Sends all that there is. Returns whether more is wanted.
    fn flush(&mut self, collector: &mut Collector<'_>) -> bool;

    /// Sends a batch if there is enough for one. Returns whether more is wanted.
    #[inline]
    fn offer(&mut self, collector: &mut Collector<'_>) -> bool {
        collector.findings.entries.len() < BATCH_ENTRIES || self.flush(collector)
    }
}

/// Leaves everything in the collector: for a sample, or a block.
pub(crate) struct Hold;

impl Outlet for Hold {
    fn flush(&mut self, _: &mut Collector<'_>) -> bool {
        true
    }
}

/// Runs `parse`, and delivers what it found even if it then fails.
pub(crate) fn run(
    job: &Job<'_>,
    parse: impl FnOnce(&mut Collector<'_>, &mut dyn Outlet) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let (sender, receiver) = mpsc::sync_channel::<(u64, Findings)>(1);
    let receiver = Mutex::new(receiver);
    let delivering = Turnstile::<()>::default();
    let consume = |ticket, findings: Findings| {
        let batch = job.batch(&[], &findings, 1);
        job.run.consume(&batch, &|| delivering.wait(ticket));
        delivering.pass(ticket, |()| {});
    };
    let receive = || {
        receiver
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .recv()
    };
    let work = || {
        while let Ok((ticket, findings)) = receive() {
            consume(ticket, findings);
        }
    };
    thread::scope(|scope| {
        let mut queue = Queue {
            job,
            tickets: 0,
            sender,
            workers: 0,
            consume: &consume,
            spawn: &|| match job.run.options.threads {
                0 | 1 => 0,
                threads => spawn(scope, threads, &work),
            },
        };
        let mut collector = Collector::new(job.dialect, &[], Findings::default());
        let result = parse(&mut collector, &mut queue);
        queue.flush(&mut collector);
        result
    })
}

struct Queue<'a> {
    job: &'a Job<'a>,
    tickets: u64,
    sender: SyncSender<(u64, Findings)>,
    workers: usize,
    consume: &'a dyn Fn(u64, Findings),
    spawn: &'a dyn Fn() -> usize,
}

impl Outlet for Queue<'_> {
    fn flush(&mut self, collector: &mut Collector<'_>) -> bool {
        let findings = mem::take(&mut collector.findings);
        if findings.entries.is_empty() && findings.skipped_lines == 0 {
            return !self.job.run.is_stopped();
        }
        if self.workers == 0 && findings.entries.len() >= BATCH_ENTRIES {
            self.workers = (self.spawn)();
        }
        let ticket = self.tickets;
        self.tickets += 1;
        if self.workers == 0 {
            (self.consume)(ticket, findings);
        } else if self.sender.send((ticket, findings)).is_err() {
            return false;
        }
        !self.job.run.is_stopped()
    }
}
