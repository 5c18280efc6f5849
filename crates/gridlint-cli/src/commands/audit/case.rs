//! The part of an audit that any thread can do.

use gridlint::audit::Examined;
use gridlint::{Board, Solver};
use gridlint_read::Batch;

use super::census::Census;
use super::place::{Place, Placer};
use super::roles::Role;
use super::solutions::Stored;
use super::tally;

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

    pub fn all_in(batch: &Batch<'_>, census: &Census, solver: &Solver) -> Vec<Self> {
        let Some(plan) = census.plan(batch.origin()) else {
            return Vec::new();
        };
        let mut cases: Vec<Self> = Vec::with_capacity(batch.records().count());
        let (mut puzzle_placer, mut solution_placer) = (Placer::new(batch), Placer::new(batch));
        let mut solutions = Vec::new();
        for record in batch.records() {
            let first = cases.len();
            let mut add = |entry, puzzle, awaits_solution| Self {
                entry,
                place: puzzle_placer.place(batch.entry(entry)),
                puzzle,
                solution: None,
                awaits_solution,
            };
            for (index, (entry, name, turn)) in
                record.clone().zip(tally::turns(batch, record.clone()))
            {
                match plan.role(name, turn) {
                    Role::Puzzle => {
                        let examine = |board| Examined::new(board, solver);
                        let puzzle = entry.board().map_or_else(Examined::malformed, examine);
                        cases.push(add(index, puzzle, plan.is_in_order));
                    }
                    Role::Solution if batch.origin().has_records => solutions.push(index),
                    Role::Solution | Role::Other => {}
                }
            }
            for (turn, index) in solutions.drain(..).enumerate() {
                match cases.get_mut(first + turn) {
                    Some(case) => {
                        case.solution = Some(Stored::of(batch.entry(index), &mut solution_placer))
                    }
                    None => {
                        let lack = Examined::malformed("a solution with no puzzle of its own");
                        cases.push(add(index, lack, false));
                    }
                }
            }
            if cases.len() == first && batch.origin().has_records {
                cases.push(add(
                    record.start,
                    Examined::malformed("its record has no puzzle"),
                    false,
                ));
            }
        }
        cases
    }
}
