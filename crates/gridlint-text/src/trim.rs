//! Taking off what surrounds cells: markup, emphasis, labels and remarks.

use std::borrow::Cow;

use memchr::memmem;

use crate::Notation;
use crate::fold::fold;
use crate::nearly::{CLASSIC, SMALLEST};
use crate::token::is_in_token;

/// The line in ASCII where it can be, and without the marks that only stress a cell.
pub(crate) fn tidy<'a>(line: &'a [u8], notation: &Notation) -> Cow<'a, [u8]> {
    let mut line = fold(line);
    if memchr::memchr2(b'*', b'+', &line).is_some() {
        line = without_bold(&line, notation).map_or(line, Cow::Owned);
        line = without_placed_marks(&line, notation).map_or(line, Cow::Owned);
    }
    without_candidates(&line).map_or(line, Cow::Owned)
}

/// Without Markdown's `**`, unless the line is a row or a board with its stars as blanks.
fn without_bold(line: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    let pairs: Vec<usize> = memmem::find_iter(line, b"**").collect();
    let is_edge = |at: usize| line.get(at).is_none_or(|b| !is_in_token(*b) || *b == b'.');
    let is_bold = |pair: &[usize]| {
        matches!(*pair, [open, close] if close > open + 2
            && is_edge(open.wrapping_sub(1)) && is_edge(close + 2))
    };
    let stars = memchr::memchr_iter(b'*', line).count();
    if stars == 0 || stars != 2 * pairs.len() || !pairs.chunks(2).all(is_bold) {
        return None;
    }
    let words = line.split(|&byte| !is_in_token(byte)).map(<[u8]>::len);
    let mut words = words.filter(|&length| length > 0);
    let (total, first) = (words.clone().sum::<usize>(), words.next());
    let is_board = |cells| {
        notation
            .side_of(cells)
            .is_some_and(|s| notation.is_likely(s))
    };
    let is_cells =
        words.all(|length| Some(length) == first) && (notation.is_likely(total) || is_board(total));
    (!is_cells).then(|| line.iter().copied().filter(|&byte| byte != b'*').collect())
}

/// Without the `+` that HoDoKu puts before a digit that is placed, and was not given.
fn without_placed_marks(line: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    let is_part = |byte: &u8| matches!(byte, b'0'..=b'9' | b'.' | b'+');
    let mut plain = Vec::with_capacity(line.len());
    for run in line.chunk_by(|a, b| is_part(a) == is_part(b)) {
        let marks = memchr::memchr_iter(b'+', run);
        let is_board = marks
            .clone()
            .all(|at| matches!(run.get(at + 1), Some(b'1'..=b'9')))
            && notation.side_of(run.len() - marks.count()).is_some();
        plain.extend(run.iter().filter(|&&byte| !is_board || byte != b'+'));
    }
    (plain.len() < line.len()).then_some(plain)
}

/// Without the lists that follow the board in a line of HoDoKu's library: `:0100:3:board:312 415:`.
fn without_candidates(line: &[u8]) -> Option<Vec<u8>> {
    const FIELDS_TO_BOARD: usize = 4;
    let fields = || line.split(|&byte| byte == b':');
    let technique = line.strip_prefix(b":")?.first_chunk::<4>()?;
    // A digit, a row and a column.
    let is_candidate = |word: &[u8]| word.len() == 3 && word.iter().all(u8::is_ascii_digit);
    let is_kept = |(at, field): &(usize, &[u8])| {
        *at < FIELDS_TO_BOARD || !field.split(|&byte| byte == b' ').all(is_candidate)
    };
    let kept: Vec<&[u8]> = fields()
        .enumerate()
        .filter(is_kept)
        .map(|(_, field)| field)
        .collect();
    technique
        .iter()
        .all(u8::is_ascii_digit)
        .then(|| kept.join(&b':'))
}

