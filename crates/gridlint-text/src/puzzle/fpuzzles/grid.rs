//! What the cells of a puzzle say: digits, regions and given candidates.

use std::cell::RefCell;

use gridlint::phrase;
use gridlint::{Cell, Constraint, Digit, Rules};
use serde_json::Value as Json;

use super::entry::Entry;
use crate::puzzle::draft::Draft;
use crate::puzzle::json::{Reading, is_unknown, is_unset, list, number, shown};
use crate::{Message, Rulebook};

const MARKS: &str = "givenPencilMarks";

/// Where a puzzle comes from, as far as that is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Link,
    Text,
    Table,
}

pub(super) fn read<'r>(
    puzzle: &Json,
    source: Source,
    rulebook: &'r Rulebook,
) -> Reading<Draft<'r>> {
    let cells = cells(puzzle)?;
    let (size, asked) = (cells.len().isqrt(), &RefCell::default());
    let mut draft = Draft::new(size, rulebook)?;
    // At a size that has no boxes, the editor gives each row a region.
    let boxes = Rules::for_size(size).unwrap_or_else(|_| draft.units.clone());
    let (mut usual, mut regions) = (Vec::new(), Vec::new());
    for (cell, &json) in boxes.cells().zip(&cells) {
        let (entry, at) = (Entry { json, size, asked }, |why: Message| why.at(cell));
        let region = Some(entry.get("region")).filter(|region| !region.is_null());
        let region = (region.map(number).transpose()).map_err(|why| at(why.at("region")))?;
        let tile = boxes.units_of(cell).nth(2).map(|unit| unit.index() as u32);
        usual.push(tile);
        regions.push(region.or(tile));
        add(&mut draft, cell, entry, rulebook)
            .and_then(|()| entry.finish(rulebook))
            .map_err(at)?;
    }
    let is_jigsaw = regions != usual && Rules::from_regions(&regions).is_ok();
    if !are_nulls_filler(puzzle, &cells, source, is_jigsaw) {
        let nulls = (regions.iter_mut().zip(&cells))
            .filter(|(_, cell)| cell.get("region") == Some(&Json::Null));
        nulls.for_each(|(region, _)| *region = None);
    }
    match regions == usual {
        true => draft.tile(boxes),
        false => draft.add_regions(draft.cells_by_label(regions))?,
    }
    Ok(draft)
}

fn add(draft: &mut Draft<'_>, cell: Cell, entry: Entry<'_>, rulebook: &Rulebook) -> Reading<()> {
    let value = Some(entry.get("value"))
        .filter(|value| !is_unset(value) && !is_unknown(value) && number(value) != Ok(0));
    let digit: Option<Digit> = value.map(|value| entry.digit(value)).transpose()?;
    let is_given = match entry.get("given") {
        Json::Bool(true) => digit.is_some(),
        given if is_unset(given) => false,
        given => {
            return Err(phrase!(
                "\"given\" is true or false, not {value}",
                value = shown(given)
            )
            .into());
        }
    };
    if let Some(digit) = digit {
        draft.fill(cell, digit, is_given);
    }
    // On a given they are left over from before it was one.
    if is_unset(entry.get(MARKS)) || is_given {
        return Ok(());
    } else if rulebook.ignores(MARKS) {
        draft.ignored.insert(MARKS.into());
        return Ok(());
    }
    let marks = entry.digits(MARKS).map_err(|why| why.at(MARKS))?;
    draft.add([Constraint::OneOf(cell, marks)])
}

/// A null region means "in none", but a table gives each cell every key, with null for what it lacks.
/// Text that has been through one shows it by other nulls, or by being a jigsaw but for these.
fn are_nulls_filler(puzzle: &Json, cells: &[&Json], source: Source, is_jigsaw: bool) -> bool {
    let has_null = |object: &Json, keys: &[&str]| {
        keys.iter()
            .any(|key| object.get(key).is_some_and(Json::is_null))
    };
    let has_others = || {
        puzzle
            .as_object()
            .is_some_and(|keys| keys.values().any(Json::is_null))
            || cells.iter().any(|cell| has_null(cell, &["given", "value"]))
    };
    let has_every_key = cells.iter().all(|cell| cell.get("region").is_some());
    source == Source::Table
        || (source == Source::Text && has_every_key && (is_jigsaw || has_others()))
}

/// Row by row.
fn cells(puzzle: &Json) -> Reading<Vec<&Json>> {
    let rows = list(&puzzle["grid"])?;
    if !is_unset(&puzzle["size"]) && number(&puzzle["size"]) != Ok(rows.len() as u32) {
        return Err(phrase!(
            "it has {count} rows, but the size is {value}",
            count = rows.len(),
            value = shown(&puzzle["size"])
        )
        .into());
    }
    let mut cells = Vec::new();
    for (row, number) in rows.iter().zip(1..) {
        match list(row)? {
            row if row.len() == rows.len() => cells.extend(row),
            row => {
                return Err(phrase!(
                    "row {number} has {count} cells, where a row has {expected}",
                    number,
                    count = row.len(),
                    expected = rows.len()
                )
                .into());
            }
        }
    }
    match cells.iter().find(|cell| !cell.is_object()) {
        Some(other) => {
            Err(phrase!("a cell is an object, not {value}", value = shown(other)).into())
        }
        None => Ok(cells),
    }
}
