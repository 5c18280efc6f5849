//! The order of the columns, as far as the rows so far have settled it.

use core::array;

use super::LARGEST;

/// The values of a row's cells, by column.
pub(super) type Row = [u8; LARGEST];

/// Stands for a digit that has no label yet. Any label that it gets is above those given.
pub(super) const UNLABELLED: u8 = 0xF;

/// A rank for each stack, and for each column within its stack. Those of equal rank have been alike
/// in every row so far, and may still come in any order.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout<const STACKS: usize, const WIDTH: usize> {
    columns: [u8; LARGEST],
    stacks: [u8; 4],
}

impl<const STACKS: usize, const WIDTH: usize> Layout<STACKS, WIDTH> {
    const STACK_BITS: usize = 4 * WIDTH;

    /// The layout in which the columns come in just this order.
    pub fn fixed(order: &[u8; LARGEST]) -> Self {
        let mut layout = Self::default();
        for (place, &column) in order.iter().enumerate() {
            layout.columns[usize::from(column)] = (place % WIDTH) as u8;
            layout.stacks[usize::from(column) / WIDTH] = (place / WIDTH) as u8;
        }
        layout
    }

    /// The columns in an order that their ranks allow.
    pub fn order(&self) -> [u8; LARGEST] {
        let mut order = [0; LARGEST];
        let stacks = sorted::<STACKS>(array::from_fn(|s| {
            u32::from(self.stacks[s]) << 4 | s as u32
        }));
        for (places, stack) in order.chunks_exact_mut(WIDTH).zip(stacks) {
            let first = (stack & 0xF) as usize * WIDTH;
            let column = |at| u32::from(self.columns[first + at]) << 4 | (first + at) as u32;
            for (place, column) in places
                .iter_mut()
                .zip(sorted::<WIDTH>(array::from_fn(column)))
            {
                *place = column as u8 & 0xF;
            }
        }
        order
    }

    /// The least that `row` can be made, with four bits for each cell.
    #[inline(always)]
    pub fn least(&self, row: &Row) -> u64 {
        let cells = |stack| u64::from(stack) & ((1 << Self::STACK_BITS) - 1);
        let stacks = sorted(self.stack_keys(row)).into_iter();
        stacks.fold(0, |all, stack| all << Self::STACK_BITS | cells(stack))
    }

    /// Keeps only the orders that make `row` least.
    #[inline(always)]
    pub fn settle(&mut self, row: &Row) {
        let stacks = ranks(self.stack_keys(row));
        for stack in 0..STACKS {
            let columns = ranks(self.column_keys(stack, row));
            self.columns[stack * WIDTH..][..WIDTH].copy_from_slice(&columns);
        }
        self.stacks[..STACKS].copy_from_slice(&stacks);
    }

    /// The columns that can hold the first unlabelled digit when `row` is least, a bit for each.
    #[inline(always)]
    pub fn first_unlabelled(&self, row: &Row) -> u32 {
        let stacks = self.stack_keys(row).map(|key| blur(key.into()));
        let places: [u64; LARGEST] = array::from_fn(|column| match row[column] {
            UNLABELLED if column < STACKS * WIDTH => {
                stacks[column / WIDTH] << 4 | u64::from(self.columns[column])
            }
            _ => u64::MAX,
        });
        let first = places.into_iter().fold(u64::MAX, u64::min);
        places
            .iter()
            .rfold(0, |set, &place| set << 1 | u32::from(place == first))
    }

    #[inline(always)]
    fn column_keys(&self, stack: usize, row: &Row) -> [u32; WIDTH] {
        let key = |column: usize| u32::from(self.columns[column]) << 4 | u32::from(row[column]);
        array::from_fn(|at| key(stack * WIDTH + at))
    }

    /// Each stack's rank, followed by its cells in their least order.
    #[inline(always)]
    fn stack_keys(&self, row: &Row) -> [u32; STACKS] {
        array::from_fn(|stack| {
            let columns = sorted(self.column_keys(stack, row)).into_iter();
            columns.fold(self.stacks[stack].into(), |key, column| {
                key << 4 | column & 0xF
            })
        })
    }
}

/// Makes every cell after the first unlabelled one unlabelled too. They cannot be compared yet,
/// since the same digit may come again.
#[inline(always)]
pub(super) fn blur(cells: u64) -> u64 {
    // No label has both of its high bits.
    let unlabelled = cells & cells << 1 & 0x8888_8888_8888_8888;
    cells | u64::MAX.unbounded_shr(unlabelled.leading_zeros())
}

/// A sorting network, which has no branches.
#[inline(always)]
fn sorted<const N: usize>(mut keys: [u32; N]) -> [u32; N] {
    for end in 1..N {
        for at in (0..end).rev() {
            (keys[at], keys[at + 1]) = (keys[at].min(keys[at + 1]), keys[at].max(keys[at + 1]));
        }
    }
    keys
}

/// How many of the keys are less than each.
#[inline(always)]
fn ranks<const N: usize>(keys: [u32; N]) -> [u8; N] {
    keys.map(|key| keys.iter().map(|&other| u8::from(other < key)).sum())
}
