//! All that can be worked out for one answer on any thread.

use std::hash::BuildHasher;

use anyhow::{Result, bail};
use foldhash::quality::FixedState;
use gridlint::logic::{Mistake, Rating};
use gridlint::{AnswerDetail, AnswerFinding, Board, Kernel, Label, Rules, Score};
use gridlint_text::{Flaw, Message, Reasoning, Setting, Spelling};
use serde::Serialize;

use super::pairs::Pairs;
use crate::job::{Job, ignoring};
use crate::place::{Place, Placed};
use crate::records::{GROUP, Part, Record};
use crate::settings::RATING;

/// Pairs go through a kernel so many at a time, so that they stay in the nearest cache. Fewer are not worth it.
const MOST_AT_ONCE: usize = 128;
const FEWEST_AT_ONCE: usize = 8;

/// A puzzle with its known solution, and its answer under the same rules.
type Boards = (Board, Result<Board, Flaw>);

pub(super) struct Judged {
    /// `None` if it cannot be scored, and such answers are skipped.
    pub score: Option<Score>,
    /// A hash of its puzzle and any id. Answers with one number are samples of one puzzle.
    pub number: u64,
    pub has_clashing_puzzle: bool,
    /// That of its puzzle, if answers are grouped by it.
    pub rating: Option<Rating>,
    /// Unless they are quick to read again.
    boards: Option<Box<Boards>>,
}

/// An answer that has been scored, or a puzzle that has none.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub(super) job: &'a Job<'a>,
    pub(super) pairs: &'a Pairs<'a>,
    pub(super) index: usize,
    pub(super) judged: &'a Judged,
}

#[derive(Serialize)]
pub struct AnswerRecord<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Label>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<Label>,
    #[serde(flatten)]
    finding: AnswerFinding,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasons: Option<Option<Vec<Mistake>>>,
}

impl<'a> Answer<'a> {
    /// `None` if its puzzle is malformed or it is undecided, and such answers are skipped.
    pub fn score(&self) -> Option<Score> {
        self.judged.score
    }

    /// Whether it stands for a puzzle that has no answer.
    pub fn is_missing(&self) -> bool {
        self.pairs.answers.is_none()
    }

    /// That of its puzzle, where answers go by it.
    pub fn id(&self) -> Option<&'a Label> {
        self.pairs.id.as_ref()
    }

    fn own(&self) -> Option<Record<'a>> {
        self.pairs
            .answers
            .as_ref()
            .map(|answers| answers.get(self.index))
    }

    fn puzzle(&self) -> Record<'a> {
        self.pairs.puzzles.get(self.pairs.puzzle_of(self.index))
    }

    /// The answer's, or else the puzzle's.
    pub fn place(&self) -> Place<'a> {
        self.own().unwrap_or(self.puzzle()).place().of_record()
    }

    /// How its file writes the digits of a board of this size.
    pub fn spelling(&self, size: usize) -> Spelling {
        let batch = self.own().unwrap_or(self.puzzle()).batch();
        batch
            .map(|batch| batch.origin().habits.spelling(size))
            .unwrap_or_default()
    }

    /// `None` if neither the answer nor the puzzle has the field to group by.
    pub fn group(&self) -> Option<Label> {
        let name = self.job.settings.group_by.as_deref()?;
        let of_puzzle = |count: fn(&Board) -> usize| {
            Some(Label::Integer(count(&self.puzzle().board().ok()?) as i64))
        };
        self.own_group().cloned().or_else(|| match name {
            "file" => Some(self.own().map_or(Label::Null, |answer| {
                Label::Text(answer.place().name.into())
            })),
            "clues" => of_puzzle(|puzzle| puzzle.filled().count()),
            "size" => of_puzzle(|puzzle| puzzle.rules().size()),
            RATING => Some(
                (self.judged.rating)
                    .map_or(Label::Null, |rating| Label::Integer(rating.whole().into())),
            ),
            _ => None,
        })
    }

    /// The value of the field to group by, if the answer or the puzzle has one.
    pub(super) fn own_group(&self) -> Option<&'a Label> {
        let records = self.own().into_iter().chain([self.puzzle()]);
        let labels = records.filter_map(|record| Some(&record.tag(GROUP)?.value));
        labels.min_by_key(|label| matches!(label, Label::Null))
    }

    /// Its mistakes, each with the steps that rule it out. `None` if they cannot be told.
    pub fn reasons(&self) -> Option<Vec<Mistake>> {
        let (puzzle, answer) = self.boards()?;
        Some(
            self.job
                .solver()
                .review(&puzzle, &answer.ok()?)
                .ok()?
                .mistakes,
        )
    }

    /// The puzzle with any known solution, and the answer under its rules. `None` if the puzzle is malformed.
    pub fn boards(&self) -> Option<Boards> {
        match &self.judged.boards {
            Some(boards) => Some((**boards).clone()),
            None => read(self.job, self.pairs, self.index)
                .ok()
                .map(|(boards, _)| boards),
        }
    }

    /// The reasons for its [score](Self::score), without its mistakes.
    pub fn finding(&self) -> Option<AnswerFinding> {
        let (score, (puzzle, answer)) = self.score().zip(self.boards())?;
        Some(AnswerFinding::new(
            score,
            puzzle,
            answer.map_err(|flaw| self.job.word(&flaw.message())),
        ))
    }

    /// All that the settings ask to know of it, as JSON.
    pub fn record(&self) -> Option<Placed<'a, AnswerRecord<'a>>> {
        let (settings, finding) = (self.job.settings, self.finding()?);
        Some(
            self.place().before(AnswerRecord {
                id: self.id(),
                group: settings
                    .group_by
                    .as_ref()
                    .map(|_| self.group().unwrap_or(Label::Null)),
                reasons: settings.reasons.then(|| self.reasons()),
                finding: if settings.mistakes || settings.reasons {
                    finding.with_mistakes(&self.job.plain_solver())
                } else {
                    finding
                },
            }),
        )
    }

    /// Why it can have no score or reward, where some rule is not checked.
    pub fn undecided(&self, why: impl std::fmt::Display) -> Message {
        let message = Message::new(format_args!(
            "{} is undecided: {why}",
            self.place().subject("answer")
        ));
        let message = message.advising(
            "give one with ",
            [Setting::Solutions, Setting::SolutionField],
            "",
        );
        self.boards().map_or(message.clone(), |(puzzle, _)| {
            ignoring(message, &puzzle.rules().unchecked_names())
        })
    }
}

