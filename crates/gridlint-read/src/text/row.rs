//! One line of a grid, in any of the ways that people draw them.

use super::alphabet::{BLANK, RULE_MARKS};
use super::bystanders::{is_comment, starts_with_date};
use super::fold::fold;
use super::token::{self, Token};
use super::{Alphabet, trim};

pub(crate) enum Line {
    Blank,
    /// Decoration that runs across a grid, or the bracket that closes a list.
    Rule,
    Row(Row),
    Other,
}

/// What stands where a cell should.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Cell(u8),
    /// Nothing between two separators: a blank, or the space beside the grid.
    Empty,
    Stray(String),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// A bare number that may be a label is still among them: only the whole grid can tell.
    pub slots: Vec<Slot>,
    /// The number or letter that the row starts with, if it is set apart as a label would be.
    pub ordinal: Option<u32>,
    /// Whether a label such as `r1` was taken off.
    pub labelled: bool,
    pub style: Style,
    /// Whether the row ends a list of lists.
    pub closes_board: bool,
    /// Whether words come before it, so that it can only be a first row, or no row at all.
    pub has_lead: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Style {
    /// Every cell is written out.
    #[default]
    Written,
    /// A separator stands between each two cells.
    Delimited,
    /// Blanks are spaces, between bars that fix their places.
    Framed,
    /// Blanks are spaces, and only the width of the line says so.
    Bare,
}

impl Row {
    /// A text that is exactly a row's cells. Among them a space is a blank.
    pub fn of_cells(text: &[u8], alphabet: &Alphabet) -> Option<Self> {
        let cell = |&byte: &u8| alphabet.symbol(byte).map(Slot::Cell);
        let slots = text.iter().map(|byte| {
            if *byte == b' ' {
                Some(Slot::Empty)
            } else {
                cell(byte)
            }
        });
        let slots: Vec<Slot> = slots.collect::<Option<_>>()?;
        let style = if text.contains(&b' ') {
            Style::Bare
        } else {
            Style::Written
        };
        (slots.len() == alphabet.size).then_some(Self {
            slots,
            style,
            ..Self::default()
        })
    }

    pub fn strays(&self) -> usize {
        let strays = self.slots.iter().filter(|s| matches!(s, Slot::Stray(_)));
        strays.count()
    }

    pub fn is_whole(&self, size: usize) -> bool {
        self.slots.len() == size && self.strays() == 0
    }
}

pub(crate) fn classify(line: &[u8], alphabet: &Alphabet) -> Line {
    let size = alphabet.size;
    if line.len() > 50 * size {
        return Line::Other;
    }
    let line = fold(line);
    let trimmed = line.trim_ascii();
    // Tabs alone may be a row of blanks.
    if trimmed.is_empty() && memchr::memchr_iter(b'\t', &line).count() + 1 < size {
        return Line::Blank;
    }
    if (is_comment(trimmed) && !trimmed.ends_with(b"#")) || starts_with_date(trimmed) {
        return Line::Other;
    }
    let plain = trim::without_markup(trim::without_comment(&line), size);
    if plain.trim_ascii().is_empty() && !trimmed.is_empty() {
        return if trimmed.ends_with(b"line") {
            Line::Rule
        } else {
            Line::Other
        };
    }
    let (text, closes_board) = trim::without_list_syntax(&plain, size);
    let (text, labelled) = trim::without_label(text, alphabet);
    let text = trim::without_bullet(text, alphabet);
    let mut row = read_row(text, alphabet);
    let may_be_labelled = row.slots.len() == size + 1 && row.ordinal.is_some();
    let has_words = row.strays() > 2
        || row
            .slots
            .iter()
            .any(|slot| matches!(slot, Slot::Stray(text) if text.len() > 2));
    if row.slots.len() > size || has_words {
        let inner = trim::without_emphasis(text, alphabet);
        let whole = Some(read_row(inner, alphabet))
            .filter(|row| row.is_whole(size) && row.style != Style::Bare);
        let embedded = || among_words(inner, alphabet).filter(|_| has_words || !may_be_labelled);
        row = whole.or_else(embedded).unwrap_or(row);
    }
    (row.labelled, row.closes_board) = (row.labelled || labelled, closes_board);
    weigh(row, text, alphabet)
}

