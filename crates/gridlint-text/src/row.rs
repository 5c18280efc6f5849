//! One line of a grid, in any of the ways that people draw them.

use crate::bystanders::starts_with_date;
use crate::nearly::{CLASSIC, LARGEST, LONGEST_CELL_TEXT, LONGEST_ROW_TEXT, SMALLEST, most};
use crate::slot::{BLANK, MARKS, Slot};
use crate::token::{self, Class, Token, closes_matrix};
use crate::{Notation, spaced, trim};

pub(crate) enum Line {
    Blank,
    /// Decoration that runs across a grid, or the bracket that closes a list.
    Rule,
    Row(Row),
    Other,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// A bare number that may be a label is still among them: only the whole grid can tell.
    pub slots: Vec<Slot>,
    /// The other readings, in which spaces are blanks.
    pub spaced: Vec<Vec<Slot>>,
    /// The number or letter that the row starts with, if it is set apart as a label would be.
    pub ordinal: Option<u32>,
    /// Whether a label such as `r1` was taken off.
    pub is_labelled: bool,
    /// Whether separators fix the place of each cell.
    pub is_delimited: bool,
    /// Whether too many of its slots are no cells for it to be a row by itself.
    pub is_doubtful: bool,
    /// Whether it is wrapped in a call, such as `vec![…]`, which every row may repeat.
    pub is_in_call: bool,
    /// Whether words come before it, so that it can only be a first row, or no row at all.
    pub has_lead: bool,
    pub has_words: bool,
    /// Whether its last character is a cell, so that any spaces after it may have been trimmed.
    pub is_open_ended: bool,
    /// Whether the row ends a list of lists.
    pub closes_board: bool,
}

impl Row {
    pub fn of(slots: Vec<Slot>, notation: &Notation) -> Self {
        let size = slots.len().clamp(CLASSIC, LARGEST);
        let misfits = slots.iter().filter(|s| !s.fits(size, notation)).count();
        Self {
            is_doubtful: misfits > slots.len() / SMALLEST,
            slots,
            ..Self::default()
        }
    }

    /// The mark that it consists of, if it could as well be a rule.
    pub fn drawn_with(&self) -> Option<u8> {
        let mark = self.slots.first()?.mark();
        mark.filter(|_| !self.is_labelled && self.slots.iter().all(|slot| slot.mark().is_some()))
    }

    pub fn is_empty(&self) -> bool {
        !self.is_labelled && self.slots.iter().all(|&slot| slot == Slot::Empty)
    }

    /// The numbers of cells that it can be read to have.
    pub fn widths(&self) -> impl Iterator<Item = usize> + Clone {
        [&self.slots].into_iter().chain(&self.spaced).map(Vec::len)
    }

    /// The most cells that it is likely to have.
    pub fn span(&self) -> usize {
        match self.is_delimited && self.slots.len() >= SMALLEST && !self.is_empty() {
            true => self.slots.len(),
            false => self.widths().max().unwrap_or(0),
        }
    }

    /// Whether the two could be rows of one grid, though one has a label or a slip.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_close = |width: usize| other.widths().any(|other| width.abs_diff(other) <= 1);
        self.is_doubtful == other.is_doubtful && self.widths().any(is_close)
    }

    /// Whether it is the numbers of this many columns.
    pub fn counts_up(&self, size: usize) -> bool {
        let numbers = || self.slots.iter().filter_map(|slot| slot.number());
        numbers().count() == size && numbers().is_sorted_by(|a, b| a < b)
    }
}

