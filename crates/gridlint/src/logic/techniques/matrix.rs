//! The one search behind subsets and fish: some rows of a matrix of bits, which have few columns between them.

use crate::logic::mark::{has_at_most, lowest};

pub(super) struct Matrix<'a> {
    pub rows: &'a [u32],
    /// The most columns that the chosen rows may have.
    pub width: usize,
}

impl Matrix<'_> {
    /// Tries each `count` rows that fit, along with the `columns` that are taken already. `make_use` gets the rows
    /// and all their columns. Empty rows are passed over.
    #[inline]
    pub fn find<T>(
        &self,
        count: usize,
        columns: u32,
        mut make_use: impl FnMut(u32, u32) -> Option<T>,
    ) -> Option<T> {
        if !has_at_most(columns, self.width) {
            return None;
        }
        let fits = |row: u32| (row != 0) & has_at_most(row | columns, self.width);
        let fitting = (self.rows.iter().rev()).fold(0, |all, &row| all << 1 | u32::from(fits(row)));
        self.extend(count, fitting, 0, columns, &mut make_use)
    }

    fn extend<T>(
        &self,
        count: usize,
        mut untried: u32,
        rows: u32,
        columns: u32,
        make_use: &mut impl FnMut(u32, u32) -> Option<T>,
    ) -> Option<T> {
        if count == 0 {
            return make_use(rows, columns);
        }
        while !has_at_most(untried, count - 1) {
            let row = lowest(untried);
            untried &= untried - 1;
            let columns = columns | self.rows[row];
            if has_at_most(columns, self.width)
                && let Some(found) =
                    self.extend(count - 1, untried, rows | 1 << row, columns, make_use)
            {
                return Some(found);
            }
        }
        None
    }
}
