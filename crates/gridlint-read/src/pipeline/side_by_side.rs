//! Things that are each read from their start to their end, several at a time.

use std::sync::Mutex;
use std::thread;

use super::reorder::{Backlog, Reorder};
use super::run::{Run, spawn};
use crate::lock::lock;

/// Runs `read` on each item until the run is stopped or a result `is_last`, as if one after the other.
///
/// Each gets a run of its own, which counts its entries, with a share of the threads.
pub(crate) fn side_by_side<I: Send, R: Send>(
    run: &Run<'_>,
    items: Vec<I>,
    backlog: Backlog,
    read: impl Fn(I, &Run<'_>) -> R + Sync,
    is_last: fn(&R) -> bool,
) -> Vec<R> {
    let readers = run.threads.min(items.len()).max(1);
    let reorder = Reorder::new(run, backlog);
    let (items, results) = (Mutex::new((0..).zip(items)), Mutex::new(Vec::new()));
    let next = || lock(&items).find(|_| !run.is_stopped() && !reorder.has_end());
    let work = || {
        while let Some((lane, item)) = next() {
            let outlet = |delivery| reorder.send(lane, delivery);
            let own = Run::new(run.control, run.threads / readers, &outlet);
            let result = run.guard(|| read(item, &own));
            if result.as_ref().is_some_and(is_last) {
                reorder.end_with(lane);
            }
            run.count(own.entries());
            lock(&results).extend(result.map(|result| (lane, result)));
            reorder.close(lane, None);
        }
    };
    thread::scope(|scope| {
        spawn(scope, readers - 1, &work);
        work();
    });
    let mut results = std::mem::take(&mut *lock(&results));
    results.sort_by_key(|&(lane, _)| lane);
    results.into_iter().map(|(_, result)| result).collect()
}
