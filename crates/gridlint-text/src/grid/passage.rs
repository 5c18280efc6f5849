//! Boards in text of many lines: on one line each, or as grids.

use std::ops::Range;

use super::divide::{self, Gap, Held};
use super::found::{Arrangement, Found, Kind, Lead, Medium};
use super::row::{Line, Row, Tail};
use super::{line, plain, prose, sort, tidy, token};
use crate::cells::Slot;
use crate::thresholds::{CLASSIC, CLASSIC_CELLS, SMALLEST, WIDEST_ROW};
use crate::{Flaw, Notation};

/// Boards with nothing between them wait until their rows are known to add up, but not for ever.
const MOST_ROWS_HELD: usize = 8192;

type Report<'r> = &'r mut dyn FnMut(Found);

/// A text, and how far it has been read.
pub struct Passage<'a> {
    text: &'a [u8],
    notation: &'a Notation,
    medium: Medium,
    at: usize,
    line: u64,
    /// Rows whose grids may not have ended.
    held: Vec<Held>,
}

/// How much of `text`, which is whole lines of a file, reads the same whatever follows it.
///
/// If its writer `is_waiting` for an answer, a grid with all its rows counts as ended.
pub fn settled_length(text: &[u8], notation: &Notation, is_waiting: bool) -> usize {
    // Reading may start anywhere: from the first line that leaves no rows open, it is right.
    let mut reach = 2 * CLASSIC_CELLS;
    loop {
        let mut passage = Passage::new(text, notation, Medium::File);
        passage.at = memchr::memrchr(b'\n', &text[..text.len().saturating_sub(reach)])
            .map_or(0, |at| at + 1);
        let mut is_in_step = passage.at == 0;
        while passage.at < text.len() {
            let mut has_found = false;
            passage.step(&mut |found| has_found |= !matches!(found.kind, Kind::Rule));
            is_in_step |= has_found && passage.held.len() <= 1;
        }
        if is_in_step {
            let open = passage.held.first().map(|held| held.bytes.start);
            let mut is_whole = is_waiting;
            if is_waiting
                && passage
                    .held
                    .first()
                    .is_some_and(|held| held.row.span() <= WIDEST_ROW)
            {
                passage.close(&mut |found| {
                    is_whole &=
                        matches!(found.kind, Kind::Board | Kind::Near(Flaw::RowLength { .. }))
                });
            }
            return open.filter(|_| !is_whole).unwrap_or(text.len());
        }
        reach *= 2;
    }
}

/// The parts of a text between its plain sentences, from the last to the first. Each can be read alone.
///
/// The last line always belongs to a part, since a reply may break off in it.
pub(crate) fn parts_from_end<'a>(
    text: &'a [u8],
    notation: &'a Notation,
) -> impl Iterator<Item = &'a [u8]> {
    let endings = memchr::memrchr_iter(b'\n', text.trim_ascii_end());
    let starts = endings.clone().skip(1).map(|ending| ending + 1).chain([0]);
    let lines = starts.zip(endings).map(|(start, ending)| start..ending + 1);
    let sentences = lines.filter(|line| prose::is_prose(&text[line.clone()], notation));
    sentences
        .chain([Range::default()])
        .scan(text.len(), |end, sentence| {
            Some(&text[sentence.end..std::mem::replace(end, sentence.start)])
        })
}

impl<'a> Passage<'a> {
    /// At the start of the text.
    pub fn new(text: &'a [u8], notation: &'a Notation, medium: Medium) -> Self {
        Self {
            text,
            notation,
            medium,
            at: 0,
            line: 0,
            held: Vec::new(),
        }
    }

    /// Reports what each line is a part of, in order, unless it is blank or a grid's rule.
    pub fn read_all(mut self, report: Report<'_>) {
        while self.read_on(report) {}
    }

    /// Reads a line or a grid, and says whether there is more.
    #[inline]
    pub fn read_on(&mut self, report: Report<'_>) -> bool {
        if self.at < self.text.len() {
            self.step(report);
            return true;
        }
        self.close(report);
        false
    }

    /// The bytes and the lines that have been read, if no rows of them are open.
    #[inline]
    pub fn settled(&self) -> Option<(usize, u64)> {
        self.held.is_empty().then_some((self.at, self.line))
    }

