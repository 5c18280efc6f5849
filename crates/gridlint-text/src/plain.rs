//! Boards that need no translating: most bytes of most files.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use crate::nearly::{BOARD_OR_ROW, CLASSIC, SMALLEST};
use crate::{Field, Notation, Value};

const CELLS: usize = CLASSIC * CLASSIC;

impl Notation {
    /// The size of the board that `text` is, if it needs no translating and could be nothing else.
    #[inline(always)]
    pub fn plain_size(&self, text: &[u8]) -> Option<usize> {
        let is_board = |size: usize| is_plain(text, size as u8) && self.symbols.is_none();
        match text.len() {
            CELLS => is_board(CLASSIC).then_some(CLASSIC),
            36 => is_board(6).then_some(6),
            BOARD_OR_ROW if is_board(SMALLEST) => {
                self.is_surely_small(count_digits(text)).then_some(SMALLEST)
            }
            _ => None,
        }
    }

    /// Of `count` lines of sixteen plain cells, how many of the first are boards whatever follows.
    ///
    /// One that could be a row is a board if one that could not comes too soon for a large grid.
    #[inline]
    pub fn count_sure_lines<'t>(&self, count: usize, line: impl Fn(usize) -> &'t [u8]) -> usize {
        let is_sure = |&index: &usize| self.is_surely_small(count_digits(line(index)));
        let mut sure = 0;
        while let Some(last) = (sure..count.min(sure + BOARD_OR_ROW - 1)).rfind(is_sure) {
            sure = last + 1;
        }
        sure
    }

    /// The words of a line that is one such board, or classic ones beside an id and a rating.
    pub fn plain_line<'t>(
        &self,
        line: &'t [u8],
    ) -> Option<impl Iterator<Item = &'t [u8]> + Clone + use<'t>> {
        // With more, they could be the rows of a small board.
        const MOST_OTHERS: usize = SMALLEST - 1;
        let line = line.trim_ascii_end();
        let is_separator = |byte: &u8| matches!(byte, b' ' | b'\t' | b':' | b'|');
        let words = line.split(is_separator).filter(|word| !word.is_empty());
        if self.plain_size(line).is_some() {
            return Some(words);
        }
        // It starts with no longer word than a board. All are tested, so that vectors can do it.
        let start = line.first_chunk::<{ CELLS + 1 }>()?;
        if !start
            .iter()
            .fold(false, |any, byte| any | is_separator(byte))
        {
            return None;
        }
        let is_word = |word: &[u8]| {
            word.iter()
                .all(|b| b.is_ascii_alphanumeric() || b"._-".contains(b))
        };
        let (mut has_board, mut others) = (false, 0);
        for word in words.clone() {
            match self.plain_size(word) {
                // Its one dot may be the full stop after a board that is a cell short.
                Some(_) if others > 0 && memchr::memchr(b'.', word) == Some(CELLS - 1) => {
                    return None;
                }
                Some(CLASSIC) => has_board = true,
                _ if others < MOST_OTHERS && is_word(word) && self.is_negligible(word) => {
                    others += 1
                }
                _ => return None,
            }
        }
        has_board.then_some(words)
    }

    /// The cells of a list that is such a classic board: 81 cells, nine strings, or nine lists.
    pub fn plain_list(&self, list: &Value<'_>) -> Option<[u8; CELLS]> {
        fn fill(cells: &mut [u8], items: &[Field<'_>]) -> Option<()> {
            let mut pairs = cells.iter_mut().zip(items);
            pairs.try_for_each(|(cell, item)| {
                *cell = match item.value {
                    Value::Null => b'.',
                    Value::Number(number) if f64::from(number as u8) == number => {
                        b'0'.saturating_add(number as u8)
                    }
                    _ => item.value.bytes()?.as_array::<1>()?[0],
                };
                Some(())
            })
        }
        let (Value::List(items), mut cells, 0) = (list, [0; CELLS], self.offset) else {
            return None;
        };
        let are_strings = items.first()?.value.members().is_none();
        match items.len() {
            CELLS => fill(&mut cells, items)?,
            CLASSIC => {
                for (row, item) in cells.as_chunks_mut::<CLASSIC>().0.iter_mut().zip(items) {
                    match &item.value {
                        Value::Text(text) if are_strings => *row = *text.as_array()?,
                        Value::List(items) if items.len() == CLASSIC && !are_strings => {
                            fill(row, items)?
                        }
                        _ => return None,
                    }
                }
            }
            _ => return None,
        }
        self.plain_size(&cells).map(|_| cells)
    }
}

/// The filled ones among sixteen plain cells.
#[inline(always)]
fn count_digits(cells: &[u8]) -> usize {
    let cells: &[u8; BOARD_OR_ROW] = cells.first_chunk().unwrap_or(&[0; BOARD_OR_ROW]);
    cells
        .iter()
        .map(|&byte| u8::from(byte > b'0'))
        .sum::<u8>()
        .into()
}

/// Whether every byte is `.`, or a digit from 0 to `largest`. The text has at least 16 bytes.
///
/// It uses the vectors that every processor of the target has, so it inlines into any caller.
#[inline(always)]
pub(crate) fn is_plain(text: &[u8], largest: u8) -> bool {
    dispatch!(Level::baseline(), simd => is_plain_with(simd, text, largest))
}

#[inline(always)]
fn is_plain_with<S: Simd>(simd: S, text: &[u8], largest: u8) -> bool {
    let Some(last) = text.last_chunk::<16>() else {
        return false;
    };
    let zeros = u8x16::splat(simd, 0);
    let values = |block| {
        let bytes = u8x16::load_array_ref(simd, block);
        match largest {
            // The last bit swaps `.` with `/`, which puts it next to the digits, and keeps those.
            9 => (bytes ^ 1) - b'/',
            _ => bytes.simd_eq(b'.').select(zeros, bytes - b'0'),
        }
    };
    let blocks = text.as_chunks::<16>().0.iter();
    let greatest = blocks.fold(values(last), |greatest, block| greatest.max(values(block)));
    greatest
        .simd_le(largest + u8::from(largest == 9))
        .all_true()
}
