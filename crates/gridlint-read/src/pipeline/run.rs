use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;

use crate::batch::{Batch, Findings, Origin};
use crate::options::Options;
use crate::plan::Plan;
use crate::schema::Schema;

/// Works on a batch, waits for its turn, and delivers it unless the wait says that the run is over.
type Consumer<'a> = &'a (dyn Fn(&Batch<'_>, &dyn Fn() -> bool) -> ControlFlow<()> + Sync);

/// One input on its way to the consumer.
pub(crate) struct Run<'a> {
    pub options: &'a Options,
    consumer: Consumer<'a>,
    entries: AtomicU64,
    stopped: AtomicBool,
    panic: OnceLock<String>,
}

impl<'a> Run<'a> {
    pub fn new(options: &'a Options, consumer: Consumer<'a>) -> Self {
        Self {
            options,
            consumer,
            entries: AtomicU64::new(0),
            stopped: AtomicBool::new(false),
            panic: OnceLock::new(),
        }
    }

    /// The boards and malformed records delivered so far.
    pub fn entries(&self) -> u64 {
        self.entries.load(Ordering::Relaxed)
    }

    /// Whether the consumer has had enough, or a thread has panicked.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Acquire)
    }

    /// Stops the run if `step` panics. The thread lives on to take its turns, or the rest would wait.
    pub fn guard<T>(&self, step: impl FnOnce() -> T) -> Option<T> {
        let result = panic::catch_unwind(AssertUnwindSafe(step)).map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied());
            self.panic
                .get_or_init(|| text.unwrap_or("a panic").to_owned());
            self.stopped.store(true, Ordering::Release);
        });
        result.ok()
    }

    /// The message of the first panic.
    pub fn panic(&self) -> Option<String> {
        self.panic.get().cloned()
    }

    pub fn consume(&self, batch: &Batch<'_>, wait_for_turn: &dyn Fn()) {
        let may_deliver = || {
            wait_for_turn();
            !self.is_stopped()
        };
        if self.guard(|| (self.consumer)(batch, &may_deliver)) == Some(ControlFlow::Break(())) {
            self.stopped.store(true, Ordering::Release);
        }
        let entries = batch.findings.entries.len() as u64;
        self.entries.fetch_add(entries, Ordering::Relaxed);
    }
}

/// One file of an input, once it has a plan.
pub(crate) struct Job<'a> {
    pub run: &'a Run<'a>,
    pub schema: &'a Schema,
    origin: &'a Origin,
}

impl<'a> Job<'a> {
    pub fn new(run: &'a Run<'a>, plan: &'a Plan, origin: &'a Origin) -> Self {
        let schema = &plan.schema;
        Self {
            run,
            schema,
            origin,
        }
    }

    pub fn batch<'b>(
        &'b self,
        text: &'b [u8],
        findings: &'b Findings,
        first_line: u64,
    ) -> Batch<'b> {
        Batch {
            origin: self.origin,
            text,
            findings,
            first_line,
            header: &[],
        }
    }

    /// Delivers what comes before the first record.
    pub fn deliver_header(&self, header: &[u8]) {
        let findings = Findings::default();
        let batch = self.batch(&[], &findings, 1);
        self.run.consume(&Batch { header, ..batch }, &|| {});
    }
}

/// Starts up to `count` threads on `work`, and says how many the system allowed.
pub(super) fn spawn<'scope>(
    scope: &'scope thread::Scope<'scope, '_>,
    count: usize,
    work: &'scope (impl Fn() + Sync),
) -> usize {
    let start = |_: &usize| thread::Builder::new().spawn_scoped(scope, work).is_ok();
    (0..count).take_while(start).count()
}
