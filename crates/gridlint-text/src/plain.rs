//! The test that most bytes of most files go through.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

/// Whether every byte is `.`, or a digit from 0 to `largest`. The text has at least 16 bytes.
///
/// It uses the vectors that every processor of the target has, so it inlines into any caller.
#[inline(always)]
pub(crate) fn is_plain(text: &[u8], largest: u8) -> bool {
    dispatch!(Level::baseline(), simd => is_plain_with(simd, text, largest))
}

#[inline(always)]
fn is_plain_with<S: Simd>(simd: S, text: &[u8], largest: u8) -> bool {
    let Some(last) = text.last_chunk::<16>() else {
        return false;
    };
    let zeros = u8x16::splat(simd, 0);
    let values = |block| {
        let bytes = u8x16::load_array_ref(simd, block);
        bytes.simd_eq(b'.').select(zeros, bytes - b'0')
    };
    let blocks = text.as_chunks::<16>().0.iter();
    let greatest = blocks.fold(values(last), |greatest, block| greatest.max(values(block)));
    greatest.simd_le(largest).all_true()
}
