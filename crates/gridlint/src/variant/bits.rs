//! Sets of digits, with bit 0 for digit 1.

use core::iter;

pub(crate) fn bit(digit: u32) -> u32 {
    1 << (digit - 1)
}

/// The digits from 1 to `most`.
#[inline]
pub(crate) fn up_to(most: u32) -> u32 {
    !u32::MAX.unbounded_shl(most)
}

/// The set must not be empty.
#[inline]
pub(crate) fn least(set: u32) -> u32 {
    set.trailing_zeros() + 1
}

#[inline]
pub(crate) fn greatest(set: u32) -> u32 {
    u32::BITS - set.leading_zeros()
}

/// The set if it has one digit, and else nothing.
#[inline]
pub(crate) fn if_single(set: u32) -> u32 {
    if set & set.wrapping_sub(1) == 0 {
        set
    } else {
        0
    }
}

#[inline]
pub(crate) fn digits(mut set: u32) -> impl Iterator<Item = u32> {
    iter::from_fn(move || {
        let digit = (set != 0).then(|| least(set));
        set &= set.wrapping_sub(1);
        digit
    })
}
