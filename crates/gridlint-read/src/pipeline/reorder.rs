//! A bounded reorder buffer: what is ready early waits here, and its thread goes on.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::run::{Outlet, Run};
use crate::lock::lock;
use crate::parcel::Delivery;

/// How far threads may get ahead of the slowest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Backlog {
    /// By [`MOST_WAITING`] bytes in all, or by [`LITTLE_WAITING`] for each thread.
    Bytes,
    /// By one lane each, and by [`MOST_IN_LANES`] bytes in all.
    Lane,
}

/// Enough to outlast a slow block, and little enough to keep a run on text under 64 MB.
const MOST_WAITING: usize = 16 << 20;
/// A few batches, where threads are not to read far ahead.
const LITTLE_WAITING: usize = 2 << 20;
/// A row group is read beside an earlier one only for as long as its boards can wait.
const MOST_IN_LANES: usize = 128 << 20;

/// Passes on all that is sent to lane 0, then all of lane 1, and so on. Each lane must be closed.
pub(super) struct Reorder<'a> {
    outlet: Outlet<'a>,
    backlog: Backlog,
    most_waiting: usize,
    state: Mutex<State>,
    moved: Condvar,
}

#[derive(Default)]
struct State {
    /// The number of the first lane that is not done.
    first: u64,
    lanes: VecDeque<Lane>,
    /// The lane after which all is dropped.
    last: Option<u64>,
    weight: usize,
    /// Whether some thread is passing things on. It takes whatever becomes due meanwhile.
    is_draining: bool,
    sleepers: usize,
}

#[derive(Default)]
struct Lane {
    waiting: VecDeque<Delivery>,
    is_closed: bool,
}

impl<'a> Reorder<'a> {
    pub fn new(run: &Run<'a>, backlog: Backlog) -> Self {
        let most_waiting = match backlog {
            Backlog::Lane => MOST_IN_LANES,
            Backlog::Bytes if run.options.reads_far_ahead => MOST_WAITING,
            Backlog::Bytes => MOST_WAITING.min(LITTLE_WAITING.saturating_mul(run.threads)),
        };
        Self {
            outlet: run.outlet,
            backlog,
            most_waiting,
            state: Mutex::default(),
            moved: Condvar::new(),
        }
    }

    pub fn send(&self, lane: u64, delivery: Delivery) {
        self.add(lane, Some(delivery), false);
    }

    pub fn close(&self, lane: u64, last: Option<Delivery>) {
        self.add(lane, last, true);
    }

    /// Drops what is sent to later lanes. This one must not have been closed.
    pub fn end_with(&self, lane: u64) {
        let mut state = lock(&self.state);
        state.last = Some(state.last.map_or(lane, |last| last.min(lane)));
    }

    pub fn has_end(&self) -> bool {
        lock(&self.state).last.is_some()
    }

    fn add(&self, number: u64, delivery: Option<Delivery>, closes: bool) {
        let mut state = lock(&self.state);
        let index = (number - state.first) as usize;
        let length = state.lanes.len().max(index + 1);
        state.lanes.resize_with(length, Lane::default);
        state.weight += delivery.as_ref().map_or(0, Delivery::weight);
        state.lanes[index].waiting.extend(delivery);
        state.lanes[index].is_closed = closes;
        if !state.is_draining {
            state = self.drain(state);
        }
        let is_too_far = |state: &mut State| {
            let is_lane_ahead = closes && self.backlog == Backlog::Lane;
            let has_room = !is_lane_ahead && state.weight <= self.most_waiting;
            let is_due = number == state.first && state.lanes[0].waiting.is_empty();
            !(has_room || is_due || number < state.first)
        };
        state.sleepers += 1;
        let woken = self.moved.wait_while(state, is_too_far);
        woken.unwrap_or_else(PoisonError::into_inner).sleepers -= 1;
    }

    fn drain<'s>(&'s self, mut state: MutexGuard<'s, State>) -> MutexGuard<'s, State> {
        state.is_draining = true;
        while let Some(lane) = state.lanes.front_mut() {
            if let Some(delivery) = lane.waiting.pop_front() {
                let weight = delivery.weight();
                let is_wanted = state.last.is_none_or(|last| state.first <= last);
                drop(state);
                if is_wanted {
                    (self.outlet)(delivery);
                }
                state = lock(&self.state);
                state.weight -= weight;
            } else if lane.is_closed {
                state.lanes.pop_front();
                state.first += 1;
            } else {
                break;
            }
            if state.sleepers > 0 {
                self.moved.notify_all();
            }
        }
        state.is_draining = false;
        state
    }
}
