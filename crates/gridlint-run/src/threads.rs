//! Work on all cores, with its results kept in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::Result;

const MOST_THREADS: u64 = 256;
/// The allocator reserves this much address space for each thread, and aborts if `ulimit -v` refuses it.
const RESERVED: u64 = 200 << 20;
/// The results for each thread that may wait for a slow one.
const MOST_WAITING: usize = 16;

/// As many threads as are `wanted`, or else one for each core, if the system has room for them.
pub(crate) fn allowed(wanted: Option<NonZeroUsize>) -> usize {
    #[cfg(target_os = "linux")]
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(target_os = "linux"))]
    let limit: Option<u64> = None;
    let most = limit.map_or(MOST_THREADS, |bytes| {
        (bytes / RESERVED).clamp(1, MOST_THREADS)
    }) as usize;
    let wanted = wanted.or_else(|| thread::available_parallelism().ok());
    wanted.map_or(1, NonZeroUsize::get).min(most)
}

/// A panic ends the whole job, so what it leaves behind a lock does no harm.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The results that are not due yet.
struct Queue<R, T> {
    waiting: BTreeMap<usize, R>,
    due: usize,
    /// The thread that is handing results over has it.
    take: Option<T>,
    /// Once it is set, no more work starts.
    end: Option<Result<()>>,
}

/// Ends the work if its thread panics, since the others would wait for its result.
struct Lookout<'a, R, T>(&'a Mutex<Queue<R, T>>, &'a Condvar);

impl<R, T> Drop for Lookout<'_, R, T> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(self.0).end.get_or_insert(Ok(()));
            self.1.notify_all();
        }
    }
}

/// Does the `work` for each item, and has `take` get the results in order. Its first error ends it all.
///
/// The threads last only for the call, since a pool would not survive a `fork`. One item needs none.
pub(crate) fn in_order<I: Send, R: Send>(
    threads: impl FnOnce() -> usize,
    mut items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> R + Sync,
    mut take: impl FnMut(R) -> Result<()> + Send,
) -> Result<()> {
    let first = items.next();
    let Some(second) = first.as_ref().and_then(|_| items.next()) else {
        return first.map_or(Ok(()), |only| take(work(only)));
    };
    let threads = threads();
    let items = Mutex::new(
        first
            .into_iter()
            .chain([second])
            .chain(items)
            .fuse()
            .enumerate(),
    );
    let (waiting, take) = (BTreeMap::new(), Some(take));
    let queue = Mutex::new(Queue {
        waiting,
        due: 0,
        take,
        end: None,
    });
    let moved = Condvar::new();
    let run = || {
        let _lookout = Lookout(&queue, &moved);
        while let Some((turn, item)) = { lock(&items).next() } {
            let result = work(item);
            let mut state = lock(&queue);
            state.waiting.insert(turn, result);
            while let (due, true) = (state.due, state.take.is_some() && state.end.is_none())
                && let Some(result) = state.waiting.remove(&due)
                && let Some(mut take) = state.take.take()
            {
                drop(state);
                let taken = take(result);
                state = lock(&queue);
                (state.take, state.due) = (Some(take), due + 1);
                state.end = state.end.take().or(taken.is_err().then_some(taken));
                moved.notify_all();
            }
            let is_full = |state: &mut Queue<R, _>| {
                state.end.is_none() && state.waiting.len() >= MOST_WAITING * threads
            };
            if moved
                .wait_while(state, is_full)
                .is_ok_and(|state| state.end.is_some())
            {
                return;
            }
        }
    };
    thread::scope(|scope| {
        // The others do the share of a thread that cannot start.
        (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, run)));
        run();
    });
    lock(&queue).end.take().unwrap_or(Ok(()))
}

/// The same, for work that is no job, on as many threads as are `wanted`.
pub fn on_all_cores<I: Send, R: Send>(
    wanted: Option<NonZeroUsize>,
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> R + Sync,
    take: impl FnMut(R) -> Result<()> + Send,
) -> Result<()> {
    in_order(|| allowed(wanted), items, work, take)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_and_the_first_error_wins() {
        for threads in [1, 2, 7] {
            let mut taken = Vec::new();
            let work = |item: u64| {
                (0..item % 5).for_each(|_| thread::yield_now());
                item
            };
            let ended = in_order(
                || threads,
                0..,
                work,
                |item| {
                    anyhow::ensure!(item < 1000, "at {item}");
                    taken.push(item);
                    Ok(())
                },
            );
            assert_eq!(ended.unwrap_err().to_string(), "at 1000");
            assert_eq!(taken, Vec::from_iter(0..1000));
        }
    }

    #[test]
    fn a_panic_reaches_the_caller() {
        let run = || in_order(|| 3, 0.., |item| assert_ne!(item, 5), |()| Ok(()));
        assert!(std::panic::catch_unwind(run).is_err());
    }
}
