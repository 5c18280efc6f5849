//! The fast path of every text format.
//!
//! The records of a file nearly always differ only in their cells and in a few short values. The
//! bytes around those are a skeleton, learned from one record that was read in full. Another that
//! fits it has its cells at known places, and need not be split. Any that does not fit is.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};
use gridlint_text::{FEWEST_CELLS, Notation};

use crate::batch::{Content, Findings, RawEntry};

const WORD: usize = size_of::<u64>();

/// What some bytes of a record were found to be.
pub(super) enum Part {
    /// A whole board that needs no translating, with its field.
    Board(u32),
    /// Some cells of a classic board in this field, and whether they must be digits.
    Cells(u32, bool),
    Filler(Filler),
}

/// A value of no interest, whose length may vary.
#[derive(Clone, Copy)]
pub(super) struct Filler {
    pub is_number: bool,
    /// Whether it is of no interest only while it could not be a board.
    pub is_searched: bool,
}

/// Up to eight bytes that never change: their place, their mask and their value.
type Word = (usize, u64, u64);

/// A stretch of a record that has one length, and the filler after it.
#[derive(Default)]
struct Segment {
    length: usize,
    words: Vec<Word>,
    boards: Vec<Board>,
    filler: Option<Filler>,
}

struct Board {
    field: u32,
    /// The place of each run of its cells. All the runs have one length.
    places: Vec<usize>,
    run: usize,
    are_digits: bool,
}

pub(super) struct Skeleton {
    segments: Vec<Segment>,
    /// Whether a filler may have spaces, which are then no part of the syntax.
    allows_spaces: bool,
}

impl Skeleton {
    /// The skeleton of a record of one line, whose `parts` lie at these places in it.
    pub fn learn(record: &[u8], parts: Vec<(Range<usize>, Part)>) -> Option<Self> {
        let mut allows_spaces = true;
        let (mut segments, mut segment, mut at) = (Vec::new(), Segment::default(), 0);
        let end = (record.len()..record.len(), None);
        for (place, part) in parts
            .into_iter()
            .map(|(p, part)| (p, Some(part)))
            .chain([end])
        {
            let literal = record.get(at..place.start)?;
            allows_spaces &= !literal.contains(&b' ');
            literal.iter().for_each(|&byte| segment.add_literal(byte));
            at = place.end;
            match part {
                Some(Part::Board(field)) => segment.add_cells(field, place.len(), false, true),
                Some(Part::Cells(field, digits)) => {
                    segment.add_cells(field, place.len(), digits, false)
                }
                Some(Part::Filler(filler)) => {
                    segment.filler = Some(filler);
                    segments.push(std::mem::take(&mut segment));
                }
                None => segments.push(std::mem::take(&mut segment)),
            }
        }
        let is_one_line = memchr::memchr(b'\n', record) == Some(record.len().checked_sub(1)?);
        is_one_line.then_some(Self {
            segments,
            allows_spaces,
        })
    }

    /// Adds the records of `text` from `start` on for as long as they fit, and returns their end.
    pub fn skim(
        &self,
        text: &[u8],
        mut start: usize,
        line: &mut u64,
        notation: &Notation,
        findings: &mut Findings,
    ) -> usize {
        if let [segment] = &self.segments[..]
            && let ([Board { run: 81, .. }], [_]) = (&segment.boards[..], &segment.words[..])
        {
            return segment.skim_in_step(text, start, line, notation, findings);
        }
        loop {
            let (entries, copies) = (findings.entries.len(), findings.copies.len());
            let Some(end) = self.fit(text, start, *line, notation, findings) else {
                findings.entries.truncate(entries);
                findings.copies.truncate(copies);
                return start;
            };
            for entry in &mut findings.entries[entries..] {
                entry.record.end = end as u32;
            }
            (start, *line) = (end, *line + 1);
        }
    }

    #[inline(always)]
    fn fit(
        &self,
        text: &[u8],
        start: usize,
        line: u64,
        notation: &Notation,
        findings: &mut Findings,
    ) -> Option<usize> {
        let mut at = start;
        for segment in &self.segments {
            let bytes = segment.fitted(text, at)?;
            for board in &segment.boards {
                let (content, first, size) = match board.places[..] {
                    [place] => (
                        Content::InText,
                        at + place,
                        notation.plain_size(&bytes[place..][..board.run])?,
                    ),
                    _ => (
                        Content::Copied,
                        findings.copies.len(),
                        board.gather(bytes, notation, &mut findings.copies)?,
                    ),
                };
                let entry = RawEntry::new(content, first, size, board.field, line, start as u32..0);
                findings.entries.push(entry);
            }
            at += segment.length;
            if let Some(filler) = segment.filler {
                let length = dispatch!(Level::baseline(), simd => filler_length(simd, &text[at..], self.allows_spaces))?;
                let value = &text[at..at + length];
                let fits =
                    (length < FEWEST_CELLS || !filler.is_searched || notation.is_negligible(value))
                        && (!filler.is_number || is_plain_number(value));
                at += fits.then_some(length)?;
            }
        }
        Some(at)
    }
}

