//! The fast path of every text format.
//!
//! The records of a file nearly always differ only in their cells and in a few short values. The
//! bytes around those are a skeleton, learned from one record that was read in full. Another that
//! fits it has its cells at known places, and need not be split. Any that does not fit is.

mod alphabet;
mod filler;
mod lesson;
mod repertoire;
mod template;

use std::ops::Range;

use fearless_simd::Simd;
use gridlint_text::{Notation, Spelling};

use crate::batch::{Content, Findings, RawEntry};
pub(crate) use alphabet::Alphabet;
use filler::Filler;
pub(crate) use filler::{Syntax, Unread};
pub(crate) use lesson::Lesson;
pub(crate) use repertoire::{Example, Repertoire};
use template::Template;

struct Skeleton {
    segments: Vec<Segment>,
    lines: u64,
    skipped_lines: u64,
    /// The bytes at its start and at its end that are no part of an entry's record.
    margins: (usize, usize),
}

/// A stretch of a record that has one length, and the filler after it.
#[derive(Default)]
struct Segment {
    template: Template,
    boards: Vec<Board>,
    filler: Option<Filler>,
}

struct Board {
    field: String,
    spelling: Spelling,
    /// What the entry would be in a record that starts a text, on its first line.
    entry: RawEntry,
    cells: Cells,
}

enum Cells {
    /// They lie together and need no translating, so the template has checked them.
    Plain(Range<usize>),
    Together(Range<usize>, Alphabet),
    /// With no alphabet if they need no translating.
    Apart(Vec<u16>, Option<Alphabet>),
}

/// A text, and how far it has been read.
pub(crate) struct Cursor<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// Counted as entries count them.
    pub line: u64,
    /// Whether it is the batch's own text, so that entries may point into it.
    pub is_kept: bool,
    pub notation: &'a Notation,
}

impl Skeleton {
    fn boards_mut(&mut self) -> impl Iterator<Item = &mut Board> {
        (self.segments.iter_mut()).flat_map(|segment| &mut segment.boards)
    }

    /// Numbers the fields and spellings as these findings do.
    fn enrol(&mut self, findings: &mut Findings) {
        for board in self.boards_mut() {
            board.entry.field = findings.field(&board.field);
            board.entry.spelling = findings.spelling(&board.spelling);
            findings.sizes |= 1 << board.entry.size;
        }
    }

    /// Adds the records at the cursor for as long as they fit, and counts them.
    #[inline(always)]
    fn skim<S: Simd>(&self, simd: S, cursor: &mut Cursor<'_>, findings: &mut Findings) -> u64 {
        let count = match &self.segments[..] {
            [only] if cursor.is_kept && only.boards.len() == 1 && only.is_plain() => {
                self.skim_in_step(simd, only, cursor, findings)
            }
            _ => self.skim_one_by_one(simd, cursor, findings),
        };
        findings.skipped_lines += count * self.skipped_lines;
        count
    }

    #[inline(always)]
    fn skim_one_by_one<S: Simd>(
        &self,
        simd: S,
        cursor: &mut Cursor<'_>,
        findings: &mut Findings,
    ) -> u64 {
        let mut count = 0;
        loop {
            let (entries, copies) = (findings.entries.len(), findings.copies.len());
            let Some(end) = self.fit(simd, cursor, findings) else {
                findings.entries.truncate(entries);
                findings.copies.truncate(copies);
                return count;
            };
            if cursor.is_kept {
                for entry in &mut findings.entries[entries..] {
                    entry.record = self.record(cursor.at..end);
                }
            }
            (cursor.at, cursor.line, count) = (end, cursor.line + self.lines, count + 1);
        }
    }

    /// Adds the entries of one record, and returns its end.
    #[inline(always)]
    fn fit<S: Simd>(&self, simd: S, cursor: &Cursor<'_>, findings: &mut Findings) -> Option<usize> {
        let mut at = cursor.at;
        for segment in &self.segments {
            let bytes = segment.template.fitted(simd, &cursor.text[at..])?;
            for board in &segment.boards {
                let (content, start) = match &board.cells {
                    Cells::Plain(cells) if cursor.is_kept => (Content::InText, at + cells.start),
                    cells => (
                        Content::Copied,
                        cells.copy(simd, bytes, &mut findings.copies)?,
                    ),
                };
                let entry = board.entry.moved(content, start, cursor.line, 0..0);
                findings.entries.push(entry);
            }
            at += bytes.len();
            if let Some(filler) = &segment.filler {
                at += filler.measure(simd, &cursor.text[at..], cursor.notation)?;
            }
        }
        Some(at)
    }

    /// For records of one length with one plain board: first the test, and then the entries, each in
    /// a loop of its own.
    #[inline(always)]
    fn skim_in_step<S: Simd>(
        &self,
        simd: S,
        segment: &Segment,
        cursor: &mut Cursor<'_>,
        findings: &mut Findings,
    ) -> u64 {
        let (start, line, length) = (cursor.at, cursor.line, segment.template.len());
        let count = segment.template.repeats(simd, &cursor.text[start..]);
        let (model, lines) = (segment.boards[0].entry.clone(), self.lines);
        let record = self.record(start..start + length);
        findings.entries.extend((0..count).map(|index| {
            let (shift, line) = ((index * length) as u32, line + index as u64 * lines);
            let first = start + (shift + model.start) as usize;
            model.moved(
                Content::InText,
                first,
                line,
                record.start + shift..record.end + shift,
            )
        }));
        (cursor.at, cursor.line) = (start + count * length, line + count as u64 * lines);
        count as u64
    }

    #[inline(always)]
    fn record(&self, bytes: Range<usize>) -> Range<u32> {
        (bytes.start + self.margins.0) as u32..(bytes.end - self.margins.1) as u32
    }
}

impl Segment {
    fn is_plain(&self) -> bool {
        (self.boards.iter()).all(|board| matches!(board.cells, Cells::Plain(_)))
    }
}

impl Cells {
    /// Appends them as `Board::parse` takes them, and says where, if all are cells.
    #[inline(always)]
    fn copy<S: Simd>(&self, simd: S, bytes: &[u8], copies: &mut Vec<u8>) -> Option<usize> {
        let start = copies.len();
        match self {
            Self::Plain(cells) | Self::Together(cells, _) => {
                copies.extend_from_slice(&bytes[cells.clone()]);
            }
            Self::Apart(places, _) => {
                let cell = |&place: &u16| bytes.get(usize::from(place)).copied().unwrap_or(0);
                copies.extend(places.iter().map(cell));
            }
        }
        match self {
            Self::Plain(_) | Self::Apart(_, None) => Some(start),
            Self::Together(_, alphabet) | Self::Apart(_, Some(alphabet)) => {
                (alphabet.translate(simd, &mut copies[start..])).then_some(start)
            }
        }
    }
}
