//! One finding, with all that there is to show for it.

use gridlint::audit::{Fault, Kind};
use gridlint::{AnswerFinding, AnswerVerdict, Board, Finding, Score};

use super::case::Case;
use super::place::{Numbering, Place};

pub struct Flagged<'a> {
    pub kind: Kind,
    pub place: &'a Place,
    pub evidence: Evidence<'a>,
}

pub enum Evidence<'a> {
    /// What is wrong with a board by itself.
    Alone(&'a Finding),
    /// A stored solution that does not solve its puzzle.
    Solution {
        finding: Box<AnswerFinding>,
        solution: &'a Board,
        place: &'a Place,
        shift: Option<Shift>,
    },
    Twin {
        puzzle: &'a Board,
        twin: Board,
        place: Place,
    },
}

/// A sign that solutions are a row out of step with their puzzles.
pub enum Shift {
    /// This solution solves the puzzle before.
    Late,
    /// The solution before solves this puzzle.
    Early,
}

impl<'a> Flagged<'a> {
    pub fn malformed(place: &'a Place, finding: &'a Finding) -> Self {
        Self {
            kind: Kind::Malformed,
            place,
            evidence: Evidence::Alone(finding),
        }
    }

    pub fn of(
        fault: Fault,
        case: &'a Case,
        previous: Option<&Case>,
        numbering: &Numbering,
    ) -> Self {
        let stored = case.stored().zip(case.solution.as_ref());
        let evidence = match (case.board(), fault.same_as, stored) {
            (Some(puzzle), Some(twin), _) => Evidence::Twin {
                puzzle,
                place: numbering.place(twin.place),
                twin: twin.board,
            },
            (Some(puzzle), _, Some((solution, stored))) if fault.kind == Kind::WrongSolution => {
                let (score, answer) = (
                    Score::new(puzzle, Some(solution)),
                    Ok::<_, &str>(solution.clone()),
                );
                Evidence::Solution {
                    finding: Box::new(AnswerFinding::new(score, puzzle.clone(), answer)),
                    solution,
                    place: &stored.place,
                    shift: previous.and_then(|previous| Shift::between(previous, case)),
                }
            }
            _ => Evidence::Alone(case.puzzle.finding()),
        };
        Self {
            kind: fault.kind,
            place: &case.place,
            evidence,
        }
    }
}

impl Shift {
    fn between(previous: &Case, case: &Case) -> Option<Self> {
        let solves = |solution: &Case, puzzle: &Case| {
            let score = puzzle
                .board()
                .map(|puzzle| Score::new(puzzle, solution.stored()));
            score.is_some_and(|score| score.verdict == AnswerVerdict::Solved)
        };
        match (solves(case, previous), solves(previous, case)) {
            (true, false) => Some(Self::Late),
            (false, true) => Some(Self::Early),
            _ => None,
        }
    }
}
