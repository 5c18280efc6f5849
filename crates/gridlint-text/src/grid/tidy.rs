//! Taking off what surrounds cells: markup, emphasis and labels.

use std::borrow::Cow;

use memchr::memmem;

use super::figures::are_digits;
use super::token::is_in_token;
use crate::Notation;
use crate::cells::fold;
use crate::thresholds::{CLASSIC, FEWEST_CELLS, LONGEST_NUMERAL, SMALLEST};

/// Room for a class or two. A `<` that is not closed by then is no tag.
const LONGEST_TAG: usize = 60;
/// What stands before the number of a row, in the languages that models reply in.
#[rustfmt::skip]
const ROW_WORDS: [&str; 13] =
    ["r", "row", "line", "zeile", "reihe", "ligne", "fila", "riga", "linha", "Строка", "Ряд", "第", "行"];
/// What stands after it.
const ROW_ENDINGS: [&str; 3] = ["行目", "行", "행"];

/// The line in ASCII where it can be, and without its ending or what only dresses its cells.
pub(super) fn tidy<'a>(line: &'a [u8], notation: &Notation) -> Cow<'a, [u8]> {
    let ending = line.iter().rev().take_while(|byte| b"\r\n".contains(byte));
    let mut line = fold(&line[..line.len() - ending.count()]);
    if memchr::memchr2(b'*', b'+', &line).is_some() {
        line = without_bold(&line, notation).map_or(line, Cow::Owned);
        line = without_placed_marks(&line, notation).map_or(line, Cow::Owned);
    }
    line = without_candidates(&line).map_or(line, Cow::Owned);
    without_markup(&line).map_or(line, Cow::Owned)
}

/// Without Markdown's `**`, unless the line is a row or a board with its stars as blanks.
fn without_bold(line: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    let pairs: Vec<usize> = memmem::find_iter(line, b"**").collect();
    let is_edge = |at: usize| line.get(at).is_none_or(|b| !is_in_token(*b) || *b == b'.');
    let is_bold = |pair: &[usize]| matches!(*pair, [open, close] if close > open + 2 && is_edge(open.wrapping_sub(1)) && is_edge(close + 2));
    let stars = memchr::memchr_iter(b'*', line).count();
    if stars == 0 || stars != 2 * pairs.len() || !pairs.chunks(2).all(is_bold) {
        return None;
    }
    let words = line.split(|&byte| !is_in_token(byte)).map(<[u8]>::len);
    let mut words = words.filter(|&length| length > 0);
    let (total, first) = (words.clone().sum::<usize>(), words.next());
    let is_whole = notation.is_likely(total)
        || notation
            .side_of(total)
            .is_some_and(|size| notation.is_likely(size));
    let is_cells = is_whole && words.all(|length| Some(length) == first);
    (!is_cells).then(|| line.iter().copied().filter(|&byte| byte != b'*').collect())
}

/// Without the `+` that HoDoKu puts before a digit that is placed, and was not given.
fn without_placed_marks(line: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    let is_part = |byte: &u8| matches!(byte, b'0'..=b'9' | b'.' | b'+');
    let mut plain = Vec::with_capacity(line.len());
    for run in line.chunk_by(|a, b| is_part(a) == is_part(b)) {
        let mut marks = memchr::memchr_iter(b'+', run);
        let is_board = notation
            .side_of(run.len() - marks.clone().count())
            .is_some()
            && marks.all(|at| matches!(run.get(at + 1), Some(b'1'..=b'9')));
        plain.extend(run.iter().filter(|&&byte| !is_board || byte != b'+'));
    }
    (plain.len() < line.len()).then_some(plain)
}

/// Without the lists that follow the board in a line of HoDoKu's library: `:0100:3:board:312 415:`.
fn without_candidates(line: &[u8]) -> Option<Vec<u8>> {
    line.strip_prefix(b":")?
        .get(.."0100".len())
        .filter(|technique| are_digits(technique))?;
    let is_candidate = |word: &[u8]| word.len() == "312".len() && are_digits(word);
    let is_kept = |field: &&[u8]| !field.split(|&byte| byte == b' ').all(is_candidate);
    Some(Vec::from_iter(line.split(|&byte| byte == b':').filter(is_kept)).join(&b':'))
}

