//! One line of a grid, in any of the ways that people draw them.

use super::figures::{are_digits, starts_with_date};
use super::found::{Lead, Medium};
use super::spaced;
use super::token::{self, Class, Token, closes_matrix};
use crate::Notation;
use crate::cells::{Slot, Slots, is_mark};
use crate::thresholds::{CLASSIC, LARGEST, LONGEST_NUMERAL, LONGEST_ROW_TEXT, SMALLEST, most};

/// What a line is in a grid.
pub(super) enum Line {
    Blank,
    /// Decoration that runs across a grid, or the bracket that closes a list.
    Rule,
    Row(Box<Row>),
    Other,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// A bare number that may be a label is still among them: only the whole grid can tell.
    pub slots: Slots,
    /// The other readings, in which spaces are blanks.
    pub spaced: Vec<Slots>,
    pub lead: Lead,
    pub tail: Tail,
    /// Whether too many of its slots are no cells for it to be a row by itself.
    pub is_doubtful: bool,
}

/// How a row's line ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tail {
    #[default]
    Other,
    /// In a digit, so that any spaces after it may have been trimmed.
    Digit,
    Words,
    /// In the brackets that close a list of lists.
    Closers,
}

impl Row {
    pub fn of(slots: Slots, notation: &Notation) -> Self {
        let misfits = slots.misfit_count(slots.len().clamp(CLASSIC, LARGEST), notation);
        Self {
            is_doubtful: misfits > slots.len() / SMALLEST,
            slots,
            ..Self::default()
        }
    }

    pub fn is_labelled(&self) -> bool {
        matches!(self.lead, Lead::Label(_))
    }

    pub fn has_words(&self) -> bool {
        self.lead >= Lead::Call || self.tail == Tail::Words
    }

    /// Whether it has words, and is too short or too long to be a row of this size with a slip.
    pub fn is_title_for(&self, size: usize) -> bool {
        self.has_words() && self.widths().all(|width| width.abs_diff(size) > 1)
    }

    /// The number or the letter that it starts with, if that could be a label.
    pub fn ordinal(&self) -> Option<u8> {
        let first = *self.slots.first()?;
        let numeral = first.number().filter(|_| !first.0.is_ascii());
        numeral.or(first.0.is_ascii_alphabetic().then_some(first.0))
    }

    /// The mark that it consists of, if it could as well be a rule.
    pub fn drawn_with(&self) -> Option<Slot> {
        let is_drawn = !self.is_labelled() && self.slots.iter().all(|slot| is_mark(slot.0));
        self.slots.first().copied().filter(|_| is_drawn)
    }

    pub fn is_empty(&self) -> bool {
        !self.is_labelled() && self.slots.iter().all(|&slot| slot == Slot::EMPTY)
    }

    /// Whether separators fix the place of each cell, and some have nothing between them.
    pub fn is_delimited(&self) -> bool {
        self.slots.contains(&Slot::EMPTY)
    }

    /// The numbers of cells that it can be read to have.
    pub fn widths(&self) -> impl Iterator<Item = usize> + Clone {
        [&self.slots]
            .into_iter()
            .chain(&self.spaced)
            .map(|slots| slots.len())
    }

