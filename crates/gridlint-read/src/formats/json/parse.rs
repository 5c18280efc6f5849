//! One JSON value, as a tree that borrows its text.

use std::borrow::Cow;

use gridlint_text::thresholds::{LARGEST, LONGEST_ID};
use gridlint_text::{Field, Value};
use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};

use crate::record::{MOST_LEVELS, count_lines, offset_in};

/// A value with more parts is taken a member at a time, so that memory does not grow with it.
const MOST_PARTS: usize = 1 << 16;
/// An object on a line is one record, which means nothing in pieces.
const MOST_PARTS_IN_RECORD: usize = 1 << 20;
/// With more than two boards' worth, numbers are tokens or scores, and the rest need not be kept.
const MOST_NUMBERS: usize = 2 * LARGEST * LARGEST + 1;

pub(crate) enum Failure {
    /// What is wrong, and where.
    Syntax(String, usize),
    /// The text ends before the value does.
    Cut,
    /// It has more than so many parts.
    TooLarge(usize),
    TooDeep,
}

pub(crate) struct Parser<'a> {
    jiter: Jiter<'a>,
    text: &'a [u8],
    /// Where in the text the parser started.
    base: usize,
    line: u64,
    /// How far lines have been counted. On one line, none need be.
    counted: Option<usize>,
    parts: usize,
    most_parts: usize,
}

impl<'a> Parser<'a> {
    /// For a text that starts on this line.
    pub fn new(text: &'a [u8], line: u64) -> Self {
        let jiter = Jiter::new(text).with_allow_inf_nan();
        Self {
            jiter,
            text,
            base: 0,
            line,
            counted: Some(0),
            parts: 0,
            most_parts: MOST_PARTS,
        }
    }

    /// For a line of JSON Lines.
    pub fn of_line(text: &'a [u8], line: u64) -> Self {
        let most_parts = if text.starts_with(b"{") {
            MOST_PARTS_IN_RECORD
        } else {
            MOST_PARTS
        };
        Self {
            counted: None,
            most_parts,
            ..Self::new(text, line)
        }
    }

    /// The value at the start of the text, which is this deep, and its length.
    pub fn parse(&mut self, depth: usize) -> Result<(Value<'a>, usize), Failure> {
        let peek = self.jiter.peek().map_err(|error| self.failure(error))?;
        Ok((self.value(peek, depth)?, self.position()))
    }

    fn position(&self) -> usize {
        self.base + self.jiter.current_index()
    }

    fn failure(&self, error: JiterError) -> Failure {
        use JsonErrorType::*;
        match error.error_type {
            JiterErrorType::JsonError(
                EofWhileParsingList
                | EofWhileParsingObject
                | EofWhileParsingString
                | EofWhileParsingValue,
            ) => Failure::Cut,
            kind => Failure::Syntax(kind.to_string(), self.base + error.index),
        }
    }

    fn resume_at(&mut self, start: usize) {
        self.base = self.text.len().min(start);
        self.jiter = Jiter::new(&self.text[self.base..]).with_allow_inf_nan();
    }

    /// The next member, if there is one. A list that is copied from a program may end in a comma.
    fn unless_ended<T>(
        &mut self,
        next: Result<Option<T>, JiterError>,
    ) -> Result<Option<T>, Failure> {
        next.or_else(|error| match error.error_type {
            JiterErrorType::JsonError(JsonErrorType::TrailingComma) => {
                self.resume_at(self.base + error.index + 1);
                Ok(None)
            }
            _ => Err(self.failure(error)),
        })
    }

    /// Counts one more part, and says which line it is on.
    #[inline]
    fn start_part(&mut self) -> Result<u64, Failure> {
        if let Some(counted) = self.counted {
            self.line += count_lines(&self.text[counted..self.position()]);
            self.counted = Some(self.position());
        }
        self.parts += 1;
        if self.parts < self.most_parts {
            Ok(self.line)
        } else {
            Err(Failure::TooLarge(self.most_parts))
        }
    }

