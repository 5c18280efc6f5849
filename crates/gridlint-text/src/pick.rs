//! Choosing the one board that a text stands for.

use crate::{Flaw, Found, Notation, Value, classify};

/// Which board is meant, where a text has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// There must be just one.
    Only,
    /// The one that a prompt poses: the last with both digits and blanks, if there is any. A full
    /// or empty grid beside it only shows the form of a reply.
    Puzzle,
    /// The last. It shows how replies write boards, but only
    /// [`read_answer`](crate::Habits::read_answer) can say which one a reply commits to.
    Answer,
}

impl Pick {
    /// The board in `text`, or the nearest thing to one.
    pub fn from(self, text: &[u8], notation: &Notation) -> Found {
        let mut found = classify(&Value::text(text), notation);
        // A grid beside it is only a picture of it, without its rules.
        if self == Self::Puzzle && found.iter().any(Found::is_puzzle) {
            found.retain(Found::is_puzzle);
        }
        // What is smaller than the board is an example, or a part of the reasoning.
        let boards = found.iter().filter(|one| one.is_board());
        let size = notation.size.or(boards.map(|one| one.size).max());
        if found.iter().any(|one| Some(one.size) >= size) {
            found.retain(|one| Some(one.size) >= size || !one.is_among_words || one.is_puzzle());
        }

        let last = found.len().checked_sub(1);
        let chosen = match self {
            Self::Only if found.len() > 1 => {
                return Found::scrap(Flaw::NotABoard("a text with several boards".into()));
            }
            Self::Puzzle => found.iter().rposition(Found::could_be_posed).or(last),
            Self::Only | Self::Answer => last,
        };
        chosen.map_or_else(
            || Found::scrap(Flaw::not_a_board(text)),
            |at| found.swap_remove(at),
        )
    }
}
