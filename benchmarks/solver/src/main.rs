//! Counting to two solutions, beside the `sudoku` crate, on each file of puzzles that is named.

#[path = "../../../crates/gridlint/benches/kernels/race.rs"]
mod race;

use std::error::Error;
use std::path::PathBuf;

use gridlint::{Board, Solver};
use sudoku::Sudoku;

fn main() -> Result<(), Box<dyn Error>> {
    for path in std::env::args_os().skip(1).map(PathBuf::from) {
        let text = std::fs::read_to_string(&path)?;
        let lines = || {
            text.lines()
                .filter(|line| !line.is_empty() && !line.starts_with('#'))
        };
        let ours: Vec<Board> = lines().map(str::parse).collect::<Result<_, _>>()?;
        let theirs: Vec<Sudoku> = lines()
            .map(Sudoku::from_str_line)
            .collect::<Result<_, _>>()?;
        let peer = || {
            theirs
                .iter()
                .map(|puzzle| Ok(puzzle.solutions_count_up_to(2) as u64))
                .collect()
        };
        let own = || {
            ours.iter()
                .map(|puzzle| Solver::new().count_solutions(puzzle, 2))
                .collect()
        };
        race::race(
            &path.file_stem().unwrap_or_default().to_string_lossy(),
            &[
                ("`sudoku` 0.8".into(), Box::new(peer)),
                ("`Solver`".into(), Box::new(own)),
            ],
        );
    }
    Ok(())
}