/// What a folded line is in a grid. Its `tokens` may be left out, and are then found if they are needed.
pub(crate) fn read(line: &[u8], tokens: &[Token<'_>], notation: &Notation) -> Line {
    let trimmed = line.trim_ascii();
    // Tabs alone may be a row of blanks.
    if trimmed.is_empty() && memchr::memchr_iter(b'\t', line).count() + 1 < SMALLEST {
        return Line::Blank;
    }
    if line.len() > LONGEST_ROW_TEXT || starts_with_date(trimmed) {
        return Line::Other;
    }
    let plain = trim::without_markup(trim::without_comment(line));
    if plain.trim_ascii().is_empty() && !trimmed.is_empty() {
        let is_rule = trimmed.ends_with(b"line");
        return if is_rule { Line::Rule } else { Line::Other };
    }
    let (text, is_labelled) = trim::without_label(&plain, notation);
    let has_no_digit = !is_labelled && !text.iter().any(u8::is_ascii_alphanumeric);
    let has_dashes = text
        .windows(2)
        .any(|w| w[0] == w[1] && MARKS.contains(&w[0]));
    let has_joints = text.iter().any(|byte| b"=+:~".contains(byte));
    let has_dots = text.contains(&BLANK);
    let is_walled = has_dots && !has_dashes && !text.contains(&b'=');
    if has_no_digit && ((has_joints && !is_walled) || (has_dashes && has_dots)) {
        return Line::Rule;
    }
    let is_drawn = has_no_digit && has_dashes;
    let as_delimited = (!is_drawn).then(|| delimited(text, notation)).flatten();
    let spaced = spaced::readings(text, notation);
    let as_written = || match !tokens.is_empty() && text == line {
        true => written(tokens, notation),
        false => written(&token::split(text, notation), notation),
    };
    let row = match as_delimited.or_else(as_written) {
        Some(row) => row,
        None if !spaced.is_empty() => Row::default(),
        None if has_no_digit => return Line::Rule,
        None => return Line::Other,
    };
    let is_title = row.is_delimited
        && matches!(row.slots[0], Slot::Stray(_))
        && row.slots[1..].iter().all(|&slot| slot == Slot::Empty);
    if is_title || (row.has_words && row.slots.len() < SMALLEST && !is_labelled) {
        return Line::Other;
    }
    Line::Row(Row {
        spaced,
        is_labelled,
        is_open_ended: text.last().is_some_and(u8::is_ascii_alphanumeric),
        closes_board: closes_matrix(&text[text.len() - closing_length(text)..]),
        ..row
    })
}

/// The length of the punctuation that ends the text.
fn closing_length(text: &[u8]) -> usize {
    let is_closing = |byte: &&u8| b"]}),; ".contains(byte);
    text.iter().rev().take_while(is_closing).count()
}

fn ordinal(word: &[u8]) -> Option<u32> {
    match word {
        [letter] if letter.is_ascii_alphabetic() => Some(u32::from(*letter)),
        _ => {
            let digits = word.strip_suffix(b".").unwrap_or(word);
            str::from_utf8(digits)
                .ok()
                .filter(|d| d.len() <= 2)?
                .parse()
                .ok()
        }
    }
}

/// A cell between each two separators, where some are empty or hold a word: CSV, Markdown, or a full drawing.
fn delimited(text: &[u8], notation: &Notation) -> Option<Row> {
    let count = |separator: &u8| memchr::memchr_iter(*separator, text).count();
    let separator = *b"|\t;,".iter().max_by_key(|separator| count(separator))?;
    if count(&separator) + 1 < SMALLEST || text.iter().any(|byte| b"[]{}=".contains(byte)) {
        return None;
    }
    let mut text = if separator == b'\t' {
        text
    } else {
        text.trim_ascii()
    };
    if separator == b'|' {
        text = text.strip_prefix(b"|").unwrap_or(text);
        text = text.strip_suffix(b"|").unwrap_or(text);
    }
    let fields: Vec<&[u8]> = text
        .split(|&byte| byte == separator)
        .map(unquoted)
        .collect();
    let is_one_cell = |field: &&[u8]| {
        let is_float =
            field.len() <= LONGEST_CELL_TEXT && field.iter().any(|byte| b".,+".contains(byte));
        match Slot::of_word(field) {
            Slot::Numeral(_) => field.len() <= 2 || is_float,
            Slot::Stray(_) => field.len() == 1 || field[0].is_ascii_alphabetic(),
            _ => true,
        }
    };
    let is_word =
        |field: &&&[u8]| field.len() > 1 && matches!(Slot::of_word(field), Slot::Stray(_));
    let words = fields
        .iter()
        .rev()
        .skip(1)
        .rev()
        .skip(1)
        .filter(is_word)
        .count();
    let has_gaps = fields.iter().any(|field| field.is_empty())
        || (1..=fields.len() / SMALLEST).contains(&words);
    (has_gaps
        && fields[ordinal(fields[0]).map_or(0, |_| 1)..]
            .iter()
            .all(is_one_cell))
    .then(|| Row {
        ordinal: ordinal(fields[0]),
        is_delimited: true,
        ..Row::of(fields.iter().map(|f| Slot::of_word(f)).collect(), notation)
    })
}

fn unquoted(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner.trim_ascii(),
        b"|" => &[],
        field => field,
    }
}

