//! The keys of JSON in a reply, which say what is reasoning and what is the answer.
//!
//! It goes by quotes and brackets alone, since a model's JSON may be cut off or loosely written.

use std::borrow::Cow;
use std::ops::Range;

use crate::is_named_for_reasoning;

/// No key that matters is longer.
const LONGEST_KEY: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Member {
    Reasoning,
    Answer,
    Other,
}

/// The text without the values that are reasoning, or that stand beside an `answer`.
pub(crate) fn committed(text: &[u8]) -> Cow<'_, [u8]> {
    let (mut members, mut at) = (Vec::new(), 0);
    while let Some(colon) = memchr::memchr(b':', &text[at..]).map(|length| at + length) {
        at = colon + 1;
        let Some(key) = key_before(&text[..colon]) else {
            continue;
        };
        let start = text.len() - text[at..].trim_ascii_start().len();
        let value = &text[start..];
        let is_answer = key.eq_ignore_ascii_case("answer")
            || key
                .replace(['_', ' '], "")
                .eq_ignore_ascii_case("finalanswer");
        let member = match value.first() {
            _ if is_named_for_reasoning(key) => Member::Reasoning,
            _ if is_answer => Member::Answer,
            // Its own members are looked at next.
            Some(b'{') => continue,
            Some(b'[') if value[1..].trim_ascii_start().starts_with(b"{") => continue,
            _ => Member::Other,
        };
        at = start + value_length(value);
        let is_remark = member == Member::Answer && is_only_words(&text[start..at]);
        members.push((if is_remark { Member::Other } else { member }, start..at));
    }
    let has_answer = members.iter().any(|(member, _)| *member == Member::Answer);
    members.retain(|(member, _)| {
        *member == Member::Reasoning || (has_answer && *member == Member::Other)
    });
    without(text, members.into_iter().map(|(_, bytes)| bytes))
}

/// The text less these parts, which are in order.
pub(crate) fn without(text: &[u8], parts: impl Iterator<Item = Range<usize>>) -> Cow<'_, [u8]> {
    let (mut kept, mut start) = (Vec::new(), 0);
    for part in parts {
        kept.extend_from_slice(&text[start..part.start]);
        start = part.end;
    }
    match start {
        0 => Cow::Borrowed(text),
        _ => Cow::Owned([&kept, &text[start..]].concat()),
    }
}

/// The keys of any JSON in the text.
pub(crate) fn keys_in(text: &[u8]) -> impl Iterator<Item = &str> {
    memchr::memchr_iter(b':', text).filter_map(|colon| key_before(&text[..colon]))
}

/// The value of the first member that has one of these `keys`, without its quotes.
pub(crate) fn member<'t>(object: &'t [u8], keys: &[&str]) -> Option<&'t [u8]> {
    let is_wanted = |key: &str| keys.iter().any(|wanted| key.eq_ignore_ascii_case(wanted));
    let colon = memchr::memchr_iter(b':', object)
        .find(|&colon| key_before(&object[..colon]).is_some_and(is_wanted))?;
    let value = object[colon + 1..].trim_ascii_start();
    let ([b'"' | b'\'', value @ .., _] | value) = value[..value_length(value)].trim_ascii_end();
    Some(value)
}

/// The key of a member that `text` ends in.
fn key_before(text: &[u8]) -> Option<&str> {
    let [rest @ .., quote @ (b'"' | b'\'')] = text.trim_ascii_end() else {
        return None;
    };
    let length = rest
        .iter()
        .rev()
        .take(LONGEST_KEY)
        .position(|byte| byte == quote)?;
    let (before, key) = rest.split_at(rest.len() - length);
    let is_member = matches!(
        before[..before.len() - 1].trim_ascii_end(),
        [.., b'{' | b',']
    );
    str::from_utf8(key).ok().filter(|_| is_member)
}

/// That of the value which `text` starts with. One that is cut off takes all the rest.
fn value_length(text: &[u8]) -> usize {
    let (mut depth, mut quote, mut is_escaped) = (0_usize, None, false);
    for (at, &byte) in text.iter().enumerate() {
        match (quote, byte) {
            _ if std::mem::take(&mut is_escaped) => continue,
            (Some(_), b'\\') => is_escaped = true,
            (Some(open), _) => quote = quote.filter(|_| byte != open),
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'[' | b'{') => depth += 1,
            (None, b']' | b'}') if depth > 0 => depth -= 1,
            (None, b',' | b']' | b'}' | b'\n') if depth == 0 => return at,
            (None, _) => continue,
        }
        if depth == 0 && quote.is_none() {
            return at + 1;
        }
    }
    text.len()
}

/// Whether a value is a remark such as `"see below"`, and neither a board nor the lack of one.
fn is_only_words(value: &[u8]) -> bool {
    !matches!(value.trim_ascii(), b"null" | b"None")
        && value.iter().any(u8::is_ascii_alphabetic)
        && !value.iter().any(u8::is_ascii_digit)
}