/// Scores some pairs. Fails at the first that cannot be scored, unless those are skipped.
pub(super) fn judge(
    job: &Job<'_>,
    pairs: &Pairs<'_>,
    kernel: Kernel,
    all: &mut Vec<Judged>,
) -> Result<()> {
    let mut room = Default::default();
    for start in (0..pairs.len()).step_by(MOST_AT_ONCE) {
        let count = MOST_AT_ONCE.min(pairs.len() - start);
        let mut classic = judge_classic(pairs, start, count, kernel, &mut room)
            .into_iter()
            .flatten();
        for index in start..start + count {
            all.push(match classic.next().flatten() {
                Some(judged) => judged,
                None => judge_one(job, pairs, index)?,
            });
        }
    }
    Ok(())
}

/// `None` for each pair that needs more than a kernel, or for them all.
fn judge_classic(
    pairs: &Pairs<'_>,
    start: usize,
    count: usize,
    kernel: Kernel,
    room: &mut [Vec<[u8; 81]>; 3],
) -> Option<Vec<Option<Judged>>> {
    fn values<'s>(
        part: &'s Part<'_>,
        start: usize,
        room: &'s mut Vec<[u8; 81]>,
        others: &mut [bool],
    ) -> Option<&'s [[u8; 81]]> {
        let start = part.indices.start + start;
        part.records
            .classic(start..start + others.len(), room, others)
    }
    let answers = pairs
        .answers
        .as_ref()
        .filter(|_| count >= FEWEST_AT_ONCE && pairs.puzzles.len() > 1)?;
    let ([first, second, third], others) = (room, &mut [false; MOST_AT_ONCE][..count]);
    let answers = values(answers, start, first, others)?;
    let puzzles = values(&pairs.puzzles, start, second, others)?;
    let stored = pairs.stored.as_ref().map_or(Some(None), |stored| {
        values(stored, start, third, others).map(Some)
    })?;
    let (mut scores, mut verdicts) = (Vec::with_capacity(count), Vec::with_capacity(count));
    kernel
        .score_values(puzzles, answers, stored, &mut scores)
        .ok()?;
    kernel.check_values(puzzles, 0, &mut verdicts);
    let judged = |index: usize| Judged {
        score: Some(scores[index]),
        number: FixedState::default().hash_one(puzzles[index]),
        rating: None,
        has_clashing_puzzle: !verdicts[index].is_valid(),
        boards: None,
    };
    Some(Vec::from_iter(
        (0..count).map(|index| (!others[index]).then(|| judged(index))),
    ))
}

