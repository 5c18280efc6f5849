//! Everything in a text that has the shape of a move.

use std::ops::Range;

use super::written::{Symbol, WrittenMove, number};
use crate::speech::member;
use crate::thresholds::LARGEST;

/// How a move is written. The later forms are less likely to be meant as anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    /// `r5c3=7`, `[5, 3, 7]` or `(5, 3, 7)`. Reasoning names digits and candidates so too.
    Loose,
    /// `[537]`.
    Compact,
    /// `[5 3 7]` or `\boxed{5 3 7}`.
    Spaced,
    /// `{"row": 5, "col": 3, "value": 7}`, as in a call of a tool that is written out.
    Object,
}

pub(super) struct Mention {
    pub written: WrittenMove,
    pub form: Form,
    pub bytes: Range<usize>,
}

/// What the row, the column and the digit may be called.
pub(super) const KEYS: [&[&str]; 3] = [
    &["row", "r"],
    &["column", "col", "c"],
    &["number", "num", "value", "val", "digit"],
];
/// No object of a move is longer.
const LONGEST_OBJECT: usize = 256;

/// In order. A text that `may_be_cut` from a grid needs more than one line of bare numbers.
pub(super) fn mentions(text: &[u8], may_be_cut: bool) -> Vec<Mention> {
    let (mut all, mut at) = (Vec::new(), 0);
    let bare = bare_lines(text, may_be_cut);
    let before_bare = &text[..bare.first().map_or(text.len(), |first| first.bytes.start)];
    for start in starts(before_bare) {
        if start < at {
            continue;
        }
        at = start;
        let (before, mut cursor) = (&text[..at], Cursor(&before_bare[at..]));
        let found = match before_bare[at] {
            b'{' => cursor.object().or_else(|| cursor.bracketed(before)),
            b'[' | b'(' | b'"' | b'\'' => cursor.bracketed(before),
            b'r' | b'R' => cursor.named(),
            _ => cursor.ordered(),
        };
        let end = if found.is_some() {
            before_bare.len() - cursor.0.len()
        } else {
            at + 1
        };
        all.extend(found.map(|(written, form)| Mention {
            written,
            form,
            bytes: at..end,
        }));
        at = end;
    }
    all.extend(bare);
    all
}

/// Where a bracket or a quote opens, or a word starts as `row`, `place` or `put` does.
fn starts(text: &[u8]) -> impl Iterator<Item = usize> {
    let opens = |before: u8, byte: u8| {
        let is_word = matches!(byte | 0x20, b'r' | b'p') & !before.is_ascii_alphanumeric();
        is_word
            | b"{[(\"'"
                .iter()
                .fold(false, |any, &mark| any | (byte == mark))
    };
    // All are marked first, so that vectors can do it.
    let mut marks = Vec::from_iter(text.first().map(|&byte| u8::from(opens(b' ', byte))));
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    marks.extend(pairs.map(|(&before, &byte)| u8::from(opens(before, byte))));
    Vec::from_iter(memchr::memchr_iter(1, &marks)).into_iter()
}

/// The lines at the end that are three numbers each. Larger numbers are the digits of a row, in groups.
fn bare_lines(text: &[u8], may_be_cut: bool) -> Vec<Mention> {
    let (mut all, mut rest, mut has_label) = (Vec::new(), text.trim_ascii_end(), false);
    while !rest.is_empty() {
        let start = memchr::memrchr(b'\n', rest).map_or(0, |at| at + 1);
        let mut cursor = Cursor(&rest[start..]);
        cursor.skip(b" \t*`");
        let label = cursor.take(&["move:", "action:"]);
        cursor.skip(b" \t*`");
        let written = cursor
            .triple()
            .filter(|own| own.0.max(own.1) <= LARGEST as i32);
        cursor.skip(b"*`");
        let Some(written) = written.filter(|_| cursor.0.is_empty()) else {
            break;
        };
        has_label |= label.is_some();
        all.push(Mention {
            written,
            form: Form::Loose,
            bytes: start..rest.len(),
        });
        rest = rest[..start].trim_ascii_end();
    }
    let is_sure = !may_be_cut || has_label || (rest.is_empty() && all.len() > 1);
    all.into_iter().rev().filter(|_| is_sure).collect()
}

/// Such as `537`.
pub(super) fn compact(text: &[u8]) -> Option<WrittenMove> {
    let digits: [u8; 3] = text
        .try_into()
        .ok()
        .filter(|_| text.iter().all(u8::is_ascii_digit))?;
    let [row, column, digit] = digits.map(|digit| (digit - b'0').into());
    Some(WrittenMove(row, column, Symbol::Number(digit)))
}

/// The text that is still to be read.
struct Cursor<'t>(&'t [u8]);

impl<'t> Cursor<'t> {
    /// It stays where it is unless there is one.
    fn object(&mut self) -> Option<(WrittenMove, Form)> {
        let inside = &self.0[1..self.0.len().min(LONGEST_OBJECT)];
        let length = memchr::memchr2(b'{', b'}', inside).filter(|&at| inside[at] == b'}')?;
        let (object, rest) = self.0.split_at(length + "{}".len());
        let [row, column, digit] = KEYS.map(|keys| member(object, keys));
        let written = WrittenMove(number(row?)?, number(column?)?, Symbol::of(digit?));
        self.0 = rest;
        Some((written, Form::Object))
    }

