use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
#[cfg(feature = "std")]
use std::{cell::RefCell, collections::BTreeMap};

use twox_hash::{XxHash3_128, XxHash64};

use crate::canonical::{PackedSymmetry, Symmetry};
use crate::solver::Watch;
use crate::{Board, Checker, Finding, SolveStatus, Solver, Status, Verdict};

/// The 4×4 board has only 288 solutions, and the 6×6 one has millions.
const SMALLEST_LEAKING: usize = 6;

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
    /// That solution, if it is too large for two sets to share by chance.
    pub(super) solution: Option<Board>,
}

impl Examined {
    /// Solves `puzzle`, and finds the classes of it and its solution.
    pub fn new<W: Watch>(puzzle: Board, solver: &Solver<W>) -> Self {
        if puzzle.rules().unchecked().is_empty() {
            return Self::by_checked_rules(puzzle, solver);
        }
        // Where the checked rules settle it, the others add nothing, and must not hide a twin.
        if solver.solve(&puzzle).status != SolveStatus::Undecided
            && let Ok(plain) = puzzle.with_rules(&puzzle.rules().clone().without_unchecked())
        {
            return Self::by_checked_rules(plain, solver);
        }
        Self {
            class: hash(&puzzle),
            symmetry: None,
            grid: None,
            solution: None,
            finding: Checker::new().explain(Status::Undecided, puzzle),
        }
    }

    fn by_checked_rules<W: Watch>(puzzle: Board, solver: &Solver<W>) -> Self {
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
        let symmetry = quick.or_else(|| puzzle.symmetry_to_canonical());
        let grid = only.filter(|_| finding.status == Status::Valid);
        let solution = grid
            .filter(|grid| grid.rules().size() >= SMALLEST_LEAKING)
            .cloned();
        let grid = grid.map(|grid| quick.map_or_else(|| least_class(grid), |_| class(grid, quick)));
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
            solution,
        }
    }

    /// Stands for a puzzle that cannot be read.
    pub fn malformed(why: impl fmt::Display) -> Self {
        Self {
            finding: Finding::malformed(why),
            class: 0,
            symmetry: None,
            grid: None,
            solution: None,
        }
    }

    /// What a [`Checker`](crate::Checker) that requires one solution says of it.
    pub fn finding(&self) -> &Finding {
        &self.finding
    }
}

fn class(board: &Board, symmetry: Option<Symmetry>) -> u128 {
    match (symmetry, board.classic_values()) {
        (Some(symmetry), Some(values)) => {
            let mut form = [0; 81];
            symmetry.write(values, 9, &mut form);
            XxHash3_128::oneshot(&form)
        }
        (Some(symmetry), None) => hash(&symmetry.apply(board)),
        (None, _) => hash(board),
    }
}

/// The class of a solved board, by its least form.
///
/// Simple generators shuffle one very symmetric grid, whose least form is slow to find. Its shuffles
/// have only a few first forms, so each thread remembers the classes of those.
fn least_class(grid: &Board) -> u128 {
    let search = || class(grid, grid.symmetry_to_canonical());
    #[cfg(feature = "std")]
    if let first @ Some(_) = grid.symmetry_to_first_form() {
        const REMEMBERED: usize = 256;
        std::thread_local!(static KNOWN: RefCell<BTreeMap<u128, u128>> = RefCell::default());
        return KNOWN.with_borrow_mut(|known| {
            if known.len() == REMEMBERED {
                known.clear();
            }
            *known.entry(class(grid, first)).or_insert_with(search)
        });
    }
    search()
}

pub(super) fn hash(board: &Board) -> u128 {
    if let Some(values) = board
        .classic_values()
        .filter(|_| board.rules().unchecked().is_empty())
    {
        return XxHash3_128::oneshot(values);
    }
    // The same cells under other rules are another puzzle.
    let mut rules = XxHash64::default();
    board.rules().hash(&mut rules);
    XxHash3_128::oneshot_with_seed(rules.finish(), board.values())
}
