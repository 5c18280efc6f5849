//! Variant puzzles in each format, and the flags for variant rules, through the binary.

mod commands;
mod fields;
mod iss;
mod iss_text;
mod keys;
mod killers;
mod links;
mod own;
mod records;
mod sudokumaker;
mod sudokupad;
mod unchecked;

use gridlint::{Board, Cell, Constraint, Rules};
use gridlint_text::{Puzzle, Rulebook};
use serde_json::{Value, json};
use snapbox::cmd::Command;

/// The only solution of [`thermometers`], and a grid that keeps its units but not its clues.
const SOLVED: &str = "1234341223414123";
const WRONG: &str = "1234341241232341";

/// An empty 4×4 puzzle with these keys.
fn puzzle(mut keys: Value) -> Value {
    let size = keys["size"].as_u64().unwrap_or(4) as usize;
    keys["size"] = size.into();
    keys["grid"] = json!(vec![vec![json!({}); size]; size]);
    keys
}

fn thermometers() -> Value {
    let lines = json!([
        ["R1C1", "R1C2", "R1C3", "R1C4"],
        ["R3C1", "R3C2", "R3C3"],
        ["R2C1", "R2C2"]
    ]);
    puzzle(json!({"thermometer": [{"lines": lines}]}))
}

fn data(puzzle: &Value) -> String {
    lz_str::compress_to_base64(&puzzle.to_string())
}

fn link(puzzle: &Value) -> String {
    format!("https://www.f-puzzles.com/?load={}", data(puzzle))
}

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn records(&self) -> Vec<Value> {
        Vec::from_iter(
            self.out
                .lines()
                .map(|line| serde_json::from_str(line).unwrap()),
        )
    }

    /// The value under one key of each record.
    fn each(&self, key: &str) -> Value {
        self.records()
            .iter()
            .map(|record| record[key].clone())
            .collect()
    }
}

/// In a folder that holds these files.
fn run_with(files: &[(&str, &str)], args: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let command = Command::new(env!("CARGO_BIN_EXE_gridlint")).current_dir(folder.path());
    let output = command.args(args).output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

fn run(args: &[&str]) -> Run {
    run_with(&[], args)
}

/// The records of `check` for one file.
fn check(name: &str, text: &str, args: &[&str]) -> Run {
    run_with(
        &[(name, text)],
        &[&["check", name, "--output", "json"], args].concat(),
    )
}

/// The puzzle of a text as it was set, or the message for it.
fn read(text: &str) -> Result<Board, String> {
    let puzzle = Puzzle::only_in(text, &Rulebook::default());
    puzzle
        .map(|own| own.givens.clone())
        .map_err(|flaw| flaw.to_string())
}

#[track_caller]
fn assert_means(text: &str, units: &Rules, constraints: &[Constraint]) {
    let wanted = units.clone().with_constraints(constraints.to_vec());
    assert_eq!(read(text).unwrap().rules(), &wanted.unwrap(), "{text}");
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let message = read(text).expect_err(text);
    assert!(message.contains(cause), "{text}: {message}");
}

/// From `11 12 21`, which is r1c1, r1c2 and r2c1.
fn cells(names: &str) -> Vec<Cell> {
    let cell = |name: &str| format!("r{}c{}", &name[..1], &name[1..]).parse().unwrap();
    names.split(' ').map(cell).collect()
}

fn pair(names: &str) -> [Cell; 2] {
    cells(names).try_into().unwrap()
}

fn digits(values: &[u8]) -> Vec<gridlint::Digit> {
    values
        .iter()
        .copied()
        .filter_map(gridlint::Digit::new)
        .collect()
}
