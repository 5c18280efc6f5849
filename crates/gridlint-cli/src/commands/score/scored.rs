//! All that can be worked out for one answer on any thread.

use std::borrow::Cow;

use gridlint::{AnswerDetail, AnswerFinding, Board, Label, Score, Solver};
use gridlint_read::{Flaw, Stated};
use serde::Serialize;

use super::Args;
use super::items::Place;
use super::pairing::Pair;
use crate::json::{self, Placed};

pub struct Scored {
    pub score: Score,
    /// None if neither the answer nor the puzzle has the field to group by.
    pub group: Option<Label>,
    pub has_clashing_puzzle: bool,
    /// Its line of JSON, if those are wanted.
    pub record: Vec<u8>,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Label>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a Label>,
    #[serde(flatten)]
    finding: AnswerFinding,
}

impl Scored {
    pub fn of(pair: &Pair, args: &Args) -> Self {
        let (puzzle, (board, answer)) = (&pair.puzzle, pair.boards(&args.work.solver()));
        let mut score = match &puzzle.stored {
            Some(stored) => {
                let stored = stored
                    .as_ref()
                    .and_then(|stored| stored.with_rules(board.rules()).ok());
                Score::with_stored(&board, answer.as_ref().ok(), stored.as_ref())
            }
            None => Score::new(&board, answer.as_ref().ok()),
        };
        if answer == Err(Flaw::Failed) {
            score.detail = Some(AnswerDetail::Failed);
        }
        let group = args.group_by.as_deref().and_then(|name| pair.group(name));
        let mut line = Vec::new();
        if args.has_records() {
            let finding = AnswerFinding::new(score, board.into_owned(), answer);
            let record = Record {
                id: puzzle.id.as_ref(),
                group: args
                    .group_by
                    .as_ref()
                    .map(|_| group.as_ref().unwrap_or(&Label::Null)),
                finding: if args.mistakes {
                    finding.with_mistakes(&args.work.solver())
                } else {
                    finding
                },
            };
            let place = pair.place();
            json::write_line(
                &mut line,
                &Placed::new(&place.origin, place.line, None, record),
            );
        }
        Self {
            score,
            group,
            has_clashing_puzzle: !puzzle.board.is_valid(),
            record: line,
        }
    }
}

impl Pair {
    /// The answer's, or else the puzzle's.
    pub fn place(&self) -> &Place {
        self.answer
            .as_ref()
            .map_or(&self.puzzle.place, |answer| &answer.place)
    }

    /// The puzzle, with any unchecked rules and their known solution, and the answer under those.
    pub fn boards(&self, solver: &Solver) -> (Cow<'_, Board>, Result<Board, Flaw>) {
        let (puzzle, answer) = (&*self.puzzle, self.answer.as_ref());
        let beside_answer: Option<&Stated> = answer.and_then(|answer| answer.stated.as_deref());
        let (own, more) = (
            puzzle.board.rules(),
            beside_answer.map_or(&[][..], |stated| &stated.rules),
        );
        let settle = |board| {
            solver.with_known_solution(board, puzzle.stored.as_ref().and_then(Option::as_deref))
        };
        let board = if more.iter().any(|rule| !own.unchecked().contains(rule)) {
            let board = puzzle
                .board
                .with_rules(&own.clone().with_unchecked(more.iter().cloned()));
            board.map_or(Cow::Borrowed(&puzzle.board), |board| {
                Cow::Owned(settle(board))
            })
        } else if own.unchecked().is_empty() {
            Cow::Borrowed(&puzzle.board)
        } else {
            Cow::Borrowed(
                &**puzzle
                    .settled
                    .get_or_init(|| settle(puzzle.board.clone()).into()),
            )
        };
        let starts_in = beside_answer.map_or(puzzle.reasoning, |stated| {
            stated.reasoning.max(puzzle.reasoning)
        });
        let answer = answer
            .ok_or(Flaw::Unanswered)
            .and_then(|answer| answer.answer_to(&board, starts_in));
        (board, answer)
    }

    fn group(&self, name: &str) -> Option<Label> {
        let (puzzle, answer) = (&self.puzzle, self.answer.as_ref());
        let labels = [
            answer.and_then(|answer| answer.group.as_ref()),
            puzzle.group.as_ref(),
        ];
        let own = labels
            .into_iter()
            .flatten()
            .min_by_key(|label| matches!(label, Label::Null));
        own.cloned().or_else(|| match name {
            "file" => Some(answer.map_or(Label::Null, |answer| {
                Label::Text(answer.place.origin.name.clone())
            })),
            "clues" => Some(Label::Integer(puzzle.board.filled().count() as i64)),
            "size" => Some(Label::Integer(puzzle.board.rules().size() as i64)),
            _ => None,
        })
    }
}
