//! The moves that one text commits to.

use super::mentions::{Form, Mention, mentions};
use super::written::{Moves, WrittenMove};
use crate::cells::fold;
use crate::speech::{Committed, Scope, committed, without};
use crate::thresholds::{FEWEST_CELLS, TEXT_LIMIT};
use crate::{Found, Notation, Reasoning, Value, classify};

/// One message of a player, or one item of a list.
#[derive(Default)]
pub(crate) struct Turn {
    pub moves: Vec<WrittenMove>,
    pub commitment: Commitment,
    /// Whether its moves are in a form that reasoning has too.
    pub(super) is_loose: bool,
    /// What it commits to, without anything that has the shape of a move.
    pub(super) rest: Vec<u8>,
}

/// How plainly a turn means its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Commitment {
    /// It has none, or names one among others, as reasoning does. That alone makes no game.
    #[default]
    Passing,
    /// It names only one, or ends in one.
    Plain,
    /// They are in an answer block, a call, or a form that nothing else has.
    Marked,
}

/// What a turn shows beside its moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShownGrid {
    None,
    /// A board with blanks, or nearly a board.
    Partial,
    Full,
}

impl Turn {
    /// A turn among others. It gives the moves of its answer block or its calls, or else its last one.
    pub fn of_text(text: &[u8]) -> Self {
        match text.len() <= TEXT_LIMIT {
            true => committed(text, Reasoning::Closed, |said| Self::of(said, false)),
            false => Self::default(),
        }
    }

    /// The same, but a whole reply that is nothing but moves gives them all.
    pub fn of_reply(said: Committed<'_>) -> Self {
        Self::of(said, true)
    }

    fn of(said: Committed<'_>, is_whole_reply: bool) -> Self {
        let (text, is_block) = (fold(said.text), said.scope != Scope::Reply);
        // One line of three numbers may be the start of a grid that was cut off.
        let may_be_cut = is_whole_reply && said.scope != Scope::Block;
        let all = mentions(&text, may_be_cut);
        let mut rest = without(&text, all.iter().map(|mention| mention.bytes.clone())).into_owned();
        let Some(form) = all.iter().map(|mention| mention.form).max() else {
            return Self {
                rest,
                ..Self::default()
            };
        };
        let is_list = is_block || (is_whole_reply && !has_words(&rest));
        if is_list && !rest.iter().any(u8::is_ascii_digit) {
            // The quotes and commas that held the moves would pass for blank cells.
            rest.clear();
        }
        let mut chosen = all;
        chosen.retain(|mention| is_list || mention.form == form);
        let ends_text =
            |last: &Mention| !text[last.bytes.end..].iter().any(u8::is_ascii_alphanumeric);
        let commitment = if is_block || form >= Form::Spaced {
            Commitment::Marked
        } else if is_list || chosen.len() == 1 || chosen.last().is_some_and(ends_text) {
            Commitment::Plain
        } else {
            Commitment::Passing
        };
        if !is_list && form != Form::Object {
            chosen.drain(..chosen.len() - 1);
        }
        Self {
            moves: chosen.iter().map(|mention| mention.written).collect(),
            commitment,
            is_loose: form == Form::Loose && !is_block,
            rest,
        }
    }

    /// Whether it only names a cell among words, where the `earlier` turns all wrote their moves more plainly.
    pub fn is_remark_after(&self, earlier: &[Self]) -> bool {
        let mut moved = earlier
            .iter()
            .filter(|turn| !turn.moves.is_empty())
            .peekable();
        self.is_loose
            && has_words(&self.rest)
            && moved.peek().is_some()
            && moved.all(|turn| !turn.is_loose)
    }

    pub fn grid(&self, notation: &Notation) -> ShownGrid {
        match &self.boards(notation)[..] {
            [] => ShownGrid::None,
            all if all.iter().any(Found::is_full) => ShownGrid::Full,
            _ => ShownGrid::Partial,
        }
    }

    /// Its boards and near misses.
    pub fn boards(&self, notation: &Notation) -> Vec<Found> {
        if self.rest.len() < FEWEST_CELLS {
            return Vec::new();
        }
        let mut all = classify(&Value::text(&self.rest), notation);
        all.retain(Found::is_meant);
        all
    }

    /// Takes its moves back.
    pub fn withdraw(&mut self) {
        self.moves.clear();
        self.commitment = Commitment::Passing;
    }

    /// As a game by itself.
    pub fn into_moves(self) -> Moves {
        Moves {
            turns_without_move: self.moves.is_empty().into(),
            list: self.moves,
        }
    }
}

impl Moves {
    /// Whether a text plainly means moves, and has no grid. Only a puzzle can tell that for sure.
    pub fn are_in_text(text: &[u8], notation: &Notation) -> bool {
        let is_game = |turn: Turn| {
            turn.commitment > Commitment::Passing && turn.grid(notation) == ShownGrid::None
        };
        text.len() <= TEXT_LIMIT
            && committed(text, Reasoning::Closed, |said| {
                is_game(Turn::of_reply(said))
            })
    }
}

/// Whether it has any word but a label, a key, a command of LaTeX or the language of a fence.
fn has_words(text: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || *byte == b'_' || !byte.is_ascii();
    let mut end = 0;
    text.chunk_by(|a, b| is_letter(a) == is_letter(b))
        .any(|run| {
            let before = &text[..end];
            end += run.len();
            let is_label = matches!(text[end..], [b':', ..] | [b'"' | b'\'', b':', ..]);
            is_letter(&run[0]) && !is_label && !before.ends_with(b"```") && !before.ends_with(b"\\")
        })
}
