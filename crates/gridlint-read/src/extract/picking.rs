//! Taking a puzzle or its answers from each record.

use gridlint_text::{Chat, Field, Flaw, Pick, Value, are_several_answers};

use super::entries::Entries;
use crate::findings::Content;
use crate::walk::Path;

impl Entries<'_> {
    /// Deals with chats and lists of answers in the picked field, and says whether that settles them.
    pub fn pick_from(&mut self, path: &Path, field: &Field<'_>, guess: bool) -> Option<bool> {
        let (value, mark) = (&field.value, self.len());
        let holds_lists = |item: &Field<'_>| matches!(item.value, Value::List(_));
        let chats = match value {
            // Each of its items is a record, or a chat of its own.
            Value::List(items) if path.name().is_empty() || items.iter().any(holds_lists) => {
                Vec::from_iter(Chat::of(value))
            }
            Value::List(_) | Value::Object(_) => Chat::all_in(value),
            _ => return None,
        };
        if chats.is_empty() {
            let is_several = self.schema.pick == Some(Pick::Answer)
                && are_several_answers(value, self.notation());
            return (is_several && !guess).then_some(false);
        }
        self.push_chats(path.name(), field.line, &chats);
        self.join_record(path.name(), field.line, mark);
        self.note_labels(value, path.level.is_item, mark);
        Some(true)
    }

    fn push_chats(&mut self, name: &str, line: u64, chats: &[Chat<'_, '_>]) {
        let (mark, habits) = (self.len(), self.habits());
        self.lesson = None;
        for chat in chats {
            if self.schema.pick == Some(Pick::Answer) {
                chat.reply()
                    .inspect(|reply| self.push_reply(name, line, reply));
            } else if let Some((text, found)) =
                chat.puzzle(self.schema.awaits_replies, |text| habits.find_puzzle(text))
            {
                self.push_found(name, line, &found, &text);
            }
        }
        if self.len() == mark {
            self.push_flaw(name, line, Flaw::NoMessage);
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
            self.findings.entries.truncate(mark);
            self.findings
                .tags
                .iter_mut()
                .for_each(|tags| tags.truncate(mark));
            self.push_flaw(field, line, Flaw::Several);
        }
    }
}
