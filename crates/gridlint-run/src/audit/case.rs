//! The part of an audit that any thread can do.

use gridlint::audit::Examined;
use gridlint::logic::Difficulty;
use gridlint::{Board, Status};
use gridlint_read::Use;
use gridlint_text::Flaw;

use super::census::Census;
use crate::job::Job;
use crate::records::Part;
use crate::words::counted;

/// A puzzle, or a record that should have had one.
pub struct Case {
    /// Which entry of its part it is.
    pub entry: usize,
    pub puzzle: Examined,
    /// If it was asked for.
    pub difficulty: Option<Difficulty>,
    /// Which entry its stored solution is, of this part or of the one that it comes in.
    pub solution: Option<(usize, Result<Board, Flaw>)>,
}

impl Case {
    pub fn board(&self) -> Option<&Board> {
        self.puzzle.finding().board.as_ref()
    }

    /// Its stored solution, if it has one that can be read.
    pub fn stored(&self) -> Option<&Board> {
        self.solution.as_ref()?.1.as_ref().ok()
    }

    /// Gives it an `entry` of a part as its solution, which may not know its puzzle's rules.
    pub fn store(&mut self, part: &Part<'_>, entry: usize) {
        self.solution = Some((
            entry,
            part.records
                .solution_to(part.indices.start + entry, self.board()),
        ));
    }

    pub fn all_in(job: &Job<'_>, part: &Part<'_>, census: &Census, rates: bool) -> Vec<Self> {
        let ((records, uses), solver) = (census.uses(part), job.solver());
        let mut cases: Vec<Self> = Vec::with_capacity(records.len());
        let has_records = part
            .batch()
            .is_some_and(|batch| batch.plan().form.has_records());
        let paired = census
            .roles(part)
            .filter(|roles| has_records && !roles.shares_field);
        let case = |entry, puzzle: Examined| Self {
            entry,
            difficulty: (puzzle.finding().board.as_ref().filter(|_| rates))
                .map(|board| solver.rate(board)),
            puzzle,
            solution: None,
        };
        for record in records {
            let (first, uses) = (cases.len(), &uses);
            let with_use = |usage| record.clone().filter(move |&entry| uses[entry] == usage);
            for entry in with_use(Use::Puzzle) {
                let puzzle = match part.get(entry).board() {
                    Ok(board) => Examined::new(board, &solver),
                    Err(flaw) => Examined::malformed(job.word(&flaw.message())),
                };
                cases.push(case(entry, puzzle));
            }
            match paired {
                Some(_) if cases.len() == first => cases.push(case(
                    record.start,
                    Examined::malformed("its record has no puzzle"),
                )),
                Some(roles) if roles.has_solutions() => {
                    pair(&mut cases[first..], part, with_use(Use::Solution))
                }
                _ => {}
            }
        }
        cases
    }
}

/// Gives the puzzles of one record its solutions, in order, or else the reason that they get none.
fn pair(cases: &mut [Case], part: &Part<'_>, solutions: impl Iterator<Item = usize> + Clone) {
    let (lack, count) = match (cases.len() as u64, solutions.clone().count() as u64) {
        (puzzles, count) if puzzles == count => {
            return cases
                .iter_mut()
                .zip(solutions)
                .for_each(|(case, entry)| case.store(part, entry));
        }
        (_, 0) => ("its record has no solution".to_owned(), 0),
        (puzzles, count) => (
            format!(
                "its record has {} for {}, so they cannot be paired",
                counted(count, "solution"),
                counted(puzzles, "puzzle")
            ),
            count,
        ),
    };
    // A puzzle with a fault of its own may have no solution to store.
    for case in cases
        .iter_mut()
        .filter(|case| count > 0 || case.puzzle.finding().status == Status::Valid)
    {
        case.solution = Some((
            case.entry,
            Err(Flaw::Syntax(gridlint::phrase::verbatim(&lack))),
        ));
    }
}
