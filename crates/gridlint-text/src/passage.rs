//! Boards in text of many lines: on one line each, or as grids.

use std::ops::Range;

use crate::bystanders::{is_comment, is_plainly_a_figure};
use crate::grid::{self, Gap, Held, Part};
use crate::nearly::{BOARD_OR_ROW, CLASSIC, MOST_ROWS_HELD, SMALLEST, WIDEST_ROW};
use crate::row::{self, Line, Row};
use crate::slot::Slot;
use crate::{Flaw, Found, Kind, Notation, Puzzle, line, token, trim};

/// Reports what each line of `text` is a part of, in order, unless it is blank or a grid's rule.
///
/// Where `has_comments` is false, as in a reply, `#` starts a heading.
pub fn find_in_passage(
    text: &[u8],
    notation: &Notation,
    has_comments: bool,
    report: &mut dyn FnMut(Found),
) {
    let mut finder = Finder::new(text, notation, has_comments);
    finder.read_from(0, report);
    finder.close(report);
}

/// Reports as [`find_in_passage`] does, up to the first line that has ended a board and leaves no
/// rows open. Returns the end of that line, if there is one. What follows can be read by itself.
pub fn find_first_in_passage(
    text: &[u8],
    notation: &Notation,
    report: &mut dyn FnMut(Found),
) -> Option<usize> {
    let (mut finder, mut has_board) = (Finder::new(text, notation, true), false);
    for (line, bytes) in lines(text, 0) {
        finder.push(line, bytes.clone(), &mut |found| {
            has_board |= found.is_meant();
            report(found);
        });
        if has_board && finder.held.is_empty() {
            return Some(bytes.end);
        }
    }
    finder.close(report);
    None
}

/// The number and the bytes of each line from `start` on.
fn lines(text: &[u8], mut start: usize) -> impl Iterator<Item = (u64, Range<usize>)> {
    (0..).map_while(move |line| {
        let length = memchr::memchr(b'\n', &text[start..]);
        let end = length.map_or(text.len(), |length| start + length + 1);
        (start < end).then_some((line, std::mem::replace(&mut start, end)..end))
    })
}

/// How much of `text`, which is whole lines, reads the same whatever follows it.
///
/// If its writer `is_waiting` for an answer, a grid with all its rows counts as ended.
pub fn settled_length(text: &[u8], notation: &Notation, is_waiting: bool) -> usize {
    // Reading may start anywhere: from the first line that ends all grids, it is right.
    let mut reach = 2 * CLASSIC * CLASSIC;
    loop {
        let before = &text[..text.len().saturating_sub(reach)];
        let start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        let mut finder = Finder::new(text, notation, true);
        finder.read_from(start, &mut drop);
        if finder.has_closed || start == 0 {
            let open = finder
                .held
                .first()
                .filter(|_| !(is_waiting && finder.is_whole()));
            return open.map_or(text.len(), |held| held.bytes.start);
        }
        reach *= 3;
    }
}

struct Finder<'a> {
    text: &'a [u8],
    notation: &'a Notation,
    has_comments: bool,
    /// Rows whose grids may not have ended.
    held: Vec<Held>,
    has_closed: bool,
}

impl<'a> Finder<'a> {
    fn new(text: &'a [u8], notation: &'a Notation, has_comments: bool) -> Self {
        Self {
            text,
            notation,
            has_comments,
            held: Vec::new(),
            has_closed: false,
        }
    }

    fn read_from(&mut self, start: usize, report: &mut dyn FnMut(Found)) {
        for (line, bytes) in lines(self.text, start) {
            self.push(line, bytes, report);
        }
    }

