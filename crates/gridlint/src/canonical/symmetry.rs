use super::LARGEST;
use crate::Board;

/// A way to rewrite a board that keeps its rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symmetry {
    /// Whether rows and columns change places, before the rest is done.
    pub(super) transposes: bool,
    /// The row that comes first, second and so on.
    pub(super) rows: [u8; LARGEST],
    pub(super) columns: [u8; LARGEST],
}

impl Symmetry {
    /// Moves the cells, and then labels the digits from 1 up, as they are met.
    pub fn apply(&self, board: &Board) -> Board {
        let mut moved = board.clone();
        let values = self.read(board.values(), board.rules().size());
        moved
            .values_mut()
            .iter_mut()
            .zip(values)
            .for_each(|(cell, value)| *cell = value);
        moved
    }

    /// The values of what [`apply`](Self::apply) gives.
    #[inline]
    pub(super) fn read(&self, values: &[u8], size: usize) -> impl Iterator<Item = u8> {
        let (mut labels, mut last) = ([0; 16], 0);
        self.sources(size).map(move |source| {
            let digit = usize::from(values[source]) % labels.len();
            if labels[digit] == 0 && digit != 0 {
                last += 1;
                labels[digit] = last;
            }
            labels[digit]
        })
    }

    /// The place that each cell is taken from.
    #[inline]
    fn sources(&self, size: usize) -> impl Iterator<Item = usize> {
        let (down, across) = if self.transposes {
            (1, size)
        } else {
            (size, 1)
        };
        self.rows[..size].iter().flat_map(move |&row| {
            let columns = self.columns[..size].iter();
            columns.map(move |&column| usize::from(row) * down + usize::from(column) * across)
        })
    }
}
