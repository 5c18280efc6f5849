//! Values of no interest, whose length may vary from record to record.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32, u8x64};
use gridlint_text::{FEWEST_CELLS, Notation, Puzzle, Stated};

use super::LONGEST_RECORD;
use super::template::{WINDOW, padded};

/// A value that was passed over.
#[derive(Clone, Copy)]
pub(crate) struct Unread {
    pub syntax: Syntax,
    /// Whether it is of no interest only while it could not be a board.
    pub is_searched: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// A JSON number.
    Number,
    /// A word on a line of plain text.
    Word,
    /// A field or a string, with or without quotes around it.
    Text,
    /// The same, where its words could state something.
    Prompt,
    /// A JSON string with escapes, which is not searched. It is noted by its key, since what was read
    /// of it lies outside the record.
    Escaped,
}

pub(super) struct Filler {
    unread: Unread,
    /// The byte that follows it.
    end: u8,
    /// The bytes that it may have, which are no part of any format's syntax where it stands. For each
    /// value of their low four bits, a bit for each of the high four, as [`HIGH_BITS`] has it.
    allowed: [u8; 16],
}

/// Controls have no bit, and all that is past ASCII shares one.
const HIGH_BITS: [u8; 16] = [0, 0, 2, 4, 8, 16, 32, 64, 1, 1, 1, 1, 1, 1, 1, 1];

impl Unread {
    /// Where the value lies in its `record`, given what was `noted` of it.
    pub(super) fn locate(self, record: &[u8], noted: Range<usize>) -> Option<Range<usize>> {
        let after = record.get(noted.end..).filter(|_| !noted.is_empty())?;
        if self.syntax != Syntax::Escaped {
            return Some(noted);
        }
        // The first quote closes the key.
        let start = noted.end + memchr::memchr_iter(b'"', after).nth(1)? + 1;
        let filler = Filler::new(self, None, b'"');
        Some(
            start
                ..start
                    + dispatch!(Level::baseline(), simd => filler.length(simd, &record[start..]))?,
        )
    }
}

impl Filler {
    /// For a value that stands between these bytes.
    pub fn new(unread: Unread, before: Option<u8>, end: u8) -> Self {
        let neighbours = [before, Some(end)];
        let is_allowed = |byte: &u8| match unread.syntax {
            Syntax::Number => byte.is_ascii_digit() || b"-.".contains(byte),
            Syntax::Word => byte.is_ascii_alphanumeric() || b"._-".contains(byte),
            Syntax::Escaped => !b"\"\\".contains(byte),
            Syntax::Text | Syntax::Prompt if neighbours == [Some(b'"'); 2] => {
                !b"\"\\".contains(byte)
            }
            // Padding may hide which of the rarer separators a table has.
            Syntax::Text | Syntax::Prompt if *byte == b':' && neighbours.contains(&Some(b' ')) => {
                false
            }
            Syntax::Text | Syntax::Prompt => {
                !b"\"\\#,;|".contains(byte) && !neighbours.contains(&Some(*byte))
            }
        };
        let mut allowed = [0; 16];
        for byte in (0..=u8::MAX).filter(is_allowed) {
            allowed[usize::from(byte % 16)] |= HIGH_BITS[usize::from(byte / 16)];
        }
        Self {
            unread,
            end,
            allowed,
        }
    }

    /// The length that the value at the start of `text` must have. Each record waits for this, so it
    /// only looks for the end, with vectors that give their answer soon.
    #[inline(always)]
    pub fn length<S: Simd>(&self, simd: S, text: &[u8]) -> Option<usize> {
        if self.unread.syntax == Syntax::Escaped {
            return self.escaped_length(simd, text);
        }
        let mut length = 0;
        while let Some(bytes) = text[length..].first_chunk() {
            let ends = u8x32::load_array_ref(simd, bytes)
                .simd_eq(self.end)
                .to_bitmask();
            if ends != 0 {
                return Some(length + ends.trailing_zeros() as usize);
            } else if length >= LONGEST_RECORD {
                return None;
            }
            length += bytes.len();
        }
        Some(length + text[length..].iter().position(|&byte| byte == self.end)?)
    }

