//! The stored solutions that go with puzzles by their order.

use std::iter;
use std::sync::Arc;

use anyhow::{Context, Result};
use gridlint_read::Use;

use super::census::Census;
use crate::feed::{Fed, Feed};
use crate::job::Job;
use crate::records::Part;
use crate::source::Source;

pub struct Solutions<'a> {
    parts: Box<dyn Iterator<Item = Part<'a>> + Send + 'a>,
    census: Census,
    /// The part at hand, and those of its entries that are left.
    current: Option<(Part<'a>, std::vec::IntoIter<usize>)>,
}

impl<'a> Solutions<'a> {
    /// What stands in its way has been reported by another reading.
    pub fn read(job: &Job<'_>, source: &Source<'a>, census: Census) -> Self {
        let parts: Box<dyn Iterator<Item = Part<'a>> + Send> = match source {
            Source::Memory(records) => Box::new(iter::once(Part::whole(Arc::clone(records)))),
            Source::Files(_) => {
                // Reading is far quicker than auditing, so it has one thread.
                let mut feed = Feed::start(source.inputs(), job.options.clone());
                Box::new(
                    iter::from_fn(move || feed.next(0)).filter_map(|fed| match fed {
                        Fed::Batch(batch) => Some(Part::whole(Arc::new(batch))),
                        Fed::End(_) => None,
                    }),
                )
            }
        };
        Self {
            parts,
            census,
            current: None,
        }
    }

    /// A part, and the entry of it that is next.
    pub fn next(&mut self) -> Result<(&Part<'a>, usize)> {
        const RUN_OUT: &str =
            "the solutions have run out, though they were counted; did a file change?";
        while self
            .current
            .as_ref()
            .is_none_or(|(_, left)| left.len() == 0)
        {
            let part = self
                .parts
                .find(|part| self.census.is_in_order(part))
                .context(RUN_OUT)?;
            let uses = self.census.uses(&part).1;
            let entries =
                Vec::from_iter((0..uses.len()).filter(|&entry| uses[entry] == Use::Solution));
            self.current = Some((part, entries.into_iter()));
        }
        self.current
            .as_mut()
            .and_then(|(part, left)| Some((&*part, left.next()?)))
            .context(RUN_OUT)
    }
}
