//! Text that a reply strikes through, and so takes back.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;

use super::keys::without;

/// `<s>` is not among them, since it is also the token that many models start with.
const TAGS: [(&str, &str); 2] = [("<del>", "</del>"), ("<strike>", "</strike>")];
const COMMANDS: [&str; 4] = [r"\cancel{", r"\bcancel{", r"\xcancel{", r"\sout{"];

/// The text without what is struck through in Markdown, HTML or LaTeX.
pub(super) fn standing(text: &[u8]) -> Cow<'_, [u8]> {
    let (mut parts, mut end) = (Vec::new(), 0);
    for at in memchr::memchr3_iter(b'~', b'<', b'\\', text) {
        match (at >= end).then(|| struck_at(text, at)).flatten() {
            Some(Ok(part)) => {
                end = part.end;
                parts.push(part);
            }
            // Looking again from each later mark would take long.
            Some(Err(Unclosed)) => break,
            None => {}
        }
    }
    without(text, parts.into_iter())
}

struct Unclosed;

/// What is struck through from `at` on, if a mark for that is there.
fn struck_at(text: &[u8], at: usize) -> Option<Result<Range<usize>, Unclosed>> {
    let rest = &text[at..];
    let length = if is_double_tilde(text, at) {
        let mut later = memchr::memchr_iter(b'~', rest).skip(2);
        later
            .find(|&length| is_double_tilde(text, at + length))
            .map(|length| length + "~~".len())
    } else if let Some((_, close)) = TAGS
        .iter()
        .find(|(open, _)| rest.starts_with(open.as_bytes()))
    {
        memmem::find(rest, close.as_bytes()).map(|length| length + close.len())
    } else {
        COMMANDS
            .iter()
            .find(|command| rest.starts_with(command.as_bytes()))?;
        let mut depth = 0;
        let closes = |&byte: &u8| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            byte == b'}' && depth == 0
        };
        rest.iter().position(closes).map(|length| length + 1)
    };
    Some(length.map(|length| at..at + length).ok_or(Unclosed))
}

/// More of them in a row make a fence or a rule.
fn is_double_tilde(text: &[u8], at: usize) -> bool {
    text[at..].starts_with(b"~~") && text.get(at + 2) != Some(&b'~') && !text[..at].ends_with(b"~")
}
