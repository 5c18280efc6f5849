//! What differs between vector widths: how boards are loaded, and how two vectors interleave.

use fearless_simd::prelude::*;
use fearless_simd::{SimdInt, u8x16};

/// A vector of bytes, made of blocks of 16.
pub(super) trait Lanes: Copy {
    type Simd: Simd;
    type Vector: SimdInt<Self::Simd, Element = u8, Block = u8x16<Self::Simd>, ByteVector = Self::Vector>;

    /// How many lanes [`interleave`](Self::interleave) treats as one.
    const INTERLEAVED_LANES: usize = Self::Vector::LEN;

    fn simd(self) -> Self::Simd;

    /// The 16 cells of a board from `first` on.
    #[inline(always)]
    fn block(self, board: &[u8; 81], first: usize) -> u8x16<Self::Simd> {
        u8x16::from_slice(self.simd(), &board[first..first + 16])
    }

    /// Vector `index` of the 16 that are to be transposed, from a block of each of its boards.
    /// The boards are chosen so that after the transposition lane `n` holds board `n`.
    fn load(self, boards: &[&[u8; 81]], index: usize, first: usize) -> Self::Vector;

    #[inline(always)]
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> (Self::Vector, Self::Vector) {
        a.interleave(b)
    }
}

#[cfg(target_arch = "aarch64")]
pub(super) use arm::Lanes16;
#[cfg(target_arch = "x86_64")]
pub(super) use x86::{Lanes32, Lanes64};

#[cfg(target_arch = "aarch64")]
mod arm {
    use fearless_simd::{Neon, u8x16};

    #[derive(Clone, Copy)]
    pub struct Lanes16(pub Neon);

    impl super::Lanes for Lanes16 {
        type Simd = Neon;
        type Vector = u8x16<Neon>;

        #[inline(always)]
        fn simd(self) -> Neon {
            self.0
        }

        #[inline(always)]
        fn load(self, boards: &[&[u8; 81]], index: usize, first: usize) -> Self::Vector {
            self.block(boards[index], first)
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use core::arch::x86_64::{_mm256_unpackhi_epi8, _mm256_unpacklo_epi8};

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, u8x32, u8x64};

    #[derive(Clone, Copy)]
    pub struct Lanes32(pub Avx2);

    impl super::Lanes for Lanes32 {
        type Simd = Avx2;
        type Vector = u8x32<Avx2>;

        const INTERLEAVED_LANES: usize = 16;

        #[inline(always)]
        fn simd(self) -> Avx2 {
            self.0
        }

        #[inline(always)]
        fn load(self, boards: &[&[u8; 81]], index: usize, first: usize) -> Self::Vector {
            self.block(boards[index], first)
                .combine(self.block(boards[index + 16], first))
        }

        /// Crossing between halves costs AVX2 twice the instructions, so each is transposed alone.
        #[inline(always)]
        fn interleave(self, a: Self::Vector, b: Self::Vector) -> (Self::Vector, Self::Vector) {
            fearless_simd::kernel!(
                #[inline(always)]
                fn in_halves(simd: Avx2, a: u8x32<Avx2>, b: u8x32<Avx2>) -> [u8x32<Avx2>; 2] {
                    [
                        _mm256_unpacklo_epi8(a.into(), b.into()).simd_into(simd),
                        _mm256_unpackhi_epi8(a.into(), b.into()).simd_into(simd),
                    ]
                }
            );
            in_halves(self.0, a, b).into()
        }
    }

    /// Generic, so that a processor without AVX-512 can test the same code.
    #[derive(Clone, Copy)]
    pub struct Lanes64<S>(pub S);

    impl<S: Simd> super::Lanes for Lanes64<S> {
        type Simd = S;
        type Vector = u8x64<S>;

        #[inline(always)]
        fn simd(self) -> S {
            self.0
        }

        #[inline(always)]
        fn load(self, boards: &[&[u8; 81]], index: usize, first: usize) -> Self::Vector {
            let low = self
                .block(boards[4 * index], first)
                .combine(self.block(boards[4 * index + 1], first));
            low.combine(
                self.block(boards[4 * index + 2], first)
                    .combine(self.block(boards[4 * index + 3], first)),
            )
        }
    }
}
