//! Whether a text is JSON Lines, a JSON document or neither.

use gridlint_text::thresholds::TEXT_LIMIT;
use gridlint_text::{Found, Value, classify, is_comment};

use super::sample::{Claim, Sample};
use crate::formats::Layout;
use crate::formats::json::{Failure, Parser, bare, document, is_record, json_lines, list};
use crate::input::Source;
use crate::record::lines;

/// Lines enough to tell JSON Lines from a document.
const LINES_TRIED: usize = 32;

pub(super) fn claim(sample: &Sample<'_>) -> Option<(Layout, Claim)> {
    let first_lines = lines(sample.lines())
        .map(bare)
        .filter(|line| !line.is_empty() && !is_comment(line));
    let first_lines = Vec::from_iter(first_lines.take(LINES_TRIED));
    let starts_nested = |text: &[u8]| matches!(text.trim_ascii_start(), [b'[' | b'{', ..]);
    let is_value = |line: &[u8]| {
        starts_nested(line)
            && Parser::of_line(line, 0)
                .parse(0)
                .is_ok_and(|(_, length)| length == line.len())
    };
    let is_mostly_values =
        2 * first_lines.iter().filter(|line| is_value(line)).count() >= first_lines.len();
    let whole = starts_nested(sample.text).then(|| Parser::new(sample.text, 0).parse(0));
    let is_lines = match first_lines[..] {
        [] => false,
        [only] if is_value(only) => true,
        [first, second, ..] if is_value(first) => is_value(second) || is_mostly_values,
        // A document has lines that are values too, but it does not break off after its first.
        _ => {
            is_mostly_values
                && !matches!(whole, Some(Err(Failure::Cut | Failure::TooLarge(_))))
                && (first_lines.len() == 1 || !matches!(whole, Some(Ok(_))))
        }
    };
    if sample.options.copies_records
        && (!is_lines || first_lines.len() == 1)
        && starts_list_of_records(sample)
    {
        return Some((list(), Claim::Certain));
    }
    let has_keys = || memchr::memmem::find(sample.text, b"\":").is_some();
    if is_lines {
        // The rows of a grid in brackets are JSON Lines too.
        let claim = if has_keys() {
            Claim::Certain
        } else {
            Claim::Possible
        };
        return Some((json_lines(sample.is_whole && first_lines.len() == 1), claim));
    }
    let claim = match whole {
        _ if sample.is_forced() => Claim::Certain,
        None => return None,
        Some(_) if has_keys() => Claim::Certain,
        Some(Ok((_, length))) if sample.text[length..].trim_ascii().is_empty() => Claim::Certain,
        // A list that is pasted from a program need not be JSON. Plain text reads those.
        Some(Ok(_) | Err(Failure::Syntax(..))) => {
            sample.is_named(&["json"]).then_some(Claim::Possible)?
        }
        Some(Err(_)) => Claim::Certain,
    };
    Some((document(), claim))
}

/// Whether it is a list whose first item is an object, a board or a list with a board, and so no row of one.
fn starts_list_of_records(sample: &Sample<'_>) -> bool {
    let is_board = |value: &Value<'_>| {
        classify(value, &sample.notation)
            .iter()
            .any(Found::is_meant)
    };
    let items = sample.text.trim_ascii_start().strip_prefix(b"[");
    match items.map(|items| Parser::new(items, 0).parse(1)) {
        Some(Ok((Value::Object(_), _))) => true,
        Some(Ok((first, _))) => {
            let members = first.members().unwrap_or_default();
            is_board(&first) || members.iter().any(|member| is_board(&member.value))
        }
        _ => false,
    }
}

/// Where the first record ends, if that is past a sample of this length and more lines follow.
/// Only the end of that line tells JSON Lines from a document.
pub(crate) fn long_first_line(source: &mut Source<'_>, sample: usize) -> Option<usize> {
    let is_lead = |line: &&[u8]| bare(line).is_empty() || is_comment(line);
    let start: usize = lines(&source.ahead()[..sample])
        .take_while(is_lead)
        .map(<[u8]>::len)
        .sum();
    loop {
        let text = &source.ahead()[start..];
        // A list of very many values is a document, and so is not held.
        let may_be_record = || match bare(text) {
            [b'{', ..] => true,
            list => {
                list.starts_with(b"[")
                    && matches!(Parser::new(list, 0).parse(0), Ok(_) | Err(Failure::Cut))
            }
        };
        match memchr::memchr(b'\n', text) {
            Some(length) if start + length < sample => return None,
            Some(length) if !text[length..].trim_ascii().is_empty() => {
                return (may_be_record() && is_record(&text[..length])).then_some(start + length);
            }
            _ if source.has_ended() || text.len() > TEXT_LIMIT || !may_be_record() => return None,
            _ => source.read_as_much_again(),
        }
    }
}
