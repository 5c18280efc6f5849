//! Finding the links in a text, and unpacking them.

use std::sync::LazyLock;

use memchr::memmem::{self, Finder};
use percent_encoding::percent_decode;

use super::lz::{self, Damage};
use super::{iss, sudokumaker, sudokupad};
use crate::OtherLink;
use crate::thresholds::LONGEST_ID;

/// Room for more than an id, even if each character is written as `%2B`.
const LONGEST_ESCAPED_ID: usize = "%2B".len() * (LONGEST_ID + 1);
/// What any JSON object starts with, once it is packed. Only the first two are left if its keys are bare.
const START: &[u8] = b"N4Ig";
const SUDOKUMAKER_START: &[u8] = b"N4IgZg";

const SUDOKUPAD: [&[u8]; 2] = [b"sudokupad.app/", b"app.crackingthecryptic.com/"];
const ISS: &[u8] = b"/Interactive-Sudoku-Solver";
const PENPA: &[u8] = b"/penpa-edit/";
/// Sites for variants, and those that setters shorten their links with.
const HOSTS: [&[u8]; 8] = [
    b"f-puzzles.com/",
    SUDOKUPAD[0],
    SUDOKUPAD[1],
    b"sudokumaker.app/",
    PENPA,
    ISS,
    b"tinyurl.com/",
    b"//bit.ly/",
];
/// What comes just before packed JSON. Where one starts another, the longer is first.
const LEADS: [(&[u8], Form); 4] = [
    (b"load=", Form::FPuzzles),
    (b"fpuzzles", Form::FPuzzles),
    (b"fpuz", Form::FPuzzles),
    (b"?puzzle=", Form::SudokuMaker),
];

/// What the data of a link is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    FPuzzles,
    SudokuMaker,
    Scl,
    Scf,
    Iss,
}

pub(super) struct Link {
    pub form: Form,
    /// Unpacked.
    pub data: Result<String, Damage>,
}

impl Form {
    pub fn name(self) -> &'static str {
        match self {
            Self::FPuzzles => "f-puzzles",
            Self::SudokuMaker => sudokumaker::NAME,
            Self::Scl | Self::Scf => sudokupad::NAME,
            Self::Iss => iss::NAME,
        }
    }

    /// The data that a text starts with, and how much of the text that takes.
    fn unpack(self, text: &[u8]) -> (Result<String, Damage>, usize) {
        let length = match self {
            Self::Iss => length_before(text, b"&#"),
            Self::Scf => length_before(text, b"?&#"),
            Self::Scl if text.starts_with(b"%7B") => {
                (text.iter().position(u8::is_ascii_whitespace)).unwrap_or(text.len())
            }
            // JSON that is not escaped may have any character, and so takes its line.
            Self::Scl if text.starts_with(b"{") => {
                memchr::memchr(b'\n', text).unwrap_or(text.len())
            }
            _ => {
                return match lz::unpack(text) {
                    Ok((data, length)) => (Ok(data), length),
                    Err(damage) => (Err(damage), data_length(text)),
                };
            }
        };
        let data = percent_decode(&text[..length]).decode_utf8_lossy();
        (Ok(data.into_owned()), length)
    }
}

/// The links of a text, and all else that is in it.
pub(super) fn split(text: &[u8]) -> (Vec<Link>, Vec<u8>) {
    let (mut links, mut rest, mut kept, mut at) = (Vec::new(), Vec::new(), 0, 0);
    while at < text.len() {
        if let Some((form, offset)) = data_in(&text[at..], word_length(&text[at..])) {
            let (data, length) = form.unpack(&text[at + offset..]);
            links.push(Link { form, data });
            rest.extend_from_slice(&text[kept..at]);
            at += offset + length;
            at += word_length(&text[at..]);
            kept = at;
        } else {
            at += word_length(&text[at..]) + 1;
        }
    }
    rest.extend_from_slice(&text[kept..]);
    (links, rest)
}

pub(super) fn has_data(text: &[u8]) -> bool {
    memchr::memchr_iter(START[0], text).any(|at| {
        let (before, data) = text.split_at(at);
        data.starts_with(START)
            || (data.starts_with(&START[..2])
                && (before.ends_with(b"scl") || before.ends_with(b"ctc")))
    })
}

