//! The plain values that all formats are written in, and what to say of a wrong one.

use gridlint::phrase::{Conjunction, Phrase, quoted};
use gridlint::{Digit, phrase};
use serde_json::Value as Json;

use crate::{Message, Setting};

/// For keys that are not known.
pub(super) fn unknown_keys(what: Phrase, keys: &[&str]) -> Message {
    /// A few are enough to show what is wrong.
    const NAMED: usize = 5;
    let keys = Vec::from_iter(keys.iter().take(NAMED).map(|key| excerpt(key, 40)));
    let names = Conjunction::Comma.list(keys.iter().map(quoted));
    Message::from(phrase!(
        "it has a {what} that gridlint does not know: {names}",
        what,
        names
    ))
    .advising(
        "",
        [Setting::IgnoreRule(keys)],
        " checks the rest without it",
    )
}

/// It fails with the cause, to which the key is added.
pub(super) type Reading<T> = Result<T, Message>;

pub(super) fn number(value: &Json) -> Reading<u32> {
    let whole = || {
        value
            .as_f64()
            .filter(|&number| f64::from(number as u32) == number)
    };
    let number = value
        .as_str()
        .map_or_else(|| Some(whole()? as u32), |text| text.trim().parse().ok());
    number.ok_or_else(|| {
        phrase!(
            "{value} is no number that a clue can have",
            value = shown(value)
        )
        .into()
    })
}

pub(super) fn digit(value: u32, size: usize) -> Reading<Digit> {
    let digit = Digit::new(value as u8).filter(|_| value as usize <= size);
    digit.ok_or_else(|| phrase!("{value} is no digit from 1 to {size}", value, size).into())
}

pub(super) fn list(value: &Json) -> Reading<&[Json]> {
    let items = value.as_array().map(Vec::as_slice);
    items.ok_or_else(|| phrase!("expected a list, not {value}", value = shown(value)).into())
}

/// Whether it says nothing, as what an editor writes for a rule that is not in use.
pub(super) fn is_unset(value: &Json) -> bool {
    match value {
        Json::Null | Json::Bool(false) => true,
        Json::String(text) => text.trim().is_empty(),
        Json::Array(items) => items.is_empty(),
        Json::Bool(true) | Json::Number(_) | Json::Object(_) => false,
    }
}

/// Whether it is a value that the setter keeps from the solver.
pub(super) fn is_unknown(value: &Json) -> bool {
    value
        .as_str()
        .is_some_and(|text| text.contains('?') && text.trim().chars().all(|c| c == '?'))
}

pub(super) fn shown(value: &Json) -> Phrase {
    Phrase::Verbatim(excerpt(&value.to_string(), 40))
}

/// No more than so many characters of a text.
pub(super) fn excerpt(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
