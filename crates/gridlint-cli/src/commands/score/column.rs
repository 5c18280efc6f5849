//! One field of some inputs, as a stream.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, bail};
use gridlint_read::{Cause, Flaw, Options, Problem};

use super::feed::{Feed, Message};
use super::items::{Content, Item, Items};
use crate::{input, terminal};

pub struct Columns {
    pub puzzles: Column,
    pub answers: Column,
    pub stored: Option<Column>,
}

pub struct Column {
    feed: Arc<Mutex<Feed>>,
    /// Which of its columns this is.
    index: usize,
    items: Option<Items>,
    inputs_left: usize,
    /// The flag that picks this column's field.
    flag: &'static str,
    /// The field that the user has named or been told of.
    known_field: Option<String>,
    is_named: bool,
}

impl Column {
    /// The one with this `index` among what a `feed` of so many inputs takes.
    pub fn new(feed: &Arc<Mutex<Feed>>, index: usize, inputs: usize, options: &Options) -> Self {
        let usage = options.takes[index];
        Self {
            feed: Arc::clone(feed),
            index,
            items: None,
            inputs_left: inputs,
            flag: input::flag_for(usage),
            known_field: None,
            is_named: options.field(usage).is_some(),
        }
    }

    fn feed(&self) -> MutexGuard<'_, Feed> {
        self.feed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The size of the next board.
    pub fn size(&mut self) -> anyhow::Result<Option<usize>> {
        self.fill()?;
        Ok(self
            .items
            .as_ref()
            .and_then(|items| match items.other().map(|item| &item.content) {
                None => Some(gridlint::Rules::CLASSIC.size()),
                Some(Content::Board(board)) => Some(board.rules().size()),
                Some(_) => None,
            }))
    }

    pub fn has_only_one(&mut self) -> anyhow::Result<bool> {
        self.fill()?;
        let is_one =
            self.inputs_left == 1 && self.items.as_ref().is_some_and(|items| items.len() == 1);
        Ok(is_one && matches!(self.feed().peek(self.index), Some(Message::End(_))))
    }

    /// Whether the plan of its file has a field of answers.
    pub fn has_answers(&mut self) -> anyhow::Result<bool> {
        self.fill()?;
        Ok(self.items.as_ref().is_some_and(|items| items.has_answers))
    }

    /// The items that have come and have not been taken. None only at the end.
    pub fn items(&mut self) -> anyhow::Result<Option<&mut Items>> {
        self.fill()?;
        if let Some(Items {
            origin,
            field: Some(field),
            ..
        }) = &self.items
            && !self.is_named
            && self.known_field.as_ref() != Some(field)
        {
            terminal::note(format_args!(
                "{}: taking {} to be {field:?}",
                origin.name, self.flag
            ));
            self.known_field = Some(field.clone());
        }
        Ok(self.items.as_mut())
    }

    /// The next, if it has labels or is anything else than a plain classic board.
    pub fn peek(&mut self) -> anyhow::Result<Option<&Item>> {
        Ok(self.items()?.and_then(|items| items.other()))
    }

    /// Has it say nothing of its field, which the user has been told of.
    pub fn without_note(self) -> Self {
        Self {
            is_named: true,
            ..self
        }
    }

    pub fn next(&mut self) -> anyhow::Result<Option<Item>> {
        match self.items()?.and_then(Items::pop) {
            Some(Item {
                content: Content::Flawed(flaw @ (Flaw::Several | Flaw::UnknownReply)),
                place,
                ..
            }) => {
                bail!("{place}: {flaw}; {} picks a field", self.flag)
            }
            item => Ok(item),
        }
    }

    /// The next, of which its record may have only one.
    pub fn next_alone(&mut self) -> anyhow::Result<Option<Item>> {
        match self.next()? {
            Some(item) if item.is_sibling => bail!("{}: {}", item.place, Flaw::Several),
            item => Ok(item),
        }
    }

    /// Whether the next is in the record of the last.
    pub fn has_sibling(&self) -> bool {
        (self.items.as_ref().and_then(Items::other)).is_some_and(|item| item.is_sibling)
    }

    /// How many records are left, but for blank lines at the very end.
    pub fn count_rest(&mut self) -> anyhow::Result<u64> {
        let (mut seen, mut count) = (0, 0);
        while let Some(item) = self.next()? {
            seen += u64::from(!item.is_sibling);
            if !item.is_blank() {
                count = seen;
            }
        }
        Ok(count)
    }

    fn fill(&mut self) -> anyhow::Result<()> {
        self.items.take_if(|items| items.is_empty());
        while self.items.is_none() && self.inputs_left > 0 {
            let message = self.feed().next(self.index);
            match message.context("the reader has stopped")? {
                Message::Items(items) => self.items = Some(items).filter(|items| !items.is_empty()),
                Message::End(problems) => {
                    self.inputs_left -= 1;
                    problems
                        .into_iter()
                        .try_for_each(|problem| self.report(problem))?;
                }
            }
        }
        Ok(())
    }

    fn report(&self, problem: Problem) -> anyhow::Result<()> {
        match problem.cause {
            Cause::Doubt(ref doubt) => bail!(
                "{problem} with {}{}",
                input::flag_for(doubt.about),
                input::SEE_INSPECT
            ),
            _ if problem.is_harmless() => terminal::note(problem),
            _ => bail!(problem),
        }
        Ok(())
    }
}
