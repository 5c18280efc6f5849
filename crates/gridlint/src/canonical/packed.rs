use core::array;

use super::symmetry::{LARGEST, Symmetry};
use crate::Board;

/// A [`Symmetry`] in few bytes, to keep for each of millions of boards.
///
/// Equivalent boards whose symmetries to their canonical form pack alike are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PackedSymmetry([u8; 14]);

impl Symmetry {
    /// Four bits for each row, each column and each digit's label, and four for transposing.
    pub fn pack(&self) -> PackedSymmetry {
        let mut nibbles = [u8::from(self.transposes); 3 * LARGEST + 1];
        let parts = [&self.rows, &self.columns, &self.labels[1..=LARGEST]];
        for (slots, part) in nibbles.chunks_exact_mut(LARGEST).zip(parts) {
            slots.copy_from_slice(part);
        }
        PackedSymmetry(array::from_fn(|at| {
            nibbles[2 * at] & 0xF | nibbles[2 * at + 1] << 4
        }))
    }
}

impl PackedSymmetry {
    pub fn unpack(self) -> Symmetry {
        let nibble = |at: usize| self.0[at / 2] >> (at % 2 * 4) & 0xF;
        Symmetry {
            rows: array::from_fn(nibble),
            columns: array::from_fn(|column| nibble(LARGEST + column)),
            labels: array::from_fn(|digit| match digit {
                1..=LARGEST => nibble(2 * LARGEST + digit - 1),
                _ => 0,
            }),
            transposes: nibble(3 * LARGEST) == 1,
        }
    }

    /// The board that this symmetry turned into `form`.
    pub fn undo(self, form: &Board) -> Board {
        let symmetry = self.unpack();
        let mut digits = [0; 16];
        for digit in 1..=LARGEST {
            digits[usize::from(symmetry.labels[digit])] = digit as u8;
        }
        // A digit that the board lacks may have the label of a blank.
        digits[0] = 0;
        let (mut board, size) = (form.clone(), form.rules().size());
        for (row, labels) in form.values().chunks_exact(size).enumerate() {
            for (&label, source) in labels.iter().zip(symmetry.sources(row, size)) {
                board.values_mut()[source] = digits[usize::from(label)];
            }
        }
        board
    }
}
