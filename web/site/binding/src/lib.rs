//! What the site calls. It keeps no state: each call takes a [`Sheet`] as JSON, and answers in JSON.
//! `script/checker.js` has the same types.

mod clue;
mod paste;
mod sheet;
mod unchecked;

use gridlint::{
    Board, Cell, Checker, Conflict, DeadEnd, Requirement, SolveStatus, Solver, Status, Violation,
};
use gridlint_lab::trace::{Layout, Origin, Recording, Scene, Trace};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use clue::Clue;
use sheet::{Opened, Sheet};

/// The boards in a text, as the command reads them from a file, or else the reader's message.
#[wasm_bindgen]
pub fn read(text: String) -> Result<String, JsError> {
    paste::read(text).map_or_else(|why| json(&why), |pasted| json(&pasted))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Examined<'a> {
    /// In its usual spelling, whatever the address had.
    board: String,
    #[serde(flatten)]
    layout: Layout,
    givens: Option<&'a [u8]>,
    clues: Vec<Clue>,
    rule_names: Vec<&'static str>,
    conflicts: Vec<Conflict>,
    violations: Vec<Violation>,
    status: &'static str,
    /// The cells in which a complete board is not the known solution.
    differing: Vec<Cell>,
    /// The names of the unchecked rules, unless they are ignored.
    unchecked: Vec<&'a str>,
    /// The name and the prose of each, even then.
    stated: Vec<[&'a str; 2]>,
}

/// All that takes no search, and so can be asked at each key. The `solution` is from [`search`].
#[wasm_bindgen]
pub fn examine(sheet: &str, solution: Option<Vec<u8>>) -> Result<String, JsError> {
    let opened = match solution {
        Some(solution) => open(sheet)?.knowing(&solution)?,
        None => open(sheet)?,
    };
    let board = &opened.board;
    let finding = Checker::new().check(board.clone());
    json(&Examined {
        board: board.to_string(),
        layout: Layout::new(board, |digit| opened.spell(digit)),
        givens: opened.givens.as_ref().map(Board::values),
        clues: board.rules().constraints().iter().map(Clue::new).collect(),
        rule_names: board.rules().variant_names(),
        conflicts: board.conflicts(),
        violations: board.violations(),
        status: finding.status.name(),
        differing: match finding.status {
            Status::Differs => finding.cells(),
            _ => Vec::new(),
        },
        unchecked: board.rules().unchecked_names(),
        stated: (opened.stated.iter())
            .map(|rule| [&*rule.name, &*rule.text])
            .collect(),
    })
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Searched<'a> {
    status: &'static str,
    /// If some rule is not checked, it is the known solution or none.
    solution: Option<&'a [u8]>,
    dead_end: Option<Stuck>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Stuck {
    Cell {
        cell: Cell,
    },
    Unit {
        unit: (&'static str, usize),
        digit: u8,
    },
}

/// How many solutions the givens have, or the whole board if it has none. It may take seconds.
#[wasm_bindgen]
pub fn search(sheet: &str) -> Result<String, JsError> {
    let Opened { board, givens, .. } = open(sheet)?.searched()?;
    let puzzle = givens.unwrap_or(board);
    let found = Solver::new().solve(&puzzle);
    let solution = match puzzle.rules().unchecked() {
        [] => found.solution,
        _ => puzzle.rules().known_solution(),
    };
    let dead_end = match found.status {
        SolveStatus::Unsolvable => {
            Checker::new()
                .requiring(Requirement::Solvable)
                .check(puzzle)
                .dead_end
        }
        _ => None,
    };
    json(&Searched {
        status: found.status.name(),
        solution: solution.as_ref().map(Board::values),
        dead_end: dead_end.and_then(|dead_end| match dead_end {
            DeadEnd::NoCandidate(cell) => Some(Stuck::Cell { cell }),
            DeadEnd::NoPlace(unit, digit) => Some(Stuck::Unit {
                unit: (unit.kind().name(), unit.index()),
                digit: digit.get(),
            }),
            _ => None,
        }),
    })
}

/// The entries that fit no solution of the givens, or null if that is not known. It may take seconds.
#[wasm_bindgen]
pub fn mistakes(sheet: &str) -> Result<String, JsError> {
    let Opened { board, givens, .. } = open(sheet)?.searched()?;
    json(&givens.and_then(|givens| Solver::new().mistakes(&givens, &board).ok()))
}

/// The scan of the board, for the view that `gridlint trace` has too. The scan passes over
/// clues and unchecked rules, so it is not for a board whose verdict turns on them.
#[wasm_bindgen]
pub fn record(sheet: &str) -> Result<String, JsError> {
    let opened = open(sheet)?;
    let checked = opened.board.rules().clone().without_unchecked();
    let trace = Trace::record(&opened.board.with_rules(&checked)?)?;
    let scene = Scene::new(Origin::Typed, &trace, |digit| opened.spell(digit));
    json(&Recording::new(vec![scene], false))
}

fn open(sheet: &str) -> Result<Opened, JsError> {
    let opened = serde_json::from_str::<Sheet>(sheet)?.open();
    opened.map_err(|why| JsError::new(&why.to_string()))
}

fn json(result: &impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(result)?)
}
