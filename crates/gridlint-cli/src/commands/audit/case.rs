//! The part of an audit that any thread can do.

use gridlint::audit::Examined;
use gridlint::{Board, Solver, Status};
use gridlint_read::{Batch, Flaw, Use};

use super::census::Census;
use super::field_counts;
use super::place::{Place, Placer};
use super::solutions::Stored;
use crate::terminal::counted;

/// A puzzle, or a record that should have had one.
pub struct Case {
    /// Which entry of its batch it is.
    pub entry: usize,
    pub place: Place,
    pub puzzle: Examined,
    pub solution: Option<Stored>,
    /// Whether its solution is the next of those that come in order.
    pub awaits_solution: bool,
}

impl Case {
    pub fn board(&self) -> Option<&Board> {
        self.puzzle.finding().board.as_ref()
    }

    /// Its stored solution, if it has one that can be read.
    pub fn stored(&self) -> Option<&Board> {
        self.solution.as_ref()?.board.as_ref().ok()
    }

    /// A solution from another file, or from another record, does not know its puzzle's rules.
    pub fn put_solution_under_rules(&mut self) {
        if let Some(puzzle) = &self.puzzle.finding().board
            && let Some(Stored {
                board: Ok(solution),
                ..
            }) = &mut self.solution
            && solution.rules() != puzzle.rules()
            && let Ok(ruled) = solution.with_rules(puzzle.rules())
        {
            *solution = ruled;
        }
    }

    pub fn all_in(batch: &Batch<'_>, census: &Census, solver: &Solver) -> Vec<Self> {
        let Some(roles) = census.roles(batch.origin()) else {
            return Vec::new();
        };
        let mut cases: Vec<Self> = Vec::with_capacity(batch.records().count());
        let (mut puzzle_placer, mut solution_placer) = (Placer::new(batch), Placer::new(batch));
        let mut solutions = Vec::new();
        let has_pairs = batch.plan().form.has_records() && !roles.shares_field;
        for record in batch.records() {
            let first = cases.len();
            let mut add = |entry, puzzle, awaits_solution| Self {
                entry,
                place: puzzle_placer.place(batch.entry(entry)),
                puzzle,
                solution: None,
                awaits_solution,
            };
            for (index, (entry, name, turn)) in record
                .clone()
                .zip(field_counts::turns(batch, record.clone()))
            {
                match roles.use_of(entry, name, turn) {
                    Use::Puzzle => {
                        let examine = |board| Examined::new(board, solver);
                        let puzzle = entry.board().map_or_else(Examined::malformed, examine);
                        cases.push(add(index, puzzle, roles.is_in_order));
                    }
                    Use::Solution if has_pairs => solutions.push(index),
                    _ => {}
                }
            }
            if cases.len() == first && has_pairs {
                let lack = Examined::malformed("its record has no puzzle");
                cases.push(add(record.start, lack, false));
            } else if roles.has_solutions() && has_pairs {
                let stored = |&index: &usize| Stored::of(batch.entry(index), &mut solution_placer);
                pair(&mut cases[first..], solutions.iter().map(stored));
            }
            solutions.clear();
        }
        cases
    }
}

/// Gives the puzzles of one record its solutions, in order, or else the reason that they get none.
fn pair(cases: &mut [Case], mut solutions: impl ExactSizeIterator<Item = Stored>) {
    let lack = match (cases.len(), solutions.len()) {
        (puzzles, solutions) if puzzles == solutions => None,
        (_, 0) => Some("its record has no solution".to_owned()),
        (puzzles, solutions) => Some(format!(
            "its record has {} for {}, so they cannot be paired",
            counted(solutions as u64, "solution"),
            counted(puzzles as u64, "puzzle")
        )),
    };
    for case in cases {
        case.solution = match &lack {
            None => solutions.next(),
            // A puzzle with a fault of its own may have no solution to store.
            Some(_) if solutions.len() == 0 && case.puzzle.finding().status != Status::Valid => {
                None
            }
            Some(lack) => Some(Stored {
                place: case.place.clone(),
                board: Err(Flaw::Syntax(lack.clone())),
            }),
        };
    }
}
