//! A reading on a thread of its own, for a job that takes records from several at its own pace.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;

use gridlint_read::{Event, HeldBatch, Input, Options, Problem};

/// The batches that a reader may get ahead by.
const MOST_AHEAD: usize = 4;

pub(crate) enum Fed {
    Batch(HeldBatch),
    /// The end of an input.
    End(Vec<Problem>),
}

/// It serves a column for each thing that is taken from a record.
pub(crate) struct Feed {
    /// Something for each column, or for only the first if the file has no records.
    received: Box<dyn Iterator<Item = Vec<Fed>> + Send>,
    /// For each column that is served, what it has not taken yet.
    waiting: Vec<VecDeque<Fed>>,
}

impl Feed {
    pub fn start(inputs: Vec<Input>, options: Options) -> Self {
        let columns = options.takes.len();
        let name = inputs
            .first()
            .filter(|_| inputs.len() == 1)
            .map(Input::name);
        let read = move |send: &mut (dyn FnMut(Vec<Fed>) -> bool + Send)| {
            gridlint_read::read_all(
                inputs,
                &options,
                |_| (),
                |event| {
                    let goes_on = send(match event {
                        Event::Batch(batch, ()) => batch
                            .each_taken()
                            .map(|own| Fed::Batch(own.held()))
                            .collect(),
                        Event::End(problems) => vec![Fed::End(problems)],
                    });
                    if goes_on {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                },
            );
        };
        let received: Box<dyn Iterator<Item = _> + Send> = if cfg!(target_family = "wasm") {
            // There are no threads there, and the whole input is in memory anyway.
            let (sender, received) = mpsc::channel();
            read(&mut |all| sender.send(all).is_ok());
            Box::new(Vec::from_iter(received.try_iter()).into_iter())
        } else {
            let (sender, received) = mpsc::sync_channel(MOST_AHEAD);
            // If no thread starts, the channel closes without an end, and that is reported.
            let _ = thread::Builder::new().spawn(move || read(&mut |all| sender.send(all).is_ok()));
            Box::new(received.into_iter())
        };
        let mut feed = Self {
            received,
            waiting: Vec::from_iter((0..columns).map(|_| VecDeque::new())),
        };
        // Several inputs, or the members of a folder or an archive, may each be of another kind.
        let is_own = |queue: &VecDeque<Fed>| match queue.front() {
            Some(Fed::Batch(own)) => Some(&own.get().origin().name) == name.as_ref(),
            _ => false,
        };
        if columns > 1 && !(feed.receive() && feed.waiting.iter().all(is_own)) {
            feed.waiting.truncate(1);
        }
        feed
    }

    /// Whether it serves the column with this index.
    pub fn serves(&self, column: usize) -> bool {
        column < self.waiting.len()
    }

    /// What comes next for a column, which is left for it to take.
    pub fn peek(&mut self, column: usize) -> Option<&Fed> {
        while self.waiting[column].is_empty() && self.receive() {}
        self.waiting[column].front()
    }

    pub fn next(&mut self, column: usize) -> Option<Fed> {
        self.peek(column)?;
        self.waiting[column].pop_front()
    }

    fn receive(&mut self) -> bool {
        let Some(all) = self.received.next() else {
            return false;
        };
        // Any problem is reported once, by the first column.
        let is_end = matches!(all[..], [Fed::End(_)]);
        let ends = std::iter::repeat_with(|| Fed::End(Vec::new())).take_while(|_| is_end);
        let all = self.waiting.iter_mut().zip(all.into_iter().chain(ends));
        all.for_each(|(queue, fed)| queue.push_back(fed));
        true
    }
}
