//! What stands where a cell should, before the size and the symbols are known.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::notation::Notation;
use crate::thresholds::{CLASSIC, LARGEST, LONGEST_CELL_TEXT, USUAL_SIZES, slips_allowed};

/// `0` is a blank too, unless the symbols start with it.
#[inline]
pub(crate) const fn is_blank(byte: u8) -> bool {
    matches!(byte, b'.' | b'x' | b'X' | b'?') || is_mark(byte)
}

/// Whether it is a blank that is also used to draw lines.
#[inline]
pub(crate) const fn is_mark(byte: u8) -> bool {
    matches!(byte, b'-' | b'*' | b'_')
}

/// A character as it stands, or past ASCII one of the codes below. As a byte, it is looked up in tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot(pub u8);

/// The smallest board that each slot fits.
const LEAST_SIZES: [u8; 256] = {
    let (mut sizes, mut code) = ([u8::MAX; 256], 0_u8);
    while code < Slot::STRAY.0 {
        sizes[code as usize] = match (Slot(code).number(), code.to_ascii_lowercase()) {
            (Some(number), _) => number,
            _ if is_blank(code) || code == Slot::EMPTY.0 || code == Slot::MINUS_ONE.0 => 0,
            (_, b'a'..=b'j') => CLASSIC as u8 + 1,
            (_, letter @ b'k'..=b'z') => letter - b'a' + 1,
            _ => u8::MAX,
        };
        code += 1;
    }
    sizes
};

impl Slot {
    /// Nothing between two separators: a blank, or the space beside a grid.
    pub const EMPTY: Self = Self(b' ');
    pub const BLANK: Self = Self(b'.');
    /// A blank, unless the digits count from 0.
    pub const MINUS_ONE: Self = Self(0x7F);
    /// Anything that is no cell of any board.
    pub const STRAY: Self = Self(0xFF);
    /// The code of a 0 that is set apart in text. Larger numbers follow it.
    pub const NUMERALS: u8 = 0x80;
    /// The same, where the format knows it to be a number, so that no symbols apply.
    pub const NUMBERS: u8 = 0xC0;

    /// For a word of its own: `7`, `12`, `-1`, `7.0`, `None` or nothing.
    #[inline]
    pub fn of_word(word: &[u8], notation: &Notation) -> Self {
        match word {
            [] => Self::EMPTY,
            [digit @ b'0'..=b'9'] if notation.offset == 0 => Self(Self::NUMERALS + (digit - b'0')),
            &[byte] if byte.is_ascii_alphabetic() || is_blank(byte) => Self(byte),
            b"None" | b"nil" | b"null" | b"nan" | b"NaN" | b"NULL" | b"NA" | b".." | b"--"
            | b"__" => Self::BLANK,
            _ => number_in(word).map_or(Self::STRAY, |n| {
                Self::counted_from(Self::NUMERALS, n, notation)
            }),
        }
    }

    /// For a number among the codes that start at `first`.
    pub fn counted_from(first: u8, number: f64, notation: &Notation) -> Self {
        let value = number - notation.offset as f64;
        match value as u8 {
            _ if number == -1.0 && notation.offset == 0 => Self::MINUS_ONE,
            whole if f64::from(whole) == value && usize::from(whole) <= LARGEST => {
                Self(first + whole)
            }
            _ => Self::STRAY,
        }
    }

    /// Its value less any offset, if it is written in decimal digits.
    #[inline]
    pub const fn number(self) -> Option<u8> {
        match self.0 {
            b'0'..=b'9' => Some(self.0 - b'0'),
            Self::NUMERALS..Self::NUMBERS => Some(self.0 - Self::NUMERALS),
            code @ Self::NUMBERS.. if code != Self::STRAY.0 => Some(code - Self::NUMBERS),
            _ => None,
        }
    }

    /// Its character, with a dot for the next most usual blank. With more to compare, no vectors would be used.
    #[inline]
    pub fn plainly(self) -> u8 {
        if self.0 == b'_' { b'.' } else { self.0 }
    }

    pub fn is_written_blank(self) -> bool {
        self != Self::EMPTY && !self.is_filled()
    }

    pub fn is_filled(self) -> bool {
        LEAST_SIZES[usize::from(self.0)] > 0
    }

    /// Whether it could be a cell of a board of this size, in any symbols.
    #[inline]
    pub fn fits(self, size: usize, notation: &Notation) -> bool {
        usize::from(LEAST_SIZES[usize::from(self.0)]) <= size || notation.is_given(self.0)
    }
}

/// The number that a word is, with a point or a comma.
fn number_in(word: &[u8]) -> Option<f64> {
    let word = word.strip_suffix(b",0").unwrap_or(word);
    let is_numeral = word.len() <= LONGEST_CELL_TEXT
        && matches!(word, [b'0'..=b'9'] | [b'0'..=b'9' | b'-', .., b'0'..=b'9']);
    str::from_utf8(word)
        .ok()
        .filter(|_| is_numeral)?
        .parse()
        .ok()
}

