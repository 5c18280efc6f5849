//! Going through the puzzles of a source, and counting them by their number of solutions.

use std::collections::HashSet;

use anyhow::Result;
use gridlint::{SolveStatus, Status};
use gridlint_text::{Message, Setting};
use serde::Serializer;

use crate::front_end::Level;
use crate::job::{Job, Pace};
use crate::records::{Part, Record};
use crate::rule_log::RuleNames;
use crate::source::Source;
use crate::threads::lock;

pub(crate) const NAMES: [&str; 5] = [
    SolveStatus::Unique.name(),
    SolveStatus::Ambiguous.name(),
    SolveStatus::Unsolvable.name(),
    SolveStatus::Undecided.name(),
    Status::Malformed.name(),
];

/// What a whole run comes to.
#[derive(Default, serde::Serialize)]
pub struct SolveTotals {
    /// The boards with each of the [names](crate::Solved::NAMES).
    #[serde(flatten, serialize_with = "by_status")]
    pub counts: [u64; NAMES.len()],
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
    let each = NAMES.into_iter().zip(counts.iter().copied());
    serializer.collect_map([("puzzles", counts.iter().sum())].into_iter().chain(each))
}

pub(crate) fn name_of(status: Option<SolveStatus>) -> &'static str {
    status.map_or(Status::Malformed.name(), SolveStatus::name)
}

pub(crate) fn rank_of(status: Option<SolveStatus>) -> usize {
    (NAMES.iter())
        .take_while(|&&name| name != name_of(status))
        .count()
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
    let (mut totals, mut fields) = (SolveTotals::default(), Fields::default());
    let left = job.read(source, options, work, |part, (presented, statuses)| {
        if !takes_all {
            fields.note(job, part);
        }
        statuses.into_iter().for_each(|status| totals.add(status));
        lock(&job.rules).add(part, 0..part.len());
        take(presented)
    })?;
    job.warn_of_untested_rules();
    Ok(SolveTotals {
        rules: job.finish_rules(),
        unread_inputs: left.unread_inputs,
        ..totals
    })
}

/// What the user has been told of the fields that puzzles come from.
#[derive(Default)]
struct Fields {
    passed_over: HashSet<String>,
    taken: Vec<String>,
}

impl Fields {
    fn note(&mut self, job: &Job<'_>, part: &Part<'_>) {
        for (record, field) in part
            .iter()
            .filter_map(|record| Some((record, record.place().field?)))
        {
            let note = if record.is_beside_puzzle() {
                let is_new = self.passed_over.insert(field.to_string());
                is_new.then(|| format!("the boards in {field:?} are passed over, as no puzzles"))
            } else if self.taken.len() < 2 && !self.taken.iter().any(|known| *known == field) {
                self.taken.push(field.to_string());
                let others = Some(&self.taken[0]).filter(|&first| *first != field);
                others.map(|first| format!("boards in several fields, such as {first:?} and {field:?}, are all taken for puzzles"))
            } else {
                None
            };
            if let Some(note) = note.map(Message::new) {
                job.tell(
                    Level::Note,
                    note.advising("", [Setting::PuzzleField], " names the one to read"),
                );
            }
        }
    }
}
