//! Bytes in, records and batches of boards out.
//!
//! This crate is a part of the `gridlint` command, and has no stable interface of its own.
//!
//! Data runs one way. `open` takes the wrappers off a `source`. One of the `formats` splits what is
//! inside into `record`s. A sample of those gives the `schema`, by which `extract` fills each
//! `batch` on the threads of the `pipeline`. What a value holds is for `gridlint-text` to say.

#![forbid(unsafe_code)]
#![cfg_attr(
    not(feature = "parquet"),
    expect(dead_code, reason = "only Parquet has columns and parts")
)]

mod archive;
mod batch;
mod extract;
mod file;
mod findings;
mod folder;
mod formats;
mod layout;
mod open;
mod options;
mod pipeline;
mod plan;
mod problem;
mod record;
mod refuse;
mod rules;
mod schema;
mod skeleton;
mod source;
mod unwrap;
mod walk;

use std::any::Any;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

pub use batch::{Batch, Entry, Origin};
pub use findings::Tag;
#[cfg(feature = "parquet")]
pub use formats::without_panics;
pub use formats::{Table, format_names};
pub use gridlint_text::{
    Flaw, Habits, LINK, Pick, Puzzle, Reasoning, Rulebook, Spelling, Stated, Symbols, VARIANTS,
    is_link, variant_named,
};
pub use layout::Form;
pub use options::{Answers, Context, Options, RuleSource};
pub use problem::{Cause, Problem};
pub use rules::{read_puzzle, read_regions};
pub use source::Input;

use pipeline::{Control, Delivery, Run};
use problem::Stop;

/// What comes of reading, in the order of the inputs.
pub enum Event<'a, T> {
    /// A batch, and the result of the work on it.
    Batch(&'a Batch<'a>, T),
    /// The end of an input, and what stood in the way. Malformed records are entries, not problems.
    End(Vec<Problem>),
}

/// Reads every board of the inputs, a batch at a time.
///
/// `work` runs on any thread. `deliver` then gets each event in order, and may stop the run, after
/// which it gets only the end of that input. A panic on any thread stops the run too, and is a problem.
pub fn read_all<T: Send + 'static>(
    inputs: Vec<Input>,
    options: &Options,
    work: impl Fn(&Batch<'_>) -> T + Sync,
    deliver: impl FnMut(Event<'_, T>) -> ControlFlow<()> + Send,
) {
    let work = |batch: &Batch<'_>| Box::new(work(batch)) as Box<dyn Any + Send>;
    let control = Control::new(options, &work);
    let consumer = Mutex::new(Some(deliver));
    let outlet = |delivery| {
        let mut consumer = consumer.lock().unwrap_or_else(PoisonError::into_inner);
        let (Some(deliver), is_stopped) = (&mut *consumer, control.is_stopped()) else {
            return;
        };
        let is_last = is_stopped && matches!(delivery, Delivery::End(..));
        let flow = control.guard(|| match delivery {
            Delivery::Batch(parcel, result) => match result.downcast() {
                Ok(result) if !is_stopped => deliver(Event::Batch(&parcel.batch(), *result)),
                _ => ControlFlow::Break(()),
            },
            Delivery::End(name, mut problems) => {
                let panic = control.panic().filter(|_| is_last);
                problems.extend(panic.map(|message| Stop::from(Cause::Panic(message)).of(&name)));
                deliver(Event::End(problems))
            }
        });
        if flow == Some(ControlFlow::Break(())) {
            control.stop();
        }
        consumer.take_if(|_| is_last);
    };
    open::read_inputs(inputs, &Run::new(&control, options.threads, &outlet));
}

/// [Reads](read_all) one input, and returns what stood in the way.
pub fn read<T: Send + 'static>(
    input: Input,
    options: &Options,
    work: impl Fn(&Batch<'_>) -> T + Sync,
    mut deliver: impl FnMut(&Batch<'_>, T) -> ControlFlow<()> + Send,
) -> Vec<Problem> {
    let mut problems = Vec::new();
    read_all(vec![input], options, work, |event| match event {
        Event::Batch(batch, result) => deliver(batch, result),
        Event::End(found) => {
            problems = found;
            ControlFlow::Continue(())
        }
    });
    problems
}
