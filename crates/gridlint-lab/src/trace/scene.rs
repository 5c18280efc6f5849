//! What the page needs to draw one trace. `page/script/recording.js` has the same types.
//!
//! Everything that takes knowledge of the rules is settled here, so that the script needs none.

use gridlint::{Cell, Conflict, Rules, Unit};
use serde::Serialize;

use super::{Trace, Visit};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Scene<'a> {
    label: &'a str,
    size: usize,
    box_shape: Option<(usize, usize)>,
    /// Whether the listings, which know only the classic rules, are the code for this board.
    classic: bool,
    cells: Vec<Square>,
    /// One for each frame after the start.
    tests: Vec<BitTest>,
    reached: &'a [Conflict],
    unreached: &'a [Conflict],
    #[serde(flatten)]
    trace: &'a Trace,
}

impl<'a> Scene<'a> {
    pub(super) fn new(label: &'a str, trace: &'a Trace) -> Self {
        let rules = trace.board().rules();
        let visits = trace.visits().iter();
        Self {
            label,
            size: rules.size(),
            box_shape: rules.box_shape(),
            classic: *rules == Rules::CLASSIC,
            cells: rules.cells().map(|cell| Square::new(cell, rules)).collect(),
            tests: visits.map(|visit| BitTest::new(visit, rules)).collect(),
            reached: trace.reached(),
            unreached: trace.unreached(),
            trace,
        }
    }
}

/// A cell, and the kind and index of each unit that holds it.
#[derive(Serialize)]
struct Square {
    name: String,
    units: Vec<(&'static str, usize)>,
}

impl Square {
    fn new(cell: Cell, rules: &Rules) -> Self {
        let spelled = |unit: Unit| (unit.kind().name(), unit.index());
        Self {
            name: cell.to_string(),
            units: rules.units_of(cell).map(spelled).collect(),
        }
    }
}

/// The parts of `(rows[r] | cols[c] | boxes[b]) & bit`, from the masks that the scan reported.
#[derive(Serialize)]
struct BitTest {
    bit: u32,
    seen: u32,
    overlap: u32,
}

impl BitTest {
    fn new(visit: &Visit, rules: &Rules) -> Self {
        let bit = 1 << visit.digit.get();
        let units = rules.units_of(visit.cell);
        let seen = units.fold(0, |seen, unit| seen | visit.before.get(unit));
        let overlap = seen & bit;
        Self { bit, seen, overlap }
    }
}
