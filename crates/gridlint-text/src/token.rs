//! Splitting a line into the words that a board could be made of.

use crate::Notation;
use crate::bystanders::is_id;
use crate::nearly::{CLASSIC, SMALLEST, WIDEST_ROW, slips_allowed};
use crate::slot::{BLANK, Slot, is_blank};

/// A run of letters, digits and blanks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub text: &'a [u8],
    /// What stands between it and the token before.
    pub gap: &'a [u8],
    pub class: Class,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// It stands for one cell: `7`, `12`, `-1`, `7.0`, `None`.
    Cell(Slot),
    /// A cell a character, give or take a slip.
    Cells,
    /// The cells of a large board, or else an id.
    Lettered,
    Word,
}

impl Token<'_> {
    /// The cells that it would fill.
    pub fn width(&self) -> usize {
        match self.class {
            Class::Cell(_) => 1,
            _ => self.text.len(),
        }
    }

    pub fn is_word(&self) -> bool {
        self.class == Class::Word
    }

    /// Whether it could be cells of a classic board.
    pub fn is_plain(&self) -> bool {
        matches!(self.class, Class::Cell(_) | Class::Cells)
    }

    /// Whether a row has just ended.
    pub fn follows_closer(&self) -> bool {
        self.gap.iter().any(|byte| b"])}/;\\".contains(byte))
    }
}

pub(crate) fn width(tokens: &[Token<'_>]) -> usize {
    tokens.iter().map(Token::width).sum()
}

pub(crate) fn slots(tokens: &[Token<'_>]) -> Vec<Slot> {
    let mut slots = Vec::with_capacity(width(tokens));
    for token in tokens {
        match token.class {
            Class::Cell(slot) => slots.push(slot),
            _ => slots.extend(token.text.iter().map(|&byte| Slot::Symbol(byte))),
        }
    }
    slots
}

/// Whether `text` closes two lists, and so a matrix.
pub(crate) fn closes_matrix(text: &[u8]) -> bool {
    text.iter().filter(|byte| b"]})".contains(byte)).count() > 1
}

/// The tokens of a line that has been folded.
pub(crate) fn split<'a>(line: &'a [u8], notation: &Notation) -> Vec<Token<'a>> {
    let (mut tokens, mut gap_start, mut at) =
        (Vec::with_capacity(WIDEST_ROW.min(line.len())), 0, 0);
    while let Some(&byte) = line.get(at) {
        let (length, class) = match byte {
            _ if is_in_token(byte) => {
                let length = token_length(&line[at..]);
                (length, Some(class_of(&line[at..][..length], notation)))
            }
            b'"' | b'\'' => match empty_string_at(line, at) {
                Some(length) => (length, Some(Class::Cell(Slot::Symbol(BLANK)))),
                None => (1, None),
            },
            // A written-out `\n` parts rows, and its letter belongs to neither.
            b'\\' if line[at..].starts_with(br"\n") => (2, None),
            0x80.. => foreign_token(&line[at..]),
            _ => (1, None),
        };
        if let Some(class) = class {
            let (text, gap) = (&line[at..][..length], &line[gap_start..at]);
            tokens.push(Token { text, gap, class });
            gap_start = at + length;
        }
        at += length;
    }
    if tokens.iter().any(|token| token.text.len() > 1) {
        drop_full_stop(&mut tokens, notation);
        settle_numbers(&mut tokens, notation);
        take_in_strays(&mut tokens);
    }
    drop_bullets(&mut tokens);
    tokens
}

#[inline]
pub(crate) fn is_in_token(byte: u8) -> bool {
    /// A table, since a branch on whether a cell is a digit, a letter or a blank would be mispredicted.
    const IS_IN_TOKEN: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || is_blank(byte);
            byte += 1;
        }
        table
    };
    IS_IN_TOKEN[usize::from(byte)]
}

fn token_length(text: &[u8]) -> usize {
    let run = |text: &[u8]| text.iter().take_while(|&&byte| is_in_token(byte)).count();
    let length = run(text);
    match text.split_at(length) {
        ([b'0'..=b'9', .., b'e' | b'E'], [b'+', exponent @ ..]) => length + 1 + run(exponent),
        _ => length,
    }
}

fn class_of(text: &[u8], notation: &Notation) -> Class {
    let is_one_cell = match text {
        [_] => return Class::Cell(Slot::of_word(text)),
        _ if notation.plain_size(text).is_some() => return Class::Cells,
        _ if is_id(text) => return Class::Word,
        b"-1" | b"-1.0" | [b'n' | b'N', ..] | [.., b'+', b'0', b'0' | b'1'] => true,
        [b'0'..=b'9', b'.', zeros @ ..] | [b'1' | b'2', b'0'..=b'9', b'.', zeros @ ..] => {
            (1..CLASSIC - 2).contains(&zeros.len()) && zeros.iter().all(|&byte| byte == b'0')
        }
        _ => false,
    };
    match is_one_cell.then(|| Slot::of_word(text)) {
        None | Some(Slot::Stray(_)) => {}
        Some(_) if text.iter().all(|&b| notation.is_given(b)) => {}
        Some(slot) => return Class::Cell(slot),
    }
    let is_letter = |&&byte: &&u8| byte >= b'A' && !is_blank(byte) && !notation.is_given(byte);
    let letters = || text.iter().filter(is_letter);
    let count = letters().count();
    let is_one_case =
        letters().all(u8::is_ascii_uppercase) || letters().all(u8::is_ascii_lowercase);
    let has_cells = text
        .iter()
        .any(|&byte| byte.is_ascii_digit() || byte == BLANK);
    if count == 0 || (count <= slips_allowed(text.len()) && text.len() > 2) {
        Class::Cells
    } else if is_one_case && (has_cells || text.len() > CLASSIC) {
        Class::Lettered
    } else {
        Class::Word
    }
}

