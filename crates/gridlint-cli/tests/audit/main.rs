//! `gridlint audit`, through the binary.

mod counts;
mod fields;
mod keep;
#[cfg(feature = "parquet")]
mod tables;

use std::fs;

use gridlint::{Board, Rules, SolveStatus, Solver};
use gridlint_lab::generate::{self, Kind};
use serde_json::Value;
use snapbox::cmd::{Command, OutputAssert};
use tempfile::TempDir;

/// Files to run the command among.
struct Folder(TempDir);

impl Folder {
    fn with<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(name, bytes)| folder.write(name, bytes));
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|e| e.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    fn command(&self, args: &str) -> Command {
        Command::new(env!("CARGO_BIN_EXE_gridlint"))
            .current_dir(&self.0)
            .args(args.split(' '))
    }

    fn audit(&self, args: &str) -> OutputAssert {
        self.command(&format!("audit {args}")).assert()
    }

    /// The values of these keys in the summary, and the exit status.
    fn counts<const N: usize>(&self, args: &str, keys: [&str; N]) -> ([u64; N], i32) {
        let run = self.audit(&format!("{args} --output json --summary"));
        let summary = &records(&run)[0];
        let status = run.get_output().status.code().unwrap();
        (keys.map(|key| summary[key].as_u64().unwrap()), status)
    }
}

fn stdout(run: &OutputAssert) -> &str {
    str::from_utf8(&run.get_output().stdout).unwrap()
}

fn records(run: &OutputAssert) -> Vec<Value> {
    let lines = stdout(run).lines();
    lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// A puzzle and its solution.
type Pair = (String, String);

/// Puzzles with one solution, no two of which have equivalent solutions.
fn pairs(count: usize) -> Vec<Pair> {
    let board = |values: &[u8]| Board::from_values(values, &Rules::CLASSIC).unwrap();
    let mut forms = std::collections::HashSet::new();
    let grids = generate::boards(14, Kind::Complete).filter_map(|mut values| {
        // Few clues, solved anew, give grids of many classes.
        values[18..].fill(0);
        let grid = Solver::new().solve(&board(&values)).solution?;
        forms.insert(grid.canonical()).then_some(grid)
    });
    let pairs = grids.enumerate().filter_map(|(index, grid)| {
        let mut values = grid.values().to_vec();
        (values.iter_mut().step_by(3 + index % 3)).for_each(|value| *value = 0);
        let puzzle = board(&values);
        let is_unique = Solver::new().solve(&puzzle).status == SolveStatus::Unique;
        is_unique.then(|| (puzzle.to_string(), grid.to_string()))
    });
    pairs.take(count).collect()
}

/// Turned half way round, with 1 and 2 swapped.
fn disguised((puzzle, solution): &Pair) -> Pair {
    let swap = |symbol| match symbol {
        '1' => '2',
        '2' => '1',
        other => other,
    };
    let turn = |board: &str| board.chars().rev().map(swap).collect();
    (turn(puzzle), turn(solution))
}

fn lines(pairs: &[Pair], line: impl Fn(&str, &str) -> String) -> String {
    pairs
        .iter()
        .map(|(puzzle, solution)| line(puzzle, solution) + "\n")
        .collect()
}

fn csv(pairs: &[Pair]) -> String {
    "puzzle,solution\n".to_owned()
        + &lines(pairs, |puzzle, solution| format!("{puzzle},{solution}"))
}

fn puzzles(pairs: &[Pair]) -> String {
    lines(pairs, |puzzle, _| puzzle.to_owned())
}

/// The pairs in `rows` get the solutions of the rows after them.
fn shifted(pairs: &[Pair], rows: std::ops::Range<usize>) -> Vec<Pair> {
    let mut shifted = pairs.to_vec();
    rows.for_each(|row| shifted[row].1 = pairs[row + 1].1.clone());
    shifted
}