    /// The most cells that it is likely to have.
    pub fn span(&self) -> usize {
        match self.is_delimited() && !self.is_empty() {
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
        // Past 9, they may go on in letters.
        let letter = |slot: &Slot| (size > CLASSIC && slot.is_filled()).then_some(slot.0);
        let numbers = || {
            self.slots
                .iter()
                .filter_map(|slot| slot.number().or(letter(slot)))
        };
        numbers().count() == size && numbers().is_sorted_by(|a, b| a < b)
    }
}

/// What a tidy line with these `tokens` is, once any `label` is off it.
pub(super) fn read(
    text: &[u8],
    label: Option<u8>,
    tokens: &[Token<'_>],
    notation: &Notation,
    medium: Medium,
) -> Line {
    let is_sentence = medium == Medium::Reply
        && matches!(tokens, [first, .., last] if first.is_word() && last.is_word() && !last.gap.contains(&b')'));
    // The name of a variable may be one letter, as a cell is.
    let is_assignment =
        matches!(tokens, [name] if name.text[0].is_ascii_alphabetic()) && text.contains(&b'=');
    // Tabs alone may be a row of blanks.
    if text.trim_ascii() == b"```"
        || text.trim_ascii().is_empty() && memchr::memchr_iter(b'\t', text).count() + 1 < SMALLEST
    {
        return label.map_or(Line::Blank, |_| Line::Other);
    } else if is_sentence
        || is_assignment
        || text.len() > LONGEST_ROW_TEXT
        || starts_with_date(text.trim_ascii())
    {
        return Line::Other;
    }
    let has_no_digit = label.is_none() && !text.iter().any(u8::is_ascii_alphanumeric);
    let is_drawn = has_no_digit
        && text
            .windows(2)
            .any(|pair| pair[0] == pair[1] && is_mark(pair[0]));
    let has = |bytes: &[u8]| text.iter().any(|byte| bytes.contains(byte));
    // Among dots, a colon or a plus is a wall between blanks.
    if has_no_digit && (has(b"=") || if has(b".") { is_drawn } else { has(b"+:~") }) {
        return Line::Rule;
    }
    let spaced = spaced::readings(text, notation);
    let row = (!is_drawn).then(|| delimited(text, notation)).flatten();
    let mut row = match row.or_else(|| written(tokens, notation, medium)) {
        Some(row) => row,
        None if !spaced.is_empty() => Row::default(),
        None if has_no_digit => return Line::Rule,
        None => return Line::Other,
    };
    row.lead = label
        .filter(|_| row.lead < Lead::Words)
        .map_or(row.lead, Lead::Label);
    let is_title = row.slots.first() == Some(&Slot::STRAY)
        && row.slots.digit_count() == 1
        && row.is_delimited();
    if has_no_digit
        && medium == Medium::Reply
        && spaced.is_empty()
        && Some(row.slots.len()) < notation.size
    {
        return Line::Rule;
    } else if is_title || (row.has_words() && row.slots.len() < SMALLEST && !row.is_labelled()) {
        return Line::Other;
    }
    let closing = text
        .iter()
        .rev()
        .take_while(|byte| b"]}),;. ".contains(byte))
        .count();
    let count = |brackets: &[u8]| text.iter().filter(|byte| brackets.contains(byte)).count();
    row.tail = match row.tail {
        // A call around one row closes only what it has opened.
        _ if closes_matrix(&text[text.len() - closing..]) && count(b"]})") > count(b"[{(") => {
            Tail::Closers
        }
        Tail::Other if text.last().is_some_and(u8::is_ascii_alphanumeric) => Tail::Digit,
        tail => tail,
    };
    Line::Row(Box::new(Row { spaced, ..row }))
}

/// A cell between each two separators, where some are empty or hold a word: CSV, Markdown, or a full drawing.
fn delimited(text: &[u8], notation: &Notation) -> Option<Row> {
    let count = |separator: &u8| text.iter().filter(|&byte| byte == separator).count();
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
    let (mut slots, mut words) = (Slots::default(), 0);
    for field in text.split(|&byte| byte == separator) {
        let ([b'"', field @ .., b'"'] | [b'\'', field @ .., b'\''] | field) = field.trim_ascii();
        let field = field.strip_prefix(b"|").unwrap_or(field).trim_ascii();
        let slot = Slot::of_word(field, notation);
        let is_word = slot == Slot::STRAY
            && field.len() > 1
            && field[0].is_ascii_alphabetic()
            && (slots.is_empty() || memchr::memchr_iter(b' ', field).count() <= 1);
        let is_one = if are_digits(field) {
            field.len() <= LONGEST_NUMERAL
        } else {
            slot != Slot::STRAY || field.len() == 1
        };
        if !is_one && !is_word {
            return None;
        }
        words += usize::from(is_word && !slots.is_empty());
        slots.push(slot, field);
    }
    let has_slip = (1..=slots.len() / SMALLEST).contains(&words)
        && slots.last() != Some(&Slot::STRAY)
        && slots.len() <= LARGEST;
    (slots.contains(&Slot::EMPTY) || has_slip).then(|| Row::of(slots, notation))
}

/// Every cell written out, with any spacing and punctuation, and perhaps words around.
fn written(tokens: &[Token<'_>], notation: &Notation, medium: Medium) -> Option<Row> {
    // Only the row of a large board, or one in unknown symbols, is mostly letters.
    let is_capitalised = |word: &[u8]| {
        word[0].is_ascii_uppercase() && word.iter().any(|&b| b.is_ascii_lowercase() && b != b'x')
    };
    let is_lettered = (token::width(tokens) > CLASSIC || !tokens.iter().any(Token::is_word))
        && tokens.iter().all(|token| {
            token.width() == tokens[0].width()
                && token.text.is_ascii()
                && !is_capitalised(token.text)
        });
    let is_cells = |token: &Token<'_>| {
        token.is_plain()
            || is_lettered
            || (token.class == Class::Lettered
                && medium == Medium::Reply
                && !token.text.iter().any(u8::is_ascii_lowercase))
    };
    // One `#` starts a remark, and several are walls.
    let has_remark = tokens
        .iter()
        .filter(|token| token.gap.contains(&b'#'))
        .count()
        == 1;
    let continues = |a: &Token<'_>, b: &Token<'_>| {
        is_cells(a) && is_cells(b) && !b.follows_sign() && !(has_remark && b.gap.contains(&b'#'))
    };
    let starts = tokens.chunk_by(continues).scan(0, |end, run| {
        Some((std::mem::replace(end, *end + run.len()), run))
    });
    let runs = starts
        .filter(|(_, run)| is_cells(&run[0]))
        .map(|(start, run)| (start, run, token::slots(run)));
    // Of two rows, one may show how the other was filled in.
    let (start, run, mut slots) = runs
        .max_by_key(|(start, _, slots)| (slots.len(), slots.digit_count(), usize::MAX - start))?;
    let lead = token::lead(&tokens[..start], &run[0]);
    let after = &tokens[start + run.len()..];
    let has_words_after = after.iter().any(|token| token.text != b".");
    let is_even = most(run, |token| token.width() == run[run.len() - 1].width());
    let is_title = lead == Lead::Words
        && run.len() == 1
        && run[0].gap == b" "
        && medium != Medium::Reply
        && slots.len() < CLASSIC;
    let is_key = after.first().is_some_and(|next| next.gap.starts_with(b":")) && run.len() == 1;
    if is_title
        || is_key
        || ((start > 0 || has_words_after) && !is_even)
        || (lead >= Lead::Words && has_words_after && medium == Medium::Reply)
    {
        return None;
    }
    // A sentence may end in a number, and touch the first row.
    let stop = notation
        .size
        .and_then(|size| slots.len().checked_sub(size + 1))
        .filter(|_| lead >= Lead::Words);
    if stop.is_some() && slots.iter().position(|&slot| slot == Slot::BLANK) == stop {
        slots.list.drain(..=stop?);
    }
    // A label such as `1.` or `12` is one slot.
    if let [first, second, ..] = run
        && first.width() > 1
        && lead < Lead::Words
        && second.width() != first.width()
        && let [number @ .., b'.'] | number @ [_, _] = first.text
        && are_digits(number)
        && number.len() <= LONGEST_NUMERAL
    {
        slots.list.drain(1..first.width());
        slots.list[0] = Slot::of_word(number, notation);
    }
    let tail = if has_words_after {
        Tail::Words
    } else {
        Tail::Other
    };
    Some(Row {
        lead,
        tail,
        ..Row::of(slots, notation)
    })
}
