//! What the npm package calls. Results go back as the JSON that the command prints.

mod input;

use std::fmt::Display;

use gridlint::{Board, Kernel, Rules, Solver, Verdict};
use gridlint_lab::trace::Trace;
use gridlint_text::{Notation, StringReader, regions_from_text};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use input::{has_number, side_of, value_of};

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
        let value = value_of(board);
        let symbols = match symbols.as_deref() {
            // Numbers count from 1, so strings beside them must not be guessed to count from 0.
            None | Some("decimal") if has_number(&value) => Some("decimal"),
            Some(_) if has_number(&value) => {
                let why = "the option symbols is for strings, but the board has numbers; offset shifts those";
                return Err(JsError::new(why));
            }
            symbols => symbols,
        };
        let symbols = symbols.map(str::parse).transpose().map_err(reworded)?;
        let mut notation =
            Notation::new(given.as_ref(), symbols, offset.into()).map_err(reworded)?;
        notation.size = notation.size.or(side_of(&value));
        let rules_for = |size| {
            let rules = given.map_or_else(|| Rules::for_size(size), Ok)?;
            Ok(if diagonal {
                rules.with_diagonals()
            } else {
                rules
            })
        };
        let board = StringReader::read_alone(&value, &notation, rules_for);
        board.map(Self).map_err(reworded)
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

/// The reader's messages are worded for files and flags.
fn reworded(message: impl Display) -> JsError {
    let phrases = [
        ("--offset", "the option offset"),
        ("--symbols ", "symbols: "),
        ("--box ", "box: "),
        ("the boards of this file have", "a board has"),
        ("this build of gridlint", "the npm package"),
    ];
    let reword = |message: String, (old, new)| message.replace::<&str>(old, new);
    JsError::new(&phrases.into_iter().fold(message.to_string(), reword))
}
