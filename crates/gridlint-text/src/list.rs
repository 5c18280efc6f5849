//! Telling whether a list is a board: 81 cells, nine strings, or nine lists of nine.

use crate::assemble::{self, Sixteen, assemble};
use crate::nearly::{BOARD_OR_ROW, CLASSIC, LONGEST_ROW_TEXT, SMALLEST, WIDEST_ROW, most};
use crate::row::{self, Line, Row};
use crate::slot::{BLANK, Slot, all_fit};
use crate::{Field, Flaw, Found, Kind, Notation, Value, trim};

/// What the list is as a whole. `None` if its items are each to be looked at alone.
///
/// `holds_board` says whether one item has a board, or nearly one, of its own.
pub(crate) fn classify(
    items: &[Field<'_>],
    notation: &Notation,
    holds_board: &dyn Fn(&Value<'_>) -> bool,
) -> Option<Found> {
    if items.is_empty() {
        return Some(Found::scrap(Flaw::Empty));
    }
    if let Some(size) = one_hot_size(items, notation) {
        return Some(Found::new(Kind::Near(Flaw::OneHot), size));
    }
    if let Some(size) = size_of_objects(items, notation) {
        return Some(Found::new(Kind::Near(Flaw::CellObjects), size));
    }
    if let Some(slots) = cells(items) {
        let is_gap = |slot: &Slot| matches!(slot, Slot::Empty | Slot::Symbol(BLANK));
        let are_gaps = slots.iter().all(is_gap);
        let is_cells = slots.iter().any(|slot| !matches!(slot, Slot::Stray(_)));
        let found = Found::flat(slots, notation);
        // Nothing but nulls may be boards that are missing, and words may be answers.
        let is_text = items
            .iter()
            .all(|item| matches!(item.value, Value::Text(_)));
        let is_collection = (are_gaps || (is_text && !is_cells)) && found.draft().is_none();
        return (!is_collection).then_some(found);
    }
    let rows: Vec<Option<Row>> = items
        .iter()
        .map(|item| row(&item.value, notation))
        .collect();
    let is_board =
        |(row, item): (&Option<Row>, &Field<'_>)| row.is_none() && holds_board(&item.value);
    if !most(&rows, Option::is_some) || rows.iter().zip(items).any(is_board) {
        return None;
    }
    let rows: Vec<Row> = rows.into_iter().map(Option::unwrap_or_default).collect();
    let rows: Vec<&Row> = rows.iter().collect();
    let size = assemble::size_of(
        &rows[..rows.len().min(WIDEST_ROW)],
        |_| rows.len(),
        notation,
    );
    let has_small_board =
        |row: &&Row| row.slots.len() == BOARD_OR_ROW && all_fit(&row.slots, SMALLEST, notation);
    if size == BOARD_OR_ROW || (size < BOARD_OR_ROW - 1 && rows.iter().any(has_small_board)) {
        match assemble::sixteen(&rows, notation) {
            Sixteen::OneBoard if size == BOARD_OR_ROW => {}
            Sixteen::Unclear(flaw) => return Some(Found::new(Kind::Near(flaw), size)),
            _ => return None,
        }
    }
    let is_text = items
        .iter()
        .any(|item| matches!(item.value, Value::Text(_)));
    match (most(&rows, |row| row.is_doubtful), rows.len()) {
        (true, _) if !is_text => Some(Found::scrap(Flaw::NotABoard(
            "a list of other things".into(),
        ))),
        (true, _) | (_, 1) => None,
        _ => Some(assemble(&rows, size, notation)),
    }
}

/// The items as cells, if none is too large to be meant as one.
fn cells(items: &[Field<'_>]) -> Option<Vec<Slot>> {
    let slot = |item: &Field<'_>| match (Slot::of_value(&item.value), item.value.bytes()) {
        (None, Some(text)) if text.len() < CLASSIC && items.len() > WIDEST_ROW => {
            Some(Slot::stray(text))
        }
        (slot, _) => slot,
    };
    items.iter().map(slot).collect()
}

fn row(value: &Value<'_>, notation: &Notation) -> Option<Row> {
    let row = match value {
        Value::List(items) if items.len() <= WIDEST_ROW => Row::of(cells(items)?, notation),
        _ => match value
            .bytes()
            .filter(|text| text.len() <= LONGEST_ROW_TEXT)?
        {
            // A string is never a rule or an empty line, whatever its blanks are.
            text if text.iter().all(|byte| b" ".contains(byte)) => {
                Row::of(vec![Slot::Empty; text.len()], notation)
            }
            text if text.contains(&b'\n') => return None,
            text => match row::read(&trim::tidy(text, notation), &[], notation) {
                Line::Row(row) if !row.has_words => row,
                _ => return None,
            },
        },
    };
    (1..=WIDEST_ROW)
        .contains(&row.slots.len().max(row.spaced.len()))
        .then_some(row)
}

/// The size of a board that has a 0 or 1, or a probability, for each digit of each cell.
fn one_hot_size(items: &[Field<'_>], notation: &Notation) -> Option<usize> {
    fn is_share(item: &Field<'_>) -> bool {
        match &item.value {
            Value::List(items) => items.iter().all(is_share),
            Value::Flag(_) => true,
            Value::Number(number) => (0.0..=1.0).contains(number),
            Value::Numeral(text) => matches!(text, [b'0' | b'1'] | [b'0' | b'1', b'.', ..]),
            _ => false,
        }
    }
    fn is_zero(item: &Field<'_>) -> bool {
        let is_own = || Slot::of_value(&item.value).is_some_and(|slot| slot.number() == Some(0));
        item.value
            .members()
            .map_or_else(is_own, |items| items.iter().all(is_zero))
    }
    let (mut shape, mut level) = (Vec::new(), items);
    loop {
        shape.push(level.len());
        match level.first().map(|item| &item.value) {
            Some(Value::List(inner)) if shape.len() < 3 => level = inner,
            _ => break,
        }
    }
    // There may be one more channel, for the blank.
    let is_channels = |count: usize, size: usize| count == size || count == size + 1;
    let size = match shape[..] {
        // At other sizes, so many values could be the cells of a board.
        [values] => Some(CLASSIC).filter(|_| {
            values.is_multiple_of(CLASSIC * CLASSIC)
                && is_channels(values / (CLASSIC * CLASSIC), CLASSIC)
        }),
        [cells, channels] => notation
            .side_of(cells)
            .filter(|&size| is_channels(channels, size)),
        [first, size, last] => Some(size).filter(|&size| {
            notation.allows(size) && is_channels(first, size) && is_channels(last, size)
        }),
        _ => None,
    };
    size.filter(|_| items.iter().all(is_share) && !items.iter().all(is_zero))
}

/// The side of the board, if the items are its rows or its cells, with an object for each cell.
fn size_of_objects(items: &[Field<'_>], notation: &Notation) -> Option<usize> {
    const DIGIT_KEYS: [&str; 6] = ["value", "val", "v", "digit", "number", "num"];
    let cells_of = |item| match item {
        &Field {
            value: Value::List(ref row),
            ..
        } if row.len() == items.len() => &row[..],
        item => std::slice::from_ref(item),
    };
    let cells = || items.iter().flat_map(cells_of);
    let is_small = |member: &Field<'_>| {
        member
            .value
            .bytes()
            .is_none_or(|text| text.len() < BOARD_OR_ROW)
    };
    let is_cell = |cell: &Field<'_>| matches!(&cell.value, Value::Object(members) if members.iter().all(is_small));
    let has_digit = |cell: &Field<'_>| {
        let is_digit = |value: &Value<'_>| {
            matches!(value, Value::Number(_)) || value.bytes().is_some_and(|text| text.len() <= 2)
        };
        (cell.value.members().into_iter().flatten())
            .any(|member| DIGIT_KEYS.contains(&&*member.name) && is_digit(&member.value))
    };
    let size = notation.side_of(cells().all(is_cell).then(|| cells().count())?)?;
    // A flat list of a few such objects is as likely one of moves.
    ((size == items.len() || size == CLASSIC) && cells().any(has_digit)).then_some(size)
}
