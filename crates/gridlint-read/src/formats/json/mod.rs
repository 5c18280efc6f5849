//! JSON Lines, which is read in parallel, and JSON documents, which are streamed.

mod document;
mod parse;

use gridlint_text::{Flaw, Notation, TEXT_LIMIT, is_comment, settled_length};

use super::text::split_lines;
use crate::layout::{Claim, Form, Layout, Sample, Splitter};
use crate::record::{Body, Record, Sink, Step, lines, whole_lines};
use crate::source::Source;
use document::{Document, Reader};
use parse::{Failure, MOST_LEVELS, parse, parse_line};

/// Lines enough to tell JSON Lines from a document.
const LINES_SNIFFED: usize = 32;

struct JsonLines {
    notation: Notation,
    /// Whether the file is one line, which may be a whole document.
    is_alone: bool,
}

pub(super) fn sniff(sample: &Sample<'_>) -> Option<Layout> {
    let first_lines = lines(sample.lines())
        .map(bare)
        .filter(|l| !l.is_empty() && !is_comment(l));
    let first_lines: Vec<&[u8]> = first_lines.take(LINES_SNIFFED).collect();
    let starts_nested = |text: &[u8]| matches!(text.trim_ascii_start(), [b'[' | b'{', ..]);
    let is_value = |line: &[u8]| {
        starts_nested(line) && parse_line(line, 0).is_ok_and(|(_, n)| n == line.len())
    };
    let is_mostly_values =
        2 * first_lines.iter().filter(|line| is_value(line)).count() >= first_lines.len();
    let document = starts_nested(sample.text).then(|| parse(sample.text, 0, 0));
    let is_lines = match first_lines[..] {
        [] => false,
        [only] if is_value(only) => true,
        [first, second, ..] if is_value(first) => is_value(second) || is_mostly_values,
        // A document has lines that are values too, but it does not break off after its first.
        _ => {
            is_mostly_values
                && !matches!(document, Some(Err(Failure::Cut | Failure::TooLarge)))
                && (first_lines.len() == 1 || !matches!(document, Some(Ok(_))))
        }
    };
    let has_keys = memchr::memmem::find(sample.text, b"\":").is_some();
    if is_lines {
        let splitter = JsonLines {
            notation: sample.notation.clone(),
            is_alone: sample.is_whole && first_lines.len() == 1,
        };
        // The rows of a grid in brackets are JSON Lines too.
        let mut layout = Layout::blocks(
            splitter,
            if has_keys {
                Claim::Certain
            } else {
                Claim::Possible
            },
        );
        layout.form = Form::JsonLines;
        return Some(layout);
    }
    let mut layout = Layout::stream(Document, "one JSON document");
    let is_alone = |length: usize| sample.text[length..].trim_ascii().is_empty();
    layout.claim = match document {
        _ if sample.is_forced => Claim::Certain,
        None => return None,
        Some(_) if has_keys => Claim::Certain,
        Some(Ok((_, length))) if is_alone(length) => Claim::Certain,
        // A list that is pasted from a program need not be JSON. Plain text reads those.
        Some(Ok(_) | Err(Failure::Syntax(..))) if !sample.is_hinted(&["json"]) => return None,
        Some(Ok(_) | Err(Failure::Syntax(..))) => Claim::Possible,
        Some(Err(_)) => Claim::Certain,
    };
    Some(layout)
}

/// Where the first record ends, if that is past a sample of this length and more lines follow.
/// Only the end of that line tells JSON Lines from a document.
pub(crate) fn long_first_line(source: &mut Source<'_>, sample: usize) -> Option<usize> {
    let is_lead = |line: &&[u8]| bare(line).is_empty() || is_comment(line);
    let start: usize = lines(&source.ahead()[..sample])
        .take_while(is_lead)
        .map(<[u8]>::len)
        .sum();
    loop {
        let text = &source.ahead()[start..];
        // A list of very many values is a document, and so is not held.
        let may_be_record = || match bare(text) {
            [b'{', ..] => true,
            list => {
                list.starts_with(b"[") && matches!(parse(list, 0, 0), Ok(_) | Err(Failure::Cut))
            }
        };
        match memchr::memchr(b'\n', text) {
            Some(length) if start + length < sample => return None,
            Some(length) if !text[length..].trim_ascii().is_empty() => {
                return is_record(&text[..length]).then_some(start + length);
            }
            _ if source.has_ended() || text.len() > TEXT_LIMIT || !may_be_record() => return None,
            _ => source.read_as_much_again(),
        }
    }
}

/// Without its ending, or the byte order mark of a file that was joined to another.
fn bare(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{FEFF}".as_bytes())
        .unwrap_or(line)
        .trim_ascii()
}

/// Whether the line is JSON, or was meant to be. Any other is plain text.
fn is_record(line: &[u8]) -> bool {
    matches!(bare(line), [b'[' | b'{' | b'"', ..] | [.., b']' | b'}']) && !is_comment(line)
}

impl Splitter for JsonLines {
    fn cut(&self, text: &[u8], waiting: bool) -> usize {
        let text = whole_lines(text);
        let others = text
            .split_inclusive(|&byte| byte == b'\n')
            .rev()
            .take_while(|l| !is_record(l));
        let records = text.len() - others.map(<[u8]>::len).sum::<usize>();
        records + settled_length(&text[records..], &self.notation, waiting)
    }

    fn split(&self, text: &[u8], _: u64, sink: &mut dyn Sink) -> u64 {
        split_lines(text, sink, is_record, |line, bytes, sink| {
            let (text, top): (_, &[Step]) = (bare(bytes), &[]);
            let complaint = match parse_line(text, line) {
                Ok((value, length)) if length == text.len() => {
                    let body = if self.is_alone {
                        Body::Part(top, value.named("", line))
                    } else {
                        Body::Row(value)
                    };
                    return sink.take(Record::new(line, bytes, body));
                }
                Ok((_, length)) => {
                    format!("not JSON: trailing characters at column {}", length + 1)
                }
                Err(Failure::Syntax(what, at)) => format!("not JSON: {what} at column {}", at + 1),
                Err(Failure::Cut) => "not JSON: it ends in the middle of a value".to_owned(),
                Err(Failure::TooDeep) => {
                    format!("the nesting is deeper than the limit of {MOST_LEVELS} levels")
                }
                Err(Failure::TooLarge) => {
                    match Reader::new(&mut Source::from_bytes(text), sink, line, bytes).read_all() {
                        Ok(()) => return,
                        Err(cause) => cause.to_string(),
                    }
                }
            };
            sink.take(Record::new(
                line,
                bytes,
                Body::Broken(Flaw::Syntax(complaint)),
            ));
        })
    }
}
