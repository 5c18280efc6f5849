//! What stands beside boards, and must not be taken for a broken one: comments, numbers, dates and ids.

use crate::cells::{fold, is_blank};
use crate::thresholds::{
    BOARD_OR_ROW, CLASSIC, CLASSIC_CELLS, FEWEST_CELLS, LONGEST_CELL_TEXT, LONGEST_FIGURE,
    LONGEST_ID, LONGEST_NUMERAL, SHORTEST_WORD, SMALLEST, slips_allowed,
};
use crate::{Notation, puzzle};

/// The lengths of MD5 and SHA digests, in hexadecimal.
const DIGEST_LENGTHS: [usize; 6] = [32, 40, 56, 64, 96, 128];
const UUID_GROUPS: [usize; 5] = [8, 4, 4, 4, 12];
pub(super) const DATE_LENGTH: usize = "2024-01-15".len();
const LONGEST_TIME: usize = "2024-01-15T12:00:00.123456789+01:00".len();
/// A character that is typed full-width takes three bytes.
const WIDEST_FIGURE: usize = 3 * (LONGEST_CELL_TEXT + 1);

/// The cheap test, the same in every format: whether a text has too few cells to be nearly a board, or is
/// plainly an id or a time.
#[inline]
pub fn is_negligible(text: &[u8], notation: &Notation) -> bool {
    // A board that a spreadsheet has rounded is as short as `4E+78`.
    if text.len() < FEWEST_CELLS {
        return !matches!(
            text,
            [b'0'..=b'9', .., b'+', _, _] | [b'.', b'~' | b'A'..=b'Z', ..]
        );
    }
    is_words(text, notation) || (starts_with_date(text) && text.len() <= LONGEST_TIME)
}

fn is_words(text: &[u8], notation: &Notation) -> bool {
    if text.len() > LONGEST_ID || notation.symbols.is_some() {
        return false;
    }
    // One pass with no branch, so that vectors can do it.
    let (mut letters, mut spaces, mut others) = (0_u8, 0_u8, 0_u8);
    for &byte in text {
        letters += u8::from(byte.is_ascii_alphabetic() & !is_blank(byte));
        spaces += u8::from(byte == b' ');
        others += u8::from(!(byte.is_ascii_alphanumeric() | (byte == b'_') | (byte == b'-')));
    }
    let cells = text.len() - usize::from(letters + spaces);
    usize::from(letters) > slips_allowed(text.len())
        && (others == 0
            || ((cells + 1 < FEWEST_CELLS || words_part_cells(text, notation))
                && !has_puzzle(text)))
}

/// So short a text can have only an address, or a few items of ISS.
#[inline(never)]
fn has_puzzle(text: &[u8]) -> bool {
    memchr::memchr2(b'/', b'.', text).is_some() && puzzle::may_be_in(text)
}

/// Whether it is one line, with too few cells between any two of its words.
fn words_part_cells(text: &[u8], notation: &Notation) -> bool {
    // Among words in a file of larger boards, only a whole small one counts.
    let fewest = if notation.usual_size > Some(SMALLEST) {
        BOARD_OR_ROW
    } else {
        FEWEST_CELLS - 1
    };
    let (mut cells, mut small, mut is_parted) = (0, 0, true);
    for &byte in text {
        small = (small + 1) * usize::from(byte.is_ascii_lowercase() & !is_blank(byte));
        cells = (cells + usize::from(byte != b' ')) * usize::from(small < SHORTEST_WORD);
        is_parted &= (cells < fewest + small) & !matches!(byte, b'\n' | b'\\');
    }
    is_parted
}

/// Whether the line is a `#` comment. `#12` before a board is a label.
pub fn is_comment(line: &[u8]) -> bool {
    let Some(rest) = line.trim_ascii_start().strip_prefix(b"#") else {
        return false;
    };
    let rest = fold(&rest[..rest.len().min(WIDEST_FIGURE)]);
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_set_apart = matches!(
        rest[digits..],
        [b' ' | b'\t' | b':' | b',' | b';', ..] | [b'.' | b')', b' ', ..]
    );
    !((1..CLASSIC).contains(&digits) && is_set_apart)
}

