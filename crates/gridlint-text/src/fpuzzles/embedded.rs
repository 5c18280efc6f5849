//! Finding a puzzle's JSON in a text that may have more, such as a prompt.

use std::ops::Range;

use memchr::memmem;
use serde_json::{Deserializer, Value as Json};

use super::own;
use super::recognise::is_puzzle;

/// A puzzle may be wrapped in a few objects, or follow a few braces in prose.
const MOST_STARTS: usize = 16;

/// Where the first `"grid": [[{` or `"tiling": {` is, however it is spaced. Python writes it with other quotes.
pub(super) fn grid_in(text: &[u8]) -> Option<usize> {
    memchr::memchr(b'{', text)?;
    let find = |key: &str, opening: &[u8]| {
        memmem::find_iter(text, key).find(|&at| {
            let mut marks = text[at + key.len()..]
                .iter()
                .filter(|byte| !byte.is_ascii_whitespace());
            marks.next().is_some_and(is_quote) && marks.take(opening.len()).eq(opening)
        })
    };
    find("grid", b":[[{")
        .into_iter()
        .chain(find(own::TILING, b":{"))
        .min()
}

fn is_quote(byte: &u8) -> bool {
    b"\"'".contains(byte)
}

/// The first puzzle, and where it is. One that is damaged takes the rest of the text.
pub(super) fn first_in(text: &[u8]) -> Option<(Result<Json, String>, Range<usize>)> {
    let starts = memchr::memchr_iter(b'{', &text[..grid_in(text)?]);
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
            Ok(json) if json["grid"][0][0].is_object() || own::is_saved(&json) => {
                let bytes = start..start + values.byte_offset();
                return is_puzzle(&json).then_some((Ok(json), bytes));
            }
            Ok(_) => {}
            Err(_) if text[start + 1] == b'\'' => {
                damage = Some((
                    "it is a Python dict; write it with json.dumps".into(),
                    start,
                ));
                break;
            }
            Err(error) => damage = damage.or(Some((error.to_string(), start))),
        }
    }
    let (why, start) = damage.unwrap_or(("its opening brace cannot be found".into(), 0));
    Some((Err(why), start..text.len()))
}
