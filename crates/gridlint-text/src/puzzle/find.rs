//! Finding the puzzles in a value or a text, and handing each to its format.

use std::sync::Arc;

use gridlint::phrase;
use gridlint::phrase::{Phrase, verbatim};
use serde_json::Value as Json;

use super::draft::Draft;
use super::fpuzzles::{self, Source};
use super::json::Reading;
use super::link::{self, Form, Link, has_address, other_link};
use super::recognise::{self, Format};
use super::ruled::{Puzzle, Puzzled};
use super::{embedded, iss, own, sudokumaker, sudokupad};
use crate::thresholds::{CLASSIC_CELLS, LONGEST_ID};
use crate::{Field, Flaw, Message, OtherLink, Rulebook, Value};

/// Where it is false, the compiler leaves out all that follows a test of it.
const READS_PUZZLES: bool = cfg!(feature = "puzzles");

const SHORTEST_LINK: usize = "tinyurl.com/".len();

impl Puzzle {
    /// Whether the value is an object in one of the formats.
    pub fn is_object(value: &Value<'_>) -> bool {
        recognise::as_puzzle(value).is_some()
    }

    /// Whether an object must be a puzzle, if it has this `key` and the JSON of its value starts so.
    pub fn is_told_by(key: &str, value: &[u8]) -> bool {
        let mut marks = value.iter().filter(|byte| !byte.is_ascii_whitespace());
        let mut starts_with = |start: &str| start.bytes().all(|byte| marks.next() == Some(&byte));
        match key {
            "grid" => starts_with("[[{"),
            "rules" => starts_with("{\"tiling\""),
            sudokumaker::VERSION => starts_with("\"1."),
            _ => false,
        }
    }

    /// A quick test of a text, escaped or not. One that is a puzzle or a link, and nothing else, passes it.
    #[inline(always)]
    pub fn may_be(text: &[u8]) -> bool {
        match text {
            [b'.', b'~' | b'A'..=b'Z', ..] => true,
            [b'0'..=b'9', ..] if text.len() <= CLASSIC_CELLS / 2 => false,
            _ => text.len() > SHORTEST_LINK && starts_as_puzzle(text),
        }
    }

    /// The puzzle that the value is, as an object, as the text of one, or as a link and nothing else.
    pub fn of(value: &Value<'_>, rulebook: &Rulebook) -> Option<Puzzled> {
        let Value::Text(text) = value else {
            if !READS_PUZZLES {
                return Some(Err(Flaw::PuzzleRefused));
            }
            let json = recognise::as_puzzle(value)?;
            let is_binary = |member: &Field<'_>| matches!(member.value, Value::Number(_));
            let source = match value.members()?.iter().any(is_binary) {
                true => Source::Table,
                false => Source::Text,
            };
            return Some(from_json(&json, source, rulebook));
        };
        let (mut puzzles, rest) = Self::all_in(text, rulebook)?;
        let is_alone = puzzles.len() == 1 && rest.trim_ascii().is_empty();
        puzzles.pop().filter(|_| is_alone)
    }

    /// The one puzzle of a text that must have one, whatever else it has.
    pub fn only_in(text: &str, rulebook: &Rulebook) -> Puzzled {
        let text = text.trim_start_matches('\u{FEFF}').as_bytes();
        let mut puzzles = Self::all_in(text, rulebook).unwrap_or_default().0;
        match puzzles.len() {
            1 => puzzles.remove(0),
            0 if has_address(text) || link::is_address(text) => Err(Flaw::OtherLink(
                other_link(text).unwrap_or(OtherLink::Short),
            )),
            0 => Err(Flaw::NoPuzzle),
            count => Err(Flaw::Syntax(phrase!(
                "it has {count} puzzles, and only one can give the rules",
                count
            ))),
        }
    }

    /// The puzzles of a text, if it has any, and the rest of that text.
    pub(crate) fn all_in(text: &[u8], rulebook: &Rulebook) -> Option<(Vec<Puzzled>, Vec<u8>)> {
        if !may_be_in(text) {
            return None;
        } else if READS_PUZZLES && own::has_site_link(text) {
            return Some((vec![Err(Flaw::SiteLink)], Vec::new()));
        }
        let (mut puzzles, mut rest) = Self::across_lines(text, rulebook);
        if READS_PUZZLES {
            let links;
            (links, rest) = link::split(&rest);
            puzzles.extend(links.into_iter().map(|link| from_link(link, rulebook)));
        }
        (!puzzles.is_empty()).then_some((puzzles, rest))
    }

    /// The same, for those that may lie over many lines: JSON, and the text of ISS.
    pub(crate) fn across_lines(mut text: &[u8], rulebook: &Rulebook) -> (Vec<Puzzled>, Vec<u8>) {
        if !READS_PUZZLES {
            return (vec![Err(Flaw::PuzzleRefused)], Vec::new());
        }
        let (mut puzzles, mut rest) = (Vec::new(), Vec::new());
        while let Some((json, bytes)) = embedded::first_in(text) {
            let json = json
                .map_err(|error| Flaw::Syntax(phrase!("the puzzle is not JSON: {error}", error)));
            puzzles.push(json.and_then(|json| from_json(&json, Source::Text, rulebook)));
            rest.extend_from_slice(&text[..bytes.start]);
            text = &text[bytes.end..];
        }
        rest.extend_from_slice(text);
        let (texts, rest) = iss::split(&rest);
        let read = |sections: Reading<Vec<String>>| {
            finish(
                sections.and_then(|own| iss::read(&own, rulebook)),
                iss::NAME,
            )
        };
        puzzles.extend(texts.into_iter().map(read));
        (puzzles, rest)
    }
}

