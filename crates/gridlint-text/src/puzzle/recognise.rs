//! Telling a puzzle in JSON from any other object with a grid.

use serde_json::Value as Json;

use super::{fpuzzles, own, sudokumaker, sudokupad};
use crate::{Field, Value};

/// Those that have a form in JSON.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    FPuzzles,
    SudokuMaker,
    SudokuPad,
    /// A board that the crate has saved.
    Saved,
}

impl Format {
    pub fn of(json: &Json) -> Option<Self> {
        if fpuzzles::is_puzzle(json) {
            Some(Self::FPuzzles)
        } else if sudokumaker::is_puzzle(json) {
            Some(Self::SudokuMaker)
        } else if sudokupad::is_puzzle(json) {
            Some(Self::SudokuPad)
        } else {
            own::is_saved(json).then_some(Self::Saved)
        }
    }
}

/// The value as JSON, if it is a puzzle.
pub(super) fn as_puzzle(value: &Value<'_>) -> Option<Json> {
    let Value::Object(members) = value else {
        return None;
    };
    let has = |members: &[Field<'_>], key: &str| members.iter().any(|member| member.name == key);
    // Most objects are plain boards, which are not worth a copy.
    let is_sign = |member: &Field<'_>| {
        let inner = member.value.members().unwrap_or_default();
        let is_object = |cell: &Field<'_>| matches!(cell.value, Value::Object(_));
        let first_row = || inner.first().and_then(|row| row.value.members());
        match &*member.name {
            "rules" => has(inner, own::TILING),
            "puzzle" => has(members, sudokumaker::VERSION),
            "cells" => {
                has(members, "constraints") || sudokupad::SIGNS.iter().any(|key| has(members, key))
            }
            "grid" => first_row().is_some_and(|cells| {
                cells.iter().any(is_object)
                    || members.iter().any(|own| fpuzzles::is_telling(&own.name))
            }),
            _ => false,
        }
    };
    let json = members.iter().any(is_sign).then(|| value.to_json());
    json.filter(|json| Format::of(json).is_some())
}