    fn tidy(&self, bytes: Range<usize>) -> std::borrow::Cow<'a, [u8]> {
        let text = &self.text[bytes];
        let ending = text
            .iter()
            .rev()
            .take_while(|b| b"\r\n".contains(b))
            .count();
        trim::tidy(&text[..text.len() - ending], self.notation)
    }

    fn push(&mut self, line: u64, bytes: Range<usize>, report: &mut dyn FnMut(Found)) {
        if let Some(all) = self.read_puzzles(&self.text[bytes.clone()]) {
            self.close(report);
            return self.report_line(line, bytes, Some(all), report);
        }
        let text = self.tidy(bytes.clone());
        if let Some(board) = Found::plain(&text, self.notation) {
            self.close(report);
            return report(Found {
                line,
                bytes,
                ..board
            });
        }
        let is_comment = self.has_comments && is_comment(&text);
        let could_be_board = !is_comment
            && text
                .iter()
                .filter(|&&b| token::is_in_token(b) || b == b'"' || b == b'\'')
                .count()
                >= BOARD_OR_ROW;
        let tokens = if could_be_board {
            token::split(&text, self.notation)
        } else {
            Vec::new()
        };
        let found = line::find(&tokens, self.notation);
        let kind = match self.are_no_row(&found, &tokens) {
            true => Line::Other,
            false => row::read(&text, &tokens, self.notation),
        };
        // A wall may be drawn with `#`.
        let is_walled = !is_comment || text.trim_ascii().ends_with(b"#");
        match kind {
            Line::Blank => self.widen_gap(Gap::Blanks(1), report),
            Line::Rule if is_walled && !self.held.is_empty() => {
                self.widen_gap(Gap::Rules(1), report)
            }
            Line::Rule if !is_comment => report(Found {
                line,
                bytes,
                ..Found::new(Kind::Rule, 0)
            }),
            Line::Row(row) if is_walled && !self.is_no_row(&row, &found, &text) => {
                self.hold(row, line, bytes, report);
            }
            _ => {
                self.close(report);
                self.report_line(line, bytes, Some(found).filter(|_| could_be_board), report);
            }
        }
    }

    /// The puzzles of a line that has any, and then any other boards on it.
    fn read_puzzles(&self, text: &[u8]) -> Option<Vec<Found>> {
        let (puzzles, rest) = Puzzle::all_in(text, &self.notation.rulebook)?;
        if self.has_comments && is_comment(text) {
            return Some(vec![Found::new(Kind::Comment(true), 0)]);
        }
        let others = self.read_line(&trim::tidy(rest.trim_ascii(), self.notation));
        let is_among_words = others.iter().any(|other| other.is_among_words)
            || (!others.iter().any(Found::is_meant) && rest.iter().any(u8::is_ascii_alphabetic));
        let puzzles = puzzles.into_iter().map(|puzzle| Found {
            is_among_words,
            ..Found::puzzle(puzzle)
        });
        Some(
            puzzles
                .chain(others.into_iter().filter(Found::is_meant))
                .collect(),
        )
    }

    /// Whether what is on a line is too much for a row, or is a board with its own rows closed.
    fn are_no_row(&self, found: &[Found], tokens: &[token::Token<'_>]) -> bool {
        let is_sure = |found: &Found| match (&found.kind, found.size) {
            (Kind::Board(draft), SMALLEST) => {
                (draft.fits(self.notation) && self.notation.is_surely_small(draft.digit_count()))
                    || (draft.is_marked && tokens[1..].iter().any(token::Token::follows_closer))
            }
            (Kind::Near(Flaw::CellCount { found, .. }), _) => *found > WIDEST_ROW,
            (_, size) => size > SMALLEST && token::width(tokens) > WIDEST_ROW,
        };
        found.len() > 1 || found.iter().any(is_sure)
    }

    /// Sixteen cells after words are a small board, unless a list goes on below.
    fn is_no_row(&self, row: &Row, found: &[Found], text: &[u8]) -> bool {
        let count = |bytes: &[u8]| text.iter().filter(|byte| bytes.contains(byte)).count();
        let is_small = found
            .first()
            .and_then(Found::draft)
            .is_some_and(|draft| draft.fits(self.notation));
        is_small && row.has_lead && count(b"[{(") == count(b"]})")
    }

    fn widen_gap(&mut self, gap: Gap, report: &mut dyn FnMut(Found)) {
        let Some(last) = self.held.last_mut() else {
            return;
        };
        last.gap_after = last.gap_after.and(gap);
        if gap == Gap::Blanks(1) && self.ends_in_square() {
            self.close(report);
        }
    }

    /// Whether the last rows make a square by themselves, and so are no band of a larger grid.
    fn ends_in_square(&self) -> bool {
        let Some((last, before)) = self.held.split_last() else {
            return false;
        };
        let span = last.row.span();
        let is_inside = |held: &&Held| held.gap_after < Gap::Change && held.row.span() <= span;
        let inside = before
            .iter()
            .rev()
            .take(span + WIDEST_ROW)
            .take_while(is_inside);
        let mut rows = inside
            .chain([last])
            .filter(|held| held.row.drawn_with().is_none());
        let count = rows.clone().count();
        // The spaces between the cells of a full grid are no blanks of a wider one.
        let is_full = |held: &Held| {
            let is_digit = |slot: &Slot| slot.is_filled() && slot.fits(count, self.notation);
            held.row.slots.len() == count && held.row.slots.iter().all(is_digit)
        };
        span.min(count) >= SMALLEST && (count >= span || rows.all(is_full))
    }

    fn hold(&mut self, row: Row, line: u64, bytes: Range<usize>, report: &mut dyn FnMut(Found)) {
        if row.has_lead && !row.is_in_call {
            self.close(report);
        }
        let (closes_board, gap_after) = (row.closes_board, Gap::None);
        self.held.push(Held {
            row,
            line,
            bytes,
            gap_after,
        });
        if closes_board {
            self.close(report);
        } else if self.held.len() == MOST_ROWS_HELD {
            self.release_half(report);
        }
    }

    fn release_half(&mut self, report: &mut dyn FnMut(Found)) {
        const HALF: usize = MOST_ROWS_HELD / 2;
        let (rows, mut count) = (grid::without_decoration(self.held.clone()), 0);
        while count < rows.len() / 2 {
            let (length, size) = grid::first_group(&rows[count..], self.notation);
            count += length.min((rows.len() / 2).next_multiple_of(size));
        }
        let line = rows.get(count).filter(|_| count > 0).map(|held| held.line);
        let at = line.map_or(HALF, |line| {
            self.held.partition_point(|held| held.line < line)
        });
        let later = self.held.split_off(at.max(HALF / 2));
        let earlier = std::mem::replace(&mut self.held, later);
        self.report_run(earlier, report);
    }

    /// No more rows follow.
    fn close(&mut self, report: &mut dyn FnMut(Found)) {
        self.has_closed = true;
        if !self.held.is_empty() {
            let run = std::mem::take(&mut self.held);
            self.report_run(run, report);
        }
    }

    /// Whether the rows that are held need no more.
    fn is_whole(&self) -> bool {
        let (first, mut is_whole) = (&self.held[0].row, true);
        self.report_run(self.held.clone(), &mut |found| {
            is_whole &=
                found.draft().is_some() || matches!(found.kind, Kind::Near(Flaw::RowLength { .. }));
        });
        is_whole || first.span() > WIDEST_ROW
    }

    fn report_run(&self, run: Vec<Held>, report: &mut dyn FnMut(Found)) {
        let rows = grid::without_decoration(run);
        let place = |found: Found, rows: &[Held]| Found {
            line: rows[0].line,
            bytes: rows[0].bytes.start..rows[rows.len() - 1].bytes.end,
            is_grid: true,
            is_among_words: rows.iter().any(|held| held.row.has_words),
            ..found
        };
        if let Some(board) = self.unwrapped(&rows) {
            return report(place(board, &rows));
        }
        grid::divide(&rows, self.notation, &mut |part| match part {
            Part::Grid(found, rows) => report(place(found, rows)),
            Part::Line(held) => self.report_line(held.line, held.bytes.clone(), None, report),
        });
    }

    /// A classic board whose lines break anywhere but at its rows, as a pretty-printer leaves it.
    fn unwrapped(&self, rows: &[Held]) -> Option<Found> {
        let cells = rows
            .iter()
            .flat_map(|held| &held.row.slots)
            .filter(|&&s| s != Slot::Empty);
        if rows.len().abs_diff(CLASSIC) <= 2 || cells.count() != CLASSIC * CLASSIC {
            return None;
        }
        let text = self.tidy(rows[0].bytes.start..rows[rows.len() - 1].bytes.end);
        let mut found = line::find(&token::split(&text, self.notation), self.notation);
        found
            .pop()
            .filter(|last| found.is_empty() && last.draft().is_some() && last.size == CLASSIC)
    }

    /// Reports a line that is no part of a grid, with what is `known` to be on it.
    fn report_line(
        &self,
        line: u64,
        bytes: Range<usize>,
        known: Option<Vec<Found>>,
        report: &mut dyn FnMut(Found),
    ) {
        let found = known.filter(|found| !found.is_empty());
        for found in found.unwrap_or_else(|| self.read_line(&self.tidy(bytes.clone()))) {
            let bytes = bytes.clone();
            report(Found {
                line,
                bytes,
                ..found
            });
        }
    }

    fn read_line(&self, text: &[u8]) -> Vec<Found> {
        let tokens = token::split(text, self.notation);
        let found = line::find(&tokens, self.notation);
        let row = match row::read(text, &tokens, self.notation) {
            Line::Row(row) => Some(row),
            _ => None,
        };
        let is_likely_row = row.as_ref().is_some_and(|row| {
            let width = row.slots.len();
            let is_apart = tokens.iter().filter(|token| token.is_plain()).count() >= SMALLEST;
            !row.is_doubtful && self.notation.is_likely(width) && (width >= CLASSIC || is_apart)
        });
        let is_cells = |row: &Row| {
            let has_digit = row.slots.iter().any(|slot| slot.number().is_some());
            let has_letter = row
                .slots
                .iter()
                .any(|s| s.is_filled() && s.number().is_none());
            !has_letter || (has_digit && is_likely_row && row.slots.len() > CLASSIC)
        };
        let (prose, scrap) = (Found::new(Kind::Prose, 0), line::scrap(&tokens));
        let other = match row {
            _ if self.has_comments && is_comment(text) => {
                let has_board = is_likely_row || found.iter().any(|found| found.draft().is_some());
                Found::new(Kind::Comment(has_board), 0)
            }
            _ if !found.is_empty() => return found,
            _ if is_plainly_a_figure(text.trim_ascii()) => prose,
            _ if scrap.is_some()
                && (tokens.len() == 1 && tokens[0].width() > 1
                    || token::width(&tokens) > WIDEST_ROW) =>
            {
                scrap.unwrap_or(prose)
            }
            Some(row) if row.has_words && is_likely_row => {
                let (found, expected) = (1, row.slots.len());
                Found {
                    is_among_words: true,
                    ..Found::new(Kind::Scrap(Flaw::RowCount { found, expected }), expected)
                }
            }
            Some(row) if row.is_labelled || (!row.has_words && is_cells(&row)) => {
                let few = Found::scrap(Flaw::cell_count(row.slots.len(), CLASSIC));
                scrap.unwrap_or(few)
            }
            _ => prose,
        };
        vec![other]
    }
}
