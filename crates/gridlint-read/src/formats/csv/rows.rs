//! Splitting CSV into rows and fields.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use gridlint_text::is_comment;

use crate::record::{lines, whole_lines};

/// Yields the rows of a text. Those with quotes go through `csv_core`.
pub(super) struct Rows<'a> {
    pub rest: &'a [u8],
    separator: u8,
    /// Built on first use, because that takes longer than many rows do.
    unquoter: Option<Box<csv_core::Reader>>,
    unquoted: Vec<u8>,
}

pub(super) struct Row<'a> {
    /// With its line ending.
    pub bytes: &'a [u8],
    /// Each without its padding, and borrowed unless it has a doubled quote.
    pub fields: Vec<Cow<'a, [u8]>>,
    /// Whether the row has its ending. A quote that is never closed swallows it.
    pub is_ended: bool,
}

impl Row<'_> {
    pub fn is_comment(&self) -> bool {
        is_comment(self.bytes)
    }
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a [u8], separator: u8) -> Self {
        Self {
            rest: text,
            separator,
            unquoter: None,
            unquoted: Vec::new(),
        }
    }

    /// The next row, which ends within `reach` bytes.
    fn next_quoted(&mut self, reach: usize) -> Row<'a> {
        let unquoter = self.unquoter.get_or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            Box::new(
                builder
                    .delimiter(self.separator)
                    .terminator(Terminator::Any(b'\n'))
                    .build(),
            )
        });
        let (mut fields, mut start, mut read, mut written) = (Vec::new(), 0, 0, 0);
        let is_ended = loop {
            let input = &self.rest[read..reach];
            let (result, taken, given) = unquoter.read_field(input, &mut self.unquoted[written..]);
            (read, written) = (read + taken, written + given);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull => self.unquoted.resize(2 * written + 256, 0),
                ReadFieldResult::End => break false,
                ReadFieldResult::Field { record_end } => {
                    let (raw, text) = (
                        &self.rest[start..read],
                        self.unquoted[..written].trim_ascii(),
                    );
                    let inside = raw.strip_prefix(b"\"").unwrap_or(raw).trim_ascii_start();
                    let same = inside.get(..text.len()).filter(|same| *same == text);
                    fields.push(same.map_or_else(|| Cow::Owned(text.to_vec()), Cow::Borrowed));
                    (start, written) = (read, 0);
                    if record_end {
                        break !input.is_empty();
                    }
                }
            }
        };
        let bytes;
        (bytes, self.rest) = self.rest.split_at(read);
        Row {
            bytes,
            fields,
            is_ended,
        }
    }
}

/// Whether a row that starts with this line may go on below. A quote in a comment opens nothing.
pub(super) fn is_open(line: &[u8]) -> bool {
    !memchr::memchr_iter(b'"', line).count().is_multiple_of(2) && !is_comment(line)
}

/// The length of the first lines, up to one that has an odd number of quotes.
///
/// Blocks are cut one after the other, so all threads wait for this.
pub(super) fn closed_length(text: &[u8]) -> usize {
    let Some(first) = memchr::memchr(b'"', text) else {
        return text.len();
    };
    let mut checked = first;
    dispatch!(Level::new(), simd => {
        let mut is_inside = 0;
        for chunk in text[first..].as_chunks().0 {
            let bytes = u8x64::load_array_ref(simd, chunk);
            // Each bit becomes the parity of the quotes up to it.
            let mut inside = bytes.simd_eq(b'"').to_bitmask() ^ is_inside;
            for shift in [1, 2, 4, 8, 16, 32] {
                inside ^= inside << shift;
            }
            if let open @ 1.. = inside & bytes.simd_eq(b'\n').to_bitmask() {
                checked += open.trailing_zeros() as usize;
                break;
            }
            (checked, is_inside) = (checked + chunk.len(), inside >> 63);
        }
    });
    whole_lines(&text[..checked]).len()
}

/// Whether the line surely has several fields. Building the parser takes as long as a block does.
pub(super) fn has_quoted_fields(line: &[u8], separator: u8) -> bool {
    match line {
        [b'"', rest @ ..] => {
            memchr::memchr(b'"', rest).is_some_and(|at| rest.get(at + 1) == Some(&separator))
        }
        _ => {
            !is_comment(line)
                && line.iter().find(|&&byte| byte == b'"' || byte == separator) == Some(&separator)
        }
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        let line = lines(self.rest).next()?;
        if is_open(line) {
            return Some(self.next_quoted(self.rest.len()));
        } else if memchr::memchr(b'"', line).is_some() {
            let is_ended = line.ends_with(b"\n");
            return Some(Row {
                is_ended,
                ..self.next_quoted(line.len())
            });
        }
        self.rest = &self.rest[line.len()..];
        let fields = line.split(|&byte| byte == self.separator);
        Some(Row {
            bytes: line,
            fields: fields
                .map(|field| Cow::Borrowed(field.trim_ascii()))
                .collect(),
            is_ended: line.ends_with(b"\n"),
        })
    }
}
