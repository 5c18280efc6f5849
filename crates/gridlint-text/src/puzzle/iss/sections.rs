//! Finding the text of ISS among other words, and cutting it into sections.
//!
//! All the items of one text make one puzzle, however many lines they take.

use gridlint::phrase;
use gridlint::phrase::Phrase;
use gridlint::{Board, Rules};

use super::killer;
use crate::puzzle::json::Reading;
use crate::thresholds::CLASSIC_CELLS;
use crate::{Message, Setting};

/// The starts of the types that have no fields. Any other shows itself by its `~`.
const BARE_TYPES: [&str; 9] = [
    "Anti", "Chaos", "Disjoint", "Doppel", "Dutch", "Global", "NoBoxes", "Strict", "Windoku",
];

/// A fault that a list of puzzles has when it is taken for one.
pub(super) fn contradiction(why: Phrase) -> Message {
    Message::from(why).advising(
        "if each line of a file is a puzzle, say ",
        [Setting::Format],
        " lines",
    )
}

/// Whether a text has an item or a killer.
#[inline]
pub fn has_iss_text(text: &[u8]) -> bool {
    has_items(text) || killer::first_in(text).is_some()
}

fn has_items(text: &[u8]) -> bool {
    // Prose has no such pair. All are tested, so that vectors can do it.
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    if !pairs.fold(false, |any, (&dot, &next)| {
        any | ((dot == b'.') & (next.is_ascii_uppercase() | (next == b'~')))
    }) {
        return false;
    }
    let starts = memchr::memchr_iter(b'\n', text).map(|ending| ending + 1);
    let is_indent = |byte: &&u8| b" \t".contains(byte);
    let starts_with_item = |start: usize| {
        starts_item(&text[start + text[start..].iter().take_while(is_indent).count()..])
    };
    match memchr::memchr(b'~', text) {
        Some(_) => lines(text).any(|line| !is_comment(line) && first_item(line).is_some()),
        None => starts.chain([0]).any(starts_with_item),
    }
}

/// The lines of a text that are items and nothing else.
pub fn item_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = if has_items(text) { text } else { &[] };
    let is_items =
        |line: &&[u8]| starts_item(line) && take_items(line, &mut String::new()).is_empty();
    lines(text).map(<[u8]>::trim_ascii).filter(is_items)
}

/// Whether the first killer of a text lies over several lines.
pub fn has_wrapped_killer(text: &[u8]) -> bool {
    killer::first_in(text).is_some_and(|bytes| text[bytes].contains(&b'\n'))
}

/// The sections of a text that is ISS throughout.
pub(super) fn all_of(text: &str) -> Vec<String> {
    let lines = Vec::from_iter(lines(text.as_bytes()));
    paragraphs(&lines)
        .map(joined)
        .filter(|section| !section.is_empty())
        .collect()
}

/// The sections of each puzzle of a text, and all else that is in it. Without items, each killer is a puzzle.
pub fn split(text: &[u8]) -> (Vec<Reading<Vec<String>>>, Vec<u8>) {
    if !has_items(text) {
        let (killers, rest) = killer::split_killers(text);
        return (
            killers.into_iter().map(|form| Ok(vec![form])).collect(),
            rest,
        );
    }
    let uncommented = Vec::from_iter(lines(text).filter(|line| !is_comment(line))).concat();
    let (sections, uncommented) = killer::split_killers(&uncommented);
    let mut finder = Finder {
        sections,
        ..Finder::default()
    };
    paragraphs(&Vec::from_iter(lines(&uncommented))).for_each(|paragraph| finder.add(paragraph));
    // Its comments may be the headings of a prompt, but only if there is more to that.
    if !finder.rest.trim_ascii().is_empty() {
        finder
            .rest
            .extend(lines(text).filter(|line| is_comment(line)).flatten());
    }
    let sections = match finder.is_scattered {
        true => Err(phrase!("other words stand among its items, which must be together").into()),
        false => Ok(finder.sections),
    };
    (vec![sections], finder.rest)
}

#[derive(Default)]
struct Finder {
    sections: Vec<String>,
    rest: Vec<u8>,
    has_items: bool,
    /// Whether other words have followed some items, and whether more items have followed those.
    has_ended: bool,
    is_scattered: bool,
}

impl Finder {
    fn add(&mut self, paragraph: &[&[u8]]) {
        let mut section = joined(paragraph);
        if board(&section).is_none() {
            section.clear();
            paragraph
                .iter()
                .for_each(|line| self.add_line(line, &mut section));
        }
        self.sections
            .extend(Some(section).filter(|own| !own.is_empty()));
        self.rest.push(b'\n');
    }

    fn add_line(&mut self, mut line: &[u8], section: &mut String) {
        // Items may go on from the line before. One of a type that is not known must not pass for prose.
        let goes_on = !section.is_empty() && !self.has_ended;
        let mut start = (goes_on || is_dotted_word(line.trim_ascii_start()))
            .then_some(0)
            .or_else(|| first_item(line));
        while let Some(at) = start {
            self.pass(&line[..at]);
            let length = section.len();
            line = take_items(&line[at..], section);
            self.is_scattered |= self.has_ended && section.len() > length;
            self.has_items = true;
            start = first_item(line);
        }
        self.pass(line);
    }

