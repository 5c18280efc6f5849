//! The puzzles, the answers or the stored solutions, to be taken from one end.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail};
use gridlint_read::{Batch, Options, Use};
use gridlint_text::{Flaw, Message};

use crate::feed::{Fed, Feed};
use crate::front_end::Level;
use crate::job::{Job, with_inspect};
use crate::records::{Part, Record};
use crate::source::Source;
use crate::threads::lock;

/// About the bytes of a plain board.
const BOARD_BYTES: usize = 128;
/// About those of a move that has been played.
const MOVE_BYTES: usize = 32;

pub(super) struct Columns<'a> {
    pub puzzles: Column<'a>,
    pub answers: Column<'a>,
    pub stored: Option<Column<'a>>,
}

pub(super) struct Column<'a> {
    job: &'a Job<'a>,
    usage: Use,
    /// The reading, and which of its columns this is.
    feed: Option<(Arc<Mutex<Feed>>, usize)>,
    inputs_left: usize,
    /// What has come and has not been taken.
    part: Option<Part<'a>>,
    /// About the bytes of each of those.
    pub weight: usize,
    /// The field that the user has been told of.
    known_field: Option<String>,
    /// Whether the user need not be told.
    pub is_named: bool,
}

impl<'a> Column<'a> {
    /// The first thing that the `options` take from a source.
    pub fn open(job: &'a Job<'a>, source: &Source<'a>, options: Options) -> Self {
        let (usage, inputs_left) = (options.takes[0], source.locations().len());
        let (feed, part) = match source {
            Source::Files(_) => (
                Some((Arc::new(Feed::start(source.inputs(), options).into()), 0)),
                None,
            ),
            Source::Memory(records) => (None, Some(Part::whole(Arc::clone(records)))),
        };
        let is_named = job.settings.field(usage).is_some();
        Self {
            job,
            usage,
            feed,
            inputs_left,
            part,
            weight: BOARD_BYTES,
            known_field: None,
            is_named,
        }
    }

    /// The thing with this `index` that is taken in the same reading, if that serves it.
    pub fn beside(&self, index: usize, usage: Use) -> Option<Self> {
        let (feed, _) = self
            .feed
            .as_ref()
            .filter(|(feed, _)| lock(feed).serves(index))?;
        let feed = Some((Arc::clone(feed), index));
        let is_named = self.job.settings.field(usage).is_some();
        Some(Self {
            usage,
            feed,
            inputs_left: 1,
            part: None,
            known_field: None,
            is_named,
            ..*self
        })
    }

    /// The records that have come and have not been taken, with no word to the user. None only at the end.
    pub fn look(&mut self) -> Result<Option<&Part<'a>>> {
        self.part.take_if(|part| part.len() == 0);
        while let (None, 1.., Some((feed, index))) = (&self.part, self.inputs_left, &self.feed) {
            let fed = lock(feed).next(*index);
            match fed.context("the reader has stopped")? {
                Fed::Batch(batch) => {
                    let part = Part::whole(Arc::new(batch.clone()));
                    self.weight = self.weigh(&part, &batch.get())?;
                    if self.usage == Use::Puzzle {
                        lock(&self.job.rules).add(&part, 0..part.len());
                    }
                    self.part = Some(part).filter(|part| part.len() > 0);
                }
                Fed::End(problems) => {
                    self.inputs_left -= 1;
                    for problem in problems {
                        if !problem.is_harmless() {
                            bail!(with_inspect(&problem));
                        }
                        self.job.report(&problem);
                    }
                }
            }
        }
        Ok(self.part.as_ref())
    }

    /// The same, and says which field they are from, if that is news.
    pub fn peek(&mut self) -> Result<Option<&Part<'a>>> {
        self.look()?;
        let first = self
            .part
            .as_ref()
            .filter(|part| !self.is_named && part.indices.start == 0);
        if let Some(place) = first.map(|part| part.get(0).place())
            && let Some(field) = place
                .field
                .as_deref()
                .filter(|&field| self.known_field.as_deref() != Some(field))
        {
            let note = Message::default().advising(
                "taking ",
                [self.usage.setting()],
                &format!(" to be {field:?}"),
            );
            self.job.tell(Level::Note, note.at(&place.name));
            self.known_field = Some(field.to_owned());
        }
        Ok(self.part.as_ref())
    }

    pub fn first(&mut self) -> Result<Option<Record<'_>>> {
        Ok(self.peek()?.map(|part| part.get(0)))
    }

    /// Up to so many of the next.
    pub fn take(&mut self, most: usize) -> Result<Option<Part<'a>>> {
        self.peek()?;
        Ok(self
            .part
            .as_mut()
            .map(|part| part.split_off(most.min(part.len()))))
    }

    /// The same, where each record may have only one.
    pub fn take_alone(&mut self, most: usize) -> Result<Option<Part<'a>>> {
        let part = self.take(most)?;
        if let Some(second) = part
            .iter()
            .flat_map(Part::iter)
            .find(|one| one.is_sibling())
        {
            bail!("{}: {}", second.place().of_record(), Flaw::Several);
        }
        Ok(part)
    }

    /// Up to so many of the next, if they are in the record of the last.
    pub fn take_siblings(&mut self, most: usize) -> Result<Option<Part<'a>>> {
        let next = self.part.iter().flat_map(Part::iter).take(most);
        match next.take_while(|one| one.is_sibling()).count() {
            0 => Ok(None),
            count => self.take(count),
        }
    }

    pub fn has_only_one(&mut self) -> Result<bool> {
        let is_one = self.look()?.is_some_and(|part| part.len() == 1);
        let ends = |(feed, index): &(Arc<Mutex<Feed>>, _)| {
            self.inputs_left == 1 && matches!(lock(feed).peek(*index), Some(Fed::End(_)))
        };
        Ok(is_one && self.feed.as_ref().is_none_or(ends))
    }

    /// How many records are left, but for blank lines at the very end.
    pub fn count_rest(&mut self) -> Result<u64> {
        let (mut seen, mut count) = (0, 0);
        while let Some(part) = self.take(usize::MAX)? {
            for record in part.iter() {
                seen += u64::from(!record.is_sibling());
                if record.batch().is_none()
                    || record.place().field.is_some()
                    || record.board() != Err(Flaw::Empty)
                {
                    count = seen;
                }
            }
        }
        Ok(count)
    }

    /// Fails if it is not clear which board of a record is meant.
    fn weigh(&self, part: &Part<'_>, batch: &Batch<'_>) -> Result<usize> {
        if batch.is_plain() {
            return Ok(BOARD_BYTES);
        }
        let mut bytes = 0;
        for (index, entry) in batch
            .entries()
            .enumerate()
            .filter(|(_, entry)| entry.cells().is_empty())
        {
            bytes += entry.reply().map_or(0, <[u8]>::len);
            bytes += entry.game().map_or(0, |game| game.list.len() * MOVE_BYTES);
            if let Some(flaw @ (Flaw::Several | Flaw::UnknownReply)) = entry.flaw() {
                let why = flaw
                    .message()
                    .advising("", [self.usage.setting()], " picks a field");
                bail!(why.at(part.get(index).place().of_record()));
            }
        }
        Ok(BOARD_BYTES + bytes / part.len().max(1))
    }
}