    /// Passes over what the caller has read by itself, from a [settled](Self::settled) place.
    #[inline]
    pub fn skip(&mut self, bytes: usize, lines: u64) {
        (self.at, self.line) = (self.at + bytes, self.line + lines);
    }

    /// The line that starts here, with its ending.
    fn line_at(&self, start: usize) -> Range<usize> {
        start
            ..memchr::memchr(b'\n', &self.text[start..])
                .map_or(self.text.len(), |length| start + length + 1)
    }

    fn step(&mut self, report: Report<'_>) {
        if self.held.len() <= 1 && self.read_plain_grid(report) {
            return;
        }
        let (line, bytes) = (self.line, self.line_at(self.at));
        self.skip(bytes.len(), 1);
        if self.is_prose(bytes.clone()) {
            self.close(report);
            let is_comment = self.medium == Medium::File && self.text[bytes.start] == b'#';
            return report(Found {
                line,
                bytes,
                ..Found::of(if is_comment {
                    Kind::Comment(false)
                } else {
                    Kind::Prose
                })
            });
        }
        // One row is no grid, and replies have many between their sentences.
        let is_alone =
            self.medium == Medium::Reply && self.held.is_empty() && self.at == self.text.len();
        let (kind, found) = self.read_line(bytes.clone(), !is_alone);
        match kind {
            Line::Blank => self.widen_gap(Gap::Blanks(1), report),
            Line::Rule if !self.held.is_empty() => self.widen_gap(Gap::Rules(1), report),
            Line::Row(row) => self.hold(
                Held {
                    row,
                    line,
                    bytes,
                    gap_after: Gap::None,
                },
                report,
            ),
            Line::Rule | Line::Other => {
                self.close(report);
                found.into_iter().for_each(|one| {
                    report(Found {
                        line,
                        bytes: bytes.clone(),
                        ..one
                    })
                });
            }
        }
    }

    /// Whether a line is plainly words. A reply may break off in the few cells of its last line.
    #[inline]
    fn is_prose(&self, bytes: Range<usize>) -> bool {
        let may_be_cut =
            self.medium == Medium::Reply && self.text[bytes.end..].trim_ascii_start().is_empty();
        !may_be_cut && prose::is_prose(&self.text[bytes], self.notation)
    }

    /// Whether a line can be no part of a grid of this size.
    #[inline]
    fn is_title(&self, bytes: Range<usize>, size: usize) -> bool {
        self.is_prose(bytes.clone())
            || match self.read_line(bytes, true).0 {
                Line::Row(row) => row.is_title_for(size),
                line => matches!(line, Line::Other),
            }
    }

    /// Reads a plain grid, if a blank line or a title ends it.
    #[inline]
    fn read_plain_grid(&mut self, report: Report<'_>) -> bool {
        let Some((mut found, mut lines)) = plain::grid(&self.text[self.at..], self.notation) else {
            return false;
        };
        // A title may be held as a row, for the date or the number in it.
        if !self
            .held
            .iter()
            .all(|held| held.row.is_title_for(found.size))
        {
            return false;
        }
        (found.line, found.bytes) = (self.line, self.at..self.at + found.bytes.end);
        let mut end = found.bytes.end;
        while let Some(frame) = plain::rule_length(&self.text[end..]) {
            (end, lines) = (end + frame, lines + 1);
        }
        match &self.text[end..] {
            [b'\n', ..] => (end, lines) = (end + 1, lines + 1),
            [b'\r', b'\n', ..] => (end, lines) = (end + 2, lines + 1),
            [] if self.medium != Medium::File => {}
            [b'`', b'`', b'`'] | [b'`', b'`', b'`', b'\n', ..] => {}
            _ if self.is_title(self.line_at(end), found.size) => {}
            _ => return false,
        }
        self.close(report);
        self.skip(end - self.at, lines);
        report(found);
        true
    }

    fn read_line(&self, bytes: Range<usize>, may_be_row: bool) -> (Line, Vec<Found>) {
        sort::line(&self.text[bytes], may_be_row, self.notation, self.medium)
    }

    fn widen_gap(&mut self, gap: Gap, report: Report<'_>) {
        if let Some(last) = self.held.last_mut() {
            last.gap_after = last.gap_after.and(gap);
            if gap == Gap::Blanks(1) && self.ends_in_square() {
                self.close(report);
            }
        }
    }

