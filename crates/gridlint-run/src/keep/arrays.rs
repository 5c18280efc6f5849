//! Which arrays are the columns of one table, as inputs and labels are, and so keep the same rows.

use std::sync::Arc;

use gridlint::Board;
use gridlint_read::{Batch, Origin};

use crate::settings::Keep;

/// The first boards of two arrays show whether they go together.
const BOARDS_COMPARED: usize = 8;

/// An array of boards, or an Arrow file.
pub(super) struct Judged {
    pub origin: Arc<Origin>,
    /// Its name in an `.npz`.
    pub name: Option<String>,
    /// Whether each row is kept. `None` where the job has no say, as for a stored solution.
    pub rows: Vec<Option<bool>>,
    firsts: Vec<Option<Board>>,
}

/// Some arrays, and the rows that they all keep.
pub(super) struct InStep<'a> {
    pub arrays: Vec<&'a Judged>,
    pub rows: Vec<bool>,
}

impl Judged {
    pub fn new(batch: &Batch<'_>) -> Self {
        Self {
            origin: Arc::clone(batch.origin()),
            name: None,
            rows: Vec::new(),
            firsts: Vec::new(),
        }
    }

    pub fn add(&mut self, batch: &Batch<'_>, choices: &[(usize, Option<bool>)]) {
        if let Some(&(first, _)) = choices.first() {
            self.name = batch.entry(first).field().map(str::to_owned);
        }
        let compared = choices.iter().take(BOARDS_COMPARED - self.firsts.len());
        self.firsts
            .extend(compared.map(|&(first, _)| batch.entry(first).board().ok()));
        self.rows
            .extend(choices.iter().map(|&(_, is_kept)| is_kept));
    }

    /// A puzzle and its solution agree in the cells that both fill, and the boards of two shards do not.
    fn goes_with(&self, other: &Self) -> bool {
        let pairs = self.firsts.iter().zip(&other.firsts);
        let cells = pairs
            .filter_map(|(own, theirs)| own.as_ref().zip(theirs.as_ref()))
            .flat_map(|(own, theirs)| own.values().iter().zip(theirs.values()))
            .filter(|&(&own, &theirs)| own != 0 && theirs != 0);
        let agreement = |(own, theirs)| if own == theirs { 1 } else { -1 };
        self.rows.len() == other.rows.len() && cells.map(agreement).sum::<i64>() >= 0
    }
}

/// Each set of arrays that go together, unless the job has no say in any of them.
pub(super) fn in_step(all: &[Judged], keep: Keep) -> Vec<InStep<'_>> {
    let mut sets = Vec::<Vec<&Judged>>::new();
    for array in all {
        let joined = sets.extract_if(.., |set| set.iter().any(|other| array.goes_with(other)));
        let joined = joined.flatten().chain([array]).collect();
        sets.push(joined);
    }
    sets.retain(|set| {
        set.iter()
            .flat_map(|array| &array.rows)
            .any(Option::is_some)
    });
    let with_rows = |arrays: Vec<_>| InStep {
        rows: kept_rows(&arrays, keep),
        arrays,
    };
    sets.into_iter().map(with_rows).collect()
}

/// The boards of one row in all the arrays are a record.
fn kept_rows(arrays: &[&Judged], keep: Keep) -> Vec<bool> {
    let is_kept = |row: usize| {
        let mut choices = arrays.iter().filter_map(|array| array.rows[row]);
        match keep {
            Keep::Passed => choices.all(|is_kept| is_kept),
            Keep::Invalid => choices.any(|is_kept| is_kept),
        }
    };
    (0..arrays[0].rows.len()).map(is_kept).collect()
}
