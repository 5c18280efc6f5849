use super::Examined;
use super::examined::hash;
use super::table::Table;
use crate::Board;
use crate::canonical::PackedSymmetry;

/// An earlier puzzle that is equal or equivalent to one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Twin {
    /// The place that it was added with.
    pub place: u64,
    /// The puzzle. For a [`Kind::SolutionLeak`](super::Kind::SolutionLeak), the solution that the two share.
    pub board: Board,
}

/// The puzzles of one set, each in just one entry.
#[derive(Clone, Debug, Default)]
pub(super) struct Seen {
    /// The first puzzle of each class.
    classes: Table<(Place, PackedSymmetry)>,
    /// Those that are equivalent to such a first one and differ from it, by their own hash.
    others: Table<Place>,
    /// The classes of their solutions.
    grids: Table<()>,
}

/// As bytes, so that no entry is padded.
type Place = [u8; 8];

impl Seen {
    /// Adds a puzzle, and returns its twin among the earlier ones.
    pub fn add(&mut self, place: u64, puzzle: &Examined) -> Option<Twin> {
        let (place, symmetry) = (place.to_le_bytes(), puzzle.symmetry.unwrap_or_default());
        if let Some(grid) = puzzle.grid {
            self.grids.get_or_insert(grid, ());
        }
        let first = self
            .classes
            .get_or_insert(puzzle.class, (place, symmetry))?;
        nearest(puzzle, first, |own| self.others.get_or_insert(own, place))
    }

    /// The first puzzle that is equal to this one, or else the first that is equivalent.
    pub fn twin(&self, puzzle: &Examined) -> Option<Twin> {
        let first = self.classes.get(puzzle.class)?;
        nearest(puzzle, first, |own| self.others.get(own))
    }

    pub fn grid_count(&self) -> u64 {
        self.grids.len() as u64
    }

    pub fn has_grid_of(&self, puzzle: &Examined) -> bool {
        puzzle
            .grid
            .is_some_and(|grid| self.grids.get(grid).is_some())
    }
}

/// The twin of a puzzle, given the first of its class and a way to find an `equal` one by its hash.
fn nearest(
    puzzle: &Examined,
    (first_place, first_symmetry): (Place, PackedSymmetry),
    equal: impl FnOnce(u128) -> Option<Place>,
) -> Option<Twin> {
    let board = puzzle.finding().board.as_ref()?;
    let (place, board) = match puzzle.symmetry.filter(|&own| own != first_symmetry) {
        None => (first_place, board.clone()),
        Some(own) => match equal(hash(board)) {
            Some(place) => (place, board.clone()),
            // No board is kept. The first one comes back from the form that the two share.
            None => (first_place, first_symmetry.undo(&own.unpack().apply(board))),
        },
    };
    let place = u64::from_le_bytes(place);
    Some(Twin { place, board })
}
