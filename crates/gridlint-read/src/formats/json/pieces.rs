//! The simple objects that nearly all records are, in pieces. This takes a third of the library's time.
//!
//! It gives up on an escape, and on anything that is not JSON. The library then reads that record.

use std::sync::LazyLock;

use gridlint_text::thresholds::{CLASSIC, CLASSIC_CELLS};

use crate::record::{
    InPieces, MOST_PIECES, Piece, PieceKind, Sink, Step, number_length, text_length,
};

/// Sends the objects at the start of `text` for as long as the sink takes them plainly, each with the
/// `separator` after it: a line ending, or the comma of a list at these `steps`. Returns the rest.
pub(super) fn send_plainly<'a>(
    text: &'a [u8],
    separator: u8,
    steps: &[Step],
    line: &mut u64,
    sink: &mut dyn Sink,
) -> &'a [u8] {
    let takes_lists = sink.plain_size() == Some(CLASSIC);
    let mut scanner = Scanner {
        rest: text,
        line: *line,
        pieces: Vec::new(),
        takes_lists,
    };
    loop {
        let start = scanner.rest;
        scanner.pieces.clear();
        let is_whole = scanner
            .take(b'{')
            .and_then(|()| scanner.members(b'}'))
            .is_some();
        let last_line = scanner.line;
        let rest = scanner.rest.strip_prefix(b"\r").unwrap_or(scanner.rest);
        let Some(rest) = rest
            .strip_prefix(&[separator])
            .filter(|_| is_whole && (separator == b',' || last_line == *line))
        else {
            return start;
        };
        let (pieces, bytes) = (&scanner.pieces, &start[..start.len() - rest.len()]);
        let (count @ 1.., length) = sink.take_plainly(&InPieces {
            pieces,
            steps,
            bytes,
            rest,
            separator,
        }) else {
            return start;
        };
        *line += count * (last_line + u64::from(separator == b'\n') - *line);
        (scanner.rest, scanner.line) = (&start[length..], *line);
    }
}

struct Scanner<'a> {
    rest: &'a [u8],
    line: u64,
    pieces: Vec<Piece<'a>>,
    takes_lists: bool,
}

impl<'a> Scanner<'a> {
    /// The next byte that is no space.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.rest.first()? {
                byte @ (b' ' | b'\n' | b'\t' | b'\r') => {
                    (self.rest, self.line) = (&self.rest[1..], self.line + u64::from(byte == b'\n'))
                }
                byte => return Some(byte),
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, byte: u8) -> Option<()> {
        (self.peek()? == byte).then(|| self.rest = &self.rest[1..])
    }

    /// Those of a list or an object that has been opened, up to the byte that will `close` it.
    fn members(&mut self, close: u8) -> Option<()> {
        let mut has_more = self.peek()? != close;
        while has_more && self.pieces.len() < MOST_PIECES {
            let mut name: &[u8] = &[];
            if close == b'}' {
                // Numbers as keys make a list.
                name = self
                    .string()
                    .filter(|name| name.first().is_some_and(|first| !first.is_ascii_digit()))?;
                self.take(b':')?;
            }
            self.value(name)?;
            has_more = self.take(b',').is_some();
        }
        self.take(close).filter(|()| !has_more)
    }

    #[inline(always)]
    fn value(&mut self, name: &'a [u8]) -> Option<()> {
        let (first, line) = (self.peek()?, self.line);
        let digits = (first == b'[' && self.takes_lists)
            .then(|| list_of_digits(self.rest))
            .flatten();
        let (kind, text) = match (first, digits) {
            (_, Some((places, length))) => {
                (PieceKind::Digits(places), self.rest.split_off(..length)?)
            }
            (b'"', _) => (PieceKind::Text, self.string()?),
            (b'-' | b'0'..=b'9', _) => (
                PieceKind::Numeral,
                self.rest.split_off(..number_length(self.rest)?)?,
            ),
            (b'[' | b'{', _) => {
                self.pieces.push(Piece {
                    name,
                    kind: PieceKind::Open,
                    text: self.rest.split_off(..1)?,
                    line,
                });
                self.members(if first == b'[' { b']' } else { b'}' })?;
                (PieceKind::Close, &[][..])
            }
            _ => {
                let mut words = ["null", "true", "false"].into_iter();
                self.rest = words.find_map(|word| self.rest.strip_prefix(word.as_bytes()))?;
                (PieceKind::Trifle, &[][..])
            }
        };
        self.pieces.push(Piece {
            name,
            kind,
            text,
            line,
        });
        Some(())
    }

    #[inline(always)]
    fn string(&mut self) -> Option<&'a [u8]> {
        self.take(b'"')?;
        let text = self.rest.split_off(..text_length(self.rest, b'"')?)?;
        self.rest = self.rest.strip_prefix(b"\"")?;
        Some(text)
    }
}

/// The places and the length of a classic board of single digits, flat or in rows, as programs write it.
#[inline]
fn list_of_digits(text: &[u8]) -> Option<(&'static [u16; CLASSIC_CELLS], usize)> {
    static PATTERNS: LazyLock<Vec<(Vec<u8>, [u16; CLASSIC_CELLS])>> = LazyLock::new(|| {
        let list = |item: &str, count, comma| format!("[{}]", vec![item; count].join(comma));
        let shapes = |comma| {
            ["0", "\"0\""].map(|cell| {
                [
                    list(&list(cell, CLASSIC, comma), CLASSIC, comma),
                    list(cell, CLASSIC_CELLS, comma),
                ]
            })
        };
        let with_places = |shape: String| {
            let mut places = shape.match_indices('0').map(|(at, _)| at as u16);
            (
                shape.clone().into_bytes(),
                std::array::from_fn(|_| places.next().unwrap_or(0)),
            )
        };
        [", ", ","]
            .into_iter()
            .flat_map(shapes)
            .flatten()
            .map(with_places)
            .collect()
    });
    if !matches!(text, [_, b'[' | b'0'..=b'9', ..] | [_, b'"', _, b'"', ..]) {
        return None;
    }
    PATTERNS.iter().find_map(|(pattern, places)| {
        let own = text
            .get(..pattern.len())
            .filter(|own| own[pattern.len() - 1] == b']')?;
        // Only a string may be a dot.
        let blank = if pattern[usize::from(places[0]) - 1] == b'"' {
            b'.'
        } else {
            b'0'
        };
        let fits = |all, (&byte, &wanted): (&u8, &u8)| {
            all & ((byte == wanted)
                | ((wanted == b'0') & (byte.is_ascii_digit() | (byte == blank))))
        };
        own.iter()
            .zip(pattern)
            .fold(true, fits)
            .then_some((places, own.len()))
    })
}
