//! The fast path of CSV: rows that are plain boards and a few short values.

use super::Table;
use super::columns::Role;
use crate::collector::{Collector, SHORTEST_NEAR_MISS};
use crate::dialect::Dialect;

pub(super) struct SimpleRows {
    separator: u8,
    steps: Vec<Step>,
    /// The field and the start of each board of the row at hand.
    boards: Vec<(u32, usize)>,
}

#[derive(Clone, Copy)]
enum Step {
    Board { field: u32 },
    Value { longest: usize },
}

impl SimpleRows {
    /// `None` if no row of the table can be simple, or a census must see them all.
    pub fn new(table: &Table, collector: &mut Collector<'_>) -> Option<Self> {
        if collector.census.is_some()
            || !table
                .columns
                .iter()
                .any(|column| column.role == Role::Boards)
        {
            return None;
        }
        let steps = table.columns.iter().map(|column| match column.role {
            Role::Boards => Some(Step::Board {
                field: collector.intern(&column.name),
            }),
            Role::Searched => Some(Step::Value {
                longest: SHORTEST_NEAR_MISS - 1,
            }),
            Role::Ignored => Some(Step::Value {
                longest: usize::MAX,
            }),
            Role::FirstCell | Role::TooManyCells(_) => None,
        });
        Some(Self {
            separator: table.separator,
            steps: steps.collect::<Option<_>>()?,
            boards: Vec::new(),
        })
    }

    /// Reads rows for as long as they are simple, and returns what is left.
    pub fn take<'t>(&mut self, mut text: &'t [u8], collector: &mut Collector<'_>) -> &'t [u8] {
        while let Some(length) = self.measure(text, collector.dialect) {
            let record;
            (record, text) = text.split_at(length);
            collector.start_record(record);
            for &(field, start) in &self.boards {
                collector.push_in_place(field, start);
            }
            collector.line += 1;
        }
        text
    }

    /// The length of the first row, if it is simple.
    #[inline]
    fn measure(&mut self, text: &[u8], dialect: &Dialect) -> Option<usize> {
        let separator = self.separator;
        let is_ordinary =
            |byte: &&u8| **byte != separator && !matches!(byte, b'\n' | b'\r' | b'"' | b'#' | b'+');
        self.boards.clear();
        let mut at = 0;
        for (index, &step) in self.steps.iter().enumerate() {
            if index > 0 {
                at += (*text.get(at)? == separator).then_some(1)?;
            }
            at += match step {
                Step::Value { longest } => text[at..]
                    .iter()
                    .take(longest)
                    .take_while(is_ordinary)
                    .count(),
                Step::Board { field } => {
                    let board = text[at..].get(..dialect.alphabet.cell_count())?;
                    self.boards.push((field, at));
                    dialect
                        .alphabet
                        .is_plain_board(board)
                        .then_some(board.len())?
                }
            };
        }
        match text[at..] {
            [byte, ..] if byte == dialect.newline => Some(at + 1),
            [b'\r', b'\n', ..] => Some(at + 2),
            _ => None,
        }
    }
}
