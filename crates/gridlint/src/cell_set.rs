use core::iter;
use core::ops::{BitAnd, BitOr, Not};

use crate::digit::MAX_SIZE;

/// The words of a set of cells, up to a classic board and past it.
pub(crate) const SMALL: usize = 2;
pub(crate) const LARGE: usize = (MAX_SIZE * MAX_SIZE).div_ceil(64);

/// Places on a board of up to `64 * WORDS` cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CellSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> CellSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn of(places: &[usize]) -> Self {
        let mut set = Self::EMPTY;
        places.iter().for_each(|&place| set.insert(place));
        set
    }

    #[inline]
    pub fn insert(&mut self, place: usize) {
        self.0[place / 64] |= 1 << (place % 64);
    }

    #[inline]
    pub fn remove(&mut self, place: usize) {
        self.0[place / 64] &= !(1 << (place % 64));
    }

    #[inline]
    pub fn contains(&self, place: usize) -> bool {
        self.0[place / 64] >> (place % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// The same set or an empty one, with no branch.
    #[inline]
    pub fn only_if(self, condition: bool) -> Self {
        Self(
            self.0
                .map(|word| word & u64::from(condition).wrapping_neg()),
        )
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        self.places().next()
    }

    #[inline]
    pub fn places(mut self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let place = 64 * word + self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(place)
        })
    }
}

impl<const WORDS: usize> BitAnd for CellSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(core::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for CellSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(core::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> Not for CellSet<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