pub(super) fn are_digits(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

/// Whether the text is a number that is short enough to be an id, a time or a measure.
pub fn is_figure(text: &[u8]) -> bool {
    let text = fold(&text[..text.len().min(WIDEST_FIGURE)]);
    (text.len() <= LONGEST_FIGURE && are_digits(&text)) || is_decimal(&text)
}

pub(super) fn is_decimal(text: &[u8]) -> bool {
    let mut parts = text
        .strip_prefix(b"-")
        .unwrap_or(text)
        .split(|&b| b == b'.');
    text.len() <= LONGEST_CELL_TEXT && parts.clone().count() == 2 && parts.all(are_digits)
}

/// The numbers on a line that has nothing else, and fewer digits than a classic row: a count, a
/// size, a serial number or a rating.
pub fn small_numbers(line: &[u8]) -> Option<Vec<f64>> {
    let line = fold(line);
    // A spreadsheet pads a row on the right only.
    let line = str::from_utf8(&line)
        .ok()?
        .trim_end_matches([',', ';', ' ', '\t', '\r', '\n']);
    let words = line
        .split([',', ';', '\t'])
        .flat_map(|field| field.trim().split(' '));
    let is_small = words.clone().map(str::len).sum::<usize>() < CLASSIC;
    is_small.then(|| words.map(|word| word.parse().ok()).collect())?
}

/// Whether the line is a figure that no board could start with: a date, a size such as `9x9`, or a
/// decimal with both `0` and `.` in it.
pub(super) fn is_plainly_a_figure(line: &[u8]) -> bool {
    let (side, rest) = line.split_at(line.len() / 2);
    let is_size = side.len() <= LONGEST_NUMERAL
        && are_digits(side)
        && matches!(rest, [b'x' | b'X', other @ ..] if other == side);
    is_size || starts_with_date(line) || (is_decimal(line) && line.contains(&b'0'))
}

pub(super) fn starts_with_date(text: &[u8]) -> bool {
    let fits = |pattern: &[u8], year: usize| {
        let is_alike = |(kind, byte): (&u8, &u8)| match kind {
            b'0' => byte.is_ascii_digit(),
            _ => b"-/.".contains(byte),
        };
        text.len() >= pattern.len()
            && matches!(text[year..], [b'1', b'9', ..] | [b'2', b'0', ..])
            && pattern.iter().zip(text).all(is_alike)
            && text.get(pattern.len()).is_none_or(|b| b" T:,)".contains(b))
    };
    fits(b"0000-00-00", 0) || fits(b"00-00-0000", "00-00-".len())
}

/// Whether it is a digest or a UUID, however few letters chance has given it.
pub(super) fn is_id(text: &[u8]) -> bool {
    let groups = || text.split(|&byte| byte == b'-');
    // One with no digit past 6 is as likely a 6×6 board.
    let is_uuid =
        || groups().map(<[u8]>::len).eq(UUID_GROUPS) && text.iter().any(|&byte| byte > b'6');
    let is_digest = || {
        DIGEST_LENGTHS.contains(&text.len())
            && text.iter().filter(|b| b.is_ascii_alphabetic()).count() > 1
    };
    text.len() >= DIGEST_LENGTHS[0]
        && (is_digest() || is_uuid())
        && groups().flatten().all(u8::is_ascii_hexdigit)
}

/// The number of digits that a number such as `4.30021E+78` stands for.
pub(super) fn rounded_digits(text: &[u8]) -> Option<usize> {
    let could_be =
        text.len() <= 2 * CLASSIC_CELLS && matches!(text, [b'0'..=b'9', b'.' | b'e' | b'E', ..]);
    let (mantissa, exponent) = could_be
        .then(|| str::from_utf8(text).ok())??
        .split_once(['e', 'E'])?;
    let is_number =
        (mantissa.len() > 1 || exponent.starts_with('+')) && mantissa.parse::<f64>().is_ok();
    Some(usize::from(exponent.parse::<u8>().ok().filter(|_| is_number)?) + 1)
}

/// The digits of a whole number that is written as a float, if none of them is lost.
pub(super) fn digits_of_float(text: &[u8]) -> Option<Vec<u8>> {
    if let Some(digits) = text.strip_suffix(b".0").filter(|digits| are_digits(digits)) {
        return Some(digits.to_vec());
    }
    let digits = text
        .iter()
        .take_while(|byte| !b"eE".contains(byte))
        .filter(|&&byte| byte != b'.');
    (rounded_digits(text)? == digits.clone().count()).then(|| digits.copied().collect())
}
