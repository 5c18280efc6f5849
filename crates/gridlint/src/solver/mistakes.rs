//! Which entries of an attempt are wrong, and what the attempt is worth.

use alloc::vec::Vec;
use core::fmt;

use super::nearest::Nearest;
use super::{Solver, Undecided, Watch};
use crate::{AnswerVerdict, Board, Cell, Score};

/// A trainer cannot wait seconds for one reward, and needs no proof that no solution is nearer.
const REWARD_STEPS: u64 = 50_000;

/// Why the mistakes of an attempt cannot be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unjudged {
    /// The attempt is no board with the puzzle's rules.
    Unreadable,
    /// The puzzle has no solution.
    Unsolvable,
    /// The search reached its work limit.
    Undecided,
    /// Some rule is not checked, and the puzzle has no [known solution](Solver::with_known_solution).
    Unchecked,
}

impl fmt::Display for Unjudged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable => f.write_str("the answer is no board of the puzzle's kind"),
            Self::Unsolvable => f.write_str("the puzzle has no solution"),
            Self::Undecided => Undecided.fmt(f),
            Self::Unchecked => f.write_str("a rule is not checked, and no solution is known"),
        }
    }
}

impl core::error::Error for Unjudged {}

impl<W: Watch> Solver<W> {
    /// The fewest filled cells to erase so that `attempt` is part of a solution of `puzzle`, row by row.
    ///
    /// Where several solutions are equally near, they are those of one of them, and always the same.
    ///
    /// ```
    /// use gridlint::{Board, Cell, Solver};
    ///
    /// let puzzle: Board = "2..4 .4.. 4.3. ...1".parse()?;
    /// let attempt: Board = "21.4 .4.. 4.3. 3..1".parse()?;
    /// assert!(attempt.is_valid());
    /// assert_eq!(Solver::new().mistakes(&puzzle, &attempt), Ok(vec![Cell::new(0, 1)]));
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn mistakes(&self, puzzle: &Board, attempt: &Board) -> Result<Vec<Cell>, Unjudged> {
        let (solution, true) = self.nearest(puzzle, attempt, self.work_limit)? else {
            return Err(Unjudged::Undecided);
        };
        let cells = puzzle.rules().cells().zip(attempt.values()).zip(solution);
        let wrong = cells.filter(|&((_, &entry), right)| entry != 0 && entry != right);
        Ok(wrong.map(|((cell, _), _)| cell).collect())
    }

    /// What `attempt` is worth to a trainer, from 0 to 1: `(right / blanks) × (right / entries)³`.
    ///
    /// `blanks` are the puzzle's, `entries` are those that the attempt fills, and `right` are those
    /// that are no [mistakes](Self::mistakes). So a guess pays only if it is right three times in four.
    /// It is 0 if a given is changed or erased, or if no solution is found or known.
    ///
    /// ```
    /// use gridlint::{Board, Solver};
    ///
    /// let puzzle: Board = "2..4 .4.. 4.3. ...1".parse()?;
    /// let reward = |text: &str| Solver::new().reward(&puzzle, &text.parse().unwrap());
    /// assert_eq!(reward("2314 1423 4132 3241"), 1.0);
    /// assert_eq!(reward("2314 1423 4.3. ...1"), 0.5);
    /// assert_eq!(reward("2..4 .4.. 4.3. ...1"), 0.0);
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn reward(&self, puzzle: &Board, attempt: &Board) -> f64 {
        match Score::new(puzzle, Some(attempt)).verdict {
            AnswerVerdict::Solved => return 1.0,
            AnswerVerdict::Unreadable | AnswerVerdict::ChangedGiven => return 0.0,
            AnswerVerdict::Conflict | AnswerVerdict::Incomplete => {}
        }
        let steps = self.work_limit.min(REWARD_STEPS);
        let nearest = self.nearest(puzzle, attempt, steps);
        nearest.map_or(0.0, |(solution, _)| reward_of(puzzle, attempt, &solution))
    }

    /// The values of the nearest solution that so many `steps` find, and whether none is nearer.
    fn nearest(
        &self,
        puzzle: &Board,
        attempt: &Board,
        steps: u64,
    ) -> Result<(Vec<u8>, bool), Unjudged> {
        match Score::new(puzzle, Some(attempt)).verdict {
            AnswerVerdict::Unreadable => return Err(Unjudged::Unreadable),
            AnswerVerdict::Solved => return Ok((attempt.values().to_vec(), true)),
            _ => {}
        }
        if !puzzle.rules().unchecked().is_empty() {
            let known = puzzle.rules().known_values().ok_or(Unjudged::Unchecked)?;
            return Ok((known.to_vec(), true));
        }
        let mut tally = self.tally(puzzle, 2, true);
        let is_decided = tally.search().is_ok();
        let first = match tally.kept.first() {
            Some(solution) => solution.values().to_vec(),
            None if is_decided => return Err(Unjudged::Unsolvable),
            None => return Err(Unjudged::Undecided),
        };
        if is_decided && tally.count == 1 {
            return Ok((first, true));
        }
        tally.budget.steps_left = steps;
        let mut nearest = Nearest::new(attempt.values(), first, &tally);
        let is_sure = nearest.improve(&mut tally).is_ok();
        Ok((nearest.solution, is_sure))
    }
}

/// The reward of an attempt that keeps the givens, where the entries that `solution` has are right.
pub(crate) fn reward_of(puzzle: &Board, attempt: &Board, solution: &[u8]) -> f64 {
    let (mut blanks, mut entries, mut right) = (0_u32, 0_u32, 0_u32);
    for ((&given, &entry), &digit) in puzzle.values().iter().zip(attempt.values()).zip(solution) {
        let is_entry = (given == 0) & (entry != 0);
        blanks += u32::from(given == 0);
        entries += u32::from(is_entry);
        right += u32::from(is_entry & (entry == digit));
    }
    if right == entries && entries == blanks {
        return 1.0;
    } else if right == 0 {
        return 0.0;
    }
    let accuracy = f64::from(right) / f64::from(entries);
    f64::from(right) / f64::from(blanks) * accuracy * accuracy * accuracy
}
