//! The messages of a chat.

use std::borrow::Cow;

use crate::{Field, Value};

/// Who speaks in a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    /// Whoever sets the rules of the chat.
    System,
    /// Whoever asks.
    User,
    /// The model.
    Assistant,
    /// A program that the model calls.
    Tool,
}

/// The members that say who speaks.
pub const SPEAKER_KEYS: [&str; 2] = ["role", "from"];
/// The members that hold what is said, in a message or in one of its blocks.
pub const CONTENT_KEYS: [&str; 4] = ["content", "value", "parts", "text"];

impl Speaker {
    /// The speaker that a role names.
    pub fn named(role: &[u8]) -> Option<Self> {
        const LONGEST_ROLE: usize = 16;
        if role.len() > LONGEST_ROLE {
            return None;
        }
        Some(match &*role.trim_ascii().to_ascii_lowercase() {
            b"system" | b"developer" => Self::System,
            b"user" | b"human" => Self::User,
            b"assistant" | b"gpt" | b"model" | b"ai" | b"bot" => Self::Assistant,
            b"tool" => Self::Tool,
            _ => return None,
        })
    }
}

/// A list of messages, or one alone.
pub struct Chat<'v, 'a> {
    whole: &'v Value<'a>,
    /// Who speaks in each, and its content.
    pub(super) messages: Vec<(Speaker, &'v Value<'a>)>,
}

impl<'v, 'a> Chat<'v, 'a> {
    /// The chat that `value` is.
    pub fn of(value: &'v Value<'a>) -> Option<Self> {
        let messages: Vec<_> = match value {
            Value::List(items) => items
                .iter()
                .filter_map(|item| message(&item.value))
                .collect(),
            // A row of a table may have a column `from` too.
            Value::Object(members) => vec![member(members, &["role"]).and(message(value))?],
            _ => return None,
        };
        (!messages.is_empty()).then_some(Self {
            whole: value,
            messages,
        })
    }

    /// The chats that `value` is or holds, in order.
    pub fn all_in(value: &'v Value<'a>) -> Vec<Self> {
        if let Some(chat) = Self::of(value) {
            return vec![chat];
        }
        let members = value.members().unwrap_or_default().iter();
        members
            .flat_map(|member| Self::all_in(&member.value))
            .collect()
    }

    /// Whether this speaker says anything.
    pub fn has(&self, speaker: Speaker) -> bool {
        self.messages.iter().any(|(own, _)| *own == speaker)
    }

    /// How many messages this speaker has.
    pub(super) fn count(&self, speaker: Speaker) -> usize {
        self.messages
            .iter()
            .filter(|(own, _)| *own == speaker)
            .count()
    }

    /// Its messages whole, and whatever is listed among them.
    pub(super) fn items(&self) -> impl Iterator<Item = &'v Value<'a>> {
        let (items, only) = match self.whole {
            Value::List(items) => (&items[..], None),
            only => (&[][..], Some(only)),
        };
        items.iter().map(|item| &item.value).chain(only)
    }

    /// Whether the model has the last word.
    pub fn ends_in_reply(&self) -> bool {
        matches!(self.messages.last(), Some((Speaker::Assistant, _)))
    }

    /// Whether it has a prompt.
    pub fn is_asked(&self) -> bool {
        self.has(Speaker::User) || self.has(Speaker::System)
    }

    /// What the system and the user say.
    pub(crate) fn prompts(&self) -> impl Iterator<Item = Cow<'v, [u8]>> {
        let asked = self
            .messages
            .iter()
            .filter(|(speaker, _)| matches!(speaker, Speaker::System | Speaker::User));
        asked.map(|(_, content)| text_of(content))
    }

    /// The text of the model's last message, without its reasoning and its calls of tools.
    pub fn reply(&self) -> Option<Cow<'v, [u8]>> {
        let mut messages = self.messages.iter();
        messages
            .rfind(|(speaker, _)| *speaker == Speaker::Assistant)
            .map(|(_, content)| reply_text(content))
    }
}

