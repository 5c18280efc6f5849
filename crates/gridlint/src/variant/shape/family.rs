//! Sets of sets of the digits 1 to 9, in 512 bits. One step gives a digit to all the sets at once.

use core::array::from_fn;
use core::ops::{BitAnd, BitOr};

use crate::variant::bits::bit;

pub(super) const DIGITS: u32 = 9;
const WORDS: usize = 8;
/// The lowest digits choose a set's bit within a word, and the others choose the word.
const IN_WORD: u32 = 6;
/// For each of those, the bits of the sets that lack it.
const LACKING: [u64; IN_WORD as usize] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0x0000_0000_FFFF_FFFF,
];

static BY_SUM: [Family; 46] = {
    let (mut all, mut set) = ([Family::EMPTY; 46], 0);
    while set < 64 * WORDS {
        let (mut sum, mut rest) = (0, set);
        while rest != 0 {
            (sum, rest) = (sum + rest.trailing_zeros() + 1, rest & (rest - 1));
        }
        all[sum as usize].0[set / 64] |= 1 << (set % 64);
        set += 1;
    }
    all
};

#[derive(Clone, Copy)]
pub(super) struct Family([u64; WORDS]);

impl Family {
    pub const EMPTY: Self = Self([0; WORDS]);
    /// It has only the set with no digit.
    pub const START: Self = Self([1, 0, 0, 0, 0, 0, 0, 0]);

    #[inline]
    pub fn summing_to(sum: u32) -> Self {
        BY_SUM[sum as usize]
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// Each set with one more of these digits.
    #[inline]
    pub fn grown_by(self, digits: u32) -> Self {
        let mut all = Self::EMPTY;
        for_each_digit(
            #[inline(always)]
            |digit| all = all | self.with(digit, mask(digits, digit)),
        );
        all
    }

    /// The sets among some `earlier` ones that one of the digits makes one of these, and the digits that do.
    #[inline]
    pub fn traced_to(self, earlier: Self, digits: u32) -> (Self, u32) {
        let (mut all, mut used) = (Self::EMPTY, 0);
        for_each_digit(
            #[inline(always)]
            |digit| {
                let own = self.without(digit, mask(digits, digit)) & earlier;
                used |= bit(digit) * u32::from(!own.is_empty());
                all = all | own;
            },
        );
        (all, used)
    }

    /// The digits that every set has.
    #[inline]
    pub fn common(self) -> u32 {
        let (any, mut high) = (self.0.iter().fold(0, |all, word| all | word), WORDS - 1);
        (0..WORDS).for_each(|at| high &= if self.0[at] == 0 { high } else { at });
        let low = (0..IN_WORD).map(|at| u32::from(any & LACKING[at as usize] == 0) << at);
        low.sum::<u32>() | (high as u32) << IN_WORD
    }

    /// The sets that lack the digit, with it.
    #[inline(always)]
    fn with(self, digit: u32, mask: u64) -> Self {
        let (index, step) = (digit as usize - 1, bit(digit) as usize);
        Self(from_fn(|at| match step / 64 {
            0 => (self.0[at] & (LACKING[index] & mask)) << step,
            words if at & words != 0 => self.0[at - words] & mask,
            _ => 0,
        }))
    }

    /// The sets that have the digit, less it.
    #[inline(always)]
    fn without(self, digit: u32, mask: u64) -> Self {
        let (index, step) = (digit as usize - 1, bit(digit) as usize);
        Self(from_fn(|at| match step / 64 {
            0 => self.0[at] >> step & (LACKING[index] & mask),
            words if at & words == 0 => self.0[at + words] & mask,
            _ => 0,
        }))
    }
}

/// All ones if the digit is one of these. It stands in for a branch, which would be mispredicted.
#[inline(always)]
fn mask(digits: u32, digit: u32) -> u64 {
    u64::from(digits & bit(digit) != 0).wrapping_neg()
}

/// With each digit a constant, every shift is one.
#[inline(always)]
#[rustfmt::skip]
fn for_each_digit(mut visit: impl FnMut(u32)) {
    visit(1); visit(2); visit(3); visit(4); visit(5); visit(6); visit(7); visit(8); visit(9);
}

impl BitAnd for Family {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOr for Family {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] | other.0[at]))
    }
}
