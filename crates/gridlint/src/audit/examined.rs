use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use twox_hash::{XxHash3_128, XxHash64};

use crate::canonical::{PackedSymmetry, Symmetry};
use crate::solver::Watch;
use crate::{Board, Checker, Finding, Solver, Status, Verdict};

/// All that can be learnt of a puzzle by itself. This is the slow part of an audit, and any thread may do it.
#[derive(Clone, Debug)]
pub struct Examined {
    finding: Finding,
    /// The hash of a form that it shares with just the puzzles that are equivalent, or else its own.
    pub(super) class: u128,
    /// What turns it into that form.
    pub(super) symmetry: Option<PackedSymmetry>,
    /// The class of its solution, if it has just one.
    pub(super) grid: Option<u128>,
}

impl Examined {
    /// Solves `puzzle`, and finds the classes of it and its solution.
    pub fn new<W: Watch>(puzzle: Board, solver: &Solver<W>) -> Self {
        let mut finding = Finding::bare(Status::Valid);
        let solutions = match puzzle.verdict() {
            Verdict::Complete => Ok(vec![puzzle.clone()]),
            Verdict::Incomplete => solver.solutions(&puzzle, 2),
            Verdict::Conflict | Verdict::Malformed => Ok(Vec::new()),
        };
        let solutions = solutions.unwrap_or_else(|_| {
            finding.status = Status::Undecided;
            // A classic puzzle's form goes by its solution, so it must not depend on a low work limit.
            let again = puzzle
                .classic_values()
                .map(|_| Solver::new().solutions(&puzzle, 2));
            again.and_then(Result::ok).unwrap_or_default()
        });
        let only = solutions.first().filter(|_| solutions.len() == 1);
        let quick = only.and_then(Board::symmetry_by_profiles);
        let symmetry_of = |board: &Board| quick.or_else(|| board.symmetry_to_canonical());
        let symmetry = symmetry_of(&puzzle);
        let grid = only.filter(|_| finding.status == Status::Valid);
        let grid = grid.map(|grid| class(grid, symmetry_of(grid)));
        match solutions.len() {
            _ if finding.status == Status::Undecided => {}
            0 if puzzle.is_valid() => {
                (finding.status, finding.dead_end) = (Status::Unsolvable, puzzle.dead_end())
            }
            0 => finding = Checker::new().check(puzzle.clone()),
            1 => {}
            _ => (finding.status, finding.solutions) = (Status::Ambiguous, solutions),
        }
        let class = class(&puzzle, symmetry);
        finding.board = Some(puzzle);
        Self {
            finding,
            class,
            symmetry: symmetry.as_ref().map(Symmetry::pack),
            grid,
        }
    }

    /// Stands for a puzzle that cannot be read.
    pub fn malformed(why: impl fmt::Display) -> Self {
        Self {
            finding: Finding::malformed(why),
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

fn class(board: &Board, symmetry: Option<Symmetry>) -> u128 {
    symmetry.map_or_else(|| hash(board), |symmetry| hash(&symmetry.apply(board)))
}

pub(super) fn hash(board: &Board) -> u128 {
    if let Some(values) = board.classic_values() {
        return XxHash3_128::oneshot(values);
    }
    // The same cells under other rules are another puzzle.
    let mut rules = XxHash64::default();
    board.rules().hash(&mut rules);
    XxHash3_128::oneshot_with_seed(rules.finish(), board.values())
}
