use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// How often the calling thread looks for a Ctrl-C.
const SIGNAL_CHECK: Duration = Duration::from_millis(100);

/// Runs `work` on each chunk of `0..length`, on all cores and without the GIL. The first error wins.
///
/// The threads last only for the call. A pool would not survive the `fork` of a data loader.
pub fn in_chunks<T: Send>(
    py: Python<'_>,
    length: usize,
    chunk: usize,
    work: impl Fn(Range<usize>) -> PyResult<T> + Sync,
) -> PyResult<Vec<T>> {
    let next = AtomicUsize::new(0);
    let take_chunks = |interrupted: &mut dyn FnMut() -> PyResult<()>| {
        let mut results = Vec::new();
        loop {
            let start = next.fetch_add(chunk, Ordering::Relaxed);
            if start >= length {
                return results;
            }
            let result = interrupted().and_then(|()| work(start..length.min(start + chunk)));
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
        thread::scope(|scope| {
            let start = |_| {
                thread::Builder::new()
                    .spawn_scoped(scope, || take_chunks(&mut || Ok(())))
                    .ok()
            };
            let helpers: Vec<_> = (0..helpers).filter_map(start).collect();
            let mut checked = Instant::now();
            let mut results = take_chunks(&mut || {
                if checked.elapsed() < SIGNAL_CHECK {
                    return Ok(());
                }
                checked = Instant::now();
                Python::attach(|py| py.check_signals())
            });
            for helper in helpers {
                results.extend(
                    helper
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            results
        })
    });
    results.sort_by_key(|&(start, _)| start);
    results.into_iter().map(|(_, result)| result).collect()
}