    fn pass(&mut self, words: &[u8]) {
        self.has_ended |= self.has_items && words.iter().any(u8::is_ascii_alphanumeric);
        // Cells that are left behind would be a rule that is lost.
        self.is_scattered |= words
            .array_windows()
            .any(|own| matches!(own, [b'~', b'R' | b'r', _, b'C' | b'c']));
        self.rest.extend_from_slice(words);
    }
}

/// The board that a section is, in digits and dots, and perhaps with walls.
pub(super) fn board(section: &str) -> Option<Board> {
    let cells = section.replace(['|', '+', '-'], "");
    let is_cell = |byte: u8| byte == b'.' || byte.is_ascii_digit();
    let units = Rules::from_boxes(1, cells.len().isqrt()).ok()?;
    (cells.len() <= CLASSIC_CELLS && cells.bytes().all(is_cell))
        .then(|| Board::parse(&cells, &units).ok())?
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

fn paragraphs<'l, 't>(lines: &'l [&'t [u8]]) -> impl Iterator<Item = &'l [&'t [u8]]> {
    lines.split(|line| line.trim_ascii().is_empty())
}

/// Some lines with no comments and no whitespace.
fn joined(lines: &[&[u8]]) -> String {
    let lines = Vec::from_iter(lines.iter().copied().filter(|line| !is_comment(line)));
    String::from_utf8_lossy(&lines.concat())
        .split_whitespace()
        .collect()
}

fn is_comment(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"#")
}

fn starts_item(text: &[u8]) -> bool {
    text.strip_prefix(b".").is_some_and(starts_type)
}

/// The same, for what follows the dot.
fn starts_type(item: &[u8]) -> bool {
    let length = item
        .iter()
        .take_while(|byte| byte.is_ascii_alphabetic())
        .count();
    match item {
        [b'~', b'R' | b'r', ..] => true,
        [b'A'..=b'Z', ..] if item[length..].trim_ascii_start().starts_with(b"~") => true,
        _ => {
            matches!(&item[..length], b"Or" | b"And")
                || BARE_TYPES
                    .iter()
                    .any(|start| item.starts_with(start.as_bytes()))
        }
    }
}

/// Whether it starts like an item of any type. No row of a board does, where `x` may be a blank.
fn is_dotted_word(text: &[u8]) -> bool {
    matches!(text, [b'.', first, b'a'..=b'w', ..] if first.is_ascii_alphabetic())
}

/// Where the first word of a line starts that is an item. Empty items may lead it.
fn first_item(line: &[u8]) -> Option<usize> {
    let starts_word = |at: usize| {
        at == 0 || line[at - 1].is_ascii_whitespace() || b"\"'`([:,>|*".contains(&line[at - 1])
    };
    memchr::memchr_iter(b'.', line).find(|&at| {
        let dots = || line[at..].iter().take_while(|&&byte| byte == b'.').count();
        starts_word(at) && starts_type(&line[at + dots()..])
    })
}

/// Adds the items at the start of a line to a section. Returns the rest, from a word of prose or the cells of a board.
fn take_items<'l>(mut line: &'l [u8], section: &mut String) -> &'l [u8] {
    loop {
        let rest = line.trim_ascii_start();
        let word = &rest[..word_length(rest)];
        let is_prose = word
            .array_windows()
            .any(|pair: &[u8; 2]| pair.iter().all(u8::is_ascii_lowercase));
        // A line may be wrapped anywhere, and the labels of a jigsaw are often laid out in rows.
        let is_due = match section.as_bytes() {
            [.., b'~' | b'_'] | [.., b'~', b'R'] | [.., b'~', b'R', _, b'C'] => true,
            [.., b'.'] => starts_type(word),
            _ => false,
        };
        let is_fragment = || match word.iter().any(u8::is_ascii_alphabetic) {
            true => {
                word.iter()
                    .any(|&byte| byte == b'.' || byte.is_ascii_digit())
                    || is_in_jigsaw(section)
            }
            false => is_in_jigsaw(section),
        };
        let is_item = word.contains(&b'~') || starts_item(word) || is_dotted_word(word);
        if word.is_empty() || !(is_due || is_item || (!is_prose && is_fragment())) {
            return line;
        }
        section.push_str(&String::from_utf8_lossy(word));
        line = &rest[word.len()..];
    }
}

/// Whether the last item is a jigsaw that may yet lack labels.
fn is_in_jigsaw(section: &str) -> bool {
    let tail = &section.as_bytes()[section
        .len()
        .saturating_sub(".Jigsaw~".len() + CLASSIC_CELLS - 1)..];
    memchr::memrchr(b'.', tail).is_some_and(|at| tail[at..].starts_with(b".Jigsaw~"))
}

/// That of the word that a text starts with. A label within it may have apostrophes, stars and round brackets.
pub fn word_length(text: &[u8]) -> usize {
    let ends_word = |byte: &u8| byte.is_ascii_whitespace() || b"\"`,;<>[]{}|\\".contains(byte);
    let word = &text[..text.iter().position(ends_word).unwrap_or(text.len())];
    let sentence = word.strip_suffix(b".").unwrap_or(word);
    match sentence
        .iter()
        .rev()
        .take_while(|byte| b"')*".contains(byte))
        .count()
    {
        0 => word.len(),
        closers => sentence.len() - closers,
    }
}