/// Every cell written out, with any spacing and punctuation, and perhaps words around.
fn written(tokens: &[Token<'_>], notation: &Notation) -> Option<Row> {
    let is_even = |tokens: &[Token<'_>]| tokens.iter().all(|t| t.width() == tokens[0].width());
    // Only the row of a large board, or one in unknown symbols, is mostly letters.
    let is_lettered = is_even(tokens)
        && (token::width(tokens) > CLASSIC || tokens.iter().all(|token| !token.is_word()))
        && tokens
            .iter()
            .all(|token| token.text.is_ascii() && !is_capitalised(token.text));
    let is_cells = |token: &Token<'_>| token.is_plain() || is_lettered;
    let mut stretches: Vec<std::ops::Range<usize>> = Vec::new();
    for (at, token) in tokens.iter().enumerate().filter(|(_, t)| is_cells(t)) {
        match stretches.last_mut() {
            Some(last) if last.end == at && !is_parted(token, tokens.get(at + 1)) => last.end += 1,
            _ => stretches.push(at..at + 1),
        }
    }
    let widest =
        (stretches.into_iter()).max_by_key(|range| token::width(&tokens[range.clone()]))?;
    let mut cells = &tokens[widest.clone()];
    let has_words = cells.len() < tokens.len();
    if has_words
        && !most(cells, |token| {
            token.width() == cells[cells.len() - 1].width()
        })
    {
        return None;
    }
    let label = ordinal(cells[0].text).filter(|_| cells.len() > 1);
    if let [first, rest @ .., last] = cells
        && label.is_some()
        && first.text == last.text
        && notation.is_likely(token::width(rest))
        && rest
            .first()
            .into_iter()
            .chain([last])
            .all(|t| t.gap.contains(&b'|'))
    {
        cells = &cells[..cells.len() - 1];
    }
    // One slot, even for a label such as `1.` or `12`.
    let slots = match cells {
        [first, rest @ ..] if label.is_some() && first.width() == 2 && rest[0].width() != 2 => {
            let class = Class::Cell(Slot::of_word(first.text));
            [
                token::slots(&[Token { class, ..*first }]),
                token::slots(rest),
            ]
            .concat()
        }
        _ => token::slots(cells),
    };
    Some(Row {
        ordinal: label,
        is_in_call: widest.start > 0 && is_call(tokens[widest.start].gap, &tokens[..widest.start]),
        has_lead: widest.start > 0,
        has_words,
        ..Row::of(slots, notation)
    })
}

/// Whether the `lead` is only a name, with brackets close behind it that open one list and no more.
fn is_call(gap: &[u8], lead: &[Token<'_>]) -> bool {
    let marks = lead.iter().flat_map(|word| word.gap).chain(gap);
    let count = |bytes: &[u8]| marks.clone().filter(|byte| bytes.contains(byte)).count();
    let opens = gap.iter().take(2).any(|byte| b"[{(".contains(byte)) && !gap.starts_with(b" ");
    opens && count(b"=:") == 0 && count(b"[{") <= count(b"]}") + 1
}

fn is_capitalised(word: &[u8]) -> bool {
    word[0].is_ascii_uppercase() && word.iter().any(|&b| b.is_ascii_lowercase() && b != b'x')
}

/// Whether the punctuation before a token starts something new, and is no wall between cells.
fn is_parted(token: &Token<'_>, next: Option<&Token<'_>>) -> bool {
    let is_bracketed = next.is_none_or(|next| next.gap.contains(&b')'));
    token.gap.starts_with(b":")
        || token
            .gap
            .iter()
            .any(|byte| b"=<>".contains(byte) || !byte.is_ascii())
        || (token.gap.contains(&b'(') && !is_bracketed)
}

/// Whether the text lists each cell's candidates: in rows of nine lists, or in 729 places.
pub fn is_pencil_marks(text: &[u8]) -> bool {
    let is_row = |line: &&[u8]| {
        let lists = line.split(|byte| !byte.is_ascii_digit());
        let lists: Vec<&[u8]> = lists.filter(|l| !l.is_empty()).take(CLASSIC + 1).collect();
        let is_rising = |list: &&[u8]| list[0] != b'0' && list.is_sorted_by(|a, b| a < b);
        lists.len() == CLASSIC && lists.iter().all(is_rising) && lists.concat().len() > CLASSIC + 1
    };
    let is_board = |line: &[u8]| {
        let is_candidate = |(&byte, digit)| byte == digit || byte == BLANK || byte == b'0';
        line.len() == CLASSIC.pow(3) && line.iter().zip((b'1'..=b'9').cycle()).all(is_candidate)
    };
    let mut lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    lines.clone().filter(is_row).count() >= CLASSIC.isqrt() || lines.any(is_board)
}
