//! What every format is split into.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64};
use gridlint_text::thresholds::CLASSIC_CELLS;
use gridlint_text::{Field, Flaw, Notation, Value};

/// The deepest that the values of a record may be nested.
pub(crate) const MOST_LEVELS: usize = 128;

/// A record with more is not plain.
pub(crate) const MOST_PIECES: usize = 64;

/// Few records have more values.
pub(crate) const USUAL_VALUES: usize = 8;

/// A part of a file that can be read without the rest.
pub(crate) enum Record<'a> {
    /// Lines of text with no fields.
    Passage,
    /// Lines that the format knows to be no data, such as the names of columns.
    Heading,
    /// A row of a table, or a line of JSON. It is expected to hold a board.
    Row(&'a Value<'a>),
    /// A part of a document, and the steps that lead to it. Any name of its own is the last step.
    Part(&'a [Step], &'a Field<'a>),
    /// Rows of an array, each a board of the usual size as `Board::parse` takes it, and their field.
    Boards(&'a str, &'a [u8]),
    /// It breaks the format's syntax.
    Broken(Flaw),
}

/// One level of a document.
pub(crate) enum Step {
    Key(String),
    Item(usize),
}

/// An object at the end of some steps.
pub(crate) struct InPieces<'a> {
    pub pieces: &'a [Piece<'a>],
    pub steps: &'a [Step],
    /// Its bytes with their line ending or comma, if it is text, and all that follows them.
    pub bytes: &'a [u8],
    pub rest: &'a [u8],
    /// What ends a value that is in no quotes.
    pub separator: u8,
}

/// A member of a record that has not been put together, at any depth.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub name: &'a [u8],
    pub kind: PieceKind,
    pub text: &'a [u8],
    pub line: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum PieceKind {
    Text,
    Numeral,
    /// A null, a flag or a small number from a binary format.
    Trifle,
    /// A list of a classic board's digits, which lie at these places of its text.
    Digits(&'static [u16; CLASSIC_CELLS]),
    /// The start of a list or an object, and its end.
    Open,
    Close,
}

/// Where a format sends its records.
pub(crate) trait Sink {
    /// Takes a record on this line or row, of which a block's first is 0, and its `bytes` if it is text.
    fn take(&mut self, record: Record<'_>, line: u64, bytes: &[u8]);

    /// Takes a record in pieces, if it is plain boards and a few values of no interest, as nearly every one is.
    /// A format that does not ask loses only time.
    ///
    /// It may take the like records that follow too. Returns how many it took, and their bytes.
    fn take_plainly(&mut self, _: &InPieces<'_>) -> (u64, usize) {
        (0, 0)
    }

    /// What is known of the file's boards.
    fn notation(&self) -> &Notation;

    /// The size of board whose list of digits may be sent as a text of them, which is far quicker.
    fn plain_size(&self) -> Option<usize> {
        None
    }

    /// Whether more is wanted. A streamer asks often, and says if someone may be `waiting`.
    fn goes_on(&mut self, waiting: bool) -> bool;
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
    let (blocks, rest) = text.as_chunks();
    let mut count = rest.iter().map(|&byte| u64::from(byte == b'\n')).sum();
    dispatch!(Level::new(), simd => for block in blocks {
        count += u64::from(u8x64::load_array_ref(simd, block).simd_eq(b'\n').to_bitmask().count_ones());
    });
    count
}

/// The length of a JSON number with no exponent.
#[inline(always)]
pub(crate) fn number_length(text: &[u8]) -> Option<usize> {
    let after_digits = |start: usize| {
        Some(
            start
                + text[start..]
                    .iter()
                    .position(|byte| !byte.is_ascii_digit())
                    .filter(|&count| count > 0)?,
        )
    };
    let start = usize::from(text.starts_with(b"-"));
    let end = after_digits(start).filter(|&end| text[start] != b'0' || end == start + 1)?;
    if text[end] == b'.' {
        after_digits(end + 1)
    } else {
        Some(end)
    }
}

/// The bytes before the first quote, backslash, control character or `separator`, unless that is near the end.
#[inline(always)]
pub(crate) fn text_length(text: &[u8], separator: u8) -> Option<usize> {
    let mut length = 0;
    dispatch!(Level::baseline(), simd => loop {
        let window = text.get(length..)?.first_chunk()?;
        let bytes = u8x16::load_array_ref(simd, window);
        let ends = bytes.simd_eq(b'"') | bytes.simd_eq(b'\\') | bytes.simd_lt(b' ') | bytes.simd_eq(separator);
        match ends.to_bitmask() {
            0 => length += window.len(),
            ends => return Some(length + ends.trailing_zeros() as usize),
        }
    })
}

/// Where `part` starts, if it lies within `text`.
#[inline]
pub(crate) fn offset_in(text: &[u8], part: &[u8]) -> Option<usize> {
    let offset = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    (offset < text.len()).then_some(offset)
}
