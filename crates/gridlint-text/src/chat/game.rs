//! A chat in which the model plays a move at a time.

use std::borrow::Cow;

use super::messages::{Chat, Speaker, message, reply_text, text_of};
use crate::moves::{Commitment, Grid, Turn};
use crate::{Found, Habits, Kind, Moves};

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
    Prompt(Cow<'v, [u8]>),
    Turn(Turn),
}

impl<'v> Played<'v> {
    /// `None` unless the model plainly moves, in several turns or by a call. One text is read as any reply is.
    pub fn of(chat: &Chat<'v, '_>, habits: &Habits) -> Option<Self> {
        let is_call = |item| {
            message(item).is_none_or(|(own, _)| own == Speaker::Assistant) && Turn::has_calls(item)
        };
        if chat.count(Speaker::Assistant) < 2 && !chat.items().any(is_call) {
            return None;
        }
        let events = events(chat, habits);
        let is_move = |event: &Event<'_>| matches!(event, Event::Turn(turn) if is_plain(turn));
        let mut played = events.iter().any(is_move).then(Self::default)?;
        for event in events {
            match event {
                Event::Prompt(text) => {
                    let found = habits.find_puzzle(&text);
                    played.show((text, found));
                }
                Event::Turn(turn) => played.turns.push(turn),
            }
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

    /// `None` if the last turn answers with a grid. One with blanks beside a move only shows the state.
    pub fn into_moves(self, habits: &Habits) -> Option<Moves> {
        let last = self.turns.last()?;
        let is_game = match last.grid(habits.notation()) {
            Grid::None => true,
            Grid::Partial => {
                is_plain(last)
                    && (last.commitment == Commitment::Marked || self.turns.iter().all(is_plain))
            }
            Grid::Full => false,
        };
        let mut moves = is_game.then(Moves::default)?;
        self.turns
            .iter()
            .for_each(|turn| moves.add_turn(&turn.moves));
        Some(moves)
    }

    /// Takes a board that is no state of the puzzle for a new one. What came before it was an example.
    fn show(&mut self, (text, found): Posed<'v>) {
        if !found.is_meant() || !found.could_be_posed() {
            return;
        }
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
        }
        if is_new || self.posed.is_none() {
            self.posed = Some((text, found));
        }
    }
}

fn is_plain(turn: &Turn) -> bool {
    turn.commitment > Commitment::Passing
}

fn events<'v>(chat: &Chat<'v, '_>, habits: &Habits) -> Vec<Event<'v>> {
    let (mut events, mut follows_text) = (Vec::new(), false);
    for item in chat.items() {
        let speaker = message(item);
        match speaker {
            Some((Speaker::System | Speaker::User, content)) => {
                events.push(Event::Prompt(text_of(content)))
            }
            Some((Speaker::Assistant, content)) => {
                let turn = Turn::of_message(item, &reply_text(content));
                // Beside a solution, digits that are named only explain it.
                let explains = turn.commitment < Commitment::Marked
                    && !turn.moves.is_empty()
                    && turn.grid(habits.notation()) == Grid::Full;
                events.push(Event::Turn(if explains {
                    turn.without_moves()
                } else {
                    turn
                }));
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
