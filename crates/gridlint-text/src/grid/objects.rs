//! Boards with an object for each cell, as apps save them.

use super::found::{Arrangement, Found, Kind};
use super::list::{LONGEST_SLIP, push_cell};
use crate::cells::{Slots, whole_number};
use crate::thresholds::{CLASSIC, CLASSIC_CELLS};
use crate::words::{Topic, is_named_like};
use crate::{Field, Flaw, Notation, Value};

/// What the digit of a cell that is an object may be called, and its row and column.
pub(crate) const DIGIT_KEYS: [&str; 8] = [
    "value", "val", "v", "digit", "number", "num", "n", "content",
];
pub(crate) const PLACE_KEYS: [[&str; 3]; 2] = [["row", "r", "y"], ["col", "column", "x"]];

/// Parts of the names of other keys that only say where a cell is.
const OTHER_PLACES: &[&str] = &["box", "block", "square", "section", "grid", "row", "col"];

/// No app says more of one cell, and each key is compared with the others.
const MOST_KEYS: usize = 32;

/// The keys and values of one cell.
type Members<'a> = &'a [Field<'a>];

/// The board whose rows or cells the items are.
pub(super) fn board(items: &[Field<'_>], notation: &Notation) -> Option<Found> {
    let cells = cells(items)?;
    let count = cells.len();
    let size = notation
        .side_of(count)
        .or((count.abs_diff(CLASSIC_CELLS) == 1).then_some(CLASSIC))?;
    let key = DIGIT_KEYS
        .into_iter()
        .find(|key| cells.iter().any(|cell| value_of(cell, &[key]).is_some()))?;
    let placed = in_their_places(&cells, size);
    let lacking = placed
        .iter()
        .flatten()
        .filter(|cell| cell.is_none())
        .count();
    // Moves have places too, but leave out those of the givens.
    let is_board = if placed.is_some() {
        lacking < size
    } else {
        size == items.len() || size == CLASSIC
    };
    let cells = placed.map_or(cells, |placed| placed.into_iter().flatten().collect());
    let mut slots = Slots::default();
    for cell in &cells {
        push_cell(
            &mut slots,
            value_of(cell, &[key]).unwrap_or(&Value::Null),
            LONGEST_SLIP,
            notation,
        )?;
    }
    let kind = if count != size * size {
        Kind::Near(Flaw::cell_count(count, size))
    } else if lacking > 0 || say_more(&cells, key, size) {
        Kind::Near(Flaw::CellObjects)
    } else {
        Kind::Board
    };
    (is_board && slots.nearly_fit(size, notation))
        .then(|| Found::new(kind, size, Arrangement::Rows, slots))
}

fn cells<'a>(items: &'a [Field<'a>]) -> Option<Vec<Members<'a>>> {
    let mut cells = Vec::new();
    for item in items {
        let row = match &item.value {
            Value::List(row) if row.len() == items.len() || row.len().abs_diff(CLASSIC) == 1 => {
                &row[..]
            }
            _ => std::slice::from_ref(item),
        };
        for cell in row {
            let Value::Object(members) = &cell.value else {
                return None;
            };
            cells.push(&members[..]);
        }
    }
    Some(cells)
}

/// The cell at each place of a board, if they all say where they are. They may count from any number.
fn in_their_places<'a>(cells: &[Members<'a>], size: usize) -> Option<Vec<Option<Members<'a>>>> {
    let place = |cell| {
        let [row, column] = PLACE_KEYS.map(|keys| number(value_of(cell, &keys)?));
        row.zip(column)
    };
    let first = cells.iter().try_fold(i64::MAX, |least, cell| {
        place(cell).map(|(row, column)| least.min(row).min(column))
    })?;
    let index = |number: i64| {
        usize::try_from(number.abs_diff(first))
            .ok()
            .filter(|&index| index < size)
    };
    let mut placed = vec![None; size * size];
    for &cell in cells {
        let (row, column) = place(cell)?;
        if let Some((row, column)) = index(row).zip(index(column)) {
            placed[row * size + column] = Some(cell);
        }
    }
    Some(placed)
}

/// Whether any other key has a rule, or digits: a player's entries, say, or the solution.
fn say_more(cells: &[Members<'_>], key: &str, size: usize) -> bool {
    let others = || {
        cells
            .iter()
            .copied()
            .flatten()
            .filter(|member| !member.name.eq_ignore_ascii_case(key))
    };
    let is_place =
        |name: &str| PLACE_KEYS.as_flattened().contains(&name) || is_named_like(name, OTHER_PLACES);
    // A key with only 0 and 1 is a flag, and one with a larger number than any digit is an index.
    let exceeds = |member: &Field<'_>, least: usize| number(&member.value) > Some(least as i64);
    let is_index = |name: &str| others().any(|member| member.name == name && exceeds(member, size));
    let is_digit = |member: &Field<'_>| {
        exceeds(member, 1)
            && !exceeds(member, size)
            && !is_place(&member.name)
            && !is_index(&member.name)
    };
    cells.iter().any(|cell| cell.len() > MOST_KEYS)
        || others().any(|member| is_digit(member) || Topic::of(&member.name).is_rule())
}

fn value_of<'a>(cell: Members<'a>, keys: &[&str]) -> Option<&'a Value<'a>> {
    let is_key = |member: &&Field<'_>| keys.iter().any(|key| member.name.eq_ignore_ascii_case(key));
    cell.iter().find(is_key).map(|member| &member.value)
}

fn number(value: &Value<'_>) -> Option<i64> {
    match value {
        Value::Number(number) => Some(*number as i64),
        value => whole_number(value.bytes()?),
    }
}
