//! Answers with ids, for as long as they come in the order of their puzzles. Until they do not, no puzzle is held.

use std::sync::Arc;

use gridlint::Label;

use super::by_id::ById;
use super::{Pair, Pairing, Puzzle};
use crate::commands::score::column::{Column, Columns};
use crate::commands::score::id_field::IdField;

/// Reads the puzzles, and any stored solutions, from their start.
pub(super) type Reopen = Box<dyn FnOnce() -> (Column, Option<Column>)>;

pub(super) struct InStep {
    stream: Option<Stream>,
    /// It takes over from the stream.
    held: Option<ById>,
}

struct Stream {
    columns: Columns,
    names: IdField,
    reopen: Reopen,
    count: usize,
    last: Option<Arc<Puzzle>>,
}

impl InStep {
    pub fn new(columns: Columns, names: IdField, reopen: Reopen) -> Self {
        Self {
            stream: Some(Stream {
                columns,
                names,
                reopen,
                count: 0,
                last: None,
            }),
            held: None,
        }
    }
}

impl Stream {
    /// The next pair, if the next answer is to the last puzzle or to the one after.
    fn next(&mut self) -> anyhow::Result<Option<Pair>> {
        let Columns {
            puzzles,
            answers,
            stored,
        } = &mut self.columns;
        let Some(id) = next_id(answers)? else {
            return Ok(None);
        };
        let has_solution = match stored {
            Some(stored) => {
                stored.items()?.is_some() && next_id(stored)?.is_none_or(|own| own == id)
            }
            None => true,
        };
        if !answers.has_sibling()
            && has_solution
            && next_id(puzzles)?.as_ref() == Some(&id)
            && let Some(item) = puzzles.next()?
        {
            let mut puzzle = Puzzle::new(item, Some(id.clone()))?;
            // With all the puzzles held, two that share an id are refused.
            let is_clash = |last: &Arc<Puzzle>| last.id == puzzle.id && last.board != puzzle.board;
            if self.last.as_ref().is_some_and(is_clash) {
                return Ok(None);
            }
            let solution = stored.as_mut().map(Column::next_alone).transpose()?;
            solution
                .flatten()
                .inspect(|solution| puzzle.store(solution));
            (self.count, self.last) = (self.count + 1, Some(Arc::new(puzzle)));
        }
        match self.last.clone().filter(|last| last.id == Some(id)) {
            Some(puzzle) => Ok(Some(Pair {
                puzzle,
                answer: answers.next()?,
            })),
            None => Ok(None),
        }
    }

    fn is_over(&mut self) -> anyhow::Result<bool> {
        let Columns {
            puzzles,
            answers,
            stored,
        } = &mut self.columns;
        for column in [puzzles, answers].into_iter().chain(stored) {
            if column.items()?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn hold_puzzles(mut self) -> anyhow::Result<ById> {
        if self.count > 0 {
            (self.columns.puzzles, self.columns.stored) = (self.reopen)();
        }
        Ok(ById::new(self.columns, self.names)?.having_paired(self.count))
    }
}

fn next_id(column: &mut Column) -> anyhow::Result<Option<Label>> {
    Ok(column.peek()?.and_then(|item| item.id()).cloned())
}

impl Pairing for InStep {
    fn next(&mut self) -> anyhow::Result<Option<Pair>> {
        if let Some(stream) = &mut self.stream {
            let pair = stream.next()?;
            if pair.is_some() || stream.is_over()? {
                return Ok(pair);
            }
        }
        if let Some(stream) = self.stream.take() {
            self.held = Some(stream.hold_puzzles()?);
        }
        self.held.as_mut().map_or(Ok(None), ById::next)
    }
}