/// Letters past ASCII are a word, but for one that may have been typed for a digit, as `О` for 0.
fn foreign_token(text: &[u8]) -> (usize, Option<Class>) {
    const FIRST_IDEOGRAPH: char = '\u{2E80}';
    let end = text.iter().position(u8::is_ascii).unwrap_or(text.len());
    let run = String::from_utf8_lossy(&text[..end]);
    let class = match run
        .chars()
        .filter(|c| c.is_alphabetic())
        .collect::<Vec<_>>()[..]
    {
        [] => None,
        [letter] if letter < FIRST_IDEOGRAPH => Some(Class::Cell(Slot::stray(&text[..end]))),
        _ => Some(Class::Word),
    };
    (end, class)
}

/// The length of a `''` or `" "` that is an item of a list, where it stands for a blank.
fn empty_string_at(line: &[u8], at: usize) -> Option<usize> {
    let length = match line[at..] {
        [a, b, ..] if a == b => 2,
        [a, b' ', b, ..] if a == b => 3,
        _ => return None,
    };
    let before = line[..at].trim_ascii_end().last().unwrap_or(&b',');
    let after = line[at + length..].trim_ascii_start().first();
    (b"[{(,".contains(before) && b"]}),".contains(after.unwrap_or(&b','))).then_some(length)
}

/// Takes off the bullets before a list, a string or a row in one piece, lest they fill a short row.
fn drop_bullets(tokens: &mut Vec<Token<'_>>) {
    let is_bullet =
        |token: &&Token<'_>| matches!(token.text, b"-" | b"*") && token.gap.trim_ascii().is_empty();
    let count = tokens.iter().take_while(is_bullet).count();
    let is_item = match &tokens[count..] {
        [first, ..] if matches!(first.gap, [b' ', .., b'[' | b'{' | b'(' | b'"' | b'\'']) => true,
        [only] => only.width() + 1 >= SMALLEST,
        _ => false,
    };
    tokens.drain(..if is_item { count } else { 0 });
}

/// Takes off the full stop of a sentence, after cells that have no dots of their own.
fn drop_full_stop(tokens: &mut [Token<'_>], notation: &Notation) {
    for at in 1..tokens.len() {
        let Some(text) = tokens[at].text.strip_suffix(b".").filter(|t| !t.is_empty()) else {
            continue;
        };
        let before = &tokens[at.saturating_sub(SMALLEST - 1)..at];
        let has_dots = text.contains(&BLANK) || before.iter().any(|t| t.text.contains(&BLANK));
        let is_alike = |token: &Token<'_>| token.is_plain() && token.text.len() == text.len();
        let is_spare = notation.side_of(text.len()).is_some() && !tokens[0].is_plain()
            || before.len() == SMALLEST - 1
                && before.iter().all(is_alike)
                && tokens.get(at + 1).is_none_or(Token::is_word);
        // It must not pass for the last cell of a board that is one short.
        let ends_sentence = at + 1 == tokens.len()
            && tokens.iter().take(SMALLEST).filter(|t| t.is_word()).count() > 1;
        if (is_spare || ends_sentence) && !has_dots {
            (tokens[at].text, tokens[at].class) = (text, class_of(text, notation));
        }
    }
}

/// A word among the items of a list of cells is a cell gone wrong, and does not end the list.
fn take_in_strays(tokens: &mut [Token<'_>]) {
    for at in 1..tokens.len().saturating_sub(1) {
        let [before, word, after] = [at - 1, at, at + 1].map(|at| tokens[at]);
        let is_item = word.gap.contains(&b',') && after.gap.contains(&b',');
        if word.is_word() && is_item && before.width() == 1 && after.width() == 1 {
            tokens[at].class = Class::Cell(Slot::stray(word.text));
        }
    }
}

/// `12` is two cells of a small board or one of a large one, and NumPy prints 5 as `5.`.
fn settle_numbers(tokens: &mut [Token<'_>], notation: &Notation) {
    fn as_float<'t>(token: &Token<'t>) -> Option<&'t [u8]> {
        let digits = token.text.strip_suffix(b".")?;
        let is_number = matches!(Slot::of_word(digits), Slot::Numeral(_));
        (is_number && digits.len() <= 2).then_some(digits)
    }
    let is_number = |token: &&Token<'_>| token.text.iter().any(u8::is_ascii_digit);
    let floats = tokens.iter().filter_map(as_float).count();
    let are_floats = floats >= SMALLEST && 2 * floats > tokens.iter().filter(is_number).count() + 2;
    let singles = tokens.iter().filter(|token| token.width() == 1).count();
    let pairs = tokens.iter().filter(|token| token.width() == 2).count();
    let could_be_large = singles + pairs > CLASSIC
        && notation.size.is_none_or(|size| size > CLASSIC)
        && (singles > 0 || notation.side_of(2 * pairs).is_none());
    let are_numbers = could_be_large || notation.offset != 0;
    for token in tokens {
        let number = match as_float(token).filter(|_| are_floats) {
            None if are_numbers && token.text.len() == 2 => token.text,
            digits => digits.unwrap_or_default(),
        };
        if let slot @ (Slot::Numeral(_) | Slot::Symbol(_)) = Slot::of_word(number) {
            token.class = Class::Cell(slot);
        }
    }
}
