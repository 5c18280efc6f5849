//! The answer that a reply finally commits to.
//!
//! Reasoning is never the answer. Cells that only repeat the puzzle, or units of the answer, are
//! commentary. Any other attempt replaces the ones before it, even if it is cut off. Only structure
//! decides: tags, keys, strike-through and cells. No word does.

mod blocks;
mod keys;
mod labels;
mod latex;
mod lists;
mod mentions;
mod prose;
mod runs;
mod script;
mod struck;
mod units;

use std::cell::LazyCell;

use gridlint::{Board, Cell};
use memchr::memmem;

use crate::nearly::is_nearly;
use crate::plain::is_plain;
use crate::response::replies_in_text;
use crate::slot::Slot;
use crate::{Flaw, Found, Habits, Notation, Pick, Puzzle, TEXT_LIMIT, Value, fpuzzles, strings};
pub use blocks::{Reasoning, has_thinking};
pub use keys::is_named_for_reasoning;
pub(crate) use keys::keys_in;
use mentions::{Mention, Mentions};
use script::{MISFIT, Script};
use units::Units;

impl Habits {
    /// The answer that `reply` gives to `puzzle`, given the reasoning that its prompt leaves it in.
    pub fn read_answer(
        &self,
        reply: &[u8],
        puzzle: &Board,
        starts_in: Reasoning,
    ) -> Result<Board, Flaw> {
        let rules = puzzle.rules();
        let script = Script::new(self, rules.size());
        let is_spoken = starts_in == Reasoning::Closed;
        if is_spoken
            && script.is_usual()
            && reply.len() == rules.cell_count()
            && is_plain(reply, rules.size() as u8)
        {
            return strings::parse(reply, rules);
        } else if reply.len() > TEXT_LIMIT {
            return Err(Flaw::TooLong);
        } else if is_spoken
            && Puzzle::may_be(reply.trim_ascii_start())
            && let Some(saved) = Puzzle::of(&Value::text(reply), &self.notation().rulebook)
        {
            let played = &saved?.played;
            return played
                .with_rules(rules)
                .or(Err(Flaw::cell_count(played.values().len(), rules.size())));
        }
        let unwrapped = replies_in_text(reply, self);
        let said = match unwrapped.as_deref() {
            None => reply,
            Some([only]) => only,
            Some(_) => return Err(Flaw::Several),
        };
        let spoken = blocks::spoken(said, starts_in);
        let standing = struck::standing(&spoken);
        let text = keys::committed(&standing);
        let text = match blocks::last_answer(&text) {
            Some(block) if block.is_closed => return self.read_block(block.text, &script, puzzle),
            Some(block) => block.text.into(),
            None => blocks::outside(&text, Reasoning::Working, starts_in),
        };
        let has_reasoning = spoken.len() < reply.trim_ascii().len();
        final_attempt(&text, false, &script, puzzle).unwrap_or_else(|| match has_reasoning {
            true => Err(Flaw::OnlyReasoning),
            false => Err(Flaw::not_a_board(reply)),
        })
    }

    fn read_block(&self, text: &[u8], script: &Script<'_>, puzzle: &Board) -> Result<Board, Flaw> {
        if let Some(Ok(board)) = final_attempt(text, true, script, puzzle) {
            return Ok(board);
        }
        // The general reader knows every drawing, and says best what is wrong with one.
        let notation = Notation {
            size: Some(script.size),
            ..self.notation().clone()
        };
        let values = self.values_of(&Pick::Only.from(text, &notation))?;
        Board::from_values(&values, puzzle.rules())
            .or(Err(Flaw::cell_count(values.len(), script.size)))
    }

    /// The puzzle of a prompt, as [`Pick::Puzzle`] finds it, but quickly where it is plainly written.
    pub fn find_puzzle(&self, prompt: &[u8]) -> Found {
        let (size, script) = (self.size(), Script::new(self, self.size()));
        let is_posed =
            |values: &[u8]| values.contains(&0) && values.iter().any(|&value| value != 0);
        let is_passed = |mention: &Mention| match mention.flaw {
            Some(_) => mention.is_inline && mention.values.len() <= size,
            None => mention.is_neat && !is_posed(&mention.values),
        };
        let last = (script.is_usual() && !fpuzzles::may_be_in(prompt))
            .then(|| Mentions::new(prompt, &script).find(|m| !is_passed(m)));
        match last.flatten() {
            Some(Mention {
                values,
                flaw: None,
                is_neat: true,
                ..
            }) if !values.contains(&MISFIT) => Found::board(
                values
                    .iter()
                    .map(|value| Slot::Symbol(b'0' + value))
                    .collect(),
                size,
                true,
            ),
            _ => Pick::Puzzle.from(prompt, self.notation()),
        }
    }
}