fn read_row(text: &[u8], alphabet: &Alphabet) -> Row {
    (delimited(text, alphabet))
        .or_else(|| framed(text, alphabet))
        .or_else(|| bare(text, alphabet))
        .unwrap_or_else(|| written(text, alphabet))
}

/// Whether the best reading of `text` as a row is good enough to be meant as one.
fn weigh(row: Row, text: &[u8], alphabet: &Alphabet) -> Line {
    let (size, labelled) = (alphabet.size, row.labelled);
    let (count, strays) = (row.slots.len(), row.strays());
    if !text.iter().any(u8::is_ascii_alphanumeric) {
        let has_all_blanks = memchr::memchr_iter(BLANK, text).count() == size;
        let draws = (alphabet.is_rule(text) && !has_all_blanks)
            || text.iter().any(|byte| b"=+:~".contains(byte));
        let fits = count == size || (row.style == Style::Delimited && count > size);
        let nearly = count.abs_diff(size) == 1 && text.contains(&BLANK);
        return match (draws && !labelled, fits || nearly) {
            (false, true) => Line::Row(row),
            (false, false) if count > size && row.style != Style::Delimited => Line::Other,
            _ => Line::Rule,
        };
    }
    let fewest = if text.contains(&BLANK) {
        size / 2 + 1
    } else {
        size - 2
    };
    let near = (fewest.max(3)..=size + size / 2).contains(&count) && strays == 0;
    let slipped = (size..=size + 1).contains(&count) && strays <= (size / 4).min(2) + count - size;
    let padded = row.style == Style::Delimited && strays == 0 && count <= 3 * size;
    let only_label = strays > 0 && row.slots.iter().skip(1).all(|slot| *slot == Slot::Empty);
    if (near || slipped || padded) && !(only_label && row.ordinal.is_none()) {
        Line::Row(row)
    } else {
        Line::Other
    }
}

/// A whole row among words: `Solution: 2 1 3 4`, or `2 1 3 4 (checked)`.
fn among_words(text: &[u8], alphabet: &Alphabet) -> Option<Row> {
    let mut tokens = Vec::new();
    token::split(text, alphabet, &mut tokens);
    let is_word = |token: &Token| token.strays() > 1 && token.text(text)[0].is_ascii_alphabetic();
    let is_cells = |token: &Token| token.strays() == 0;

    let is_parted = |a: &Token, b: &Token| {
        text[a.end()..b.start()]
            .iter()
            .any(|byte| b":(<".contains(byte))
    };
    let may_be_cells = |token: &Token| token.strays() <= 1;
    let runs = tokens.chunk_by(|a, b| is_cells(a) && is_cells(b) && !is_parted(a, b));
    let slipped_runs =
        tokens.chunk_by(|a, b| may_be_cells(a) && may_be_cells(b) && !is_parted(a, b));
    let is_row = |run: &&[Token]| {
        run.iter().map(|token| token.width()).sum::<usize>() == alphabet.size
            && run.iter().map(|token| token.strays()).sum::<usize>() <= 1
    };
    let run = slipped_runs.chain(runs).rfind(is_row)?;
    let cells = &text[run[0].start()..run[run.len() - 1].end()];
    let widths = tokens
        .iter()
        .filter(|token| is_cells(token))
        .map(|token| token.width());
    let is_all = widths.sum::<usize>() < 2 * alphabet.size + 4;
    (is_all && tokens.iter().any(is_word) && !alphabet.is_rule(cells)).then(|| Row {
        has_lead: tokens[0].start() < run[0].start(),
        ..tokens_as_row(cells, alphabet)
    })
}

