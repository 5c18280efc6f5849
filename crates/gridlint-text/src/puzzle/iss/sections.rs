//! Finding the text of ISS among other words, and cutting it into sections.
//!
//! All the items of one text make one puzzle, however many lines they take.

use std::fmt::Display;

use gridlint::Board;

use super::killer;
use crate::puzzle::json::Reading;
use crate::thresholds::{BOARD_OR_ROW, CLASSIC_CELLS};
use crate::{Message, Setting};

/// The starts of the types that have no fields. Any other shows itself by its `~`.
const BARE_TYPES: [&str; 9] = [
    "Anti", "Chaos", "Disjoint", "Doppel", "Dutch", "Global", "NoBoxes", "Strict", "Windoku",
];

/// For what contradicts itself, as a list of puzzles does when it is taken for one.
pub(super) fn as_one(why: impl Display) -> Message {
    Message::new(why).advising(
        "if each line of a file is a puzzle, say ",
        [Setting::Format],
        " lines",
    )
}

/// Whether a text has an item, or is a killer that is laid out in lines.
#[inline]
pub fn has_iss_text(text: &[u8]) -> bool {
    let lines = || {
        text.split(|&byte| byte == b'\n')
            .filter(|line| !is_comment(line))
    };
    let starts = memchr::memchr_iter(b'\n', text).map(|ending| ending + 1);
    let has_items = match memchr::memchr(b'~', text) {
        Some(_) => lines().any(|line| first_item(line).is_some()),
        None => starts
            .chain([0])
            .any(|start| starts_item(unindented(&text[start..]))),
    };
    has_items || (memchr::memchr2(b'<', b'^', text).is_some() && is_wrapped_killer(text))
}

/// Whether the lines of a file are one puzzle: one of them is items and nothing else.
pub fn is_iss_file(text: &[u8]) -> bool {
    let is_items = |line: &[u8]| starts_item(line) && items_length(line, false) == line.len();
    has_iss_text(text)
        && (text
            .split(|&byte| byte == b'\n')
            .map(<[u8]>::trim_ascii)
            .any(is_items)
            || is_wrapped_killer(text))
}

/// The sections of a text that is ISS throughout.
pub(super) fn all_of(text: &str) -> Vec<String> {
    let lines = Vec::from_iter(text.as_bytes().split_inclusive(|&byte| byte == b'\n'));
    paragraphs(&lines)
        .map(joined)
        .filter(|section| !section.is_empty())
        .collect()
}

/// The sections of a text, if it has any items, and all else that is in it.
pub fn split(text: &[u8]) -> Option<(Reading<Vec<String>>, Vec<u8>)> {
    if !has_iss_text(text) {
        return None;
    }
    let lines = Vec::from_iter(text.split_inclusive(|&byte| byte == b'\n'));
    let mut found = Found::default();
    for paragraph in paragraphs(&lines) {
        let whole = joined(paragraph);
        if killer::is_form(whole.as_bytes()) || board(&whole).is_some() {
            found.sections.push(whole);
        } else {
            found.add(paragraph);
        }
        found.rest.push(b'\n');
    }
    // Its comments may be the headings of a prompt, but only if there is more to that.
    let has_more = !(found.rest.split(|&byte| byte == b'\n'))
        .all(|line| is_comment(line) || line.trim_ascii().is_empty());
    let sections = match found.is_scattered {
        true => Err(Message::new(
            "other words stand among its items, which must be together",
        )),
        false => Ok(found.sections),
    };
    Some((sections, if has_more { found.rest } else { Vec::new() }))
}

#[derive(Default)]
struct Found {
    sections: Vec<String>,
    rest: Vec<u8>,
    has_items: bool,
    /// Whether other words have followed some items, and whether more items have followed those.
    has_ended: bool,
    is_scattered: bool,
}

impl Found {
    fn add(&mut self, paragraph: &[&[u8]]) {
        let mut section = String::new();
        for &(mut line) in paragraph {
            if is_comment(line) {
                self.rest.extend_from_slice(line);
                continue;
            }
            // Items may go on from the line before.
            let mut start = if section.is_empty() || self.has_ended {
                first_item(line)
            } else {
                Some(0)
            };
            while let Some(at) = start {
                self.pass(&line[..at]);
                let length = items_length(&line[at..], section.ends_with('~'));
                self.is_scattered |= self.has_ended && length > 0;
                self.has_items = true;
                section.push_str(&joined(&[&line[at..at + length]]));
                line = &line[at + length..];
                start = first_item(line);
            }
            self.pass(line);
        }
        self.sections
            .extend(Some(section).filter(|section| !section.is_empty()));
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
    let units = gridlint::Rules::from_boxes(1, cells.len().isqrt()).ok()?;
    (cells.len() <= CLASSIC_CELLS && cells.bytes().all(is_cell))
        .then(|| Board::parse(&cells, &units).ok())?
}

fn paragraphs<'l, 't>(lines: &'l [&'t [u8]]) -> impl Iterator<Item = &'l [&'t [u8]]> {
    lines.split(|line| line.trim_ascii().is_empty())
}

