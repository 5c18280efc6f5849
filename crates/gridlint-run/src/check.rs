//! Whether each board breaks a rule.

use anyhow::Result;
use gridlint::{Board, CheckSummary, Checker, Finding, Kernel, Requirement, Rules, Status};
use gridlint_text::{Message, Setting};
use serde::Serialize;

use crate::front_end::Level;
use crate::job::{Job, Pace, see_inspect};
use crate::keep::Keeper;
use crate::records::Part;
use crate::rule_log::RuleNames;
use crate::settings::{Keep, Require};
use crate::source::Source;
use crate::threads::lock;

/// If the boxes of a file are turned, one of its first clashing boards shows it.
const BOX_TRIES: usize = 1000;
/// Where each board has a name of its own, the first few stand for all.
const MOST_NAMES: usize = 100;

/// Some boards that have been checked.
pub struct Checked<'a> {
    /// Their records.
    pub part: &'a Part<'a>,
    /// One for each.
    pub statuses: &'a [Status],
    /// What those come to.
    pub summary: &'a CheckSummary,
    job: &'a Job<'a>,
    checker: &'a Checker,
}

impl Checked<'_> {
    /// The reasons for the status with this index.
    pub fn finding(&self, index: usize) -> Finding {
        match self.part.get(index).board() {
            Ok(board) => self
                .job
                .advised(self.checker.explain(self.statuses[index], board)),
            Err(flaw) => self.job.malformed(&flaw),
        }
    }
}

/// What a whole check comes to.
#[derive(Serialize)]
pub struct CheckTotals {
    /// Those of each status.
    #[serde(flatten)]
    pub boards: CheckSummary,
    /// Lines that plainly were no board.
    pub skipped_lines: u64,
    /// For inputs that have fields.
    #[serde(flatten)]
    pub names: Option<FieldNames>,
    /// If there were any variant rules.
    #[serde(flatten)]
    pub rules: Option<RuleNames>,
    kernel: &'static str,
    /// Each has been told as an error.
    #[serde(skip)]
    pub unread_inputs: u64,
}

#[derive(Default, Serialize)]
pub struct FieldNames {
    /// Those that were checked.
    pub fields: Vec<String>,
    /// Those of a board's size that were not.
    pub ignored_fields: Vec<String>,
}