impl Segment {
    fn add_literal(&mut self, byte: u8) {
        if self
            .words
            .last()
            .is_none_or(|(place, ..)| self.length >= place + WORD)
        {
            self.words.push((self.length, 0, 0));
        }
        if let Some((place, mask, value)) = self.words.last_mut() {
            *mask |= 0xFF << (8 * (self.length - *place));
            *value |= u64::from(byte) << (8 * (self.length - *place));
        }
        self.length += 1;
    }

    fn add_cells(&mut self, field: u32, run: usize, are_digits: bool, is_whole: bool) {
        match self.boards.last_mut() {
            Some(board) if !is_whole && board.run == run && board.places.len() * run < 81 => {
                board.places.push(self.length);
                board.are_digits |= are_digits;
            }
            _ => self.boards.push(Board {
                field,
                places: vec![self.length],
                run,
                are_digits,
            }),
        }
        self.length += run;
    }

    /// The segment's bytes, if they start `at`. The last record of a text is too near its end.
    #[inline(always)]
    fn fitted<'t>(&self, text: &'t [u8], at: usize) -> Option<&'t [u8]> {
        let bytes = text.get(at..at + self.length + WORD)?;
        let differences = self
            .words
            .iter()
            .fold(0, |sum, &word| sum | differences(bytes, word));
        (differences == 0).then_some(bytes)
    }

    /// For records of one length that are a classic board and a line ending: first the test, and
    /// then the entries, each in a loop of its own.
    fn skim_in_step(
        &self,
        text: &[u8],
        start: usize,
        line: &mut u64,
        notation: &Notation,
        findings: &mut Findings,
    ) -> usize {
        let (board, word) = (&self.boards[0], self.words[0]);
        let (place, length, first_line) = (board.places[0], self.length, *line);
        let fits = |&at: &usize| {
            let bytes = text.get(at..at + length + WORD);
            let cells = bytes
                .filter(|bytes| differences(bytes, word) == 0)
                .and_then(|b| b[place..].first_chunk::<81>());
            cells.is_some_and(|cells| notation.plain_size(cells).is_some())
        };
        let count = (start..).step_by(length).take_while(fits).count();
        findings.entries.extend((0..count).map(|index| {
            let at = start + index * length;
            let record = at as u32..(at + length) as u32;
            RawEntry::new(
                Content::InText,
                at + place,
                9,
                board.field,
                first_line + index as u64,
                record,
            )
        }));
        *line += count as u64;
        start + count * length
    }
}

impl Board {
    /// Appends the cells, and gives the size if they are a plain board.
    #[inline(always)]
    fn gather(&self, bytes: &[u8], notation: &Notation, copies: &mut Vec<u8>) -> Option<usize> {
        let mut cells = [0; 81];
        match self.run {
            1 => {
                (cells.iter_mut().zip(&self.places)).for_each(|(cell, &place)| *cell = bytes[place])
            }
            _ => {
                for (row, &place) in cells.as_chunks_mut::<9>().0.iter_mut().zip(&self.places) {
                    *row = *bytes[place..].first_chunk()?;
                }
            }
        }
        copies.extend_from_slice(&cells);
        notation
            .plain_size(&cells)
            .filter(|_| !(self.are_digits && cells.contains(&b'.')))
    }
}

#[inline(always)]
fn differences(bytes: &[u8], (place, mask, value): Word) -> u64 {
    let word = bytes[place..]
        .first_chunk()
        .map_or(0, |word| u64::from_le_bytes(*word));
    word & mask ^ value
}

/// How many bytes at the start could be no part of any format's syntax. Lengths vary, so a loop over
/// the bytes would be mispredicted at each end.
#[inline(always)]
fn filler_length<S: Simd>(simd: S, text: &[u8], allows_spaces: bool) -> Option<usize> {
    let mut length = 0;
    loop {
        let bytes = u8x16::load_array_ref(simd, text[length..].first_chunk()?);
        let is_filler = (bytes - b'-').simd_le(b'9' - b'-')
            | ((bytes | 0x20) - b'a').simd_le(b'z' - b'a')
            | bytes.simd_eq(b'_')
            | bytes.simd_eq(if allows_spaces { b' ' } else { b'_' });
        let run = is_filler.to_bitmask().trailing_ones() as usize;
        length += run;
        if run < 16 {
            return Some(length);
        }
    }
}

/// Whether every format would take it for a number.
fn is_plain_number(text: &[u8]) -> bool {
    let is_digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    (is_digits(text) || text.splitn(2, |&byte| byte == b'.').all(is_digits))
        && !matches!(text, [b'0', b'0'..=b'9', ..])
}
