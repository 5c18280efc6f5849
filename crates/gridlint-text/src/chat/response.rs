//! The replies in what an API returns. A response or a choice is one answer, however many items or parts it has.

use std::borrow::Cow;

use super::game::Played;
use super::messages::{Chat, Speaker, kind_of, member, reply_text};
use crate::moves::Turn;
use crate::{Field, Moves, Notation, Topic, Value, is_named_for_reasoning};

/// The lists that have an answer in each item.
const CHOICES: [&str; 4] = ["choices", "candidates", "outputs", "generations"];
/// Other names of such lists. One move in each of their items makes no game of them.
const SAMPLES: [&str; 2] = ["completions", "samples"];
/// What holds the reply of a response or a choice.
const HOLDERS: [&str; 4] = ["output", "message", "content", "parts"];
/// What a log puts around a response.
const WRAPPERS: [&str; 4] = ["response", "body", "result", "modelOutput"];
/// Where a reply is plain text. A record with several has its prompt in a later one.
const TEXTS: [&str; 10] = [
    "response",
    "reply",
    "generated_text",
    "generation",
    "completion",
    "prediction",
    "model_output",
    "output_text",
    "text",
    "content",
];

/// One answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply<'v> {
    /// What the model said, without the reasoning that is kept apart from it. It may be nothing.
    Text(Cow<'v, [u8]>),
    /// It played in several turns or by calls, or its moves are a list.
    Game(Moves),
    /// The chat ends in a puzzle that has no reply.
    Unanswered,
    /// The request failed.
    Failed,
}

impl<'v> Reply<'v> {
    pub(super) const SILENT: Self = Self::Text(Cow::Borrowed(&[]));

    /// The answers in `value`, which is under this `name`, if it is a chat or has the shape of a response.
    pub fn all_in(name: &str, value: &'v Value<'_>, notation: &Notation) -> Option<Vec<Self>> {
        Search {
            notation,
            takes_text: true,
        }
        .replies(name, value)
    }

    /// The answer in `value`, if it is one chat, the items or parts of one response, or a list of moves.
    pub fn of(name: &str, value: &'v Value<'_>, notation: &Notation) -> Option<Self> {
        match value {
            Value::List(items) if items.iter().any(|item| is_whole_response(&item.value)) => None,
            Value::List(items) if are_parts(name, items) => {
                let text = reply_text(value);
                let played =
                    || Played::of_parts(Turn::of_message(value, &text)).into_moves(notation);
                let moves = Turn::has_calls(value).then(played).flatten();
                Some(moves.map_or(Self::Text(text), Self::Game))
            }
            _ => match Chat::of(value) {
                Some(chat) => Some(Self::of_chat(&chat, notation)),
                None if CHOICES.contains(&name) || SAMPLES.contains(&name) => None,
                None => Moves::of_list(value, notation).map(Self::Game),
            },
        }
    }

    fn of_chat(chat: &Chat<'v, '_>, notation: &Notation) -> Self {
        match (Played::of(chat, false, notation), chat.reply()) {
            (Some(played), text) => (played.into_moves(notation).map(Self::Game))
                .unwrap_or_else(|| text.map_or(Self::Unanswered, Self::Text)),
            (None, Some(text)) if !chat.asks_anew(notation) => Self::Text(text),
            (None, _) => Self::Unanswered,
        }
    }

    /// Whether the field with this `name` is where a response has its answers, as `choices` is.
    pub fn are_in(name: &str, value: &Value<'_>) -> bool {
        matches!(value, Value::List(items) if match name {
            _ if HOLDERS.contains(&name) || TEXTS.contains(&name) => are_parts(name, items),
            _ => CHOICES.contains(&name) && Reply::all_in(name, value, &Notation::default()).is_some(),
        })
    }
}

#[derive(Clone, Copy)]
struct Search<'h> {
    notation: &'h Notation,
    /// Whether the value is known to be about the reply, so that any text in it is that.
    takes_text: bool,
}

