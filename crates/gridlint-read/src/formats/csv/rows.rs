//! Splitting CSV into rows and fields.

use std::ops::Range;

use csv_core::{ReadRecordResult, ReaderBuilder, Terminator};

use crate::dialect::without_ending;
use crate::text::bystanders::is_comment;

/// Yields the rows of a text. Those with quotes go through `csv_core`; the rest are not copied.
pub(super) struct Rows<'a> {
    pub rest: &'a [u8],
    separator: u8,
    newline: u8,
    /// Built on first use, because that takes longer than many rows do.
    unquoter: Option<Box<csv_core::Reader>>,
    unquoted: Vec<u8>,
    ends: Vec<usize>,
    fields: Vec<Range<usize>>,
}

pub(super) struct Row<'r> {
    /// With its line ending.
    pub record: &'r [u8],
    pub lines: u64,
    /// Whether the row has its ending. A quote that is never closed swallows it.
    pub is_ended: bool,
    text: &'r [u8],
    fields: &'r [Range<usize>],
}

impl<'r> Row<'r> {
    pub fn len(&self) -> usize {
        self.fields.len()
    }

    /// `#A1,…` is an id, where `# A1,…` is a comment.
    pub fn is_comment(&self) -> bool {
        let is_id = self.len() > 1
            && matches!(self.record, [b'#', next, ..] if next.is_ascii_alphanumeric());
        is_comment(self.record) && !is_id
    }

    pub fn get(&self, column: usize) -> Option<&'r [u8]> {
        Some(self.text[self.fields.get(column)?.clone()].trim_ascii())
    }

    pub fn fields(&self) -> impl Iterator<Item = &'r [u8]> + Clone {
        let text = self.text;
        self.fields
            .iter()
            .map(move |field| text[field.clone()].trim_ascii())
    }
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a [u8], separator: u8, newline: u8) -> Self {
        Self {
            rest: text,
            separator,
            newline,
            unquoter: None,
            unquoted: Vec::new(),
            ends: Vec::new(),
            fields: Vec::new(),
        }
    }

    pub fn next(&mut self) -> Option<Row<'_>> {
        if self.rest.is_empty() {
            return None;
        }
        self.fields.clear();
        let line_length =
            |text| memchr::memchr(self.newline, text).map_or(self.rest.len(), |at| at + 1);
        let length = match memchr::memchr2(self.newline, b'"', self.rest) {
            Some(at) if self.rest[at] == self.newline => at + 1,
            Some(_) if is_comment(self.rest) => line_length(self.rest),
            Some(_) => return Some(self.next_quoted()),
            None => self.rest.len(),
        };
        let record = self.rest.split_off(..length)?;
        let text = without_ending(record);
        let mut start = 0;
        for end in memchr::memchr_iter(self.separator, text) {
            self.fields.push(start..end);
            start = end + 1;
        }
        self.fields.push(start..text.len());
        Some(Row {
            record,
            lines: 1,
            is_ended: record.last() == Some(&self.newline),
            text,
            fields: &self.fields,
        })
    }

    fn next_quoted(&mut self) -> Row<'_> {
        let unquoter = self.unquoter.get_or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            builder
                .delimiter(self.separator)
                .terminator(Terminator::Any(self.newline));
            Box::new(builder.build())
        });
        let (mut read, mut written, mut ended) = (0, 0, 0);
        let is_ended = loop {
            let input = &self.rest[read..];
            let counts = unquoter.read_record(
                input,
                &mut self.unquoted[written..],
                &mut self.ends[ended..],
            );
            (read, written, ended) = (read + counts.1, written + counts.2, ended + counts.3);
            match counts.0 {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => self.unquoted.resize(2 * written + 256, 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * ended + 8, 0),
                ReadRecordResult::Record | ReadRecordResult::End => break !input.is_empty(),
            }
        };
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        self.fields.extend(
            starts
                .zip(&self.ends[..ended])
                .map(|(start, &end)| start..end),
        );
        let record;
        (record, self.rest) = self.rest.split_at(read);
        Row {
            record,
            lines: memchr::memchr_iter(self.newline, record).count().max(1) as u64,
            is_ended,
            text: &self.unquoted,
            fields: &self.fields,
        }
    }
}
