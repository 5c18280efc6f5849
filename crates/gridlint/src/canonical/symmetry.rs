use crate::Board;

/// The side of the largest board that has a canonical form.
pub(super) const LARGEST: usize = 9;

/// A way to rewrite a board that keeps its rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symmetry {
    /// Whether rows and columns change places, before the rest is done.
    pub(super) transposes: bool,
    /// The row that comes first, second and so on.
    pub(super) rows: [u8; LARGEST],
    pub(super) columns: [u8; LARGEST],
    /// What each value on the board becomes. All are below 16.
    pub(super) labels: [u8; 16],
}

impl Symmetry {
    pub fn apply(&self, board: &Board) -> Board {
        let mut moved = board.clone();
        self.write(board.values(), board.rules().size(), moved.values_mut());
        moved
    }

    /// Writes what the `values` of a board of this size become.
    #[inline(always)]
    pub fn write(&self, values: &[u8], size: usize, moved: &mut [u8]) {
        for (row, cells) in moved.chunks_exact_mut(size).enumerate() {
            for (cell, source) in cells.iter_mut().zip(self.sources(row, size)) {
                *cell = self.labels[usize::from(values[source] & 0xF)];
            }
        }
    }

    /// The place that each cell of a row is taken from.
    #[inline]
    pub(super) fn sources(&self, row: usize, size: usize) -> impl Iterator<Item = usize> + use<> {
        let (down, across) = if self.transposes {
            (1, size)
        } else {
            (size, 1)
        };
        let start = usize::from(self.rows[row]) * down;
        let columns = self.columns.into_iter().take(size);
        columns.map(move |column| start + usize::from(column) * across)
    }
}
