//! A JSON document of any length. What is small is one record, and what is large is taken apart.

use std::io::BufRead;

use gridlint_text::{Puzzle, TEXT_LIMIT, Value};

use super::parse::{Failure, MOST_LEVELS, MOST_PARTS, is_index, parse};
use crate::layout::Streamer;
use crate::problem::{Cause, Stop};
use crate::record::{Body, Record, Sink, Step, count_lines};
use crate::source::Source;
use crate::walk::MOST_PLACES;

type Take<'a> = &'a mut dyn FnMut(Value<'_>, &[u8], &mut dyn Sink, &[Step]);

/// Bytes that are skimmed before the sink is asked whether it has had enough.
const MOST_SKIMMED: usize = 64 << 10;

pub(super) struct Document;

impl Streamer for Document {
    fn stream(&self, source: &mut Source<'_>, sink: &mut dyn Sink) -> Result<(), Stop> {
        let mut reader = Reader::new(source, sink, 0, &[]);
        reader.read_all().map_err(|cause| cause.at(reader.line))
    }
}

/// Only unwinds the reading once its run is stopped, after which no cause is reported.
const STOPPED: Cause = Cause::Empty;

pub(super) struct Reader<'a, 's> {
    source: &'a mut Source<'s>,
    sink: &'a mut dyn Sink,
    line: u64,
    /// The line of JSON Lines that the document is, if it is one.
    bytes: &'a [u8],
    steps: Vec<Step>,
}

impl<'a, 's> Reader<'a, 's> {
    pub fn new(
        source: &'a mut Source<'s>,
        sink: &'a mut dyn Sink,
        line: u64,
        bytes: &'a [u8],
    ) -> Self {
        let steps = Vec::from_iter((!bytes.is_empty()).then_some(Step::Item(0)));
        Self {
            source,
            sink,
            line,
            bytes,
            steps,
        }
    }

    /// Reads one value after another to the end.
    pub fn read_all(&mut self) -> Result<(), Cause> {
        while self.sink.goes_on(true) && self.peek()?.is_some() {
            self.read_value()?;
        }
        Ok(())
    }

    fn advance(&mut self, length: usize) {
        self.line += count_lines(&self.source.ahead()[..length]);
        self.source.consume(length);
    }

    /// The next byte that is no space.
    fn peek(&mut self) -> Result<Option<u8>, Cause> {
        loop {
            let text = self.source.fill_buf()?;
            match text.len() - text.trim_ascii_start().len() {
                0 => return Ok(text.first().copied()),
                spaces => self.advance(spaces),
            }
        }
    }

    /// Takes the next byte, which must be one of these.
    fn expect(&mut self, bytes: &[u8]) -> Result<u8, Cause> {
        let byte = self.peek()?.ok_or(Cause::Truncated("JSON"))?;
        if !bytes.contains(&byte) {
            let names: Vec<String> = bytes
                .iter()
                .map(|&b| format!("`{}`", char::from(b)))
                .collect();
            return Err(Cause::Damaged(format!(
                "not JSON: expected {}",
                names.join(" or ")
            )));
        }
        self.advance(1);
        Ok(byte)
    }

    /// Parses the next value, with as much of the source as that takes, and hands it to `take`.
    fn with_value(&mut self, take: Take<'_>) -> Result<(), Failure> {
        /// The longest escape. An error this near the end may only be for want of the rest.
        const MARGIN: usize = r"\ud83d\ude00".len();
        loop {
            let ahead = self.source.ahead();
            let text = &ahead[..ahead.len().min(TEXT_LIMIT)];
            let has_more = !self.source.has_ended() && ahead.len() <= TEXT_LIMIT;
            match parse(text, self.line, self.steps.len()) {
                Ok((Value::Numeral(_), length)) if length == text.len() && has_more => {}
                Ok((value, length)) => {
                    take(value, with_comma(text, length), self.sink, &self.steps);
                    self.advance(length);
                    return Ok(());
                }
                Err(Failure::Cut) if has_more => {}
                Err(Failure::Syntax(_, at)) if at + MARGIN > text.len() && has_more => {}
                Err(failure) => return Err(failure),
            }
            self.source.read_as_much_again();
        }
    }

    fn read_value(&mut self) -> Result<(), Cause> {
        let (first, line, bytes) = (self.peek()?, self.line, self.bytes);
        let is_like_others = self.is_among_like();
        let result = self.with_value(&mut |value, own, sink, steps| {
            let bytes = if is_like_others { own } else { bytes };
            sink.take(Record::new(
                line,
                bytes,
                Body::Part(steps, value.named("", line)),
            ));
        });
        match (result, first) {
            (Ok(()), _) => Ok(()),
            // If it is damaged, the members before the damage are still read.
            (Err(failure), Some(open @ (b'[' | b'{'))) if !matches!(failure, Failure::TooDeep) => {
                self.sink.forget();
                self.read_members(open, &failure)
                    .inspect(|()| self.sink.forget())
            }
            (Err(failure), _) => Err(self.explain(failure)),
        }
    }

    /// Whether the next value is an item of a list, past those whose place may give them a role.
    fn is_among_like(&self) -> bool {
        matches!(self.steps.last(), Some(Step::Item(MOST_PLACES..))) && self.bytes.is_empty()
    }

    /// Passes the items that need no parsing, each with its comma. Says whether more are wanted.
    fn skim(&mut self) -> Result<bool, Cause> {
        while self.is_among_like() && self.peek()?.is_some() {
            let text = self.source.ahead();
            let text = &text[..text.len().min(MOST_SKIMMED)];
            let length = text.len() - self.sink.skim(text, &mut self.line).len();
            self.source.consume(length);
            if !self.sink.goes_on(false) {
                return Ok(false);
            }
            // The next item may only be cut off. A pipe is not waited for.
            if self.source.ahead().len() < MOST_SKIMMED / 4 && self.source.can_read_now() {
                self.source.read_more();
            } else if length == 0 {
                break;
            }
        }
        Ok(true)
    }

    /// Reads a list or an object a member at a time, since the whole has met with this `failure`.
    fn read_members(&mut self, open: u8, failure: &Failure) -> Result<(), Cause> {
        let close = if open == b'[' { b']' } else { b'}' };
        self.advance(1);
        for index in 0.. {
            if self.peek()? == Some(close) {
                self.advance(1);
                break;
            }
            let mut step = Step::Item(index);
            if open == b'{' {
                if self.peek()?.is_some_and(|byte| byte != b'"') {
                    self.expect(b"\"")?;
                }
                let result = self.with_value(&mut |key, _, _, _| {
                    let key = String::from_utf8_lossy(key.bytes().unwrap_or_default());
                    step = match is_index(&key) {
                        true => Step::Numbered(index),
                        false => Step::Key(key.into_owned()),
                    };
                });
                result.map_err(|failure| self.explain(failure))?;
                self.expect(b":")?;
                if let (Step::Key(key), Failure::TooLarge) = (&step, failure)
                    && Puzzle::is_told_by(key, self.source.look_ahead(MOST_SKIMMED))
                {
                    return Err(Cause::PuzzleTooLarge(MOST_PARTS));
                }
            }
            self.steps.push(step);
            if !self.skim()? {
                return Err(STOPPED);
            }
            // A list that is copied from a program may end in a comma.
            if self.peek()? != Some(b']') || open != b'[' {
                self.read_value()?;
            } else {
                self.steps.pop();
                continue;
            }
            self.steps.pop();
            if !self.sink.goes_on(false) {
                return Err(STOPPED);
            }
            if self.expect(&[b',', close])? == close {
                break;
            }
        }
        Ok(())
    }

    fn explain(&self, failure: Failure) -> Cause {
        match (failure, self.source.check()) {
            (Failure::TooDeep, _) => Cause::TooDeep(MOST_LEVELS),
            _ if self.source.ahead().len() > TEXT_LIMIT
                && matches!(
                    parse(&self.source.ahead()[..TEXT_LIMIT], 0, 0),
                    Err(Failure::Cut)
                ) =>
            {
                Cause::TooLong
            }
            (_, Err(error)) => Cause::Io(error),
            (Failure::Syntax(what, _), _) => Cause::Damaged(format!("not JSON: {what}")),
            (Failure::Cut | Failure::TooLarge, _) => Cause::Truncated("JSON"),
        }
    }
}

/// The value that is so long, up to the start of the next item. Nothing, if that is not in `text`.
fn with_comma(text: &[u8], length: usize) -> &[u8] {
    match text[length..].trim_ascii_start() {
        [b',', rest @ ..] if !rest.trim_ascii_start().is_empty() => {
            &text[..text.len() - rest.trim_ascii_start().len()]
        }
        _ => &[],
    }
}
