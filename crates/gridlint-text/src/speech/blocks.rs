//! The tags that say which part of a reply is reasoning, and which is the answer.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;

use crate::is_named_like;

/// An opening tag and its closing one.
type Tags = (&'static str, &'static str);

/// Besides the tags that are named for thinking, such as `<think>`, these are what models are trained to think in.
const THINKING: &[Tags] = &[
    ("<|think|>", "<|content|>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|channel|>analysis", "<|channel|>final"),
    ("<|channel>thought", "<channel|>"),
    ("<|inner_prefix|>", "<|inner_suffix|>"),
    ("<unused94>", "<unused95>"),
    // What a tool says within a completion is no more the model's answer than its thinking is.
    ("<tool_response>", "</tool_response>"),
];
/// Parts of the names of tags, for each kind of reasoning.
const NAMED_FOR_THINKING: &[&str] = &["think", "thought"];
const NAMED_FOR_WORKING: &[&str] = &["reason", "scratch", "analysis", "working_out"];
const ANSWER: Tags = ("<answer>", "</answer>");
/// Room for some attributes.
const LONGEST_TAG: usize = 80;

/// The kind of reasoning that a text is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reasoning {
    /// None.
    #[default]
    Closed,
    /// What prompts ask for. Models often misplace its tags, so an `<answer>` block counts within it.
    Working,
    /// What models are trained to think in. Nothing there is the answer, not even an `<answer>` block.
    Thinking,
}

impl Reasoning {
    /// What a reply starts in, where a chat template has put an opening tag at the end of its `prompt`.
    pub fn after(prompt: &[u8]) -> Self {
        let is_open = |kind: &Self| {
            let Some((tag, true)) = kind.tags_in(prompt).last() else {
                return false;
            };
            let (before, after) = (&prompt[..tag.start], &prompt[tag.end..]);
            // A template may go on with the first words of the reply. But a prompt may also speak of a
            // tag, in a sentence or ahead of its puzzle.
            let last = before.iter().rfind(|&&byte| byte != b' ');
            let starts_turn = matches!(last, Some(b'\n' | b'>' | b']' | b':'))
                && !matches!(after, [b' ', b'a'..=b'z', ..] | [b',' | b'.' | b'`', ..]);
            let digits = |text: &[u8]| text.iter().filter(|byte| byte.is_ascii_digit()).count();
            let ends_sentence =
                matches!(before, [.., b'a'..=b'z' | b',', b' ']) && !before.ends_with(b"ssistant ");
            (after.trim_ascii().is_empty() && !ends_sentence)
                || after.starts_with(b"<|message|>")
                || (starts_turn && digits(after) <= digits(before))
        };
        [Self::Thinking, Self::Working]
            .into_iter()
            .find(is_open)
            .unwrap_or_default()
    }

    fn tags_in(self, text: &[u8]) -> impl Iterator<Item = (Range<usize>, bool)> {
        find(text, move |rest| match self {
            Self::Closed => None,
            Self::Working => named_tag(rest, NAMED_FOR_WORKING),
            Self::Thinking => {
                listed_tag(rest, THINKING).or_else(|| named_tag(rest, NAMED_FOR_THINKING))
            }
        })
    }
}

/// Where each tag is, and whether it opens. `tag_at` gives the length of one that a text starts with.
fn find(
    text: &[u8],
    tag_at: impl Fn(&[u8]) -> Option<(usize, bool)>,
) -> impl Iterator<Item = (Range<usize>, bool)> {
    let starts = memchr::memchr3_iter(b'<', b'[', "◁".as_bytes()[0], text);
    starts.filter_map(move |at| tag_at(&text[at..]).map(|(length, opens)| (at..at + length, opens)))
}

/// One of these, in any letter case.
fn listed_tag(text: &[u8], tags: &[Tags]) -> Option<(usize, bool)> {
    let mut both = tags
        .iter()
        .flat_map(|(open, close)| [(open, true), (close, false)]);
    both.find_map(|(tag, opens)| {
        (text.get(..tag.len())?.eq_ignore_ascii_case(tag.as_bytes())).then_some((tag.len(), opens))
    })
}

/// A tag whose name has one of these `parts`.
fn named_tag(text: &[u8], parts: &[&str]) -> Option<(usize, bool)> {
    let rest = text.strip_prefix(b"<")?;
    let mut bytes = rest.iter().take(LONGEST_TAG);
    let length = (bytes.position(|byte| b"<>\n".contains(byte))).filter(|&at| rest[at] == b'>')?;
    let inside = &rest[..length];
    let name = str::from_utf8(inside.split(|&byte| byte == b' ').next()?).ok()?;
    // Words after a name must be attributes, since `<think again>` is no tag.
    let is_tag = (name.len() == length || inside.contains(&b'=')) && !inside.ends_with(b"/");
    let is_switch = || is_named_like(name, &["no_think", "nothink", "_off"]);
    (is_tag && is_named_like(name, parts) && !is_switch()).then(|| {
        (
            length + "<>".len(),
            !is_named_like(name, &["/", "end", "stop"]),
        )
    })
}

