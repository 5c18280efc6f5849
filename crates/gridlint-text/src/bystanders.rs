//! What stands beside boards, and must not be taken for a broken one.

use crate::fold::fold;
use crate::nearly::{CLASSIC, LONGEST_CELL_TEXT, LONGEST_FIGURE};

/// Whether the line is a `#` comment. `#12` before a board is a label.
pub fn is_comment(line: &[u8]) -> bool {
    let Some(rest) = line.trim_ascii_start().strip_prefix(b"#") else {
        return false;
    };
    let rest = fold(&rest[..rest.len().min(2 * LONGEST_FIGURE)]);
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_set_apart = matches!(
        rest[digits..],
        [b' ' | b'\t' | b':' | b',' | b';', ..] | [b'.' | b')', b' ', ..]
    );
    !((1..CLASSIC).contains(&digits) && is_set_apart)
}

fn are_digits(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

/// Whether the text is a number that is short enough to be an id, a time or a measure.
pub fn is_figure(text: &[u8]) -> bool {
    // A digit that is typed full-width takes three bytes.
    let text = fold(&text[..text.len().min(3 * LONGEST_CELL_TEXT + 3)]);
    (text.len() <= LONGEST_FIGURE && are_digits(&text)) || is_decimal(&text)
}

pub(crate) fn is_decimal(text: &[u8]) -> bool {
    let mut parts = text
        .strip_prefix(b"-")
        .unwrap_or(text)
        .split(|&b| b == b'.');
    text.len() <= LONGEST_CELL_TEXT && parts.clone().count() == 2 && parts.all(are_digits)
}

/// The numbers on a line that has nothing else, and fewer digits than a classic row: a count, a
/// size, a serial number or a rating.
pub fn small_numbers(line: &[u8]) -> Option<Vec<f64>> {
    // A spreadsheet pads a row on the right only.
    let line = fold(line);
    let padding = line
        .iter()
        .rev()
        .take_while(|byte| b",; \t\r\n".contains(byte))
        .count();
    let fields = line[..line.len() - padding].split(|byte| b",;\t".contains(byte));
    let words = fields.flat_map(|field| field.trim_ascii().split(|&byte| byte == b' '));
    let is_small = words.clone().map(<[u8]>::len).sum::<usize>() < CLASSIC;
    let number = |word| str::from_utf8(word).ok()?.parse().ok();
    is_small.then(|| words.map(number).collect())?
}

/// Whether the line is a figure that no board could start with: a date, a size such as `9x9`, or a
/// decimal with both `0` and `.` in it.
pub(crate) fn is_plainly_a_figure(line: &[u8]) -> bool {
    let mut sides = line.split(|&byte| byte == b'x' || byte == b'X');
    let is_size = matches!(
        (sides.next(), sides.next(), sides.next()),
        (Some(a), Some(b), None) if a == b && a.len() <= 2 && are_digits(a)
    );
    is_size || starts_with_date(line) || (is_decimal(line) && line.contains(&b'0'))
}

pub(crate) fn starts_with_date(text: &[u8]) -> bool {
    let fits = |pattern: &[u8], year: usize| {
        let is_alike = |(kind, byte): (&u8, &u8)| match kind {
            b'0' => byte.is_ascii_digit(),
            _ => b"-/.".contains(byte),
        };
        text.len() >= pattern.len()
            && pattern.iter().zip(text).all(is_alike)
            && matches!(text[year..], [b'1', b'9', ..] | [b'2', b'0', ..])
            && text.get(pattern.len()).is_none_or(|b| b" T:,".contains(b))
    };
    fits(b"0000-00-00", 0) || fits(b"00-00-0000", 6)
}

/// Whether it is a digest or a UUID, however few letters chance has given it.
pub(crate) fn is_id(text: &[u8]) -> bool {
    is_hash(text) || is_uuid(text)
}

fn is_uuid(text: &[u8]) -> bool {
    let groups = text.split(|&byte| byte == b'-').map(<[u8]>::len);
    // One with no digit past 6 is as likely a 6×6 board.
    text.len() == 36
        && groups.eq([8, 4, 4, 4, 12])
        && text
            .iter()
            .all(|byte| byte.is_ascii_hexdigit() || *byte == b'-')
        && text.iter().any(|&byte| byte > b'6')
}

/// Whether it has the length and the letters of an MD5 or SHA digest.
fn is_hash(text: &[u8]) -> bool {
    matches!(text.len(), 32 | 40 | 56 | 64 | 96 | 128)
        && text.iter().all(u8::is_ascii_hexdigit)
        && text.iter().filter(|b| b.is_ascii_alphabetic()).count() > 1
}

/// The number of digits that a number such as `4.30021E+78` stands for.
pub(crate) fn rounded_digits(text: &[u8]) -> Option<usize> {
    let is_short = text.len() <= 2 * CLASSIC * CLASSIC
        && text.first()?.is_ascii_digit()
        && text.iter().any(u8::is_ascii_alphabetic);
    let text = str::from_utf8(text).ok().filter(|_| is_short)?;
    let (mantissa, exponent) = text.split_once(['e', 'E'])?;
    let is_number = mantissa.as_bytes().get(1) == Some(&b'.') || exponent.starts_with('+');
    let exponent: u8 = exponent.parse().ok()?;
    (is_number && mantissa.parse::<f64>().is_ok()).then_some(usize::from(exponent) + 1)
}

/// The digits of a whole number that is written as a float, if none of them is lost.
pub(crate) fn digits_of_float(text: &[u8]) -> Option<Vec<u8>> {
    if let Some(digits) = text.strip_suffix(b".0").filter(|digits| are_digits(digits)) {
        return Some(digits.to_vec());
    }
    let [first, b'.', rest @ ..] = text else {
        return None;
    };
    let (fraction, exponent) = str::from_utf8(rest).ok()?.split_once(['e', 'E'])?;
    (exponent.parse() == Ok(fraction.len())).then(|| [&[*first], fraction.as_bytes()].concat())
}