impl Search<'_> {
    fn replies<'v>(self, name: &str, value: &'v Value<'_>) -> Option<Vec<Reply<'v>>> {
        let found = match (Reply::of(name, value, self.notation), value) {
            // Any other field may have triples of numbers.
            (Some(Reply::Game(_)), Value::List(items))
                if !self.takes_text && !are_messages(name, items) =>
            {
                None
            }
            (Some(reply), _) => Some(vec![reply]),
            (None, Value::List(items)) => self.in_each(items),
            (None, Value::Object(members)) => self.in_object(members),
            (None, _) => None,
        };
        let has_words = |reply: &Reply<'_>| match reply {
            Reply::Text(text) => !text.is_empty(),
            other => matches!(other, Reply::Game(_)),
        };
        match !found.iter().flatten().any(has_words) && is_failure(value) {
            true => Some(vec![Reply::Failed]),
            false => found,
        }
    }

    fn in_each<'v>(self, items: &'v [Field<'_>]) -> Option<Vec<Reply<'v>>> {
        let found = Vec::from_iter(items.iter().map(|item| self.replies("", &item.value)));
        // An item that is blocked or damaged is an answer too.
        let or_text = |(found, item): (Option<_>, &'v Field<'_>)| {
            found
                .unwrap_or_else(|| vec![Reply::Text(item.value.bytes().unwrap_or_default().into())])
        };
        (found.iter().any(Option::is_some))
            .then(|| found.into_iter().zip(items).flat_map(or_text).collect())
    }

    fn in_object<'v>(self, members: &'v [Field<'_>]) -> Option<Vec<Reply<'v>>> {
        let within = Self {
            takes_text: true,
            ..self
        };
        let under = |name: &&str| within.replies(name, member(members, &[name])?);
        let text = |name: &&str| match member(members, &[name])? {
            Value::Text(text) if self.takes_text => Some(vec![Reply::Text(Cow::Borrowed(text))]),
            _ => None,
        };
        let ending = member(
            members,
            &[
                "finish_reason",
                "finishReason",
                "promptFeedback",
                "prompt_feedback",
            ],
        );
        (CHOICES
            .iter()
            .chain(&HOLDERS)
            .chain(&WRAPPERS)
            .find_map(under))
        .or_else(|| TEXTS.iter().find_map(text))
        .or_else(|| ending.map(|_| vec![Reply::SILENT]))
        .or_else(|| self.under_other_names(members))
    }

    fn under_other_names<'v>(self, members: &'v [Field<'_>]) -> Option<Vec<Reply<'v>>> {
        let within = Self {
            takes_text: false,
            ..self
        };
        let others = members.iter().filter(|member| {
            let mut known = CHOICES.iter().chain(&HOLDERS).chain(&WRAPPERS);
            let is_request = member.name == "request" || Topic::of(&member.name) == Topic::Words;
            !known.any(|name| *name == member.name)
                && !is_named_for_reasoning(&member.name)
                && !is_request
        });
        let mut found = Vec::from_iter(
            others
                .flat_map(|other| within.replies("", &other.value))
                .flatten(),
        );
        // The request may lie beside the response, with worked examples.
        if found.iter().any(|reply| *reply != Reply::Unanswered) {
            found.retain(|reply| *reply != Reply::Unanswered);
        }
        Some(found).filter(|found| !found.is_empty())
    }
}

fn are_messages(name: &str, items: &[Field<'_>]) -> bool {
    are_parts(name, items) || items.iter().any(|item| Chat::of(&item.value).is_some())
}

fn is_whole_response(value: &Value<'_>) -> bool {
    matches!(value, Value::Object(members) if member(members, &["stop_reason"]).is_some())
}

/// Whether the items of a list make up one reply, and are no chat or several answers.
fn are_parts(name: &str, items: &[Field<'_>]) -> bool {
    // One that is known is enough, since every API adds kinds of its own.
    let mut has_part = false;
    for item in items {
        let Value::Object(members) = &item.value else {
            return false;
        };
        let role = member(members, &["role"])
            .and_then(Value::bytes)
            .and_then(Speaker::named);
        has_part |= match (kind_of(members), role) {
            (Some(b"message"), None | Some(Speaker::Assistant)) => true,
            (_, Some(_)) => return false,
            (Some(b"text" | b"output_text" | b"refusal"), None) => true,
            (Some(kind), None) => {
                let kind = String::from_utf8_lossy(kind);
                is_named_for_reasoning(&kind) || kind.contains("tool") || kind.contains("_call")
            }
            (None, None) => {
                name == "parts"
                    || matches!(member(members, &["thought"]), Some(Value::Flag(_)))
                    || (name == "content" && member(members, &["text"]).is_some())
            }
        };
    }
    has_part
}

/// Whether a record, or the response in it, says that its request failed.
pub fn is_failure(value: &Value<'_>) -> bool {
    let Value::Object(members) = value else {
        return false;
    };
    members
        .iter()
        .any(|Field { name, value, .. }| match (&**name, value.bytes()) {
            ("error" | "error_message" | "exception", Some(text)) => !matches!(
                &*text.trim_ascii().to_ascii_lowercase(),
                b"" | b"0" | b"none" | b"null" | b"false"
            ),
            ("error", None) => value
                .members()
                .map_or(*value == Value::Flag(true), |inner| {
                    // A table gives every row the members of an error, as nulls.
                    inner.iter().any(|member| member.value != Value::Null)
                }),
            ("status_code", Some(code)) => matches!(code, [b'4' | b'5', _, _]),
            ("status_code", None) => matches!(value, Value::Number(400.0..)),
            ("type" | "status" | "object", Some(word)) => {
                matches!(
                    word,
                    b"error" | b"errored" | b"failed" | b"expired" | b"canceled" | b"cancelled"
                )
            }
            (name, _) => WRAPPERS.contains(&name) && is_failure(value),
        })
}
