//! Why the wrong entries of an attempt are wrong, and what to do next.

use alloc::vec::Vec;

use super::history::History;
use super::mark::Mark;
use super::mistake::Cause;
use super::path::{Path, Walk};
use super::reasons::RuleOut;
use super::{Mistake, Step};
use crate::solver::Watch;
use crate::{Board, Cell, Solver, Unjudged};

/// What [`Solver::review`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The wrong entries, row by row.
    pub mistakes: Vec<Mistake>,
    /// The steps up to the next placement, from `board`. There are none if it is full, or if no technique gets there.
    pub next: Vec<Step>,
    /// The givens, and the entries that are right.
    pub board: Board,
}

impl<W: Watch> Solver<W> {
    /// The [mistakes](Self::mistakes) of an attempt, each with only the steps that rule it out, and then a hint.
    ///
    /// ```
    /// use gridlint::{Board, Solver};
    ///
    /// let puzzle: Board = "2..4 .4.. 4.3. ...1".parse()?;
    /// let review = Solver::new().review(&puzzle, &"21.4 .4.. 4.3. ...1".parse()?).unwrap();
    /// assert_eq!(review.mistakes[0].steps[0].to_string(), "r3c2 is the only place for 1 in box 3.");
    /// assert_eq!(review.mistakes[0].to_string(), "r1c2 cannot be 1, because r3c2 is 1 and both are in column 2.");
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn review(&self, puzzle: &Board, attempt: &Board) -> Result<Review, Unjudged> {
        let cells = self.mistakes(puzzle, attempt)?;
        let board = corrected(puzzle, attempt, &cells);
        let unexplained = |(cell, digit)| {
            let mut clashes = board.clashes(cell, digit);
            clashes.retain(|&other| board.get(other).is_some() && puzzle.get(other).is_none());
            Mistake {
                cell,
                digit,
                steps: Vec::new(),
                uses_entries: false,
                clashes,
                cause: Cause::BeyondTechniques,
            }
        };
        let wrong = attempt.filled().filter(|(cell, _)| cells.contains(cell));
        let mut mistakes = Vec::from_iter(wrong.map(unexplained));
        self.give_reasons(&mut mistakes, puzzle, false);
        if board != *puzzle {
            self.give_reasons(&mut mistakes, &board, true);
        }
        let next = self.walk(&board, &self.solve(&board), NextPlacement);
        Ok(Review {
            mistakes,
            next,
            board,
        })
    }

    /// Explains those of the `mistakes` that are not explained yet, as far as steps from `start` can.
    fn give_reasons(&self, mistakes: &mut [Mistake], start: &Board, uses_entries: bool) {
        let open = Vec::from_iter(
            mistakes
                .iter_mut()
                .filter(|mistake| !mistake.is_explained()),
        );
        if open.is_empty() {
            return;
        }
        let size = start.rules().size();
        let mark = |own: &&mut Mistake| {
            Mark::new(
                own.cell.row() * size + own.cell.column(),
                usize::from(own.digit.get()) - 1,
            )
        };
        let marks = Vec::from_iter(open.iter().map(mark));
        for (mistake, reason) in
            open.into_iter()
                .zip(self.walk(start, &self.solve(start), RuleOut(&marks)))
        {
            mistake.uses_entries = uses_entries && reason.cause.is_shown();
            (mistake.steps, mistake.cause) = (reason.steps, reason.cause);
        }
    }
}

/// The givens, and the entries but for the `mistakes`.
fn corrected(puzzle: &Board, attempt: &Board, mistakes: &[Cell]) -> Board {
    let cells = puzzle
        .rules()
        .cells()
        .zip(puzzle.values())
        .zip(attempt.values());
    let value = |((cell, &given), &entry)| match given != 0 || mistakes.contains(&cell) {
        true => given,
        false => entry,
    };
    Board::from_values(&Vec::<u8>::from_iter(cells.map(value)), puzzle.rules())
        .unwrap_or_else(|_| puzzle.clone())
}

struct NextPlacement;

impl Walk for NextPlacement {
    type Output = Vec<Step>;

    fn along<const WORDS: usize>(self, path: Path<'_, WORDS>) -> Vec<Step> {
        History::new(path).next_placement().unwrap_or_default()
    }
}
