//! Gathering rows into boards.
//!
//! Blank lines and rules fall inside boards as well as between them. A board therefore ends at the
//! widest gap near its last row, so that a missing or extra row spoils that board and no other.

use super::alphabet::BLANK;
use super::assemble::assemble;
use super::bystanders::{is_comment, is_count, starts_with_date};
use super::line::LineFinder;
use super::row::{Line, Row, Slot, Style, classify};
use super::{Alphabet, Flaw, Reading};

/// Boards with nothing between them wait until their rows are known to add up, but not for ever.
const MOST_ROWS_HELD: usize = 30_000;

/// Takes each board or miss, with the line that it starts on.
pub(crate) type Report<'a> = &'a mut dyn FnMut(u64, Reading<'_>);

/// What lies between two rows. Any blank line parts them more than rules do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    None,
    Rules(u32),
    Blanks(u32),
    End,
}

struct Held {
    row: Row,
    line: u64,
    gap_after: Gap,
}

/// Skipped lines of equal length, one after another, that each have the makings of a row.
#[derive(Clone, Copy)]
struct Lookalikes {
    line: u64,
    length: usize,
    count: usize,
}

/// Whether the line has a few things that could be cells, and hardly a word.
fn could_be_row(text: &[u8]) -> bool {
    let words = text.split(|byte| !byte.is_ascii_alphabetic());
    let in_words: usize = words
        .filter(|word| word.iter().any(|letter| *letter != word[0]))
        .map(<[u8]>::len)
        .sum();
    let marks = text
        .iter()
        .filter(|byte| byte.is_ascii_alphanumeric() || b".#_".contains(byte))
        .count();
    marks >= in_words + 4 && marks >= 2 * in_words && marks <= 60 && !starts_with_date(text)
}

/// Finds grids, and boards on one line, in text that is given a line at a time.
pub(crate) struct GridFinder<'a> {
    alphabet: &'a Alphabet,
    held: Vec<Held>,
    lines: LineFinder,
    /// In a reply, `#` starts a heading and not a comment.
    has_comments: bool,
    lookalikes: Option<Lookalikes>,
    /// Lines of text that were no part of a board.
    pub skipped: u64,
    /// Whether it has met rows enough to be most of a grid.
    pub has_grids: bool,
}

impl<'a> GridFinder<'a> {
    pub fn new(alphabet: &'a Alphabet, has_comments: bool) -> Self {
        Self {
            alphabet,
            has_comments,
            lookalikes: None,
            held: Vec::new(),
            lines: LineFinder::default(),
            skipped: 0,
            has_grids: false,
        }
    }

    pub fn push(&mut self, text: &[u8], line: u64, report: Report<'_>) {
        // A number with nothing above it is a count, unless it is exactly a row.
        let is_count =
            self.held.is_empty() && is_count(text) && text.len() + 1 < self.alphabet.size;
        let kind = match is_count || self.alphabet.is_plain_board(text) {
            true => Line::Other,
            false => classify(text, self.alphabet),
        };
        // The blank rows of a smaller grid look like rules.
        let is_dotted = matches!(kind, Line::Rule) && self.held.is_empty() && text.contains(&BLANK);
        let kind = if is_dotted && self.lookalikes.is_some() {
            Line::Other
        } else {
            kind
        };
        let last_gap = self.held.last_mut().map(|held| &mut held.gap_after);
        match (kind, last_gap) {
            (Line::Blank | Line::Rule, None) => {}
            (Line::Blank, Some(Gap::Blanks(count))) | (Line::Rule, Some(Gap::Rules(count))) => {
                *count = count.saturating_add(1);
            }
            (Line::Blank, Some(gap)) => *gap = Gap::Blanks(1).max(*gap),
            (Line::Rule, Some(gap)) => *gap = Gap::Rules(1).max(*gap),
            (Line::Row(row), _) => {
                self.end_lookalikes(report);
                if row.has_lead {
                    self.close_rows(report);
                }
                let closes_board = row.closes_board;
                let gap_after = Gap::None;
                self.held.push(Held {
                    row,
                    line,
                    gap_after,
                });
                if closes_board {
                    self.close_rows(report);
                } else {
                    self.release(report);
                }
            }
            (Line::Other, _) => {
                self.close_rows(report);
                let found = &mut |reading: Reading<'_>| report(line, reading);
                let is_comment = self.has_comments && is_comment(text);
                if !is_comment && self.lines.find(text, self.alphabet, true, found) {
                    return self.end_lookalikes(report);
                }
                self.skipped += 1;
                let has_hashes_for_blanks = memchr::memchr_iter(b'#', text).count() > 1;
                let is_alike = (!is_comment || has_hashes_for_blanks) && could_be_row(text);
                if !is_alike
                    || self
                        .lookalikes
                        .is_some_and(|alike| alike.length != text.len())
                {
                    self.end_lookalikes(report);
                }
                if is_alike {
                    let first = Lookalikes {
                        line,
                        length: text.len(),
                        count: 0,
                    };
                    self.lookalikes.get_or_insert(first).count += 1;
                }
            }
        }
    }

    /// A grid in a style or size that is not understood must not pass for prose.
    fn end_lookalikes(&mut self, report: Report<'_>) {
        if let Some(Lookalikes {
            line,
            count: count @ 4..,
            ..
        }) = self.lookalikes.take()
        {
            self.has_grids = true;
            report(
                line,
                Err(Flaw::UnreadGrid {
                    lines: count,
                    size: self.alphabet.size,
                }),
            );
        }
    }

    /// No more rows follow.
    pub fn finish(&mut self, report: Report<'_>) {
        self.close_rows(report);
        self.end_lookalikes(report);
    }

