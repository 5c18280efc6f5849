//! The parser's first rules, for the lines that most bytes of most files are. They take a vector at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32, u8x64};
use smallvec::SmallVec;

use super::figures::is_negligible;
use super::found::{Arrangement, Found, Kind, Lead};
use crate::Notation;
use crate::cells::{INLINE_SLOTS, Slot, Slots};
use crate::thresholds::{BOARD_OR_ROW, CLASSIC, CLASSIC_CELLS, SMALLEST, USUAL_SIZES};

const WINDOW: usize = 64;
const SHORTEST_VECTOR: usize = 16;
/// With more words beside a board, they could be the rows of a small one.
const MOST_OTHER_WORDS: usize = SMALLEST - 1;

/// Whether every byte is `.`, or a digit of this size as `Board::parse` takes it. There are at least 16.
///
/// It uses the vectors that every processor of the target has, so it inlines into any caller.
#[inline(always)]
pub(crate) fn is_plain(text: &[u8], size: usize) -> bool {
    dispatch!(Level::baseline(), simd => are_cells::<_, u8x16<_>>(simd, text, size))
}

#[inline(always)]
fn are_cells<S: Simd, V: SimdInt<S, Element = u8>>(simd: S, text: &[u8], size: usize) -> bool {
    let Some(last) = text.len().checked_sub(V::LEN) else {
        return false;
    };
    let mut all = V::splat(simd, 0);
    // The last vector overlaps the one before it.
    for index in 0..text.len().div_ceil(V::LEN) {
        let bytes = V::from_slice(simd, &text[last.min(index * V::LEN)..][..V::LEN]);
        let excess = (bytes - b'0')
            .saturating_sub(size.min(CLASSIC) as u8)
            .min(bytes ^ b'.');
        all |= match size.checked_sub(CLASSIC + 1) {
            Some(letters) => excess.min((bytes - b'A').saturating_sub(letters as u8)),
            None => excess,
        };
    }
    all.simd_eq(0).all_true()
}

/// How many lines at the start of `text` are each a plain board of this size and then this `ending`.
pub(crate) fn count_lines(text: &[u8], size: usize, ending: &[u8]) -> usize {
    #[inline(always)]
    fn count<S: Simd, V: SimdInt<S, Element = u8>>(
        simd: S,
        text: &[u8],
        size: usize,
        ending: &[u8],
    ) -> usize {
        let (area, last, mut count) = (size * size, size * size + ending.len() - 1, 0);
        for line in text.chunks_exact(last + 1) {
            if !((line[area] == ending[0])
                & (line[last] == b'\n')
                & are_cells::<S, V>(simd, &line[..area], size))
            {
                break;
            }
            count += 1;
        }
        count
    }
    // With the size as a constant, each loop is unrolled.
    dispatch!(Level::new(), simd => match size {
        4 => count::<_, u8x16<_>>(simd, text, 4, ending),
        6 => count::<_, u8x32<_>>(simd, text, 6, ending),
        9 => count::<_, u8x64<_>>(simd, text, 9, ending),
        ..9 => count::<_, u8x16<_>>(simd, text, size, ending),
        _ => count::<_, u8x64<_>>(simd, text, size, ending),
    })
}

/// The board that `text` is, if it is nothing but cells and could be nothing else.
#[inline]
pub(super) fn board(text: &[u8], notation: &Notation) -> Option<Found> {
    let size = USUAL_SIZES
        .into_iter()
        .find(|size| size * size == text.len())?;
    let known = notation.size.or(notation.usual_size);
    let is_board = match size {
        // With more than four digits up to 4, a row of a large board would repeat one.
        SMALLEST if known != Some(SMALLEST) => {
            let is_dense = || text.iter().filter(|&&byte| byte > b'0').count() > SMALLEST;
            is_plain(text, size)
                && notation
                    .size
                    .map_or_else(is_dense, |given| given < BOARD_OR_ROW)
        }
        _ if known == Some(size) => is_plain(text, size) || are_any_cells(text, size),
        _ => size <= CLASSIC && is_plain(text, size),
    };
    (is_board && notation.symbols.is_none())
        .then(|| Found::new(Kind::Board, size, Arrangement::Run, Slots::of(text)))
}

