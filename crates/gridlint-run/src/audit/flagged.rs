//! One finding, with all that there is to show for it.

use gridlint::audit::{Kind, Twin};
use gridlint::{AnswerFinding, AnswerVerdict, Board, Cell, Conflict, Finding, Score, Violation};
use serde::{Serialize, Serializer};

use super::case::Case;
use crate::job::Job;
use crate::place::{Place, Placed, Places};
use crate::records::Record;

/// It serializes as the command prints it.
pub struct Flagged<'a> {
    /// What is found.
    pub kind: Kind,
    /// The puzzle, or the solution that is malformed.
    pub record: Record<'a>,
    /// How many puzzles came before its own. `None` if it is of the other set.
    pub number: Option<u64>,
    /// The puzzle that it is the same as, whose `place` is how many came before that in its set.
    pub same_as: Option<&'a Twin>,
    /// Whether it is the stored solution that is malformed.
    pub is_of_solution: bool,
    pub(super) job: &'a Job<'a>,
    pub(super) case: &'a Case,
    pub(super) previous: Option<&'a Case>,
    pub(super) solution: Option<Record<'a>>,
    /// Those of the set that the twin is in.
    pub(super) places: &'a Places,
}

/// What there is to show.
pub enum Evidence<'a> {
    /// What is wrong with a board by itself.
    Alone(Box<Finding>),
    /// A stored solution that does not solve its puzzle: why, where it is, and any sign that it is another's.
    Solution(Box<AnswerFinding>, &'a Board, Place<'a>, Option<Shift>),
    /// The puzzle, its twin, and where that is.
    Twin(&'a Board, &'a Board, Place<'a>),
}

/// A sign that solutions are a row out of step with their puzzles.
pub enum Shift {
    /// This solution solves the puzzle before.
    Late,
    /// The solution before solves this puzzle.
    Early,
}

impl<'a> Flagged<'a> {
    /// It takes some work.
    pub fn evidence(&self) -> Evidence<'a> {
        let case = self.case;
        match (
            case.board(),
            self.same_as,
            case.solution.as_ref().zip(self.solution),
        ) {
            (.., Some(((_, Err(flaw)), _))) if self.is_of_solution => {
                Evidence::Alone(self.job.malformed(flaw).into())
            }
            (Some(puzzle), Some(twin), _) => {
                Evidence::Twin(puzzle, &twin.board, self.places.get(twin.place))
            }
            (Some(puzzle), _, Some(((_, Ok(solution)), record)))
                if self.kind == Kind::WrongSolution =>
            {
                let finding = AnswerFinding::new(
                    Score::new(puzzle, Some(solution)),
                    puzzle.clone(),
                    Ok::<_, &str>(solution.clone()),
                );
                Evidence::Solution(
                    finding.into(),
                    solution,
                    record.place(),
                    self.previous
                        .and_then(|previous| Shift::between(previous, case)),
                )
            }
            _ => Evidence::Alone(self.job.advised(case.puzzle.finding().clone()).into()),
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

#[derive(Serialize)]
struct Json<'a> {
    kind: &'static str,
    #[serde(flatten)]
    detail: Detail<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Detail<'a> {
    Alone(Finding),
    Solution {
        board: String,
        solution: Placed<'a, Other>,
        verdict: &'static str,
        conflicts: Vec<Conflict>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        violations: Vec<Violation>,
        changed_cells: Vec<Cell>,
    },
    Twin {
        board: String,
        same_as: Placed<'a, Other>,
    },
}

#[derive(Serialize)]
struct Other {
    board: String,
}

impl Serialize for Flagged<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let other = |board: &Board| Other {
            board: board.to_string(),
        };
        let detail = match self.evidence() {
            Evidence::Alone(finding) => Detail::Alone(*finding),
            Evidence::Solution(finding, solution, place, _) => Detail::Solution {
                board: finding.puzzle.to_string(),
                solution: place.before(other(solution)),
                verdict: finding.score.verdict.name(),
                conflicts: finding.conflicts,
                violations: finding.violations,
                changed_cells: finding.changed_cells,
            },
            Evidence::Twin(puzzle, twin, place) => Detail::Twin {
                board: puzzle.to_string(),
                same_as: place.before(other(twin)),
            },
        };
        self.record
            .place()
            .before(Json {
                kind: self.kind.name(),
                detail,
            })
            .serialize(serializer)
    }
}
