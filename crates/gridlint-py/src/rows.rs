//! Results with a row for each board that could be read.

use anyhow::{Result, ensure};
use gridlint::{Board, Cell, Finding, Rules};
use gridlint_run::{Job, Message, Pace, Record};
use numpy::{Element, PyArray1};
use pyo3::prelude::*;

use crate::boards::{Extras, Role};
use crate::call::Call;
use crate::held::Held;

/// The rows end to end, the indices of the boards that have none, and the side of a board.
pub type Masked<T> = (T, Vec<usize>, usize);
pub type Array<'py, T> = Masked<Bound<'py, PyArray1<T>>>;

pub struct Rows<T> {
    pub values: Vec<T>,
    gaps: Vec<usize>,
    count: usize,
    /// That of the boards, where each must have the same.
    size: Option<usize>,
    /// The first board that is refused.
    pub failure: Option<anyhow::Error>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self::of(Vec::new())
    }
}

impl<T> Rows<T> {
    /// With a value for each board.
    pub fn of(values: Vec<T>) -> Self {
        Self {
            count: values.len(),
            values,
            gaps: Vec::new(),
            size: None,
            failure: None,
        }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.values.extend(row);
        self.count += 1;
    }

    /// The same, for a board whose size the rows go by.
    pub fn push_sized(&mut self, board: &Board, row: impl IntoIterator<Item = T>) {
        self.failure = self
            .failure
            .take()
            .or(self.have_size(Some(board.rules().size())).err());
        self.push(row);
    }

    /// Leaves a gap if the job masks what it cannot judge, and else fails for this reason.
    pub fn skip(&mut self, job: &Job<'_>, why: impl FnOnce() -> Message) {
        if !job.settings.skips_unscored && self.failure.is_none() {
            self.failure = Some(why().into());
        }
        self.gaps.push(self.count);
        self.count += 1;
    }

    pub fn append(&mut self, mut more: Self) -> Result<()> {
        more.failure.map_or(Ok(()), Err)?;
        self.values.append(&mut more.values);
        self.gaps
            .extend(more.gaps.iter().map(|gap| self.count + gap));
        self.count += more.count;
        self.have_size(more.size)
    }

    fn have_size(&mut self, size: Option<usize>) -> Result<()> {
        self.size = self.size.or(size);
        ensure!(
            size.is_none() || size == self.size,
            "the boards have several sizes, and so make no one array"
        );
        Ok(())
    }

    /// Where no board has shown its size, they have these `rules`.
    pub fn finish(self, rules: Option<&Rules>) -> Masked<Vec<T>> {
        (
            self.values,
            self.gaps,
            self.size.unwrap_or(rules.unwrap_or(&Rules::CLASSIC).size()),
        )
    }
}

pub fn array<T: Element>(py: Python<'_>, (values, gaps, size): Masked<Vec<T>>) -> Array<'_, T> {
    (PyArray1::from_vec(py, values), gaps, size)
}

/// Why a record, which is such a `noun`, is refused.
pub fn refusal(record: Record<'_>, noun: &str, finding: &Finding) -> Message {
    format!(
        "{} is {}: {finding}",
        record.place().subject(noun),
        finding.status.name()
    )
    .into()
}

/// What `each` adds for every board that can be read.
pub fn map<T: Send + 'static>(
    py: Python<'_>,
    (boards, role): (&Held<'_>, Role),
    call: &Call,
    pace: Pace,
    each: impl Fn(&Job<'_>, Record<'_>, Board, &mut Rows<T>) + Sync,
) -> PyResult<Masked<Vec<T>>> {
    let (job, mut all) = (call.job()?, Rows::default());
    let opened = boards.open(call, &job, role, None, Extras::default())?;
    let work = |part: &gridlint_run::Part<'_>| {
        let mut rows = Rows::default();
        for record in part.iter() {
            match record.board() {
                Ok(board) => each(&job, record, board, &mut rows),
                Err(flaw) => rows.skip(&job, || refusal(record, "board", &job.malformed(&flaw))),
            }
        }
        rows
    };
    call.run(py, pace == Pace::Searching && opened.is_shared, || {
        job.each(&opened.source, pace, work, |rows| all.append(rows))
    })?;
    Ok(all.finish(opened.rules.as_ref()))
}

/// The row and column of each.
pub fn positions(cells: &[Cell]) -> Vec<(usize, usize)> {
    cells
        .iter()
        .map(|cell| (cell.row(), cell.column()))
        .collect()
}
