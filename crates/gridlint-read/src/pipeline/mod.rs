//! Running a format on all threads, with the results kept in order.
//!
//! A format whose records can be cut apart runs in [`blocks`], wholly in parallel. Any other reads
//! on one thread, and passes its batches to the rest through a [`queue`].

pub(crate) mod blocks;
pub(crate) mod queue;
mod turnstile;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;

use super::Options;
use super::batch::{Batch, Findings, Origin};
use super::dialect::Dialect;

/// Works on a batch, waits for its turn, and delivers it unless the wait says that the run is over.
pub(crate) type Consumer<'a> =
    &'a (dyn Fn(&Batch<'_>, &dyn Fn() -> bool) -> ControlFlow<()> + Sync);

/// One input on its way to the consumer.
pub(crate) struct Run<'a> {
    pub options: &'a Options,
    consumer: Consumer<'a>,
    entries: AtomicU64,
    stopped: AtomicBool,
}

impl<'a> Run<'a> {
    pub fn new(options: &'a Options, consumer: Consumer<'a>) -> Self {
        Self {
            options,
            consumer,
            entries: AtomicU64::new(0),
            stopped: AtomicBool::new(false),
        }
    }

    /// The boards and malformed records delivered so far.
    pub fn entries(&self) -> u64 {
        self.entries.load(Ordering::Relaxed)
    }

    /// Whether the consumer has had enough.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Acquire)
    }

    fn consume(&self, batch: &Batch<'_>, wait_for_turn: &dyn Fn()) {
        let may_deliver = || {
            wait_for_turn();
            !self.is_stopped()
        };
        if (self.consumer)(batch, &may_deliver).is_break() {
            self.stopped.store(true, Ordering::Release);
        }
        let entries = batch.findings.entries.len() as u64;
        self.entries.fetch_add(entries, Ordering::Relaxed);
    }
}

/// One file of an input, once its dialect is known.
pub(crate) struct Job<'a> {
    pub run: &'a Run<'a>,
    pub dialect: &'a Dialect,
    origin: Origin,
}

impl<'a> Job<'a> {
    pub fn new(run: &'a Run<'a>, dialect: &'a Dialect, name: &str, is_binary: bool) -> Self {
        let origin = Origin {
            name: name.to_owned(),
            rules: dialect.rules.clone(),
            is_binary,
        };
        Self {
            run,
            dialect,
            origin,
        }
    }

    fn batch<'b>(&'b self, text: &'b [u8], findings: &'b Findings, first_line: u64) -> Batch<'b> {
        Batch {
            origin: &self.origin,
            text,
            findings,
            first_line,
            header: &[],
        }
    }

    /// Delivers what comes before the first record.
    pub fn deliver_header(&self, header: &[u8], skipped_lines: u64) {
        let findings = Findings {
            skipped_lines,
            ..Findings::default()
        };
        let batch = self.batch(&[], &findings, 1);
        self.run.consume(&Batch { header, ..batch }, &|| {});
    }
}

/// Starts up to `count` threads on `work`, and says how many the system allowed.
fn spawn<'scope>(
    scope: &'scope thread::Scope<'scope, '_>,
    count: usize,
    work: &'scope (impl Fn() + Sync),
) -> usize {
    let start = |_: &usize| thread::Builder::new().spawn_scoped(scope, work).is_ok();
    (0..count).take_while(start).count()
}