/// Some lines with no comments and no whitespace.
fn joined(lines: &[&[u8]]) -> String {
    let lines = lines.iter().filter(|line| !is_comment(line));
    lines
        .flat_map(|line| {
            Vec::from_iter(
                String::from_utf8_lossy(line)
                    .split_whitespace()
                    .map(String::from),
            )
        })
        .collect()
}

fn unindented(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| b" \t".contains(byte)).count()..]
}

fn is_comment(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"#")
}

fn is_wrapped_killer(text: &[u8]) -> bool {
    let lines = || {
        text.split(|&byte| byte == b'\n')
            .filter(|line| !is_comment(line))
    };
    let mut words = lines().flat_map(|line| line.split(u8::is_ascii_whitespace));
    let symbols = lines().flatten().filter(|byte| !byte.is_ascii_whitespace());
    let symbols = Vec::from_iter(symbols.copied().take(CLASSIC_CELLS + 1));
    symbols.len() == CLASSIC_CELLS && killer::is_form(&symbols) && !words.any(killer::is_form)
}

fn starts_item(text: &[u8]) -> bool {
    let Some(item) = text.strip_prefix(b".") else {
        return false;
    };
    let length = item
        .iter()
        .take_while(|byte| byte.is_ascii_alphabetic())
        .count();
    match item {
        [b'~', b'R' | b'r', ..] => true,
        [b'A'..=b'Z', ..] if item[length..].trim_ascii_start().starts_with(b"~") => true,
        [b'O', b'r', b'.', ..] | [b'A', b'n', b'd', b'.', ..] => true,
        _ => BARE_TYPES
            .iter()
            .any(|start| item.starts_with(start.as_bytes())),
    }
}

/// Where the first word of a line starts that is an item. Empty items may lead it.
fn first_item(line: &[u8]) -> Option<usize> {
    let starts_word = |at: usize| {
        at == 0 || line[at - 1].is_ascii_whitespace() || b"\"'`([:,>|".contains(&line[at - 1])
    };
    memchr::memchr_iter(b'.', line).find(|&at| {
        let dots = || line[at..].iter().take_while(|&&byte| byte == b'.').count();
        let is_alone = |word: &[u8]| matches!(word.trim_ascii(), b".Or" | b".And");
        starts_word(at) && (starts_item(&line[at + dots() - 1..]) || is_alone(&line[at..]))
    })
}

/// That of the items at the start of a line, up to a word of prose or a board. A field `is_open` after a `~`.
fn items_length(line: &[u8], mut is_open: bool) -> usize {
    let mut length = 0;
    loop {
        let rest = line[length..].trim_ascii_start();
        let word = &rest[..word_length(rest)];
        let has_word = word
            .array_windows()
            .any(|pair: &[u8; 2]| pair.iter().all(u8::is_ascii_lowercase));
        let is_cells = word
            .iter()
            .all(|&byte| byte == b'.' || byte.is_ascii_digit());
        let is_fragment = word
            .iter()
            .any(|&byte| byte == b'.' || byte.is_ascii_digit())
            && !has_word
            && !(is_cells && word.len() >= BOARD_OR_ROW);
        let is_item = word.contains(&b'~') || matches!(word, [b'.', b'A'..=b'Z', ..]);
        if word.is_empty() || !(is_open || is_item || is_fragment) {
            return length;
        }
        (length, is_open) = (line.len() - rest.len() + word.len(), word.ends_with(b"~"));
    }
}

/// That of the word that a text starts with. A label within it may have apostrophes and round brackets.
pub fn word_length(text: &[u8]) -> usize {
    let ends_word = |byte: &u8| byte.is_ascii_whitespace() || b"\"`,;<>[]{}|\\".contains(byte);
    let word = &text[..text.iter().position(ends_word).unwrap_or(text.len())];
    let sentence = word.strip_suffix(b".").unwrap_or(word);
    match sentence
        .iter()
        .rev()
        .take_while(|byte| b"')".contains(byte))
        .count()
    {
        0 => word.len(),
        closers => sentence.len() - closers,
    }
}
