//! The answer that a reply finally commits to: a grid, or else moves.

mod attempts;
mod latex;
mod objects;
mod units;

use gridlint::Board;
use gridlint::phrase;

use crate::cells::parse;
use crate::chat::replies_in_text;
use crate::grid::is_plain;
use crate::moves::{Commitment, Turn};
use crate::speech::{Committed, Scope, committed};
use crate::thresholds::TEXT_LIMIT;
use crate::{Flaw, Habits, Moves, Pick, Puzzle, Reasoning, Reply, Value, not_a_board};
use attempts::final_attempt;

/// What an answer is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// A board, under the rules of its puzzle.
    Grid(Board),
    /// Moves, which are yet to be played.
    Game(Moves),
}

impl Attempt {
    /// Its board, where moves will not do.
    pub fn into_grid(self) -> Result<Board, Flaw> {
        match self {
            Self::Grid(board) => Ok(board),
            Self::Game(_) => Err(Flaw::NotABoard(phrase!("a list of moves"))),
        }
    }
}

impl Habits {
    /// The answer that `reply` gives to `puzzle`, given the reasoning that its prompt leaves it in.
    pub fn read_attempt(
        &self,
        reply: &[u8],
        puzzle: &Board,
        starts_in: Reasoning,
    ) -> Result<Attempt, Flaw> {
        let (rules, size) = (puzzle.rules(), puzzle.rules().size());
        let is_spoken = starts_in == Reasoning::Closed;
        if is_spoken
            && reply.len() == rules.cell_count()
            && is_plain(reply, size)
            && self.is_usual_for(size)
        {
            return parse(reply, rules).map(Attempt::Grid);
        } else if reply.len() > TEXT_LIMIT {
            return Err(Flaw::TooLong);
        } else if is_spoken
            && Puzzle::may_be(reply.trim_ascii_start())
            && let Some(saved) = Puzzle::of(&Value::text(reply), &self.notation().rulebook)
        {
            return under_rules(saved?.played.values(), puzzle).map(Attempt::Grid);
        }
        let unwrapped = replies_in_text(reply, self.notation());
        let text = match unwrapped.as_deref() {
            None => reply,
            Some([Reply::Text(only)]) => only,
            Some([Reply::Game(moves)]) => return Ok(Attempt::Game(moves.clone())),
            Some(_) => return Err(Flaw::Several),
        };
        committed(text, starts_in, |said| {
            let grid = self.grid_in(said, reply, puzzle);
            match self.game_in(said, puzzle, grid.as_ref().ok()) {
                Some(moves) => Ok(Attempt::Game(moves)),
                None => grid.map(Attempt::Grid),
            }
        })
    }

    fn grid_in(&self, said: Committed<'_>, reply: &[u8], puzzle: &Board) -> Result<Board, Flaw> {
        let is_block = said.scope == Scope::Block;
        let values = match final_attempt(said.text, is_block, self, puzzle) {
            Some(Ok(values)) => values,
            // What is wrong with a block is best said of it as a whole.
            _ if is_block => {
                let notation = self.notation().for_size(puzzle.rules().size());
                self.values_of(&Pick::Only.from(said.text, &notation))?
            }
            Some(Err(flaw)) => return Err(flaw),
            None if said.spoken_length < reply.trim_ascii().len() => {
                return Err(Flaw::OnlyReasoning);
            }
            None => return Err(not_a_board(reply)),
        };
        under_rules(&values, puzzle)
    }

    /// Its moves, unless it has a grid. The numbers of some moves may have been taken for that `grid`.
    fn game_in(&self, said: Committed<'_>, puzzle: &Board, grid: Option<&Board>) -> Option<Moves> {
        if grid.is_some_and(|grid| grid != puzzle && keeps_most_givens(grid, puzzle)) {
            return None;
        }
        let turn = Turn::of_reply(said);
        let boards = match turn.commitment {
            Commitment::Passing => return None,
            _ => turn.boards(&self.notation().for_size(puzzle.rules().size())),
        };
        // A player may show the puzzle again before a move.
        let is_echo = |found| {
            self.values_of(found)
                .is_ok_and(|values| values == puzzle.values())
        };
        let has_no_grid = match turn.commitment {
            Commitment::Marked => boards.iter().all(is_echo),
            _ => boards.is_empty(),
        };
        has_no_grid.then(|| turn.into_moves())
    }
}

fn under_rules(values: &[u8], puzzle: &Board) -> Result<Board, Flaw> {
    Board::from_values(values, puzzle.rules())
        .or(Err(Flaw::cell_count(values.len(), puzzle.rules().size())))
}

fn keeps_most_givens(grid: &Board, puzzle: &Board) -> bool {
    let (mut givens, mut kept) = (0_u32, 0_u32);
    for (&given, &value) in puzzle.values().iter().zip(grid.values()) {
        givens += u32::from(given != 0);
        kept += u32::from((given != 0) & (given == value));
    }
    3 * kept >= 2 * givens
}
