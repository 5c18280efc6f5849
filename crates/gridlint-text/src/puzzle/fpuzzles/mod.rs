//! The format of f-puzzles: a grid of cells, and a key for each rule.

mod drawing;
mod entry;
mod grid;
mod keys;
mod unchecked;

use gridlint::Constraint;
use gridlint::phrase;
use serde_json::Value as Json;

use super::draft::Draft;
use super::json::{Reading, is_unknown, is_unset, unknown_keys};
use crate::Rulebook;
pub(super) use grid::Source;
pub(super) use keys::is_telling;

const CELL_KEYS: [&str; 4] = ["value", "given", "region", "givenPencilMarks"];

/// It has the key of a rule, whatever its cells are. Or its first row has a cell such as the format has,
/// and it has a size too, unless all of that row are empty.
pub(super) fn is_puzzle(json: &Json) -> bool {
    let (Some(members), Some(row)) = (json.as_object(), json["grid"][0].as_array()) else {
        return false;
    };
    let is_cell = |cell: &Json| {
        cell.as_object().is_some_and(|keys| {
            keys.is_empty() || CELL_KEYS.iter().any(|&key| keys.contains_key(key))
        })
    };
    let is_rule = |(key, value): (&String, &Json)| is_telling(key) && !is_unset(value);
    let is_bare = || {
        row.iter()
            .all(|cell| cell.as_object().is_some_and(|keys| keys.is_empty()))
    };
    members.iter().any(is_rule)
        || ((members.contains_key("size") || is_bare()) && row.iter().any(is_cell))
}

pub(super) fn read<'r>(json: &Json, source: Source, rulebook: &'r Rulebook) -> Reading<Draft<'r>> {
    let mut draft = grid::read(json, source, rulebook).map_err(|why| why.at("grid"))?;
    let is_region = |one: &Constraint| matches!(one, Constraint::ExtraRegion(_));
    // A table may have filled in the nulls that leave it with no boxes.
    if source == Source::Text && !draft.is_tiled && !draft.constraints.iter().any(is_region) {
        draft.add_unchecked("region", "null");
    }
    let (own, ignored) = keyed(json, draft.size(), rulebook)?;
    draft.constraints.extend(own);
    draft.ignored.extend(ignored);
    draft
        .hidden
        .extend(["difference", "ratio", "xv"].into_iter().filter(|key| {
            (json[key].as_array().into_iter().flatten()).any(|clue| is_unknown(&clue["value"]))
        }));
    for (key, value) in unchecked::stated_in(json, &draft.units) {
        draft.add_unchecked_json(key, &value);
    }
    draft.solution = unchecked::embedded_solution(json, &draft.units);
    draft.appearance = drawing::appearance(json, &draft.units);
    Ok(draft)
}

/// The constraints under the puzzle's keys, and the keys that were left out.
fn keyed(json: &Json, size: usize, rulebook: &Rulebook) -> Reading<(Vec<Constraint>, Vec<String>)> {
    let (mut constraints, mut ignored, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
    for (key, value) in json.as_object().into_iter().flatten() {
        if is_unset(value)
            || key.starts_with('_')
            || keys::OTHERS.contains(&&**key)
            || keys::DRAWINGS.contains(&&**key)
        {
            continue;
        } else if rulebook.ignores(key) {
            ignored.push(key.clone());
        } else if let Some(own) = keys::read(key, value, size, rulebook) {
            constraints.extend(own.map_err(|why| why.at(key))?);
        } else {
            unknown.push(&**key);
        }
    }
    match unknown.is_empty() {
        true => Ok((constraints, ignored)),
        false => Err(unknown_keys(phrase!("rule"), &unknown)
            .and(phrase!("data of your own belongs outside the puzzle"))),
    }
}
