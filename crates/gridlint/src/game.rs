//! Playing a puzzle a move at a time.

use crate::moves::Reason;
use crate::solver::{Unwatched, Watch, reward_of};
use crate::{AnswerVerdict, Board, Cell, Digit, Move, Placement, Score, Solver, Unit};

/// A puzzle that is played a move at a time, under any rules. Any of its solutions counts.
///
/// ```
/// use gridlint::{Game, MoveVerdict, Placement};
///
/// let mut game = Game::new("2..4 .4.. 4.3. ...1".parse()?);
/// let first = game.play(Placement::new(1, 2, 1));
/// assert_eq!(first.verdict(), MoveVerdict::Mistake);
/// assert_eq!(first.to_string(), "1 in r1c2 breaks no rule yet, but leads to no solution.");
///
/// assert_eq!(game.play(Placement::new(1, 2, 3)).verdict(), MoveVerdict::Right);
/// assert_eq!((game.reward(), game.is_solved()), (0.1, false));
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game<W = Unwatched> {
    solver: Solver<W>,
    puzzle: Board,
    board: Board,
    /// The givens, and the entries that were right when they were played.
    right: Board,
    /// A solution that has all of those. Most moves are judged by it, with no search.
    solution: Option<Board>,
    others: Others,
}

/// What is known of the puzzle's solutions, beside the one at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Others {
    None,
    Searchable,
    /// A rule is not checked, or a search has reached the work limit. A game does not wait for that twice.
    Unknown,
}

impl Game {
    /// A game with no move yet. Under an unchecked rule, moves are judged by the puzzle's
    /// [known solution](Solver::with_known_solution), and with none no move is right.
    pub fn new(puzzle: Board) -> Self {
        Self::with_solver(puzzle, Solver::new())
    }
}

impl<W> Game<W> {
    /// The givens.
    pub fn puzzle(&self) -> &Board {
        &self.puzzle
    }

    /// The givens and every entry, right or wrong.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The givens, and the entries whose moves were right.
    pub fn right_board(&self) -> &Board {
        &self.right
    }

    /// Whether the board is a solution.
    pub fn is_solved(&self) -> bool {
        self.board.is_complete()
            && Score::new(&self.puzzle, Some(&self.board)).verdict == AnswerVerdict::Solved
    }
}

impl<W: Watch> Game<W> {
    /// A [new](Game::new) game, with the work limit of `solver` for each search.
    pub fn with_solver(puzzle: Board, solver: Solver<W>) -> Self {
        let puzzle = match puzzle.rules().known_values() {
            Some(_) => puzzle,
            None => solver.with_known_solution(puzzle, None),
        };
        let (solution, others) = match (puzzle.rules().unchecked(), puzzle.rules().known_solution())
        {
            (_, Some(known)) => (Some(known), Others::None),
            ([_, ..], None) => (None, Others::Unknown),
            ([], None) => match solver.solutions(&puzzle, 2) {
                Ok(mut found) if found.len() < 2 => (found.pop(), Others::None),
                Ok(mut found) => (found.pop(), Others::Searchable),
                Err(_) => (None, Others::Unknown),
            },
        };
        let (board, right) = (puzzle.clone(), puzzle.clone());
        Self {
            solver,
            puzzle,
            board,
            right,
            solution,
            others,
        }
    }

    /// Judges a move, and applies it unless it is illegal. It replaces any earlier entry in its cell.
    pub fn play(&mut self, placement: impl Into<Placement>) -> Move {
        let placement = placement.into();
        let reason = self.apply(placement);
        Move { placement, reason }
    }

    /// The [reward](Solver::reward) of the board, which is 1 only if it is solved.
    ///
    /// Pay each move the change in it. Then moves that come back to a board earn nothing together.
    pub fn reward(&self) -> f64 {
        let nearest = (self.solution.as_ref())
            .filter(|_| self.others == Others::None || self.board == self.right);
        match (nearest, self.others) {
            (Some(solution), _) => reward_of(&self.puzzle, &self.board, solution.values()),
            (None, Others::Searchable) => self.solver.reward(&self.puzzle, &self.board),
            (None, _) if self.board.is_complete() => f64::from(self.is_solved()),
            (None, _) => reward_of(&self.puzzle, &self.board, self.right.values()),
        }
    }

    fn apply(&mut self, placement: Placement) -> Reason {
        let (rules, size) = (self.puzzle.rules(), self.puzzle.rules().size());
        let place = placement.cell().and_then(|cell| rules.place_of(cell));
        let Some((cell, place)) = placement.cell().zip(place) else {
            return Reason::OffBoard(size);
        };
        let digit = match (self.puzzle.get(cell), placement.as_digit()) {
            (Some(given), _) => return Reason::OnGiven(given),
            (_, Some(digit)) if usize::from(digit.get()) <= size => digit,
            _ => return Reason::NoDigit(Digit::nth(size - 1)),
        };
        if self.board.get(cell) == Some(digit) {
            return Reason::Repeat;
        }
        self.board.values_mut()[place] = digit.get();
        self.right.values_mut()[place] = digit.get();
        let reason = self.judge(cell, digit);
        if reason != Reason::Right {
            self.right.values_mut()[place] = 0;
        }
        reason
    }

    /// Whether the newest of the right entries may stay among them.
    fn judge(&mut self, cell: Cell, digit: Digit) -> Reason {
        if self
            .solution
            .as_ref()
            .is_some_and(|solution| solution.get(cell) == Some(digit))
        {
            return Reason::Right;
        } else if let Some(reason) = self.broken_rule(cell, digit) {
            return reason;
        }
        match self.others {
            Others::None => Reason::FitsNoSolution,
            Others::Unknown => Reason::Undecided,
            Others::Searchable => match self
                .solver
                .solutions(&self.right, 1)
                .map(|mut all| all.pop())
            {
                Ok(None) => Reason::FitsNoSolution,
                Ok(solution) => {
                    self.solution = solution;
                    Reason::Right
                }
                Err(_) => {
                    self.others = Others::Unknown;
                    Reason::Undecided
                }
            },
        }
    }

    fn broken_rule(&self, cell: Cell, digit: Digit) -> Option<Reason> {
        let rules = self.right.rules();
        if let Some(other) = self.right.repeats(cell, digit).next() {
            let is_shared = |unit: &Unit| rules.units_of(other).any(|own| own == *unit);
            return Some(Reason::Sees(
                other,
                rules.units_of(cell).find(is_shared)?.kind(),
            ));
        }
        let violation = self.right.violations_with(cell, digit).into_iter().next()?;
        Some(Reason::BreaksClue(violation.message.into()))
    }
}
