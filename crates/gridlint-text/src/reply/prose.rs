//! Passing over prose, of which a reply mostly consists, without looking at each word.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

/// Those of `x`, `None`, `null` and `nan`, which may be blanks.
const LETTERS_OF_BLANKS: &[u8] = b"xnoeula";
const WINDOW: usize = 64;

/// Where the first `length` bytes in a row are that have no small letter but those of a blank.
///
/// No run of so many digits and blanks starts earlier. The end of the text counts as such a stretch.
pub(super) fn first_gap(text: &[u8], length: usize) -> usize {
    dispatch!(Level::baseline(), simd => {
        let mut at = 0;
        loop {
            let (rest, mut window) = (&text[at..], [0; WINDOW]);
            let count = rest.len().min(WINDOW);
            window[..count].copy_from_slice(&rest[..count]);
            let bytes = u8x64::load_array_ref(simd, &window);
            let mut in_words = (bytes - b'a').simd_le(b'z' - b'a');
            for &letter in LETTERS_OF_BLANKS {
                in_words &= bytes.simd_ne(letter);
            }
            let free = !in_words.to_bitmask();
            let starts = (1..length).fold(free, |starts, shift| starts & (free >> shift));
            if starts != 0 {
                break at + starts.trailing_zeros() as usize;
            }
            at += WINDOW - length;
        }
    })
}

#[cfg(test)]
mod tests {
    use super::first_gap;

    #[test]
    fn a_gap_is_found_wherever_it_lies() {
        for start in 1..200 {
            let prose = &"its 1 2 3 digit ".repeat(13)[..start - 1];
            for gap in ["None 5 x.", ""] {
                let text = format!("{prose}t{gap}{}", &"then"[..gap.len().min(4)]);
                assert_eq!(first_gap(text.as_bytes(), 9), start, "{text}");
            }
        }
    }
}
