//! Rating puzzles, beside qqwing and beside our own search.

use std::error::Error;
use std::fs::File;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};

use gridlint::{Board, Solver};

use crate::race::race;

/// In tenths: where chains start, and where a puzzle counts as hard.
const CHAINS: u8 = 65;
const HARD: u8 = 50;

fn rate_all(puzzles: &[Board]) -> Vec<()> {
    let rate = |puzzle| _ = black_box(Solver::new().rate(puzzle));
    puzzles.iter().map(rate).collect()
}

/// qqwing names a level of its own, so only the times are compared.
pub fn beside_qqwing(path: &Path, puzzles: &[Board]) {
    let peer = || {
        let mut qqwing = Command::new("qqwing");
        qqwing.args(["--solve", "--stats"]).stdout(Stdio::null());
        let status = File::open(path).and_then(|file| qqwing.stdin(file).status());
        assert!(status.is_ok_and(|status| status.success()));
        vec![(); puzzles.len()]
    };
    race(
        "qqwing's puzzles, rated",
        &[
            ("`qqwing --solve --stats`".into(), Box::new(peer)),
            ("`Solver::rate`".into(), Box::new(|| rate_all(puzzles))),
        ],
    );
}

/// The `table` has a header, and then a puzzle and its rating at the start of each row.
pub fn beside_known(table: &str, usual: &[Board]) -> Result<(), Box<dyn Error>> {
    let mut known = Vec::new();
    for row in table.lines().skip(1) {
        let mut fields = row.split('\t');
        let puzzle: Board = fields.next().unwrap_or_default().parse()?;
        let rating: f64 = fields.next().unwrap_or_default().parse()?;
        known.push((puzzle, (10.0 * rating).round() as u8));
    }
    println!("| Known rating | Puzzles | Exact | Within 0.2 |\n| --- | ---: | ---: | ---: |");
    for (name, range) in [("Under 6.5", 0..CHAINS), ("From 6.5", CHAINS..u8::MAX)] {
        let error = |(puzzle, tenths): &(Board, u8)| {
            let rating = Solver::new().rate(puzzle).rating;
            rating.map_or(u8::MAX, |rating| rating.tenths().abs_diff(*tenths))
        };
        let errors = Vec::from_iter(known.iter().filter(|row| range.contains(&row.1)).map(error));
        let [exact, near] = [0, 2].map(|most| errors.iter().filter(|&&own| own <= most).count());
        println!("| {name} | {} | {exact} | {near} |", errors.len());
    }
    println!();

    let hard = known.into_iter().filter(|&(_, tenths)| tenths >= HARD);
    let hard = Vec::from_iter(hard.map(|(puzzle, _)| puzzle));
    let solve = |puzzle| _ = black_box(Solver::new().count_solutions(puzzle, 2));
    let solve_usual = || usual.iter().cycle().take(hard.len()).map(solve).collect();
    race(
        "Rated 5.0 or more",
        &[
            ("`Solver::rate`".into(), Box::new(|| rate_all(&hard))),
            ("`Solver` on qqwing's puzzles".into(), Box::new(solve_usual)),
        ],
    );
    Ok(())
}