fn ordinal(word: &[u8]) -> Option<u32> {
    match word.trim_ascii() {
        [letter] if letter.is_ascii_alphabetic() => Some(u32::from(*letter)),
        word => {
            let digits = word.strip_suffix(b".").unwrap_or(word);
            str::from_utf8(digits).ok()?.parse().ok()
        }
    }
}

fn slot(word: &[u8], alphabet: &Alphabet) -> Slot {
    match alphabet.word(word) {
        _ if word.is_empty() => Slot::Empty,
        Some(cell) => Slot::Cell(cell),
        None => Slot::Stray(String::from_utf8_lossy(word).into()),
    }
}

/// A cell between each two separators: CSV, Markdown, or a drawing with every line in it.
fn delimited(text: &[u8], alphabet: &Alphabet) -> Option<Row> {
    let size = alphabet.size;
    let count = |separator: &u8| text.iter().filter(|&byte| byte == separator).count();
    let separator = *b"|\t;,".iter().max_by_key(|separator| count(separator))?;
    let mut text = if separator == b'\t' {
        text
    } else {
        text.trim_ascii()
    };
    if separator == b'|' {
        text = text.strip_prefix(b"|").unwrap_or(text);
        text = text.strip_suffix(b"|").unwrap_or(text);
    }
    let mut fields: Vec<&[u8]> = text.split(|&byte| byte == separator).collect();
    if separator == b'|' && fields.len() > size + 1 {
        // Doubled bars between boxes.
        fields.retain(|field| !field.is_empty());
    }
    fields.retain(|field| field.trim_ascii() != b"|");
    let fields: Vec<&[u8]> = fields.into_iter().map(unwrapped).collect();
    let is_one_cell = |field: &&[u8]| field.len() <= 1 || alphabet.word(field).is_some();
    let single = fields.iter().filter(|field| is_one_cell(field)).count();
    (fields.len() + 1 >= size && single + (size / 4).min(2) >= fields.len()).then(|| Row {
        slots: fields.iter().map(|field| slot(field, alphabet)).collect(),
        ordinal: ordinal(fields[0]),
        style: Style::Delimited,
        ..Row::default()
    })
}

/// A field without its padding, quotes or emphasis.
fn unwrapped(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner.trim_ascii(),
        [b'*', b'*', inner @ .., b'*', b'*'] if !inner.is_empty() => inner,
        field => field,
    }
}

fn has_only_digits_and(others: &[u8], text: &[u8], alphabet: &Alphabet) -> bool {
    (text.iter()).all(|byte| others.contains(byte) || alphabet.is_digit(*byte))
}

/// Spaces for blanks, in boxes between bars: `| 5 3   |   7   |       |`.
fn framed(text: &[u8], alphabet: &Alphabet) -> Option<Row> {
    if !text.contains(&b'|') || !has_only_digits_and(b" |", text, alphabet) {
        return None;
    }
    let parts: Vec<&[u8]> = text.split(|&byte| byte == b'|').collect();
    let (first, last) = (parts[0].trim_ascii(), parts[parts.len() - 1].trim_ascii());
    let label = ordinal(first).filter(|_| first.len() <= 2);
    let has_frame = (first.is_empty() || label.is_some()) && (last.is_empty() || last == first);
    let inside = &parts[1..parts.len() - 1];
    let inside_frame = has_frame.then(|| boxes(inside, false, alphabet)).flatten();
    let labelled = inside_frame.is_some() && label.is_some();
    let slots = inside_frame.or_else(|| boxes(&parts, true, alphabet))?;
    let has_blanks = slots.contains(&Slot::Empty);
    Some(Row {
        slots,
        labelled,
        style: if has_blanks {
            Style::Framed
        } else {
            Style::Written
        },
        ..Row::default()
    })
}

