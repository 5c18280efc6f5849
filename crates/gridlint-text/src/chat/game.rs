//! A chat in which the model plays a move at a time.

use std::borrow::Cow;

use super::messages::{Chat, Speaker, message, reply_text, text_of, tool_results};
use crate::moves::{Commitment, ShownGrid, Turn};
use crate::{Flaw, Found, Kind, Moves, Notation, Pick};

/// A board, and the message that shows it.
pub(super) type Posed<'v> = (Cow<'v, [u8]>, Found);

/// The last puzzle of a chat, and the turns that were played on it.
#[derive(Default)]
pub(super) struct Played<'v> {
    /// `None` if the chat shows no board.
    pub posed: Option<Posed<'v>>,
    turns: Vec<Turn>,
}

enum Event<'v> {
    Prompt(Speaker, Cow<'v, [u8]>),
    Turn(Turn),
}

impl<'v> Played<'v> {
    /// `None` unless the model plainly moves, in several turns or by a call. One text is read as any reply is.
    pub fn of(chat: &Chat<'v, '_>, awaits_reply: bool, notation: &Notation) -> Option<Self> {
        let is_call = |item| {
            message(item).is_none_or(|(own, _)| own == Speaker::Assistant) && Turn::has_calls(item)
        };
        if chat.count(Speaker::Assistant) + usize::from(awaits_reply) < 2
            && !chat.items().any(is_call)
        {
            return None;
        }
        let events = events(chat, notation);
        let is_move = |event: &Event<'_>| matches!(event, Event::Turn(turn) if is_plain(turn));
        let mut played = events.iter().any(is_move).then(Self::default)?;
        let mut has_user_posed = false;
        for event in events {
            match event {
                // A tool may deal the puzzle, but its later boards may be the model's own work.
                Event::Prompt(Speaker::Tool, _)
                    if has_user_posed || played.turns.iter().any(is_plain) => {}
                Event::Prompt(speaker, text) => {
                    let found = Pick::Puzzle.among(&text, notation);
                    if found.is_meant() && found.could_be_posed() {
                        has_user_posed |= speaker == Speaker::User;
                        played.show((text, found));
                    }
                }
                Event::Turn(turn) => played.turns.push(turn),
            }
        }
        if let [earlier @ .., last] = &mut played.turns[..]
            && last.is_remark_after(earlier)
        {
            last.withdraw();
        }
        played.turns.iter().any(is_plain).then_some(played)
    }

    /// Those of one response, if it moves by calls.
    pub fn of_parts(turn: Turn) -> Self {
        Self {
            posed: None,
            turns: vec![turn],
        }
    }

    /// `None` if the last turn answers with a grid. One beside a move of a game that is under way is only
    /// reasoning, and one that the moves have made only shows the end.
    pub fn into_moves(self, notation: &Notation) -> Option<Moves> {
        let (last, earlier) = self.turns.split_last()?;
        let is_game = match last.grid(notation) {
            ShownGrid::None => true,
            ShownGrid::Partial => {
                is_plain(last)
                    && (last.commitment == Commitment::Marked || self.turns.iter().all(is_plain))
            }
            ShownGrid::Full => {
                (last.commitment == Commitment::Marked && earlier.iter().any(is_plain))
                    || self.has_made(&last.boards(notation))
            }
        };
        let mut moves = is_game.then(Moves::default)?;
        self.turns
            .iter()
            .for_each(|turn| moves.add_turn(&turn.moves));
        Some(moves)
    }

    /// Whether the moves lead to the last of these boards, counted from either origin.
    fn has_made(&self, boards: &[Found]) -> bool {
        let givens = self.posed.as_ref().and_then(|(_, posed)| cells(posed));
        let Some((givens, shown)) = givens.zip(boards.last().and_then(cells)) else {
            return false;
        };
        [0, 1].into_iter().any(|origin| {
            let mut board = givens.clone();
            let moves = self.turns.iter().flat_map(|turn| &turn.moves);
            let entries = moves.filter_map(|written| written.entry_in(&givens, origin));
            for (at, digit) in entries.filter(|&(at, _)| givens[at] == 0) {
                board[at] = digit;
            }
            board == shown
        })
    }

    /// Takes a board that is no state of the puzzle for a new one. What came before it was an example.
    fn show(&mut self, (text, found): Posed<'v>) {
        let last_move = self.turns.iter().rev().find_map(|turn| turn.moves.last());
        let is_new = match (
            self.posed.as_ref().map(|(_, posed)| cells(posed)),
            cells(&found),
        ) {
            (Some(Some(givens)), Some(later)) => !is_state(&givens, &later),
            (Some(Some(_)), None) => false,
            // A later state must not stand in for a puzzle that cannot be read.
            (Some(None), _) => last_move.is_none(),
            // The puzzle may be in another field, so that the first board is already a state.
            (None, later) => !later
                .zip(last_move)
                .is_some_and(|(later, last)| last.is_shown_in(&later)),
        };
        if is_new {
            self.turns.clear();
            self.posed = Some((text, found));
        } else if self.posed.is_none() {
            self.posed = Some((Cow::default(), Found::of(Kind::Near(Flaw::OnlyStates))));
        }
    }
}

fn is_plain(turn: &Turn) -> bool {
    turn.commitment > Commitment::Passing
}

fn events<'v>(chat: &Chat<'v, '_>, notation: &Notation) -> Vec<Event<'v>> {
    let (mut events, mut follows_text) = (Vec::new(), false);
    for item in chat.items() {
        let speaker = message(item);
        events.extend(tool_results(item).map(|text| Event::Prompt(Speaker::Tool, text)));
        match speaker {
            Some((speaker @ (Speaker::System | Speaker::User), content)) => {
                events.push(Event::Prompt(speaker, text_of(content)))
            }
            Some((Speaker::Assistant, content)) => {
                let mut turn = Turn::of_message(item, &reply_text(content));
                // Beside a solution, digits that are named only explain it.
                let explains = turn.commitment < Commitment::Marked
                    && !turn.moves.is_empty()
                    && turn.grid(notation) == ShownGrid::Full;
                if explains {
                    turn.withdraw();
                }
                events.push(Event::Turn(turn));
            }
            // Some APIs list a call apart from the text of its turn.
            None if Turn::has_calls(item) => {
                events.truncate(events.len() - usize::from(follows_text));
                events.push(Event::Turn(Turn::of_message(item, &[])));
            }
            _ => {}
        }
        follows_text = matches!(speaker, Some((Speaker::Assistant, _))) && !Turn::has_calls(item);
    }
    events
}

fn cells(found: &Found) -> Option<Vec<u8>> {
    match &found.kind {
        Kind::Puzzle(puzzle) => Some(puzzle.as_ref().ok()?.givens.values().to_vec()),
        _ => found.digits(),
    }
}

/// Whether a `later` board has a digit for each of the givens. Most are the same, but a game may let one be played over.
fn is_state(givens: &[u8], later: &[u8]) -> bool {
    let pairs = givens.iter().zip(later).filter(|(given, _)| **given != 0);
    let kept = pairs
        .clone()
        .filter(|(given, digit)| given == digit)
        .count();
    givens.len() == later.len()
        && pairs.clone().all(|(_, digit)| *digit != 0)
        && 2 * kept >= pairs.count()
}
