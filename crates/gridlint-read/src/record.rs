//! What every format is split into.

use std::borrow::Cow;

use gridlint_text::{Field, Flaw, Value};

/// A piece of a file that can be read without the rest.
pub(crate) struct Record<'a> {
    /// Its first line, or its row in a binary file. A block's first is 0.
    pub line: u64,
    /// Its bytes with their line ending or comma, where the format has them.
    pub bytes: &'a [u8],
    pub body: Body<'a>,
}

pub(crate) enum Body<'a> {
    /// Lines of text with no fields.
    Passage,
    /// Lines that the format knows to be no data, such as the names of columns.
    Heading,
    /// A row of a table, or a line of JSON. It is expected to hold a board.
    Row(Value<'a>),
    /// A part of a document, and the steps that lead to it. Any name of its own is the last step.
    Part(&'a [Step], Field<'a>),
    /// It breaks the format's syntax.
    Broken(Flaw),
}

/// One level of a document.
pub(crate) enum Step {
    Key(String),
    Item(usize),
    /// A member of an object whose keys only number them.
    Numbered(usize),
}

impl<'a> Record<'a> {
    pub fn new(line: u64, bytes: &'a [u8], body: Body<'a>) -> Self {
        Self { line, bytes, body }
    }
}

/// Appends the cells of some boards as `Board::parse` takes them, and says whether all were cells.
pub(crate) type Fill<'a> = &'a dyn Fn(&mut Vec<u8>) -> bool;

/// Some rows of one column of a table.
pub(crate) struct Column<'a> {
    pub name: &'a str,
    pub values: Vec<Flat<'a>>,
}

/// A value that is quick to make, and free to drop.
#[derive(Clone, Copy)]
pub(crate) enum Flat<'a> {
    Nothing,
    Flag(bool),
    Number(f64),
    Text(&'a [u8]),
    /// A list of 81 small numbers, or nine lists of nine, each added to `0`.
    Cells(&'a [u8]),
    /// Any other list.
    Other,
}

impl<'a> From<Value<'a>> for Flat<'a> {
    #[inline]
    fn from(value: Value<'a>) -> Self {
        match value {
            Value::Null => Self::Nothing,
            Value::Flag(flag) => Self::Flag(flag),
            Value::Number(number) => Self::Number(number),
            Value::Text(Cow::Borrowed(text)) => Self::Text(text),
            _ => Self::Other,
        }
    }
}

/// Where a splitter sends its records.
pub(crate) trait Sink {
    fn take(&mut self, record: Record<'_>);

    /// Takes the records at the start of `text` that are laid out like earlier ones, without their
    /// being split. Returns the rest, and counts the lines.
    fn skim<'t>(&mut self, text: &'t [u8], _line: &mut u64) -> &'t [u8] {
        text
    }

    /// The records that follow lie elsewhere in a document, so the same bytes may mean something else.
    fn forget(&mut self) {}

    /// Takes the first of these rows of a table for as long as they are plain, without their being
    /// put together, and counts them. The first has this `line`.
    fn skim_columns(
        &mut self,
        _: &[Column<'_>],
        _rows: std::ops::Range<usize>,
        _line: u64,
    ) -> usize {
        0
    }

    /// Takes rows of one board each from an array, if it can without their being split.
    fn gather(&mut self, _field: &str, _rows: std::ops::Range<u64>, _fill: Fill<'_>) -> bool {
        false
    }

    /// Whether more is wanted. A streamer asks often, and says if someone may be `waiting`.
    fn goes_on(&mut self, _waiting: bool) -> bool {
        true
    }
}

/// The lines of `text`, each with its ending.
pub(crate) fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let length = memchr::memchr(b'\n', text).map_or(text.len(), |at| at + 1);
        text.split_off(..length).filter(|line| !line.is_empty())
    })
}

/// The start of `text` up to its last line ending.
pub(crate) fn whole_lines(text: &[u8]) -> &[u8] {
    &text[..memchr::memrchr(b'\n', text).map_or(0, |at| at + 1)]
}

pub(crate) fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

/// Where `part` starts, if it lies within `text`.
#[inline]
pub(crate) fn offset_in(text: &[u8], part: &[u8]) -> Option<usize> {
    let offset = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    (offset < text.len()).then_some(offset)
}
