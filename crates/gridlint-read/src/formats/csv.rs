//! CSV and TSV, with a board in a field or a cell in each of 81.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use gridlint::phrase;
use gridlint_text::thresholds::BOARD_OR_ROW;
use gridlint_text::{Field, Flaw, Notation, Value, is_comment};

use super::layout::Splitter;
use super::text::cut_after_records;
use crate::input::unwrap::BYTE_ORDER_MARK;
use crate::record::{
    InPieces, Piece, PieceKind, Record, Sink, Step, count_lines, lines, whole_lines,
};

const WINDOW: usize = 64;

/// How a table is written.
pub(crate) struct Dialect {
    pub separator: u8,
    /// From the header, or else their numbers.
    pub names: Vec<String>,
    /// The runs of columns that have a cell each.
    pub cell_runs: Vec<Range<usize>>,
    /// The names as they stand in the file, to know the header when it comes again.
    pub heading: Vec<Vec<u8>>,
    /// The bytes before the header, or before the first row.
    pub preamble: usize,
}

#[derive(Clone, Default)]
pub(crate) struct Row<'a> {
    /// With its line ending.
    pub bytes: &'a [u8],
    /// Each without its padding, and borrowed unless it has a doubled quote.
    pub fields: Vec<Cow<'a, [u8]>>,
    /// Whether the row has its ending. A quote that is never closed swallows it.
    pub is_ended: bool,
    /// Whether it goes on past its first line.
    pub is_open: bool,
}

/// The rows of a text.
pub(crate) struct Rows<'a> {
    rest: &'a [u8],
    separator: u8,
    /// Built on first use, because that takes longer than many rows do.
    unquoter: Option<Box<csv_core::Reader>>,
    unquoted: Vec<u8>,
}

impl<'a> Rows<'a> {
    pub fn new(rest: &'a [u8], separator: u8) -> Self {
        Self {
            rest,
            separator,
            unquoter: None,
            unquoted: Vec::new(),
        }
    }

    /// Puts the next into `row`, and says whether there was one.
    #[inline]
    pub fn read(&mut self, row: &mut Row<'a>) -> bool {
        row.fields.clear();
        let (length, is_open) = match self.split_simply(|field| {
            row.fields.push(field.into());
            true
        }) {
            Some(length) => (length, false),
            None => {
                let line = lines(self.rest).next().unwrap_or_default();
                let is_open = is_open(line);
                row.fields.clear();
                row.is_ended = false;
                (
                    self.unquote(if is_open { self.rest } else { line }, row),
                    is_open,
                )
            }
        };
        (row.bytes, self.rest) = self.rest.split_at(length);
        (row.is_ended, row.is_open) = (
            if is_open {
                row.is_ended
            } else {
                row.bytes.ends_with(b"\n")
            },
            is_open,
        );
        length > 0
    }

    /// Hands each field to `take` for as long as that agrees, if the row is one line with quotes only around
    /// whole fields, as nearly every row is. Returns its length.
    #[inline(always)]
    fn split_simply(&self, mut take: impl FnMut(&'a [u8]) -> bool) -> Option<usize> {
        let (text, mut start, mut quotes) = (self.rest, 0, 0);
        dispatch!(Level::baseline(), simd => {
            for first in (0..=text.len()).step_by(WINDOW) {
                let bytes = match text[first..].first_chunk() {
                    Some(whole) => u8x64::load_array_ref(simd, whole),
                    None => u8x64::from_fn(simd, |at| text.get(first + at).copied().unwrap_or(b'\n')),
                };
                let ends = bytes.simd_eq(b'\n') | bytes.simd_eq(self.separator);
                let mut marks = (ends | bytes.simd_eq(b'"')).to_bitmask();
                while marks != 0 {
                    let at = first + marks.trailing_zeros() as usize;
                    let mark = text.get(at).copied().unwrap_or(b'\n');
                    marks &= marks - 1;
                    if mark == b'"' || (quotes == 1 && mark != b'\n') {
                        quotes += usize::from(mark == b'"');
                        continue;
                    }
                    match (quotes, text[start..at].trim_ascii_end()) {
                        (0, field) | (2, [b'"', field @ .., b'"']) if take(field.trim_ascii()) => {
                            (start, quotes) = (at + 1, 0);
                        }
                        _ => return None,
                    }
                    if mark == b'\n' {
                        return Some(start.min(text.len()));
                    }
                }
            }
            None
        })
    }

    /// Reads any other row from the start of `text`, and returns its length.
    fn unquote(&mut self, text: &[u8], row: &mut Row<'a>) -> usize {
        let unquoter = self.unquoter.get_or_insert_with(|| {
            Box::new(
                ReaderBuilder::new()
                    .delimiter(self.separator)
                    .terminator(Terminator::Any(b'\n'))
                    .build(),
            )
        });
        let (mut read, mut written) = (0, 0);
        loop {
            let input = &text[read..];
            let (result, taken, given) = unquoter.read_field(input, &mut self.unquoted[written..]);
            (read, written) = (read + taken, written + given);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull => self.unquoted.resize(2 * written + 1, 0),
                ReadFieldResult::End => return read,
                ReadFieldResult::Field { record_end } => {
                    row.fields.push(
                        self.unquoted[..std::mem::take(&mut written)]
                            .trim_ascii()
                            .to_vec()
                            .into(),
                    );
                    if record_end {
                        row.is_ended = !input.is_empty();
                        return read;
                    }
                }
            }
        }
    }
}

