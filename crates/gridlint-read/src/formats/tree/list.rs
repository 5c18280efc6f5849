//! Telling whether a list is a board: 81 cells, nine strings, or nine lists of nine.

use std::ops::Range;

use crate::Flaw;
use crate::text::assemble::assemble;
use crate::text::row::{Line, Row, classify};
use crate::text::{Alphabet, Reading};

#[derive(Clone, Copy)]
pub(crate) enum Scalar<'a> {
    Null,
    Bool(bool),
    Integer(i128),
    Float(f64),
    Text(&'a [u8]),
}

impl Scalar<'_> {
    /// Whether it is small enough to be a cell or a row.
    #[inline]
    pub(super) fn could_be_part(self, alphabet: &Alphabet) -> bool {
        match self {
            Self::Text(text) => text.len() < (4 * alphabet.size + 8).min(alphabet.cell_count() - 2),
            Self::Integer(number) => number < 100_000_000_000,
            Self::Float(number) => number < 1e11,
            Self::Null | Self::Bool(_) => true,
        }
    }

    fn cell(self, place: usize, alphabet: &Alphabet) -> Result<u8, Flaw> {
        let stray = |text: &str| Flaw::symbol(place, text, alphabet.size);
        let number = |number| {
            alphabet
                .number(number)
                .ok_or_else(|| alphabet.out_of_range(place, number))
        };
        match self {
            Self::Null => Ok(b'.'),
            Self::Integer(value) => number(value),
            Self::Float(value) if value.fract() == 0.0 => number(value as i128),
            Self::Float(value) => Err(stray(&value.to_string())),
            Self::Bool(value) => Err(stray(&value.to_string())),
            Self::Text(text) => {
                (alphabet.folded_word(text)).ok_or_else(|| stray(&String::from_utf8_lossy(text)))
            }
        }
    }

    /// Whether it is a cell, or a slip away from one.
    fn is_like_cell(self) -> bool {
        match self {
            Self::Null => true,
            Self::Integer(value) => (-1..=27).contains(&value),
            Self::Float(value) => value.fract() == 0.0 && (-1.0..=27.0).contains(&value),
            Self::Bool(_) => false,
            Self::Text(text) => text.len() <= 3,
        }
    }
}

pub(super) enum Shape {
    /// As many cells as a board has, laid out as one.
    Board,
    /// Meant as a board, with the wrong number of something.
    Flawed(Flaw),
    /// Short enough to be a row of the list around it.
    Row,
    /// Things that are each to be looked at alone.
    Collection,
    Other,
}

#[derive(Clone)]
pub(super) struct Item {
    /// The text of a string is kept apart, so that nine rows lie end to end.
    scalar: Scalar<'static>,
    text: Range<usize>,
    line: u64,
}

pub(super) struct HeldRow {
    items: Range<usize>,
    line: u64,
}

/// The items of lists that are open, and which of them form lists that have closed.
#[derive(Default)]
pub(super) struct Held {
    pub items: Vec<Item>,
    pub rows: Vec<HeldRow>,
    text: Vec<u8>,
    cells: Vec<u8>,
}

impl Held {
    #[inline]
    pub fn push(&mut self, scalar: Scalar<'_>, line: u64) {
        let start = self.text.len();
        let scalar = match scalar {
            Scalar::Text(text) => {
                self.text.extend_from_slice(text);
                Scalar::Text(&[])
            }
            Scalar::Null => Scalar::Null,
            Scalar::Bool(value) => Scalar::Bool(value),
            Scalar::Integer(value) => Scalar::Integer(value),
            Scalar::Float(value) => Scalar::Float(value),
        };
        let text = start..self.text.len();
        self.items.push(Item { scalar, text, line });
    }

