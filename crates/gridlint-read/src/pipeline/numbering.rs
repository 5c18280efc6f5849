//! Adding up the lines of blocks, which are counted in any order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};

use super::lock;
use super::turnstile::spin_until;

#[derive(Default)]
pub(super) struct Numbering {
    state: Mutex<State>,
    moved: Condvar,
}

#[derive(Default)]
struct State {
    /// The first block that has not been counted, and the lines before it.
    next: u64,
    total: u64,
    /// The lines in later blocks.
    counts: BTreeMap<u64, u64>,
    /// The lines before each earlier block, until it asks.
    starts: BTreeMap<u64, u64>,
    sleepers: usize,
}

impl Numbering {
    pub fn count(&self, block: u64, lines: u64) {
        let state = &mut *lock(&self.state);
        state.counts.insert(block, lines);
        while let Some(lines) = state.counts.remove(&state.next) {
            state.starts.insert(state.next, state.total);
            (state.next, state.total) = (state.next + 1, state.total + lines);
        }
        if state.sleepers > 0 {
            self.moved.notify_all();
        }
    }

    /// The lines before a block that has been counted, if all earlier ones have. It is told once.
    pub fn start(&self, block: u64) -> Option<u64> {
        lock(&self.state).starts.remove(&block)
    }

    /// Returns once [`start`](Self::start) has an answer.
    pub fn wait_for(&self, block: u64) {
        spin_until(|| lock(&self.state).next > block);
        let mut state = lock(&self.state);
        state.sleepers += 1;
        let woken = self.moved.wait_while(state, |state| state.next <= block);
        woken.unwrap_or_else(PoisonError::into_inner).sleepers -= 1;
    }

    pub fn total(&self) -> u64 {
        lock(&self.state).total
    }
}