    fn bracketed(&mut self, before: &[u8]) -> Option<(WrittenMove, Form)> {
        let (&open, start) = self.0.split_first()?;
        let is_boxed = before.ends_with(b"boxed");
        self.0 = start;
        self.skip(b" ");
        let is_compact = matches!(self.0, [_, _, _, b']' | b'}', ..]);
        let written = if is_compact {
            compact(self.split(3))
        } else {
            self.triple()
        }?;
        self.skip(b" ");
        let inside = &start[..start.len() - self.0.len()];
        self.take(&[match open {
            b'[' => "]",
            b'(' => ")",
            b'"' => "\"",
            b'\'' => "'",
            _ => "}",
        }])?;
        let form = match (open, is_compact, inside.contains(&b',')) {
            (b'[', true, _) => Form::Compact,
            (_, true, _) => is_boxed.then_some(Form::Compact)?,
            _ if is_boxed => Form::Spaced,
            (b'(' | b'"' | b'\'', ..) | (b'[', _, true) => Form::Loose,
            // A set of candidates has commas.
            (_, _, has_commas) => (!has_commas).then_some(Form::Spaced)?,
        };
        Some((written, form))
    }

    fn triple(&mut self) -> Option<WrittenMove> {
        self.take(&["r"]);
        let row = self.number()?;
        self.gap();
        self.take(&["c"]);
        let column = self.number()?;
        self.gap()?;
        Some(WrittenMove(row, column, self.symbol()?))
    }

    /// LaTeX writes a space as `\ `, `\,`, `\;`, `~` or `\quad`.
    fn gap(&mut self) -> Option<()> {
        const GAPS: &[u8] = b" \t,;\\~";
        let gap = self.skip(GAPS);
        if gap.ends_with(b"\\") && self.take(&["quad"]).is_some() {
            self.skip(GAPS);
        }
        (!gap.is_empty()).then_some(())
    }

    /// `place 7 at row 5, column 3`, `put a 7 in r5c3` or `place 7 at (5, 3)`.
    fn ordered(&mut self) -> Option<(WrittenMove, Form)> {
        let mut pass = |words: &[&str]| self.take(words).map(|()| self.skip(b" *`"));
        pass(&["place ", "put "])?;
        pass(&[
            "a ",
            "the ",
            "number ",
            "digit ",
            "the number ",
            "the digit ",
        ]);
        let digit = Symbol::Number(self.number()?);
        self.skip(b" *`");
        self.take(&["at ", "in ", "into "])?;
        self.take(&["cell ", "position "]);
        let [row, column] = [KEYS[0], KEYS[1]].map(|keys| {
            let is_pair = !self.skip(b" *`,(").is_empty();
            self.take(keys).or(is_pair.then_some(()))?;
            self.skip(b" ");
            self.number()
        });
        Some((WrittenMove(row?, column?, digit), Form::Loose))
    }

    /// `r5c3: 7`, or with whole words, as in `row=5, col=3, value=7`.
    fn named(&mut self) -> Option<(WrittenMove, Form)> {
        const GAPS: &[u8] = b" \t*`\"'$:=";
        let [row, column] = [KEYS[0], KEYS[1]].map(|keys| {
            self.take(keys)?;
            self.skip(GAPS);
            let number = self.number()?;
            let gap = self.skip(GAPS);
            Some((number, gap, self.skip(b" ,\"'")))
        });
        let ((row, ..), (column, gap, comma)) = row.zip(column)?;
        let arrows: &[&str] = if gap.ends_with(b"=") {
            &[">"]
        } else {
            &["->", "→"]
        };
        // After a comma, only its key makes a number the digit.
        let has_sign = self.take(KEYS[2]).or_else(|| self.take(arrows)).is_some();
        (has_sign || (!gap.is_empty() && comma.is_empty())).then_some(())?;
        self.skip(GAPS);
        Some((WrittenMove(row, column, self.symbol()?), Form::Loose))
    }

    /// The longest of these words that comes next, in any letter case.
    fn take(&mut self, words: &[&str]) -> Option<()> {
        let comes = |word: &&&str| {
            (self.0.get(..word.len())).is_some_and(|own| own.eq_ignore_ascii_case(word.as_bytes()))
        };
        self.0 = &self.0[words.iter().filter(comes).map(|word| word.len()).max()?..];
        Some(())
    }

    fn skip(&mut self, bytes: &[u8]) -> &'t [u8] {
        self.split(
            self.0
                .iter()
                .take_while(|byte| bytes.contains(byte))
                .count(),
        )
    }

    fn split(&mut self, length: usize) -> &'t [u8] {
        self.0.split_off(..length).unwrap_or_default()
    }

    fn number(&mut self) -> Option<i32> {
        let sign = usize::from(self.0.starts_with(b"-"));
        let digits = self.0[sign..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        (digits > 0).then(|| number(self.split(sign + digits)))?
    }

    /// A letter is a digit only where no sentence goes on, and a number only where it is whole and alone.
    fn symbol(&mut self) -> Option<Symbol> {
        let symbol = match self.0 {
            [letter, b' ' | b'\'', next, ..]
                if letter.is_ascii_alphabetic() && next.is_ascii_alphanumeric() =>
            {
                let is_next_move = matches!(self.0[2..], [b'r' | b'R', b'0'..=b'9', ..]);
                is_next_move.then(|| Symbol::of(self.split(1)))?
            }
            [letter, ..] if letter.is_ascii_alphabetic() => Symbol::of(self.split(1)),
            _ => Symbol::Number(self.number()?),
        };
        match self.0 {
            [b'.' | b'/', b'0'..=b'9', ..] => None,
            [next, ..] if next.is_ascii_alphanumeric() => None,
            _ => Some(symbol),
        }
    }
}
