//! How hard each puzzle is.

use std::collections::BTreeMap;

use anyhow::Result;
use gridlint::logic::{Difficulty, Rating};
use gridlint::{Board, Checker, Finding, SolveStatus, Status};
use gridlint_text::{Message, Setting};
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use crate::job::Job;
use crate::records::Record;
use crate::source::Source;
use crate::statuses::{SolveTotals, Taken, each_board};

/// About the bytes of a result when it is printed.
const RESULT_SIZE: usize = 200;

/// What came of one record.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Rated {
    /// It is a puzzle.
    Puzzle {
        /// Its status, and any rating.
        #[serde(flatten)]
        difficulty: Difficulty,
        /// Why it is undecided.
        #[serde(skip_serializing_if = "Option::is_none")]
        message: Option<String>,
    },
    /// It is no puzzle, for this reason.
    #[serde(serialize_with = "without_rating")]
    Malformed(Box<Finding>),
}

fn without_rating<S: Serializer>(why: &Finding, serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(3))?;
    map.serialize_entry("status", why.status.name())?;
    map.serialize_entry("rating", &None::<Rating>)?;
    map.serialize_entry("message", &why.to_string())?;
    map.end()
}

impl Rated {
    /// What comes of a puzzle.
    pub fn of(job: &Job<'_>, puzzle: Board) -> Self {
        let difficulty = job.solver().rate(&puzzle);
        let why = || match puzzle.rules().unchecked() {
            [] => job.word(&Message::new("the work limit was reached").advising(
                "",
                [Setting::WorkLimit],
                " raises it",
            )),
            _ => job
                .advised(Checker::new().explain(Status::Undecided, puzzle.clone()))
                .to_string(),
        };
        Self::Puzzle {
            difficulty,
            message: (difficulty.status == SolveStatus::Undecided).then(why),
        }
    }

    /// `None` if it is malformed.
    pub fn difficulty(&self) -> Option<Difficulty> {
        match self {
            Self::Puzzle { difficulty, .. } => Some(*difficulty),
            Self::Malformed(_) => None,
        }
    }

    /// Why it is malformed or undecided.
    pub fn trouble(&self) -> Option<String> {
        match self {
            Self::Puzzle { message, .. } => message.clone(),
            Self::Malformed(why) => Some(why.to_string()),
        }
    }
}

/// How many puzzles have each rating.
#[derive(Default, Serialize)]
pub struct Ratings {
    /// As JSON its keys are strings, such as `"4.2"`.
    #[serde(serialize_with = "by_name")]
    pub ratings: BTreeMap<Rating, u64>,
    /// Those of them that are at least so hard, since the techniques do not finish them.
    pub at_least: u64,
}

fn by_name<S: Serializer>(
    ratings: &BTreeMap<Rating, u64>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(
        ratings
            .iter()
            .map(|(rating, count)| (rating.to_string(), count)),
    )
}

impl Ratings {
    pub(crate) fn add(&mut self, difficulty: Difficulty) {
        if let Some(rating) = difficulty.rating {
            *self.ratings.entry(rating).or_default() += 1;
            self.at_least += u64::from(difficulty.at_least);
        }
    }
}

/// What a whole run comes to.
#[derive(Serialize)]
pub struct RateTotals {
    /// The puzzles with each status.
    #[serde(flatten)]
    pub statuses: SolveTotals,
    /// Those with each rating.
    #[serde(flatten)]
    pub ratings: Ratings,
}

/// Rates every puzzle. On any thread, `present` adds each to a part's results, which `take` then gets in order.
pub fn rate<T: Default + Send + 'static>(
    job: &Job<'_>,
    source: &Source<'_>,
    present: impl Fn(&mut T, Record<'_>, Rated) + Sync,
    mut take: impl FnMut(T) -> Result<()> + Send,
) -> Result<RateTotals> {
    let mut ratings = Ratings::default();
    let work = |(presented, all): &mut (T, Vec<Difficulty>), record: Record<'_>| {
        let rated = match record.board() {
            Ok(puzzle) => Rated::of(job, puzzle),
            Err(flaw) => Rated::Malformed(job.malformed(&flaw).into()),
        };
        let difficulty = rated.difficulty();
        all.extend(difficulty);
        present(presented, record, rated);
        difficulty.map(|difficulty| difficulty.status)
    };
    let statuses = each_board(
        job,
        (source, Taken::Puzzles),
        RESULT_SIZE,
        work,
        |(presented, all)| {
            all.into_iter()
                .for_each(|difficulty| ratings.add(difficulty));
            take(presented)
        },
    )?;
    Ok(RateTotals { statuses, ratings })
}
