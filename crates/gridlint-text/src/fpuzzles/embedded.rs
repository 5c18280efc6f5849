//! Finding a puzzle's JSON in a text that may have more, such as a prompt.

use std::ops::Range;

use serde_json::{Deserializer, Value as Json};

use super::own;
use super::recognise::is_puzzle;

/// A puzzle may be wrapped in a few objects, or follow a few braces in prose.
const MOST_STARTS: usize = 16;

/// Where the brace of the first `"grid": [[{` or of a saved board's rules is, however it is spaced
/// and quoted. It reads no further, or a text of many puzzles would be read once for each.
pub(super) fn telltale_in(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'{', text).find(|&at| {
        let (before, after) = (&text[..at], text[at + 1..].trim_ascii_start());
        let is_between = |(outer, inner): &(&str, &str)| {
            ends_in_key(before, outer, b":")
                && after
                    .get(1..)
                    .is_some_and(|key| key.starts_with(inner.as_bytes()))
        };
        ends_in_key(before, "grid", b":[[") || own::NESTED_KEYS.iter().any(is_between)
    })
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
pub(super) fn first_in(text: &[u8]) -> Option<(Result<Json, String>, Range<usize>)> {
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
