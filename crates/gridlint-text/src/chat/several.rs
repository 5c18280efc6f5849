//! Telling a list of answers from one answer that is written as a list.

use crate::cells::is_blank;
use crate::thresholds::{CLASSIC, LONGEST_CELL_TEXT, LONGEST_NUMERAL, SMALLEST, WIDEST_ROW};
use crate::{Field, Found, Moves, Notation, Value, classify};

/// Whether each of the items is an answer. If not, they are the cells or rows of one, however broken.
pub fn are_several_answers(list: &Value<'_>, notation: &Notation) -> bool {
    let Value::List(items) = list else {
        return false;
    };
    let is_part = |item: &Field<'_>| match &item.value {
        Value::List(cells) => {
            cells.len() <= WIDEST_ROW
                && cells.iter().all(|cell| is_cell(&cell.value))
                && !could_be_small_board(cells, notation)
        }
        Value::Text(text) => text.len() <= 2 * CLASSIC && is_row(text) && !is_move(&item.value),
        value => is_cell(value),
    };
    // Replies that are all empty would pass for an empty board.
    let is_board = || {
        let is_text = |item: &Field<'_>| item.value.bytes().is_some_and(|text| !text.is_empty());
        let is_written = items
            .iter()
            .any(|item| is_text(item) || !matches!(item.value, Value::Text(_) | Value::Null));
        is_written && classify(list, notation).iter().any(Found::is_meant)
    };
    let is_gap =
        |item: &Field<'_>| matches!(item.value, Value::Null) || item.value.bytes() == Some(b"");
    let is_broken_board =
        items.iter().all(|item| is_part(item) || is_gap(item)) && !items.iter().all(is_gap);
    !items.is_empty() && !is_broken_board && !is_board()
}

fn is_cell(value: &Value<'_>) -> bool {
    match value {
        Value::Number(number) => number.abs().log10() < CLASSIC as f64,
        Value::Numeral(text) => {
            text.len() <= CLASSIC || (text.len() <= LONGEST_CELL_TEXT && text.contains(&b'.'))
        }
        Value::Text(text) => text.len() <= LONGEST_NUMERAL,
        Value::Null => true,
        Value::Flag(_) | Value::List(_) | Value::Object(_) => false,
    }
}

fn is_move(text: &Value<'_>) -> bool {
    !Moves::of_turn(text).list.is_empty()
}

fn is_row(text: &[u8]) -> bool {
    let cells = text
        .iter()
        .filter(|&&byte| byte.is_ascii_digit() || is_blank(byte));
    (1..=CLASSIC).contains(&cells.count())
        && text
            .iter()
            .all(|&byte| !byte.is_ascii_alphabetic() || is_blank(byte))
}

fn could_be_small_board(cells: &[Field<'_>], notation: &Notation) -> bool {
    cells.len() == SMALLEST * SMALLEST && notation.size.is_none_or(|size| size == SMALLEST)
}
