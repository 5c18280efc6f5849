//! A board with rules of its own.

use std::sync::{Arc, OnceLock};

use gridlint::{Board, Rules, Solver, UncheckedRule};

use super::appearance::Appearance;
use crate::Flaw;

/// A puzzle, or why what was meant as one cannot be read.
pub type Puzzled = Result<Arc<Puzzle>, Flaw>;

/// A board with rules of its own, and what else came with it.
#[derive(Debug)]
pub struct Puzzle {
    /// The puzzle as it was set.
    pub givens: Board,
    /// The same, with any entries that a player has made.
    pub played: Board,
    /// The keys that it has and that were to be left out.
    pub ignored: Vec<String>,
    /// The solution that it embeds, which may be stale.
    pub embedded: Option<Board>,
    /// Whether its entries are no player's, but that solution as the setter keeps it.
    pub is_filled_by_setter: bool,
    /// Its title, and what the setter has drawn.
    pub appearance: Appearance,
    /// Its rules with their known solution, which takes a search.
    settled: OnceLock<Rules>,
}

impl Puzzle {
    pub(super) fn new(
        givens: Board,
        played: Board,
        ignored: Vec<String>,
        embedded: Option<Board>,
    ) -> Self {
        Self {
            givens,
            played,
            ignored,
            embedded,
            is_filled_by_setter: false,
            appearance: Appearance::default(),
            settled: OnceLock::new(),
        }
    }

    /// The same puzzle, with `more` rules that are stated beside it.
    pub fn with_unchecked(&self, more: &[UncheckedRule]) -> Result<Self, gridlint::Error> {
        let rules = self
            .givens
            .rules()
            .clone()
            .with_unchecked(more.iter().cloned());
        Ok(Self {
            givens: self.givens.with_rules(&rules)?,
            played: self.played.with_rules(&rules)?,
            ignored: self.ignored.clone(),
            embedded: self.embedded.clone(),
            is_filled_by_setter: self.is_filled_by_setter,
            appearance: self.appearance.clone(),
            settled: OnceLock::new(),
        })
    }

    /// The rules to judge a board by. If some are not checked, they have the puzzle's known solution.
    pub fn rules(&self, solver: &Solver) -> &Rules {
        self.settled.get_or_init(|| {
            let puzzle = solver.with_known_solution(self.givens.clone(), self.embedded.as_ref());
            puzzle.rules().clone()
        })
    }

    /// Its board under those, with a player's entries or without.
    pub fn board(&self, takes_entries: bool, solver: &Solver) -> Board {
        let board = if takes_entries {
            &self.played
        } else {
            &self.givens
        };
        board
            .with_rules(self.rules(solver))
            .unwrap_or_else(|_| board.clone())
    }
}