/// Whether the text has an address at a site for variants. It need not hold a puzzle.
pub fn has_address(text: &[u8]) -> bool {
    // To make a finder takes longer than to search a prompt with it.
    static FINDERS: LazyLock<[Finder<'static>; HOSTS.len()]> =
        LazyLock::new(|| HOSTS.map(Finder::new));
    memchr::memchr(b'/', text).is_some() && FINDERS.iter().any(|host| host.find(text).is_some())
}

/// Whether the text is one address on the web, at any site.
pub fn is_address(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let starts: [&[u8]; 3] = [b"http://", b"https://", b"www."];
    starts.iter().any(|start| text.starts_with(start)) && !text.iter().any(u8::is_ascii_whitespace)
}

/// The kind of link that the text starts with, if it is at a site for variants and holds no puzzle that is read.
pub fn other_link(text: &[u8]) -> Option<OtherLink> {
    memchr::memchr(b'/', text)?;
    let text = text.trim_ascii_start();
    let word = &text[..word_length(text)];
    let kind = after(word, PENPA).map_or(OtherLink::Short, |_| OtherLink::Penpa);
    (has_address(word) && data_in(text, word.len()).is_none()).then_some(kind)
}

/// Whether a line is one word that, among links, must have been meant as one.
pub fn is_stray_link(line: &[u8]) -> bool {
    let word = line.trim_ascii();
    let is_one_word = word_length(word) == word.len();
    has_address(line) || (is_one_word && (word.starts_with(b"http") || word.len() > LONGEST_ID))
}

/// Whether the text is a link at a site for variants, or the data of one.
pub(super) fn is_link(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    has_address(text) || data_in(text, word_length(text)).is_some()
}

fn word_length(text: &[u8]) -> usize {
    let ends_word = |byte: &u8| !byte.is_ascii_graphic() || b"\"'`,;<>()[]{}|\\".contains(byte);
    text.iter().position(ends_word).unwrap_or(text.len())
}

/// That of escaped text, up to any of these marks.
fn length_before(text: &[u8], marks: &[u8]) -> usize {
    let word = &text[..iss::word_length(text)];
    (word.iter().position(|byte| marks.contains(byte))).unwrap_or(word.len())
}

fn data_length(text: &[u8]) -> usize {
    let mut length = 0;
    while let Some((_, more)) = lz::sextet(&text[length..]) {
        length += more;
    }
    length
}

fn is_longer_than_id(data: &[u8]) -> bool {
    data_length(&data[..data.len().min(LONGEST_ESCAPED_ID)]) > LONGEST_ID
}

/// Where the first `part` of a word ends.
fn after(word: &[u8], part: &[u8]) -> Option<usize> {
    Some(memmem::find(word, part)? + part.len())
}

/// The form of the data and where it starts, if the first word of `text`, which is so long, is a link.
fn data_in(text: &[u8], length: usize) -> Option<(Form, usize)> {
    let word = &text[..length];
    if length < START.len() || memchr::memchr2(START[0], b'/', word).is_none() {
        return None;
    } else if let Some(path) = after(word, ISS) {
        let query = after(&word[path..], b"?q=").or_else(|| after(&word[path..], b"&q="));
        return query.map(|at| (Form::Iss, path + at));
    }
    // Data with no address must be too long to be an id. It may be in a list after one: `7:N4Ig`.
    let bare = memmem::find(word, START)
        .filter(|&at| matches!(word[..at], [] | [.., b':']) && is_longer_than_id(&text[at..]))
        .map(|at| match word[at..].starts_with(SUDOKUMAKER_START) {
            true => (Form::SudokuMaker, at),
            false => (Form::FPuzzles, at),
        });
    let led = |(lead, form): (&[u8], Form)| {
        let ends = memmem::find_iter(word, lead).map(|at| at + lead.len());
        let is_sure = |&end: &usize| word[end..].starts_with(START) || has_address(&word[..end]);
        Some((form, ends.take(2).find(is_sure)?))
    };
    // The data itself may spell a lead by chance, so the first one counts.
    let first_led = || {
        let all = LEADS
            .into_iter()
            .filter_map(|own| Some((own.0.len(), led(own)?)));
        all.min_by_key(|&(length, (_, end))| end - length)
            .map(|(_, own)| own)
    };
    bare.or_else(|| sudokupad_data_in(text, word))
        .or_else(first_led)
}

/// The same, for SudokuPad's own forms. A short id may start with their letters too.
fn sudokupad_data_in(text: &[u8], word: &[u8]) -> Option<(Form, usize)> {
    let host = SUDOKUPAD.iter().find_map(|host| after(word, host));
    let mut id = host.unwrap_or(0);
    for step in ["sudoku/", "?puzzleid="] {
        id += step.len() * usize::from(text[id..].starts_with(step.as_bytes()));
    }
    let (prefix, data) = text[id..].split_at_checked("scl".len())?;
    let is_packed = data.starts_with(&START[..2]);
    let is_data = match host {
        Some(_) => {
            is_packed
                || is_longer_than_id(data)
                || data.starts_with(b"{")
                || data.starts_with(b"%7B")
        }
        None => is_packed && is_longer_than_id(data),
    };
    let form = match prefix {
        b"scl" | b"ctc" if is_data => Form::Scl,
        b"scf" if host.is_some() => Form::Scf,
        _ => return None,
    };
    Some((form, id + prefix.len()))
}
