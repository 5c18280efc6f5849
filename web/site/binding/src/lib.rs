//! What the site calls. It keeps no state: each call takes JSON, most often a [`Sheet`], and answers in JSON.
//! A call that fails throws its cause as [`Words`], in JSON too. `script/binding/calls.js` has the same types.

mod clue;
mod examine;
mod guide;
mod legend;
mod paste;
mod search;
mod setter;
mod sheet;
mod unchecked;
mod words;

use gridlint::phrase::verbatim;
use gridlint_lab::trace::{Origin, Recording, Scene, Trace};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use sheet::{Opened, Sheet};
use words::Words;

type Answer = Result<String, Words>;

/// All that takes no search, and so can be asked at each key. The `solution` is from [`search`].
#[wasm_bindgen]
pub fn examine(sheet: &str, solution: Option<Vec<u8>>) -> Answer {
    let opened = match solution {
        Some(solution) => open(sheet)?.knowing(&solution)?,
        None => open(sheet)?,
    };
    json(&examine::examine(&opened))
}

/// The scan of the board, for the view that `gridlint trace` has too. The scan passes over
/// clues and unchecked rules, so it is not for a board whose verdict turns on them.
#[wasm_bindgen]
pub fn record(sheet: &str) -> Answer {
    let opened = open(sheet)?;
    let checked = opened.board.rules().clone().without_unchecked();
    let trace = Trace::record(&opened.board.with_rules(&checked)?);
    let trace = trace.map_err(|why| Words(verbatim(why)))?;
    let scene = Scene::new(Origin::Typed, &trace, |digit| opened.spell(digit));
    json(&Recording::new(vec![scene], false))
}

/// An empty board.
#[wasm_bindgen]
pub fn blank(size: usize) -> Answer {
    json(&setter::blank(size)?)
}

/// The sheet, with a setter's change to its rules.
#[wasm_bindgen]
pub fn amend(sheet: &str, change: &str) -> Answer {
    json(&setter::amend(parsed(sheet)?, parsed(change)?)?)
}

/// The boards in a text, as the command reads them from a file, and why any is refused.
/// Like all that follow, it may take seconds.
#[wasm_bindgen]
pub fn read(order: &str) -> Answer {
    json(&paste::read(parsed(order)?))
}

/// How many solutions the givens have, or the whole board if it has none.
#[wasm_bindgen]
pub fn search(sheet: &str) -> Answer {
    json(&search::count(&open(sheet)?.searched()?))
}

/// The entries that fit no solution of the givens, or null if that is not known.
#[wasm_bindgen]
pub fn mistakes(sheet: &str) -> Answer {
    json(&search::mistakes(&open(sheet)?.searched()?))
}

/// A solution that has the right entries, and another if there is one. Null if none is found.
#[wasm_bindgen]
pub fn solutions(sheet: &str) -> Answer {
    json(&search::solutions(&open(sheet)?.searched()?))
}

/// How hard the puzzle is.
#[wasm_bindgen]
pub fn rate(sheet: &str) -> Answer {
    json(&gridlint::Solver::new().rate(open(sheet)?.searched()?.puzzle()))
}

/// The steps of a reason or of a hint, or null if the entries cannot be judged.
#[wasm_bindgen]
pub fn explain(order: &str) -> Answer {
    let guide::Order { sheet, cell } = parsed(order)?;
    let opened = sheet.open()?.searched()?;
    json(&match cell {
        Some(cell) => guide::reason(&opened, cell),
        None => guide::hint(&opened),
    })
}

fn open(sheet: &str) -> Result<Opened, Words> {
    parsed::<Sheet>(sheet)?.open()
}

fn parsed<T: DeserializeOwned>(json: &str) -> Result<T, Words> {
    serde_json::from_str(json).map_err(|why| Words(verbatim(why)))
}

fn json(result: &impl Serialize) -> Answer {
    serde_json::to_string(result).map_err(|why| Words(verbatim(why)))
}
