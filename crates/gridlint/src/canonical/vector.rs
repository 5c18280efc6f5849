//! The few operations on sixteen bytes that the search needs, with vector instructions and without.

use core::array;

pub(super) type Bytes = [u8; 16];

/// Sixteen bytes, which are also four little-endian words. A value stands for its instruction set
/// too, so new ones are made from it.
pub(super) trait Vector: Copy {
    fn with(self, bytes: Bytes) -> Self;
    fn bytes(self) -> Bytes;
    /// The byte at each of these places, which are below 16.
    fn pick(self, places: Self) -> Self;
    fn set(self, place: u8, byte: u8) -> Self;
    /// It wraps.
    fn plus(self, other: Self) -> Self;
    /// A bit for each byte that is `byte`.
    fn places_of(self, byte: u8) -> u32;
    /// The higher byte where `takes_higher` is 1, and the lower one elsewhere.
    fn choose_bytes(self, other: Self, takes_higher: Bytes) -> Self;
    fn choose_words(self, other: Self, takes_higher: Bytes) -> Self;
    /// `mark` in each byte that is higher than the other's, and 0 elsewhere.
    fn mark_higher_bytes(self, other: Self, mark: u8) -> Self;
    fn mark_higher_words(self, other: Self, mark: u8) -> Self;
}

impl Vector for Bytes {
    fn with(self, bytes: Bytes) -> Self {
        bytes
    }

    fn bytes(self) -> Bytes {
        self
    }

    fn pick(self, places: Self) -> Self {
        places.map(|place| self[usize::from(place & 0xF)])
    }

    fn set(mut self, place: u8, byte: u8) -> Self {
        self[usize::from(place)] = byte;
        self
    }

    fn plus(self, other: Self) -> Self {
        array::from_fn(|at| self[at].wrapping_add(other[at]))
    }

    fn places_of(self, byte: u8) -> u32 {
        self.iter()
            .rfold(0, |set, &own| set << 1 | u32::from(own == byte))
    }

    fn choose_bytes(self, other: Self, takes_higher: Bytes) -> Self {
        let is_higher = self.mark_higher_bytes(other, 1);
        array::from_fn(|at| {
            if is_higher[at] == takes_higher[at] {
                self[at]
            } else {
                other[at]
            }
        })
    }

    fn choose_words(self, other: Self, takes_higher: Bytes) -> Self {
        let is_higher = self.mark_higher_words(other, 1);
        array::from_fn(|at| {
            if is_higher[at] == takes_higher[at] {
                self[at]
            } else {
                other[at]
            }
        })
    }

    fn mark_higher_bytes(self, other: Self, mark: u8) -> Self {
        array::from_fn(|at| mark * u8::from(self[at] > other[at]))
    }

    fn mark_higher_words(self, other: Self, mark: u8) -> Self {
        let word = |bytes: &Bytes, at: usize| u32::from_le_bytes(bytes.as_chunks().0[at / 4]);
        array::from_fn(|at| mark * u8::from(word(&self, at) > word(&other, at)))
    }
}

#[cfg(feature = "std")]
mod simd {
    use fearless_simd::prelude::*;
    use fearless_simd::{u8x16, u32x4};

    #[inline(always)]
    fn words<S: Simd>(bytes: u8x16<S>) -> u32x4<S> {
        bytes.bitcast()
    }

    impl<S: Simd> super::Vector for u8x16<S> {
        #[inline(always)]
        fn with(self, bytes: super::Bytes) -> Self {
            Self::from_slice(self.simd, &bytes)
        }

        #[inline(always)]
        fn bytes(self) -> super::Bytes {
            self.into()
        }

        #[inline(always)]
        fn pick(self, places: Self) -> Self {
            self.swizzle_dyn_within_blocks(places)
        }

        #[inline(always)]
        fn set(self, place: u8, byte: u8) -> Self {
            let places = self.with(core::array::from_fn(|at| at as u8));
            places.simd_eq(place).select(self.with([byte; 16]), self)
        }

        #[inline(always)]
        fn plus(self, other: Self) -> Self {
            self + other
        }

        #[inline(always)]
        fn places_of(self, byte: u8) -> u32 {
            self.simd_eq(byte).to_bitmask() as u32
        }

        #[inline(always)]
        fn choose_bytes(self, other: Self, takes_higher: super::Bytes) -> Self {
            let takes_higher = self.with(takes_higher).simd_eq(1);
            takes_higher.select(self.max(other), self.min(other))
        }

        #[inline(always)]
        fn choose_words(self, other: Self, takes_higher: super::Bytes) -> Self {
            let (own, other) = (words(self), words(other));
            let takes_lower = words(self.with(takes_higher)).simd_eq(0);
            takes_lower.select(own.min(other), own.max(other)).bitcast()
        }

        #[inline(always)]
        fn mark_higher_bytes(self, other: Self, mark: u8) -> Self {
            self.simd_gt(other)
                .select(self.with([mark; 16]), self.with([0; 16]))
        }

        #[inline(always)]
        fn mark_higher_words(self, other: Self, mark: u8) -> Self {
            let (marks, zeros) = (words(self.with([mark; 16])), words(self.with([0; 16])));
            words(self)
                .simd_gt(words(other))
                .select(marks, zeros)
                .bitcast()
        }
    }
}
