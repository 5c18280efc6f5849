//! The entries of one batch, in a form that can leave the thread that read them.

use std::collections::VecDeque;
use std::sync::Arc;

use gridlint::{Board, Rules};
use gridlint_read::{Batch, Flaw, Origin};

use crate::input;

pub struct Item {
    pub origin: Arc<Origin>,
    pub line: u64,
    pub has_field: bool,
    pub board: Result<Board, Flaw>,
}

impl Item {
    pub fn place(&self) -> String {
        input::place(&self.origin, self.line, None)
    }
}

/// Classic boards lie end to end, as a kernel takes them.
pub struct Items {
    pub origin: Arc<Origin>,
    /// That of the first.
    pub field: Option<String>,
    lines: Vec<u64>,
    values: Vec<[u8; 81]>,
    /// The index of each that is no classic board, and so has no values.
    others: VecDeque<(usize, Item)>,
    next: usize,
}

impl Items {
    pub fn of(batch: &Batch<'_>) -> Self {
        let origin = Arc::new(batch.origin().clone());
        let is_classic = batch.rules().any(|rules| rules == Rules::CLASSIC);
        let (mut values, mut others) = (Vec::with_capacity(batch.entries().len()), VecDeque::new());
        for (index, entry) in batch.entries().enumerate() {
            let cells = entry.cells().as_array().filter(|_| is_classic);
            values.push(*cells.unwrap_or(&[0; 81]));
            if cells.is_none() {
                let item = Item {
                    origin: Arc::clone(&origin),
                    line: entry.line(),
                    has_field: entry.field().is_some(),
                    board: entry.board(),
                };
                others.push_back((index, item));
            }
        }
        // A dot comes before the digits, and so becomes 0 too.
        for cell in values.as_flattened_mut() {
            *cell = cell.saturating_sub(b'0');
        }
        Self {
            origin,
            field: batch
                .entries()
                .next()
                .and_then(|entry| entry.field().map(String::from)),
            lines: batch.entries().map(|entry| entry.line()).collect(),
            values,
            others,
            next: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.next == self.lines.len()
    }

    /// The classic boards that come next.
    pub fn classic(&self) -> &[[u8; 81]] {
        let end = self
            .others
            .front()
            .map_or(self.lines.len(), |(index, _)| *index);
        &self.values[self.next..end]
    }

    pub fn pass_classic(&mut self, count: usize) {
        self.next += count;
    }

    /// The rules of the next, if it is a board.
    pub fn rules(&self) -> Option<Rules> {
        match self.classic() {
            [] => Some(self.others.front()?.1.board.as_ref().ok()?.rules().clone()),
            _ => Some(Rules::CLASSIC),
        }
    }

    pub fn pop(&mut self) -> Option<Item> {
        let item = match self.classic().first() {
            None => self.others.pop_front()?.1,
            Some(values) => Item {
                origin: Arc::clone(&self.origin),
                line: self.lines[self.next],
                has_field: self.field.is_some(),
                board: Board::from_values(values, &Rules::CLASSIC)
                    .map_err(|error| Flaw::Syntax(error.to_string())),
            },
        };
        self.next += 1;
        Some(item)
    }
}
