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
    /// The one that a reply gives: that of the last `<answer>` block, or else the last.
    Answer,
}

impl Pick {
    /// The board in `text`, or the nearest thing to one.
    pub fn from(self, text: &[u8], notation: &Notation) -> Found {
        if let (Self::Answer, Some(block)) = (self, last_answer_block(text)) {
            return Self::Only.from(block, notation);
        }
        let mut found = classify(&Value::text(text), notation);
        // What is smaller than the board is an example, or a part of the reasoning.
        let boards = found.iter().filter(|one| one.draft().is_some());
        let size = notation.size.or(boards.map(|one| one.size).max());
        if found.iter().any(|one| Some(one.size) >= size) {
            found.retain(|one| Some(one.size) >= size || !one.is_among_words);
        }
        let could_be_posed = |one: &Found| {
            (one.draft()).is_none_or(|draft| (1..draft.slots.len()).contains(&draft.digit_count()))
        };
        let last = found.len().checked_sub(1);
        let chosen = match self {
            Self::Only if found.len() > 1 => {
                return Found::scrap(Flaw::NotABoard("a text with several boards".into()));
            }
            Self::Puzzle => found.iter().rposition(could_be_posed).or(last),
            Self::Only | Self::Answer => last,
        };
        chosen.map_or_else(
            || Found::scrap(Flaw::not_a_board(text)),
            |at| found.swap_remove(at),
        )
    }
}

/// A block that was cut off before its closing tag counts only if no block is whole.
fn last_answer_block(text: &[u8]) -> Option<&[u8]> {
    let find_last = |text: &[u8], tag: &[u8]| {
        let is_tag = |&at: &usize| {
            (text[at..].get(..tag.len())).is_some_and(|start| start.eq_ignore_ascii_case(tag))
        };
        memchr::memrchr_iter(b'<', text).find(is_tag)
    };
    let opened = |text| find_last(text, b"<answer>").map(|at| &text[at + "<answer>".len()..]);
    let block = find_last(text, b"</answer>").and_then(|end| opened(&text[..end]));
    let block = block.or_else(|| opened(text))?;
    // After a closing tag that was written twice, the block still ends at the first.
    let mut end = block.len();
    while let Some(earlier) = find_last(&block[..end], b"</answer>") {
        end = earlier;
    }
    Some(&block[..end])
}