/// Whether a row that starts with this line may go on below. A quote in a comment opens nothing.
fn is_open(line: &[u8]) -> bool {
    !memchr::memchr_iter(b'"', line).count().is_multiple_of(2) && !is_comment(line)
}

/// The length of the first lines, up to one that has an odd number of quotes.
///
/// Blocks are cut one after the other, so all threads wait for this.
fn closed_length(text: &[u8]) -> usize {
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
            (checked, is_inside) = (checked + chunk.len(), inside >> (u64::BITS - 1));
        }
    });
    whole_lines(&text[..checked]).len()
}

impl Dialect {
    /// Whether the row is a line of plain text in the table.
    #[inline]
    fn is_stray(&self, row: &Row<'_>) -> bool {
        match (row.fields.len(), self.names.len()) {
            _ if row.is_open => false,
            (_, 1) => row.bytes.trim_ascii().is_empty() || is_comment(row.bytes),
            (own, width) if own == width => false,
            // A last line with no ending may be a row that was cut off.
            (own, _) => {
                is_comment(row.bytes)
                    || (own == 1
                        && (row.is_ended || !row.bytes.iter().any(u8::is_ascii_alphanumeric)))
            }
        }
    }

    #[inline]
    fn is_heading<'f>(&self, fields: impl ExactSizeIterator<Item = &'f [u8]>) -> bool {
        // A file that was joined to another brings its byte order mark.
        let is_same = |(field, name): (&[u8], &Vec<u8>)| {
            let field = field.strip_prefix(BYTE_ORDER_MARK).unwrap_or(field);
            field == name || matches!(field, [b'"', inside @ .., b'"'] if inside == name)
        };
        fields.len() == self.heading.len() && fields.zip(&self.heading).all(is_same)
    }

    /// Sends the next rows for as long as the sink takes them plainly, and counts them.
    fn send_plainly(&self, rows: &mut Rows<'_>, first_line: u64, sink: &mut dyn Sink) -> u64 {
        let mut pieces = Vec::from_iter(self.names.iter().map(|name| Piece {
            name: name.as_bytes(),
            kind: PieceKind::Text,
            text: &[],
            line: 0,
        }));
        let mut line = first_line;
        while !rows.rest.starts_with(b"#") {
            let mut left = pieces.iter_mut();
            let length = rows.split_simply(|field| {
                left.next()
                    .map(|piece| (piece.text, piece.line) = (field, line))
                    .is_some()
            });
            // Any text can be a reply, so the sink would take a header for one.
            let Some((bytes, rest)) = length
                .filter(|_| left.len() == 0)
                .filter(|_| !self.is_heading(pieces.iter().map(|piece| piece.text)))
                .map(|length| rows.rest.split_at(length))
            else {
                break;
            };
            match sink.take_plainly(&InPieces {
                pieces: &pieces,
                steps: &[Step::Item(0)],
                bytes,
                rest,
                separator: self.separator,
            }) {
                (0, _) => break,
                (count, length) => (rows.rest, line) = (&rows.rest[length..], line + count),
            }
        }
        line - first_line
    }

    fn flaw_of(&self, row: &Row<'_>) -> Option<Flaw> {
        if !row.is_ended && row.bytes.ends_with(b"\n") {
            return Some(Flaw::Syntax(phrase!(
                "a quote opens in this row and never closes, so the rest was not read"
            )));
        }
        // A field too many or too few shifts every cell after it.
        let run = self
            .cell_runs
            .first()
            .filter(|_| row.fields.len() != self.names.len())?;
        let found = (run.len() + row.fields.len()).saturating_sub(self.names.len());
        Some(Flaw::CellCount {
            found,
            expected: run.len(),
        })
    }

    /// Moves the fields of a row to its `members`, with each run of cells as one.
    #[inline]
    fn name_fields<'a>(
        &'a self,
        row: &mut Row<'a>,
        line: u64,
        plain_size: Option<usize>,
        members: &mut Vec<Field<'a>>,
    ) {
        let mut column = 0;
        members.clear();
        while column < row.fields.len().max(self.names.len()) {
            let run = self.cell_runs.iter().find(|run| run.start == column);
            let value = match run {
                Some(run) => cells(&mut row.fields[run.clone()], plain_size, line),
                None => row
                    .fields
                    .get_mut(column)
                    .map_or(Value::Null, |field| Value::Text(std::mem::take(field))),
            };
            let name = self.names.get(column).map_or_else(
                || (column + 1).to_string().into(),
                |name| Cow::Borrowed(&**name),
            );
            members.push(value.named(name, line));
            column += run.map_or(1, Range::len);
        }
    }
}

