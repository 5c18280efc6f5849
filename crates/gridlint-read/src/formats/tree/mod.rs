//! Boards in nested values, as JSON and Parquet have them.
//!
//! The walker is told of each value as it is parsed, and holds back only a list that could still
//! turn out to be one board. So a document of any length takes little memory.

mod fields;
mod list;

use crate::Flaw;
use crate::collector::Collector;
pub(super) use fields::Fields;
use fields::Interest;
pub(super) use list::Scalar;
use list::{Held, Shape};

pub(super) struct Walker<'w, 'c> {
    pub collector: &'w mut Collector<'c>,
    fields: &'w Fields,
    /// The keys that lead here, joined by dots. Positions in lists are left out.
    path: String,
    interest: Interest,
    open: Vec<Frame>,
    held: Held,
    /// The paths of objects in which boards were found, while a sample is read.
    pub record_paths: Vec<String>,
}

struct Frame {
    kind: Kind,
    line: u64,
    path_length: usize,
    interest: Interest,
    /// The collector's total when the frame opened.
    total: u64,
}

enum Kind {
    Object {
        /// Whether one of its own fields is of interest, and not only a field of a field.
        has_board_field: bool,
        /// Whether its keys are numbers, as when pandas writes a column.
        is_indexed: bool,
        /// How many of its own values could each be a cell.
        cells: usize,
    },
    List {
        first_item: usize,
        first_row: usize,
        /// Once a list cannot be one board, its items are read as they come.
        is_collection: bool,
        /// Items that were counted but not kept, because there were far too many for a board.
        overflow: usize,
    },
}

impl<'w, 'c> Walker<'w, 'c> {
    pub fn new(collector: &'w mut Collector<'c>, fields: &'w Fields) -> Self {
        Self {
            interest: fields.interest("", collector.dialect),
            collector,
            fields,
            path: String::new(),
            open: Vec::new(),
            held: Held::default(),
            record_paths: Vec::new(),
        }
    }

    /// Starts a value at the top, under `name`. Whatever a syntax error left open is forgotten.
    pub fn start(&mut self, name: &str) {
        self.open.clear();
        self.held.truncate(0, 0);
        self.path.clear();
        self.path.push_str(name);
        self.interest = self.fields.interest(name, self.collector.dialect);
    }

    fn in_list(&self) -> bool {
        let kind = self.open.last().map(|frame| &frame.kind);
        matches!(
            kind,
            Some(
                Kind::List { .. }
                    | Kind::Object {
                        is_indexed: true,
                        ..
                    }
            )
        )
    }

    fn push_frame(&mut self, kind: Kind) {
        self.open.push(Frame {
            kind,
            line: self.collector.line,
            path_length: self.path.len(),
            interest: self.interest,
            total: self.collector.total,
        });
    }

    pub fn open_object(&mut self) {
        self.release_lists();
        self.push_frame(Kind::Object {
            has_board_field: false,
            is_indexed: false,
            cells: 0,
        });
    }

