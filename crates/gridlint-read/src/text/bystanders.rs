//! What stands beside boards, and must not be taken for a broken one.

use super::fold::fold;

/// Whether the line is a `#` comment. `#12` before a board is a label.
pub(crate) fn is_comment(line: &[u8]) -> bool {
    let Some(rest) = line.trim_ascii_start().strip_prefix(b"#") else {
        return false;
    };
    let rest = fold(&rest[..rest.len().min(32)]);
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let set_apart = matches!(
        rest[digits..],
        [b' ' | b'\t' | b':' | b',' | b';', ..] | [b'.' | b')', b' ', ..]
    );
    !((1..9).contains(&digits) && set_apart)
}

/// Whether the text is a number such as a count of the boards that follow.
pub(crate) fn is_count(text: &[u8]) -> bool {
    matches!(text, [b'1'..=b'9', rest @ ..] if rest.len() < 8 && rest.iter().all(u8::is_ascii_digit))
}

/// A decimal such as `7.1`, or a date.
pub(super) fn is_figure(text: &[u8]) -> bool {
    let digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    let text = text.strip_prefix(b"-").unwrap_or(text);
    let point = text.iter().take(11).position(|&byte| byte == b'.');
    let decimal = point.is_some_and(|at| digits(&text[..at]) && digits(&text[at + 1..]));
    (decimal && text.len() < 25) || (text.len() == 10 && starts_with_date(text))
}

pub(super) fn starts_with_date(text: &[u8]) -> bool {
    let fits = |pattern: &[u8; 10]| {
        text.len() >= 10
            && (pattern.iter().zip(text)).all(|(kind, byte)| match kind {
                b'0' => byte.is_ascii_digit(),
                _ => b"-/.".contains(byte),
            })
    };
    let ends = text.get(10).is_none_or(|byte| b" T".contains(byte));
    let has_year = |at: usize| matches!(text[at..], [b'1', b'9', ..] | [b'2', b'0', ..]);
    ends && ((fits(b"0000-00-00") && has_year(0)) || (fits(b"00-00-0000") && has_year(6)))
}

pub(super) fn is_hash(text: &[u8]) -> bool {
    matches!(text.len(), 32 | 40 | 64 | 128)
        && text.iter().all(u8::is_ascii_hexdigit)
        && text.iter().any(u8::is_ascii_alphabetic)
}