/// HTML tags and LaTeX commands become spaces, and the separators of their tables become bars.
pub(crate) fn without_markup(line: &[u8]) -> Cow<'_, [u8]> {
    let parts_row = |count: usize| count + 1 >= SMALLEST;
    let boxed_cells = line.windows(2).filter(|pair| pair == b"][");
    let has_boxed_cells = parts_row(boxed_cells.count()) && !line.contains(&b',');
    if memchr::memchr3(b'<', b'\\', b'&', line).is_none() && !has_boxed_cells {
        return Cow::Borrowed(line);
    }
    let is_latex = parts_row(memchr::memchr_iter(b'&', line).count());
    let (mut plain, mut rest) = (Vec::new(), line);
    while let [first, after @ ..] = rest {
        let tag = tag_length(rest).or_else(|| command_length(rest));
        match (tag.map(|length| &rest[..length]), first) {
            (Some(b"<tr>" | b"</td>"), _) => plain.push(b'|'),
            (Some(_), _) => plain.push(b' '),
            (None, b'&') if is_latex => plain.push(b','),
            (None, b'{' | b'}' | b'$' | b'\\') if is_latex => plain.push(b' '),
            (None, b'[') if has_boxed_cells && plain.ends_with(b"|") => {}
            (None, b'[' | b']') if has_boxed_cells => plain.push(b'|'),
            (None, _) => plain.push(*first),
        }
        rest = tag.map_or(after, |length| &rest[length..]);
    }
    Cow::Owned(plain)
}

pub(crate) fn tag_length(text: &[u8]) -> Option<usize> {
    /// Room for a class or two. A `<` that is not closed by then is no tag.
    const LONGEST_TAG: usize = 60;
    let [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'|', ..] = text else {
        return None;
    };
    let end = text.iter().take(LONGEST_TAG).position(|&byte| byte == b'>');
    end.map(|end| end + 1)
}

/// `\hline`, or `\begin{array}{c|c}` with its arguments.
fn command_length(text: &[u8]) -> Option<usize> {
    let name = text.strip_prefix(b"\\")?;
    let mut length = 1 + name.iter().take_while(|b| b.is_ascii_alphabetic()).count();
    if matches!(&text[1..length], b"begin" | b"end" | b"cline") {
        while text.get(length) == Some(&b'{') {
            length += text[length..].iter().position(|&byte| byte == b'}')? + 1;
        }
    }
    (length > 2).then_some(length)
}

pub(crate) fn without_comment(line: &[u8]) -> &[u8] {
    if memchr::memchr2(b'#', b'/', line).is_none() {
        return line;
    }
    let start = |mark: &[u8]| line.windows(mark.len()).position(|text| text == mark);
    let has_one_hash = memchr::memchr_iter(b'#', line).count() == 1;
    let hash = || start(b" #").filter(|_| has_one_hash && !line.trim_ascii().starts_with(b"#"));
    &line[..start(b" //").or_else(hash).unwrap_or(line.len())]
}

/// Takes off a label that cannot be a cell: `r1`, `- Row 1:`, `1:`.
pub(crate) fn without_label<'a>(line: &'a [u8], notation: &Notation) -> (&'a [u8], bool) {
    let skip = |text: &'a [u8], bytes: &[u8]| {
        &text[text.iter().take_while(|byte| bytes.contains(byte)).count()..]
    };
    let text = skip(line, b" |*-\"");
    let letters = text.iter().take_while(|b| b.is_ascii_alphabetic()).count();
    let (word, rest) = text.split_at(letters);
    let number = skip(rest, b" _");
    let rest = skip(number, b"0123456789");
    let names = [&b"r"[..], b"row", b"line"];
    // In the symbols `a-y`, or those that the user gives, `r` is a digit.
    let could_be_digit = notation.is_given(b'r') || notation.size > Some(2 * CLASSIC);
    let is_label = match rest {
        [b':' | b')', ..] if word.is_empty() => !text.starts_with(b"0") || text.contains(&b' '),
        _ => names.iter().any(|name| word.eq_ignore_ascii_case(name)) && !could_be_digit,
    };
    let is_time = matches!(
        rest,
        [b':', b'0'..=b'5', b'0'..=b'9'] | [b':', _, _, b':', ..]
    );
    if !is_label || is_time || !(1..=2).contains(&(number.len() - rest.len())) {
        return (line, false);
    }
    match skip(rest, b":)\"") {
        [b',' | b';' | b'\t', rest @ ..] | rest => (rest, true),
    }
}
