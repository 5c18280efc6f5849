use alloc::vec::Vec;

use super::Kind;
use crate::Board;

/// The totals of an [`Audit`](super::Audit).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// All the puzzles, malformed ones too.
    pub puzzles: u64,
    /// The stored solutions that were checked.
    pub solutions: u64,
    /// The puzzles of the other set.
    pub against: u64,
    /// The puzzles that have no [canonical form](Board::canonical), so that only exact twins were looked for.
    pub exact_only: u64,
    pub(super) distinct_grids: u64,
    pub(super) shared_grids: u64,
    counts: [u64; Kind::ALL.len()],
    clues: Vec<u64>,
}

impl Summary {
    /// The faults of a kind. `None` if equivalents were looked for in no puzzle, and the kind needs that.
    pub fn count(&self, kind: Kind) -> Option<u64> {
        let count = self.counts[kind as usize];
        match kind {
            Kind::Equivalent | Kind::EquivalentLeak => self.given_forms(count),
            _ => Some(count),
        }
    }

    /// The solutions, up to symmetry, of the puzzles that have just one. `None` as for [`count`](Self::count).
    pub fn distinct_grids(&self) -> Option<u64> {
        self.given_forms(self.distinct_grids)
    }

    /// The puzzles with one solution, which is equivalent to that of a puzzle of the other set.
    pub fn shared_grids(&self) -> Option<u64> {
        self.given_forms(self.shared_grids)
    }

    /// Each number of clues that occurs, from the least, with the puzzles that have it.
    pub fn clues(&self) -> impl Iterator<Item = (usize, u64)> + Clone {
        (self.clues.iter().copied().enumerate()).filter(|&(_, puzzles)| puzzles > 0)
    }

    fn given_forms(&self, count: u64) -> Option<u64> {
        let boards: u64 = self.clues.iter().sum();
        (self.exact_only == 0 || self.exact_only < boards).then_some(count)
    }

    pub(super) fn add(&mut self, kind: Kind) {
        self.counts[kind as usize] += 1;
    }

    pub(super) fn add_clues(&mut self, puzzle: &Board) {
        let clues = usize::from(
            puzzle
                .values()
                .iter()
                .map(|&value| u16::from(value != 0))
                .sum::<u16>(),
        );
        if self.clues.len() <= clues {
            self.clues.resize(clues + 1, 0);
        }
        self.clues[clues] += 1;
    }
}
