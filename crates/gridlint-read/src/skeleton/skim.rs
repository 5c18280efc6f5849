//! Taking the records that fit a skeleton.
//!
//! Each step is done for a run of records before the next, so that its loop is short and its branches
//! go one way.

use std::ops::Range;

use fearless_simd::Simd;
use gridlint_text::Notation;

use super::template::Template;
use super::{Cells, Skeleton};
use crate::findings::{Content, Findings, RawEntry};

/// Enough records to make a loop worth starting, and few enough to stay in the nearest cache.
const LONGEST_RUN: usize = 64;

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
    /// Adds the records at the cursor for as long as they fit, and counts them.
    ///
    /// `starts` is room for where the segments of a run start.
    #[inline(always)]
    pub(super) fn skim<S: Simd>(
        &self,
        simd: S,
        cursor: &mut Cursor<'_>,
        starts: &mut Vec<usize>,
        findings: &mut Findings,
    ) -> u64 {
        let mut count = 0;
        match &self.stride {
            Some(stride) if cursor.is_kept => {
                count = self.skim_in_step(simd, stride, cursor, findings)
            }
            _ if self.could_be_row => {}
            // Runs grow, so that little is located in vain where records often do not fit.
            _ => loop {
                let wanted = (count + 1).min(LONGEST_RUN);
                self.locate(simd, cursor, wanted, starts);
                let segments = self.count_fitting(simd, cursor, starts) * self.segments.len();
                let added = self.add(simd, cursor, &starts[..=segments], findings);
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
        for (index, segment) in self.segments.iter().enumerate() {
            let (template, start_of) = (&segment.template, |record| starts[record * width + index]);
            for record in 0..count * usize::from(template.len() > 0) {
                if !template.fits(simd, &text[start_of(record)..]) {
                    count = record;
                    break;
                }
            }
            let Some(filler) = &segment.filler else {
                continue;
            };
            for record in 0..count {
                let start = start_of(record) + template.len();
                let length = starts[record * width + index + 1] - start;
                if !filler.fits(simd, &text[start..], length, cursor.notation) {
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
        let Findings {
            entries, copies, ..
        } = findings;
        let (width, text, is_kept) = (self.segments.len(), cursor.text, cursor.is_kept);
        let (first, each) = (entries.len(), self.board_count);
        let mut count = (starts.len() - 1) / width;
        entries.resize(first + count * each, RawEntry::NONE);
        let boards = (self.segments.iter().enumerate())
            .flat_map(|(index, segment)| segment.boards.iter().map(move |board| (index, board)));
        for (number, (index, board)) in boards.enumerate() {
            let (model, records) = (board.entry.clone(), entries[first..].chunks_exact_mut(each));
            let is_unchanged = is_kept
                && matches!(&board.cells, Cells::Together(_, own) if own.needs_no_translating());
            for (record, entries) in records.enumerate().take(count) {
                let starts = &starts[record * width..][..=width];
                let (content, start) = match &board.cells {
                    Cells::Plain(cells) if is_kept => {
                        (Content::InText, starts[index] + cells.start)
                    }
                    Cells::Together(cells, alphabet)
                        if is_unchanged
                            && alphabet.has_all(simd, &text[starts[index]..][cells.clone()]) =>
                    {
                        (Content::InText, starts[index] + cells.start)
                    }
                    cells => match cells.copy(simd, &text[starts[index]..], copies) {
                        Some(start) => (Content::Copied, start),
                        None => {
                            count = record;
                            break;
                        }
                    },
                };
                let line = cursor.line + record as u64 * self.lines;
                let bytes = is_kept.then(|| self.record(starts[0]..starts[width]));
                entries[number] = model.moved(content, start, line, bytes.unwrap_or_default());
            }
        }
        entries.truncate(first + count * each);
        cursor.at = starts[count * width];
        cursor.line += count as u64 * self.lines;
        count
    }

    /// For records of one length with one plain board, which need not be located.
    #[inline(always)]
    fn skim_in_step<S: Simd>(
        &self,
        simd: S,
        stride: &Template,
        cursor: &mut Cursor<'_>,
        findings: &mut Findings,
    ) -> usize {
        let (segment, text) = (&self.segments[0], &cursor.text[cursor.at..]);
        let (single, length) = (&segment.template, segment.template.len());
        if !single.fits(simd, text) {
            return 0;
        }
        let strode = stride.repeats(simd, text) * stride.len();
        let mut count = strode / length + single.repeats(simd, &text[strode..]);
        if let (true, Cells::Plain(cells)) = (self.could_be_row, &segment.boards[0].cells) {
            let line = |index: usize| &text[index * length..][cells.clone()];
            count = cursor.notation.count_sure_lines(count, line);
        }
        let (model, record) = (
            &segment.boards[0].entry,
            self.record(cursor.at..cursor.at + length),
        );
        let start = cursor.at + model.start as usize;
        let first = model.moved(Content::InText, start, cursor.line, record);
        findings.add_series(first, count, length, self.lines);
        cursor.at += count * length;
        cursor.line += count as u64 * self.lines;
        count
    }

    #[inline(always)]
    fn record(&self, bytes: Range<usize>) -> Range<u32> {
        (bytes.start + self.margins.0) as u32..(bytes.end - self.margins.1) as u32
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