/// The cells of equal boxes. In an `open` row, the outer two have no bar and may lack their padding.
fn boxes(parts: &[&[u8]], open: bool, alphabet: &Alphabet) -> Option<Vec<Slot>> {
    let per_box = alphabet.size.checked_div(parts.len())?;
    let mut width = parts[0].len();
    let indent = usize::from(open && width == 2 * per_box);
    width += indent;
    let (start, step) = match width {
        _ if width == per_box => (0, 1),
        _ if width + 1 == 2 * per_box => (0, 2),
        _ if width == 2 * per_box + 1 => (1, 2),
        _ if width == 3 * per_box => (1, 3),
        _ => return None,
    };
    let mut slots = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let mut part = [&b" "[..if index == 0 { indent } else { 0 }], part].concat();
        if open && index + 1 == parts.len() && part.trim_ascii_end().len() <= width {
            part.resize(width, b' ');
        }
        if part.len() != width {
            return None;
        }
        slots.extend(spaced_cells(&part, start, step, alphabet)?);
    }
    (slots.len() == alphabet.size).then_some(slots)
}

/// Every `step`th character from `start` on, if the others are all spaces.
fn spaced_cells(text: &[u8], start: usize, step: usize, alphabet: &Alphabet) -> Option<Vec<Slot>> {
    let mut slots = Vec::new();
    for (at, byte) in text.iter().enumerate() {
        if at % step == start {
            slots.push(slot([*byte].trim_ascii(), alphabet));
        } else if *byte != b' ' {
            return None;
        }
    }
    Some(slots)
}

/// Spaces for blanks, with no bars: `53  7    `.
fn bare(text: &[u8], alphabet: &Alphabet) -> Option<Row> {
    let step = [1, 2]
        .into_iter()
        .find(|step| text.len() == step * (alphabet.size - 1) + 1)?;
    let slots = spaced_cells(text, 0, step, alphabet)?;
    (has_only_digits_and(b" ", text, alphabet) && slots.contains(&Slot::Empty)).then(|| Row {
        slots,
        style: Style::Bare,
        ..Row::default()
    })
}

/// Every cell written out, with any spacing and punctuation.
fn written(text: &[u8], alphabet: &Alphabet) -> Row {
    let row = tokens_as_row(text, alphabet);
    if row.slots.len() <= alphabet.size {
        return row;
    }
    // A mark that parts the row into equal boxes is a wall, not a blank.
    let without_walls = RULE_MARKS.iter().find_map(|mark| {
        let parts = text.split(|byte| byte == mark);
        let parts = parts.filter(|part| !part.trim_ascii().is_empty());
        let boxes: Vec<_> = parts
            .map(|part| tokens_as_row(part, alphabet).slots)
            .collect();
        let walls = text.iter().filter(|&byte| byte == mark).count();
        let equal = boxes
            .iter()
            .all(|slots| slots.len() * boxes.len() == alphabet.size);
        (equal && !boxes.is_empty() && walls.abs_diff(boxes.len()) == 1).then(|| boxes.concat())
    });
    without_walls.map_or(row, |slots| Row {
        slots,
        ..Row::default()
    })
}

fn tokens_as_row(text: &[u8], alphabet: &Alphabet) -> Row {
    let mut tokens = Vec::new();
    token::split(text, alphabet, &mut tokens);
    let mut row = Row::default();
    let first = tokens.first().filter(|_| tokens.len() > 1);
    row.ordinal = first.and_then(|first| ordinal(first.text(text)));
    let width = |tokens: &[Token]| tokens.iter().map(|token| token.width()).sum::<usize>();
    if row.ordinal.is_some() && width(&tokens[1..]) == alphabet.size {
        // One slot, even for a label such as `1.` or `12`.
        row.slots.push(slot(tokens.remove(0).text(text), alphabet));
    } else if row.ordinal.is_some() && width(&tokens[1..]) == alphabet.size + 1 {
        // The same label on both sides.
        tokens.pop_if(|last| ordinal(last.text(text)) == row.ordinal && text.contains(&b'|'));
    }
    let cells = tokens.iter().flat_map(|token| token.cells(text, alphabet));
    row.slots.extend(cells.map(|cell| match cell {
        Ok(cell) => Slot::Cell(cell),
        Err(stray) => Slot::Stray(String::from_utf8_lossy(stray).into()),
    }));
    row
}