    fn close_rows(&mut self, report: Report<'_>) {
        if let Some(last) = self.held.last_mut() {
            last.gap_after = Gap::End;
        }
        self.release(report);
    }

    /// No more rows are coming just now: someone is waiting for the answer to a whole grid.
    pub fn pause(&mut self, report: Report<'_>) {
        let size = self.alphabet.size;
        let has_header = self.held.len() > 2 && is_header(&self.held, size);
        if (self.held.len() - usize::from(has_header)).is_multiple_of(size) {
            self.close_rows(report);
        }
    }

    fn release(&mut self, report: Report<'_>) {
        while let Some(count) = self.rows_to_release() {
            let size = self.alphabet.size;
            let mut rows: Vec<Held> = self.held.drain(..count).collect();
            drop_spacers(&mut rows, size);
            // A sentence above a grid may list the digits.
            let is_sentence = |first: &Held| {
                first.row.has_lead && (first.gap_after != Gap::None || counts_up(&first.row, size))
            };
            if rows.first().is_some_and(is_sentence) && (rows.len() - 1).is_multiple_of(size) {
                rows.remove(0);
                self.skipped += 1;
            }
            if rows.len() > 2 && is_header(&rows, size) {
                rows.remove(0);
            }
            if let [only] = &rows[..]
                && only.row.strays() > 0
            {
                self.skipped += 1;
                continue;
            }
            let per_board = if rows.len().is_multiple_of(size) {
                size
            } else {
                rows.len()
            };
            for board in rows.chunks(per_board) {
                let rows: Vec<&Row> = board.iter().map(|held| &held.row).collect();
                let cells = assemble(&rows, self.alphabet);
                self.has_grids |= 2 * rows.len() > size;
                report(board[0].line, cells.as_deref().map_err(Flaw::clone));
            }
        }
    }

    /// How many of the held rows belong together, once that can be told.
    fn rows_to_release(&self) -> Option<usize> {
        let (size, held) = (self.alphabet.size, &self.held);
        let ended = held.last()?.gap_after == Gap::End;
        let reach = size + 2;
        if !ended && held.len() <= reach {
            return None;
        }
        let gap = |count: usize| held[count - 1].gap_after;
        let widest_inside = (1..size.min(held.len())).map(gap).max();
        if held.len() >= size && Some(gap(size)) > widest_inside {
            return Some(size);
        }
        let counts = 1..=reach.min(held.len());
        let best = counts.max_by_key(|&count| (gap(count), usize::MAX - count.abs_diff(size)))?;
        if gap(best) != Gap::None {
            return Some(best);
        }
        // The rows run on with no gap. Each is looked at as it comes, so a gap is among the last two.
        let closed = (held.len() - 1..=held.len()).find(|&count| gap(count) != Gap::None);
        closed.or((held.len() > MOST_ROWS_HELD).then_some(MOST_ROWS_HELD / size * size))
    }
}

/// Drops the empty rows of a spreadsheet in which blanks are written out. Elsewhere they are blanks.
fn drop_spacers(rows: &mut Vec<Held>, size: usize) {
    let filled = |held: &Held| {
        held.row
            .slots
            .iter()
            .filter(|&slot| *slot != Slot::Empty)
            .count()
    };
    let has_written_blanks = || {
        rows.iter()
            .any(|held| held.row.slots.contains(&Slot::Cell(BLANK)))
    };
    let is_spacer_or_full = rows
        .iter()
        .all(|held| filled(held) == 0 || filled(held) >= size);
    let is_lone = rows.len() < size && rows.iter().all(|held| filled(held) == 0);
    // An empty row after full ones could pad a grid that lacks a row, so it is never taken as one.
    let could_pad = matches!(&rows[..], [.., full, last] if filled(full) > 0 && filled(last) == 0);
    let is_spare = could_pad || !rows.len().is_multiple_of(size);
    if is_lone || (is_spacer_or_full && (is_spare || has_written_blanks())) {
        rows.retain(|held| filled(held) > 0);
    }
}

fn counts_up(row: &Row, size: usize) -> bool {
    let cells = row.slots.iter().filter_map(|slot| match slot {
        Slot::Cell(cell) => Some(cell),
        Slot::Empty | Slot::Stray(_) => None,
    });
    cells.clone().count() == size && cells.is_sorted_by(|a, b| a < b)
}

/// Whether the first row only numbers the columns, or is the empty head of a Markdown table.
fn is_header(rows: &[Held], size: usize) -> bool {
    let (first, second) = (&rows[0], &rows[1].row);
    let heads_table = matches!(first.gap_after, Gap::Rules(_)) && rows[1].gap_after == Gap::None;
    let has_label = |row: &Row| row.labelled || (row.slots.len() > size && row.ordinal.is_some());
    let lacks_label = has_label(second) && !has_label(&first.row);
    let is_spare = rows.len() == size + 1;
    let is_set_off = first.gap_after != Gap::None || first.row.style == Style::Delimited;
    // A solved grid may well start 1 2 3, and a table need not have a header.
    let column_repeats = |column: usize| {
        rows[1..]
            .iter()
            .any(|held| held.row.slots.get(column) == first.row.slots.get(column))
    };
    let is_filled = |held: &Held| {
        held.row
            .slots
            .iter()
            .all(|slot| matches!(slot, Slot::Cell(cell) if *cell != BLANK))
    };
    let is_solved =
        rows.len() == size && rows.iter().all(is_filled) && !(0..size).any(column_repeats);
    match counts_up(&first.row, size) {
        true => (heads_table && !is_solved) || lacks_label || (is_spare && is_set_off),
        false => first.row.slots.iter().all(|slot| *slot == Slot::Empty) && heads_table && is_spare,
    }
}
