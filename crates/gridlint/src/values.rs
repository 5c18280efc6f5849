use alloc::boxed::Box;

use core::ops::{Deref, DerefMut};

/// A byte for each cell. Up to a classic board's worth need no allocation.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Values {
    /// The bytes past the length stay 0.
    Small(Aligned, u8),
    Large(Box<[u8]>),
}

/// A move of a board reads whole words, which is slow just after they were written askew.
#[derive(Clone, PartialEq, Eq, Hash)]
#[repr(align(16))]
pub(crate) struct Aligned([u8; 81]);

impl Values {
    #[inline(always)]
    pub fn collect(values: impl Iterator<Item = u8>, length: usize) -> Self {
        if length > 81 {
            return Self::Large(values.take(length).collect());
        }
        let mut bytes = [0; 81];
        let slots = bytes[..length].iter_mut();
        slots.zip(values).for_each(|(slot, value)| *slot = value);
        Self::Small(Aligned(bytes), length as u8)
    }
}

impl Deref for Values {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Small(bytes, length) => &bytes.0[..usize::from(*length)],
            Self::Large(bytes) => bytes,
        }
    }
}

impl DerefMut for Values {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Small(bytes, length) => &mut bytes.0[..usize::from(*length)],
            Self::Large(bytes) => bytes,
        }
    }
}
