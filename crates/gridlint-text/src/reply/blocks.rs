//! The tags that say which part of a reply is reasoning, and which is the answer.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;

/// An opening tag and its closing one.
type Tags = (&'static str, &'static str);

/// What models are trained to think in. Nothing there is the answer, not even an `<answer>` block.
const THINKING: &[Tags] = &[
    ("<think>", "</think>"),
    ("<think ", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("[THINK]", "[/THINK]"),
    ("<seed:think>", "</seed:think>"),
    ("◁think▷", "◁/think▷"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|START_THINKING|>", "<|END_THINKING|>"),
    ("<|channel|>analysis", "<|channel|>final"),
];
/// What prompts ask for. Models often misplace these, so an `<answer>` block counts within them.
pub(super) const WORKING: &[Tags] = &[
    ("<reasoning>", "</reasoning>"),
    ("<scratchpad>", "</scratchpad>"),
    ("<analysis>", "</analysis>"),
    ("<start_working_out>", "<end_working_out>"),
];
const ANSWER: Tags = ("<answer>", "</answer>");

/// Where each of these tags is, in any letter case, and whether it opens.
fn find<'a>(text: &'a [u8], tags: &'a [Tags]) -> impl Iterator<Item = (Range<usize>, bool)> {
    memchr::memchr3_iter(b'<', b'[', "◁".as_bytes()[0], text).filter_map(move |at| {
        let mut both = tags
            .iter()
            .flat_map(|(open, close)| [(open, true), (close, false)]);
        both.find_map(|(tag, opens)| {
            let bytes = at..at + tag.len();
            (text
                .get(bytes.clone())?
                .eq_ignore_ascii_case(tag.as_bytes()))
            .then_some((bytes, opens))
        })
    })
}

/// Whether a model thinks aloud in the text.
pub fn has_thinking(text: &[u8]) -> bool {
    find(text, THINKING).next().is_some()
}

/// The text without its thinking.
pub(super) fn spoken(text: &[u8]) -> Cow<'_, [u8]> {
    // What is left of the tags of channels, when special tokens are not decoded.
    const FINAL: &[u8] = b"assistantfinal";
    let said = match text.strip_prefix(b"analysis") {
        Some(rest @ [b'A'..=b'Z', ..]) => {
            memmem::rfind(rest, FINAL).map_or(&[][..], |at| &rest[at + FINAL.len()..])
        }
        _ => text,
    };
    outside(said, THINKING)
}

/// The text outside these tags. A block that is never closed runs to the end, and one that was never
/// opened from the start, since a chat template may put the opening tag in the prompt.
pub(super) fn outside<'a>(text: &'a [u8], tags: &[Tags]) -> Cow<'a, [u8]> {
    let (mut kept, mut start) = (Vec::new(), Some(0));
    for (tag, opens) in find(text, tags) {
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
    /// The same with all that follows it.
    pub onward: &'a [u8],
    pub is_closed: bool,
}

/// The last block, but for tags that a sentence only speaks of.
pub(super) fn last_answer(text: &[u8]) -> Option<Block<'_>> {
    let tags: Vec<(Range<usize>, bool)> = find(text, &[ANSWER]).collect();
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
                b"and" => true,
                words if has_letters(Some(words)) => {
                    follows_words && precedes_words && !is_last_resort && is_placeholder(words)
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
            onward: &text[open.end..],
            is_closed,
        })
    })
}

fn is_placeholder(words: &[u8]) -> bool {
    const WORDS: [&str; 9] = [
        "", "your", "the", "final", "answer", "solution", "grid", "board", "here",
    ];
    let mut words = words.split(|byte| !byte.is_ascii_alphabetic());
    words.all(|word| {
        WORDS
            .iter()
            .any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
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
