//! The JSON form of a trace. Its keys are a promise to users.

use std::iter;

use gridlint::{Conflict, Masks, Rules, UnitKind};
use serde::{Serialize, Serializer};

use super::{Trace, Visit};

impl Serialize for Trace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rules = self.board.rules();
        let visits = iter::once(None).chain(self.visits.iter().map(Some));
        let record = Record {
            board: self.board.to_string(),
            valid: self.is_valid(),
            frames: visits.map(|visit| Frame::new(visit, rules)).collect(),
        };
        record.serialize(serializer)
    }
}

#[derive(Serialize)]
struct Record {
    board: String,
    valid: bool,
    frames: Vec<Frame>,
}

/// Has a list of masks for each kind of unit in the rules, and none for the other kinds.
#[derive(Serialize)]
struct Frame {
    cell: Option<String>,
    digit: Option<u8>,
    conflict: Option<Conflict>,
    rows: Vec<u32>,
    cols: Vec<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    boxes: Vec<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    regions: Vec<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    diagonals: Vec<u32>,
}

impl Frame {
    /// The frame after `visit`, or the start.
    fn new(visit: Option<&Visit>, rules: &Rules) -> Self {
        let start = Masks::default();
        let masks = visit.map_or(&start, |visit| &visit.after);
        let masks_of = |kind| {
            let units = rules.units().filter(|unit| unit.kind() == kind);
            units.map(|unit| masks.get(unit)).collect()
        };
        Self {
            cell: visit.map(|visit| visit.cell.to_string()),
            digit: visit.map(|visit| visit.digit.get()),
            conflict: visit.and_then(|visit| visit.conflict.clone()),
            rows: masks_of(UnitKind::Row),
            cols: masks_of(UnitKind::Column),
            boxes: masks_of(UnitKind::Box),
            regions: masks_of(UnitKind::Region),
            diagonals: masks_of(UnitKind::Diagonal),
        }
    }
}
