//! Candidates, and what is said of them, small enough to index a table. Here digits count from 0.

use core::iter;

/// A pencil mark: one digit in one [place](crate::Rules::place_of).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark(u16);

impl Mark {
    /// A table by [`index`](Self::index) needs so many entries for each cell.
    pub const PER_CELL: usize = 32;

    #[inline]
    pub fn new(place: usize, digit: usize) -> Self {
        Self((place * Self::PER_CELL + digit) as u16)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn place(self) -> usize {
        self.index() / Self::PER_CELL
    }

    #[inline]
    pub fn digit(self) -> usize {
        self.index() % Self::PER_CELL
    }
}

/// That a mark is the cell's digit, or that it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fact(u16);

impl Fact {
    pub const PER_CELL: usize = 2 * Mark::PER_CELL;

    #[inline]
    pub fn is(mark: Mark) -> Self {
        Self(2 * mark.0 + 1)
    }

    #[inline]
    pub fn is_not(mark: Mark) -> Self {
        Self(2 * mark.0)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn mark(self) -> Mark {
        Mark(self.0 / 2)
    }

    #[inline]
    pub fn holds(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The indices of the bits that are set, from the lowest.
#[inline]
pub(super) fn ones(mut set: u32) -> impl Iterator<Item = usize> + Clone {
    iter::from_fn(move || {
        let index = (set != 0).then(|| lowest(set));
        set &= set.wrapping_sub(1);
        index
    })
}

#[inline]
pub(super) fn lowest(set: u32) -> usize {
    set.trailing_zeros() as usize
}

#[inline]
pub(super) fn has_one(set: u32) -> bool {
    // This needs no instruction to count bits, which not every processor has.
    set ^ set.wrapping_sub(1) > set.wrapping_sub(1)
}

#[inline]
pub(super) fn has_two(set: u32) -> bool {
    has_one(set & set.wrapping_sub(1))
}

#[inline]
pub(super) fn has_at_most(set: u32, most: usize) -> bool {
    (0..most).fold(set, |left, _| left & left.wrapping_sub(1)) == 0
}
