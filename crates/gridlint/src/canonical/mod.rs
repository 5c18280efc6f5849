//! The least of all the boards that are equivalent to one.

mod bits;
mod diagonal;
mod full;
mod layout;
#[cfg(feature = "audit")]
mod packed;
#[cfg(feature = "audit")]
mod profile;
mod search;
mod symmetry;
mod vector;

#[cfg(feature = "std")]
use fearless_simd::{Level, dispatch, prelude::*, u8x16};

use crate::Board;
use full::Goal;
#[cfg(feature = "audit")]
pub(crate) use packed::PackedSymmetry;
use search::Search;
use symmetry::LARGEST;
pub(crate) use symmetry::Symmetry;
use vector::Vector;

impl Board {
    /// A form that is the same for two boards exactly when they are equivalent.
    ///
    /// Boards are equivalent if one becomes the other by relabelling digits, by permuting bands,
    /// stacks and the lines within them, and by transposing where boxes are square. With diagonals,
    /// only the moves that keep them count. A board need not be valid.
    ///
    /// The form is the least equivalent board, read row by row, with a blank before 1. This is known
    /// as *minlex*. It will never change, so it can be stored.
    ///
    /// Returns `None` for a board larger than 9×9, a jigsaw, boxes of a single line, or any variant
    /// rule but the two diagonals.
    ///
    /// ```
    /// use gridlint::Board;
    ///
    /// let board: Board = "2..4 .4.. 4.3. ...1".parse()?;
    /// let mirrored: Board = "4..2 ..4. .3.4 1...".parse()?;
    /// assert_eq!(board.canonical(), mirrored.canonical());
    /// assert_eq!(board.canonical(), Some("...1 .12. .3.. 4.1.".parse()?));
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn canonical(&self) -> Option<Self> {
        Some(self.symmetry_to_canonical()?.apply(self))
    }

    /// A symmetry that gives the canonical form. Equal boards get the same one.
    pub(crate) fn symmetry_to_canonical(&self) -> Option<Symmetry> {
        let rules = self.rules();
        let (height, width) = rules.box_shape()?;
        let is_variant = !rules.are_only_units()
            || !rules.unchecked().is_empty()
            || rules.diagonal_indices().count() == 1;
        if is_variant || height == 1 || width == 1 || rules.size() > LARGEST {
            return None;
        }
        if rules.has_diagonals() {
            return Some(diagonal::least(self.values(), height, width));
        }
        #[cfg(feature = "std")]
        return dispatch!(Level::new(), simd => least(u8x16::splat(simd, 0), self));
        #[cfg(not(feature = "std"))]
        least([0; 16], self)
    }

    /// For a solved classic board, a quick symmetry to one of the few forms that its equivalents come to.
    #[cfg(all(feature = "audit", feature = "std"))]
    pub(crate) fn symmetry_to_first_form(&self) -> Option<Symmetry> {
        let values = self.classic_values()?;
        Some(
            dispatch!(Level::new(), simd => full::search(u8x16::splat(simd, 0), values, Goal::First)),
        )
    }
}

/// Searches with vectors of this `kind`.
#[inline(always)]
fn least<V: Vector>(kind: V, board: &Board) -> Option<Symmetry> {
    let values = board.values();
    Some(match board.rules().box_shape()? {
        (3, 3) if board.is_complete() && board.is_valid() => {
            full::search(kind, board.classic_values()?, Goal::Least)
        }
        (3, 3) => Search::<V, 3, 3>::least(kind, values),
        (2, 2) => Search::<V, 2, 2>::least(kind, values),
        (2, 3) => Search::<V, 2, 3>::least(kind, values),
        (3, 2) => Search::<V, 3, 2>::least(kind, values),
        (2, 4) => Search::<V, 2, 4>::least(kind, values),
        (4, 2) => Search::<V, 4, 2>::least(kind, values),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use gridlint_lab::generate::{self, Kind};

    use super::*;
    use crate::Rules;

    #[test]
    fn plain_bytes_find_what_vectors_find() {
        let boards = [Kind::Mixed, Kind::Complete].map(|kind| generate::boards(1, kind).take(200));
        for values in boards.into_iter().flatten() {
            let board = Board::from_values(&values, &Rules::CLASSIC).unwrap();
            assert_eq!(least([0; 16], &board), board.symmetry_to_canonical());
        }
    }
}
