use gridlint::{Cell, Conflict};
use serde::Serialize;

/// A conflict as every command writes it in JSON, with its unit numbered from 1.
#[derive(Serialize)]
pub struct ConflictRecord {
    unit: &'static str,
    index: usize,
    digit: u8,
    cells: Vec<String>,
}

impl From<&Conflict> for ConflictRecord {
    fn from(conflict: &Conflict) -> Self {
        Self {
            unit: conflict.unit.kind().name(),
            index: conflict.unit.index() + 1,
            digit: conflict.digit.get(),
            cells: conflict.cells.iter().map(Cell::to_string).collect(),
        }
    }
}
