//! What the judge found.

use std::mem::discriminant;
use std::time::Duration;

use gridlint::Board;

use crate::pitfalls::Pitfall;

/// The result of judging one solution. Judging stops at the first failure.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// The function that was called, if a file was run.
    pub entry: Option<Entry>,
    /// The fixed cases.
    pub fixed: Tally,
    /// The boards that are aimed at known kinds of bug.
    pub targeted: Tally,
    /// The random boards.
    pub random: Tally,
    /// The mean time of a call on the random boards, as the driver measured it.
    pub time_per_board: Option<Duration>,
    /// `None` if the solution is accepted.
    pub failure: Option<Failure>,
}

impl Report {
    /// The number of boards that were judged, counting the one that failed.
    pub fn boards(&self) -> usize {
        let failed = self.failure.as_ref().is_some_and(|f| f.evidence.is_some());
        self.fixed.passed + self.targeted.passed + self.random.passed + usize::from(failed)
    }
}

/// The function that the judge took for the solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its name, after that of its class and a dot if it is a method.
    pub path: String,
    /// Whether it is LeetCode's function, and no other can have been meant.
    pub is_obvious: bool,
    /// How it got the board, unless the type of its parameter decided.
    pub argument: Option<&'static str>,
}

/// The score on one part of the suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// Boards answered correctly.
    pub passed: usize,
    /// Boards in the part.
    pub total: usize,
}

/// Why a solution is rejected.
#[derive(Debug)]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong.
    pub fault: Fault,
    /// The board that shows it, unless no one board is to blame.
    pub evidence: Option<Evidence>,
    /// The cause, where the answers point to one.
    pub diagnosis: Option<Diagnosis>,
    /// What the compiler, or the solution on that board, printed. It is cut short, but not escaped.
    pub output: String,
    /// The number and the text of the line at which it failed, where that is known.
    pub line: Option<(usize, String)>,
    /// A way in which the judge may run this file otherwise than its author expects.
    pub note: Option<String>,
}

/// A board that a solution fails on.
#[derive(Debug)]
#[non_exhaustive]
pub struct Evidence {
    /// The board.
    pub board: Board,
    /// The oracle's answer.
    pub expected: bool,
    /// Whether removing any one digit is known to end the failure. Shrinking has a time limit.
    pub minimal: bool,
    /// Where state is kept between calls, one earlier board that is enough to cause the failure.
    pub after: Option<Board>,
}

/// A way to fail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It does not compile, or has no one function to call.
    CompileError,
    /// It gave this answer, and the oracle the other.
    WrongAnswer(bool),
    /// It gave this in place of a boolean.
    NotBoolean(String),
    /// A command printed more answers than it was given boards.
    ExtraAnswer,
    /// It ended with this status.
    Crash(String),
    /// It ended with success, but without an answer.
    EarlyExit,
    /// It took more than this many bytes of memory.
    OutOfMemory(u64),
    /// It gave no answer in time.
    Timeout,
    /// It answers, but takes longer than this for the average board.
    TooSlow(Duration),
    /// It prints on and on, and gives no answer.
    EndlessOutput,
}

impl Fault {
    /// Whether the process went on running, with no answer in sight.
    pub(super) fn is_stall(&self) -> bool {
        matches!(self, Self::Timeout | Self::EndlessOutput)
    }

    /// Whether both are the same kind of failure. A false valid is not a false invalid.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        match self {
            Self::WrongAnswer(_) => self == other,
            _ => discriminant(self) == discriminant(other),
        }
    }
}

/// The cause of a failure.
#[derive(Clone, Debug)]
pub enum Diagnosis {
    /// On thousands of boards, the solution answers exactly as this pitfall does.
    Pitfall(&'static Pitfall),
    /// On as many, it answers as a check that leaves out some cells, which this describes.
    BlindSpots(String),
    /// It rejects valid boards that have no solution, and accepts ones that have.
    DemandsSolvable,
    /// It does the same, and so runs out of time.
    Solves,
    /// The failure goes away when memory starts as zeros.
    ReadsUnsetMemory,
    /// The failure does not repeat when the board comes alone.
    KeepsState,
}

impl Diagnosis {
    /// What the solution does, such as "never checks boxes".
    pub fn description(&self) -> &str {
        match self {
            Self::Pitfall(pitfall) => pitfall.description,
            Self::DemandsSolvable => {
                "rejects boards that have no solution, but valid does not mean solvable"
            }
            Self::BlindSpots(description) => description,
            Self::Solves => {
                "asks whether the board can be solved, which can take very long, \
                but valid does not mean solvable: only the filled cells need checking"
            }
            Self::ReadsUnsetMemory => {
                "reads memory that was never set, such as an array with no = {0} or one from malloc, \
                so the same board may pass in another run"
            }
            Self::KeepsState => {
                "has state kept between calls: the same board passes when it comes alone"
            }
        }
    }
}
