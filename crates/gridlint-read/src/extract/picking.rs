//! Taking a puzzle or its answers from each record.

use gridlint_text::{Chat, Field, Flaw, Pick, Reply, Value, are_several_answers, is_failure};

use super::entries::Entries;
use crate::findings::Content;
use crate::walk::Path;

impl Entries<'_> {
    /// Deals with chats and lists of answers in the picked field, and says whether that settles them.
    pub fn pick_from(&mut self, path: &Path, field: &Field<'_>, guess: bool) -> Option<bool> {
        let (value, mark) = (&field.value, self.len());
        let members = value.members()?;
        // Each item of such a list is a record, or a chat of its own.
        let has_records = matches!(value, Value::List(_))
            && (path.name().is_empty()
                || members
                    .iter()
                    .any(|item| matches!(item.value, Value::List(_))));
        if self.schema.pick == Some(Pick::Puzzle) {
            let chats = if has_records {
                Vec::from_iter(Chat::of(value))
            } else {
                Chat::all_in(value)
            };
            chats.first()?;
            self.push_posed(path.name(), field.line, &chats);
        } else {
            let replies = match has_records {
                true => Reply::of(path.last_key(), value, self.habits()).map(|reply| vec![reply]),
                false => Reply::all_in(path.last_key(), value, self.habits()),
            };
            match replies {
                Some(replies) => self.push_replies(path.name(), field.line, replies),
                // The whole record is picked from only where no field could be told.
                None if path.name().is_empty() && matches!(value, Value::Object(_)) => {
                    self.push_flaw("", field.line, Flaw::UnknownReply)
                }
                None => {
                    return (are_several_answers(value, self.notation()) && !guess)
                        .then_some(false);
                }
            }
        }
        self.join_record(path.name(), field.line, mark);
        self.note_labels(value, path.level.is_item, mark);
        Some(true)
    }

    fn push_posed(&mut self, name: &str, line: u64, chats: &[Chat<'_, '_>]) {
        let (mark, habits) = (self.len(), self.habits());
        self.lesson = None;
        for chat in chats {
            if let Some((text, found)) =
                chat.puzzle(self.schema.awaits_replies, |text| habits.find_puzzle(text))
            {
                self.push_found(name, line, &found, &text);
            }
        }
        if self.len() == mark {
            self.push_flaw(name, line, Flaw::NoMessage);
        }
    }

    fn push_replies(&mut self, name: &str, line: u64, replies: Vec<Reply<'_>>) {
        for reply in replies {
            match reply {
                Reply::Text(text) => self.push_reply(name, line, &text),
                Reply::Unanswered => self.push_flaw(name, line, Flaw::NoMessage),
                Reply::Failed => self.push_flaw(name, line, Flaw::Failed),
            }
        }
    }

    /// Makes one answer of a record that has none, if it says that its request failed.
    pub fn note_failure(&mut self, path: &Path, record: &Field<'_>, mark: usize) {
        let holds_answers = || {
            self.schema
                .field()
                .is_some_and(|field| field.starts_with(path.name()))
        };
        if self.schema.pick == Some(Pick::Answer)
            && path.level.is_item
            && (self.findings.entries[mark..].iter()).all(|entry| entry.content == Content::Flawed)
            && is_failure(&record.value)
            && (self.len() > mark || holds_answers())
        {
            self.truncate(mark);
            self.push_flaw(
                self.schema.field().unwrap_or_default(),
                record.line,
                Flaw::Failed,
            );
        }
    }

    /// Adds an answer whose board can be told only once its puzzle is known.
    pub fn push_reply(&mut self, field: &str, line: u64, text: &[u8]) {
        if text.trim_ascii_start().is_empty() {
            return self.push_flaw(field, line, Flaw::Empty);
        }
        self.lesson = None;
        self.push(field, line, Content::Reply, self.findings.replies.len(), 0);
        let start = self.findings.copies.len();
        self.findings.copies.extend_from_slice(text);
        self.findings.replies.push(start..start + text.len());
    }

    /// For the entries of one record, from `mark` on. It may have several answers, but only one puzzle.
    pub fn join_record(&mut self, field: &str, line: u64, mark: usize) {
        match (self.schema.pick, self.findings.entries.get_mut(mark + 1..)) {
            (Some(Pick::Answer), Some(others)) => {
                others.iter_mut().for_each(|entry| entry.is_sibling = true)
            }
            _ => self.allow_only_one(field, line, mark),
        }
    }

    /// Where one entry is taken from each record, replaces those since `mark` if there are several.
    pub fn allow_only_one(&mut self, field: &str, line: u64, mark: usize) {
        if self.schema.pick.is_some() && self.len() > mark + 1 {
            self.truncate(mark);
            self.push_flaw(field, line, Flaw::Several);
        }
    }
}
