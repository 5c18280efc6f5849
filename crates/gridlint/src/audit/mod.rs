//! Whether a data set is fit to publish or to test on: its faulty puzzles, wrong solutions, repeats and leaks.
//!
//! ```
//! use gridlint::Solver;
//! use gridlint::audit::{Audit, Examined, Kind};
//!
//! let mut audit = Audit::new();
//! let training = Examined::new("2..4 .4.. 4.3. ...1".parse()?, &Solver::new());
//! audit.add_against(0, &training);
//!
//! let mirrored = Examined::new("4..2 ..4. .3.4 1...".parse()?, &Solver::new());
//! let faults = audit.add(0, &mirrored, None);
//! assert_eq!(faults[0].kind, Kind::EquivalentLeak);
//! assert_eq!(audit.summary().count(Kind::Leak), Some(0));
//! # Ok::<(), gridlint::Error>(())
//! ```
//!
//! An audit keeps 128-bit hashes, and no boards: under 100 bytes for each puzzle, and some 30 more for each of the other set.

mod examined;
mod kind;
mod seen;
mod summary;
mod table;

use alloc::vec::Vec;

use twox_hash::XxHash3_128;

use crate::{AnswerDetail, AnswerVerdict, Board, Score};
pub use examined::Examined;
pub use kind::Kind;
use seen::Seen;
pub use seen::Twin;
pub use summary::Summary;
use table::Table;

/// Takes a data set's puzzles in order, and says what is wrong with each.
///
/// A *place* is any number by which the caller knows a puzzle, such as its index.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    own: Seen,
    against: Seen,
    /// The first place of each solution of the other set, by its hash.
    solutions_against: Table<[u8; 8]>,
    summary: Summary,
}

/// One thing that is wrong with a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// What it is.
    pub kind: Kind,
    /// For a repeat or a leak, the first puzzle that it is the same as.
    pub same_as: Option<Twin>,
}

impl Audit {
    /// An audit of nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a puzzle of the other set, such as the training set. It leaks only into what is added later.
    pub fn add_against(&mut self, place: u64, puzzle: &Examined) {
        if puzzle.finding().board.is_none() {
            return self.add_malformed();
        }
        self.summary.against += 1;
        self.against.add(place, puzzle);
        if let Some(solution) = &puzzle.solution {
            let key = XxHash3_128::oneshot(solution.values());
            self.solutions_against
                .get_or_insert(key, place.to_le_bytes());
        }
    }

    /// Adds a puzzle with its stored solution, if it has one, and returns their faults in the order of [`Kind::ALL`].
    pub fn add(&mut self, place: u64, puzzle: &Examined, solution: Option<&Board>) -> Vec<Fault> {
        let alone = |kind| Fault {
            kind,
            same_as: None,
        };
        let mut faults = Vec::from_iter(Kind::of(puzzle.finding().status).map(alone));
        self.summary.puzzles += 1;
        if let Some(board) = &puzzle.finding().board {
            if solution.is_some_and(|solution| is_wrong(solution, board)) {
                faults.push(alone(Kind::WrongSolution));
            }
            let paired = |twin: Twin, equal, equivalent| Fault {
                kind: if twin.board == *board {
                    equal
                } else {
                    equivalent
                },
                same_as: Some(twin),
            };
            let (repeat, leak) = (self.own.add(place, puzzle), self.against.twin(puzzle));
            faults.extend(repeat.map(|twin| paired(twin, Kind::Duplicate, Kind::Equivalent)));
            let leak = leak.map(|twin| paired(twin, Kind::Leak, Kind::EquivalentLeak));
            faults.extend(leak.or_else(|| self.solution_leak(puzzle)));

            self.summary.add_clues(board);
            self.summary.solutions += u64::from(solution.is_some());
            self.summary.exact_only += u64::from(puzzle.symmetry.is_none());
            self.summary.distinct_grids = self.own.grid_count();
            self.summary.shared_grids += u64::from(self.against.has_grid_of(puzzle));
        }
        faults.iter().for_each(|fault| self.summary.add(fault.kind));
        faults
    }

    fn solution_leak(&self, puzzle: &Examined) -> Option<Fault> {
        let solution = puzzle
            .solution
            .as_ref()
            .filter(|_| self.summary.against > 0)?;
        let place = self
            .solutions_against
            .get(XxHash3_128::oneshot(solution.values()))?;
        let (place, board) = (u64::from_le_bytes(place), solution.clone());
        Some(Fault {
            kind: Kind::SolutionLeak,
            same_as: Some(Twin { place, board }),
        })
    }

    /// Counts something other than a puzzle that could not be read, such as a stored solution.
    pub fn add_malformed(&mut self) {
        self.summary.add(Kind::Malformed);
    }

    /// The totals so far.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }
}

fn is_wrong(solution: &Board, puzzle: &Board) -> bool {
    // An examined puzzle has lost the unchecked rules that add nothing.
    let without = |board: &Board| board.rules().clone().without_unchecked();
    let ruled = (solution.rules() != puzzle.rules() && without(solution) == without(puzzle))
        .then(|| solution.with_rules(puzzle.rules()).ok())
        .flatten();
    let score = Score::new(puzzle, Some(ruled.as_ref().unwrap_or(solution)));
    score.verdict != AnswerVerdict::Solved && score.detail != Some(AnswerDetail::Undecided)
}