/// The last attempt in a text, or else the puzzle if the text repeats it. A closed block may have only one.
fn final_attempt(
    text: &[u8],
    is_block: bool,
    script: &Script<'_>,
    puzzle: &Board,
) -> Option<Result<Board, Flaw>> {
    let is_begun_again = !is_block && ends_in_opening(text);
    let text = latex::unwrapped(text);
    let (text, givens) = (lists::folded(&text), puzzle.values());
    let units = LazyCell::new(|| Units::of(puzzle.rules()));
    let keeps_givens = |values: &[u8]| {
        let pairs = givens.iter().zip(values);
        pairs.fold(true, |all, (&given, &value)| {
            all & ((given == 0) | (given == value))
        })
    };
    let is_echo = |mention: &Mention| mention.flaw.is_none() && mention.values == givens;

    // Back to the last board that cannot be commentary on an earlier one.
    let mut mentions = Vec::new();
    for mention in Mentions::new(&text, script) {
        let could_list_units = || {
            units
                .read_as_lists(&mention.values)
                .any(|values| keeps_givens(&values))
                || is_tally(&mention, script.size)
        };
        let is_sure = mention.flaw.is_none()
            && !is_echo(&mention)
            && (keeps_givens(&mention.values) || !could_list_units());
        mentions.push(mention);
        if is_sure && !is_block {
            break;
        }
    }

    let (mut attempt, mut is_echoed): (Option<Mention>, _) = (None, false);
    for mention in mentions.into_iter().rev() {
        let answer = attempt
            .as_ref()
            .filter(|last| last.flaw.is_none())
            .map(|last| &last.values[..]);
        let is_commentary = match (&mention.flaw, answer) {
            _ if is_echo(&mention) => {
                is_echoed = true;
                true
            }
            (None, Some(answer)) => {
                let lists_units = || {
                    units
                        .read_as_lists(&mention.values)
                        .any(|values| values == answer)
                };
                (!keeps_givens(&mention.values) && lists_units()) || is_tally(&mention, script.size)
            }
            (None, None) => false,
            (Some(_), _) => {
                is_aside(&mention, is_block, script.size)
                    || units.are_repeated(&mention, answer, givens, is_block)
            }
        };
        if is_commentary {
            continue;
        } else if is_block && answer.is_some_and(|answer| answer != mention.values) {
            return None;
        }
        attempt = Some(mention);
    }
    match attempt {
        Some(Mention { flaw: None, .. }) if is_begun_again => Some(Err(Flaw::CutOff)),
        Some(Mention {
            flaw: Some(flaw), ..
        }) => Some(Err(flaw)),
        Some(Mention { values, .. }) => {
            Some(Board::from_values(&values, puzzle.rules()).map_err(|_| {
                let place = values
                    .iter()
                    .position(|&value| value == MISFIT)
                    .unwrap_or(0);
                Flaw::Misfit {
                    cell: Cell::new(place / script.size, place % script.size),
                    size: script.size,
                }
            }))
        }
        None => is_echoed.then(|| Ok(puzzle.clone())),
    }
}

/// Whether a matrix, an array or a frame is opened after the last digit, and never closed.
fn ends_in_opening(text: &[u8]) -> bool {
    let tail = text.rsplit(u8::is_ascii_digit).next().unwrap_or_default();
    let after =
        |mark: &str| memmem::rfind(tail, mark.as_bytes()).map(|at| &tail[at + mark.len()..]);
    let is_open = |open, close: &str| {
        after(open).is_some_and(|rest| memmem::find(rest, close.as_bytes()).is_none())
    };
    let is_framed = after("```").is_some_and(|rest| memmem::find(rest, b"+--").is_some());
    is_open("[[", "]") || is_open(r"\begin{", r"\end") || is_framed
}

/// Whether it only lists the digits in order, beside words or labels, once or for each unit.
fn is_tally(mention: &Mention, size: usize) -> bool {
    !mention.is_bare
        && (mention.values.chunks(size)).all(|digits| digits.iter().copied().eq(1..=size as u8))
}

/// Whether cells that are no board are too few or too odd to be the start of one.
fn is_aside(mention: &Mention, is_block: bool, size: usize) -> bool {
    let Mention {
        values,
        is_inline,
        ends_text,
        ..
    } = mention;
    let is_digit = |value: &u8| ![0, MISFIT].contains(value);
    match values.len() {
        _ if is_tally(mention, size) => true,
        count if is_nearly(count, size) || count > size * size => false,
        _ if is_block => true,
        // A number, a range or the places of some cells.
        count
            if *is_inline
                && !(values.iter().all(is_digit)
                    && (mention.is_neat || (mention.is_even && count == size))) =>
        {
            true
        }
        // Otherwise they are a grid begun again, if the reply breaks off in them.
        1 => *is_inline || !ends_text,
        count => count < size && !(*ends_text && (!is_inline || mention.follows_colon)),
    }
}
