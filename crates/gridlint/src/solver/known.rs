//! The solution that boards are judged by, where some rule is not checked.

use super::{Solver, Watch};
use crate::Board;
use crate::agreement::is_part_of;

impl<W: Watch> Solver<W> {
    /// The same puzzle, whose rules now have its [known solution](crate::Rules::known_solution) if
    /// some are [unchecked](crate::UncheckedRule). Give an answer those rules.
    ///
    /// That is the only solution which the checked rules leave to its givens. Failing that, it is the one
    /// that its rules had already, or else the `stated` one, if it keeps the givens and the checked rules.
    /// A puzzle with no blanks proves nothing about itself.
    #[must_use]
    pub fn with_known_solution(&self, puzzle: Board, stated: Option<&Board>) -> Board {
        let rules = puzzle.rules();
        if rules.unchecked().is_empty() {
            return puzzle;
        }
        let solves = |solution: &Board| {
            solution.is_complete()
                && solution.is_valid()
                && is_part_of(puzzle.values(), solution.values())
        };
        let stated = stated.and_then(|stated| stated.with_rules(rules).ok());
        let mut told = rules.known_solution().into_iter().chain(stated);
        let solution = self.only_solution(&puzzle).or_else(|| told.find(solves));
        let rules = rules.clone().knowing(solution.as_ref().map(Board::values));
        puzzle.with_rules(&rules).unwrap_or(puzzle)
    }

    fn only_solution(&self, puzzle: &Board) -> Option<Board> {
        let mut solutions = self.solutions(puzzle, 2).ok()?;
        solutions
            .pop()
            .filter(|_| solutions.is_empty() && !puzzle.is_complete())
    }
}
