//! Bytes in, records and batches of boards out.
//!
//! This crate is a part of the `gridlint` command, and has no stable interface of its own.
//!
//! Data runs one way. `open` takes the wrappers off a `source`. One of the `formats` splits what is
//! inside into `record`s. A sample of those gives the `schema`, by which `extract` fills each
//! `batch` on the threads of the `pipeline`. What a value holds is for `gridlint-text` to say.

#![forbid(unsafe_code)]

mod archive;
mod batch;
mod extract;
mod file;
mod formats;
mod layout;
mod open;
mod options;
mod pipeline;
mod plan;
mod problem;
mod record;
mod refuse;
mod regions;
mod schema;
mod source;
mod unwrap;
mod walk;

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

pub use batch::{Batch, Entry, Origin};
pub use formats::format_names;
pub use gridlint_text::{Flaw, Pick, Spelling, Symbols};
pub use options::Options;
pub use problem::{Cause, Problem};
pub use regions::read_regions;
pub use source::Input;

/// Reads every board of `input`, a batch at a time, and returns what stood in the way.
///
/// `work` runs on any thread. `deliver` then gets each batch and its result in the order of the
/// input, and may stop the run. Malformed records are entries of the batches, not problems. A panic
/// on any thread ends the run, and is a problem.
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
    open::read_input(input, &pipeline::Run::new(options, &consume))
}
