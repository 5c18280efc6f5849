//! One JSON value, as a tree that borrows its text.

use std::borrow::Cow;

use gridlint_text::{Field, LONGEST_ID, Value};
use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};

use crate::record::{count_lines, offset_in};

pub(super) const MOST_LEVELS: usize = 128;
/// A value with more parts is taken a member at a time, so that memory does not grow with it.
pub(super) const MOST_PARTS: usize = 1 << 16;

pub(super) enum Failure {
    /// What is wrong, and where.
    Syntax(String, usize),
    /// The text ends before the value does.
    Cut,
    TooLarge,
    TooDeep,
}

/// The value at the start of `text`, which is on this line and this deep, and its length.
pub(super) fn parse(text: &[u8], line: u64, depth: usize) -> Result<(Value<'_>, usize), Failure> {
    parse_up_to(MOST_PARTS, text, line, depth)
}

/// The same for a line of JSON Lines. An object there is one record, which means nothing in pieces.
pub(super) fn parse_line(text: &[u8], line: u64) -> Result<(Value<'_>, usize), Failure> {
    let most_parts = if text.starts_with(b"{") {
        usize::MAX
    } else {
        MOST_PARTS
    };
    parse_up_to(most_parts, text, line, 0)
}

fn parse_up_to(
    parts_left: usize,
    text: &[u8],
    line: u64,
    depth: usize,
) -> Result<(Value<'_>, usize), Failure> {
    let mut parser = Parser {
        jiter: Jiter::new(text).with_allow_inf_nan(),
        text,
        base: 0,
        line,
        counted: 0,
        parts_left,
    };
    let peek = parser.jiter.peek().map_err(|error| parser.failure(error))?;
    Ok((parser.value(peek, depth)?, parser.position()))
}

struct Parser<'a> {
    jiter: Jiter<'a>,
    text: &'a [u8],
    /// Where in the text the parser started.
    base: usize,
    line: u64,
    /// How far lines have been counted.
    counted: usize,
    parts_left: usize,
}

impl<'a> Parser<'a> {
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

    fn member(
        &mut self,
        name: Cow<'a, str>,
        peek: Peek,
        depth: usize,
    ) -> Result<Field<'a>, Failure> {
        self.line += count_lines(&self.text[self.counted..self.position()]);
        (self.counted, self.parts_left) = (self.position(), self.parts_left - 1);
        let line = self.line;
        match self.parts_left {
            0 => Err(Failure::TooLarge),
            _ => Ok(self.value(peek, depth + 1)?.named(name, line)),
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
            items.push(self.member("".into(), peek, depth)?);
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
            let name = match unescaped(key) {
                Cow::Borrowed(key) => String::from_utf8_lossy(key),
                Cow::Owned(key) => String::from_utf8_lossy(&key).into_owned().into(),
            };
            let peek = self.jiter.peek().map_err(|error| self.failure(error))?;
            members.push(self.member(name, peek, depth)?);
            next = self.jiter.next_key_bytes().map(own);
        }
        // pandas writes a column as an object whose keys are the numbers of the rows.
        let is_indexed = |member: &&mut Field<'_>| is_index(&member.name);
        let numbers = members.iter().map(|member| member.name.parse::<u64>().ok());
        let is_in_order = numbers.is_sorted_by(|a, b| a.is_some() && a < b);
        let indexed = members
            .iter_mut()
            .filter(is_indexed)
            .map(|m| m.name = "".into())
            .count();
        let is_list = indexed > 1
            && indexed == members.len()
            && is_in_order
            && members[0].value.members().is_none();
        Ok(if is_list {
            Value::List(members)
        } else {
            Value::Object(members)
        })
    }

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
