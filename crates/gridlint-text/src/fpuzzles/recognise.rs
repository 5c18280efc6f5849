//! Telling a puzzle from any other object with a grid.

use serde_json::Value as Json;

use super::entry::is_unset;
use super::{keys, own};
use crate::{Field, Value};

const CELL_KEYS: [&str; 4] = ["value", "given", "region", "givenPencilMarks"];

/// It has the key of a rule, whatever its cells are. Or its first row has a cell such as the format has,
/// and it has a size too, unless all of that row are empty.
pub(super) fn is_puzzle(json: &Json) -> bool {
    let (Some(members), Some(row)) = (json.as_object(), json["grid"][0].as_array()) else {
        return own::is_saved(json);
    };
    let is_cell = |cell: &Json| {
        cell.as_object().is_some_and(|keys| {
            keys.is_empty() || CELL_KEYS.iter().any(|&key| keys.contains_key(key))
        })
    };
    let is_rule = |(key, value): (&String, &Json)| keys::is_telling(key) && !is_unset(value);
    let is_bare = || {
        row.iter()
            .all(|cell| cell.as_object().is_some_and(|keys| keys.is_empty()))
    };
    members.iter().any(is_rule)
        || ((members.contains_key("size") || is_bare()) && row.iter().any(is_cell))
}

/// The value as a link's is held, if it is a puzzle.
pub(super) fn as_puzzle(value: &Value<'_>) -> Option<Json> {
    let Value::Object(members) = value else {
        return None;
    };
    let has_tiling = |member: &Field<'_>| {
        let is_tiling = |inner: &Field<'_>| inner.name == own::TILING;
        member.name == "rules"
            && member
                .value
                .members()
                .is_some_and(|all| all.iter().any(is_tiling))
    };
    if members.iter().any(has_tiling) {
        return Some(value.to_json()).filter(is_puzzle);
    }
    let grid = members.iter().find(|member| member.name == "grid")?;
    let cells = grid.value.members()?.first()?.value.members()?;
    // Most grids are plain boards, which are not worth a copy.
    let is_object = |cell: &Field<'_>| matches!(cell.value, Value::Object(_));
    let could_be =
        cells.iter().any(is_object) || members.iter().any(|member| keys::is_telling(&member.name));
    could_be.then(|| value.to_json()).filter(is_puzzle)
}
