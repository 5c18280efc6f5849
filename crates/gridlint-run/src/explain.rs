//! The steps that solve each puzzle, and why the wrong entries of each attempt are wrong.

use anyhow::Result;
use gridlint::logic::{Explanation, Review};
use gridlint::{Board, SolveStatus, Status};
use gridlint_text::{Flaw, Spelling};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::job::{Job, Pace};
use crate::place::Place;
use crate::records::Record;
use crate::score::{ScoreSources, Scored, score};
use crate::statuses::{SolveTotals, Taken, each_board};

/// About the bytes that the steps of a puzzle take when they are printed.
const RESULT_SIZE: usize = 16 << 10;

/// What came of a puzzle that could be read.
pub struct Explained {
    /// The puzzle.
    pub puzzle: Board,
    /// Its steps.
    pub explanation: Explanation,
    /// Any attempt with its review, or why there can be none.
    pub attempt: Option<Result<(Board, Review), String>>,
}

/// A puzzle and any attempt, or why the puzzle is malformed.
pub struct ExplainedRecord<'a> {
    /// That of the attempt, or else of the puzzle.
    pub place: Place<'a>,
    /// How digits are written there.
    pub spelling: Spelling,
    /// What came of it.
    pub result: Result<Explained, String>,
}

impl Explained {
    /// What comes of a puzzle, and of any attempt at it, which must have its rules.
    pub fn of(job: &Job<'_>, puzzle: Board, attempt: Option<Result<Board, Flaw>>) -> Self {
        let review = |attempt: Result<Board, Flaw>| {
            let unread = |flaw: Flaw| job.word(&flaw.message().at("the attempt cannot be read"));
            let attempt = attempt.map_err(unread)?;
            let review = job.solver().review(&puzzle, &attempt);
            let review =
                review.map_err(|why| format!("the wrong entries cannot be told, because {why}"))?;
            Ok((attempt, review))
        };
        Self {
            explanation: job.solver().explain(&puzzle),
            attempt: attempt.map(review),
            puzzle,
        }
    }

    /// That of the puzzle, or undecided if it has a solution and the attempt could not be reviewed.
    fn status(&self) -> SolveStatus {
        match (self.explanation.status, &self.attempt) {
            (SolveStatus::Unique | SolveStatus::Ambiguous, Some(Err(_))) => SolveStatus::Undecided,
            (status, _) => status,
        }
    }
}

/// The keys of its explanation, and any `unchecked`. An attempt adds `mistakes` and `next`, or else nulls and a `message`.
impl Serialize for Explained {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Keys<'a> {
            #[serde(flatten)]
            explanation: &'a Explanation,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            unchecked: Vec<&'a str>,
            #[serde(flatten)]
            review: Option<&'a Review>,
            #[serde(flatten)]
            no_review: Option<NoReview<'a>>,
        }
        #[derive(serde::Serialize)]
        struct NoReview<'a> {
            mistakes: (),
            next: (),
            message: &'a str,
        }
        let attempt = self.attempt.as_ref().map(Result::as_ref);
        let keys = Keys {
            explanation: &self.explanation,
            unchecked: self.puzzle.rules().unchecked_names(),
            review: attempt.and_then(Result::ok).map(|(_, review)| review),
            no_review: attempt.and_then(Result::err).map(|message| NoReview {
                mistakes: (),
                next: (),
                message,
            }),
        };
        keys.serialize(serializer)
    }
}

/// Those of what came of it, or else `status` and `message`.
impl Serialize for ExplainedRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.result {
            Ok(explained) => explained.serialize(serializer),
            Err(why) => {
                let mut map = serializer.serialize_map(Some(2))?;
                map.serialize_entry("status", Status::Malformed.name())?;
                map.serialize_entry("message", why)?;
                map.end()
            }
        }
    }
}

/// Explains every puzzle, or else every answer, as an attempt at the puzzle that it is paired with.
///
/// On any thread, `present` adds each to a part's results, which `take` then gets in order.
pub fn explain<'a, T: Default + Send + 'static>(
    job: &'a Job<'a>,
    sources: ScoreSources<'a>,
    present: impl Fn(&mut T, ExplainedRecord<'_>) + Sync,
    mut take: impl FnMut(T) -> Result<()> + Send,
) -> Result<SolveTotals> {
    let add = |presented: &mut T, record: ExplainedRecord<'_>| {
        let status = record.result.as_ref().ok().map(Explained::status);
        present(presented, record);
        status
    };
    if sources.answers.is_none() && job.settings.answer_field.is_none() {
        let puzzles = sources.puzzles;
        let work = |presented: &mut T, record: Record<'_>| {
            let result = record
                .board()
                .map(|puzzle| Explained::of(job, puzzle, None));
            let result = result.map_err(|flaw| job.word(&flaw.message()));
            add(
                presented,
                ExplainedRecord {
                    place: record.place(),
                    spelling: record.spelling(),
                    result,
                },
            )
        };
        return each_board(job, (&puzzles, Taken::Puzzles), RESULT_SIZE, work, take);
    }
    let work = |scored: &Scored<'_>| {
        let (mut presented, mut statuses) = (T::default(), Vec::new());
        for answer in scored.answers() {
            if let Some((puzzle, attempt)) = answer.boards() {
                let (place, spelling) = (answer.place(), answer.spelling(puzzle.rules().size()));
                let result = Ok(Explained::of(job, puzzle, Some(attempt)));
                statuses.push(add(
                    &mut presented,
                    ExplainedRecord {
                        place,
                        spelling,
                        result,
                    },
                ));
            }
        }
        (presented, statuses)
    };
    let mut totals = SolveTotals::default();
    let scores = score(
        job,
        sources,
        Pace::Searching,
        work,
        |_, (presented, statuses)| {
            statuses.into_iter().for_each(|status| totals.add(status));
            take(presented)
        },
    )?;
    Ok(SolveTotals {
        rules: scores.rules,
        ..totals
    })
}