    /// That of a string's text, if all of it is well formed.
    #[inline(always)]
    fn escaped_length<S: Simd>(&self, simd: S, text: &[u8]) -> Option<usize> {
        let mut length = 0;
        while length < LONGEST_RECORD {
            let run = self.run(simd, window(simd, &text[length..]));
            length += run;
            length += match *text.get(length..)? {
                _ if run == WINDOW => 0,
                [b'"', ..] => return Some(length),
                [
                    b'\\',
                    b'n' | b'"' | b'\\' | b'/' | b't' | b'r' | b'b' | b'f',
                    ..,
                ] => 2,
                [b'\\', b'u', a, b, c, d, ..] if [a, b, c, d].iter().all(u8::is_ascii_hexdigit) => {
                    6
                }
                _ => return None,
            };
        }
        None
    }

    /// Whether a full reading would pass over the value of this length at the start of `text`.
    #[inline(always)]
    pub fn fits<S: Simd>(&self, simd: S, text: &[u8], length: usize, notation: &Notation) -> bool {
        let first = window(simd, text);
        let mut run = self.run(simd, first);
        while run < length && run > 0 && run.is_multiple_of(WINDOW) {
            match self.run(simd, window(simd, &text[run..])) {
                0 => break,
                more => run += more,
            }
        }
        let is_sound = match self.unread.syntax {
            Syntax::Number => length < WINDOW && is_number(first, length),
            Syntax::Word => length > 0,
            Syntax::Text => true,
            Syntax::Prompt => !Stated::is_in_prompt(&text[..length]),
            Syntax::Escaped => return !Puzzle::may_be(&text[..length]),
        };
        let is_short_number = self.unread.syntax == Syntax::Number && length < FEWEST_CELLS;
        run == length
            && is_sound
            && match self.unread.is_searched {
                true => is_short_number || notation.is_negligible_in(first, &text[..length]),
                // Even where no board is wanted, a puzzle gives its rules to the one that is.
                false => !Puzzle::may_be(&text[..length]),
            }
    }

    /// How many of the first bytes are allowed.
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, bytes: u8x64<S>) -> usize {
        let low = u8x64::block_splat(u8x16::load_array_ref(simd, &self.allowed));
        let high = u8x64::block_splat(u8x16::load_array_ref(simd, &HIGH_BITS));
        let bits =
            low.swizzle_dyn_within_blocks(bytes & 0xF) & high.swizzle_dyn_within_blocks(bytes >> 4);
        bits.simd_eq(0).to_bitmask().trailing_zeros() as usize
    }
}

#[inline(always)]
fn window<S: Simd>(simd: S, text: &[u8]) -> u8x64<S> {
    match text.first_chunk() {
        Some(bytes) => u8x64::load_array_ref(simd, bytes),
        None => u8x64::load_array_ref(simd, &padded(text)),
    }
}

/// Whether the first bytes, which are digits, points and signs, are in the order that JSON allows.
#[inline(always)]
fn is_number<S: Simd>(bytes: u8x64<S>, length: usize) -> bool {
    let all = (1_u64 << length) - 1;
    let digits = bytes.simd_ge(b'0').to_bitmask() & all;
    let sign = bytes.simd_eq(b'-').to_bitmask() & all;
    let (point, first) = (all & !digits & !sign, 1 + (sign & 1));
    let has_leading_zero = bytes.simd_eq(b'0').to_bitmask() & first & (digits >> 1) != 0;
    (sign <= 1)
        & (digits & first != 0)
        & (point.count_ones() <= 1)
        & ((point << 1) & !digits == 0)
        & !has_leading_zero
}
