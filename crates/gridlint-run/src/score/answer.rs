//! All that can be asked of one answer that has been scored.

use gridlint::logic::Mistake;
use gridlint::{AnswerDetail, AnswerFinding, AnswerVerdict, Board, Label, Score, Unjudged};
use gridlint_text::{Message, Setting, Spelling};
use serde::Serialize;

use super::game::Replay;
use super::judged::{Boards, Judged, ReadPair};
use super::pairs::Pairs;
use crate::job::{Job, ignoring};
use crate::place::{Place, Placed};
use crate::records::{GROUP, Record};
use crate::settings::RATING;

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
    #[serde(flatten)]
    replay: Option<&'a Replay>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reward: Option<f64>,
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

    /// How its puzzle writes digits, and so how its moves do.
    pub fn puzzle_spelling(&self) -> Spelling {
        self.puzzle().spelling()
    }

    /// `None` if answers are not grouped.
    pub fn group(&self) -> Option<Label> {
        let value = |field| self.value(field).unwrap_or(Label::Null);
        match self.job.settings.grouping().len() {
            0 => None,
            1 => Some(value(0)),
            count => Some(Label::List((0..count).map(value).collect())),
        }
    }

    /// Its value for the field to compare.
    pub fn compared(&self) -> Option<Label> {
        self.value(self.job.settings.group_by.len())
    }

    /// That for one of the fields to group by or to compare. `None` if neither the answer nor the puzzle has it.
    pub(super) fn value(&self, field: usize) -> Option<Label> {
        let name = self.job.settings.label_fields().nth(field)?.as_str();
        let of_puzzle = |count: fn(&Board) -> usize| {
            Some(Label::Integer(count(&self.puzzle().board().ok()?) as i64))
        };
        self.own_value(field).cloned().or_else(|| match name {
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

    /// The same, if it is written in the answer or the puzzle.
    pub(super) fn own_value(&self, field: usize) -> Option<&'a Label> {
        let records = self.own().into_iter().chain([self.puzzle()]);
        let labels = records.filter_map(|record| Some(&record.tag(GROUP + field)?.value));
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
        match &self.judged.pair {
            Some(pair) => Some(pair.boards.clone()),
            None => Some(
                ReadPair::of(self.job, self.pairs, self.index)
                    .ok()?
                    .0
                    .boards,
            ),
        }
    }

    /// Its moves, if it is a game.
    pub fn replay(&self) -> Option<&'a Replay> {
        self.judged.pair.as_ref()?.replay.as_ref()
    }

    /// Its reward, if the settings ask for it.
    pub fn reward(&self) -> Option<f64> {
        self.judged.reward
    }

    /// Fails if its entries are not known to be right or wrong. `None` if it has no score.
    pub(super) fn work_out_reward(&self) -> Option<Result<f64, Message>> {
        let score = self.score()?;
        if score.verdict == AnswerVerdict::Solved {
            return Some(Ok(1.0));
        } else if score.verdict <= AnswerVerdict::ChangedGiven
            || score.detail == Some(AnswerDetail::Echo)
        {
            return Some(Ok(0.0));
        }
        let (puzzle, board) = self.boards()?;
        Some(match puzzle.rules().unchecked() {
            [_, ..] if puzzle.rules().known_solution().is_none() => {
                Err(self.undecided(Unjudged::Unchecked))
            }
            _ => Ok(self.job.solver().reward(&puzzle, &board.ok()?)),
        })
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
        Some(self.place().before(AnswerRecord {
            id: self.id(),
            group: self.group(),
            replay: self.replay(),
            reward: self.reward(),
            reasons: settings.reasons.then(|| self.reasons()),
            finding: if settings.mistakes || settings.reasons {
                finding.with_mistakes(&self.job.plain_solver())
            } else {
                finding
            },
        }))
    }

    /// Why it can have no score or reward, where some rule is not checked.
    pub(super) fn undecided(&self, why: impl std::fmt::Display) -> Message {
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
