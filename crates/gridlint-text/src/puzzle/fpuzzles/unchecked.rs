//! What a puzzle only tells or draws. It may be a rule, and is not checked.

use gridlint::{Board, Rules};
use serde_json::Value as Json;

use super::keys::DRAWINGS;
use crate::puzzle::json::{is_unset, number};

/// The keys of a cell's colours.
pub(super) const COLOURS: [&str; 2] = ["c", "cArray"];
/// Some editors keep a cell's region under this key too.
const PRIVATE_REGION: &str = "_region";

/// All that `puzzle` has of these, each under its key. Its cells have the regions of these `rules`.
pub(super) fn stated_in(puzzle: &Json, rules: &Rules) -> Vec<(&'static str, Json)> {
    let cells = || {
        rules
            .cells()
            .map(|cell| (cell, &puzzle["grid"][cell.row()][cell.column()]))
    };
    let mut stated = vec![("ruleset", puzzle["ruleset"].clone())];
    for key in DRAWINGS {
        let drawn = match &puzzle[key] {
            Json::Array(all) => all
                .iter()
                .filter(|one| rule_shown_by(one, puzzle).is_none())
                .cloned()
                .collect(),
            other => other.clone(),
        };
        stated.push((key, drawn));
    }
    for key in COLOURS {
        let coloured = cells().filter(|(_, json)| is_colour(&json[key]));
        stated.push((
            key,
            coloured
                .map(|(cell, json)| format!("{cell} {}", json[key]))
                .collect(),
        ));
    }
    let elsewhere = cells().filter(|(cell, json)| {
        let own = rules.units_of(*cell).nth(2).map(|unit| unit.index() as u32);
        json.get("region").is_none()
            && number(&json[PRIVATE_REGION]).is_ok_and(|region| Some(region) != own)
    });
    stated.push((
        PRIVATE_REGION,
        elsewhere.map(|(cell, _)| cell.to_string()).collect(),
    ));
    stated
}

/// The rule of the puzzle that a drawing is tagged with, as `German Whispers` is with `whispers`.
pub(super) fn rule_shown_by<'j>(drawing: &Json, puzzle: &'j Json) -> Option<&'j str> {
    let tag = drawing["fromConstraint"].as_str().unwrap_or_default();
    let tag = tag.replace(|c: char| !c.is_alphabetic(), "").to_lowercase();
    let mut keys = puzzle.as_object().filter(|_| !tag.is_empty())?.iter();
    let found = keys.find(|&(key, value)| {
        let is_clue = value.is_array() && !is_unset(value) && !DRAWINGS.contains(&&**key);
        is_clue && (tag.contains(&**key) || key.starts_with(&tag))
    });
    found.map(|(key, _)| &**key)
}

pub(super) fn is_colour(value: &Json) -> bool {
    let is_white = value
        .as_str()
        .is_some_and(|colour| colour.eq_ignore_ascii_case("#FFFFFF"));
    match value {
        Json::Array(colours) => colours.iter().any(is_colour),
        _ => !is_unset(value) && !is_white && number(value) != Ok(0),
    }
}

/// The solution that the puzzle embeds, if it can be read. It may be stale.
pub(super) fn embedded_solution(puzzle: &Json, rules: &Rules) -> Option<Board> {
    match &puzzle["solution"] {
        Json::String(cells) => Board::parse(cells, rules).ok(),
        Json::Array(items) => {
            let cells = items.iter().flat_map(|item| {
                item.as_array()
                    .map_or(std::slice::from_ref(item), |row| row)
            });
            let values: Vec<u32> = cells.map(number).collect::<Result<_, _>>().ok()?;
            Board::from_values(&values, rules).ok()
        }
        _ => None,
    }
}