fn from_link(Link { form, data }: Link, rulebook: &Rulebook) -> Puzzled {
    let name = form.name();
    let text = data.map_err(|damage| flaw(Message::from(damage).at(name)))?;
    let corrupt = |why: Phrase| {
        let why = phrase!("the link is corrupt: it unpacks to no JSON ({why})", why);
        flaw(Message::from(why).at(name))
    };
    let json = match form {
        Form::Iss => return finish(iss::read_link(&text, rulebook), name),
        Form::Scf => return finish(sudokupad::read_scf(&text, rulebook), name),
        Form::Scl => sudokupad::parse(&text).map_err(corrupt)?,
        _ => serde_json::from_str(&text).map_err(|error| corrupt(verbatim(error)))?,
    };
    let format = match Format::of(&json) {
        _ if json.get("grid").is_some() => Format::FPuzzles,
        None if json.get(sudokumaker::VERSION).is_some() => Format::SudokuMaker,
        None if form == Form::Scl => Format::SudokuPad,
        format => format.ok_or(Flaw::OtherLink(OtherLink::Short))?,
    };
    read(format, &json, Source::Link, rulebook)
}

fn from_json(json: &Json, source: Source, rulebook: &Rulebook) -> Puzzled {
    read(
        Format::of(json).ok_or(Flaw::NoPuzzle)?,
        json,
        source,
        rulebook,
    )
}

fn read(format: Format, json: &Json, source: Source, rulebook: &Rulebook) -> Puzzled {
    let puzzle = match format {
        Format::SudokuMaker => return finish(sudokumaker::read(json, rulebook), sudokumaker::NAME),
        Format::SudokuPad => return finish(sudokupad::read(json, rulebook), sudokupad::NAME),
        Format::FPuzzles => fpuzzles::read(json, source, rulebook).and_then(Draft::finish),
        Format::Saved => own::saved_board(json, rulebook)
            .map(|board| Puzzle::new(board.clone(), board, Vec::new(), None)),
    };
    puzzle.map(Arc::new).map_err(flaw)
}

/// Any fault is put down to the format with this `name`.
fn finish(draft: Reading<Draft<'_>>, name: &str) -> Puzzled {
    let puzzle = draft.and_then(Draft::finish);
    puzzle.map(Arc::new).map_err(|why| flaw(why.at(name)))
}

fn flaw(why: Message) -> Flaw {
    Flaw::Puzzle(why.into())
}

/// Apart, so that the loops which pass over boards stay small.
#[inline(never)]
fn starts_as_puzzle(text: &[u8]) -> bool {
    // An address is shorter than this, and the data starts right after it.
    const START: usize = 2 * LONGEST_ID;
    let start = &text[..text.len().min(START)];
    match text {
        [b'{', ..] => ["grid", "cells"]
            .iter()
            .any(|key| memchr::memmem::find(text, key.as_bytes()).is_some()),
        _ if text.len() > CLASSIC_CELLS / 2
            && (memchr::memchr(b'~', text).is_some() || iss::has_iss_text(text)) =>
        {
            true
        }
        _ => {
            memchr::memchr3(b'N', b'/', b'~', start).is_some()
                && (start.contains(&b'~') || link::has_data(start) || has_address(start))
        }
    }
}

/// A quick test, which any text with a puzzle in it passes.
#[inline]
pub(crate) fn may_be_in(text: &[u8]) -> bool {
    // Most texts are boards or prose, and must lose no time here.
    let has_link_or_json = memchr::memchr3(b'N', b'/', b'{', text).is_some()
        && (link::has_data(text)
            || has_address(text)
            || has_json(text)
            || own::has_site_link(text));
    has_link_or_json || iss::has_iss_text(text)
}

/// Whether a text has the telltale of a puzzle that may lie over many lines.
pub(crate) fn may_span_lines(text: &[u8]) -> bool {
    has_json(text) || iss::has_iss_text(text)
}

fn has_json(text: &[u8]) -> bool {
    embedded::telltale_in(text).is_some()
}

/// Whether a puzzle's JSON lies over several lines, so that they cannot be read one by one.
pub fn has_wrapped_json(text: &[u8]) -> bool {
    embedded::first_in(text)
        .is_some_and(|(json, bytes)| json.is_ok() && text[bytes].contains(&b'\n'))
}

/// Whether the lines of a file are the text of one puzzle of ISS, or have a killer in rows.
pub fn is_iss_file(text: &[u8]) -> bool {
    // One line among links is one more puzzle.
    let is_list = || {
        text.split(|&byte| byte == b'\n')
            .any(|line| !line.starts_with(b"#") && link::is_link(line))
    };
    match iss::item_lines(text).take(2).count() {
        0 => iss::has_wrapped_killer(text),
        1 => !is_list(),
        _ => true,
    }
}

/// Whether several of its lines have several items, as those of a list of puzzles do.
pub fn may_be_iss_list(text: &[u8]) -> bool {
    let is_full = |line: &&[u8]| {
        memchr::memchr_iter(b'.', line).nth(1).is_some() || line.starts_with(b".Shape")
    };
    iss::item_lines(text).filter(is_full).nth(1).is_some()
}

/// Whether an argument is meant as a puzzle with rules or a link to one, and not as the name of a file.
pub fn is_typed_puzzle(text: &[u8]) -> bool {
    link::is_link(text) || iss::has_iss_text(text)
}