    pub fn key(&mut self, key: &str) {
        let Some(frame) = self.open.last_mut() else {
            return;
        };
        self.path.truncate(frame.path_length);
        let is_index = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_digit());
        if !is_index {
            self.path
                .push_str(if self.path.is_empty() { "" } else { "." });
            // A path is only a name. Cutting it keeps deep, long keys from multiplying.
            self.path.push_str(&key[..key.floor_char_boundary(200)]);
        }
        self.interest = self.fields.interest(&self.path, self.collector.dialect);
        if let Kind::Object {
            has_board_field,
            is_indexed,
            ..
        } = &mut frame.kind
        {
            *is_indexed = is_index;
            *has_board_field |= !is_index && self.interest == Interest::Expected;
        }
        self.collector.count_other(&self.path, false);
    }

    pub fn close_object(&mut self) {
        let Some(frame) = self.open.pop() else {
            return;
        };
        self.path.truncate(frame.path_length);
        self.interest = frame.interest;
        let Kind::Object {
            has_board_field,
            cells,
            ..
        } = frame.kind
        else {
            return;
        };
        let is_empty = self.collector.total == frame.total;
        if has_board_field
            && self.collector.census.is_some()
            && !self.record_paths.contains(&self.path)
        {
            self.record_paths.push(self.path.clone());
        }
        let line = std::mem::replace(&mut self.collector.line, frame.line);
        if cells >= self.collector.dialect.alphabet.cell_count() {
            let message =
                "a key for each cell, whose order cannot be trusted; export the table as CSV";
            self.collector
                .push(&self.path, Err(Flaw::Syntax(message.into())));
        } else if is_empty && self.interest == Interest::Expected {
            self.other("an object with no board in it");
        } else if is_empty && self.fields.is_record(&self.path) {
            self.missing();
        } else if has_board_field && self.in_list() {
            self.collector.allow_only_one(&self.path, frame.total);
        }
        self.collector.line = line;
    }

    /// A whole line of JSON Lines has given no entry.
    pub fn nothing_in_record(&mut self, line: &[u8]) {
        match line {
            [b'{', ..] => self.missing(),
            _ => self
                .collector
                .push("", Err(crate::text::free::not_a_board(line))),
        }
    }

    /// A record has none of the fields that hold boards.
    fn missing(&mut self) {
        let field = self.fields.first_within(&self.path, self.collector.dialect);
        self.collector.push(field, Err(Flaw::Missing));
    }

    pub fn open_list(&mut self) {
        // A board is at most two lists deep.
        if let [
            ..,
            Frame {
                kind: Kind::List { .. },
                ..
            },
            Frame {
                kind: Kind::List { .. },
                ..
            },
        ] = self.open[..]
        {
            self.release(self.open.len() - 2);
        }
        self.push_frame(Kind::List {
            first_item: self.held.items.len(),
            first_row: self.held.rows.len(),
            is_collection: false,
            overflow: 0,
        });
    }

    #[inline]
    pub fn scalar(&mut self, scalar: Scalar<'_>) {
        if self.interest == Interest::None {
            return;
        }
        let alphabet = &self.collector.dialect.alphabet;
        if let Some(Frame {
            kind:
                Kind::List {
                    first_item,
                    is_collection: false,
                    overflow,
                    ..
                },
            ..
        }) = self.open.last_mut()
        {
            if !scalar.could_be_part(alphabet) {
                self.release_lists();
            } else if self.held.items.len() - *first_item < 2 * alphabet.cell_count() {
                return self.held.push(scalar, self.collector.line);
            } else {
                return *overflow += 1;
            }
        }
        if let (
            Scalar::Integer(0..=25),
            Some(Frame {
                kind:
                    Kind::Object {
                        cells,
                        is_indexed: false,
                        ..
                    },
                ..
            }),
        ) = (scalar, self.open.last_mut())
        {
            *cells += 1;
        }
        self.read_scalar(scalar, self.in_list());
    }

    fn read_scalar(&mut self, scalar: Scalar<'_>, in_list: bool) {
        let (before, expected) = (self.collector.total, self.interest == Interest::Expected);
        match scalar {
            Scalar::Text(text) => self.collector.read_field(&self.path, text, expected),
            Scalar::Integer(..10_000) if !expected => {}
            Scalar::Integer(number) => {
                self.collector
                    .read_field(&self.path, number.to_string().as_bytes(), expected);
            }
            // A board that was written as a number has lost its digits.
            Scalar::Float(number) if expected || number > 1e30 => {
                let text =
                    format!("{number:.5E}").replace('E', if number > 1.0 { "E+" } else { "E" });
                self.collector
                    .read_field(&self.path, text.as_bytes(), expected);
            }
            Scalar::Null if expected => self.collector.push(&self.path, Err(Flaw::Empty)),
            Scalar::Bool(value) if expected => self.other(&value.to_string()),
            Scalar::Float(_) | Scalar::Null | Scalar::Bool(_) => {}
        }
        // A gap in a list says nothing of what the list is for.
        let is_gap = matches!(scalar, Scalar::Null | Scalar::Text([]));
        self.collector.count_other(
            &self.path,
            in_list && !is_gap && before == self.collector.total,
        );
    }

    pub fn close_list(&mut self) {
        let Some(frame) = self.open.pop() else {
            return;
        };
        let Kind::List {
            first_item,
            first_row,
            is_collection,
            overflow,
        } = frame.kind
        else {
            return;
        };
        if is_collection || self.interest == Interest::None {
            return;
        }
        let alphabet = &self.collector.dialect.alphabet;
        let shape = self.held.shape(first_item, first_row, overflow, alphabet);
        if let (
            Shape::Row,
            Some(Frame {
                kind:
                    Kind::List {
                        first_row: rows_before,
                        is_collection: false,
                        overflow,
                        ..
                    },
                ..
            }),
        ) = (&shape, self.open.last_mut())
        {
            if first_row - *rows_before < 4 * alphabet.size {
                return self.held.end_row(first_item, frame.line);
            }
            *overflow += 1;
            return self.held.truncate(first_item, first_row);
        }

        // What the lists around this one hold back came before it.
        let mut held = std::mem::take(&mut self.held);
        if let Some(outer) = held.split_before(first_item, first_row) {
            self.held = outer;
        }
        self.release_lists();
        let line = std::mem::replace(&mut self.collector.line, frame.line);
        match shape {
            Shape::Board => {
                let alphabet = &self.collector.dialect.alphabet;
                self.collector.push(&self.path, held.read_board(alphabet));
            }
            Shape::Flawed(flaw) => self.collector.push(&self.path, Err(flaw)),
            Shape::Row | Shape::Other => self.other("a list of another shape"),
            Shape::Collection => self.read_each(&held),
        }
        self.collector.line = line;
        held.truncate(0, 0);
        self.held = held;
    }

    /// The open lists have turned out to be collections.
    fn release_lists(&mut self) {
        let is_held = |frame: &&Frame| {
            matches!(
                frame.kind,
                Kind::List {
                    is_collection: false,
                    ..
                }
            )
        };
        let count = self.open.iter().rev().take_while(is_held).count();
        (self.open.len() - count..self.open.len()).for_each(|index| self.release(index));
    }

    /// Reads what the list at `index` holds back, and leaves what belongs to a list within it.
    fn release(&mut self, index: usize) {
        let Kind::List {
            is_collection: is_collection @ false,
            overflow,
            ..
        } = &mut self.open[index].kind
        else {
            return;
        };
        *is_collection = true;
        let overflow = *overflow;
        let (items, rows) = match self.open.get_mut(index + 1).map(|frame| &mut frame.kind) {
            Some(Kind::List {
                first_item,
                first_row,
                ..
            }) => (std::mem::take(first_item), std::mem::take(first_row)),
            _ => (self.held.items.len(), self.held.rows.len()),
        };
        if let Some(own) = self.held.split_before(items, rows) {
            let line = self.collector.line;
            self.read_each(&own);
            (0..overflow).for_each(|_| self.other("an item"));
            self.collector.line = line;
        }
    }

    fn read_each(&mut self, held: &Held) {
        for (line, member) in held.members() {
            self.collector.line = line;
            match member {
                Some(scalar) => self.read_scalar(scalar, true),
                None => self.other("a list of another shape"),
            }
        }
    }

    /// A value that is no board, which matters only where one is expected.
    fn other(&mut self, what: &str) {
        self.collector.count_other(&self.path, false);
        if self.interest == Interest::Expected {
            self.collector
                .push(&self.path, Err(Flaw::NotABoard(what.to_owned())));
        }
    }
}
