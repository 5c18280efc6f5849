use core::fmt;
use core::ops::{BitAnd, BitOr, Sub};

use crate::Digit;

/// A set of digits in one word, such as a cell's [candidates](crate::Board::candidates).
///
/// `|`, `&` and `-` give the union, the intersection and the difference.
/// It displays as its digits from the least up, with nothing between them.
///
/// ```
/// use gridlint::{Digit, DigitSet};
///
/// let mut marks: DigitSet = [7, 2].into_iter().filter_map(Digit::new).collect();
/// marks.insert("5".parse()?);
/// marks.remove("7".parse()?);
/// assert_eq!((marks.len(), marks.to_string()), (2, "25".into()));
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DigitSet(u32);

const fn bit(digit: Digit) -> u32 {
    1 << digit.get()
}

impl DigitSet {
    /// The empty set.
    pub const fn new() -> Self {
        Self(0)
    }

    /// The number of digits in it.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has no digit.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has `digit`.
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 & bit(digit) != 0
    }

    /// Adds `digit`, and tells whether it was new.
    pub const fn insert(&mut self, digit: Digit) -> bool {
        let is_new = !self.contains(digit);
        self.0 |= bit(digit);
        is_new
    }

    /// Takes `digit` out, and tells whether it was there.
    pub const fn remove(&mut self, digit: Digit) -> bool {
        let was_there = self.contains(digit);
        self.0 &= !bit(digit);
        was_there
    }

    /// Its digits, from the least up.
    pub fn iter(self) -> DigitSetIter {
        DigitSetIter(self)
    }
}

/// The digits of a [`DigitSet`], from the least up.
#[derive(Clone, Debug)]
pub struct DigitSetIter(DigitSet);

impl Iterator for DigitSetIter {
    type Item = Digit;

    fn next(&mut self) -> Option<Digit> {
        // An empty word has 32 trailing zeros, which is no digit.
        let least = Digit::new(self.0.0.trailing_zeros() as u8)?;
        self.0.remove(least);
        Some(least)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for DigitSetIter {}

impl BitOr for DigitSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for DigitSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for DigitSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl IntoIterator for DigitSet {
    type Item = Digit;
    type IntoIter = DigitSetIter;

    fn into_iter(self) -> DigitSetIter {
        self.iter()
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        Self(digits.into_iter().fold(0, |set, digit| set | bit(digit)))
    }
}

impl fmt::Display for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&alloc::string::String::from_iter(
            self.iter().map(Digit::symbol),
        ))
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Digit::get)).finish()
    }
}
