//! One reading of some inputs, on a thread of its own, which serves one column or several.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use gridlint_read::{Batch, Event, Input, Options, Problem};

use super::items::Items;
use crate::rule_log::RuleLog;

/// The batches that a reader may get ahead by.
const MOST_AHEAD: usize = 8;

/// The thread that reads the puzzles fills it.
pub type SharedLog = Arc<Mutex<RuleLog>>;

pub enum Message {
    Items(Items),
    End(Vec<Problem>),
}

pub struct Feed {
    /// A message for each column, or for only the first if the file has no records.
    received: mpsc::Receiver<Vec<Message>>,
    /// For each column that is served, what it has not taken yet.
    waiting: Vec<VecDeque<Message>>,
    /// Whether the first batch was of the input itself, and had every column.
    pub serves_all: bool,
}

impl Feed {
    pub fn start(inputs: Vec<Input>, options: Options, rules: Option<SharedLog>) -> Self {
        let (sender, received) = mpsc::sync_channel(MOST_AHEAD);
        let (columns, name) = (options.takes.len(), inputs.first().map(Input::name));
        // If no thread starts, the channel closes without an end, and that is reported.
        let _ = thread::Builder::new().spawn(move || {
            let work = |batch: &Batch<'_>| {
                Vec::from_iter(
                    batch
                        .each_taken()
                        .map(|own| Message::Items(Items::of(&own))),
                )
            };
            gridlint_read::read_all(inputs, &options, work, |event| {
                let messages = match event {
                    Event::Batch(batch, messages) => {
                        if let Some(Ok(mut rules)) = rules.as_ref().map(|rules| rules.lock()) {
                            rules.add(batch);
                        }
                        messages
                    }
                    Event::End(problems) => vec![Message::End(problems)],
                };
                sender
                    .send(messages)
                    .map_or(ControlFlow::Break(()), ControlFlow::Continue)
            });
        });
        let mut feed = Self {
            received,
            waiting: vec![],
            serves_all: false,
        };
        feed.waiting.resize_with(columns, VecDeque::new);
        if columns > 1 && feed.receive() {
            // The members of a folder or an archive may each be of another kind.
            let is_own = |queue: &VecDeque<Message>| matches!(queue.front(), Some(Message::Items(items)) if Some(&items.origin.name) == name.as_ref());
            feed.serves_all = feed.waiting.iter().all(is_own);
            feed.waiting
                .truncate(if feed.serves_all { columns } else { 1 });
        }
        feed
    }

    /// The next message for a column, which is left for it to take.
    pub fn peek(&mut self, column: usize) -> Option<&Message> {
        while self.waiting[column].is_empty() && self.receive() {}
        self.waiting[column].front()
    }

    pub fn next(&mut self, column: usize) -> Option<Message> {
        self.peek(column)?;
        self.waiting[column].pop_front()
    }

    fn receive(&mut self) -> bool {
        let Ok(messages) = self.received.recv() else {
            return false;
        };
        // Any problem is reported once, by the first column.
        let is_end = matches!(messages[..], [Message::End(_)]);
        let ends = std::iter::repeat_with(|| Message::End(Vec::new())).take_while(|_| is_end);
        let all = self
            .waiting
            .iter_mut()
            .zip(messages.into_iter().chain(ends));
        all.for_each(|(queue, message)| queue.push_back(message));
        true
    }
}