/// Whether a model thinks aloud in the text.
pub fn has_thinking(text: &[u8]) -> bool {
    Reasoning::Thinking.tags_in(text).next().is_some()
}

/// The text without its thinking, given what it `starts_in`.
pub(super) fn spoken(text: &[u8], starts_in: Reasoning) -> Cow<'_, [u8]> {
    // What is left of the tags of channels, when special tokens are not decoded.
    const FINAL: &[u8] = b"assistantfinal";
    let start = text.trim_ascii_start();
    let start = start.strip_prefix(b"assistant").unwrap_or(start);
    let said = match start.strip_prefix(b"analysis") {
        // It is the name of a channel, unless a sentence goes on.
        Some(rest) if !matches!(rest, [b' ', b'a'..=b'z', ..] | [b':', ..]) => {
            memmem::rfind(rest, FINAL).map_or(&[][..], |at| &rest[at + FINAL.len()..])
        }
        _ => text,
    };
    outside(said, Reasoning::Thinking, starts_in)
}

/// The text outside this `kind` of reasoning. A block that is never closed runs to the end, and one that
/// was never opened from the start, since the prompt that opened it may not be at hand.
pub(super) fn outside(text: &[u8], kind: Reasoning, starts_in: Reasoning) -> Cow<'_, [u8]> {
    let (mut kept, mut start) = (Vec::new(), (starts_in != kind).then_some(0));
    for (tag, opens) in kind.tags_in(text) {
        match (start, opens) {
            (Some(from), true) => {
                kept.push(&text[from..tag.start]);
                start = None;
            }
            (None, true) => {}
            // A closing tag that is only repeated at the very end closes nothing.
            (Some(1..), false) if text[tag.end..].trim_ascii_start().is_empty() => {}
            (Some(_), false) => (kept, start) = (Vec::new(), Some(tag.end)),
            (None, false) => start = Some(tag.end),
        }
    }
    kept.extend(start.map(|from| &text[from..]));
    kept.retain(|part| !part.trim_ascii_start().is_empty());
    match kept[..] {
        [only] => Cow::Borrowed(only),
        _ => Cow::Owned(kept.join(&b"\n\n"[..])),
    }
}

/// What lies in an `<answer>` block.
pub(super) struct Block<'a> {
    pub text: &'a [u8],
    pub is_closed: bool,
}

/// The last block, but for tags that a sentence only speaks of.
pub(super) fn last_answer(text: &[u8]) -> Option<Block<'_>> {
    let tags: Vec<(Range<usize>, bool)> = find(text, |rest| listed_tag(rest, &[ANSWER])).collect();
    let first_open = tags.iter().position(|(_, opens)| *opens)?;
    let mut opens = tags
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, (_, opens))| *opens);
    opens.find_map(|(index, (open, _))| {
        // What lies between a tag and the one before it.
        let before = |index: usize| {
            let start = index
                .checked_sub(1)
                .map_or(0, |earlier| tags[earlier].0.end);
            &text[start..tags.get(index).map_or(text.len(), |(tag, _)| tag.start)]
        };
        let inside = before(index + 1);
        let is_closed = matches!(tags.get(index + 1), Some((_, false)));
        let is_last_resort = index == first_open;
        let follows_words = has_letters(before(index).rsplit(is_line_end).next());
        let is_spoken_of = if is_closed {
            let precedes_words = starts_with_word(before(index + 2));
            match inside.trim_ascii() {
                _ if inside.iter().any(u8::is_ascii_digit) => false,
                words if has_letters(Some(words)) => {
                    // A sentence runs on after the tags, or through them, as in `<answer> and </answer>`.
                    let is_one_word = !words.contains(&b' ') && inside.len() == words.len() + 2;
                    let runs_through =
                        is_one_word && !before(index).trim_ascii_end().ends_with(b":");
                    follows_words && ((precedes_words && !is_last_resort) || runs_through)
                }
                _ => precedes_words || (follows_words && !is_last_resort),
            }
        } else if text[open.end..].trim_ascii_start().is_empty() {
            // It is a closing tag that lacks its slash, or one too many.
            !is_last_resort && (tags[index - 1].1 || !has_letters(Some(before(index))))
        } else {
            follows_words && starts_with_word(inside) && !inside[0].is_ascii_alphabetic()
        };
        (!is_spoken_of).then_some(Block {
            text: inside,
            is_closed,
        })
    })
}

fn is_line_end(byte: &u8) -> bool {
    *byte == b'\n'
}

fn has_letters(text: Option<&[u8]>) -> bool {
    text.is_some_and(|text| {
        text.iter()
            .any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
    })
}

/// Whether a sentence goes on at the start of the text.
fn starts_with_word(text: &[u8]) -> bool {
    let first = text.iter().find(|byte| !b" `'\",*".contains(byte));
    first.is_some_and(|byte| byte.is_ascii_lowercase() || !byte.is_ascii())
}