fn cells<'a>(fields: &mut [Cow<'a, [u8]>], plain_size: Option<usize>, line: u64) -> Value<'a> {
    let is_plain = plain_size.is_some_and(|size| size * size == fields.len().max(BOARD_OR_ROW))
        && fields.iter().all(|field| matches!(**field, [b'0'..=b'9']));
    match is_plain {
        true => Value::Text(fields.iter().map(|field| field[0]).collect()),
        false => Value::List(
            fields
                .iter_mut()
                .map(|field| Value::Text(std::mem::take(field)).named("", line))
                .collect(),
        ),
    }
}

impl Splitter for Dialect {
    fn cut(&self, text: &[u8], notation: &Notation, waiting: bool) -> usize {
        let mut text = whole_lines(text);
        // Only a line with a quote left open can hide the ending of a row.
        let mut rows = Rows::new(text, self.separator);
        let mut row = Row::default();
        let mut last_open = 0;
        loop {
            rows.rest = &rows.rest[closed_length(rows.rest)..];
            let start = text.len() - rows.rest.len();
            match rows.read(&mut row) {
                true if !row.is_open => {}
                true if row.is_ended => last_open = start + row.bytes.len(),
                _ => break text = &text[..start],
            }
        }
        let is_record = |line: &[u8]| {
            let mut row = Row::default();
            Rows::new(line, self.separator).read(&mut row) && !self.is_stray(&row)
        };
        last_open + cut_after_records(&text[last_open..], is_record, notation, waiting)
    }

    fn split(&self, text: &[u8], offset: u64, sink: &mut dyn Sink) {
        let preamble = (self.preamble as u64)
            .saturating_sub(offset)
            .min(text.len() as u64) as usize;
        let (mut rows, mut row) = (Rows::new(&text[preamble..], self.separator), Row::default());
        let mut strays = 0..preamble;
        let mut line = 0;
        let mut value = Value::Object(Vec::new());
        let plain_size = sink.plain_size();
        loop {
            if strays.is_empty() && self.cell_runs.is_empty() {
                line += self.send_plainly(&mut rows, line, sink);
                strays = text.len() - rows.rest.len()..text.len() - rows.rest.len();
            }
            let has_row = rows.read(&mut row);
            let is_heading = has_row && self.is_heading(row.fields.iter().map(AsRef::as_ref));
            if has_row && !is_heading && self.is_stray(&row) {
                strays.end += row.bytes.len();
                continue;
            } else if let passage @ [_, ..] = &text[strays.clone()] {
                sink.take(Record::Passage, line, passage);
                line += count_lines(passage);
            }
            match (self.flaw_of(&row), &mut value) {
                _ if !has_row => return,
                _ if is_heading => sink.take(Record::Heading, line, row.bytes),
                _ if row.fields.len() > 1 && row.fields.iter().all(|field| field.is_empty()) => {}
                (None, Value::Object(members)) => {
                    self.name_fields(&mut row, line, plain_size, members);
                    sink.take(Record::Row(&value), line, row.bytes);
                }
                (flaw, _) => sink.take(
                    Record::Broken(flaw.unwrap_or(Flaw::NoBoard)),
                    line,
                    row.bytes,
                ),
            }
            line += if row.is_open {
                count_lines(row.bytes)
            } else {
                1
            };
            strays = strays.end + row.bytes.len()..strays.end + row.bytes.len();
        }
    }
}