/// Checks every board. On any thread, `present` makes some `bytes` for each, and `take` then gets those in order.
pub fn check<T: Send + 'static>(
    job: &Job<'_>,
    source: &Source<'_>,
    bytes: usize,
    present: impl Fn(&Checked<'_>) -> T + Sync,
    mut take: impl FnMut(&Checked<'_>, T) -> Result<()> + Send,
) -> Result<CheckTotals> {
    let kernel = Kernel::from_env()?;
    let checker = &checker(job, kernel);
    let mut options = job.options_for(
        source,
        if checker.searches() {
            Pace::Searching
        } else {
            Pace::Checking
        },
    );
    options.result_size = bytes;
    let mut box_tries = if options.rules.is_none() {
        BOX_TRIES
    } else {
        0
    };
    let mut keeper = Keeper::new(job)?;
    let mut boards = checker.summary();
    let mut names = None::<FieldNames>;
    let work = |part: &Part<'_>| {
        let statuses = part.records.statuses(part.indices.clone(), checker);
        let mut summary = checker.summary();
        summary.add(&statuses);
        let is_singled_out = |status: &Status| match job.settings.keep {
            Some(Keep::Invalid) => status.is_invalid(),
            _ => *status != Status::Valid,
        };
        let kept = Keeper::choose(job, part, |record| {
            Some(statuses[record].iter().any(is_singled_out))
        });
        (
            present(&Checked {
                part,
                statuses: &statuses,
                summary: &summary,
                job,
                checker,
            }),
            statuses,
            summary,
            kept,
        )
    };
    let left = job.read(
        source,
        options,
        work,
        |part, (presented, statuses, summary, kept)| {
            boards.merge(&summary);
            lock(&job.rules).add(part, 0..part.len());
            take(
                &Checked {
                    part,
                    statuses: &statuses,
                    summary: &summary,
                    job,
                    checker,
                },
                presented,
            )?;
            let Some(batch) = part.batch() else {
                return Ok(());
            };
            batch
                .fields()
                .iter()
                .for_each(|name| add_name(&mut names.get_or_insert_default().fields, name));
            (batch.plan().ignored_fields.iter())
                .for_each(|name| add_name(&mut names.get_or_insert_default().ignored_fields, name));
            if box_tries > 0
                && summary.invalid > 0
                && batch.rules().any(|rules| turned(&rules).is_some())
            {
                let is_clashing = |&index: &usize| {
                    statuses[index] == Status::Conflict && batch.entry(index).puzzle().is_none()
                };
                let mut tried = (0..part.len())
                    .filter(is_clashing)
                    .take(box_tries)
                    .inspect(|_| box_tries -= 1);
                if let Some(hint) = tried.find_map(|index| {
                    Some(box_hint(&part.get(index).board().ok()?)?.at(part.get(index).place()))
                }) {
                    job.tell(Level::Note, hint);
                    box_tries = 0;
                }
            }
            keeper
                .as_mut()
                .map_or(Ok(()), |keeper| keeper.add(&batch, kept))
        },
    )?;
    left.arrays
        .iter()
        .for_each(|name| add_name(&mut names.get_or_insert_default().ignored_fields, name));
    if matches!(job.settings.require, Some(Require::Unique)) {
        job.warn_of_untested_rules();
    }
    let rules = job.finish_rules();
    if let Some(keeper) = keeper {
        keeper.finish(
            job,
            left.unread_inputs == 0,
            boards.malformed < boards.boards(),
        )?;
    }
    if 2 * boards.malformed > boards.boards() && boards.boards() > 1 {
        job.tell(
            Level::Note,
            see_inspect(Message::new("most records are malformed")),
        );
    }
    Ok(CheckTotals {
        boards,
        skipped_lines: left.skipped_lines,
        names,
        rules,
        kernel: kernel.name(),
        unread_inputs: left.unread_inputs,
    })
}

fn checker(job: &Job<'_>, kernel: Kernel) -> Checker {
    let checker = Checker::new()
        .with_kernel(kernel)
        .with_solver(job.plain_solver());
    match job.settings.require {
        None => checker,
        Some(Require::Complete) => checker.requiring(Requirement::Complete),
        Some(Require::Solvable) => checker.requiring(Requirement::Solvable),
        Some(Require::Unique) => checker.requiring(Requirement::Unique),
    }
}

fn add_name(names: &mut Vec<String>, name: &str) {
    if names.len() < MOST_NAMES && !names.iter().any(|known| known == name) {
        names.push(name.to_owned());
    }
}

/// Advice for a board with conflicts that would have none if its boxes were turned.
fn box_hint(board: &Board) -> Option<Message> {
    let (rows, columns) = board.rules().box_shape()?;
    board
        .with_rules(&turned(board.rules())?)
        .ok()?
        .is_valid()
        .then(|| {
            Message::new(format_args!(
                "the boxes were taken to be {rows}x{columns} (rows x columns)"
            ))
            .advising(
                "this board is valid with ",
                [Setting::Box(Some((columns, rows)))],
                "",
            )
        })
}

/// The same rules with the boxes on their sides, if that is another shape.
fn turned(rules: &Rules) -> Option<Rules> {
    let (rows, columns) = rules
        .box_shape()
        .filter(|(rows, columns)| rows != columns)?;
    let turned = Rules::from_boxes(columns, rows).ok()?;
    let turned = turned.with_constraints(rules.constraints().to_vec()).ok()?;
    Some(if rules.has_diagonals() {
        turned.with_diagonals()
    } else {
        turned
    })
}
