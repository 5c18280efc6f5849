//! A JSON document of any length. What is small is one record, and what is large is taken apart.

use std::io::BufRead;

use gridlint::phrase;
use gridlint::phrase::Conjunction::Or;
use gridlint::phrase::verbatim;
use gridlint_text::thresholds::TEXT_LIMIT;
use gridlint_text::{Puzzle, Value};

use super::parse::{Failure, Parser, is_index};
use super::pieces::send_plainly;
use crate::formats::layout::Streamer;
use crate::input::Source;
use crate::problem::{Cause, Stop};
use crate::record::{MOST_LEVELS, Record, Sink, Step, count_lines};

/// Bytes enough to see how a value starts, however it is indented.
const START_LENGTH: usize = 1 << 10;

/// Bytes that are sent before the sink is asked whether it has had enough.
const MOST_SENT_AT_ONCE: usize = 64 << 10;

pub(super) struct Document {
    /// Whether it is a list, each item of which is sent as a row with its bytes.
    pub has_rows: bool,
}

impl Streamer for Document {
    fn stream(&self, source: &mut Source<'_>, sink: &mut dyn Sink) -> Result<(), Stop> {
        let mut reader = DocumentReader {
            has_rows: self.has_rows,
            ..DocumentReader::new(source, sink, 0, &[])
        };
        reader.read_all().map_err(|cause| cause.at(reader.line))
    }
}

/// Only unwinds the reading once its run is stopped, after which no cause is reported.
const STOPPED: Cause = Cause::Empty;

pub(super) struct DocumentReader<'a, 's> {
    source: &'a mut Source<'s>,
    sink: &'a mut dyn Sink,
    line: u64,
    /// The line of JSON Lines that the document is, if it is one.
    bytes: &'a [u8],
    steps: Vec<Step>,
    has_rows: bool,
}

impl<'a, 's> DocumentReader<'a, 's> {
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
            has_rows: false,
        }
    }

    /// Reads one value after another to the end.
    pub fn read_all(&mut self) -> Result<(), Cause> {
        while self.sink.goes_on(true) && self.peek()?.is_some() {
            match self.has_rows {
                true => self.read_rows()?,
                false => self.read_value()?,
            }
        }
        Ok(())
    }

    fn read_rows(&mut self) -> Result<(), Cause> {
        self.expect(b"[")?;
        while self.peek()? != Some(b']') {
            let line = self.line;
            let sent = self
                .with_value(|value, bytes, sink, _| sink.take(Record::Row(&value), line, bytes));
            sent.map_err(|failure| self.explain(failure))?;
            if !self.sink.goes_on(false) {
                return Err(STOPPED);
            } else if self.expect(b",]")? == b']' {
                return Ok(());
            }
        }
        self.advance(1);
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
            return Err(Cause::Damaged(phrase!(
                "not JSON: expected {marks}",
                marks = Or.list(names.iter().map(verbatim))
            )));
        }
        self.advance(1);
        Ok(byte)
    }

    /// Parses the next value, with as much of the source as that takes, and hands it to `take`.
    fn with_value(
        &mut self,
        mut take: impl FnMut(Value<'_>, &[u8], &mut dyn Sink, &[Step]),
    ) -> Result<(), Failure> {
        /// The longest escape. An error this near the end may only be for want of the rest.
        const MARGIN: usize = r"\ud83d\ude00".len();
        loop {
            let ahead = self.source.ahead();
            let text = &ahead[..ahead.len().min(TEXT_LIMIT)];
            let has_more = !self.source.has_ended() && ahead.len() <= TEXT_LIMIT;
            let mut parser = Parser::new(text, self.line);
            match parser.parse(self.steps.len()) {
                Ok((Value::Numeral(_), length)) if length == text.len() && has_more => {}
                Ok((value, length)) => {
                    take(value, &text[..length], self.sink, &self.steps);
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
        let result = self.with_value(|value, _, sink, steps| {
            sink.take(Record::Part(steps, &value.named("", line)), line, bytes)
        });
        match (result, first) {
            (Ok(()), _) => Ok(()),
            // If it is damaged, the members before the damage are still read.
            (Err(failure), Some(open @ (b'[' | b'{'))) if !matches!(failure, Failure::TooDeep) => {
                self.read_members(open, &failure)
            }
            (Err(failure), _) => Err(self.explain(failure)),
        }
    }

    /// Sends the next items that are plain, each with its comma. Says whether more are wanted.
    fn send_plainly(&mut self) -> bool {
        let text = self.source.ahead();
        let text = &text[..text.len().min(MOST_SENT_AT_ONCE)];
        let length =
            text.len() - send_plainly(text, b',', &self.steps, &mut self.line, self.sink).len();
        self.source.consume(length);
        self.sink.goes_on(false)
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
                let result = self.with_value(|key, _, _, _| {
                    let key = String::from_utf8_lossy(key.bytes().unwrap_or_default());
                    step = match is_index(&key) {
                        true => Step::Item(index),
                        false => Step::Key(key.into_owned()),
                    };
                });
                result.map_err(|failure| self.explain(failure))?;
                self.expect(b":")?;
                if let (Step::Key(key), &Failure::TooLarge(most)) = (&step, failure)
                    && Puzzle::is_told_by(key, self.source.look_ahead(START_LENGTH))
                {
                    return Err(Cause::PuzzleTooLarge(most));
                }
            }
            self.steps.push(step);
            if open == b'[' && self.bytes.is_empty() && !self.send_plainly() {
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
                    Parser::new(&self.source.ahead()[..TEXT_LIMIT], 0).parse(0),
                    Err(Failure::Cut)
                ) =>
            {
                Cause::TooLong
            }
            (_, Err(error)) => Cause::Io(error),
            (Failure::Syntax(what, _), _) => {
                Cause::Damaged(phrase!("not JSON: {what}", what = verbatim(what)))
            }
            (Failure::TooLarge(most), _) => Cause::Damaged(phrase!(
                "a record has more than the limit of {most} values",
                most
            )),
            (Failure::Cut, _) => Cause::Truncated("JSON"),
        }
    }
}
