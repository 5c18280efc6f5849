//! The scan, step by step.
//!
//! A [`Trace`] is what the observer of [`Board::scan`] saw. It serialises as the JSON of
//! `gridlint trace`, and [`page`] turns some into a web page.
//!
//! ```
//! use gridlint_lab::trace::{self, Trace};
//!
//! let trace = Trace::record(&trace::example())?;
//! let last = trace.visits().last().unwrap();
//!
//! assert_eq!(
//!     last.conflict.as_ref().unwrap().to_string(),
//!     "8 appears twice in box 1 (r1c1, r3c3)",
//! );
//! # Ok::<(), trace::Disagreement>(())
//! ```

mod json;
mod layout;
mod listing;
mod page;
mod scene;
#[cfg(test)]
mod tests;

use gridlint::{Board, Cell, Conflict, Digit, Masks, oracle};

pub use layout::Layout;
pub use page::page;
pub use scene::{Origin, Recording, Scene};

/// A board on which the scan stops at one conflict before it can reach another.
pub fn example() -> Board {
    let case = include_str!("../../cases.jsonl").lines().nth(1);
    let rows = case.and_then(|case| serde_json::from_str::<[Vec<String>; 1]>(case).ok());
    rows.and_then(|[rows]| rows.concat().parse().ok())
        .expect("the second fixed case is a board")
}

/// One run of the scan.
#[derive(Clone, Debug)]
pub struct Trace {
    board: Board,
    visits: Vec<Visit>,
    /// In reading order, so those that stopped the scan come first.
    conflicts: Vec<Conflict>,
}

/// What the scan did at one filled cell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Visit {
    /// The cell.
    pub cell: Cell,
    /// Its digit.
    pub digit: Digit,
    /// What stopped the scan here, with the two cells that it had met by then.
    pub conflict: Option<Conflict>,
    /// The masks that the digit was tested against.
    pub before: Masks,
    /// The masks that the step left.
    pub after: Masks,
}

/// The scan did not end as the oracle says it must, so its trace would teach something false.
#[derive(Debug, thiserror::Error)]
#[error("the scan and the oracle disagree on {0}; this is a bug in gridlint, please report it")]
pub struct Disagreement(Box<Board>);

impl Trace {
    /// Scans `board`, and keeps every step.
    pub fn record(board: &Board) -> Result<Self, Disagreement> {
        let conflicts = board.conflicts();
        let mut visits = Vec::new();
        let mut masks = Masks::default();
        let verdict = board.scan(|step| {
            let named = |c: &&Conflict| Some(c.unit) == step.conflict && c.digit == step.digit;
            let mut conflict = conflicts.iter().find(named).cloned();
            if let Some(conflict) = &mut conflict {
                conflict.cells.retain(|&cell| cell <= step.cell);
            }
            visits.push(Visit {
                cell: step.cell,
                digit: step.digit,
                conflict,
                before: std::mem::replace(&mut masks, step.masks.clone()),
                after: step.masks.clone(),
            });
        });
        let trace = Self {
            board: board.clone(),
            visits,
            conflicts,
        };
        trace.confirmed(verdict)
    }

    /// Requires the last frame, the scan's `verdict` and the oracle to say the same.
    fn confirmed(self, verdict: bool) -> Result<Self, Disagreement> {
        if self.is_valid() == verdict && verdict == oracle::is_valid(&self.board) {
            Ok(self)
        } else {
            Err(Disagreement(Box::new(self.board)))
        }
    }

    /// The board that was scanned.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The filled cells that the scan came to, in order. Only the last can have a conflict.
    pub fn visits(&self) -> &[Visit] {
        &self.visits
    }

    /// Whether the scan got to the end of the board.
    pub fn is_valid(&self) -> bool {
        let last = self.visits.last();
        last.is_none_or(|visit| visit.conflict.is_none())
    }

    /// The conflicts that stopped the scan. One cell can clash in several of its units.
    pub fn reached(&self) -> &[Conflict] {
        &self.conflicts[..self.reached_count()]
    }

    /// The conflicts whose second cell lies past the one where the scan stopped.
    pub fn unreached(&self) -> &[Conflict] {
        &self.conflicts[self.reached_count()..]
    }

    fn reached_count(&self) -> usize {
        let stop = self.visits.last().map(|visit| &visit.cell);
        let conflicts = self.conflicts.iter();
        conflicts.take_while(|c| c.cells.get(1) == stop).count()
    }
}