    /// Whether the last rows make a square by themselves, and so are no band of a larger grid.
    fn ends_in_square(&self) -> bool {
        let mut rows = self.held.iter().rev();
        let Some(last) = rows.next() else {
            return false;
        };
        let span = last.row.span();
        let inside = rows
            .take(span + WIDEST_ROW)
            .take_while(|held| held.gap_after < Gap::Change && held.row.span() <= span);
        let mut rows = inside
            .chain([last])
            .map(|held| &held.row)
            .filter(|row| row.drawn_with().is_none());
        let count = rows.clone().count();
        // Where every row has its cells written out, spaces and empty fields are no blanks of a wider grid.
        let written = |row: &Row| {
            row.slots
                .iter()
                .filter(|&&slot| slot != Slot::EMPTY)
                .count()
        };
        span.min(count) >= SMALLEST && (count >= span || rows.all(|row| written(row) == count))
    }

    fn hold(&mut self, held: Held, report: Report<'_>) {
        // Words start a grid, unless they lead every row, as where a program adds one at a time.
        let is_next_statement = |last: &Held| {
            self.medium == Medium::File
                && last.row.lead == held.row.lead
                && last.gap_after == Gap::None
                && last.row.slots.len() == held.row.slots.len()
        };
        if held.row.lead >= Lead::Words && !self.held.last().is_some_and(is_next_statement) {
            self.close(report);
        }
        let closes_board = held.row.tail == Tail::Closers;
        self.held.push(held);
        if closes_board {
            self.close(report);
        } else if self.held.len() == MOST_ROWS_HELD {
            self.release_half(report);
        }
    }

    /// Reports the whole boards in about the first half of the rows.
    fn release_half(&mut self, report: Report<'_>) {
        let (rows, mut count) = (divide::without_decoration(self.held.clone()), 0);
        while count < rows.len() / 2 {
            let (length, size) = divide::first_group(&rows[count..], self.notation);
            count += length.min((rows.len() / 2).next_multiple_of(size));
        }
        let line = rows.get(count).filter(|_| count > 0).map(|held| held.line);
        let at = line.map_or(MOST_ROWS_HELD, |line| {
            self.held.partition_point(|held| held.line < line)
        });
        let later = self.held.split_off(at.max(MOST_ROWS_HELD / SMALLEST));
        self.close(report);
        self.held = later;
    }

    /// No more rows follow.
    fn close(&mut self, report: Report<'_>) {
        if self.held.is_empty() {
            return;
        }
        let rows = divide::without_decoration(std::mem::take(&mut self.held));
        let mut place = |(found, rows): divide::Part<'_>| match found {
            Some(found) => report(Found {
                line: rows[0].line,
                bytes: rows[0].bytes.start..rows[rows.len() - 1].bytes.end,
                arrangement: Arrangement::Grid,
                ..found
            }),
            None => {
                for Held { line, bytes, .. } in rows {
                    let found = self.read_line(bytes.clone(), false).1.into_iter();
                    found.for_each(|one| {
                        report(Found {
                            line: *line,
                            bytes: bytes.clone(),
                            ..one
                        })
                    });
                }
            }
        };
        match self.unwrapped(&rows) {
            Some(board) => place((Some(board), &rows)),
            None => divide::divide(&rows, self.notation, &mut place),
        }
    }

    /// A board whose lines break anywhere but at its rows, as a pretty-printer leaves it.
    fn unwrapped(&self, rows: &[Held]) -> Option<Found> {
        let size = self.notation.size.unwrap_or(CLASSIC);
        let cells = rows
            .iter()
            .flat_map(|held| &*held.row.slots)
            .filter(|&&slot| slot != Slot::EMPTY);
        if rows.len().abs_diff(size) < SMALLEST / 2 + usize::from(size >= CLASSIC)
            || cells.count() != size * size
        {
            return None;
        }
        let text = tidy::tidy(
            &self.text[rows[0].bytes.start..rows[rows.len() - 1].bytes.end],
            self.notation,
        );
        let mut found = line::find(
            &token::split(&text, self.notation).0,
            self.notation,
            Medium::Value,
        );
        found
            .pop()
            .filter(|last| found.is_empty() && last.is_board() && last.size == size)
    }
}
