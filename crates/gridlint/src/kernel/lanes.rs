//! Transposing boards, so that a vector holds the same cell of 16, 32 or 64 of them.

use fearless_simd::prelude::*;
use fearless_simd::{SimdInt, u8x16};

pub(super) const MOST_LANES: usize = 64;

/// A vector of bytes, made of blocks of 16, and what differs between its widths.
pub(super) trait Lanes: Copy {
    type Simd: Simd;
    type Vector: SimdInt<Self::Simd, Element = u8, Block = u8x16<Self::Simd>, ByteVector = Self::Vector>;

    fn simd(self) -> Self::Simd;

    /// A block of board `index`, and then one of each sixteenth board after it.
    fn load(self, boards: &[impl AsRef<[u8]>], index: usize, first: usize) -> Self::Vector;

    /// Interleaves each block of `a` with the same block of `b`.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> (Self::Vector, Self::Vector);

    /// What a [`table`](Self::table) has for the low four bits of each byte. From 128 up, it may be 0.
    fn look_up(self, table: Self::Vector, bytes: Self::Vector) -> Self::Vector;

    /// Asks for the memory at `address` to be brought into cache. Any address will do.
    #[inline(always)]
    fn prefetch(self, _address: *const u8) {}

    #[inline(always)]
    fn table(self, entries: &[u8; 16]) -> Self::Vector {
        Self::Vector::block_splat(u8x16::load_array_ref(self.simd(), entries))
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Vector {
        Self::Vector::splat(self.simd(), byte)
    }

    /// Fills `cells`, of which there are at least 16, so that lane `n` of each is from board `n`.
    #[inline(always)]
    fn transpose(self, boards: &[impl AsRef<[u8]>], cells: &mut [Self::Vector]) {
        let (count, mut first) = (cells.len(), 0);
        // A classic board has one cell more than its blocks, and that is not worth a block's work.
        if count % 16 == 1 {
            for (cell, board) in cells[count - 1].as_mut_slice().iter_mut().zip(boards) {
                *cell = board.as_ref()[count - 1];
            }
        }
        while first + 1 < count {
            // The last block overlaps the one before it, so that no load passes the end of a board.
            first = first.min(count - 16);
            transpose_block(self, boards, first, &mut cells[first..first + 16]);
            first += 16;
        }
    }
}

/// A riffle rotates the bits of each byte's address by one, so after four, vector and lane have
/// swapped. Three of them are done on half of the boards at a time, which fit in the registers.
#[inline(always)]
fn transpose_block<L: Lanes>(
    lanes: L,
    boards: &[impl AsRef<[u8]>],
    first: usize,
    cells: &mut [L::Vector],
) {
    let even = riffled_half(lanes, boards, 0, first);
    let odd = riffled_half(lanes, boards, 1, first);
    for i in 0..8 {
        (cells[2 * i], cells[2 * i + 1]) = lanes.interleave(even[i], odd[i]);
    }
}

#[inline(always)]
fn riffled_half<L: Lanes>(
    lanes: L,
    boards: &[impl AsRef<[u8]>],
    parity: usize,
    first: usize,
) -> [L::Vector; 8] {
    let mut vectors = [lanes.splat(0); 8];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = lanes.load(boards, 2 * index + parity, first);
    }
    for _ in 0..3 {
        let before = vectors;
        for i in 0..4 {
            (vectors[2 * i], vectors[2 * i + 1]) = lanes.interleave(before[i], before[i + 4]);
        }
    }
    vectors
}

