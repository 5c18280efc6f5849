//! Finding a puzzle's JSON in a text that may have more, such as a prompt.

use std::cell::LazyCell;
use std::ops::Range;

use gridlint::phrase;
use gridlint::phrase::{Phrase, verbatim};
use memchr::memmem;
use serde_json::{Deserializer, Value as Json};

use super::recognise::Format;
use super::{own, sudokumaker, sudokupad};

/// A puzzle may be wrapped in a few objects, or follow a few braces in prose.
const MOST_STARTS: usize = 16;

/// Where the first brace is that shows a puzzle, as in `"grid": [[{`, however it is spaced and quoted.
/// It reads little further, or a text of many puzzles would be read once for each.
pub(super) fn telltale_in(text: &[u8]) -> Option<usize> {
    let has = |key: &str| memmem::find(text, key.as_bytes()).is_some();
    let has_version = LazyCell::new(|| has(sudokumaker::VERSION));
    let has_sign = LazyCell::new(|| sudokupad::SIGNS.iter().any(|key| has(&format!("{key:?}"))));
    memchr::memchr_iter(b'{', text).find(|&at| {
        let (before, after) = (&text[..at], text[at + 1..].trim_ascii_start());
        let is_between = |(outer, inner): &(&str, &str)| {
            ends_in_key(before, outer, b":")
                && after
                    .get(1..)
                    .is_some_and(|key| key.starts_with(inner.as_bytes()))
        };
        ends_in_key(before, "grid", b":[[")
            || own::NESTED_KEYS.iter().any(is_between)
            || (ends_in_key(before, "puzzle", b":") && *has_version)
            || (ends_in_key(before, "cells", b":[[") && *has_sign)
            || (ends_in_key(before, "constraints", b":[") && starts_with_type(after))
    })
}

/// Whether an object's members start with a number for its type, as a constraint of SudokuMaker does.
fn starts_with_type(members: &[u8]) -> bool {
    let value = members
        .strip_prefix(b"\"type\":")
        .map(<[u8]>::trim_ascii_start);
    matches!(value, Some([b'0'..=b'9', ..]))
}

/// Whether the text ends in the key, its closing quote and these marks, with any spaces between.
fn ends_in_key(text: &[u8], key: &str, marks: &[u8]) -> bool {
    let rest = (marks.iter()).try_rfold(text, |rest, &mark| {
        rest.trim_ascii_end().strip_suffix(&[mark])
    });
    matches!(
        rest.map(<[u8]>::trim_ascii_end),
        Some([rest @ .., quote]) if is_quote(quote) && rest.trim_ascii_end().ends_with(key.as_bytes())
    )
}

fn is_quote(byte: &u8) -> bool {
    b"\"'".contains(byte)
}

/// The first puzzle, and where it is. One that is damaged takes the rest of the text.
pub(super) fn first_in(text: &[u8]) -> Option<(Result<Json, Phrase>, Range<usize>)> {
    let starts = memchr::memchr_iter(b'{', &text[..telltale_in(text)?]);
    let has_key = |&at: &usize| {
        text[at + 1..]
            .trim_ascii_start()
            .first()
            .is_some_and(is_quote)
    };
    let mut damage = None;
    for start in starts.filter(has_key).take(MOST_STARTS) {
        let mut values = Deserializer::from_slice(&text[start..]).into_iter::<Json>();
        match values.next()? {
            Ok(json) if Format::of(&json).is_some() => {
                return Some((Ok(json), start..start + values.byte_offset()));
            }
            // It is a plain board whose cells are objects.
            Ok(json)
                if ["grid", "cells"]
                    .iter()
                    .any(|key| json[key][0][0].is_object()) =>
            {
                return None;
            }
            Ok(json) if json["constraints"].is_array() => return None,
            Ok(_) => {}
            Err(_) if text[start + 1] == b'\'' => {
                damage = Some((
                    phrase!("it is a Python dict; write it with json.dumps"),
                    start,
                ));
                break;
            }
            Err(error) => damage = damage.or(Some((verbatim(error), start))),
        }
    }
    let (why, start) = damage.unwrap_or((phrase!("its opening brace cannot be found"), 0));
    Some((Err(why), start..text.len()))
}
