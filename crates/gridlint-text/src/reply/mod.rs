//! The answer that a reply finally commits to.
//!
//! Reasoning is never the answer. Only structure decides: tags, keys, strike-through and cells. No word does.

mod attempts;
mod blocks;
mod keys;
mod latex;
mod objects;
mod struck;
mod units;

use gridlint::Board;

use crate::cells::parse;
use crate::chat::replies_in_text;
use crate::grid::is_plain;
use crate::thresholds::TEXT_LIMIT;
use crate::{Flaw, Habits, Pick, Puzzle, Value, not_a_board};
use attempts::final_attempt;
pub use blocks::{Reasoning, has_thinking};
pub(crate) use keys::keys_in;

impl Habits {
    /// The answer that `reply` gives to `puzzle`, given the reasoning that its prompt leaves it in.
    pub fn read_answer(
        &self,
        reply: &[u8],
        puzzle: &Board,
        starts_in: Reasoning,
    ) -> Result<Board, Flaw> {
        let (rules, size) = (puzzle.rules(), puzzle.rules().size());
        let is_spoken = starts_in == Reasoning::Closed;
        let under_rules = |values: &[u8]| {
            Board::from_values(values, rules).or(Err(Flaw::cell_count(values.len(), size)))
        };
        if is_spoken
            && reply.len() == rules.cell_count()
            && is_plain(reply, size)
            && self.is_usual_for(size)
        {
            return parse(reply, rules);
        } else if reply.len() > TEXT_LIMIT {
            return Err(Flaw::TooLong);
        } else if is_spoken
            && Puzzle::may_be(reply.trim_ascii_start())
            && let Some(saved) = Puzzle::of(&Value::text(reply), &self.notation().rulebook)
        {
            return under_rules(saved?.played.values());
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
            Some(block) if block.is_closed => {
                // What is wrong with a block is best said of it as a whole.
                let whole = || Pick::Only.from(block.text, &self.notation().for_size(size));
                let attempt = final_attempt(block.text, true, self, puzzle).and_then(Result::ok);
                return under_rules(&attempt.map_or_else(|| self.values_of(&whole()), Ok)?);
            }
            Some(block) => block.text.into(),
            None => blocks::outside(&text, Reasoning::Working, starts_in),
        };
        match final_attempt(&text, false, self, puzzle) {
            Some(values) => under_rules(&values?),
            None if spoken.len() < reply.trim_ascii().len() => Err(Flaw::OnlyReasoning),
            None => Err(not_a_board(reply)),
        }
    }
}
