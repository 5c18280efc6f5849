//! Two cells whose digits are in a relation.

use crate::variant::bits::{self, if_single};

/// `partners` gives, for a digit of the first cell, those that the second may have.
#[inline]
pub(super) fn narrow(partners: impl Fn(u32) -> u32, [first, second]: [&mut u32; 2]) -> Option<u32> {
    let (mut firsts, mut seconds, mut required) = (0, 0, u32::MAX);
    for digit in bits::digits(*first) {
        let fitting = partners(digit) & *second;
        if fitting != 0 {
            firsts |= bits::bit(digit);
            seconds |= fitting;
            required &= bits::bit(digit) | if_single(fitting);
        }
    }
    (*first, *second) = (firsts, seconds);
    (firsts != 0).then_some(required)
}
