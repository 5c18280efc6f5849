//! Splitting CSV into rows and fields.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use gridlint_text::is_comment;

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

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        let line = crate::record::lines(self.rest).next()?;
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
