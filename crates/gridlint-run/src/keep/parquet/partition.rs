//! Partition keys, which Hive and its followers keep in the names of folders: `level=easy`.

use super::added::{Added, Values};

/// The value that stands for a null.
const NULL: &str = "__HIVE_DEFAULT_PARTITION__";

/// A column for each key in `folders`, outermost first. Of two with one name, the inner counts.
///
/// A key holds integers if its value is written as one, unless it `is_text` in earlier files.
pub(super) fn keys(folders: &[&str], is_text: impl Fn(&str) -> Option<bool>) -> Vec<Added> {
    let mut keys: Vec<Added> = Vec::new();
    for (name, value) in folders.iter().filter_map(|folder| folder.split_once('=')) {
        let (name, value) = (unescape(name), (value != NULL).then(|| unescape(value)));
        let values = match (value.as_deref().map(integer), is_text(&name)) {
            (Some(Some(number)), None | Some(false)) => Values::Integer(Some(number)),
            (None, Some(false)) => Values::Integer(None),
            _ => Values::Text(value),
        };
        keys.retain(|outer| outer.name != name);
        keys.extend((!name.is_empty()).then_some(Added { name, values }));
    }
    keys
}

/// `007` is none, since its zeros would be lost.
fn integer(text: &str) -> Option<i64> {
    (text.parse().ok()).filter(|number: &i64| number.to_string() == text)
}

fn unescape(text: &str) -> String {
    let decoded = percent_encoding::percent_decode_str(text).decode_utf8();
    decoded.map_or_else(|_| text.to_owned(), String::from)
}