/// A table gives every row all the members that any row has, so a null is no member.
pub(crate) fn member<'v, 'a>(members: &'v [Field<'a>], names: &[&str]) -> Option<&'v Value<'a>> {
    let mut named = members
        .iter()
        .filter(|member| names.contains(&&*member.name));
    named
        .find(|member| !matches!(member.value, Value::Null))
        .map(|member| &member.value)
}

pub(super) fn message<'v, 'a>(value: &'v Value<'a>) -> Option<(Speaker, &'v Value<'a>)> {
    let Value::Object(members) = value else {
        return None;
    };
    let speaker = Speaker::named(member(members, &SPEAKER_KEYS)?.bytes()?)?;
    let is_silent = members
        .iter()
        .any(|m| CONTENT_KEYS.contains(&&*m.name) || m.name == "tool_calls");
    let is_reasoning = member(members, &["channel"]).and_then(Value::bytes) == Some(b"analysis");
    let said = member(members, &CONTENT_KEYS).filter(|_| !is_reasoning);
    Some((speaker, said.or(is_silent.then_some(&Value::Null))?))
}

/// What tools say in one item of a chat: a message of theirs, the output of a call, or blocks of a user's message.
pub(super) fn tool_results<'v>(item: &'v Value<'_>) -> impl Iterator<Item = Cow<'v, [u8]>> {
    let (own, blocks) = match message(item) {
        Some((Speaker::Tool, content)) => (Some(content), &[][..]),
        Some((Speaker::User, Value::List(blocks))) => (None, &blocks[..]),
        _ => (result_in(item), &[][..]),
    };
    let in_blocks = blocks.iter().filter_map(|block| result_in(&block.value));
    own.into_iter().chain(in_blocks).map(text_of)
}

fn result_in<'v, 'a>(block: &'v Value<'a>) -> Option<&'v Value<'a>> {
    let members = block.members()?;
    let is_result = matches!(kind_of(members)?, b"tool_result" | b"function_call_output");
    member(members, &["content", "output"]).filter(|_| is_result)
}

/// The text of a reply. Parts that follow each other are one text, which an API may cut anywhere.
pub(crate) fn reply_text<'v>(content: &'v Value<'_>) -> Cow<'v, [u8]> {
    let Value::List(parts) = content else {
        return text_of(content);
    };
    let (mut text, mut is_interrupted) = (Cow::Borrowed(&[][..]), false);
    for part in parts {
        let inner = part
            .value
            .members()
            .filter(|members| kind_of(members) == Some(b"message"));
        let said = match inner {
            Some(members) => member(members, &CONTENT_KEYS).map(reply_text),
            None => spoken(&part.value).map(Cow::Borrowed),
        };
        let starts_line = std::mem::replace(&mut is_interrupted, said.is_none()) || inner.is_some();
        match said {
            Some(said) if text.is_empty() => text = said,
            Some(said) => text
                .to_mut()
                .extend(starts_line.then_some(&b'\n').into_iter().chain(&*said)),
            None => {}
        }
    }
    text
}

pub(crate) fn kind_of<'v>(members: &'v [Field<'_>]) -> Option<&'v [u8]> {
    member(members, &["type", "part_kind"]).and_then(Value::bytes)
}

/// The text of a prompt, whose blocks are written one by one.
pub(super) fn text_of<'v>(content: &'v Value<'_>) -> Cow<'v, [u8]> {
    let Value::List(blocks) = content else {
        return Cow::Borrowed(spoken(content).unwrap_or_default());
    };
    match Vec::from_iter(blocks.iter().filter_map(|block| spoken(&block.value)))[..] {
        [only] => Cow::Borrowed(only),
        ref texts => Cow::Owned(texts.join(&b'\n')),
    }
}

/// The text of a block, unless it is reasoning or something other than words.
fn spoken<'v>(block: &'v Value<'_>) -> Option<&'v [u8]> {
    let Value::Object(members) = block else {
        return block.bytes();
    };
    let is_thought = matches!(member(members, &["thought"]), Some(Value::Flag(true)));
    let is_text = matches!(
        kind_of(members),
        None | Some(b"text" | b"input_text" | b"output_text")
    );
    member(members, &CONTENT_KEYS)
        .filter(|_| is_text && !is_thought)?
        .bytes()
}
