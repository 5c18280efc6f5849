//! Splitting a line into the words that a board could be made of.

use super::figures::{DATE_LENGTH, are_digits, is_id, starts_with_date};
use super::found::Lead;
use crate::Notation;
use crate::cells::{Slot, Slots, is_blank};
use crate::thresholds::{
    CLASSIC, LARGEST, LONGEST_NUMERAL, SHORTEST_WORD, SMALLEST, slips_allowed,
};

/// A longer line is taken in pieces, so that memory does not grow with it. Whole boards and rows make up each.
const MOST_TOKENS: usize = 81 * 16 * 36;

/// `1.000000` is one cell, and with more zeros it is as long as a row.
const MOST_DECIMALS: usize = CLASSIC - "1.0".len();

/// A run of letters, digits and blanks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub text: &'a [u8],
    /// What stands between it and the token before.
    pub gap: &'a [u8],
    pub class: Class,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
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

    /// Whether the punctuation before it starts something new, and is no wall between cells.
    pub fn follows_sign(&self) -> bool {
        let is_sign = |byte: &u8| matches!(byte, b':' | b'=' | b'<' | b'>' | b'%' | 0x80..);
        self.gap != b" "
            && (self.gap.iter().any(is_sign)
                || self
                    .gap
                    .windows(2)
                    .any(|pair| matches!(pair, b"//" | b"/)" | b"[[" | b"{{"))
                || closes_matrix(self.gap))
    }
}

