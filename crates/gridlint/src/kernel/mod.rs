//! Verdicts for batches of classic boards.

#[cfg(all(feature = "std", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod lanes;
mod scalar;
mod value;
#[cfg(all(feature = "std", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod vector;
mod verdict;

use alloc::vec::Vec;
use core::str::FromStr;

use crate::Error;
pub(crate) use scalar::{count_conflicts, is_valid};
pub use value::CellValue;
pub use verdict::Verdict;

/// The most boards that a back end takes at once: one for each byte of the widest vector.
pub(crate) const GROUP: usize = 64;

/// How bytes stand for cells: digit `d` is `zero + d`, and both `zero` and `blank` are blanks.
#[derive(Clone, Copy)]
struct Encoding {
    zero: u8,
    blank: u8,
}

impl Encoding {
    const TEXT: Self = Self {
        zero: b'0',
        blank: b'.',
    };
    const VALUES: Self = Self { zero: 0, blank: 0 };
}

/// Checks classic boards in batches, with the vector instructions that this processor has.
///
/// A kernel gives verdicts only. Ask [`Board::conflicts`](crate::Board::conflicts) about the boards
/// that you want to explain.
///
/// ```
/// use gridlint::{Kernel, Verdict};
///
/// let mut boards = [[b'.'; 81]; 3];
/// boards[1][..2].copy_from_slice(b"77");
/// boards[2][40] = b'!';
///
/// let mut verdicts = Vec::new();
/// Kernel::best().check_text(&boards, &mut verdicts);
/// assert_eq!(verdicts, [Verdict::Incomplete, Verdict::Conflict, Verdict::Malformed]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Kernel(Backend);

/// Each token is proof that the processor has its instructions.
#[derive(Clone, Copy, Debug)]
enum Backend {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    Avx512(fearless_simd::Avx512),
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    Avx2(fearless_simd::Avx2),
    #[cfg(all(feature = "std", target_arch = "aarch64"))]
    Neon(fearless_simd::Neon),
    Scalar,
}

impl Kernel {
    /// The fastest kernel that this processor runs.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(Backend::Scalar))
    }

    /// The kernel that the `GRIDLINT_KERNEL` environment variable names, or else the best.
    #[cfg(feature = "std")]
    pub fn from_env() -> Result<Self, Error> {
        match std::env::var_os("GRIDLINT_KERNEL") {
            Some(name) if !name.is_empty() => name.to_string_lossy().parse(),
            _ => Ok(Self::best()),
        }
    }

    /// Every kernel that this processor runs, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let backends = [
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            fearless_simd::Level::new().as_avx512().map(Backend::Avx512),
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            fearless_simd::Level::new().as_avx2().map(Backend::Avx2),
            #[cfg(all(feature = "std", target_arch = "aarch64"))]
            fearless_simd::Level::new().as_neon().map(Backend::Neon),
            Some(Backend::Scalar),
        ];
        backends.into_iter().flatten().map(Self)
    }

    /// `avx512`, `avx2`, `neon` or `scalar`. [`FromStr`] takes the same names.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Backend::Avx512(_) => "avx512",
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Backend::Avx2(_) => "avx2",
            #[cfg(all(feature = "std", target_arch = "aarch64"))]
            Backend::Neon(_) => "neon",
            Backend::Scalar => "scalar",
        }
    }

    /// Appends a verdict for each board of text: `1-9` for digits, and `.` or `0` for a blank.
    ///
    /// The boards are read where they lie, so they can be slices of a larger buffer.
    pub fn check_text<'a>(
        self,
        boards: impl IntoIterator<Item = &'a [u8; 81]>,
        verdicts: &mut Vec<Verdict>,
    ) {
        let mut boards = boards.into_iter();
        let mut group = [&[0; 81]; GROUP];
        loop {
            let count = (group.iter_mut().zip(&mut boards))
                .map(|(slot, board)| *slot = board)
                .count();
            verdicts.extend(&self.inspect(&group, count, Encoding::TEXT)[..count]);
            if count < GROUP {
                return;
            }
        }
    }

    /// Appends a verdict for each board of integers. Once `offset` is subtracted, 0 is a blank and
    /// 1 to 9 are digits. Anything else is malformed: 257 is not 1.
    pub fn check_values<T: CellValue>(
        self,
        boards: &[[T; 81]],
        offset: i64,
        verdicts: &mut Vec<Verdict>,
    ) {
        let mut narrowed = Vec::new();
        for boards in boards.chunks(GROUP) {
            let boards = self.narrow(boards, offset, &mut narrowed);
            verdicts.extend(&self.inspect_values(boards)[..boards.len()]);
        }
    }

    /// Boards of integers as bytes, less `offset`. A value that is out of range stays out of range.
    ///
    /// The result is written to `buffer`, unless the boards need no change.
    pub fn narrow<'a, T: CellValue>(
        self,
        boards: &'a [[T; 81]],
        offset: i64,
        buffer: &'a mut Vec<[u8; 81]>,
    ) -> &'a [[u8; 81]] {
        if let (0, Some(bytes)) = (offset, T::as_bytes(boards)) {
            return bytes;
        }
        buffer.resize(boards.len(), [0; 81]);
        self.vectorize(
            #[inline(always)]
            || value::narrow_all(boards.as_flattened(), offset, buffer.as_flattened_mut()),
        );
        buffer
    }

    /// The verdicts for up to [`GROUP`] boards of values.
    pub(crate) fn inspect_values(self, boards: &[[u8; 81]]) -> [Verdict; GROUP] {
        let group = core::array::from_fn(|index| boards.get(index).unwrap_or(&[0; 81]));
        self.inspect(&group, boards.len(), Encoding::VALUES)
    }

    /// Only the first `count` verdicts mean anything.
    fn inspect(
        self,
        boards: &[&[u8; 81]; GROUP],
        count: usize,
        encoding: Encoding,
    ) -> [Verdict; GROUP] {
        match self.0 {
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Backend::Avx512(simd) => vector::inspect(lanes::Lanes64(simd), boards, count, encoding),
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Backend::Avx2(simd) => vector::inspect(lanes::Lanes32(simd), boards, count, encoding),
            #[cfg(all(feature = "std", target_arch = "aarch64"))]
            Backend::Neon(simd) => vector::inspect(lanes::Lanes16(simd), boards, count, encoding),
            Backend::Scalar => scalar::inspect(&boards[..count], encoding),
        }
    }

    /// Lets the compiler use this kernel's instructions for the plain loops in `work`.
    #[inline(always)]
    pub(crate) fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Backend::Avx512(simd) => fearless_simd::Simd::vectorize(simd, work),
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Backend::Avx2(simd) => fearless_simd::Simd::vectorize(simd, work),
            _ => work(),
        }
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let kernel = Self::available().find(|kernel| kernel.name() == name);
        kernel.ok_or_else(|| Error::Kernel(name.into()))
    }
}

#[cfg(test)]
mod tests;
