//! What a board is found to be, under what is required of it.

mod finding;
mod status;
mod summary;

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use crate::agreement::Agreement;
use crate::{Board, Kernel, Rules, Solver, Verdict};
pub use finding::Finding;
pub(crate) use finding::describe_faults;
pub use status::Status;
pub use summary::CheckSummary;

/// A stricter meaning of valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Requirement {
    /// Every cell is filled.
    Complete,
    /// It has a solution.
    Solvable,
    /// It has exactly one solution.
    Unique,
}

/// Checks boards, and says what is wrong with them.
///
/// ```
/// use gridlint::{Board, Checker, Requirement, Status};
///
/// let board: Board = ".123 .... 4... ....".parse()?;
/// assert_eq!(Checker::new().status(&board), Status::Valid);
///
/// let finding = Checker::new().requiring(Requirement::Solvable).check(board);
/// assert_eq!(finding.status, Status::Unsolvable);
/// assert_eq!(finding.to_string(), "no solution: no digit can go in r1c1");
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checker {
    kernel: Kernel,
    requirement: Option<Requirement>,
    solver: Solver,
}

impl Checker {
    /// A checker that asks only that no rule is broken.
    pub fn new() -> Self {
        Self {
            kernel: Kernel::best(),
            requirement: None,
            solver: Solver::new(),
        }
    }

    /// The same checker, with a stricter meaning of valid.
    #[must_use]
    pub fn requiring(mut self, requirement: Requirement) -> Self {
        self.requirement = Some(requirement);
        self
    }

    /// The same checker, with this solver and its work limit.
    #[must_use]
    pub fn with_solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// The same checker, with this kernel for batches.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Whether it searches for solutions, which is slower and may leave a board undecided.
    pub fn searches(&self) -> bool {
        matches!(
            self.requirement,
            Some(Requirement::Solvable | Requirement::Unique)
        )
    }

    /// The board's status, with the reasons for it.
    pub fn check(&self, board: Board) -> Finding {
        self.explain(self.status(&board), board)
    }

    /// The status alone, which is quicker.
    pub fn status(&self, board: &Board) -> Status {
        let by_checked_rules = match self.before_search(board.verdict()) {
            Status::Incomplete if self.searches() => self.search(board),
            Status::Conflict if !board.rules().are_only_units() && board.keeps_units() => {
                Status::Violation
            }
            status => status,
        };
        match by_checked_rules {
            _ if board.rules().unchecked().is_empty() => by_checked_rules,
            // The other rules may leave just one of its solutions, or none.
            Status::Ambiguous => Status::Undecided,
            Status::Valid if self.searches() && board.rules().known_values().is_none() => {
                Status::Undecided
            }
            Status::Valid => match Agreement::of(board.values(), board) {
                Agreement::Agrees => Status::Valid,
                Agreement::Differs => Status::Differs,
                Agreement::Unknown => Status::Undecided,
            },
            status => status,
        }
    }

    /// A status for each classic board of text, as [`Kernel::check_text`] takes them.
    pub fn statuses<'a>(&self, boards: impl Iterator<Item = &'a [u8; 81]> + Clone) -> Vec<Status> {
        let mut verdicts = Vec::with_capacity(boards.size_hint().0);
        self.kernel.check_text(boards.clone(), &mut verdicts);
        self.settle(verdicts, &Rules::CLASSIC, boards.map(|board| &board[..]))
    }

    /// A status for each board of text with these rules, as [`Kernel::check_text_under`] takes them.
    pub fn statuses_under<'a>(
        &self,
        rules: &Rules,
        boards: impl Iterator<Item = &'a [u8]> + Clone,
    ) -> Vec<Status> {
        if !rules.are_only_units() || !rules.unchecked().is_empty() {
            let board = |text| Board::from_symbols(text, rules);
            let status = |text| board(text).map_or(Status::Malformed, |b| self.status(&b));
            return boards.map(status).collect();
        }
        let mut verdicts = Vec::with_capacity(boards.size_hint().0);
        (self.kernel).check_text_under(rules, boards.clone(), &mut verdicts);
        self.settle(verdicts, rules, boards)
    }

    fn settle<'a>(
        &self,
        verdicts: Vec<Verdict>,
        rules: &Rules,
        boards: impl Iterator<Item = &'a [u8]>,
    ) -> Vec<Status> {
        // Choices between values, which the compiler makes for many boards at once and with no branch.
        let [complete, incomplete, conflict, malformed] =
            [0, 1, 2, 3].map(|code| self.before_search(Verdict::from_code(code)));
        let statuses = verdicts.into_iter().map(move |verdict| {
            let valid = select_unpredictable(verdict == Verdict::Complete, complete, incomplete);
            let faulty = select_unpredictable(verdict == Verdict::Conflict, conflict, malformed);
            select_unpredictable(verdict.is_valid(), valid, faulty)
        });
        if !self.searches() {
            return statuses.collect();
        }
        let searched = |(status, text)| match status {
            Status::Incomplete => {
                Board::from_symbols(text, rules).map_or(Status::Malformed, |b| self.search(&b))
            }
            _ => status,
        };
        statuses.zip(boards).map(searched).collect()
    }

    /// The reasons for a status that this checker has given to `board`.
    pub fn explain(&self, status: Status, board: Board) -> Finding {
        let mut finding = Finding::bare(status);
        match status {
            Status::Conflict | Status::Violation => {
                (finding.conflicts, finding.violations) = (board.conflicts(), board.violations());
            }
            Status::Unsolvable => finding.dead_end = board.dead_end(),
            // The search repeats itself, so it is not undecided now.
            Status::Ambiguous => {
                finding.solutions = self.solver.solutions(&board, 2).unwrap_or_default();
            }
            _ => {}
        }
        finding.board = Some(board);
        finding
    }

    /// Totals of nothing yet. They show undecided boards only if it searches, or some are.
    pub fn summary(&self) -> CheckSummary {
        CheckSummary::new(self.searches())
    }

    fn before_search(&self, verdict: Verdict) -> Status {
        match verdict {
            Verdict::Incomplete if self.requirement.is_some() => Status::Incomplete,
            Verdict::Complete | Verdict::Incomplete => Status::Valid,
            Verdict::Conflict => Status::Conflict,
            Verdict::Malformed => Status::Malformed,
        }
    }

    fn search(&self, board: &Board) -> Status {
        let limit = 1 + u64::from(self.requirement == Some(Requirement::Unique));
        match self.solver.count_solutions(board, limit) {
            Ok(0) => Status::Unsolvable,
            Ok(1) => Status::Valid,
            Ok(_) => Status::Ambiguous,
            Err(_) => Status::Undecided,
        }
    }
}

impl Default for Checker {
    fn default() -> Self {
        Self::new()
    }
}
