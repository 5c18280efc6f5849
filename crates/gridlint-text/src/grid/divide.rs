//! Dividing a run of rows into boards.
//!
//! Blank lines and rules fall inside boards as well as between them. A board therefore ends at the
//! widest gap near its last row, so that a missing or extra row spoils that board and no other.

use std::ops::Range;

use super::assemble::{
    are_small_boards, assemble, has_written_blanks, have_labels, size_of, usual_width,
};
use super::found::{Arrangement, Found, Kind, Lead};
use super::row::{Row, Tail};
use crate::Notation;
use crate::cells::{Slot, Slots, is_mark};
use crate::thresholds::{BOARD_OR_ROW, CLASSIC, SMALLEST, WIDEST_ROW, most};

/// Room in a grid for a heading and a row too many.
const SPARE_ROWS: usize = 2;

/// What lies between two rows, from the least that can part them to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    Rules(u32),
    /// The rows are unlike.
    Change,
    Blanks(u32),
    End,
}

impl Gap {
    /// This gap, with one more line in it.
    pub fn and(self, more: Self) -> Self {
        match (self, more) {
            (Self::Rules(a), Self::Rules(b)) => Self::Rules(a.saturating_add(b)),
            (Self::Blanks(a), Self::Blanks(b)) => Self::Blanks(a.saturating_add(b)),
            _ => self.max(more),
        }
    }
}

/// A row, and its place in a text.
#[derive(Clone)]
pub(super) struct Held {
    pub row: Box<Row>,
    pub line: u64,
    pub bytes: Range<usize>,
    pub gap_after: Gap,
}

/// What some of a run's rows turn out to be: a board or a miss, or else lines that are each read alone.
pub(super) type Part<'a> = (Option<Found>, &'a [Held]);

/// Turns the rows that only draw a line, or only leave room, into gaps.
pub(super) fn without_decoration(mut run: Vec<Held>) -> Vec<Held> {
    let is_plain = |row: &&Row| row.drawn_with().is_none() && !row.is_empty();
    let plain = Vec::from_iter(run.iter().map(|held| &*held.row).filter(is_plain));
    if plain.is_empty() {
        let is_square = run.first().is_some_and(|held| held.row.span() == run.len());
        run.retain(|held| is_square || !held.row.is_empty());
        return run;
    }
    let mut blanks: Vec<(Slot, usize)> = Vec::new();
    for row in plain.iter().filter(|_| plain.len() < run.len()) {
        for blank in row
            .slots
            .iter()
            .filter(|slot| is_mark(slot.0))
            .map(|&slot| (slot, row.slots.len()))
        {
            blanks.extend((!blanks.contains(&blank)).then_some(blank));
        }
    }
    let has_gaps = |row: &&Row| {
        !row.spaced.is_empty()
            || row
                .slots
                .iter()
                .rev()
                .skip(1)
                .rev()
                .skip(1)
                .any(|&slot| slot == Slot::EMPTY)
    };
    // An empty row after full ones could pad a grid that lacks a row, so it is never taken as one.
    let is_one_board = run.len() == plain[0].span() && is_plain(&&*run[run.len() - 1].row);
    let are_spacers = has_written_blanks(&plain) || !(plain.iter().any(has_gaps) || is_one_board);
    let mut rows: Vec<Held> = Vec::with_capacity(run.len());
    for held in run {
        let row = &held.row;
        let decoration = match row.drawn_with() {
            Some(mark) => (!blanks.contains(&(mark, row.slots.len()))).then_some(Gap::Rules(1)),
            None => (row.is_empty() && are_spacers).then_some(Gap::Blanks(1)),
        };
        if let Some(last) = rows.last_mut() {
            let numbers_columns = row.slots.first() == Some(&Slot::EMPTY)
                && row.counts_up((row.slots.len() - 1).max(SMALLEST));

            last.gap_after = match decoration {
                Some(gap) => last.gap_after.and(gap).and(held.gap_after),
                None if !last.row.is_like(row)
                    || numbers_columns
                    || starts_labels_again(&last.row, row) =>
                {
                    last.gap_after.max(Gap::Change)
                }
                None => last.gap_after,
            };
        }
        rows.extend(decoration.is_none().then_some(held));
    }
    rows
}

/// Whether a row has the first label of a grid, which may be 0 or 1, and the `last` is not its heading.
fn starts_labels_again(last: &Row, row: &Row) -> bool {
    let is_first = match (last.lead, row.lead) {
        (Lead::Label(0), _) | (Lead::Label(1), Lead::Label(1)) => false,
        (_, label) => matches!(label, Lead::Label(0 | 1)),
    };
    is_first && !last.counts_up(row.slots.len())
}

/// Enough of the first rows to tell their size.
fn first_rows(held: &[Held]) -> Vec<&Row> {
    held.iter()
        .take(WIDEST_ROW)
        .map(|held| &*held.row)
        .collect()
}

/// How many of the first rows belong together, and the size that they seem to have.
pub(super) fn first_group(run: &[Held], notation: &Notation) -> (usize, usize) {
    let span = run[0].row.span();
    if span + 1 < SMALLEST
        || !run[1..]
            .iter()
            .take(SPARE_ROWS)
            .any(|next| run[0].row.is_like(&next.row))
    {
        return (1, span.max(1));
    }
    let size = size_of(
        &first_rows(&run[..run.len().min(span)]),
        |size| group_length(run, size),
        notation,
    );
    (group_length(run, size), size)
}

