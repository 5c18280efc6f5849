//! Boards in text of many lines: on one line each, or as grids.

use std::borrow::Cow;
use std::ops::Range;

use super::divide::{self, Gap, Held};
use super::figures::{is_comment, is_plainly_a_figure};
use super::found::{Arrangement, Found, Kind, Lead, Medium};
use super::row::{self, Line, Row, Tail};
use super::token::{self, Class, Token};
use super::{line, plain, prose, tidy};
use crate::cells::{Slot, is_blank};
use crate::thresholds::{BOARD_OR_ROW, CLASSIC, CLASSIC_CELLS, LARGEST, SMALLEST, WIDEST_ROW};
use crate::{Flaw, Notation, Puzzle};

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

    fn tidy(&self, bytes: Range<usize>) -> Cow<'a, [u8]> {
        let text = &self.text[bytes];
        let ending = text
            .iter()
            .rev()
            .take_while(|b| b"\r\n".contains(b))
            .count();
        tidy::tidy(&text[..text.len() - ending], self.notation)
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

    /// What a line is, where it `may_be_row`, and what it holds if it is none.
    fn read_line(&self, bytes: Range<usize>, may_be_row: bool) -> (Line, Vec<Found>) {
        let (notation, raw) = (self.notation, &self.text[bytes.clone()]);
        let is_comment = self.medium == Medium::File && is_comment(raw);
        let (line, mut found) = if let Some(boards) = plain::line(raw.trim_ascii_end(), notation) {
            (Line::Other, boards)
        } else if self.medium != Medium::Reply
            && let Some((puzzles, rest)) = Puzzle::all_in(raw, &notation.rulebook)
        {
            let (_, mut others) = self.read_tidy(&tidy::tidy(rest.trim_ascii(), notation), false);
            others.retain(Found::is_meant);
            let precedes_words = others.iter().any(Found::is_among_words)
                || (others.is_empty() && rest.iter().any(u8::is_ascii_alphabetic));
            let puzzles = puzzles.into_iter().map(|puzzle| Found {
                precedes_words,
                ..Found::of(Kind::Puzzle(puzzle))
            });
            (Line::Other, puzzles.chain(others).collect())
        } else {
            // A wall may be drawn with `#`.
            self.read_tidy(
                &self.tidy(bytes),
                may_be_row && (!is_comment || raw.trim_ascii().ends_with(b"#")),
            )
        };
        if is_comment {
            let is_row =
                |one: &Found| one.slots.len() >= CLASSIC && notation.is_likely(one.slots.len());
            found = vec![Found::of(Kind::Comment(
                found.iter().any(|one| one.is_board() || is_row(one)),
            ))];
        }
        (line, found)
    }

    fn read_tidy(&self, text: &[u8], may_be_row: bool) -> (Line, Vec<Found>) {
        let notation = self.notation;
        let (label, text) = tidy::split_label(text, notation)
            .map_or((None, text), |(number, rest)| (Some(number), rest));
        let (tokens, mut rest) = token::split(text, notation);
        let mut found = line::find(&tokens, notation, self.medium);
        while !rest.is_empty() {
            let more;
            (more, rest) = token::split(rest, notation);
            let own = line::find(&more, notation, self.medium);
            // What is left over must not vanish behind the boards of the pieces before.
            found.extend(
                own.is_empty()
                    .then(|| only_cells(&more, notation))
                    .flatten(),
            );
            found.extend(own);
        }
        let row = match row::read(text, label, &tokens, notation, self.medium) {
            Line::Row(row) if may_be_row && !is_no_row(&found, &row, &tokens, notation) => {
                return (Line::Row(row), found);
            }
            Line::Row(row) => Some(row),
            Line::Rule => {
                return (
                    if may_be_row { Line::Rule } else { Line::Other },
                    vec![Found::of(Kind::Rule)],
                );
            }
            Line::Blank => return (Line::Blank, found),
            Line::Other => None,
        };
        let is_mostly_digits = |row: &Row| {
            let numbers = row
                .slots
                .iter()
                .filter(|slot| slot.number() > Some(0))
                .count();
            numbers == row.slots.digit_count()
                || (numbers > 0 && row.slots.len() > CLASSIC && notation.is_likely(row.slots.len()))
        };
        let is_cells = |row: &Row| {
            row.is_labelled() || (!row.has_words() && !row.is_doubtful && is_mostly_digits(row))
        };
        if !found.iter().any(Found::is_meant) && !is_plainly_a_figure(text.trim_ascii()) {
            let in_row = row.filter(|row| is_cells(row)).map(|row| Found {
                lead: row.lead,
                ..Found::scrap(row.slots, notation)
            });
            found = in_row
                .or_else(|| only_cells(&tokens, notation).filter(|_| found.is_empty()))
                .map_or(found, |scrap| vec![scrap]);
        }
        if found.last().is_none_or(|last| {
            self.medium == Medium::Reply
                && tokens.last().is_some_and(Token::is_word)
                && !last.precedes_words
        }) {
            found.push(Found::of(Kind::Prose));
        }
        (Line::Other, found)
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
        let text = self.tidy(rows[0].bytes.start..rows[rows.len() - 1].bytes.end);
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

/// Whether what is `found` on a line is too much for a row, or is a small board and no row of a large one.
fn is_no_row(found: &[Found], row: &Row, tokens: &[Token<'_>], notation: &Notation) -> bool {
    let is_sure = |one: &&Found| match (&one.kind, one.size) {
        (Kind::Board, SMALLEST) => {
            let is_dense = notation
                .size
                .map_or(one.slots.digit_count() > SMALLEST, |size| {
                    size < BOARD_OR_ROW
                });
            let follows_words = row.lead >= Lead::Call
                && !tokens.iter().any(|token| {
                    token
                        .gap
                        .windows(2)
                        .any(|pair| matches!(pair, b"[[" | b"{{"))
                });
            (one.is_sound(notation)
                && (is_dense || follows_words || notation.usual_size == Some(SMALLEST)))
                || (one.arrangement == Arrangement::Rows
                    && tokens[1..].iter().any(Token::follows_closer))
        }
        _ => one.is_meant() && (one.slots.len() > WIDEST_ROW || one.slots.is_empty()),
    };
    found.iter().filter(|one| one.is_meant()).count() > 1 || found.iter().any(|one| is_sure(&one))
}

/// What a line with no board is, if it has cells and nothing else.
fn only_cells(tokens: &[Token<'_>], notation: &Notation) -> Option<Found> {
    let is_cells = |token: &Token<'_>| {
        token.is_plain() || (token.class == Class::Lettered && token.width() > LARGEST)
    };
    let is_letter = |token: &Token<'_>| matches!(token.text, [letter] if letter.is_ascii_alphabetic() && !is_blank(*letter));
    match tokens {
        // So long a word is a board in symbols that are not known.
        [word] if word.width() == CLASSIC_CELLS => Some(Found::new(
            Kind::Board,
            CLASSIC,
            Arrangement::Run,
            token::slots(tokens),
        )),
        [_, ..]
            if tokens.iter().all(|token| {
                is_cells(token)
                    && !is_letter(token)
                    && !token.gap.iter().any(|byte| b"=%".contains(byte))
            }) =>
        {
            Some(Found::scrap(token::slots(tokens), notation))
        }
        _ => None,
    }
}
