//! The labels of rows, in the languages that models reply in.

use crate::{Notation, trim};

/// What stands before the number, and what after it.
const ROW_WORDS: [(&str, &str); 12] = [
    ("Zeile", ""),
    ("Reihe", ""),
    ("Ligne", ""),
    ("Fila", ""),
    ("Riga", ""),
    ("Linha", ""),
    ("Строка", ""),
    ("Ряд", ""),
    ("第", "行"),
    ("行", ""),
    ("", "行目"),
    ("", "행"),
];

/// The number of the row that the line starts by naming, and the rest of the line.
pub(super) fn split<'a>(line: &'a [u8], notation: &Notation) -> (Option<u8>, &'a [u8]) {
    let rest = match trim::without_label(line, notation) {
        (rest, true) => Some(rest),
        _ => without_foreign_label(line),
    };
    let digits = line
        .iter()
        .skip_while(|byte| !byte.is_ascii_digit())
        .take_while(|byte| byte.is_ascii_digit());
    let number = || {
        digits.fold(0_u8, |number, digit| {
            number.wrapping_mul(10).wrapping_add(digit - b'0')
        })
    };
    (rest.map(|_| number()), rest.unwrap_or(line))
}

fn without_foreign_label(line: &[u8]) -> Option<&[u8]> {
    const LONGEST_LABEL: usize = 24;
    let colon = memchr::memchr(b':', &line[..line.len().min(LONGEST_LABEL)])?;
    let label = str::from_utf8(&line[..colon])
        .ok()?
        .trim_matches([' ', '-', '*']);
    let is_label = ROW_WORDS.iter().any(|(before, after)| {
        let number = label
            .strip_prefix(before)
            .and_then(|rest| rest.strip_suffix(after));
        number.is_some_and(|number| number.trim().parse::<u8>().is_ok())
    });
    is_label.then(|| &line[colon + 1..])
}