/// Whether the text could be one cell of a board of any size.
pub fn is_cell(text: &[u8], notation: &Notation) -> bool {
    Slot::of_word(fold(text).trim_ascii(), notation).fits(LARGEST, notation)
}

/// The whole number that the text is, however it is spelled.
pub fn whole_number(text: &[u8]) -> Option<i64> {
    let number = number_in(fold(text).trim_ascii())?;
    (number.fract() == 0.0).then_some(number as i64)
}

/// Those of a classic board need no allocation.
pub(crate) const INLINE_SLOTS: usize = 96;

/// Some slots in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
    pub list: SmallVec<[Slot; INLINE_SLOTS]>,
    /// The text of the first stray, for a message.
    pub stray: Option<Box<str>>,
}

impl std::ops::Deref for Slots {
    type Target = [Slot];

    #[inline]
    fn deref(&self) -> &[Slot] {
        &self.list
    }
}

impl Slots {
    /// A slot for each character.
    #[inline]
    pub fn of(characters: &[u8]) -> Self {
        let mut room = [Slot::BLANK; INLINE_SLOTS];
        room.iter_mut()
            .zip(characters)
            .for_each(|(slot, &byte)| *slot = Slot(byte));
        let list = match characters.len() {
            count @ ..=INLINE_SLOTS => SmallVec::from_buf_and_len(room, count),
            _ => Vec::from_iter(characters.iter().map(|&byte| Slot(byte))).into(),
        };
        Self { list, stray: None }
    }

    #[inline]
    pub fn push_characters(&mut self, characters: &[u8]) {
        self.list.extend(characters.iter().map(|&byte| Slot(byte)));
    }

    /// Adds a slot that was written as `text`.
    #[inline]
    pub fn push(&mut self, slot: Slot, text: &[u8]) {
        if slot == Slot::STRAY && self.stray.is_none() {
            let start = &text[..text.len().min(LONGEST_CELL_TEXT)];
            self.stray = Some(String::from_utf8_lossy(start).into());
        }
        self.list.push(slot);
    }

    /// Adds the `others`, but for those in the places that are `left_out`.
    pub fn append(&mut self, others: &Self, left_out: &[usize]) {
        let kept = others
            .iter()
            .enumerate()
            .filter(|(at, _)| !left_out.contains(at));
        let text = others.stray.as_deref().unwrap_or_default();
        kept.for_each(|(_, &slot)| self.push(slot, text.as_bytes()));
    }

    pub fn digit_count(&self) -> usize {
        self.iter().filter(|slot| slot.is_filled()).count()
    }

    pub fn misfit_count(&self, size: usize, notation: &Notation) -> usize {
        self.iter()
            .filter(|slot| !slot.fits(size, notation))
            .count()
    }

    /// Whether they could be cells of this size, but for a few slips or one letter that may be a blank.
    pub fn nearly_fit(&self, size: usize, notation: &Notation) -> bool {
        let count = self.misfit_count(size, notation);
        let are_one_letter = || {
            let mut misfits = self.iter().filter(|slot| !slot.fits(size, notation));
            let first = misfits.next().filter(|slot| slot.0.is_ascii_alphabetic());
            count < self.len() && misfits.all(|slot| Some(slot) == first)
        };
        count <= slips_allowed(self.len()) || are_one_letter()
    }

    /// The smallest usual size that they nearly fit.
    pub fn least_size(&self, notation: &Notation) -> Option<usize> {
        USUAL_SIZES
            .into_iter()
            .find(|&size| self.nearly_fit(size, notation))
    }

    /// Whether they have the largest digit of this size, counting from 1.
    pub fn have_largest(&self, size: usize) -> bool {
        let symbol = super::symbols::ORDER[size];
        self.iter()
            .any(|slot| slot.number() == Some(size as u8) || slot.0.to_ascii_uppercase() == symbol)
    }
}

/// Spells in ASCII what a word processor, an East Asian keyboard or a box-drawing font spells otherwise.
pub(crate) fn fold(text: &[u8]) -> Cow<'_, [u8]> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let mut folded = String::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        folded.extend(chunk.valid().chars().filter_map(fold_char));
        folded.extend(chunk.invalid().iter().map(|&byte| match byte {
            // The no-break space of Windows-1252.
            0xA0 => ' ',
            _ => char::REPLACEMENT_CHARACTER,
        }));
    }
    Cow::Owned(folded.into_bytes())
}

fn fold_char(c: char) -> Option<char> {
    Some(match c {
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' => return None,
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!'))?,
        '·' | '•' | '∙' | '⋅' | '・' | '。' | '□' => '.',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '–' | '—' | '−' => '-',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => '|',
        '\u{2500}'..='\u{257F}' => '=',
        _ if c.is_whitespace() && !c.is_ascii() => ' ',
        _ => c,
    })
}
