//! A solution of each board, and whether it is the only one.

use std::collections::HashSet;

use anyhow::Result;
use gridlint::{Board, Checker, Finding, SolveFinding, SolveStatus, Status};
use gridlint_text::{Message, Setting};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::front_end::Level;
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

/// What a whole run comes to.
#[derive(Default, serde::Serialize)]
pub struct SolveTotals {
    /// The boards with each of the [names](Solved::NAMES).
    #[serde(flatten, serialize_with = "by_status")]
    pub counts: [u64; Solved::NAMES.len()],
    /// If there were any variant rules.
    #[serde(flatten)]
    pub rules: Option<RuleNames>,
    /// Each has been told as an error.
    #[serde(skip)]
    pub unread_inputs: u64,
}

impl SolveTotals {
    /// A malformed board has no status.
    pub(crate) fn add(&mut self, status: Option<SolveStatus>) {
        self.counts[rank_of(status)] += 1;
    }
}

/// `puzzles`, and a count for each status.
fn by_status<S: Serializer>(counts: &[u64], serializer: S) -> Result<S::Ok, S::Error> {
    let each = Solved::NAMES.into_iter().zip(counts.iter().copied());
    serializer.collect_map([("puzzles", counts.iter().sum())].into_iter().chain(each))
}

fn name_of(status: Option<SolveStatus>) -> &'static str {
    status.map_or(Status::Malformed.name(), SolveStatus::name)
}

fn rank_of(status: Option<SolveStatus>) -> usize {
    (Solved::NAMES.iter())
        .take_while(|&&name| name != name_of(status))
        .count()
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

/// Which boards of a source are searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Taken {
    All,
    /// Not the solutions or answers that a file has beside its puzzles, unless their field is named.
    Puzzles,
}

/// Does the `work` for each record, which adds some `bytes` to its part's results and gives its status.
pub(crate) fn each_board<T: Default + Send + 'static>(
    job: &Job<'_>,
    (source, taken): (&Source<'_>, Taken),
    bytes: usize,
    work: impl Fn(&mut T, Record<'_>) -> Option<SolveStatus> + Sync,
    mut take: impl FnMut(T) -> Result<()> + Send,
) -> Result<SolveTotals> {
    let mut options = job.options_for(source, Pace::Searching);
    options.result_size = bytes;
    let takes_all = taken == Taken::All || job.settings.field.is_some();
    let is_taken = |record: &Record<'_>| takes_all || !record.is_beside_puzzle();
    let work = |part: &Part<'_>| {
        let mut presented = T::default();
        let records = part.iter().filter(is_taken);
        let statuses = Vec::from_iter(records.map(|record| work(&mut presented, record)));
        (presented, statuses)
    };
    let (mut totals, mut passed_over) = (SolveTotals::default(), HashSet::new());
    let left = job.read(source, options, work, |part, (presented, statuses)| {
        let others = part.iter().filter(|record| !is_taken(record));
        for field in others.filter_map(|record| record.place().field) {
            if passed_over.insert(field.to_string()) {
                let note = Message::new(format_args!(
                    "the boards in {field:?} are passed over, as no puzzles"
                ));
                job.tell(
                    Level::Note,
                    note.advising("", [Setting::Field], " names the field to read"),
                );
            }
        }
        statuses.into_iter().for_each(|status| totals.add(status));
        lock(&job.rules).add(part, 0..part.len());
        take(presented)
    })?;
    Ok(SolveTotals {
        rules: job.finish_rules(),
        unread_inputs: left.unread_inputs,
        ..totals
    })
}