    fn scalar(&self, item: &Item) -> Scalar<'_> {
        match item.scalar {
            Scalar::Text(_) => Scalar::Text(&self.text[item.text.clone()]),
            scalar => scalar,
        }
    }

    pub fn end_row(&mut self, first_item: usize, line: u64) {
        let items = first_item..self.items.len();
        self.rows.push(HeldRow { items, line });
    }

    pub fn truncate(&mut self, items: usize, rows: usize) {
        self.items.truncate(items);
        self.rows.truncate(rows);
        self.text
            .truncate(self.items.last().map_or(0, |item| item.text.end));
    }

    /// Takes away the first items and rows, if there are any.
    pub fn split_before(&mut self, items: usize, rows: usize) -> Option<Self> {
        if items == 0 && rows == 0 {
            return None;
        }
        let later = Self {
            items: self.items.split_off(items),
            rows: self.rows.split_off(rows),
            text: self.text.clone(),
            cells: Vec::new(),
        };
        let earlier = std::mem::replace(self, later);
        for row in &mut self.rows {
            row.items = row.items.start - items..row.items.end - items;
        }
        Some(earlier)
    }

    /// Each member with its line, in order: a scalar, or `None` for a list.
    pub fn members(&self) -> impl Iterator<Item = (u64, Option<Scalar<'_>>)> {
        let (mut at, mut rows) = (0, self.rows.iter().peekable());
        std::iter::from_fn(move || {
            if let Some(row) = rows.next_if(|row| row.items.start == at) {
                at = row.items.end;
                return Some((row.line, None));
            }
            let item = self.items.get(at)?;
            at += 1;
            Some((item.line, Some(self.scalar(item))))
        })
    }

    /// What the list that starts at this item and this row is.
    pub fn shape(
        &self,
        first_item: usize,
        first_row: usize,
        overflow: usize,
        alphabet: &Alphabet,
    ) -> Shape {
        let (items, rows, size) = (
            &self.items[first_item..],
            &self.rows[first_row..],
            alphabet.size,
        );
        if rows.is_empty()
            && items.len() == size
            && items.iter().all(|item| item.text.len() == size)
        {
            return if self.are_rows(items, alphabet) {
                Shape::Board
            } else {
                Shape::Collection
            };
        }
        let like_cells = items
            .iter()
            .filter(|item| self.scalar(item).is_like_cell())
            .count();
        let is_cells = 4 * like_cells >= 3 * items.len();
        let row_count = |found| {
            Shape::Flawed(Flaw::RowCount {
                found,
                expected: size,
            })
        };
        if !rows.is_empty() {
            let fitting = rows
                .iter()
                .filter(|row| row.items.len().abs_diff(size) <= 1)
                .count();
            let is_square = rows.len() >= 4 && rows.iter().all(|row| row.items.len() == rows.len());
            if is_cells && is_square && rows.len() != size {
                return row_count(rows.len());
            }
            if !is_cells || 2 * fitting <= rows.len().max(size - 1) {
                return if is_cells {
                    Shape::Other
                } else {
                    Shape::Collection
                };
            }
            let loose = items.len() - rows.iter().map(|row| row.items.len()).sum::<usize>();
            let ragged = rows.iter().position(|row| row.items.len() != size);
            return match (rows.len() + loose + overflow, ragged) {
                (count, _) if count != size => row_count(count),
                (_, Some(index)) => Shape::Flawed(Flaw::RowLength {
                    row: index + 1,
                    found: rows[index].items.len(),
                    expected: size,
                }),
                _ if loose > 0 => row_count(rows.len()),
                _ => Shape::Board,
            };
        }
        let (count, cell_count) = (items.len() + overflow, alphabet.cell_count());
        if !is_cells && (size / 2 + 1..).contains(&count) && self.are_rows(items, alphabet) {
            return if count == size {
                Shape::Board
            } else {
                row_count(count)
            };
        }
        match count {
            _ if is_cells && count == cell_count => Shape::Board,
            _ if is_cells && alphabet.miscount(count).is_near_miss() => {
                Shape::Flawed(alphabet.miscount(count))
            }
            _ if count <= 2 * size && (is_cells || count.abs_diff(size) <= 1) => Shape::Row,
            _ if is_cells || overflow > 0 => Shape::Other,
            _ => Shape::Collection,
        }
    }

    /// Whether most of the items are strings that could be rows.
    fn are_rows(&self, items: &[Item], alphabet: &Alphabet) -> bool {
        let text = &self.text[items[0].text.start..];
        alphabet.is_plain_board(text) || {
            let rows = items
                .iter()
                .filter(|item| self.row(item, alphabet).is_some());
            2 * rows.count() > items.len()
        }
    }

    fn row(&self, item: &Item, alphabet: &Alphabet) -> Option<Row> {
        let text = &self.text[item.text.clone()];
        // A string is never a rule, whatever its blanks are.
        Row::of_cells(text, alphabet).or_else(|| match classify(text, alphabet) {
            Line::Row(row) => Some(row),
            _ => None,
        })
    }

    /// The cells of everything held, whose shape is [`Shape::Board`].
    pub fn read_board(&mut self, alphabet: &Alphabet) -> Reading<'_> {
        if self.items.len() == alphabet.cell_count() {
            let cells = self.items.iter().enumerate();
            let cells = cells.map(|(place, item)| self.scalar(item).cell(place, alphabet));
            self.cells = cells.collect::<Result<_, _>>()?;
            return Ok(&self.cells);
        }
        let is_even = self
            .items
            .iter()
            .all(|item| item.text.len() == alphabet.size);
        if is_even && alphabet.is_plain_board(&self.text) {
            return Ok(&self.text);
        }
        let rows = self
            .items
            .iter()
            .map(|item| self.row(item, alphabet).unwrap_or_default());
        let rows: Vec<Row> = rows.collect();
        self.cells = assemble(&rows.iter().collect::<Vec<_>>(), alphabet)?;
        Ok(&self.cells)
    }
}