#[inline(always)]
fn block<S: Simd>(simd: S, board: &impl AsRef<[u8]>, first: usize) -> u8x16<S> {
    u8x16::from_slice(simd, &board.as_ref()[first..first + 16])
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use fearless_simd::prelude::*;
    use fearless_simd::{Neon, u8x16};

    impl super::Lanes for Neon {
        type Simd = Neon;
        type Vector = u8x16<Neon>;

        #[inline(always)]
        fn simd(self) -> Neon {
            self
        }

        #[inline(always)]
        fn load(self, boards: &[impl AsRef<[u8]>], index: usize, first: usize) -> Self::Vector {
            super::block(self, &boards[index], first)
        }

        #[inline(always)]
        fn interleave(self, a: Self::Vector, b: Self::Vector) -> (Self::Vector, Self::Vector) {
            a.interleave(b)
        }

        #[inline(always)]
        fn look_up(self, table: Self::Vector, bytes: Self::Vector) -> Self::Vector {
            table.swizzle_dyn(bytes & 0xF)
        }
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) mod x86 {
    use core::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, Avx512, kernel, u8x32, u8x64};

    /// The portable interleave crosses blocks, which takes more instructions or slower ones.
    macro_rules! within_blocks {
        ($simd:ident, $vector:ident, $low:ident, $high:ident, $shuffle:ident) => {
            #[inline(always)]
            fn interleave(self, a: Self::Vector, b: Self::Vector) -> (Self::Vector, Self::Vector) {
                kernel!(
                    #[inline(always)]
                    fn unpack(
                        s: $simd,
                        a: $vector<$simd>,
                        b: $vector<$simd>,
                    ) -> [$vector<$simd>; 2] {
                        let (a, b) = (a.into(), b.into());
                        [$low(a, b).simd_into(s), $high(a, b).simd_into(s)]
                    }
                );
                unpack(self, a, b).into()
            }

            #[inline(always)]
            fn look_up(self, table: Self::Vector, bytes: Self::Vector) -> Self::Vector {
                kernel!(
                    #[inline(always)]
                    fn shuffle(s: $simd, a: $vector<$simd>, b: $vector<$simd>) -> $vector<$simd> {
                        $shuffle(a.into(), b.into()).simd_into(s)
                    }
                );
                shuffle(self, table, bytes)
            }

            #[inline(always)]
            fn prefetch(self, address: *const u8) {
                kernel!(
                    #[inline(always)]
                    fn fetch(_s: $simd, address: *const u8) {
                        _mm_prefetch::<_MM_HINT_T0>(address.cast());
                    }
                );
                fetch(self, address);
            }
        };
    }

    #[inline(always)]
    fn two_blocks<S: Simd>(
        simd: S,
        boards: &[impl AsRef<[u8]>],
        index: usize,
        first: usize,
    ) -> u8x32<S> {
        let low = super::block(simd, &boards[index], first);
        low.combine(super::block(simd, &boards[index + 16], first))
    }

    #[inline(always)]
    fn four_blocks<S: Simd>(
        simd: S,
        boards: &[impl AsRef<[u8]>],
        index: usize,
        first: usize,
    ) -> u8x64<S> {
        let low = two_blocks(simd, boards, index, first);
        low.combine(two_blocks(simd, boards, index + 32, first))
    }

    impl super::Lanes for Avx2 {
        type Simd = Avx2;
        type Vector = u8x32<Avx2>;

        #[inline(always)]
        fn simd(self) -> Avx2 {
            self
        }

        #[inline(always)]
        fn load(self, boards: &[impl AsRef<[u8]>], index: usize, first: usize) -> Self::Vector {
            two_blocks(self, boards, index, first)
        }

        within_blocks!(
            Avx2,
            u8x32,
            _mm256_unpacklo_epi8,
            _mm256_unpackhi_epi8,
            _mm256_shuffle_epi8
        );
    }

    impl super::Lanes for Avx512 {
        type Simd = Avx512;
        type Vector = u8x64<Avx512>;

        #[inline(always)]
        fn simd(self) -> Avx512 {
            self
        }

        #[inline(always)]
        fn load(self, boards: &[impl AsRef<[u8]>], index: usize, first: usize) -> Self::Vector {
            four_blocks(self, boards, index, first)
        }

        within_blocks!(
            Avx512,
            u8x64,
            _mm512_unpacklo_epi8,
            _mm512_unpackhi_epi8,
            _mm512_shuffle_epi8
        );
    }

    /// The width of AVX-512, for testing on a processor without it.
    #[cfg(test)]
    #[derive(Clone, Copy)]
    pub struct Doubled(pub Avx2);

    #[cfg(test)]
    impl super::Lanes for Doubled {
        type Simd = Avx2;
        type Vector = u8x64<Avx2>;

        fn simd(self) -> Avx2 {
            self.0
        }

        fn load(self, boards: &[impl AsRef<[u8]>], index: usize, first: usize) -> Self::Vector {
            four_blocks(self.0, boards, index, first)
        }

        fn interleave(self, a: Self::Vector, b: Self::Vector) -> (Self::Vector, Self::Vector) {
            let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
            let low = self.0.interleave(a_low, b_low);
            let high = self.0.interleave(a_high, b_high);
            (low.0.combine(high.0), low.1.combine(high.1))
        }

        fn look_up(self, table: Self::Vector, bytes: Self::Vector) -> Self::Vector {
            let (table, (low, high)) = (table.split().0, bytes.split());
            (self.0.look_up(table, low)).combine(self.0.look_up(table, high))
        }
    }
}
