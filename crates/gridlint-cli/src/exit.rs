//! Exit statuses.

use std::io;
use std::process::ExitCode;

use gridlint_run::SolveTotals;

use crate::{front_end, terminal};

/// How a run ended. The worse of two is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// The job was done, and found a board or a solution to be wrong.
    Rejected = 1,
    /// Some of the job could not be done.
    Trouble = 2,
}

impl Exit {
    /// For a run that had so much `trouble`, and `rejected` so many boards.
    pub fn of(trouble: u64, rejected: u64) -> Self {
        match (trouble, rejected) {
            (1.., _) => Self::Trouble,
            (0, 1..) => Self::Rejected,
            (0, 0) => Self::Success,
        }
    }

    /// For a run that looked for the solutions of some puzzles.
    pub fn of_puzzles(totals: &SolveTotals) -> Self {
        let [_, _, unsolvable, undecided, malformed] = totals.counts;
        Self::of(undecided + malformed + totals.unread_inputs, unsolvable)
    }

    /// Ends a run that failed. A closed pipe means that the reader has seen enough, so it is quiet.
    pub fn report(error: anyhow::Error) -> Self {
        let mut causes = error.chain().filter_map(|e| e.downcast_ref::<io::Error>());
        if !causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            terminal::error(gridlint_run::worded(&error, front_end::flag));
        }
        Self::Trouble
    }

    /// Makes a panic on any thread end the run at once, even while another waits for input.
    pub fn on_any_panic() {
        std::panic::set_hook(Box::new(|panic| {
            terminal::error(format_args!(
                "gridlint has a bug, and did not finish: it {panic}"
            ));
            std::process::exit(Self::Trouble as i32);
        }));
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
