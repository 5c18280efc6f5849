//! The bytes that a board's cells are written in.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{SimdInt, u8x16, u8x64};
use gridlint::{Digit, Rules};
use gridlint_text::Spelling;

/// What `Board::parse` takes for a blank.
const BLANK: u8 = b'.';

/// A few runs of bytes. Each is shifted as a whole to give the symbols that `Board::parse` takes.
#[derive(Clone)]
pub(crate) struct Alphabet(Vec<Run>);

#[derive(Clone, Copy)]
struct Run {
    least: u8,
    span: u8,
    shift: u8,
}

impl Alphabet {
    /// The digits from 0 to `size`, and a dot if that may stand where they do.
    pub fn plain(size: usize, has_dot: bool) -> Self {
        let digits = (b'0'..=b'0' + size as u8).chain(has_dot.then_some(BLANK));
        Self::of(digits.map(|byte| (byte, byte)))
    }

    /// The digits of this spelling and the `blank`, if each is a byte of its own that needs no quoting.
    pub fn spelled(spelling: &Spelling, rules: &Rules, blank: Option<u8>) -> Option<Self> {
        let pair = |digit: Digit| match *spelling.spell(digit).as_bytes() {
            [byte] if byte.is_ascii_alphanumeric() && Some(byte) != blank => {
                Some((byte, digit.symbol() as u8))
            }
            _ => None,
        };
        let digits: Vec<(u8, u8)> = rules.digits().map(pair).collect::<Option<_>>()?;
        let blank = blank.map(|blank| (blank, if blank == b'0' { blank } else { BLANK }));
        Some(Self::of(digits.into_iter().chain(blank)))
    }

    fn of(pairs: impl Iterator<Item = (u8, u8)>) -> Self {
        let mut runs: Vec<Run> = Vec::new();
        for (least, symbol) in pairs {
            let (span, shift) = (0, symbol.wrapping_sub(least));
            match runs.last_mut() {
                Some(run) if run.least + run.span + 1 == least && run.shift == shift => {
                    run.span += 1
                }
                _ => runs.push(Run { least, span, shift }),
            }
        }
        Self(runs)
    }

    pub fn symbol(&self, byte: u8) -> Option<u8> {
        let run = (self.0.iter()).find(|run| byte.wrapping_sub(run.least) <= run.span)?;
        Some(byte.wrapping_add(run.shift))
    }

    /// A range and one more byte, if it is no more than that and needs no translating.
    pub(super) fn as_plain(&self) -> Option<(RangeInclusive<u8>, u8)> {
        let (digits, other) = match self.0[..] {
            [digits] => (digits, digits),
            [digits, other] if other.span == 0 => (digits, other),
            _ => return None,
        };
        self.needs_no_translating()
            .then_some((digits.least..=digits.least + digits.span, other.least))
    }

    pub(super) fn needs_no_translating(&self) -> bool {
        self.0.iter().all(|run| run.shift == 0)
    }

    /// Whether it has each cell of a large board.
    #[inline(always)]
    pub(super) fn has_all<S: Simd>(&self, simd: S, cells: &[u8]) -> bool {
        let Some(last) = cells.last_chunk() else {
            return false;
        };
        let mut strays = u8x64::splat(simd, 0);
        for block in cells[..cells.len() - 1].as_chunks().0.iter().chain([last]) {
            let (bytes, mut excess) = (
                u8x64::load_array_ref(simd, block),
                u8x64::splat(simd, u8::MAX),
            );
            for run in &self.0 {
                excess = excess.min((bytes - run.least).saturating_sub(run.span));
            }
            strays |= excess;
        }
        strays.simd_eq(0).all_true()
    }

    /// Replaces the cells of a board with their symbols, and says whether each had one.
    #[inline(always)]
    pub(super) fn translate<S: Simd>(&self, simd: S, cells: &mut [u8]) -> bool {
        match cells.len() {
            ..64 => self.translate_by::<S, u8x16<S>>(simd, cells),
            _ => self.translate_by::<S, u8x64<S>>(simd, cells),
        }
    }

    #[inline(always)]
    fn translate_by<S: Simd, V: SimdInt<S, Element = u8>>(
        &self,
        simd: S,
        cells: &mut [u8],
    ) -> bool {
        // The last block overlaps the one before it, so it is read before that is written.
        let Some(start) = cells.len().checked_sub(V::LEN) else {
            return false;
        };
        let last = self.symbols(simd, V::from_slice(simd, &cells[start..]));
        let mut least = last;
        for block in cells[..start + V::LEN - 1].chunks_exact_mut(V::LEN) {
            let symbols = self.symbols(simd, V::from_slice(simd, block));
            symbols.store_slice(block);
            least = least.min(symbols);
        }
        last.store_slice(&mut cells[start..]);
        least.simd_eq(0).all_false()
    }

    /// What has no symbol becomes 0.
    #[inline(always)]
    fn symbols<S: Simd, V: SimdInt<S, Element = u8>>(&self, simd: S, bytes: V) -> V {
        let mut symbols = V::splat(simd, 0);
        for run in &self.0 {
            symbols = ((bytes - run.least).simd_le(run.span)).select(bytes + run.shift, symbols);
        }
        symbols
    }
}
