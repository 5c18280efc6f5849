//! Stored solutions, and a stream of those that go with puzzles by their order.

use std::iter::Flatten;
use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;

use anyhow::Context;
use gridlint::Board;
use gridlint_read::{Batch, Entry, Event, Flaw, Input, Options, Use};

use super::census::Census;
use super::field_counts;
use super::place::{Place, Placer};

pub struct Stored {
    pub place: Place,
    pub board: Result<Board, Flaw>,
}

impl Stored {
    pub fn of(entry: Entry<'_>, placer: &mut Placer) -> Self {
        Self {
            place: placer.place(entry),
            board: entry.board(),
        }
    }
}

#[derive(Default)]
pub struct Solutions(Option<Flatten<mpsc::IntoIter<Vec<Stored>>>>);

impl Solutions {
    /// Reads on a thread of its own. What stands in its way has been reported by another reading.
    pub fn read(inputs: Vec<Input>, options: Options, census: Census) -> Self {
        let (sender, batches) = mpsc::sync_channel(2);
        // Reading is far quicker than auditing, and more threads would only fill memory.
        let options = Options {
            threads: 1,
            ..options
        };
        // If no thread starts, the channel closes, and that is reported.
        let _ = thread::Builder::new().spawn(move || {
            let work = |batch: &Batch<'_>| in_order(batch, &census);
            gridlint_read::read_all(inputs, &options, work, |event| match event {
                Event::Batch(_, solutions) => {
                    (sender.send(solutions)).map_or(ControlFlow::Break(()), ControlFlow::Continue)
                }
                Event::End(_) => ControlFlow::Continue(()),
            });
        });
        Self(Some(batches.into_iter().flatten()))
    }

    pub fn next(&mut self) -> anyhow::Result<Stored> {
        let next = self.0.as_mut().and_then(Iterator::next);
        next.context("the solutions have run out, though they were counted; did a file change?")
    }
}

fn in_order(batch: &Batch<'_>, census: &Census) -> Vec<Stored> {
    let Some(roles) = census
        .roles(batch.origin())
        .filter(|roles| roles.is_in_order)
    else {
        return Vec::new();
    };
    let mut placer = Placer::new(batch);
    let entries = batch
        .records()
        .flat_map(|record| field_counts::turns(batch, record));
    (entries.filter(|&(entry, name, turn)| roles.use_of(entry, name, turn) == Use::Solution))
        .map(|(entry, ..)| Stored::of(entry, &mut placer))
        .collect()
}
