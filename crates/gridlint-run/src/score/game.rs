//! An answer that is moves, replayed on its puzzle.

use gridlint::{Board, Game, GameSummary, Move};
use gridlint_text::{Moves, Spelling};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::origin::{Fit, Fits};
use crate::job::Job;

/// The moves of a game, each with its verdict.
#[derive(Clone)]
pub struct Replay {
    /// In order.
    pub moves: Vec<Move>,
    /// The turns that were passed over.
    pub turns_without_move: u64,
    pub(super) fits: Fits,
}

impl Replay {
    /// Also the board that the moves come to.
    pub(super) fn of(
        job: &Job<'_>,
        puzzle: &Board,
        written: &Moves,
        spelling: &Spelling,
    ) -> (Self, Board) {
        let play = |origin: u8| {
            let mut game = Game::with_solver(puzzle.clone(), job.solver());
            let placements = written
                .list
                .iter()
                .map(|own| own.placement(origin, spelling));
            let moves = Vec::from_iter(placements.map(|placement| game.play(placement)));
            (Fit::of(&game, &moves), moves, game)
        };
        let origin = job.settings.origin();
        let (own, moves, game) = play(origin);
        let other = if own.is_poor() {
            play(1 - origin).0
        } else {
            Fit::default()
        };
        let turns_without_move = written.turns_without_move;
        (
            Self {
                moves,
                turns_without_move,
                fits: Fits { own, other },
            },
            game.board().clone(),
        )
    }

    /// The index of the first move that is illegal, a conflict or a mistake.
    pub fn first_wrong(&self) -> Option<usize> {
        self.moves
            .iter()
            .position(|played| played.verdict().is_wrong())
    }

    pub(super) fn summary(&self, is_solved: bool) -> GameSummary {
        let mut summary = GameSummary::of(&self.moves, is_solved);
        summary.turns_without_move = self.turns_without_move;
        summary
    }
}

/// `moves`, `first_wrong`, from 1, and `turns_without_move`.
impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("moves", &self.moves)?;
        map.serialize_entry("first_wrong", &self.first_wrong().map(|index| index + 1))?;
        map.serialize_entry("turns_without_move", &self.turns_without_move)?;
        map.end()
    }
}
