//! A solution, and how many there are.

use super::{Solver, Watch};
use crate::Board;
use crate::agreement::Agreement;

/// How many solutions a board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SolveStatus {
    /// Exactly one.
    Unique,
    /// More than one.
    Ambiguous,
    /// None.
    Unsolvable,
    /// The search reached its work limit, or it turns on a rule that is not checked.
    Undecided,
}

impl SolveStatus {
    /// `unique`, `ambiguous`, `unsolvable` or `undecided`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Ambiguous => "ambiguous",
            Self::Unsolvable => "unsolvable",
            Self::Undecided => "undecided",
        }
    }
}

/// What [`Solver::solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveFinding {
    /// How many solutions there are.
    pub status: SolveStatus,
    /// One of them. An undecided board has one if only the search for a second was cut short,
    /// or if it is a part of the [known solution](crate::Rules::known_solution).
    pub solution: Option<Board>,
}

impl<W: Watch> Solver<W> {
    /// A solution, and whether it is the only one.
    ///
    /// ```
    /// use gridlint::{SolveStatus, Solver};
    ///
    /// let found = Solver::new().solve(&"2..4 .4.. 4.3. ...1".parse()?);
    /// assert_eq!(found.status, SolveStatus::Unique);
    /// assert_eq!(found.solution, Some("2314 1423 4132 3241".parse()?));
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn solve(&self, board: &Board) -> SolveFinding {
        self.solve_counting(board).0
    }

    /// Also how often the search guessed, on its way to a solution and in looking for a second.
    pub(crate) fn solve_counting(&self, board: &Board) -> (SolveFinding, u64) {
        let mut tally = self.tally(board, 2, true);
        let status = match tally.search().map(|()| tally.count) {
            Ok(0) => SolveStatus::Unsolvable,
            Ok(1) => SolveStatus::Unique,
            Ok(_) => SolveStatus::Ambiguous,
            Err(_) => SolveStatus::Undecided,
        };
        let found = SolveFinding {
            status,
            solution: tally.kept.into_iter().next(),
        };
        let found = match board.rules().unchecked() {
            [] => found,
            _ => found.under_unchecked_rules(board),
        };
        (found, tally.guesses)
    }
}

impl SolveFinding {
    /// What is left of it, given that it goes by only some of the rules of `board`.
    fn under_unchecked_rules(self, board: &Board) -> Self {
        let (status, solution) = match (self.status, Agreement::of(board.values(), board)) {
            (SolveStatus::Unsolvable, _) => return self,
            // A board with no blanks proves nothing about itself.
            (SolveStatus::Unique, _) if !board.is_complete() => return self,
            (SolveStatus::Unique, Agreement::Agrees) => return self,
            (_, Agreement::Agrees) => (SolveStatus::Undecided, board.rules().known_solution()),
            _ => (SolveStatus::Undecided, None),
        };
        Self { status, solution }
    }
}
