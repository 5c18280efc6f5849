//! The format of SudokuMaker: a list of cells, and a list of constraints, each with a number for its type.

mod drawing;
mod entry;
mod types;

use gridlint::phrase;
use serde_json::Value as Json;

use super::appearance::text;
use super::draft::Draft;
use super::json::{Reading, digit, is_unset, list, number, shown};
use crate::Rulebook;
use crate::thresholds::CLASSIC;
use entry::Entry;

pub(super) const NAME: &str = "SudokuMaker";
/// The key that stands beside the puzzle in what the editor saves.
pub(super) const VERSION: &str = "formatVersion";

/// Each may hold many clues, so real puzzles have a dozen. A negative rule looks through them all.
const MOST_ENTRIES: usize = 1000;

/// An object with more than the version and the puzzle is a record, whose other fields must be looked at too.
pub(super) fn is_puzzle(json: &Json) -> bool {
    match json[VERSION].is_string() {
        true => {
            json["puzzle"]["cells"][0].is_object()
                && json.as_object().is_some_and(|keys| keys.len() == 2)
        }
        false => json["cells"][0].is_object() && json["constraints"][0]["type"].is_number(),
    }
}

fn unwrapped(json: &Json) -> &Json {
    json.get("puzzle")
        .filter(|_| json[VERSION].is_string())
        .unwrap_or(json)
}

pub(super) fn read<'r>(json: &Json, rulebook: &'r Rulebook) -> Reading<Draft<'r>> {
    let puzzle = unwrapped(json);
    let mut draft = Draft::new(size(puzzle)?, rulebook)?;
    add_cells(&puzzle["cells"], &mut draft).map_err(|why| why.at("cells"))?;
    draft.add_unchecked_json("comment", &puzzle["comment"]);

    let all = list(&puzzle["constraints"]).map_err(|why| why.at("constraints"))?;
    let enabled = all.iter().filter(|json| json["disabled"] != true);
    let entries = enabled.map(|json| Entry::new(json, draft.size()));
    let mut entries: Vec<Entry<'_>> = entries.collect::<Reading<_>>()?;
    if entries.len() > MOST_ENTRIES {
        return Err(phrase!("it has more than the limit of 1,000 constraints").into());
    }
    // Other constraints go by the regions.
    entries.sort_by_key(|entry| entry.kind != types::REGIONS);
    if is_custom(puzzle)?
        && !entries
            .iter()
            .any(|entry| entry.kind == types::ROWS_AND_COLUMNS)
    {
        return Err(
            phrase!("it is a custom grid, whose rows and columns may repeat a digit").into(),
        );
    }
    for entry in &entries {
        let before = draft.constraints.len();
        types::add(entry, &entries, &mut draft)?;
        drawing::add(
            entry,
            &draft.constraints[before..],
            &mut draft.appearance.drawing,
        );
    }
    draft.appearance.title = text(&puzzle["name"]);
    draft.appearance.author = text(&puzzle["author"]);
    Ok(draft)
}

fn is_custom(puzzle: &Json) -> Reading<bool> {
    match &puzzle["type"] {
        kind if is_unset(kind) || kind == "sudoku" => Ok(false),
        kind if kind == "custom" => Ok(true),
        kind => Err(phrase!(
            "{value} is no type of grid that gridlint knows",
            value = shown(kind)
        )
        .into()),
    }
}

fn size(puzzle: &Json) -> Reading<usize> {
    let setting = |key: &str, usual: u32| match &puzzle[key] {
        Json::Null => Ok(usual),
        value => number(value).map_err(|why| why.at(key)),
    };
    let size = setting("size", CLASSIC as u32)?;
    let (width, height) = (setting("width", size)?, setting("height", size)?);
    let usual = if is_custom(puzzle)? {
        CLASSIC as u32
    } else {
        width
    };
    match (setting("minDigit", 1)?, setting("maxDigit", usual)?) {
        _ if width != height => Err(phrase!(
            "it is {width} cells wide and {height} high, and so no Sudoku",
            width,
            height
        )
        .into()),
        (1, most) if most == width => Ok(width as usize),
        (least, most) => Err(phrase!(
            "minDigit and maxDigit are {least} and {most}, and gridlint reads only 1 to {width}",
            least,
            most,
            width
        )
        .into()),
    }
}

/// A digit that is no given is the setter's entry. Where those fill the board, they are its solution.
fn add_cells(cells: &Json, draft: &mut Draft<'_>) -> Reading<()> {
    let (cells, units) = (list(cells)?, draft.units.clone());
    if cells.len() != units.cell_count() {
        let (found, expected) = (cells.len(), units.cell_count());
        return Err(phrase!(
            "there are {found}, where the board has {expected}",
            found,
            expected
        )
        .into());
    }
    for (cell, json) in units
        .cells()
        .zip(cells)
        .filter(|(_, json)| !is_unset(&json["value"]))
    {
        let digit = number(&json["value"]).and_then(|value| digit(value, draft.size()));
        draft.fill(
            cell,
            digit.map_err(|why| why.at(cell))?,
            json["given"] == true,
        );
    }
    draft.take_entries_as_solution();
    Ok(())
}
