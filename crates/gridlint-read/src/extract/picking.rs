//! Taking a puzzle or its answers from each record.

use gridlint_text::{Chat, Flaw, Reply, Value, are_several_answers, is_failure};

use super::collector::{Collector, Name};
use crate::entries::Other;
use crate::path::Path;
use crate::walk::Seen;

impl Collector<'_, '_> {
    /// Deals with chats and lists of answers in the picked field.
    pub fn pick_from(
        &mut self,
        path: &Path,
        value: &Value<'_>,
        line: u64,
        guess: bool,
    ) -> Option<Seen> {
        let members = value.members()?;
        let name = Some(&path.name);
        let mark = self.len();
        let notation = self.habits().notation();
        // Each item of such a list is a record, or a chat of its own.
        let has_records = matches!(value, Value::List(_))
            && (path.name.is_empty()
                || members
                    .iter()
                    .any(|item| matches!(item.value, Value::List(_))));
        if self.target.usage.is_reply() {
            let replies = match has_records {
                true => Reply::of(path.last_key(), value, notation).map(|reply| vec![reply]),
                false => Reply::all_in(path.last_key(), value, notation),
            };
            match replies {
                Some(replies) => replies.into_iter().for_each(|reply| match reply {
                    Reply::Text(text) => self.push_reply(name, line, &text),
                    Reply::Game(moves) => {
                        self.entries.moves += moves.list.len();
                        self.push_other(name, line, Other::Game(moves));
                    }
                    Reply::Unanswered => self.push_flaw(name, line, Flaw::NoMessage),
                    Reply::Failed => self.push_flaw(name, line, Flaw::Failed),
                }),
                // The whole record is picked from only where no field could be told.
                None if path.name.is_empty() && matches!(value, Value::Object(_)) => {
                    self.push_flaw(None, line, Flaw::UnknownReply)
                }
                None => {
                    return (are_several_answers(value, self.notation()) && !guess)
                        .then_some(Seen::Open);
                }
            }
        } else {
            let chats = if has_records {
                Vec::from_iter(Chat::of(value))
            } else {
                Chat::all_in(value)
            };
            chats.first()?;
            let awaits_replies = self.target.awaits_replies;
            for (text, found) in chats
                .iter()
                .filter_map(|chat| chat.puzzle(awaits_replies, notation))
            {
                self.push_found(name, line, &found, &text);
            }
            if self.len() == mark {
                self.push_flaw(name, line, Flaw::NoMessage);
            }
        }
        self.join_record(name, line, mark);
        self.note_labels(value, path.is_item(), mark);
        Some(Seen::Settled)
    }

    /// Makes one answer of a record that has none, if it says that its request failed.
    pub fn note_failure(&mut self, path: &Path, record: &Value<'_>, line: u64, mark: usize) {
        let (entries, field) = (&self.entries, self.target.field());
        if self.target.usage.is_reply()
            && path.is_item()
            && entries.list[mark..]
                .iter()
                .all(|entry| matches!(entries.other(entry), Some(Other::Flaw(_))))
            && is_failure(record)
            && (self.len() > mark || field.is_some_and(|field| field.starts_with(&*path.name)))
        {
            self.truncate(mark);
            self.push_flaw(field, line, Flaw::Failed);
        }
    }

    /// Adds an answer whose board can be told only once its puzzle is known.
    pub fn push_reply(&mut self, field: Name<'_>, line: u64, text: &[u8]) {
        if text.trim_ascii_start().is_empty() {
            return self.push_flaw(field, line, Flaw::Empty);
        }
        let start = self.entries.copies.len();
        self.entries.copies.extend_from_slice(text);
        self.push_other(field, line, Other::Reply(start..start + text.len()));
    }

    /// For the entries of one record, from `mark` on. It may have several answers, but only one puzzle.
    pub fn join_record(&mut self, field: Name<'_>, line: u64, mark: usize) {
        match self.target.usage.is_reply() {
            true => self
                .entries
                .list
                .iter_mut()
                .skip(mark + 1)
                .for_each(|entry| entry.is_sibling = true),
            false => self.allow_only_one(field, line, mark),
        }
    }

    /// Where one entry is taken from each record, replaces those since `mark` if there are several.
    pub fn allow_only_one(&mut self, field: Name<'_>, line: u64, mark: usize) {
        if self.picks() && self.len() > mark + 1 {
            self.truncate(mark);
            self.push_flaw(field, line, Flaw::Several);
        }
    }
}
