//! A solution of each board, and whether it is the only one.

use anyhow::Result;
use gridlint::{Board, Checker, Finding, SolveFinding, SolveStatus, Status};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::job::Job;
use crate::records::Record;
use crate::source::Source;
use crate::statuses::{NAMES, SolveTotals, Taken, each_board, name_of, rank_of};

/// What came of one record.
pub struct Solved {
    /// `None` if it is malformed.
    pub found: Option<SolveFinding>,
    /// Why it has no solution, or why that is not known to be the only one.
    pub why: Option<Finding>,
}

impl Solved {
    /// What [`name`](Self::name) can be, in the order in which totals have them.
    pub const NAMES: [&str; 5] = NAMES;

    /// What comes of a board.
    pub fn of(job: &Job<'_>, board: Board) -> Self {
        let found = job.solver().solve(&board);
        let status = match found.status {
            SolveStatus::Unique | SolveStatus::Ambiguous => None,
            _ if !board.is_valid() => Some(Status::Conflict),
            SolveStatus::Unsolvable => Some(Status::Unsolvable),
            _ => Some(Status::Undecided),
        };
        Self {
            found: Some(found),
            why: status.map(|status| job.advised(Checker::new().explain(status, board))),
        }
    }

    fn status(&self) -> Option<SolveStatus> {
        self.found.as_ref().map(|found| found.status)
    }

    /// That of its status.
    pub fn name(&self) -> &'static str {
        name_of(self.status())
    }

    /// Where that is among the [names](Self::NAMES).
    pub fn rank(&self) -> usize {
        rank_of(self.status())
    }

    /// One of its solutions.
    pub fn solution(&self) -> Option<&Board> {
        self.found.as_ref()?.solution.as_ref()
    }

    /// Why it is malformed, or turns on a rule that is not checked.
    pub fn trouble(&self) -> Option<&Finding> {
        self.why
            .as_ref()
            .filter(|why| self.found.is_none() || !why.unchecked().is_empty())
    }
}

/// `status` and `solution`, and those that apply of `unchecked` and `message`.
impl Serialize for Solved {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some(why) = self.trouble() else {
            return self.found.serialize(serializer);
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", self.name())?;
        map.serialize_entry("solution", &self.solution().map(Board::to_string))?;
        if self.found.is_some() {
            map.serialize_entry("unchecked", &why.unchecked())?;
        }
        map.serialize_entry("message", &why.to_string())?;
        map.end()
    }
}

/// Solves every board. On any thread, `present` adds some `bytes` for each to a part's, which `take` then gets in order.
pub fn solve<T: Default + Send + 'static>(
    job: &Job<'_>,
    source: &Source<'_>,
    bytes: usize,
    present: impl Fn(&mut T, Record<'_>, Solved) + Sync,
    take: impl FnMut(T) -> Result<()> + Send,
) -> Result<SolveTotals> {
    let work = |presented: &mut T, record: Record<'_>| {
        let malformed = |flaw| Solved {
            found: None,
            why: Some(job.malformed(&flaw)),
        };
        let solved = record
            .board()
            .map_or_else(malformed, |board| Solved::of(job, board));
        let status = solved.status();
        present(presented, record, solved);
        status
    };
    each_board(job, (source, Taken::All), bytes, work, take)
}
