//! Finding the links in a text.

use memchr::memmem;

use super::lz;
use crate::thresholds::LONGEST_ID;

/// Room for more than an id, even if each character is written as `%2B`.
const LONGEST_ESCAPED_ID: usize = "%2B".len() * (LONGEST_ID + 1);
/// What any JSON object starts with, once it is packed.
const START: &[u8] = b"N4Ig";
/// Sites for variants, and those that setters shorten their links with.
const HOSTS: [&[u8]; 8] = [
    b"f-puzzles.com/",
    b"sudokupad.app/",
    b"app.crackingthecryptic.com/",
    b"sudokumaker.app/",
    b"/penpa-edit/",
    b"/Interactive-Sudoku-Solver/",
    b"tinyurl.com/",
    b"//bit.ly/",
];
/// What comes just before the data. Where one starts another, the longer is first.
const LEADS: [&[u8]; 3] = [b"load=", b"fpuzzles", b"fpuz"];

/// The links of a line, each unpacked, and all else that is on it.
pub(super) struct Split {
    pub links: Vec<Result<String, lz::Damage>>,
    pub rest: Vec<u8>,
}

pub(super) fn split(text: &[u8]) -> Split {
    let (mut links, mut rest, mut kept, mut at) = (Vec::new(), Vec::new(), 0, 0);
    while at < text.len() {
        let start = at;
        if let Some(data) = data_in(&text[at..], word_length(&text[at..])) {
            let unpacked = lz::unpack(&text[at + data..]);
            at += data
                + unpacked
                    .as_ref()
                    .map_or_else(|_| data_length(&text[at + data..]), |(_, length)| *length);
            at += word_length(&text[at..]);
            links.push(unpacked.map(|(json, _)| json));
            rest.extend_from_slice(&text[kept..start]);
            kept = at;
        } else {
            at += word_length(&text[at..]) + 1;
        }
    }
    rest.extend_from_slice(&text[kept..]);
    Split { links, rest }
}

pub(super) fn has_data(text: &[u8]) -> bool {
    memchr::memchr_iter(START[0], text).any(|at| text[at..].starts_with(START))
}

/// Whether the text has an address at a site for variants. It need not hold a puzzle.
pub fn has_address(text: &[u8]) -> bool {
    memchr::memchr(b'/', text).is_some()
        && HOSTS.iter().any(|host| memmem::find(text, host).is_some())
}

/// Whether the text starts with such an address, and that holds no puzzle.
pub fn is_other_link(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    has_address(text) && {
        let length = word_length(text);
        has_address(&text[..length]) && data_in(text, length).is_none()
    }
}

/// Whether a line is one word that, among links, must have been meant as one.
pub fn is_stray_link(line: &[u8]) -> bool {
    let word = line.trim_ascii();
    let is_one_word = word_length(word) == word.len();
    has_address(line) || (is_one_word && (word.starts_with(b"http") || word.len() > LONGEST_ID))
}

/// Whether the text is meant as a link, and not as the name of a file.
pub fn is_link(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    has_address(text) || data_in(text, word_length(text)).is_some()
}

fn word_length(text: &[u8]) -> usize {
    let ends_word = |byte: &u8| !byte.is_ascii_graphic() || b"\"'`,;<>()[]{}|\\".contains(byte);
    text.iter().position(ends_word).unwrap_or(text.len())
}

fn data_length(text: &[u8]) -> usize {
    let mut length = 0;
    while let Some((_, more)) = lz::sextet(&text[length..]) {
        length += more;
    }
    length
}

/// Where the data starts, if the first word of `text`, which is so long, is a link.
fn data_in(text: &[u8], length: usize) -> Option<usize> {
    let word = &text[..length];
    if length < START.len() || memchr::memchr2(START[0], b'/', word).is_none() {
        return None;
    }
    let after = |lead: &[u8]| {
        let ends = memmem::find_iter(word, lead).map(|at| at + lead.len());
        let is_sure = |&end: &usize| word[end..].starts_with(START) || has_address(&word[..end]);
        ends.take(2).find(is_sure)
    };
    // Data with no address must be too long to be an id. It may be in a list after one: `7:N4Ig`.
    let bare = memmem::find(word, START).filter(|&at| {
        matches!(word[..at], [] | [.., b':'])
            && data_length(&text[at..text.len().min(at + LONGEST_ESCAPED_ID)]) > LONGEST_ID
    });
    bare.or_else(|| LEADS.into_iter().find_map(after))
}
