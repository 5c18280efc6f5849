//! JSON Lines, which is read in parallel, and JSON documents, which are streamed.

mod document;
mod parse;
mod pieces;

use gridlint::phrase;
use gridlint::phrase::{Phrase, verbatim};
use gridlint_text::{Flaw, Notation, is_comment};

use super::layout::{Form, Layout, Reader, Splitter};
use super::text::cut_after_records;
use crate::input::Source;
use crate::input::unwrap::BYTE_ORDER_MARK;
use crate::record::{MOST_LEVELS, Record, Sink, Step, lines, whole_lines};
use document::{Document, DocumentReader};
pub(crate) use parse::{Failure, Parser};

struct JsonLines {
    is_alone: bool,
}

/// If the file `is_alone`, and so one line, that may be a whole document.
pub(crate) fn json_lines(is_alone: bool) -> Layout {
    Layout::new(
        Reader::Blocks(Box::new(JsonLines { is_alone })),
        Form::JsonLines,
    )
}

pub(crate) fn document() -> Layout {
    Layout::new(
        Reader::Stream(Box::new(Document { has_rows: false })),
        Form::Whole("one JSON document"),
    )
}

/// For a document that is a list of records.
pub(crate) fn list() -> Layout {
    Layout::new(
        Reader::Stream(Box::new(Document { has_rows: true })),
        Form::JsonList,
    )
}

/// Without its ending, or the byte order mark of a file that was joined to another.
pub(crate) fn bare(line: &[u8]) -> &[u8] {
    line.strip_prefix(BYTE_ORDER_MARK)
        .unwrap_or(line)
        .trim_ascii()
}

/// Whether the line is JSON, or was meant to be. Any other is plain text.
pub(crate) fn is_record(line: &[u8]) -> bool {
    matches!(bare(line), [b'[' | b'{' | b'"', ..] | [.., b']' | b'}']) && !is_comment(line)
}

impl Splitter for JsonLines {
    fn cut(&self, text: &[u8], notation: &Notation, waiting: bool) -> usize {
        cut_after_records(whole_lines(text), is_record, notation, waiting)
    }

    fn split(&self, text: &[u8], _: u64, sink: &mut dyn Sink) {
        let (mut rest, mut line) = (text, 0);
        while !rest.is_empty() {
            if !self.is_alone {
                rest = pieces::send_plainly(rest, b'\n', &[Step::Item(0)], &mut line, sink);
            }
            let others = lines(rest).take_while(|line| !is_record(line));
            let (count, length) =
                others.fold((0, 0), |(count, sum), line| (count + 1, sum + line.len()));
            let record = lines(rest).next().filter(|_| count == 0);
            match record.map(|bytes| (self.send(bytes, line, sink), bytes)) {
                Some((Err(why), bytes)) => {
                    sink.take(Record::Broken(Flaw::Syntax(why)), line, bytes)
                }
                Some((Ok(()), _)) => {}
                None => sink.take(Record::Passage, line, &rest[..length]),
            }
            (rest, line) = (
                &rest[record.map_or(length, <[u8]>::len)..],
                line + count.max(1),
            );
        }
    }
}

impl JsonLines {
    fn send(&self, bytes: &[u8], line: u64, sink: &mut dyn Sink) -> Result<(), Phrase> {
        let text = bare(bytes);
        match Parser::of_line(text, line).parse(0) {
            Ok((_, length)) if length < text.len() => {
                return Err(phrase!(
                    "not JSON: trailing characters at column {column}",
                    column = length + 1
                ));
            }
            Ok((value, _)) if self.is_alone => {
                sink.take(Record::Part(&[], &value.named("", line)), line, bytes)
            }
            Ok((value, _)) => sink.take(Record::Row(&value), line, bytes),
            Err(Failure::Syntax(what, at)) => {
                return Err(phrase!(
                    "not JSON: {what} at column {column}",
                    what = verbatim(what),
                    column = at + 1
                ));
            }
            Err(Failure::Cut) => {
                return Err(phrase!("not JSON: it ends in the middle of a value"));
            }
            Err(Failure::TooDeep) => {
                return Err(phrase!(
                    "the nesting is deeper than the limit of {most} levels",
                    most = MOST_LEVELS
                ));
            }
            Err(Failure::TooLarge(most)) if text.starts_with(b"{") => {
                return Err(phrase!(
                    "the record has more than the limit of {most} values",
                    most
                ));
            }
            Err(Failure::TooLarge(_)) => {
                let source = &mut Source::from_bytes(text);
                DocumentReader::new(source, sink, line, bytes)
                    .read_all()
                    .map_err(|cause| cause.phrase())?;
            }
        }
        Ok(())
    }
}
