//! Comparing bytes with what a skeleton allows, a vector at a time.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

pub(super) const WINDOW: usize = 64;

/// For each of some bytes, a range and one more value that it may have.
#[derive(Default)]
pub(super) struct Template {
    windows: Vec<Window>,
    length: usize,
}

/// Past the template's end, it allows anything.
#[repr(align(64))]
struct Window {
    least: [u8; WINDOW],
    span: [u8; WINDOW],
    other: [u8; WINDOW],
}

impl Template {
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn push(&mut self, range: RangeInclusive<u8>, other: u8) {
        if self.length.is_multiple_of(WINDOW) {
            self.windows.push(Window {
                least: [0; WINDOW],
                span: [u8::MAX; WINDOW],
                other: [0; WINDOW],
            });
        }
        let (window, at) = (
            &mut self.windows[self.length / WINDOW],
            self.length % WINDOW,
        );
        window.least[at] = *range.start();
        window.span[at] = range.end() - range.start();
        window.other[at] = other;
        self.length += 1;
    }

    /// The template for so many such stretches in a row.
    pub fn repeated(&self, times: usize) -> Self {
        let mut repeated = Self::default();
        for at in (0..self.length).cycle().take(times * self.length) {
            let (Window { least, span, other }, at) = (&self.windows[at / WINDOW], at % WINDOW);
            repeated.push(least[at]..=least[at] + span[at], other[at]);
        }
        repeated
    }

    /// Whether the start of `text` fits.
    #[inline(always)]
    pub fn fits<S: Simd>(&self, simd: S, text: &[u8]) -> bool {
        let mut excess = u8x64::splat(simd, 0);
        match text.as_chunks().0.get(..self.windows.len()) {
            Some(chunks) => {
                for (window, bytes) in self.windows.iter().zip(chunks) {
                    excess |= window.excess(simd, bytes);
                }
            }
            None => {
                for (window, bytes) in self.windows.iter().zip(text.chunks(WINDOW)) {
                    excess |= window.excess(simd, &padded(bytes));
                }
            }
        }
        text.len() >= self.length && excess.simd_eq(0).all_true()
    }

    /// How many times in a row the start of `text` fits.
    #[inline(always)]
    pub fn repeats<S: Simd>(&self, simd: S, mut text: &[u8]) -> usize {
        let mut count = 0;
        while self.fits(simd, text) {
            (text, count) = (&text[self.length..], count + 1);
        }
        count
    }
}

impl Window {
    /// 0 for each byte that is allowed.
    #[inline(always)]
    fn excess<S: Simd>(&self, simd: S, bytes: &[u8; WINDOW]) -> u8x64<S> {
        let bytes = u8x64::load_array_ref(simd, bytes);
        let above_least = bytes - u8x64::load_array_ref(simd, &self.least);
        let past_range = above_least.saturating_sub(u8x64::load_array_ref(simd, &self.span));
        past_range.min(bytes ^ u8x64::load_array_ref(simd, &self.other))
    }
}

/// The last bytes of a text, and then zeros.
#[cold]
pub(super) fn padded(bytes: &[u8]) -> [u8; WINDOW] {
    let mut window = [0; WINDOW];
    window[..bytes.len()].copy_from_slice(bytes);
    window
}
