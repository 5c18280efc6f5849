//! Bytes in, boards with their places out.
//!
//! This crate is a part of the `gridlint` command and Python package, and has no stable interface
//! of its own.
//!
//! Data runs one way. `open` takes the wrappers off a `source`; `detect` tries each of the
//! `formats` on the first bytes; the `pipeline` runs the best one on all threads. Every format
//! leaves the cells themselves to `text`, and hands what it finds to a `collector`.

#![forbid(unsafe_code)]

mod batch;
mod collector;
mod detect;
mod dialect;
mod formats;
mod open;
mod options;
mod pipeline;
mod problem;
mod refuse;
mod regions;
mod source;
mod strings;
mod text;

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

pub use batch::{Batch, Entry, Origin};
pub use formats::Format;
pub use options::{Options, Purpose};
pub use problem::{Cause, Problem};
pub use regions::read_regions;
pub use source::Input;
pub use strings::StringReader;
pub use text::{Flaw, Symbols};

/// Reads every board of `input`, a batch at a time, and returns what stood in the way.
///
/// `work` runs on any thread. `deliver` then gets each batch and its result in the order of the
/// input, and may stop the run. Malformed records are entries of the batches, not problems.
pub fn read<T>(
    input: Input,
    options: &Options,
    work: impl Fn(&Batch<'_>) -> T + Sync,
    deliver: impl FnMut(&Batch<'_>, T) -> ControlFlow<()> + Send,
) -> Vec<Problem> {
    let deliver = Mutex::new(deliver);
    let consume = |batch: &Batch<'_>, wait_for_turn: &dyn Fn() -> bool| {
        let result = work(batch);
        if !wait_for_turn() {
            return ControlFlow::Break(());
        }
        deliver.lock().unwrap_or_else(PoisonError::into_inner)(batch, result)
    };
    open::read_input(input, options, &consume)
}
