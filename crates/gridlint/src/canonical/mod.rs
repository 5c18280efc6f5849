//! The least of all the boards that are equivalent to one.

mod diagonal;
mod full;
mod layout;
mod search;
mod symmetry;

use crate::Board;
use search::Search;
pub(crate) use symmetry::Symmetry;

/// The side of the largest board that has a canonical form.
const LARGEST: usize = 9;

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
    /// Returns `None` for a board larger than 9×9, a jigsaw, or boxes of a single line.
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
        let values = self.values();
        Some(match (height, width) {
            (1, _) | (_, 1) => return None,
            _ if rules.size() > LARGEST => return None,
            _ if rules.has_diagonals() => diagonal::least(values, height, width),
            (3, 3) if self.is_complete() && self.is_valid() => full::least(values),
            (3, 3) => Search::<3, 3>::least(values),
            (2, 2) => Search::<2, 2>::least(values),
            (2, 3) => Search::<2, 3>::least(values),
            (3, 2) => Search::<3, 2>::least(values),
            (2, 4) => Search::<2, 4>::least(values),
            (4, 2) => Search::<4, 2>::least(values),
            _ => return None,
        })
    }
}
