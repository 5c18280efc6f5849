//! Telling titles and sentences at a glance, since many lines of a reply or an archive are nothing else.

use super::figures::{DATE_LENGTH, starts_with_date};
use super::tidy::split_label;
use super::token::is_in_token;
use crate::Notation;
use crate::cells::is_blank;
use crate::thresholds::{CLASSIC, LARGEST, SMALLEST};

const YEAR_LENGTH: usize = "2024".len();

/// Whether a line is a title, a remark or a sentence, with too few cells together for a row or a board.
pub(super) fn is_prose(line: &[u8], notation: &Notation) -> bool {
    let (first, word) = match line {
        [b'#', b' ', word @ ..] => (b'A', word),
        _ => (line.first().copied().unwrap_or(0), line),
    };
    let is_word =
        first.is_ascii_uppercase() && matches!(word, [b'A'..=b'z', b'a'..=b'w', b'a'..=b'z', ..]);
    if !is_word
        || notation.symbols.is_some()
        || word.starts_with(b"None")
        || split_label(line, notation).is_some()
    {
        return false;
    }

    // A full stop ends a sentence, whose cells matter only if they could be a whole row.
    let has_stop =
        matches!(line.trim_ascii_end(), [.., last, b'.'] if !matches!(last, b' ' | b'.'));
    let row = notation.size.filter(|_| has_stop);
    let has_numbers = notation.size.is_none_or(|size| size >= CLASSIC);
    let (mut cells, mut run, mut unspaced, mut is_led, mut at) = (0, 0, 0, false, 1);
    // These are sums and products, since branches on the kind of each byte would be mispredicted.
    while let Some(&byte) = line.get(at) {
        let before = line[at - 1];
        if byte == b'-'
            && line
                .get(at.wrapping_sub(YEAR_LENGTH)..)
                .is_some_and(starts_with_date)
        {
            (at, run) = (at + DATE_LENGTH - YEAR_LENGTH, 0);
            continue;
        }
        let is_word = byte.is_ascii_lowercase() & before.is_ascii_alphabetic() & !is_blank(before);
        let continues_number = byte.is_ascii_digit() & before.is_ascii_digit() & has_numbers;
        cells =
            (cells + usize::from(is_in_token(byte) & !continues_number)) * usize::from(!is_word);
        run = (run + usize::from(is_in_token(byte))) * usize::from(!is_word);
        // A longer word may be a large board, or a link.
        unspaced = (unspaced + 1) * usize::from(byte != b' ');
        // After a colon or a bracket, even one number may be a small row, or what is left of one.
        is_led = (is_led | (matches!(byte, b':' | b'[' | b'{') & row.is_none())) & !is_word;
        if (cells + usize::from(is_led) >= row.unwrap_or(SMALLEST))
            | (run >= CLASSIC)
            | (unspaced > LARGEST)
            | (is_led & byte.is_ascii_digit())
            | matches!(byte, b'/' | b'\\' | b'<' | b'|' | b'&' | 0x80..)
        {
            return false;
        }
        at += 1;
    }
    true
}
