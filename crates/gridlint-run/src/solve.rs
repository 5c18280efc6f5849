//! A solution of each board, and whether it is the only one.

use anyhow::Result;
use gridlint::{Board, Checker, Finding, SolveFinding, SolveStatus, Status};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::job::{Job, Pace};
use crate::records::{Part, Record};
use crate::rule_log::RuleNames;
use crate::source::Source;
use crate::threads::lock;

/// What came of one record.
pub struct Solved {
    /// `None` if it is malformed.
    pub found: Option<SolveFinding>,
    /// Why it has no solution, or why that is not known to be the only one.
    pub why: Option<Finding>,
}

impl Solved {
    /// What [`name`](Self::name) can be, in the order in which totals have them.
    pub const NAMES: [&str; 5] = [
        SolveStatus::Unique.name(),
        SolveStatus::Ambiguous.name(),
        SolveStatus::Unsolvable.name(),
        SolveStatus::Undecided.name(),
        Status::Malformed.name(),
    ];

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

    /// That of its status.
    pub fn name(&self) -> &'static str {
        self.found
            .as_ref()
            .map_or(Status::Malformed.name(), |found| found.status.name())
    }

    /// Where that is among the [names](Self::NAMES).
    pub fn rank(&self) -> usize {
        Self::NAMES
            .iter()
            .take_while(|&&name| name != self.name())
            .count()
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

/// What a whole run comes to.
#[derive(Default)]
pub struct SolveTotals {
    /// The boards with each of the [names](Solved::NAMES).
    pub counts: [u64; Solved::NAMES.len()],
    /// If there were any variant rules.
    pub rules: Option<RuleNames>,
    /// Each has been told as an error.
    pub unread_inputs: u64,
}

/// Solves every board. On any thread, `present` adds some `bytes` for each to a part's, which `take` then gets in order.
pub fn solve<T: Default + Send + 'static>(
    job: &Job<'_>,
    source: &Source<'_>,
    bytes: usize,
    present: impl Fn(&mut T, Record<'_>, Solved) + Sync,
    mut take: impl FnMut(T) -> Result<()> + Send,
) -> Result<SolveTotals> {
    let mut options = job.options_for(source, Pace::Searching);
    let mut totals = SolveTotals::default();
    options.result_size = bytes;
    let work = |part: &Part<'_>| {
        let (mut presented, mut counts) = (T::default(), [0; Solved::NAMES.len()]);
        for record in part.iter() {
            let malformed = |flaw| Solved {
                found: None,
                why: Some(job.malformed(&flaw)),
            };
            let solved = record
                .board()
                .map_or_else(malformed, |board| Solved::of(job, board));
            counts[solved.rank()] += 1;
            present(&mut presented, record, solved);
        }
        (presented, counts)
    };
    let left = job.read(source, options, work, |part, (presented, counts)| {
        totals
            .counts
            .iter_mut()
            .zip(counts)
            .for_each(|(total, count)| *total += count);
        lock(&job.rules).add(part, 0..part.len());
        take(presented)
    })?;
    Ok(SolveTotals {
        rules: job.finish_rules(),
        unread_inputs: left.unread_inputs,
        ..totals
    })
}