pub(super) fn width(tokens: &[Token<'_>]) -> usize {
    tokens.iter().map(Token::width).sum()
}

pub(super) fn slots(tokens: &[Token<'_>]) -> Slots {
    let mut slots = Slots::default();
    for token in tokens {
        match token.class {
            Class::Cell(slot) => slots.push(slot, token.text),
            _ => slots.push_characters(token.text),
        }
    }
    slots
}

/// What the tokens `before` the `first` of some cells amount to.
pub(super) fn lead(before: &[Token<'_>], first: &Token<'_>) -> Lead {
    let opens = |gap: &[u8]| gap.iter().filter(|byte| b"[{".contains(byte)).count();
    match (before, first.gap) {
        ([], gap) if gap.contains(&b'%') || gap.trim_ascii_start().starts_with(b"//") => Lead::Call,
        ([], _) => Lead::Nothing,
        (_, gap) if gap.contains(&b':') => Lead::Colon,
        ([.., _], [b'[' | b'{' | b'(', ..] | [b'!', b'[', ..])
            if before.iter().all(|word| !word.follows_sign()) && opens(first.gap) <= 1 =>
        {
            Lead::Call
        }
        _ => Lead::Words,
    }
}

/// Whether `text` closes two lists, and so a matrix.
pub(super) fn closes_matrix(text: &[u8]) -> bool {
    text.iter().filter(|byte| b"]})".contains(byte)).count() > 1
}

#[inline]
pub(super) fn is_in_token(byte: u8) -> bool {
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

/// The first tokens of a tidy line, and the rest of it: nothing, unless it is very long.
pub(super) fn split<'a>(line: &'a [u8], notation: &Notation) -> (Vec<Token<'a>>, &'a [u8]) {
    let mut tokens = Vec::with_capacity(line.len().min(2 * CLASSIC));
    let mut gap_start = 0;
    let mut at = 0;
    while at < line.len() && tokens.len() < MOST_TOKENS {
        let (length, class) = match line[at..] {
            [b'-', b'>', ..] => (2, None),
            [byte, ..] if is_in_token(byte) => {
                let (length, class) = first_token(&line[at..], notation);
                (length, Some(class))
            }
            [b'"' | b'\'', ..] => empty_string_at(line, at)
                .map_or((1, None), |length| (length, Some(Class::Cell(Slot::BLANK)))),
            [0x80..=0xFF, ..] => foreign_token(&line[at..]),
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
        settle_numbers(&mut tokens, notation);
        drop_full_stops(&mut tokens, notation);
        take_in_strays(&mut tokens);
    }
    drop_bullets(&mut tokens);
    (tokens, &line[at..])
}

/// The length and the class of the token that starts the text.
fn first_token(text: &[u8], notation: &Notation) -> (usize, Class) {
    let run = |text: &[u8]| text.iter().take_while(|&&byte| is_in_token(byte)).count();
    let token = match text.split_at(run(text)) {
        (&[byte], _) => return (1, Class::Cell(Slot::of_word(&[byte], notation))),
        _ if starts_with_date(text) && text.get(DATE_LENGTH) != Some(&b'T') => {
            return (DATE_LENGTH, Class::Word);
        }
        (start @ [b'0'..=b'9', .., b'e' | b'E'], [b'+', exponent @ ..]) => {
            &text[..start.len() + 1 + run(exponent)]
        }
        (token, _) => token,
    };
    let class = class_of(token, notation);
    match sentence_break(token).filter(|_| class == Class::Word || token.len() > LARGEST.isqrt()) {
        Some(end) => (end, class_of(&token[..end], notation)),
        None => (token.len(), class),
    }
}

/// Where prose touches cells, as in `fits.534` or `179Enjoy`, since a tag or a line ending was lost.
fn sentence_break(token: &[u8]) -> Option<usize> {
    let is_small = |byte: &u8| byte.is_ascii_lowercase() && !is_blank(*byte);
    let start = token
        .windows(SHORTEST_WORD)
        .position(|word| word.iter().all(is_small))?;
    let end = start
        + token[start..]
            .iter()
            .take_while(|byte| byte.is_ascii_lowercase())
            .count();
    let stop = end
        + token[end..]
            .iter()
            .take_while(|&&byte| byte == b'.')
            .count();
    match token[..start] {
        [.., b'0'..=b'9' | b'.', b'A'..=b'Z'] => Some(start - 1),
        [] | [_] if end < stop && stop < token.len() && !token[stop..].iter().any(is_small) => {
            Some(stop).filter(|_| {
                token[stop..].len() == 1 || token[stop..].iter().any(u8::is_ascii_digit)
            })
        }
        _ => None,
    }
}

fn class_of(text: &[u8], notation: &Notation) -> Class {
    let is_one_cell = match text {
        [_] | b"-1" | b"-1.0" | [b'n' | b'N', ..] | [.., b'+', b'0', b'0' | b'1'] => true,
        [b'0'..=b'9', b'.', zeros @ ..] | [b'1' | b'2', b'0'..=b'9', b'.', zeros @ ..] => {
            (1..=MOST_DECIMALS).contains(&zeros.len()) && zeros.iter().all(|&byte| byte == b'0')
        }
        _ => false,
    };
    let slot = is_one_cell.then(|| Slot::of_word(text, notation));
    if let Some(slot) =
        slot.filter(|&slot| slot != Slot::STRAY && !text.iter().all(|&b| notation.is_given(b)))
    {
        return Class::Cell(slot);
    }
    let is_letter = |&&byte: &&u8| byte >= b'A' && !is_blank(byte) && !notation.is_given(byte);
    let (count, small) = (text.iter().filter(is_letter)).fold((0, 0), |(all, small), &byte| {
        (all + 1, small + usize::from(byte >= b'a'))
    });
    let has_cells = || text.iter().any(|byte| matches!(byte, b'.' | b'0'..=b'9'));
    if is_id(text) {
        Class::Word
    } else if count == 0 || (count <= slips_allowed(text.len()) && text.len() > LONGEST_NUMERAL) {
        Class::Cells
    } else if (small == 0 || small == count)
        && notation
            .size
            .is_none_or(|size| size > CLASSIC || text.len() >= size * size)
        && (has_cells() || text.len() > CLASSIC)
    {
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
    let mut letters = run.chars().filter(|c| c.is_alphabetic());
    match (letters.next(), letters.next()) {
        (Some(..FIRST_IDEOGRAPH), None) => (end, Some(Class::Cell(Slot::STRAY))),
        (letter, _) => (end, letter.map(|_| Class::Word)),
    }
}

/// The length of a `''` or `" "` that is an item of a list, where it stands for a blank.
fn empty_string_at(line: &[u8], at: usize) -> Option<usize> {
    let inside = usize::from(line.get(at + 1) == Some(&b' '));
    let rest = line[at + 1 + inside..].strip_prefix(&[line[at]])?;
    let before = line[..at].trim_ascii_end().last().unwrap_or(&b',');
    let after = rest.trim_ascii_start().first().unwrap_or(&b',');
    (b"[{(,".contains(before) && b"]}),".contains(after)).then_some(line.len() - at - rest.len())
}

/// `12` is two cells of a small board or one of a large one, and NumPy prints 5 as `5.`.
fn settle_numbers(tokens: &mut [Token<'_>], notation: &Notation) {
    let is_float = |token: &Token<'_>| matches!(token.text, [whole @ .., b'.'] if whole.len() <= LONGEST_NUMERAL && are_digits(whole));
    let count =
        |counts: &dyn Fn(&Token<'_>) -> bool| tokens.iter().filter(|token| counts(token)).count();
    let floats = count(&is_float);
    let are_floats = floats >= SMALLEST
        && 2 * (floats - 1) > count(&|token| token.text.iter().any(u8::is_ascii_digit));
    let [singles, pairs] = [1, LONGEST_NUMERAL].map(|width| count(&|token| token.width() == width));
    let could_be_large = singles + pairs > CLASSIC
        && notation.size.is_none_or(|size| size > CLASSIC)
        && (singles > 0 || notation.side_of(2 * pairs).is_none());
    for token in tokens {
        let number = match token.text {
            [whole @ .., _] if are_floats && is_float(token) => whole,
            [_, _] if could_be_large || notation.offset != 0 => token.text,
            _ => continue,
        };
        let slot = Slot::of_word(number, notation);
        if slot != Slot::STRAY || are_digits(number) {
            token.class = Class::Cell(slot);
        }
    }
}

/// Takes off the full stop of a sentence, after cells that have no dots of their own.
fn drop_full_stops(tokens: &mut [Token<'_>], notation: &Notation) {
    let words = tokens
        .iter()
        .take(SMALLEST)
        .filter(|token| token.is_word())
        .count();
    for at in 0..tokens.len() {
        let ([text @ .., b'.'], Class::Cells | Class::Lettered) =
            (tokens[at].text, tokens[at].class)
        else {
            continue;
        };
        let before = &tokens[at.saturating_sub(SMALLEST - 1)..at];
        let has_dots = |text: &[u8]| text.contains(&b'.');
        let ends_row = before.len() == SMALLEST - 1
            && before
                .iter()
                .all(|token| token.is_plain() && token.text.len() == text.len());
        let ends_board = notation.side_of(text.len()).is_some()
            && (words > 0 || tokens[0].class == Class::Lettered && at > 0);
        // It must not pass for the last cell of a board that is one short. No board has two kinds of blank.
        let ends_sentence = at + 1 == tokens.len() && words + usize::from(text.contains(&b'0')) > 1;
        if (ends_board
            || ends_sentence
            || (ends_row && tokens.get(at + 1).is_none_or(Token::is_word)))
            && !has_dots(text)
            && !before
                .iter()
                .any(|token| token.is_plain() && has_dots(token.text))
        {
            (tokens[at].text, tokens[at].class) = (text, class_of(text, notation));
        }
    }
}

/// A word among the items of a list of cells is a cell gone wrong, and does not end the list.
fn take_in_strays(tokens: &mut [Token<'_>]) {
    for at in 1..tokens.len().saturating_sub(1) {
        let [before, word, after] = [&tokens[at - 1], &tokens[at], &tokens[at + 1]];
        if word.is_word()
            && before.width() == 1
            && after.width() == 1
            && word.gap.contains(&b',')
            && after.gap.contains(&b',')
        {
            tokens[at].class = Class::Cell(Slot::STRAY);
        }
    }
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