    fn value(&mut self, peek: Peek, depth: usize) -> Result<Value<'a>, Failure> {
        let start = self.position();
        let value = match peek {
            Peek::Array | Peek::Object if depth >= MOST_LEVELS => return Err(Failure::TooDeep),
            Peek::Array => return self.list(depth),
            Peek::Object => return self.object(depth),
            Peek::String => self.string().map(Value::Text),
            Peek::Null => self.jiter.known_null().map(|()| Value::Null),
            Peek::True | Peek::False => self.jiter.known_bool(peek).map(Value::Flag),
            _ => match self.jiter.known_number_bytes(peek).map(<[u8]>::len) {
                Ok(_) if peek == Peek::NaN => Ok(Value::Null),
                length => length.map(|length| Value::Numeral(&self.text[start..start + length])),
            },
        };
        value.map_err(|error| self.failure(error))
    }

    fn list(&mut self, depth: usize) -> Result<Value<'a>, Failure> {
        let (mut items, mut next) = (Vec::new(), self.jiter.known_array());
        while let Some(peek) = self.unless_ended(next)? {
            let line = self.start_part()?;
            match self.value(peek, depth + 1)? {
                Value::Numeral(text)
                    if items.len() >= MOST_NUMBERS && text.len() < LONGEST_ID / 2 =>
                {
                    self.parts -= 1
                }
                value => items.push(value.named("", line)),
            }
            next = self.jiter.array_step();
        }
        Ok(Value::List(items))
    }

    fn object(&mut self, depth: usize) -> Result<Value<'a>, Failure> {
        let text = self.text;
        let own = |key: Option<&[u8]>| {
            key.map(|key| &text[offset_in(text, key).unwrap_or(0)..][..key.len()])
        };
        let (mut members, mut next) = (Vec::new(), self.jiter.next_object_bytes().map(own));
        while let Some(key) = self.unless_ended(next)? {
            let name: Cow<'a, str> = match str::from_utf8(key) {
                Ok(name) if !key.contains(&b'\\') => name.into(),
                _ => String::from_utf8_lossy(&unescaped(key)).into_owned().into(),
            };
            let peek = self.jiter.peek().map_err(|error| self.failure(error))?;
            let line = self.start_part()?;
            members.push(self.value(peek, depth + 1)?.named(name, line));
            next = self.jiter.next_key_bytes().map(own);
        }
        Ok(match members.iter().any(|member| is_index(&member.name)) {
            true => with_indices(members),
            false => Value::Object(members),
        })
    }

    #[inline]
    fn string(&mut self) -> Result<Cow<'a, [u8]>, JiterError> {
        use JsonErrorType::*;
        let start = self.position() + 1;
        let text = self.text;
        match self.jiter.known_str().map(str::as_bytes) {
            Ok(own) if offset_in(text, own) == Some(start) => {
                return Ok(Cow::Borrowed(&text[start..][..own.len()]));
            }
            Ok(unescaped) => return Ok(Cow::Owned(unescaped.to_vec())),
            // It need not be UTF-8, so it is read again as bytes.
            Err(_) => self.resume_at(start - 1),
        }
        let error = match self.jiter.known_bytes().map(<[u8]>::len) {
            Ok(length) => return Ok(unescaped(&self.text[start..start + length])),
            Err(error) => error,
        };
        // Python writes half of an emoji that was cut in two, and the parser will not have it.
        let JiterErrorType::JsonError(
            LoneLeadingSurrogateInHexEscape | UnexpectedEndOfHexEscape | InvalidUnicodeCodePoint,
        ) = error.error_type
        else {
            return Err(error);
        };
        let mut end = start;
        while self.text.get(end).is_some_and(|&byte| byte != b'"') {
            end += 1 + usize::from(self.text[end] == b'\\');
        }
        self.resume_at(end + 1);
        match self.text.get(start..=end) {
            Some(_) => Ok(unescaped(&self.text[start..end])),
            None => self.jiter.peek().map(|_| Cow::default()),
        }
    }
}

/// pandas writes a column as an object whose keys are the numbers of the rows.
fn with_indices(mut members: Vec<Field<'_>>) -> Value<'_> {
    let numbers = members.iter().map(|member| member.name.parse::<u64>().ok());
    let is_list = members.len() > 1
        && numbers.is_sorted_by(|a, b| a.is_some() && a < b)
        && members[0].value.members().is_none();
    members
        .iter_mut()
        .filter(|member| is_index(&member.name))
        .for_each(|member| member.name = "".into());
    if is_list {
        Value::List(members)
    } else {
        Value::Object(members)
    }
}

pub(super) fn is_index(key: &str) -> bool {
    (1..=LONGEST_ID).contains(&key.len()) && key.bytes().all(|byte| byte.is_ascii_digit())
}

/// The text between a string's quotes, with its escapes undone.
fn unescaped(raw: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr(b'\\', raw).is_none() {
        return Cow::Borrowed(raw);
    }
    let mut quoted = format!("\"{}\"", String::from_utf8_lossy(raw)).into_bytes();
    // No board has a character beyond U+FFFF, so whole pairs may go with the halves.
    for at in 0..quoted.len() {
        if let [b'\\', b'u', b'd' | b'D', b'8'..=b'f', _, _, _, ..] = quoted[at..] {
            quoted[at + 2..at + 6].copy_from_slice(b"fffd");
        }
    }
    let text = Jiter::new(&quoted)
        .next_str()
        .map(|text| text.as_bytes().to_vec());
    text.map_or(Cow::Borrowed(raw), Cow::Owned)
}
