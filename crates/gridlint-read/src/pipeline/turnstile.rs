use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::lock::lock;

/// A turn usually comes within a block's work, which is less than a sleep and a wake-up cost.
const SPIN: Duration = Duration::from_micros(150);

/// Lets threads at some state one by one, in the order of their tickets.
#[derive(Default)]
pub(super) struct Turnstile<T> {
    serving: AtomicU64,
    state: Mutex<Guarded<T>>,
    moved: Condvar,
}

#[derive(Default)]
struct Guarded<T> {
    value: T,
    sleepers: usize,
}

impl<T> Turnstile<T> {
    /// Waits for every earlier ticket, takes the turn, and lets the next one through.
    pub fn pass<R>(&self, ticket: u64, turn: impl FnOnce(&mut T) -> R) -> R {
        let is_due = || self.serving.load(Ordering::Acquire) == ticket;
        let mut start = None;
        while !is_due() && start.get_or_insert_with(Instant::now).elapsed() < SPIN {
            thread::yield_now();
        }
        let mut state = lock(&self.state);
        state.sleepers += 1;
        let woken = self.moved.wait_while(state, |_| !is_due());
        let mut state = woken.unwrap_or_else(PoisonError::into_inner);
        state.sleepers -= 1;
        let result = turn(&mut state.value);
        self.serving.store(ticket + 1, Ordering::Release);
        if state.sleepers > 0 {
            self.moved.notify_all();
        }
        result
    }

    pub fn into_inner(self) -> T {
        let state = self.state.into_inner();
        state.unwrap_or_else(PoisonError::into_inner).value
    }
}
