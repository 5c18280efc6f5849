//! Steps, reasons and ratings, against solutions and an independent check of each pattern.

mod chains;
#[path = "../dice/mod.rs"]
mod dice;
mod endings;
mod marks;
mod patterns;
mod reading;
mod reasons;
mod sound;

use gridlint::logic::{Candidate, Step};
use gridlint::{Board, Rules, Solver};

use dice::Dice;
use marks::Marks;

/// A puzzle for each technique and each of its types, with its rating and the name of its hardest step.
/// One is 8×8, since with 3×3 boxes direct pointing finds all that direct claiming would.
fn samples() -> impl Iterator<Item = (Board, &'static str, &'static str)> {
    include_str!("samples.txt").lines().map(|line| {
        let [puzzle, rating, technique] = Vec::from_iter(line.splitn(3, ' '))[..] else {
            panic!("{line}");
        };
        (puzzle.parse().unwrap(), rating, technique)
    })
}

/// A puzzle with one solution, and that. It loses each given that a quick search shows it can spare.
fn puzzle(rules: &Rules, dice: &mut Dice) -> (Board, Board) {
    let (solver, mut cells) = (Solver::with_work_limit(5000), Vec::from_iter(rules.cells()));
    let mut start = Board::empty(rules);
    for digit in rules.digits() {
        start
            .set(cells[dice.below(cells.len())], Some(digit))
            .unwrap();
    }
    let Ok(Some(solution)) = Solver::new().solutions(&start, 1).map(|mut all| all.pop()) else {
        return puzzle(rules, dice);
    };
    let mut puzzle = solution.clone();
    while !cells.is_empty() {
        let cell = cells.swap_remove(dice.below(cells.len()));
        puzzle.set(cell, None).unwrap();
        if solver.count_solutions(&puzzle, 2) != Ok(1) {
            puzzle.set(cell, solution.get(cell)).unwrap();
        }
    }
    (puzzle, solution)
}

/// Takes steps that must each hold where they are, and keep to every one of the `solutions`.
fn replay(marks: &mut Marks<'_>, steps: &[Step], puzzle: &Board, solutions: &[Board]) {
    for step in steps {
        assert!(patterns::holds(marks, step), "{puzzle}: {step}");
        for solution in solutions {
            let is_right = |own: &Candidate| solution.get(own.cell) == Some(own.digit);
            assert!(step.placed.iter().all(is_right), "{puzzle}: {step}");
            assert!(!step.removed.iter().any(is_right), "{puzzle}: {step}");
        }
        marks.apply(step);
    }
}
