//! Splitting a line into the words that a board could be made of.

use std::ops::Range;

use super::Alphabet;

/// A run of letters, digits and blanks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    start: u32,
    end: u32,
    /// The cells that it would fill: its length, or 1 for a word such as `None` or `12`.
    width: u32,
    /// The characters that are no cell.
    strays: u32,
}

impl Token {
    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn width(self) -> usize {
        self.width as usize
    }

    pub fn strays(self) -> usize {
        self.strays as usize
    }

    pub fn text(self, line: &[u8]) -> &[u8] {
        &line[self.start()..self.end()]
    }

    /// Whether it is cells, give or take a slip.
    pub fn is_cells(self) -> bool {
        self.strays <= self.width / 8
    }

    /// Each of its cells, or the text that stands in place of one.
    pub fn cells<'a>(
        self,
        line: &'a [u8],
        alphabet: &'a Alphabet,
    ) -> impl Iterator<Item = Result<u8, &'a [u8]>> {
        let text = self.text(line);
        let step = if self.width == 1 { text.len() } else { 1 };
        text.chunks(step).map(move |part| {
            let cell = match (self.width, part[0]) {
                (1, b'"' | b'\'') => alphabet.word(b""),
                (1, _) => alphabet.word(part),
                (_, byte) => alphabet.symbol(byte),
            };
            cell.ok_or(part)
        })
    }
}

/// Replaces `tokens` with those of `line`, which is folded and shorter than 4 GiB.
pub(super) fn split(line: &[u8], alphabet: &Alphabet, tokens: &mut Vec<Token>) {
    let in_token = |byte: u8| byte.is_ascii_alphanumeric() || alphabet.symbol(byte).is_some();
    tokens.clear();
    let mut at = 0;
    while at < line.len() {
        let mut start = at;
        let (end, width, strays);
        if in_token(line[at]) {
            let whole = line[at..].get(..alphabet.cell_count());
            if whole.is_some_and(|whole| alphabet.is_plain_board(whole)) {
                at += alphabet.cell_count();
            }
            let mut others = 0;
            while at < line.len() && in_token(line[at]) {
                others += u32::from(alphabet.symbol(line[at]).is_none());
                at += 1;
            }
            // The exponent of `1.000e+00`, as NumPy writes a cell.
            if line[at - 1] == b'e'
                && matches!(line[at..], [b'+', b'0', b'0'..=b'1', ..])
                && line[start].is_ascii_digit()
            {
                at += 3;
            }
            let scanned = at;
            (start, at) = without_punctuation(line, start..at, tokens, alphabet);
            let text = &line[start..at];
            let is_word = match text {
                [_, _] => alphabet.has_long_numbers(),
                [b'n' | b'N', ..] | [.., b'+', _, _] => true,
                [_, b'.', zeros @ ..] | [_, _, b'.', zeros @ ..] => {
                    (1..7).contains(&zeros.len()) && zeros.iter().all(|&byte| byte == b'0')
                }
                _ => false,
            };
            (width, strays) = match text.len() {
                1 => (1, u32::from(alphabet.word(text).is_none())),
                _ if is_word && alphabet.word(text).is_some() => (1, 0),
                length => (length as u32, others),
            };
            end = std::mem::replace(&mut at, scanned);
        } else if let Some(length) = empty_string_at(line, at) {
            at += length;
            (end, width, strays) = (at, 1, 0);
        } else {
            // A written-out `\n` parts rows, and its letter belongs to neither.
            at += if line[at..].starts_with(br"\n") { 2 } else { 1 };
            continue;
        }
        let (start, end) = (start as u32, end as u32);
        tokens.push(Token {
            start,
            end,
            width,
            strays,
        });
    }
    // NumPy prints whole floats as `5. 3. 0.`.
    let is_float = |token: &Token| {
        matches!(
            token.text(line),
            [b'0'..=b'9', b'.'] | [b'1' | b'2', b'0'..=b'9', b'.']
        )
    };
    let numbers = || tokens.iter().filter(|token| token.strays == 0);
    if tokens.len() >= alphabet.size
        && numbers().all(is_float)
        && (alphabet.size > 6 || line.contains(&b'['))
    {
        for token in tokens.iter_mut().filter(|token| token.strays == 0) {
            (token.end, token.width) = (token.end - 1, 1);
        }
    }
}

/// Takes off Markdown's `**` and a sentence's full stop, where they cannot be blanks.
fn without_punctuation(
    line: &[u8],
    token: Range<usize>,
    before: &[Token],
    alphabet: &Alphabet,
) -> (usize, usize) {
    let Range { start, mut end } = token;
    if !matches!(line[end - 1], b'.' | b'*') {
        return (start, end);
    }
    let fits = |length: usize| {
        let is_alike = |token: &Token| token.is_cells() && token.width() == length;
        let continues_run = before.len() > 3 && before[before.len() - 3..].iter().all(is_alike);
        length == alphabet.cell_count() || continues_run
    };
    let is_bold = |text: &[u8]| matches!(text, [b'*', b'*', inner @ .., b'*', b'*'] if !inner.is_empty() && !inner.contains(&b'*'));
    let text = &line[start..end - 1];
    let ends_sentence = || {
        let has_word = before.first().is_some_and(|first| !first.is_cells());
        let last_has_dot = before
            .last()
            .is_some_and(|last| last.text(line).contains(&b'.'));
        has_word && !last_has_dot && !text.contains(&b'.') && (fits(text.len()) || is_bold(text))
    };
    if line[end - 1] == b'.' && ends_sentence() {
        end -= 1;
    }
    // The bold may have started at an earlier word.
    if let [text @ .., b'*', b'*'] = &line[start..end]
        && text.len() == alphabet.cell_count()
        && !text.contains(&b'*')
        && before
            .iter()
            .rev()
            .take(32)
            .any(|token| token.text(line).starts_with(b"**"))
    {
        return (start, end - 2);
    }
    let inner = (end - start).saturating_sub(4);
    let is_one_cell = inner == 1 && !alphabet.size.is_multiple_of(5);
    match is_bold(&line[start..end]) && (fits(inner) || is_one_cell) {
        true => (start + 2, end - 2),
        false => (start, end),
    }
}

/// The length of a `''` or `" "` that is an item of a list, where it stands for a blank.
fn empty_string_at(line: &[u8], at: usize) -> Option<usize> {
    let length = match line[at..] {
        [a @ (b'"' | b'\''), b, ..] if a == b => 2,
        [a @ (b'"' | b'\''), b' ', b, ..] if a == b => 3,
        _ => return None,
    };
    let before = line[..at].trim_ascii_end().last()?;
    let after = line[at + length..].trim_ascii_start().first()?;
    (b"[{(,".contains(before) && b"]}),".contains(after)).then_some(length)
}