fn judge_one(job: &Job<'_>, pairs: &Pairs<'_>, index: usize) -> Result<Judged> {
    let ((puzzle, answer), stored) = match read(job, pairs, index) {
        Ok(both) => both,
        Err(_) if job.settings.skips_unscored => {
            return Ok(Judged {
                score: None,
                number: 0,
                has_clashing_puzzle: false,
                rating: None,
                boards: None,
            });
        }
        Err(flaw) => {
            let place = pairs
                .puzzles
                .get(pairs.puzzle_of(index))
                .place()
                .of_record();
            bail!(
                flaw.message()
                    .at(format_args!("{} is malformed", place.subject("puzzle")))
            )
        }
    };
    let mut score = match pairs.stored {
        Some(_) => Score::with_stored(&puzzle, answer.as_ref().ok(), stored.as_ref()),
        None => Score::new(&puzzle, answer.as_ref().ok()),
    };
    if answer == Err(Flaw::Failed) {
        score.detail = Some(AnswerDetail::Failed);
    }
    let number = match (&pairs.id, puzzle.values().as_array::<81>()) {
        (None, Some(values)) if *puzzle.rules() == Rules::CLASSIC => {
            FixedState::default().hash_one(values)
        }
        (id, _) => FixedState::default().hash_one((
            id.as_ref().map(Label::to_string),
            posed(pairs, index, &puzzle),
        )),
    };
    let mut judged = Judged {
        score: Some(score),
        number,
        has_clashing_puzzle: !puzzle.is_valid(),
        rating: None,
        boards: Some((puzzle, answer).into()),
    };
    // No total could be right with such an answer in it, or without it.
    if score.detail == Some(AnswerDetail::Undecided) {
        let answer = Answer {
            job,
            pairs,
            index,
            judged: &judged,
        };
        if !job.settings.skips_unscored {
            let why = answer
                .finding()
                .and_then(|finding| finding.describe_unchecked());
            bail!(answer.undecided(format_args!(
                "{}, and no solution is known",
                why.unwrap_or_default()
            )));
        }
        judged.score = None;
    }
    Ok(judged)
}

/// The puzzle as its own record has it, without what one of its answers states.
fn posed(pairs: &Pairs<'_>, index: usize, settled: &Board) -> Board {
    let own = (!settled.rules().unchecked().is_empty())
        .then(|| pairs.puzzles.get(pairs.puzzle_of(index)).board().ok());
    own.flatten().unwrap_or_else(|| settled.clone())
}

/// The boards of a pair, and its stored solution if that can be read.
fn read(job: &Job<'_>, pairs: &Pairs<'_>, index: usize) -> Result<(Boards, Option<Board>), Flaw> {
    let posed = pairs.puzzles.get(pairs.puzzle_of(index));
    let answer = pairs.answers.as_ref().map(|all| all.get(index));
    let (mut puzzle, beside) = (posed.board()?, answer.and_then(Record::stated));
    if let Some(more) = beside.as_ref().map(|stated| &stated.rules)
        && more
            .iter()
            .any(|rule| !puzzle.rules().unchecked().contains(rule))
    {
        puzzle = puzzle.with_rules(&puzzle.rules().clone().with_unchecked(more.iter().cloned()))?;
    }
    let stored = pairs
        .stored
        .as_ref()
        .map(|all| all.get(pairs.puzzle_of(index)));
    let mut stored = stored.and_then(|stored| stored.answer_to(&puzzle, Reasoning::Closed).ok());
    if !puzzle.rules().unchecked().is_empty() && puzzle.rules().known_solution().is_none() {
        puzzle = job.solver().with_known_solution(puzzle, stored.as_ref());
        stored = stored.and_then(|stored| stored.with_rules(puzzle.rules()).ok());
    }
    let starts_in = posed
        .stated()
        .iter()
        .chain(&beside)
        .map(|stated| stated.reasoning)
        .max()
        .unwrap_or_default();
    let answer = answer
        .ok_or(Flaw::Unanswered)
        .and_then(|answer| answer.answer_to(&puzzle, starts_in));
    Ok(((puzzle, answer), stored))
}
