use core::fmt;
use core::hash::{Hash, Hasher};

use twox_hash::{XxHash3_128, XxHash64};

use crate::canonical::PackedSymmetry;
use crate::solver::Watch;
use crate::{Board, Finding, Solver, Status};

/// All that can be learnt of a puzzle by itself. This is the slow part of an audit, and any thread may do it.
#[derive(Clone, Debug)]
pub struct Examined {
    finding: Finding,
    /// The hash of the puzzle as it is.
    pub(super) exact: u128,
    /// The hash of its canonical form, or its own if it has none.
    pub(super) class: u128,
    /// What turns it into that form.
    pub(super) symmetry: Option<PackedSymmetry>,
    /// The class of its solution, if it has just one.
    pub(super) grid: Option<u128>,
}

impl Examined {
    /// Solves `puzzle`, and finds the canonical forms of it and its solution.
    pub fn new<W: Watch>(puzzle: Board, solver: &Solver<W>) -> Self {
        let (class, symmetry) = classify(&puzzle);
        let (mut finding, mut grid) = (Finding::bare(Status::Valid), None);
        if !puzzle.is_valid() {
            (finding.status, finding.conflicts) = (Status::Conflict, puzzle.conflicts());
        } else if puzzle.is_complete() {
            grid = Some(class);
        } else {
            match solver.solutions(&puzzle, 2) {
                Err(_) => finding.status = Status::Undecided,
                Ok(solutions) => match &solutions[..] {
                    [] => {
                        (finding.status, finding.dead_end) = (Status::Unsolvable, puzzle.dead_end())
                    }
                    [only] => grid = Some(classify(only).0),
                    _ => (finding.status, finding.solutions) = (Status::Ambiguous, solutions),
                },
            }
        }
        let exact = hash(&puzzle);
        finding.board = Some(puzzle);
        Self {
            finding,
            exact,
            class,
            symmetry,
            grid,
        }
    }

    /// Stands for a puzzle that cannot be read.
    pub fn malformed(why: impl fmt::Display) -> Self {
        Self {
            finding: Finding::malformed(why),
            exact: 0,
            class: 0,
            symmetry: None,
            grid: None,
        }
    }

    /// What a [`Checker`](crate::Checker) that requires one solution says of it.
    pub fn finding(&self) -> &Finding {
        &self.finding
    }
}

fn classify(board: &Board) -> (u128, Option<PackedSymmetry>) {
    match board.symmetry_to_canonical() {
        Some(symmetry) => (hash(&symmetry.apply(board)), Some(symmetry.pack())),
        None => (hash(board), None),
    }
}

/// The same cells under other rules are another puzzle.
fn hash(board: &Board) -> u128 {
    let mut rules = XxHash64::default();
    board.rules().hash(&mut rules);
    XxHash3_128::oneshot_with_seed(rules.finish(), board.values())
}
