//! A board with an object for each cell, as the list of digits that it stands for.

use std::borrow::Cow;

use crate::cells::whole_number;
use crate::grid::{DIGIT_KEYS, PLACE_KEYS};
use crate::speech::member;
use crate::thresholds::FEWEST_CELLS;

/// It stands for the digit of a cell that is out of its place, and is no cell of any board.
const MISPLACED: &[u8] = b"99";

/// The text with each such object replaced by its digit. Objects that say where they are may be moves,
/// and so are cells only if they make whole boards of this `area`.
pub(super) fn as_digits(text: &[u8], area: usize) -> Cow<'_, [u8]> {
    let cell = |end: usize| {
        let start = memchr::memrchr2(b'{', b'}', &text[..end]).filter(|&at| text[at] == b'{')?;
        let object = &text[start..=end];
        let digit = member(object, &DIGIT_KEYS).filter(|digit| digit.len() <= "null".len())?;
        let [row, column] = PLACE_KEYS.map(|keys| whole_number(member(object, &keys)?));
        Some((start..end + 1, digit, row.zip(column)))
    };
    let cells = Vec::from_iter(memchr::memchr_iter(b'}', text).filter_map(cell));
    let has_places = cells.iter().any(|(.., place)| place.is_some());
    if cells.len() < FEWEST_CELLS || (has_places && !cells.len().is_multiple_of(area)) {
        return Cow::Borrowed(text);
    }
    let (mut plain, mut end) = (Vec::new(), 0);
    for board in cells.chunks(area) {
        let is_in_order = !has_places || board.is_sorted_by(|a, b| a.2 < b.2);
        for (bytes, digit, _) in board {
            plain.extend_from_slice(&text[end..bytes.start]);
            plain.extend_from_slice(match digit {
                _ if !is_in_order => MISPLACED,
                [] => b".",
                digit => digit,
            });
            end = bytes.end;
        }
    }
    Cow::Owned([&plain, &text[end..]].concat())
}
