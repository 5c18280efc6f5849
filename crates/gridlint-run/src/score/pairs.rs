//! Which answer goes with which puzzle.

use anyhow::Result;
use gridlint::Label;
use gridlint_text::{Flaw, Message, Setting};

use crate::place::Counted;
use crate::records::{Part, Record};
use crate::words::Count;

/// Puzzles with an answer each, or one puzzle with any number.
#[derive(Clone)]
pub(super) struct Pairs<'a> {
    pub puzzles: Part<'a>,
    /// None if the puzzle has no answer at all.
    pub answers: Option<Part<'a>>,
    /// One for each puzzle.
    pub stored: Option<Part<'a>>,
    /// That of the one puzzle, where answers go by it.
    pub id: Option<Label>,
}

impl<'a> Pairs<'a> {
    pub fn len(&self) -> usize {
        self.answers.as_ref().map_or(1, Part::len)
    }

    /// Which of the puzzles an answer is to.
    pub fn puzzle_of(&self, answer: usize) -> usize {
        answer.min(self.puzzles.len() - 1)
    }

    /// Its last puzzle, with other `answers`.
    pub fn last_with(&self, answers: Option<Part<'a>>) -> Self {
        let last = |part: &Part<'a>| part.slice(part.len() - 1..part.len());
        Self {
            puzzles: last(&self.puzzles),
            answers,
            stored: self.stored.as_ref().map(last),
            id: self.id.clone(),
        }
    }
}

pub(super) trait Pairing<'a>: Send {
    /// Up to about so many `bytes` of answers, with their puzzles, and the bytes of each.
    fn next(&mut self, bytes: usize) -> Result<Option<(Pairs<'a>, usize)>>;
}

/// The id of a puzzle or an answer, which it must have in the field with this `name`.
pub(super) fn required_id<'r>(
    record: Record<'r>,
    noun: &str,
    name: &str,
) -> Result<&'r Label, Message> {
    record
        .id()
        .ok_or_else(|| match (record.board(), record.place().of_record()) {
            (Err(flaw @ (Flaw::Syntax(_) | Flaw::Puzzle(_))), place) => flaw.message().at(place),
            (_, place) if place.counted == Counted::Items => format!("{place} has no id").into(),
            (_, place) => Message::new(format_args!(
                "{} has no id in a field {name:?}",
                place.subject(noun)
            ))
            .advising(
                "",
                [Setting::IdField(Some("NAME=OTHER".into()))],
                " names that of the puzzles and that of the answers",
            )
            .advising("", [Setting::InOrder], " needs none"),
        })
}

pub(super) fn unequal(puzzles: u64, others: u64, noun: &str) -> Message {
    let why = format!(
        "there are {} puzzles but {} {noun}, so they cannot be paired",
        Count(puzzles),
        Count(others)
    );
    match noun {
        "answers" => Message::new(why + " in order").advising(
            "",
            [Setting::IdField(None)],
            " pairs them by id",
        ),
        _ => Message::new(why),
    }
}