/// Whether each byte is a blank, or a digit of this size in any usual symbols. Vectors can tell.
fn are_any_cells(text: &[u8], size: usize) -> bool {
    let digits = size.min(CLASSIC) as u8;
    let letters = if size > CLASSIC { size as u8 } else { 0 };
    let is_cell = |byte: u8| {
        (byte.wrapping_sub(b'0') <= digits)
            | ((byte | 0x20).wrapping_sub(b'a') < letters)
            | b"._-*xX?"
                .iter()
                .fold(false, |any, &blank| any | (byte == blank))
    };
    text.iter().fold(true, |all, &byte| all & is_cell(byte))
}

/// The boards of a line that is one such board, or classic ones beside an id, a rating or a remark.
pub(super) fn line(line: &[u8], notation: &Notation) -> Option<Vec<Found>> {
    if let Some(only) = board(line, notation) {
        return Some(vec![only]);
    } else if line.len() <= CLASSIC_CELLS {
        return None;
    }
    let is_separator = |byte: &u8| matches!(byte, b' ' | b'\t' | b':' | b'|' | b',' | b'#');
    let (mut boards, mut others, mut lead, mut rest) = (Vec::new(), 0, Lead::Nothing, line);
    while let Some(start) = rest.iter().position(|byte| !is_separator(byte)) {
        let (cells, after) = rest[start..]
            .split_at_checked(CLASSIC_CELLS)
            .unwrap_or_default();
        // Its one dot may be the full stop after a board that is a cell short.
        let is_whole = after.first().is_none_or(is_separator)
            && !matches!(cells, [digits @ .., b'.'] if memchr::memchr(b'.', digits).is_none());
        if let Some(found) = is_whole.then(|| board(cells, notation)).flatten() {
            boards.push(found);
            rest = after;
            continue;
        }
        let word;
        (word, rest) = rest[start..].split_at(
            rest[start..]
                .iter()
                .take_while(|byte| !is_separator(byte))
                .count(),
        );
        // Stars may be emphasis, and those that close it would pass for blanks.
        if others == MOST_OTHER_WORDS
            || !word.is_ascii()
            || word.contains(&b'*')
            || !is_negligible(word, notation)
        {
            return None;
        } else if word.iter().any(u8::is_ascii_alphabetic) {
            lead = Lead::Words;
        }
        others += 1;
    }
    boards.iter_mut().for_each(|board| board.lead = lead);
    (!boards.is_empty()).then_some(boards)
}

/// The grid that starts the text, with its lines, if its rows differ in nothing but their digits and
/// blanks. Lines of dashes may part its bands.
#[inline]
pub(super) fn grid(text: &[u8], notation: &Notation) -> Option<(Found, u64)> {
    let could_be = matches!(text.first()?, b'0'..=b'9' | b'.' | b'_' | b' ' | b'|');
    if !could_be || notation.symbols.is_some() || notation.offset != 0 {
        return None;
    }
    dispatch!(Level::new(), simd => {
        let first = Window::at(simd, text);
        let length = first.bytes.simd_eq(b'\n').to_bitmask().trailing_zeros() as usize + 1;
        match (first.cells & low_bits(length)?).count_ones() {
            4 => rows::<_, 4>(simd, text, first, length),
            6 => rows::<_, 6>(simd, text, first, length),
            9 => rows::<_, 9>(simd, text, first, length),
            _ => None,
        }
    })
}

fn low_bits(count: usize) -> Option<u64> {
    Some(u64::MAX.unbounded_shr(WINDOW.checked_sub(count)? as u32))
}