fn group_length(run: &[Held], size: usize) -> usize {
    let gap = |count: usize| {
        if count == run.len() {
            Gap::End
        } else {
            run[count - 1].gap_after
        }
    };
    let inside = |start: usize| {
        (start + 1..start + size)
            .map(gap)
            .max()
            .unwrap_or(Gap::None)
    };
    if size <= run.len()
        && (gap(size) > inside(0) || (gap(size) == inside(0) && gap(size) > Gap::Change))
    {
        return size;
    }
    // A few rows may stand before a grid that is whole.
    let is_whole = |&start: &usize| {
        start + size <= run.len() && gap(start).min(gap(start + size)) > inside(start)
    };
    if let Some(start) = (1..size)
        .find(is_whole)
        .filter(|_| !run[0].row.counts_up(size) && !run[0].row.is_empty())
    {
        return start;
    }
    let counts = 1..=run.len().min(size + SPARE_ROWS);
    let best = counts.max_by_key(|&count| (gap(count), usize::MAX - count.abs_diff(size)));
    let is_end = |&count: &usize| gap(count) != Gap::None;
    (best.filter(is_end)).unwrap_or_else(|| (1..run.len()).find(is_end).unwrap_or(run.len()))
}

/// Reports the parts of a run that has no decoration, in order.
pub(super) fn divide<'a>(
    mut run: &'a [Held],
    notation: &Notation,
    report: &mut dyn FnMut(Part<'a>),
) {
    while !run.is_empty() {
        let group;
        (group, run) = run.split_at(first_group(run, notation).0);
        read_group(group, notation, report);
    }
}

fn read_group<'a>(group: &'a [Held], notation: &Notation, report: &mut dyn FnMut(Part<'a>)) {
    let sample = first_rows(group);
    let size = size_of(&sample, |_| group.len(), notation);
    let is_doubtful = most(group, |held| {
        held.row.is_doubtful || held.row.drawn_with().is_some()
    });
    if group.len() == 1
        || size + usize::from(notation.size == Some(SMALLEST)) < SMALLEST
        || (is_doubtful && group.len().abs_diff(size) > 1)
    {
        return report((None, group));
    }
    // A title or a sentence may touch a grid on either side, and so may the empty rows of a sheet.
    let is_aside = |held: &Held, next: &Held| {
        let gap = if held.line < next.line {
            held.gap_after
        } else {
            next.gap_after
        };
        let is_apart = gap != Gap::None || size < CLASSIC || held.row.counts_up(size);
        held.row.is_doubtful || (held.row.has_words() && !next.row.has_words() && is_apart)
    };
    let has_spare = |rows: &[Held]| rows.len() > size && !rows.len().is_multiple_of(size);
    let mut rows = &group[usize::from(is_heading(group, size))..];
    while let [first, next, .., last] = rows
        && has_spare(rows)
        && (is_aside(first, next) || (first.row.is_empty() && !last.row.is_empty()))
    {
        report((None, &rows[..usize::from(!first.row.is_empty())]));
        rows = &rows[1..];
    }
    let mut after = &rows[..0];
    while let [.., above, last] = rows
        && has_spare(rows)
        && (last.row.is_empty() || (is_aside(last, above) && after.is_empty()))
    {
        after = if last.row.is_empty() {
            after
        } else {
            std::slice::from_ref(last)
        };
        rows = &rows[..rows.len() - 1];
    }
    let all = Vec::from_iter(rows.iter().map(|held| &*held.row));
    let could_be_small = [size, usual_width(&sample) - 1].contains(&BOARD_OR_ROW);
    match could_be_small.then(|| are_small_boards(&all, notation)) {
        Some(Ok(true)) => report((None, rows)),
        Some(Err(flaw)) => report((
            Some(Found::new(
                Kind::Near(flaw),
                size,
                Arrangement::Grid,
                Slots::default(),
            )),
            rows,
        )),
        Some(Ok(false)) | None => {
            let height = if rows.len().is_multiple_of(size) {
                size
            } else {
                rows.len()
            };
            for (board, held) in all.chunks(height).zip(rows.chunks(height)) {
                let precedes_words = board.iter().any(|row| row.tail == Tail::Words);
                let found = assemble(board, size, notation);
                report((
                    Some(Found {
                        lead: board[0].lead,
                        precedes_words,
                        ..found
                    }),
                    held,
                ));
            }
        }
    }
    report((None, after));
}

/// Whether the first row only numbers the columns, or is the empty head of a Markdown table.
fn is_heading(group: &[Held], size: usize) -> bool {
    let [first, second, _, ..] = group else {
        return false;
    };
    let heads_table = matches!(first.gap_after, Gap::Rules(_)) && second.gap_after == Gap::None;
    let is_spare = group.len() == size + 1;
    if !first.row.counts_up(size) {
        return first.row.is_empty() && heads_table && is_spare;
    }
    let rest = first_rows(&group[1..]);
    let has_label =
        |row: &Row| row.is_labelled() || (row.slots.len() > size && row.ordinal().is_some());
    let lacks_label = has_label(&second.row) && !has_label(&first.row);
    let is_set_off = first.gap_after != Gap::None || first.row.is_delimited();
    // A solved grid may well start 1 2 3, and a table need not have a header.
    let goes_below = |row: &&Row| {
        row.slots
            .iter()
            .zip(&*first.row.slots)
            .all(|(slot, above)| slot.is_filled() && slot != above)
    };
    (heads_table && !(group.len() == size && rest.iter().all(goes_below)))
        || (lacks_label && (second.row.is_labelled() || have_labels(&rest)))
        || (is_spare && (is_set_off || first.row.slots[0].number() == Some(0)))
}
