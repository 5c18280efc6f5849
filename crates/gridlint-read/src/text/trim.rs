//! Taking off what surrounds a row's cells: markup, list syntax, labels, bullets and remarks.

use std::borrow::Cow;

use super::Alphabet;

/// HTML tags and LaTeX commands become spaces, and the separators of their tables become bars.
pub(super) fn without_markup(line: &[u8], size: usize) -> Cow<'_, [u8]> {
    let has_boxed_cells =
        memchr::memmem::find_iter(line, b"][").count() + 1 >= size && !line.contains(&b',');
    if memchr::memchr3(b'<', b'\\', b'&', line).is_none() && !has_boxed_cells {
        return Cow::Borrowed(line);
    }
    let is_latex = memchr::memchr_iter(b'&', line).count() + 1 >= size;
    let (mut plain, mut rest) = (Vec::new(), line);
    while let [first, after @ ..] = rest {
        let tag = tag_length(rest).or_else(|| command_length(rest));
        match (tag.map(|length| &rest[..length]), first) {
            (Some(b"<tr>" | b"</td>"), _) => plain.push(b'|'),
            (Some(_), _) => plain.push(b' '),
            (None, b'&') if is_latex => plain.push(b','),
            (None, b'{' | b'}' | b'$' | b'\\') if is_latex => plain.push(b' '),
            (None, b'[' | b']') if has_boxed_cells => plain.push(b'|'),
            (None, _) => plain.push(*first),
        }
        rest = tag.map_or(after, |length| &rest[length..]);
    }
    Cow::Owned(plain)
}

fn tag_length(text: &[u8]) -> Option<usize> {
    let [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'|', ..] = text else {
        return None;
    };
    text.iter()
        .take(60)
        .position(|&byte| byte == b'>')
        .map(|end| end + 1)
}

/// `\hline`, or `\begin{array}{c|c}` with its arguments.
fn command_length(text: &[u8]) -> Option<usize> {
    let name = text.strip_prefix(b"\\")?;
    let mut length = 1 + name
        .iter()
        .take_while(|byte| byte.is_ascii_alphabetic())
        .count();
    if matches!(&text[1..length], b"begin" | b"end" | b"cline") {
        while text.get(length) == Some(&b'{') {
            length += text[length..].iter().position(|&byte| byte == b'}')? + 1;
        }
    }
    (length > 2).then_some(length)
}

pub(super) fn without_comment(line: &[u8]) -> &[u8] {
    let start = |mark: &[u8]| memchr::memmem::find(line, mark);
    let hash = start(b" #").filter(|_| !line.trim_ascii().starts_with(b"#"));
    &line[..start(b" //").or(hash).unwrap_or(line.len())]
}

/// Takes off `int board[9][9] = {{` and `}},`, and says whether that closed two lists.
pub(super) fn without_list_syntax(line: &[u8], size: usize) -> (&[u8], bool) {
    let (is_open, is_close) = (|b: &u8| b"[{(".contains(b), |b: &u8| b"]})".contains(b));
    let assigned = line
        .iter()
        .position(|&byte| byte == b'=')
        .filter(|&at| line[at..].iter().any(is_open));
    let list = &line[assigned.unwrap_or(0)..];
    let Some(close) = list.iter().position(is_close) else {
        return (line, false);
    };
    let Some(open) = list[..close].iter().rposition(is_open) else {
        return (line, false);
    };
    let (inside, after) = (&list[open + 1..close], &list[close..]);
    // Brackets around less than a row mark a cell, or hold a remark.
    let is_row = inside
        .iter()
        .filter(|byte| !byte.is_ascii_lowercase() && **byte != b' ')
        .count()
        >= size;
    if !is_row || list.contains(&b'|') || after.iter().any(is_open) {
        return (line, false);
    }
    (
        inside,
        after.iter().filter(|byte| is_close(byte)).count() > 1,
    )
}

/// Takes off a label that cannot be a cell: `r1`, `**Row 1:**`, `1:`.
pub(super) fn without_label<'a>(line: &'a [u8], alphabet: &Alphabet) -> (&'a [u8], bool) {
    let skip = |text: &'a [u8], bytes: &[u8]| {
        &text[text.iter().take_while(|byte| bytes.contains(byte)).count()..]
    };
    let text = skip(line, b" |*-\"");
    let letters = text.iter().take_while(|b| b.is_ascii_alphabetic()).count();
    let (word, rest) = text.split_at(letters);
    let number = skip(rest, b" _");
    let rest = skip(number, b"0123456789");
    let names_row = [&b"r"[..], b"row", b"line"]
        .iter()
        .any(|name| word.eq_ignore_ascii_case(name));
    let is_label = match rest {
        [b':' | b')', ..] if word.is_empty() => true,
        _ => names_row && alphabet.symbol(b'r').is_none(),
    };
    if !is_label || !(1..=2).contains(&(number.len() - rest.len())) {
        return (line, false);
    }
    let is_bold = line[..line.len() - text.len()].ends_with(b"**");
    let rest = if is_bold {
        skip(skip(rest, b":"), b"*")
    } else {
        rest
    };
    match skip(rest, b":)\"") {
        [b',' | b';' | b'\t', rest @ ..] | rest => (rest, true),
    }
}

/// Takes off `- ` or `* `, if the mark is no blank in this file and no wall in this row.
pub(super) fn without_bullet<'a>(line: &'a [u8], alphabet: &Alphabet) -> &'a [u8] {
    match line.trim_ascii_start() {
        [mark, b' ', rest @ ..] if alphabet.is_rule(&[*mark]) && !rest.contains(mark) => rest,
        _ => line,
    }
}

/// Takes off bold marks or a full stop, where they cannot be blanks.
pub(super) fn without_emphasis<'a>(line: &'a [u8], alphabet: &Alphabet) -> &'a [u8] {
    let mut text = line.trim_ascii();
    if let [b'*', b'*', inner @ .., b'*', b'*'] = text
        && alphabet.is_rule(b"*")
    {
        text = inner;
    }
    match text {
        [rest @ .., b'.']
            if rest.contains(&b' ') && !rest.contains(&b'.') && !rest.ends_with(b" ") =>
        {
            rest
        }
        _ => text,
    }
}
