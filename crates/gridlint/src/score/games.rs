//! Totals over the answers that were played a move at a time.

use alloc::collections::{BTreeMap, BTreeSet};

use crate::{Move, MoveVerdict};

/// Totals over some [games](crate::Game).
///
/// ```
/// use gridlint::{Game, GameSummary, MoveVerdict, Placement};
///
/// let mut game = Game::new("2..4 .4.. 4.3. ...1".parse()?);
/// let moves = [3, 1].map(|digit| game.play(Placement::new(1, 2, digit)));
/// let summary = GameSummary::of(&moves, game.is_solved());
/// assert_eq!((summary.count(MoveVerdict::Mistake), summary.right_before_wrong[&1]), (1, 1));
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameSummary {
    /// How many there are.
    pub games: u64,
    /// Those that are solved with only right moves and repeats.
    pub flawless: u64,
    /// The turns in which a player gave no move. Only the caller can know that.
    pub turns_without_move: u64,
    /// How many games had filled so many cells when their first wrong move came.
    pub right_before_wrong: BTreeMap<usize, u64>,
    pub(super) moves: [u64; MoveVerdict::ALL.len()],
}

impl GameSummary {
    /// That of one game.
    pub fn of(moves: &[Move], is_solved: bool) -> Self {
        let mut summary = Self {
            games: 1,
            ..Self::default()
        };
        for played in moves {
            summary.moves[played.verdict() as usize] += 1;
        }
        match moves.iter().position(|played| played.verdict().is_wrong()) {
            Some(first) => {
                let right = moves[..first]
                    .iter()
                    .filter(|played| played.verdict() == MoveVerdict::Right);
                let cells = BTreeSet::from_iter(right.map(|played| played.placement().cell()));
                summary.right_before_wrong.insert(cells.len(), 1);
            }
            None => {
                summary.flawless =
                    u64::from(is_solved && summary.count(MoveVerdict::Undecided) == 0)
            }
        }
        summary
    }

    /// Counts the games of another summary too.
    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.flawless += other.flawless;
        self.turns_without_move += other.turns_without_move;
        for (count, more) in self.moves.iter_mut().zip(other.moves) {
            *count += more;
        }
        for (&cells, games) in &other.right_before_wrong {
            *self.right_before_wrong.entry(cells).or_default() += games;
        }
    }

    /// The number of moves.
    pub fn moves(&self) -> u64 {
        self.moves.iter().sum()
    }

    /// The number of moves with this verdict.
    pub fn count(&self, verdict: MoveVerdict) -> u64 {
        self.moves[verdict as usize]
    }
}