/// HTML tags and LaTeX commands become spaces, and the separators of their tables become bars and commas.
fn without_markup(line: &[u8]) -> Option<Vec<u8>> {
    let parts_row = |count: usize| count + 1 >= SMALLEST;
    let boxed = memchr::memchr_iter(b']', line).filter(|&at| line.get(at + 1) == Some(&b'['));
    let has_boxed_cells =
        line.starts_with(b"[") && parts_row(boxed.count()) && !line.contains(&b',');
    if memchr::memchr3(b'<', b'\\', b'&', line).is_none() && !has_boxed_cells {
        return None;
    }
    let is_latex = parts_row(memchr::memchr_iter(b'&', line).count());
    let (mut plain, mut rest) = (Vec::new(), line);
    while let [first, after @ ..] = rest {
        let tag = tag_length(rest).or_else(|| command_length(rest));
        match (tag.map(|length| &rest[..length]), first) {
            (Some(b"<tr>" | b"</td>"), _) => plain.push(b'|'),
            (Some(br"\n"), _) => plain.push(b'/'),
            (Some(br"\hline" | [b'\\', b'c', b'l', ..]), _) if !is_latex => plain.push(b'='),
            (Some(_), _) => plain.push(b' '),
            (None, b'&') if is_latex => plain.push(b','),
            (None, b'{' | b'}' | b'$' | b'\\') if is_latex => plain.push(b' '),
            (None, b'[') if has_boxed_cells && plain.ends_with(b"|") => {}
            (None, b'[' | b']') if has_boxed_cells => plain.push(b'|'),
            (None, _) => plain.push(*first),
        }
        rest = tag.map_or(after, |length| &rest[length..]);
    }
    Some(plain)
}

fn tag_length(text: &[u8]) -> Option<usize> {
    let [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'|', ..] = text else {
        return None;
    };
    let end = text
        .iter()
        .take(LONGEST_TAG)
        .position(|&byte| byte == b'>')?;
    // A small board fits in an attribute.
    let cells = text[..end]
        .iter()
        .filter(|byte| matches!(byte, b'.' | b'0'..=b'9'));
    (cells.count() < FEWEST_CELLS).then_some(end + 1)
}

/// `\hline`, `\begin{array}{c|c}` with its arguments, or a line ending that is written out.
fn command_length(text: &[u8]) -> Option<usize> {
    let name = text.strip_prefix(b"\\")?;
    let mut length = 1 + name.iter().take_while(|b| b.is_ascii_alphabetic()).count();
    if name.starts_with(b"n") {
        return Some(br"\n".len());
    } else if matches!(&text[1..length], b"begin" | b"end" | b"cline") {
        while text.get(length) == Some(&b'{') {
            length += text[length..]
                .iter()
                .take(LONGEST_TAG)
                .position(|&byte| byte == b'}')?
                + 1;
        }
    }
    (length > br"\n".len()).then_some(length)
}

/// The number in a label that cannot be a cell, such as `r1`, `- Row 1:` or `1:`, and the rest of the line.
pub(super) fn split_label<'a>(line: &'a [u8], notation: &Notation) -> Option<(u8, &'a [u8])> {
    let skip = |text: &'a [u8], bytes: &[u8]| {
        &text[text.iter().take_while(|byte| bytes.contains(byte)).count()..]
    };
    let text = skip(line, b" |*-\"");
    let letters = text
        .iter()
        .take_while(|b| b.is_ascii_alphabetic() || !b.is_ascii());
    let (word, rest) = text.split_at(letters.count());
    let number = skip(rest, b" _");
    let (digits, rest) = number.split_at(number.iter().take_while(|b| b.is_ascii_digit()).count());
    if !(1..=LONGEST_NUMERAL).contains(&digits.len()) {
        return None;
    }
    let ending = ROW_ENDINGS
        .iter()
        .find_map(|end| rest.strip_prefix(end.as_bytes()));
    // In the symbols `a-y`, or those that the user gives, `r` is a digit.
    let could_be_digit =
        word.len() == 1 && (notation.is_given(b'r') || notation.size > Some(2 * CLASSIC));
    let is_label = match ending.unwrap_or(rest) {
        // A time, or cells with colons between them.
        [b':', b'0'..=b'5', b'0'..=b'9'] | [b':', _, b':', ..] | [b':', _, _, b':', ..] => false,
        [b':' | b')', ..] if word.is_empty() => digits != b"0" || text.contains(&b' '),
        [next, ..] if next.is_ascii_alphabetic() => false,
        _ => {
            !could_be_digit
                && ROW_WORDS
                    .iter()
                    .any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
        }
    };
    let ([b',' | b';' | b'\t', rest @ ..] | rest) = skip(ending.unwrap_or(rest), b":)\"");
    let number = digits
        .iter()
        .fold(0, |number, digit| 10 * number + (digit - b'0'));
    is_label.then_some((number, rest))
}
