//! Telling whether a list is a board: 81 cells, nine strings, or nine lists of nine.

use gridlint::phrase;

use super::assemble::{are_small_boards, assemble, size_of};
use super::figures::are_digits;
use super::found::{Arrangement, Found, Kind, Medium};

use super::row::{self, Line, Row};
use super::{tidy, token};
use crate::cells::{Slot, Slots, fold, whole_number};
use crate::thresholds::{
    BOARD_OR_ROW, CLASSIC, CLASSIC_CELLS, LONGEST_CELL_TEXT, LONGEST_ROW_TEXT, SMALLEST,
    WIDEST_ROW, most,
};
use crate::{Field, Flaw, Notation, Value};

/// A text or a whole number that is longer is no cell gone wrong, but a row or something else.
pub(super) const LONGEST_SLIP: usize = 3;

/// What the list is as a whole. `None` if its items are each to be looked at alone.
///
/// `holds_board` says whether one item has a board, or nearly one, of its own.
pub(super) fn classify(
    items: &[Field<'_>],
    notation: &Notation,
    holds_board: &dyn Fn(&Value<'_>) -> bool,
) -> Option<Found> {
    let miss = |flaw, size| {
        Some(Found::new(
            Kind::Near(flaw),
            size,
            Arrangement::Rows,
            Slots::default(),
        ))
    };
    let is_text = |item: &Field<'_>| matches!(item.value, Value::Text(_));
    if items.is_empty() {
        return Some(Found::of(Kind::Scrap(Flaw::Empty)));
    } else if let Some(size) = one_hot_size(items, notation) {
        return miss(Flaw::OneHot, size);
    } else if let Some(slots) = cells(items, notation) {
        // Nothing but nulls may be boards that are missing, and words may be answers.
        let are_gaps = slots
            .iter()
            .all(|slot| [Slot::EMPTY, Slot::BLANK].contains(slot));
        let are_words = items.iter().all(is_text) && slots.iter().all(|&slot| slot == Slot::STRAY);
        return Some(Found::of_run(slots, notation))
            .filter(|found| found.is_board() || !(are_gaps || are_words));
    } else if items.len() > WIDEST_ROW * WIDEST_ROW {
        return None;
    }
    let rows = Vec::from_iter(items.iter().map(|item| row(&item.value, notation)));
    let is_board =
        |(row, item): (&Option<Row>, &Field<'_>)| row.is_none() && holds_board(&item.value);
    if !most(&rows, Option::is_some) || rows.iter().zip(items).any(is_board) {
        return None;
    }
    let no_row = Row::default();
    let rows = Vec::from_iter(rows.iter().map(|row| row.as_ref().unwrap_or(&no_row)));
    let size = size_of(
        &rows[..rows.len().min(WIDEST_ROW)],
        |_| rows.len(),
        notation,
    );
    let has_small_board =
        |row: &&Row| row.slots.len() == BOARD_OR_ROW && row.slots.nearly_fit(SMALLEST, notation);
    if size == BOARD_OR_ROW || (size < BOARD_OR_ROW - 1 && rows.iter().any(has_small_board)) {
        match are_small_boards(&rows, notation) {
            Ok(false) if size == BOARD_OR_ROW => {}
            Ok(_) => return None,
            Err(flaw) => return miss(flaw, size),
        }
    }
    match (most(&rows, |row| row.is_doubtful), rows.len()) {
        (true, _) if !items.iter().any(is_text) => Some(Found::of(Kind::Scrap(Flaw::NotABoard(
            phrase!("a list of other things"),
        )))),
        (true, _) | (_, 1) => None,
        _ => Some(assemble(&rows, size, notation)),
    }
}

/// The items as cells, if none is too large to be meant as one. Among very many, any short one is.
fn cells(items: &[Field<'_>], notation: &Notation) -> Option<Slots> {
    let longest = if items.len() > WIDEST_ROW {
        CLASSIC - 1
    } else {
        LONGEST_SLIP
    };
    let mut slots = Slots::default();
    (items
        .iter()
        .try_for_each(|item| push_cell(&mut slots, &item.value, longest, notation)))
    .map(|()| slots)
}

pub(super) fn push_cell(
    slots: &mut Slots,
    value: &Value<'_>,
    longest: usize,
    notation: &Notation,
) -> Option<()> {
    let typed = |number| Slot::counted_from(Slot::NUMBERS, number, notation);
    match value {
        Value::Null => slots.push(Slot::BLANK, &[]),
        Value::Flag(flag) => slots.push(Slot::STRAY, flag.to_string().as_bytes()),
        Value::Number(number) if typed(*number) == Slot::STRAY => {
            slots.push(Slot::STRAY, number.to_string().as_bytes())
        }
        Value::Number(number) => slots.push(typed(*number), &[]),
        Value::Numeral(text @ [digit]) => slots.push(typed((digit - b'0').into()), text),
        Value::Numeral(text) if text.len() <= longest || !are_digits(text) => slots.push(
            whole_number(text).map_or(Slot::STRAY, |number| typed(number as f64)),
            text,
        ),
        Value::Text(text) if text.len() <= LONGEST_CELL_TEXT => {
            let word = fold(text);
            let (word, slot) = (
                word.trim_ascii(),
                Slot::of_word(word.trim_ascii(), notation),
            );
            let is_float = slot.number().is_some()
                && (word.ends_with(b".0") || word.ends_with(b",0") || word.contains(&b'+'));
            (word.len() <= longest || is_float || slot == Slot::BLANK)
                .then(|| slots.push(slot, word))?
        }
        _ => return None,
    }
    Some(())
}

fn row(value: &Value<'_>, notation: &Notation) -> Option<Row> {
    let row = match (
        value,
        value
            .bytes()
            .filter(|text| text.len() <= LONGEST_ROW_TEXT && !text.contains(&b'\n')),
    ) {
        (Value::List(items), _) if items.len() <= WIDEST_ROW => {
            Row::of(cells(items, notation)?, notation)
        }
        // A string is never a rule or an empty line, whatever its blanks are.
        (_, text) if text?.iter().all(|&byte| byte == b' ') => Row::of(Slots::of(text?), notation),
        (_, text) => {
            let text = tidy::tidy(text?, notation);
            let (label, text) = tidy::split_label(&text, notation)
                .map_or((None, &*text), |(number, rest)| (Some(number), rest));
            match row::read(
                text,
                label,
                &token::split(text, notation).0,
                notation,
                Medium::Value,
            ) {
                Line::Row(row) if !row.has_words() => *row,
                _ => return None,
            }
        }
    };
    Some(row).filter(|row| (1..=WIDEST_ROW).contains(&row.span()))
}

/// The size of a board that has a 0 or 1, or a probability, for each digit of each cell.
fn one_hot_size(items: &[Field<'_>], notation: &Notation) -> Option<usize> {
    /// The greatest value, if all are from 0 to 1.
    fn greatest(items: &[Field<'_>]) -> Option<f64> {
        let share = |item: &Field<'_>| match &item.value {
            Value::List(items) => greatest(items),
            Value::Flag(flag) => Some(f64::from(*flag)),
            Value::Number(number) => Some(*number),
            Value::Numeral(text) => str::from_utf8(text).ok()?.parse().ok(),
            _ => None,
        };
        items.iter().try_fold(0.0, |most, item| {
            share(item)
                .filter(|share| (0.0..=1.0).contains(share))
                .map(|share| share.max(most))
        })
    }
    fn inner<'l, 'a>(items: &'l [Field<'a>]) -> Option<&'l [Field<'a>]> {
        items.first()?.value.members()
    }
    // There may be one more channel, for the blank.
    let is_channels = |count: usize, size: usize| count == size || count == size + 1;
    let size = match (
        items.len(),
        inner(items).map(|row| (row.len(), inner(row).map(<[_]>::len))),
    ) {
        // At other sizes, so many values could be the cells of a board.
        (values, None) => Some(CLASSIC).filter(|_| {
            values.is_multiple_of(CLASSIC_CELLS) && is_channels(values / CLASSIC_CELLS, CLASSIC)
        }),
        (cells, Some((channels, None))) => notation
            .side_of(cells)
            .filter(|&size| is_channels(channels, size)),
        (first, Some((size, Some(last)))) => Some(size).filter(|&size| {
            notation.allows(size) && is_channels(first, size) && is_channels(last, size)
        }),
    };
    size.filter(|_| greatest(items) > Some(0.0))
}
