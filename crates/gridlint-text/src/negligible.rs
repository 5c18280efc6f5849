//! The cheap test: values that cannot be a board or nearly one, and so need no closer look.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::bystanders::{is_figure, starts_with_date};
use crate::nearly::{FEWEST_CELLS, LONGEST_ID, LONGEST_TIME, slips_allowed};
use crate::{Notation, has_address};

impl Notation {
    /// Whether the text is too short to be nearly a board, even one that is rounded to `4E+78`, or is
    /// plainly an id, a few words, a measure or a time.
    pub fn is_negligible(&self, text: &[u8]) -> bool {
        let mut start = [0; LONGEST_ID];
        let Some(room) = start.get_mut(..text.len()) else {
            return false;
        };
        room.copy_from_slice(text);
        dispatch!(Level::baseline(), simd => {
            self.is_negligible_in(u8x64::load_array_ref(simd, &start), text)
        })
    }

    /// The same, for a text that has been loaded with whatever follows it.
    #[inline(always)]
    pub fn is_negligible_in<S: Simd>(&self, bytes: u8x64<S>, text: &[u8]) -> bool {
        let Some(room) = LONGEST_ID.checked_sub(text.len()) else {
            return false;
        };
        let all = u64::MAX.unbounded_shr(room as u32);
        let letters = ((bytes | 0x20) - b'a').simd_le(b'z' - b'a');
        let in_word =
            letters | (bytes - b'0').simd_le(9) | bytes.simd_eq(b'_') | bytes.simd_eq(b'-');
        // `x` is a blank.
        let letters = (letters & (bytes | 0x20).simd_ne(b'x')).to_bitmask() & all;
        let could_be_cells = bytes.simd_ne(b' ').to_bitmask() & !letters & all;

        // Each is 0 if it holds. They are numbers, since a branch on the length would be mispredicted.
        let not_short = (bytes.simd_eq(b'+').to_bitmask() & all) | (all >> (FEWEST_CELLS - 1));
        let not_id = !in_word.to_bitmask() & all;
        let most_cells = (FEWEST_CELLS - slips_allowed(FEWEST_CELLS) - 1) as u32;
        let not_phrase = (bytes.simd_lt(b' ').to_bitmask() & all)
            | u64::from(could_be_cells.count_ones().saturating_sub(most_cells));
        let lacking_letters =
            (slips_allowed(text.len()) + 1).saturating_sub(letters.count_ones() as usize);
        let not_words =
            not_id.min(not_phrase) | lacking_letters as u64 | u64::from(self.symbols.is_some());
        // A short link has few cells, but there may be rules behind it.
        let is_link = || bytes.simd_eq(b'/').to_bitmask() & all != 0 && has_address(text);
        (std::hint::black_box(not_short.min(not_words)) == 0 && !is_link()) || self.is_measure(text)
    }

    /// A number with a digit that no board of its length has, or a date with its time of day.
    fn is_measure(&self, text: &[u8]) -> bool {
        let is_in_time = |byte: &u8| byte.is_ascii_digit() || b"-/.: TZ+".contains(byte);
        let is_time =
            starts_with_date(text) && text.len() <= LONGEST_TIME && text.iter().all(is_in_time);
        let is_usual = self.symbols.is_none() && self.offset == 0;
        is_time
            || (is_usual
                && text.is_ascii()
                && is_figure(text)
                && text.iter().any(|&byte| byte > b'6'))
    }
}
