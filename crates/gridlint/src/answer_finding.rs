use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use crate::agreement::differing_cells;
use crate::check::describe_faults;
use crate::{
    AnswerDetail, Board, Cell, Conflict, Digit, Score, Solver, Unjudged, Violation, unchecked,
};

/// An answer's score, and the reasons for it.
///
/// ```
/// use gridlint::{AnswerFinding, Board, Cell, Score};
///
/// let puzzle: Board = "12.. 34.. .... ....".parse()?;
/// let answer: Board = "1234 3.12 2143 4321".parse()?;
/// let score = Score::new(&puzzle, Some(&answer));
/// let finding = AnswerFinding::new(score, puzzle, Ok::<_, &str>(answer));
/// assert_eq!(finding.changed_cells, [Cell::new(1, 1)]);
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnswerFinding {
    /// The score.
    pub score: Score,
    /// The puzzle.
    pub puzzle: Board,
    /// The answer, or why it could not be read.
    pub answer: Result<Board, String>,
    /// The answer's conflicts.
    pub conflicts: Vec<Conflict>,
    /// The answer's violations.
    pub violations: Vec<Violation>,
    /// The givens that it changes or erases.
    pub changed_cells: Vec<Cell>,
    /// Its [mistakes](Solver::mistakes), if they were [looked for](Self::with_mistakes).
    pub mistakes: Option<Result<Vec<Cell>, Unjudged>>,
}

impl AnswerFinding {
    /// The reasons for the `score` that `answer` got.
    pub fn new(score: Score, puzzle: Board, answer: Result<Board, impl fmt::Display>) -> Self {
        let board = answer.as_ref().ok();
        let clashing = board.filter(|_| score.conflict_count > 0);
        let changed = puzzle
            .filled()
            .filter(|&(cell, given)| board.is_some_and(|board| board.get(cell) != Some(given)));
        Self {
            score,
            conflicts: clashing.map(Board::conflicts).unwrap_or_default(),
            violations: clashing.map(Board::violations).unwrap_or_default(),
            changed_cells: changed.map(|(cell, _)| cell).collect(),
            puzzle,
            answer: answer.map_err(|why| why.to_string()),
            mistakes: None,
        }
    }

    /// The first few conflicts and violations, or how it differs, as one sentence, with each digit as `spell` writes it.
    pub fn describe_faults(&self, spell: impl Fn(Digit) -> String) -> String {
        (self.describe_unchecked())
            .unwrap_or_else(|| describe_faults(&self.conflicts, &self.violations, spell))
    }

    /// Why it differs or is undecided, where its verdict turns on a rule that is not checked.
    #[doc(hidden)]
    pub fn describe_unchecked(&self) -> Option<String> {
        let names = || self.puzzle.rules().unchecked_names();
        match (self.score.detail?, &self.answer) {
            (AnswerDetail::Differs, Ok(answer)) => {
                let cells = differing_cells(answer, &self.puzzle);
                Some(unchecked::describe_difference(&cells, &names()))
            }
            (AnswerDetail::Undecided, _) => Some(unchecked::describe(&names())),
            _ => None,
        }
    }

    /// The same finding, with the mistakes that `solver` finds.
    #[must_use]
    pub fn with_mistakes(self, solver: &Solver) -> Self {
        let answer = self.answer.as_ref().or(Err(Unjudged::Unreadable));
        let mistakes = Some(answer.and_then(|answer| solver.mistakes(&self.puzzle, answer)));
        Self { mistakes, ..self }
    }
}
