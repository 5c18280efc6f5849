//! Counting to two solutions, and finding canonical forms, beside the `sudoku` crate, on each file of
//! puzzles that is named. The first is qqwing's, which is also rated. A `.tsv` has puzzles with known ratings.

#[path = "../../../crates/gridlint/benches/kernels/race.rs"]
mod race;
mod ratings;

use std::collections::HashMap;
use std::error::Error;
use std::hash::Hash;
use std::path::PathBuf;

use gridlint::{Board, Solver};
use sudoku::Sudoku;

const PEER: &str = "`sudoku` 0.8";

fn main() -> Result<(), Box<dyn Error>> {
    let mut usual = Vec::new();
    for path in std::env::args_os().skip(1).map(PathBuf::from) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let text = std::fs::read_to_string(&path)?;
        if path.extension().is_some_and(|extension| extension == "tsv") {
            ratings::beside_known(&text, &usual)?;
            continue;
        }
        let lines = || {
            text.lines()
                .filter(|line| !line.is_empty() && !line.starts_with('#'))
        };
        let ours: Vec<Board> = lines().map(str::parse).collect::<Result<_, _>>()?;
        let theirs: Vec<Sudoku> = lines()
            .map(Sudoku::from_str_line)
            .collect::<Result<_, _>>()?;
        count(&name, &ours, &theirs);
        if usual.is_empty() {
            ratings::beside_qqwing(&path, &ours);
            usual.clone_from(&ours);
        }
        find_forms(&format!("{name}, forms of puzzles"), &ours, &theirs);

        let solve = |puzzle| Solver::new().solve(puzzle).solution;
        let ours = Vec::from_iter(ours.iter().filter_map(solve));
        let theirs = Vec::from_iter(theirs.iter().filter_map(|puzzle| puzzle.some_solution()));
        find_forms(&format!("{name}, forms of solutions"), &ours, &theirs);
    }
    Ok(())
}

fn count(title: &str, ours: &[Board], theirs: &[Sudoku]) {
    let peer = |puzzle: &Sudoku| Ok(puzzle.solutions_count_up_to(2) as u64);
    let own = |puzzle| Solver::new().count_solutions(puzzle, 2);
    race::race(
        title,
        &[
            (PEER.into(), Box::new(|| theirs.iter().map(peer).collect())),
            (
                "`Solver`".into(),
                Box::new(|| ours.iter().map(own).collect()),
            ),
        ],
    );
}

fn find_forms(title: &str, ours: &[Board], theirs: &[Sudoku]) {
    let peer = || first_twins(theirs.iter().map(Sudoku::canonicalized));
    let own = || first_twins(ours.iter().map(Board::canonical));
    race::race(
        title,
        &[
            (PEER.into(), Box::new(peer)),
            ("`Board::canonical`".into(), Box::new(own)),
        ],
    );
}

/// For each form, the index of the first that is equal. Two kinds of form differ, but must agree on this.
fn first_twins<T: Hash + Eq>(forms: impl ExactSizeIterator<Item = T>) -> Vec<usize> {
    let mut firsts = HashMap::with_capacity(forms.len());
    let first = |(index, form)| *firsts.entry(form).or_insert(index);
    forms.enumerate().map(first).collect()
}
