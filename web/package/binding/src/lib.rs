//! What the npm package calls. Results go back as the JSON that the command prints.

mod input;

use gridlint::{Board, Kernel, Rules, Solver, Verdict};
use gridlint_lab::trace::Trace;
use gridlint_text::{Message, Notation, regions_from_text};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use input::{board_in, option, value_of};

/// Room for the characters of a classic board. The script writes them in place, since handing over
/// an array costs more than the check.
#[wasm_bindgen]
pub struct Classic {
    symbols: [u8; 81],
    kernel: Kernel,
    verdicts: Vec<Verdict>,
}

#[wasm_bindgen]
impl Classic {
    /// An empty board.
    pub fn empty() -> Self {
        Self {
            symbols: [b'.'; 81],
            kernel: Kernel::best(),
            verdicts: Vec::new(),
        }
    }

    /// Where the characters lie in the module's memory.
    pub fn address(&mut self) -> *mut u8 {
        self.symbols.as_mut_ptr()
    }

    /// Whether no digit repeats. There is no verdict unless each is `1-9`, `.` or `0`.
    #[wasm_bindgen(js_name = isValid)]
    pub fn is_valid(&mut self) -> Option<bool> {
        self.kernel.check_text([&self.symbols], &mut self.verdicts);
        let verdict = self.verdicts.pop()?;
        (verdict != Verdict::Malformed).then(|| verdict.is_valid())
    }
}

/// A board that has been read.
#[wasm_bindgen]
pub struct Checked(Board);

#[wasm_bindgen]
impl Checked {
    /// Reads the one board of a string or an array. `shape` is the rows and columns of a box, or is empty.
    #[wasm_bindgen(constructor)]
    pub fn new(
        board: JsValue,
        shape: &[u32],
        regions: Option<String>,
        diagonal: bool,
        symbols: Option<String>,
        offset: i32,
    ) -> Result<Self, JsError> {
        let given = match (shape, regions) {
            ([], None) => None,
            ([], Some(regions)) => Some(regions_from_text(&regions)?),
            (&[rows, columns], None) => Some(Rules::from_boxes(rows as usize, columns as usize)?),
            _ => return Err(JsError::new("give box or regions, not both")),
        };
        let symbols = symbols
            .as_deref()
            .map(str::parse)
            .transpose()
            .map_err(JsError::from)?;
        let notation = Notation::new(given.as_ref(), symbols, offset.into()).map_err(worded)?;
        let rules_for = |size| {
            let rules = given.map_or_else(|| Rules::for_size(size), Ok)?;
            Ok(if diagonal {
                rules.with_diagonals()
            } else {
                rules
            })
        };
        board_in(&value_of(board), notation, rules_for)
            .map(Self)
            .map_err(worded)
    }

    /// Whether no digit repeats in a unit.
    #[wasm_bindgen(js_name = isValid)]
    pub fn is_valid(&self) -> bool {
        self.0.is_valid()
    }

    /// Every digit that does.
    pub fn conflicts(&self) -> Result<String, JsError> {
        json(&self.0.conflicts())
    }

    /// The digits that break no rule in the cell with this name.
    pub fn candidates(&self, cell: &str) -> Result<String, JsError> {
        json(&input::candidates(&self.0, cell)?)
    }

    /// How many solutions there are, and one of them.
    pub fn solve(&self, work_limit: Option<f64>) -> Result<String, JsError> {
        let steps = work_limit.map_or(Solver::DEFAULT_WORK_LIMIT, |steps| steps as u64);
        json(&Solver::with_work_limit(steps).solve(&self.0))
    }

    /// The frames of the bitmask scan.
    pub fn trace(&self) -> Result<String, JsError> {
        json(&Trace::record(&self.0)?)
    }
}

fn json(result: &impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(result)?)
}

fn worded(message: Message) -> JsError {
    JsError::new(&message.worded(option))
}
