//! The puzzle that a chat poses.

use std::borrow::Cow;
use std::collections::HashMap;

use super::game::{Played, Posed};
use super::messages::{Chat, Speaker, reply_text, text_of};
use crate::{Found, Kind, Notation, Pick, puzzle};

impl<'v> Chat<'v, '_> {
    /// Whether the user poses another puzzle after the model's last message, which then only answers an example.
    pub(crate) fn asks_anew(&self, notation: &Notation) -> bool {
        let digits = |awaits_reply| self.last_posed(awaits_reply, notation)?.1.digits();
        // A board that keeps the givens is the same puzzle, further on.
        let keeps = |(given, digit): (&u8, &u8)| *given == 0 || given == digit;
        !self.ends_in_reply()
            && match (digits(false), digits(true)) {
                (Some(answered), Some(last)) => {
                    answered.len() != last.len() || !answered.iter().zip(&last).all(keeps)
                }
                (answered, last) => answered.is_none() && last.is_some(),
            }
    }

    /// The user's last message with a puzzle in it, and that puzzle. In a game, later boards are only its states.
    ///
    /// Messages after the model's last are passed over, unless the chat `awaits_reply` or they pose another
    /// puzzle. If that is a plain grid, and another prompt has it with its rules, that one is taken.
    pub fn puzzle(
        &self,
        awaits_reply: bool,
        notation: &Notation,
    ) -> Option<(Cow<'v, [u8]>, Found)> {
        let played = Played::of(self, awaits_reply, notation).and_then(|played| played.posed);
        let posed = played
            .or_else(|| self.last_posed(awaits_reply || self.asks_anew(notation), notation))?;
        let prompts = (self.messages.iter()).filter(|(speaker, _)| *speaker != Speaker::Assistant);
        let mut ruled = prompts.filter_map(|(_, content)| {
            let text = Some(text_of(content)).filter(|text| puzzle::may_be_in(text))?;
            let found = Pick::Puzzle.among(&text, notation);
            gives_rules_to(&found, &posed.1).then_some((text, found))
        });
        ruled.next_back().or(Some(posed))
    }

    fn last_posed(&self, awaits_reply: bool, notation: &Notation) -> Option<Posed<'v>> {
        let find = |text: &[u8]| Pick::Puzzle.among(text, notation);
        let reply = self
            .messages
            .iter()
            .rposition(|(speaker, _)| *speaker == Speaker::Assistant);
        let before = &self.messages[..reply
            .filter(|_| !awaits_reply)
            .unwrap_or(self.messages.len())];
        // Beside a user, the system's message has only examples.
        let asker = if self.has(Speaker::User) {
            Speaker::User
        } else {
            Speaker::System
        };
        let mut best: Option<Posed<'v>> = None;
        let (mut quoted, mut attempts) = (None, None);
        for (at, (_, content)) in before
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, (speaker, _))| *speaker == asker)
        {
            let text = text_of(content);
            let found = find(&text);
            // A full grid is an answer that is quoted back, unless there is nothing else.
            if found.is_meant() && found.could_be_posed() {
                // So is the model's own attempt, or else it could set itself an easier puzzle.
                let attempts = attempts.get_or_insert_with(|| {
                    let own = before[..at]
                        .iter()
                        .enumerate()
                        .rev()
                        .filter(|(_, (speaker, _))| *speaker == Speaker::Assistant);
                    HashMap::<_, _>::from_iter(own.filter_map(|(at, (_, content))| {
                        Some((find(&reply_text(content)).digits()?, at))
                    }))
                });
                if found
                    .digits()
                    .and_then(|digits| attempts.get(&digits))
                    .is_none_or(|&first| first > at)
                {
                    return Some((text, found));
                }
                quoted = Some((text, found));
            } else if best
                .as_ref()
                .is_none_or(|(_, best)| found.is_meant() && !best.is_meant())
            {
                best = Some((text, found));
            }
        }
        quoted.or(best)
    }
}

/// Whether it is a puzzle with the givens of a `plain` board, or one that cannot be read and may be.
fn gives_rules_to(found: &Found, plain: &Found) -> bool {
    let (Kind::Puzzle(puzzle), Some(digits)) = (&found.kind, plain.digits()) else {
        return false;
    };
    puzzle
        .as_ref()
        .ok()
        .is_none_or(|puzzle| puzzle.givens.values() == digits)
}
