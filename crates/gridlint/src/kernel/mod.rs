//! Verdicts for batches of boards.

#[cfg(all(feature = "std", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod any_rules;
#[cfg(all(feature = "std", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod classic;
mod encoding;
#[cfg(all(feature = "std", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod groups;
#[cfg(all(feature = "std", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod lanes;
mod scalar;
mod single;
mod verdict;

use alloc::vec::Vec;
use core::str::FromStr;

use crate::backend::Backend;
use crate::cell_value::narrow_all;
use crate::{Board, CellValue, Error, Rules};
use encoding::Encoding;
pub(crate) use scalar::{count_conflicts, each_conflict};
pub use verdict::Verdict;

/// Boards that are narrowed or scored at a time, so that they stay in the nearest cache.
pub(crate) const GROUP: usize = 128;

/// Checks boards in batches, with the vector instructions that this processor has.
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
        Backend::available().map(Self)
    }

    /// `avx512`, `avx2`, `neon` or `scalar`. [`FromStr`] takes the same names.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Appends a verdict for each board of text: `1-9` for digits, and `.` or `0` for a blank.
    ///
    /// The boards are read where they lie, so they can be slices of a larger buffer.
    pub fn check_text<'a>(
        self,
        boards: impl IntoIterator<Item = &'a [u8; 81]>,
        verdicts: &mut Vec<Verdict>,
    ) {
        self.check(boards.into_iter(), Encoding::TEXT, verdicts);
    }

    /// Appends a verdict for each board of text with these rules. A board has a byte for each cell,
    /// as [`Board::parse`] reads them, and no white space.
    ///
    /// ```
    /// use gridlint::{Kernel, Rules, Verdict};
    ///
    /// let boards = ["1..............1", "1234341221434321", "1..4"].map(str::as_bytes);
    /// let mut verdicts = Vec::new();
    /// Kernel::best().check_text_under(&Rules::for_size(4)?, boards, &mut verdicts);
    /// assert_eq!(verdicts, [Verdict::Incomplete, Verdict::Complete, Verdict::Malformed]);
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn check_text_under<'a>(
        self,
        rules: &Rules,
        boards: impl IntoIterator<Item = &'a [u8]>,
        verdicts: &mut Vec<Verdict>,
    ) {
        let boards = boards.into_iter();
        if *rules == Rules::CLASSIC {
            let boards = boards.map(|board| board.as_array().unwrap_or(&[0; 81]));
            return self.check_text(boards, verdicts);
        }
        // The vector kernels know only units.
        match if rules.are_only_units() {
            self.0
        } else {
            Backend::Scalar
        } {
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Backend::Avx512(lanes) => any_rules::check(lanes, rules, boards, verdicts),
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Backend::Avx2(lanes) => any_rules::check(lanes, rules, boards, verdicts),
            #[cfg(all(feature = "std", target_arch = "aarch64"))]
            Backend::Neon(lanes) => any_rules::check(lanes, rules, boards, verdicts),
            Backend::Scalar => verdicts.extend(boards.map(|text| {
                Board::from_symbols(text, rules).map_or(Verdict::Malformed, |b| b.verdict())
            })),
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
            self.check(boards.iter(), Encoding::VALUES, verdicts);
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
            || narrow_all(boards.as_flattened(), offset, buffer.as_flattened_mut()),
        );
        buffer
    }

    fn check<'a>(
        self,
        boards: impl Iterator<Item = &'a [u8; 81]>,
        encoding: Encoding,
        verdicts: &mut Vec<Verdict>,
    ) {
        match self.0 {
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Backend::Avx512(lanes) => classic::check(lanes, boards, encoding, verdicts),
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Backend::Avx2(lanes) => classic::check(lanes, boards, encoding, verdicts),
            #[cfg(all(feature = "std", target_arch = "aarch64"))]
            Backend::Neon(lanes) => classic::check(lanes, boards, encoding, verdicts),
            Backend::Scalar => verdicts.extend(boards.map(|board| scalar::judge(board, encoding))),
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
