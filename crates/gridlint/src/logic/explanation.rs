//! The steps that solve a puzzle.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::difficulty::Hardest;
use super::path::{Ending, Path, Walk, is_rated};
use super::{Difficulty, Rating, Step};
use crate::check::describe_faults;
use crate::solver::Watch;
use crate::{Board, Digit, SolveStatus, Solver};

/// What [`Solver::explain`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// How many solutions there are. It is also undecided if the steps reach the work limit.
    pub status: SolveStatus,
    /// As [`Solver::rate`] has it.
    pub rating: Option<Rating>,
    /// The techniques do not finish the puzzle, so it is this hard or harder.
    pub at_least: bool,
    /// In order. Each holds in every solution.
    pub steps: Vec<Step>,
    /// The puzzle, with the digits that they place.
    pub board: Board,
    ending: Ending,
}

impl<W: Watch> Solver<W> {
    /// Solves a puzzle as a person would, with the easiest step each time, for as long as one is forced.
    ///
    /// The search and the steps may each use up the work limit.
    pub fn explain(&self, puzzle: &Board) -> Explanation {
        let (found, guesses) = self.solve_counting(puzzle);
        let (steps, hardest, ending) = self.walk(puzzle, &found, EveryStep);
        let mut difficulty = Difficulty::unrated(found.status, guesses);
        if is_rated(puzzle, found.status) || ending == Ending::OutOfWork {
            difficulty = difficulty.after(hardest, ending);
        }
        let mut board = puzzle.clone();
        for placed in steps.iter().flat_map(|step| &step.placed) {
            // It comes from this very board, so it fits.
            let _ = board.set(placed.cell, Some(placed.digit));
        }
        Explanation {
            board,
            status: difficulty.status,
            rating: difficulty.rating,
            at_least: difficulty.at_least,
            steps,
            ending,
        }
    }
}

struct EveryStep;

impl Walk for EveryStep {
    type Output = (Vec<Step>, Hardest, Ending);

    fn along<const WORDS: usize>(self, mut path: Path<'_, WORDS>) -> Self::Output {
        let (mut steps, mut hardest) = (Vec::new(), Hardest::NONE);
        loop {
            match path.next() {
                Ok(deduction) => {
                    hardest.note(deduction.technique, deduction.rating);
                    steps.push(Step::new(&deduction, &path.grid));
                    path.apply(&deduction.effect);
                }
                Err(ending) => return (steps, hardest, ending),
            }
        }
    }
}

impl Explanation {
    /// Whether the steps fill the board, and break no rule that is checked.
    pub fn is_finished(&self) -> bool {
        self.ending == Ending::Solved
    }

    /// Why the steps do not solve the puzzle, with each digit as `spell` writes it. `None` if they do.
    pub fn describe_ending(&self, spell: impl Fn(Digit) -> String) -> Option<String> {
        let when = if self.steps.is_empty() {
            ""
        } else {
            "after these steps "
        };
        Some(match (self.ending, self.status) {
            (Ending::Solved, SolveStatus::Unique) => return None,
            (Ending::Solved, _) => {
                "the steps go by the rules that are checked, and the board is full".into()
            }
            (Ending::OutOfWork, _) => "the steps reached the work limit".into(),
            (Ending::Invalid, _) => {
                let faults =
                    describe_faults(&self.board.conflicts(), &self.board.violations(), spell);
                format!("there is no solution: {when}{faults}")
            }
            (Ending::DeadEnd(end), _) => {
                format!("there is no solution: {when}{}", end.describe(spell))
            }
            (Ending::Stuck, SolveStatus::Unique) => {
                "there is one solution, but no technique gets any further".into()
            }
            (Ending::Stuck, SolveStatus::Ambiguous) => {
                "there are several solutions, and no technique finds more that they share".into()
            }
            (Ending::Stuck, SolveStatus::Unsolvable) => {
                "there is no solution, but no technique gets far enough to show why".into()
            }
            (Ending::Stuck, _) => {
                "no technique gets any further, and the number of solutions is not known".into()
            }
        })
    }
}
