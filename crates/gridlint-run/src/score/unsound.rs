//! Whether a puzzle, and not the attempt at it, is at fault.

use gridlint::{AnswerFinding, AnswerVerdict, Board, Cell, SolveStatus, Solver};

use crate::job::Job;

/// The steps to spend on each given that may be miscopied. A sound puzzle takes far fewer.
const STEPS_FOR_EACH: u64 = 20_000;

/// A puzzle that has no solution or several, as one has that was miscopied.
pub struct Unsound {
    /// Whether it has several.
    pub is_ambiguous: bool,
    /// The givens that could each be the one cause of the attempt's fitting no solution.
    pub suspects: Vec<Cell>,
}

/// Finds what is wrong with an answer: its mistakes, and any fault of the puzzle that comes before those.
pub fn diagnose(job: &Job<'_>, finding: AnswerFinding) -> (AnswerFinding, Option<Unsound>) {
    let solver = job.plain_solver();
    let attempt = finding
        .answer
        .as_ref()
        .ok()
        .filter(|_| finding.score.verdict != AnswerVerdict::Solved);
    let unsound = attempt.and_then(|attempt| Unsound::of(&finding.puzzle, attempt, &solver));
    (finding.with_mistakes(&solver), unsound)
}

impl Unsound {
    /// `None` if the puzzle has one solution, or that is not known.
    fn of(puzzle: &Board, attempt: &Board, solver: &Solver) -> Option<Self> {
        let is_ambiguous = match solver.solve(puzzle).status {
            SolveStatus::Ambiguous => true,
            SolveStatus::Unsolvable => false,
            _ => return None,
        };
        // Where the attempt has changed a given, the puzzle's stands.
        let mut played = attempt.clone();
        puzzle
            .filled()
            .try_for_each(|(cell, given)| played.set(cell, Some(given)))
            .ok()?;
        let is_solvable = |board: &Board| {
            Solver::with_work_limit(STEPS_FOR_EACH).count_solutions(board, 1) == Ok(1)
        };
        let is_suspect = |&cell: &Cell| {
            let mut without = played.clone();
            without.set(cell, None).is_ok() && is_solvable(&without)
        };
        let suspects = match is_solvable(&played) {
            true => Vec::new(),
            false => puzzle
                .filled()
                .map(|(cell, _)| cell)
                .filter(is_suspect)
                .collect(),
        };
        Some(Self {
            is_ambiguous,
            suspects,
        })
    }
}
