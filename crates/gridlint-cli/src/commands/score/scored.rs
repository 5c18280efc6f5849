//! All that can be worked out for one answer on any thread.

use gridlint::{AnswerFinding, Board, Label, Score};
use gridlint_read::Flaw;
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
        let (puzzle, answer) = (&pair.puzzle, pair.board());
        let score = match &puzzle.stored {
            Some(stored) => {
                Score::with_stored(&puzzle.board, answer.as_ref().ok(), stored.as_deref())
            }
            None => Score::new(&puzzle.board, answer.as_ref().ok()),
        };
        let group = args.group_by.as_deref().and_then(|name| pair.group(name));
        let mut line = Vec::new();
        if args.has_records() {
            let finding = AnswerFinding::new(score, puzzle.board.clone(), answer);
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

    /// The answer's.
    pub fn board(&self) -> Result<Board, Flaw> {
        self.answer
            .as_ref()
            .ok_or(Flaw::Unanswered)?
            .answer_to(&self.puzzle.board)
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
