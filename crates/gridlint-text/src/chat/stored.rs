//! Chats and responses that are stored as the text of their JSON, as in a cell of a table.

use serde_json::Value as Json;

use super::{Chat, Reply};
use crate::{Found, Notation, Pick, Value};

impl Pick {
    /// The board in `text`, or the nearest thing to one. A chat poses its puzzle as it would if it were no text.
    pub fn from(self, text: &[u8], notation: &Notation) -> Found {
        let in_chat = || {
            let json =
                (self == Self::Puzzle && text.starts_with(b"[")).then(|| json_in(text))??;
            Some(Chat::of(&Value::of_json(&json))?.puzzle(false, notation)?.1)
        };
        in_chat().unwrap_or_else(|| self.among(text, notation))
    }
}

/// The replies of a response, a chat or a list of moves.
pub(crate) fn replies_in_text(text: &[u8], notation: &Notation) -> Option<Vec<Reply<'static>>> {
    let json = json_in(text)?;
    let value = Value::of_json(&json);
    let replies = match &value {
        Value::Object(members) => {
            members
                .iter()
                .find(|member| Reply::are_in(&member.name, &member.value))?;
            Reply::all_in("", &value, notation)?
        }
        list => vec![Reply::of("", list, notation)?],
    };
    let owned = |reply| match reply {
        Reply::Text(text) => Reply::Text(Vec::from(text).into()),
        Reply::Game(moves) => Reply::Game(moves),
        Reply::Unanswered | Reply::Failed => Reply::SILENT,
    };
    Some(replies.into_iter().map(owned).collect())
}

fn json_in(text: &[u8]) -> Option<Json> {
    let inner = text.get(1..)?;
    // Each has a list of objects, and few replies in JSON do.
    let may_be = match text[0] {
        b'{' => memchr::memchr(b'{', inner).is_some(),
        first => first == b'[' && inner.trim_ascii_start().starts_with(b"{"),
    };
    may_be.then(|| serde_json::from_slice(text).ok())?
}