/// The first bytes of a text, and which of them are digits, dots or underscores.
struct Window<S: Simd> {
    bytes: u8x64<S>,
    cells: u64,
}

impl<S: Simd> Window<S> {
    #[inline(always)]
    fn at(simd: S, text: &[u8]) -> Self {
        let bytes = match text.first_chunk() {
            Some(whole) => u8x64::load_array_ref(simd, whole),
            None => {
                let mut padded = [0; WINDOW];
                padded[..text.len()].copy_from_slice(text);
                u8x64::load_array_ref(simd, &padded)
            }
        };
        let cells =
            ((bytes - b'0').simd_le(b'9' - b'0') | bytes.simd_eq(b'.') | bytes.simd_eq(b'_'))
                .to_bitmask();
        Self { bytes, cells }
    }

    #[inline(always)]
    fn places_of(&self, byte: u8) -> u64 {
        self.bytes.simd_eq(byte).to_bitmask()
    }
}

/// The same, where the `first` row has this `length`.
#[inline(always)]
fn rows<S: Simd, const SIZE: usize>(
    simd: S,
    text: &[u8],
    first: Window<S>,
    length: usize,
) -> Option<(Found, u64)> {
    let whole = low_bits(length)?;
    let (cells, mut known) = (first.cells & whole, first.cells | !whole);
    for wall in *b" |,\t\r\n" {
        known |= first.places_of(wall);
    }
    let (mut left, mut places) = (cells, [0; WINDOW]);
    for place in &mut places[..SIZE] {
        (*place, left) = (left.trailing_zeros() as u8, left & left.wrapping_sub(1));
    }
    let places = u8x64::load_array_ref(simd, &places);
    let (mut board, mut lines, mut at) = ([0; INLINE_SLOTS], SIZE as u64, 0);
    for index in 0..SIZE {
        let mut row = Window::at(simd, text.get(at..)?);
        // After the first row, a rule would make a heading of it.
        if row.cells & whole != cells && index > 1 {
            (at, lines) = (at + rule_length(&text[at..])?, lines + 1);
            row = Window::at(simd, &text[at..]);
        }
        // A text may end in its last row, without a line ending.
        let ending = (first.places_of(b'\r') | first.places_of(b'\n'))
            & !low_bits(text.len() - at).unwrap_or(u64::MAX);
        let is_alike = row.cells & whole == cells
            && row.bytes.simd_eq(first.bytes).to_bitmask() | cells | ending | !whole == u64::MAX;
        // A rule may be drawn with underscores.
        if !is_alike || known != u64::MAX || row.places_of(b'_') & whole == cells {
            return None;
        }
        // The next row covers what is written past the end of this one.
        let own: [u8; WINDOW] = row.bytes.swizzle_dyn(places).into();
        board[index * SIZE..][..SHORTEST_VECTOR].copy_from_slice(&own[..SHORTEST_VECTOR]);
        at += length;
    }
    // With both, they are floats.
    let has = |blank: u8| {
        board[..SIZE * SIZE]
            .iter()
            .fold(false, |any, &byte| any | (byte == blank))
    };
    if has(b'0') && has(b'.') {
        return None;
    }
    let slots = Slots {
        list: SmallVec::from_buf_and_len(board.map(Slot), SIZE * SIZE),
        stray: None,
    };
    Some((
        Found {
            bytes: 0..at.min(text.len()),
            ..Found::new(Kind::Board, SIZE, Arrangement::Grid, slots)
        },
        lines,
    ))
}

/// The length of a first line that is drawn with dashes.
#[inline]
pub(super) fn rule_length(text: &[u8]) -> Option<usize> {
    let length = text
        .iter()
        .position(|byte| !matches!(byte, b'-' | b'+' | b'=' | b'|' | b' ' | b'\r'))?;
    let is_drawn = text[..length]
        .windows(2)
        .any(|pair| matches!(pair, b"--" | b"=="));
    (is_drawn && text[length] == b'\n').then_some(length + 1)
}
