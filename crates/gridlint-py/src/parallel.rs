use std::cell::{Cell, OnceCell};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::convert::Masked;

/// Boards for one thread at a time: about a millisecond's work.
pub const CHUNK: usize = 8192;
/// How often the calling thread looks for a Ctrl-C.
const SIGNAL_CHECK: Duration = Duration::from_millis(100);

/// Tells one thread whether the call has been interrupted. Slow work must ask it often.
pub struct Watch<'a> {
    is_interrupted: &'a AtomicBool,
    /// When signals were last looked for. Only the calling thread can see them.
    checked: Option<Cell<Instant>>,
    /// What a signal's handler raised.
    raised: OnceCell<PyErr>,
}

impl Watch<'_> {
    pub fn goes_on(&self) -> bool {
        if let Some(checked) = self
            .checked
            .as_ref()
            .filter(|at| at.get().elapsed() >= SIGNAL_CHECK)
        {
            if let Err(error) = Python::attach(|py| py.check_signals()) {
                self.raised.get_or_init(|| error);
                self.is_interrupted.store(true, Ordering::Relaxed);
            }
            checked.set(Instant::now());
        }
        !self.is_interrupted.load(Ordering::Relaxed)
    }

    /// The error only ends the work. The call raises what the handler did.
    pub fn check(&self) -> PyResult<()> {
        (self.goes_on().then_some(())).ok_or_else(|| PyKeyboardInterrupt::new_err(()))
    }
}

/// Things that any thread can ask for by their index.
pub trait Source: Sync {
    type Item;

    fn len(&self) -> usize;
    /// `None` for one that is malformed, if those are masked and not refused.
    fn item(&self, index: usize) -> PyResult<Option<Self::Item>>;
}

/// What `each` adds for every item, in order, with the `filler` for one that is masked.
pub fn map<S: Source, T: Clone + Send + Sync>(
    py: Python<'_>,
    source: &S,
    chunk: usize,
    filler: &[T],
    each: impl Fn(S::Item, &Watch<'_>, &mut Vec<T>) + Sync,
) -> PyResult<Masked<Vec<T>>> {
    let chunks = in_chunks(py, source.len(), chunk, |indices, watch| {
        let (mut results, mut malformed) = (Vec::new(), Vec::new());
        for index in indices {
            watch.check()?;
            if let Some(item) = source.item(index)? {
                each(item, watch, &mut results);
            } else {
                results.extend_from_slice(filler);
                malformed.push(index);
            }
        }
        Ok((results, malformed))
    })?;
    let (results, malformed): (Vec<_>, Vec<_>) = chunks.into_iter().unzip();
    Ok((results.into_iter().flatten().collect(), malformed.concat()))
}

/// Runs `work` on each chunk of `0..length`, on all cores and without the GIL. The first error wins.
///
/// The threads last only for the call. A pool would not survive the `fork` of a data loader.
pub fn in_chunks<T: Send>(
    py: Python<'_>,
    length: usize,
    chunk: usize,
    work: impl Fn(Range<usize>, &Watch<'_>) -> PyResult<T> + Sync,
) -> PyResult<Vec<T>> {
    let (next, is_interrupted) = (AtomicUsize::new(0), AtomicBool::new(false));
    let watch = |checked: Option<Instant>| Watch {
        is_interrupted: &is_interrupted,
        checked: checked.map(Cell::new),
        raised: OnceCell::new(),
    };
    let take_chunks = |watch: &Watch<'_>| {
        let mut results = Vec::new();
        loop {
            let start = next.fetch_add(chunk, Ordering::Relaxed);
            if start >= length {
                return results;
            }
            let result = watch
                .check()
                .and_then(|()| work(start..length.min(start + chunk), watch));
            if result.is_err() {
                // Earlier chunks have all been taken, so an earlier error is still found.
                next.store(length, Ordering::Relaxed);
            }
            results.push((start, result));
        }
    };
    let mut results = py.detach(|| {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let helpers = if length > chunk {
            cores().min(length.div_ceil(chunk)) - 1
        } else {
            0
        };
        let own = watch(Some(Instant::now()));
        let results = thread::scope(|scope| {
            let (sender, finished) = mpsc::channel();
            for sender in vec![sender; helpers] {
                let help = move || drop(sender.send(take_chunks(&watch(None))));
                // The others do the share of a thread that cannot start.
                let _ = thread::Builder::new().spawn_scoped(scope, help);
            }
            let mut results = take_chunks(&own);
            loop {
                match finished.recv_timeout(SIGNAL_CHECK) {
                    Ok(more) => results.extend(more),
                    Err(RecvTimeoutError::Timeout) => _ = own.goes_on(),
                    Err(RecvTimeoutError::Disconnected) => return results,
                }
            }
        });
        own.raised.into_inner().map_or(Ok(results), Err)
    })?;
    results.sort_by_key(|&(start, _)| start);
    results.into_iter().map(|(_, result)| result).collect()
}
