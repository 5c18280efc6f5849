//! The formats of SudokuPad. Only givens, regions, cages and a few flags are data there; the rest is drawn.

mod cages;
mod drawing;
mod frame;
mod scf;
mod zipped;

use gridlint::Constraint::*;
use gridlint::phrase;
use gridlint::phrase::quoted;
use gridlint::{Board, Cell};
use serde_json::{Map, Value as Json};

use super::appearance::text;
use super::draft::Draft;
use super::json::{Reading, digit, excerpt, is_unset, list, number};
use crate::Rulebook;
use frame::Frame;
pub(super) use scf::read_scf;
pub(super) use zipped::parse;

pub(super) const NAME: &str = "SudokuPad";

/// Keys that are read apart, or that are no rules. Any other, such as `lines`, is an unchecked rule.
const OTHERS: [&str; 17] = [
    "author",
    "cages",
    "cellSize",
    "cells",
    "duration",
    "foglight",
    "foglink",
    "global",
    "id",
    "metaData",
    "metadata",
    "regions",
    "settings",
    "solution",
    "title",
    "triggereffect",
    "videos",
];
/// Where the dots and letters are that free a pair from a negative rule.
const DRAWINGS: [&str; 4] = ["lines", "arrows", "overlays", "underlays"];
const CELL_KEYS: [&str; 5] = ["value", "given", "pencilMarks", "centremarks", "candidates"];
/// Beside rows of objects under `cells`, any of these keys shows that it is SudokuPad's, and no plain board.
pub(super) const SIGNS: [&str; 6] = [
    "regions",
    "cellSize",
    "lines",
    "arrows",
    "overlays",
    "underlays",
];

pub(super) fn is_puzzle(json: &Json) -> bool {
    let is_sign = |key: &&str| match *key {
        // A data set may have a label for each cell there.
        "regions" => json[key][0][0][1].is_number(),
        _ => !is_unset(&json[key]),
    };
    let is_cell = |cell: &Json| {
        cell.as_object()
            .is_some_and(|own| own.keys().all(|key| CELL_KEYS.contains(&&**key)))
    };
    json["cells"][0]
        .as_array()
        .is_some_and(|row| !row.is_empty() && row.iter().all(is_cell))
        && SIGNS.iter().any(is_sign)
}

pub(super) fn read<'r>(json: &Json, rulebook: &'r Rulebook) -> Reading<Draft<'r>> {
    let rows = list(&json["cells"]).map_err(|why| why.at("cells"))?;
    let (frame, regions) = Frame::around(rows, &json["regions"])?;
    let mut draft = Draft::new(frame.size, rulebook)?;
    if regions.is_empty() {
        draft.add_unchecked("regions", "[]");
    }
    draft.add_regions(regions)?;
    add_cells(rows, &frame, &mut draft)?;
    let mut metadata =
        cages::add_all(&json["cages"], &frame, &mut draft).map_err(|why| why.at("cages"))?;
    metadata.extend(
        ["metaData", "metadata"]
            .iter()
            .filter_map(|key| json[key].as_object())
            .flatten()
            .map(|(key, value)| (key.clone(), value.clone())),
    );
    add_flags(json, &metadata, &mut draft)?;
    drawing::add_all(json, &frame, &mut draft.appearance.drawing);
    [draft.appearance.title, draft.appearance.author] =
        ["title", "author"].map(|key| text(metadata.get(key).unwrap_or(&json[key])));
    for key in ["rules", "bgimage"] {
        let lines = metadata.get(key).and_then(Json::as_array).map(|lines| {
            Vec::from_iter(lines.iter().filter_map(Json::as_str))
                .join("\n")
                .into()
        });
        draft.add_unchecked_json(
            key,
            lines.as_ref().or(metadata.get(key)).unwrap_or(&Json::Null),
        );
    }
    let others = json
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| !OTHERS.contains(&&***key));
    others.for_each(|(key, value)| draft.add_unchecked_json(key, value));
    draft.solution = solution(
        metadata.get("solution").unwrap_or(&json["solution"]),
        &frame,
        &draft,
    );
    Ok(draft)
}

fn add_cells(rows: &[Json], frame: &Frame, draft: &mut Draft<'_>) -> Reading<()> {
    for (row, cells) in rows.iter().enumerate() {
        for (column, json) in list(cells)?
            .iter()
            .enumerate()
            .filter(|(_, json)| !is_unset(&json["value"]))
        {
            let Some(cell) = frame.cell((row, column)) else {
                draft.add_unchecked("margin", &format!("[{row},{column},{}]", json["value"]));
                continue;
            };
            let digit = number(&json["value"]).and_then(|value| digit(value, draft.size()));
            draft.fill(
                cell,
                digit.map_err(|why| why.at(cell))?,
                json["given"] != false,
            );
        }
    }
    Ok(())
}

fn add_flags(json: &Json, metadata: &Map<String, Json>, draft: &mut Draft<'_>) -> Reading<()> {
    let is_on = |key: &&str| {
        metadata
            .get(*key)
            .is_some_and(|value| value == true || value == "true")
    };
    if is_on(&"norowcol") {
        return Err(phrase!("it says norowcol, so its rows and columns may repeat a digit").into());
    }
    let global = json["global"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Json::as_str);
    let has_drawings = DRAWINGS.iter().any(|key| !is_unset(&json[key]));
    for flag in global.chain(["antiknight", "antiking"].into_iter().filter(is_on)) {
        match flag {
            "antiknight" => draft.add([AntiKnight])?,
            "antiking" => draft.add([AntiKing])?,
            "disjoint" => draft.add([DisjointGroups])?,
            "nonconsecutive" | "antixv" | "antiratio" if has_drawings => {
                draft.add_unchecked(flag, "true")
            }
            "nonconsecutive" => draft.add([NonConsecutive])?,
            "antixv" => draft.add([NegativeXv])?,
            "antiratio" => draft.add([NegativeRatio])?,
            _ => draft.refuse(
                flag,
                phrase!("the global rule {value}", value = quoted(excerpt(flag, 40))),
            )?,
        }
    }
    Ok(())
}

/// It has a character for each cell, those of the margin too.
fn solution(json: &Json, frame: &Frame, draft: &Draft<'_>) -> Option<Board> {
    let text = json.as_str().map_or_else(|| json.to_string(), String::from);
    let symbols = Vec::from_iter(text.trim().chars());
    let symbol = |cell: Cell| symbols.get(frame.place_in_grid(cell));
    let cells: Option<String> = draft.units.cells().map(symbol).collect();
    let board = Board::parse(&cells?, &draft.units).ok();
    board.filter(|board| board.is_complete() && symbols.len() == frame.grid_cell_count())
}
