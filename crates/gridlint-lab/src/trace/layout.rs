//! What a page needs to draw a board, so that its script needs no knowledge of the rules.

use std::iter;

use gridlint::{Board, Cell, Digit, Rules, Unit};
use serde::Serialize;

/// A board's cells, their units and their symbols. `page/script/recording.js` has the same type.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    size: usize,
    box_shape: Option<(usize, usize)>,
    cells: Vec<Square>,
    /// By value, so the first is for a blank.
    symbols: Vec<String>,
    values: Vec<u8>,
}

impl Layout {
    /// With each digit as `spell` writes it.
    pub fn new(board: &Board, spell: impl Fn(Digit) -> String) -> Self {
        let rules = board.rules();
        Self {
            size: rules.size(),
            box_shape: rules.box_shape(),
            cells: rules.cells().map(|cell| Square::new(cell, rules)).collect(),
            symbols: iter::once(String::new())
                .chain(rules.digits().map(spell))
                .collect(),
            values: board.values().to_vec(),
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
