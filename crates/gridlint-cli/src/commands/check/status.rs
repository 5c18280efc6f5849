//! What each board is found to be, and the totals.

use std::ops::AddAssign;

use gridlint::{Board, Kernel, Solver, Verdict};
use gridlint_read::Batch;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Requirement {
    /// Every cell is filled
    Complete,
    /// It has a solution
    Solvable,
    /// It has exactly one solution
    Unique,
}

impl Requirement {
    pub fn needs_search(self) -> bool {
        self != Self::Complete
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Valid,
    Conflict,
    Incomplete,
    Unsolvable,
    Ambiguous,
    Malformed,
    Undecided,
}

impl Status {
    #[inline]
    pub fn is_invalid(self) -> bool {
        matches!(
            self,
            Self::Conflict | Self::Incomplete | Self::Unsolvable | Self::Ambiguous
        )
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Malformed => "malformed",
            Self::Undecided => "undecided",
            _ => "invalid",
        }
    }

    /// Why an invalid board is invalid.
    pub fn reason(self) -> Option<&'static str> {
        match self {
            Self::Conflict => Some("conflict"),
            Self::Incomplete => Some("incomplete"),
            Self::Unsolvable => Some("unsolvable"),
            Self::Ambiguous => Some("ambiguous"),
            Self::Valid | Self::Malformed | Self::Undecided => None,
        }
    }
}

pub struct Checker {
    pub kernel: Kernel,
    pub requirement: Option<Requirement>,
    pub solver: Solver,
}

impl Checker {
    pub fn statuses(&self, batch: &Batch<'_>) -> Vec<Status> {
        let incomplete = match self.requirement {
            None => Status::Valid,
            Some(_) => Status::Incomplete,
        };
        let status_of = |verdict| match verdict {
            Verdict::Complete => Status::Valid,
            Verdict::Incomplete => incomplete,
            Verdict::Conflict => Status::Conflict,
            Verdict::Malformed => Status::Malformed,
        };
        // A lookup, because a branch on the verdict would be mispredicted on every other board.
        let table = [
            Verdict::Complete,
            Verdict::Incomplete,
            Verdict::Conflict,
            Verdict::Malformed,
        ]
        .map(status_of);
        let verdicts = batch.verdicts(self.kernel).into_iter();
        let mut statuses: Vec<Status> = verdicts.map(|verdict| table[verdict as usize]).collect();
        if self.searches() {
            for (status, entry) in statuses.iter_mut().zip(batch.entries()) {
                if *status == Status::Incomplete {
                    *status = entry
                        .board()
                        .map_or(Status::Malformed, |board| self.search(&board));
                }
            }
        }
        statuses
    }

    pub fn searches(&self) -> bool {
        self.requirement.is_some_and(Requirement::needs_search)
    }

    fn search(&self, board: &Board) -> Status {
        let limit = if self.requirement == Some(Requirement::Unique) {
            2
        } else {
            1
        };
        match self.solver.count_solutions(board, limit) {
            Ok(0) => Status::Unsolvable,
            Ok(1) => Status::Valid,
            Ok(_) => Status::Ambiguous,
            Err(_) => Status::Undecided,
        }
    }

    /// The proof that a board is ambiguous. The search repeats itself, so it is not undecided now.
    pub fn two_solutions(&self, board: &Board) -> Vec<Board> {
        self.solver.solutions(board, 2).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub valid: u64,
    pub invalid: u64,
    pub malformed: u64,
    pub undecided: u64,
    pub skipped_lines: u64,
}

impl Totals {
    pub fn of(statuses: &[Status], skipped_lines: u64) -> Self {
        let count = |wanted: Status| {
            // Counting in bytes, a few at a time, vectorises well.
            let in_chunk = |chunk: &[Status]| {
                chunk
                    .iter()
                    .fold(0, |sum: u8, &s| sum + u8::from(s == wanted))
            };
            statuses
                .chunks(128)
                .map(in_chunk)
                .map(u64::from)
                .sum::<u64>()
        };
        let [valid, malformed, undecided] =
            [Status::Valid, Status::Malformed, Status::Undecided].map(count);
        Self {
            valid,
            invalid: statuses.len() as u64 - valid - malformed - undecided,
            malformed,
            undecided,
            skipped_lines,
        }
    }

    pub fn boards(&self) -> u64 {
        self.valid + self.invalid + self.malformed + self.undecided
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.valid += other.valid;
        self.invalid += other.invalid;
        self.malformed += other.malformed;
        self.undecided += other.undecided;
        self.skipped_lines += other.skipped_lines;
    }
}
