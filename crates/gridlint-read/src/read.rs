//! The way in.

use std::any::Any;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use crate::batch::Batch;
use crate::input::Input;
use crate::open::read_inputs;
use crate::options::Options;
use crate::parcel::Delivery;
use crate::pipeline::{Control, Run};
use crate::problem::{Cause, Problem, Stop};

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
                Ok(result) if !is_stopped => deliver(Event::Batch(&Batch::of(&parcel, 0), *result)),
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
    read_inputs(inputs, &Run::new(&control, options.threads, &outlet));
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
