//! LaTeX as the plain rows that it would show.

use std::borrow::Cow;

/// The text with a line for each row of an array, and with no commands or braces.
pub(super) fn unwrapped(text: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr(b'\\', text).is_none() {
        return Cow::Borrowed(text);
    }
    let (mut plain, mut rest) = (Vec::with_capacity(text.len()), text);
    while let Some(at) = memchr::memchr3(b'\\', b'{', b'}', rest) {
        plain.extend_from_slice(&rest[..at]);
        let shown;
        (shown, rest) = match rest[at] {
            b'\\' => command(&rest[at + 1..]),
            _ => (b' ', &rest[at + 1..]),
        };
        plain.push(shown);
    }
    plain.extend_from_slice(rest);
    Cow::Owned(plain)
}

/// What stands for the command after a backslash, and the text after it.
fn command(text: &[u8]) -> (u8, &[u8]) {
    let (name, rest) = text.split_at(text.iter().take_while(|b| b.is_ascii_alphabetic()).count());
    match (name, rest) {
        ([], [b'\\', rest @ ..]) | (b"newline" | b"cr", rest) => {
            (b'\n', without_spacing(rest).trim_ascii_start())
        }
        ([], [b'_', rest @ ..]) => (b'_', rest),
        (
            [],
            [
                b',' | b';' | b':' | b'!' | b'(' | b')' | b'[' | b']',
                rest @ ..,
            ],
        ) => (b' ', rest),
        // A line ending that was escaped once too often.
        ([b'n'] | [b'n', b'A'..=b'Z' | b'x', ..], _) => (b'\n', &text[1..]),
        (b"begin", _) => (b'\n', without_group(without_group(rest))),
        (b"end", _) => (b'\n', without_group(rest)),
        (b"cline" | b"color" | b"textcolor" | b"cellcolor" | b"hspace" | b"vspace", _) => {
            (b' ', without_group(rest))
        }
        (b"cdot" | b"square" | b"Box", _) => (b'.', rest),
        (b"to" | b"implies" | b"times" | b"neq" | [.., b'a', b'r', b'r', b'o', b'w'], _) => {
            (b'=', rest)
        }
        _ => (b' ', rest),
    }
}

/// An argument is short. Looking no further keeps a text of open braces from taking long.
const LONGEST_ARGUMENT: usize = 200;

fn without_group(text: &[u8]) -> &[u8] {
    let mut depth = 0;
    let end = text.iter().take(LONGEST_ARGUMENT).position(|&byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth <= 0
    });
    match end {
        Some(end @ 1..) => &text[end + 1..],
        // The text is cut off within it.
        None if text.len() < LONGEST_ARGUMENT => &[],
        _ => text,
    }
}

/// Without the `[2pt]` that may follow the end of a row.
fn without_spacing(text: &[u8]) -> &[u8] {
    let end = text
        .iter()
        .take(LONGEST_ARGUMENT)
        .position(|&byte| byte == b']');
    match end.map(|end| text.split_at(end + 1)) {
        Some(([b'[', .., b'a'..=b'z', b'a'..=b'z', b']'], rest)) => rest,
        _ => text,
    }
}
