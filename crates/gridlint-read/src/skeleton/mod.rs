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

/// A longer record is mostly something else than boards. Places in it must fit 16 bits too.
const LONGEST_RECORD: usize = 16 << 10;
/// Enough records to make a loop worth starting, and few enough to stay in the nearest cache.
const LONGEST_RUN: usize = 64;

struct Skeleton {
    segments: Vec<Segment>,
    board_count: usize,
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
    ///
    /// Each step is taken for a run of records before the next, so that its loop is short and its
    /// branches go one way. `starts` is room for where the segments of such a run start.
    #[inline(always)]
    fn skim<S: Simd>(
        &self,
        simd: S,
        cursor: &mut Cursor<'_>,
        starts: &mut Vec<usize>,
        findings: &mut Findings,
    ) -> u64 {
        let mut count = 0;
        match &self.segments[..] {
            [only] if cursor.is_kept && only.boards.len() == 1 && only.is_plain() => {
                count = self.skim_in_step(simd, only, cursor, findings);
            }
            // Runs grow, so that little is located in vain where records often do not fit.
            _ => loop {
                let wanted = (count + 1).min(LONGEST_RUN);
                self.locate(simd, cursor, wanted, starts);
                let fitting = self.count_fitting(simd, cursor, starts);
                let added = self.add(
                    simd,
                    cursor,
                    &starts[..=fitting * self.segments.len()],
                    findings,
                );
                count += added;
                if added < wanted {
                    break;
                }
            },
        }
        findings.unparsed_records += count as u64;
        findings.skipped_lines += count as u64 * self.skipped_lines;
        count as u64
    }

    /// Lists where each segment of up to so many records would start, and where the last would end.
    #[inline(always)]
    fn locate<S: Simd>(&self, simd: S, cursor: &Cursor<'_>, most: usize, starts: &mut Vec<usize>) {
        let (text, mut at, width) = (cursor.text, cursor.at, self.segments.len());
        starts.resize(most * width + 1, 0);
        starts[0] = at;
        for (count, ends) in starts[1..].chunks_exact_mut(width).enumerate() {
            for (segment, end) in self.segments.iter().zip(ends) {
                at += segment.template.len();
                let length = match (text.get(at..), &segment.filler) {
                    (Some(rest), Some(filler)) => filler.length(simd, rest),
                    (rest, _) => rest.and(Some(0)),
                };
                let Some(length) = length else {
                    return starts.truncate(count * width + 1);
                };
                at += length;
                *end = at;
            }
        }
    }

    /// How many of the first records that were located do fit.
    #[inline(always)]
    fn count_fitting<S: Simd>(&self, simd: S, cursor: &Cursor<'_>, starts: &[usize]) -> usize {
        let (text, width) = (cursor.text, self.segments.len());
        let mut count = (starts.len() - 1) / width;
        for (
            index,
            Segment {
                template, filler, ..
            },
        ) in self.segments.iter().enumerate()
        {
            let start = |record: usize| starts[record * width + index];
            for record in 0..count * usize::from(template.len() > 0) {
                if !template.fits(simd, &text[start(record)..]) {
                    count = record;
                    break;
                }
            }
            let Some(filler) = filler else {
                continue;
            };
            for record in 0..count {
                let (start, end) = (
                    start(record) + template.len(),
                    starts[record * width + index + 1],
                );
                if !filler.fits(simd, &text[start..], end - start, cursor.notation) {
                    count = record;
                    break;
                }
            }
        }
        count
    }

    /// Adds the entries of records that fit, up to one with a byte that is no cell, and counts them.
    #[inline(always)]
    fn add<S: Simd>(
        &self,
        simd: S,
        cursor: &mut Cursor<'_>,
        starts: &[usize],
        findings: &mut Findings,
    ) -> usize {
        let (width, text, is_kept) = (self.segments.len(), cursor.text, cursor.is_kept);
        let mut count = (starts.len() - 1) / width;
        let boards = self.segments.iter().enumerate();
        let boards = boards
            .flat_map(|(index, segment)| segment.boards.iter().map(move |board| (index, board)));
        let (first, each) = (findings.entries.len(), self.board_count);
        findings
            .entries
            .resize(first + count * each, RawEntry::NONE);
        for (number, (index, board)) in boards.enumerate() {
            let (model, entries) = (board.entry.clone(), &mut findings.entries[first..]);
            for (record, entries) in entries.chunks_exact_mut(each).enumerate().take(count) {
                let starts = &starts[record * width..][..=width];
                let (content, start) = match &board.cells {
                    Cells::Plain(cells) if is_kept => {
                        (Content::InText, starts[index] + cells.start)
                    }
                    cells => match cells.copy(simd, &text[starts[index]..], &mut findings.copies) {
                        Some(start) => (Content::Copied, start),
                        None => {
                            count = record;
                            break;
                        }
                    },
                };
                let bytes = if is_kept {
                    self.record(starts[0]..starts[width])
                } else {
                    0..0
                };
                entries[number] = model.moved(
                    content,
                    start,
                    cursor.line + record as u64 * self.lines,
                    bytes,
                );
            }
        }
        findings.entries.truncate(first + count * each);
        (cursor.at, cursor.line) = (
            starts[count * width],
            cursor.line + count as u64 * self.lines,
        );
        count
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
    ) -> usize {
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
        count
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
