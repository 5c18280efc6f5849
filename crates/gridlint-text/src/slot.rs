//! What stands where a cell should, before the size and the symbols are known.

use std::fmt;

use crate::nearly::{CLASSIC, LONGEST_CELL_TEXT, USUAL_SIZES, slips_allowed};
use crate::{Notation, Value};

pub(crate) const BLANK: u8 = b'.';
/// Blanks that are also used to draw lines.
pub(crate) const MARKS: &[u8] = b"-*_";

/// `0` is one too, unless the symbols start with it.
#[inline]
pub(crate) const fn is_blank(byte: u8) -> bool {
    matches!(byte, b'.' | b'-' | b'*' | b'_' | b'x' | b'X' | b'?')
}

/// The smallest board that each symbol fits. A table, since branches on its kind would be mispredicted.
const LEAST_SIZES: [u8; 256] = {
    let (mut sizes, mut byte) = ([u8::MAX; 256], 0_u8);
    while byte.is_ascii() {
        sizes[byte as usize] = match byte.to_ascii_lowercase() {
            _ if is_blank(byte) => 0,
            b'0'..=b'9' => byte - b'0',
            b'a'..=b'j' => CLASSIC as u8 + 1,
            letter @ b'k'..=b'z' => letter - b'a' + 1,
            _ => u8::MAX,
        };
        byte += 1;
    }
    sizes
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    /// Nothing between two separators: a blank, or the space beside a grid.
    Empty,
    /// A character: a digit among others, a letter, or a blank.
    Symbol(u8),
    /// A number that is set apart in text.
    Numeral(i64),
    /// A number that its format knows to be one, so that no symbols apply.
    Number(i64),
    /// The start of a text that is no cell.
    Stray([u8; 12]),
}

impl Slot {
    pub fn stray(text: &[u8]) -> Self {
        let mut start = [0; 12];
        start
            .iter_mut()
            .zip(text)
            .for_each(|(to, from)| *to = *from);
        Self::Stray(start)
    }

    /// The slot for a word of its own: `7`, `12`, `-1`, `7.0`, `None` or nothing.
    #[inline]
    pub fn of_word(word: &[u8]) -> Self {
        match word {
            [] => Self::Empty,
            [digit @ b'0'..=b'9'] => Self::Numeral((digit - b'0').into()),
            &[byte] if byte.is_ascii_alphabetic() || is_blank(byte) => Self::Symbol(byte),
            b"None" | b"null" | b"nan" | b"NaN" | b"NULL" | b"NA" | b".." | b"--" | b"__" => {
                Self::Symbol(BLANK)
            }
            // A float, where the comma is the decimal point.
            [whole @ .., b',', b'0'] if (1..=2).contains(&whole.len()) => Self::of_word(whole),
            [b'0'..=b'9' | b'-', .., b'0'..=b'9'] if word.len() <= LONGEST_CELL_TEXT => {
                let number = str::from_utf8(word).ok().and_then(|w| w.parse().ok());
                number
                    .and_then(whole)
                    .map_or(Self::stray(word), Self::Numeral)
            }
            _ => Self::stray(word),
        }
    }

    /// The slot for a value that is small enough to be meant as a cell.
    pub fn of_value(value: &Value<'_>) -> Option<Self> {
        Some(match value {
            Value::Null => Self::Symbol(BLANK),
            Value::Flag(flag) => Self::stray(flag.to_string().as_bytes()),
            Value::Number(number) => match whole(*number) {
                Some(number) => Self::Number(number),
                None => Self::stray(number.to_string().as_bytes()),
            },
            Value::Numeral(text) => match Self::of_word(text) {
                Self::Numeral(number) if number < 1000 => Self::Number(number),
                _ if text.len() > 3 && text.iter().all(u8::is_ascii_digit) => return None,
                slot => slot,
            },
            Value::Text(text) if text.len() <= LONGEST_CELL_TEXT => {
                let word = crate::fold::fold(text);
                let (word, slot) = (word.trim_ascii(), Self::of_word(word.trim_ascii()));
                let is_float = matches!(slot, Self::Numeral(_))
                    && (word.ends_with(b".0") || word.ends_with(b",0") || word.contains(&b'+'));
                (word.len() <= 3 || is_float || slot == Self::Symbol(BLANK)).then_some(slot)?
            }
            Value::Text(_) | Value::List(_) | Value::Object(_) => return None,
        })
    }

    /// Its value, if it is written in decimal digits.
    pub fn number(self) -> Option<i64> {
        match self {
            Self::Symbol(digit @ b'0'..=b'9') => Some((digit - b'0').into()),
            Self::Numeral(number) | Self::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_written_blank(self) -> bool {
        matches!(self, Self::Symbol(byte) if is_blank(byte)) || self.number().is_some_and(|n| n < 1)
    }

    pub fn is_filled(self) -> bool {
        self != Self::Empty && !self.is_written_blank()
    }

    #[inline]
    pub fn mark(self) -> Option<u8> {
        match self {
            Self::Symbol(byte @ (b'-' | b'*' | b'_')) => Some(byte),
            _ => None,
        }
    }

    /// Whether it could be a cell of a board of this size, in any symbols.
    #[inline(always)]
    pub fn fits(self, size: usize, notation: &Notation) -> bool {
        match self {
            Self::Empty => true,
            Self::Symbol(byte) => {
                usize::from(LEAST_SIZES[usize::from(byte)]) <= size || notation.is_given(byte)
            }
            Self::Numeral(number) | Self::Number(number) => {
                (-1..=size as i64).contains(&number.saturating_sub(notation.offset))
            }
            Self::Stray(_) => false,
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Symbol(byte) => char::from(*byte).fmt(f),
            Self::Numeral(number) | Self::Number(number) => number.fmt(f),
            Self::Stray(text) => String::from_utf8_lossy(text).trim_end_matches('\0').fmt(f),
        }
    }
}

fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0).then_some(number as i64)
}

/// Whether they could be cells of this size, but for a few slips or one unknown blank.
pub(crate) fn all_fit(slots: &[Slot], size: usize, notation: &Notation) -> bool {
    let (mut misfits, allowed) = (
        slots.iter().filter(|s| !s.fits(size, notation)),
        slips_allowed(slots.len()),
    );
    let Some(first) = misfits.next() else {
        return true;
    };
    let (mut count, mut is_one_letter) = (
        1,
        matches!(first, Slot::Symbol(b) if b.is_ascii_alphabetic()),
    );
    misfits.all(|slot| {
        (count, is_one_letter) = (count + 1, is_one_letter && slot == first);
        count <= allowed || (is_one_letter && count < slots.len())
    })
}

/// The smallest usual size that they fit.
pub(crate) fn least_size(slots: &[Slot], notation: &Notation) -> Option<usize> {
    (USUAL_SIZES.into_iter()).find(|&size| all_fit(slots, size, notation))
}
