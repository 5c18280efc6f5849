use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;

use crate::batch::Batch;
use crate::entries::Entries;
use crate::options::Options;
use crate::parcel::{Buffers, Delivery, Parcel, PlannedFile};

type Work<'a> = &'a (dyn Fn(&Batch<'_>) -> Box<dyn Any + Send> + Sync);
/// Takes deliveries in their order, and never panics.
pub(super) type Outlet<'a> = &'a (dyn Fn(Delivery) + Sync);

/// What all the threads of one reading share.
pub(crate) struct Control<'a> {
    options: &'a Options,
    work: Work<'a>,
    stopped: AtomicBool,
    panic: OnceLock<String>,
}

impl<'a> Control<'a> {
    pub fn new(options: &'a Options, work: Work<'a>) -> Self {
        Self {
            options,
            work,
            stopped: AtomicBool::new(false),
            panic: OnceLock::new(),
        }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Release);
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
            self.stop();
        });
        result.ok()
    }

    /// The message of the first panic.
    pub fn panic(&self) -> Option<String> {
        self.panic.get().cloned()
    }
}

/// Some of the input on its way to the consumer, with the threads that it may use.
pub(crate) struct Run<'a> {
    pub options: &'a Options,
    pub(super) control: &'a Control<'a>,
    pub(super) threads: usize,
    pub(super) outlet: Outlet<'a>,
    entries: AtomicU64,
}

impl<'a> Run<'a> {
    pub fn new(control: &'a Control<'a>, threads: usize, outlet: Outlet<'a>) -> Self {
        Self {
            options: control.options,
            control,
            threads: threads.max(1),
            outlet,
            entries: AtomicU64::new(0),
        }
    }

    /// The boards and malformed records found so far.
    pub fn entries(&self) -> u64 {
        self.entries.load(Ordering::Relaxed)
    }

    pub(super) fn count(&self, entries: u64) {
        self.entries.fetch_add(entries, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.control.is_stopped()
    }

    pub fn guard<T>(&self, step: impl FnOnce() -> T) -> Option<T> {
        self.control.guard(step)
    }

    /// Does the consumer's work on a parcel, unless the run is over.
    pub(super) fn judge(&self, parcel: Parcel) -> Option<Delivery> {
        self.count(parcel.buffers.entries[0].list.len() as u64);
        let parcel = Arc::new(parcel);
        let work = || (!self.is_stopped()).then(|| (self.control.work)(&Batch::of(&parcel, 0)));
        let result = self.guard(work).flatten()?;
        Some(Delivery::Batch(parcel, result))
    }

    /// For a thread that is alone in its run.
    pub fn deliver(&self, delivery: Delivery) {
        (self.outlet)(delivery);
    }
}

/// One file of an input, once it has a plan.
#[derive(Clone, Copy)]
pub(crate) struct FileRun<'a> {
    pub run: &'a Run<'a>,
    pub file: &'a Arc<PlannedFile>,
}

impl FileRun<'_> {
    pub fn parcel(&self, bytes: Vec<u8>, entries: Vec<Entries>, first_line: u64) -> Parcel {
        Parcel {
            file: Arc::clone(self.file),
            text: 0..bytes.len(),
            buffers: Buffers { bytes, entries },
            is_header: false,
            first_line,
            result_size: self.run.options.result_size,
            home: None,
        }
    }

    /// Judges and delivers it, for a thread that is alone in its run.
    pub fn consume(&self, parcel: Parcel) {
        self.run.judge(parcel).map(self.run.outlet);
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
