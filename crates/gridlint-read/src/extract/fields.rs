//! The entries of values, by the role of each one's field.

use std::borrow::Cow;

use gridlint_text::{
    FEWEST_CELLS, Field, Flaw, Found, Kind, Pick, Puzzle, Rulebook, Stated, Value, classify,
    is_figure, wording,
};

use super::entries::Entries;

use crate::schema::{Role, is_named_for_reply};
use crate::skeleton::{Syntax, Unread};
use crate::walk::{Path, Visitor, shapes_its_record};

impl Visitor for Entries<'_> {
    fn value(&mut self, path: &Path, field: &Field<'_>, guess: bool) -> bool {
        let (name, line, value) = (path.name(), field.line, &field.value);
        if self.schema.is_picked(path)
            && let Some(is_settled) = self.pick_from(path, field, guess)
        {
            return is_settled;
        } else if matches!(value, Value::Object(_)) && !Puzzle::is_object(value) {
            return false;
        }
        let role = self.schema.role(path);
        if self.pass_over(path, field, role) {
            return self.look_for_lender(value, path.parent()) || value.members().is_none();
        }
        self.note_place(path.level.is_item);
        let is_plain = match value {
            _ if *role == Role::Side => false,
            Value::Text(text) => self.push_plain(name, line, text),
            _ => self.push_plain_list(name, line, value),
        };
        if is_plain {
            return true;
        }
        let is_expected = matches!(role, Role::Boards | Role::Records(_));
        let (pick, text) = (
            self.schema.pick.filter(|_| is_expected),
            value.bytes().unwrap_or_default(),
        );
        let found = match (pick, value) {
            (Some(Pick::Answer), Value::Text(text)) => {
                self.push_reply(name, line, text);
                return true;
            }
            (Some(_), Value::Text(text)) => vec![self.habits().find_puzzle(text)],
            _ => classify(value, self.notation()),
        };
        let is_worded = found
            .iter()
            .any(|found| found.is_among_words && found.is_board());
        self.is_prompt = pick.is_some() || (is_worded && !is_named_for_reply(name));
        let mark = self.len();
        for found in found.iter().filter(|found| !guess || found.is_meant()) {
            if let Kind::Puzzle(puzzle) = &found.kind {
                self.add_lender(puzzle, path.parent());
            }
            if pick.is_some() || self.is_entry(found, value, role) {
                self.push_found(name, line, found, text);
            }
        }
        if let ([found], true, None) = (&found[..], is_expected && !guess, pick) {
            self.note_found(value, found);
        }
        let is_worded_alike = |known: &std::collections::BTreeSet<u64>| {
            wording(text, self.notation()).is_some_and(|own| known.contains(&own))
        };
        match value {
            _ if self.len() > mark => {}
            Value::List(_) => return found.iter().any(Found::is_meant),
            Value::Flag(flag) if is_expected => {
                self.push_flaw(name, line, Flaw::NotABoard(flag.to_string()))
            }
            _ if is_expected || matches!(role, Role::Text(known) if is_worded_alike(known)) => {
                self.push_flaw(name, line, Flaw::not_a_board(text));
            }
            _ => {}
        }
        true
    }

    fn mark(&self) -> usize {
        self.len()
    }

    fn rulebook(&self) -> &Rulebook {
        &self.notation().rulebook
    }

    fn has_seen_prompt(&mut self) -> bool {
        std::mem::take(&mut self.is_prompt)
    }

    fn state(&mut self, stated: Stated, mark: usize) {
        self.put_under_stated(stated, mark);
    }

    fn close(&mut self, path: &Path, field: &Field<'_>, mark: usize) {
        if let Value::Object(_) = field.value {
            self.lend_rules(path.key(), path.level.is_item, mark);
        }
        if self.len() > mark && self.schema.pick.is_none() {
            return;
        }
        self.note_failure(path, field, mark);
        match (self.schema.role(path), self.len() - mark) {
            (Role::Records(name), 0) => self.push_flaw(name, field.line, Flaw::Missing),
            (Role::Boards, 0) => self.push_flaw(path.name(), field.line, Flaw::NoBoard),
            (Role::Records(name), _) if path.level.is_item => {
                self.join_record(name, field.line, mark)
            }
            _ => {}
        }
        self.note_labels(&field.value, path.level.is_item, mark);
    }
}

impl Entries<'_> {
    /// Whether the value [is passed](Self::is_passed), in which case another may stand in its place.
    fn pass_over(&mut self, path: &Path, field: &Field<'_>, role: &Role) -> bool {
        let is_passed = self.is_passed(&field.value, role);
        if let Some(text) = field
            .value
            .bytes()
            .filter(|_| is_passed && self.lesson.is_some())
            && !path.level.is_item
            && !shapes_its_record(&field.name)
            && !path.level.topic.is_rule()
        {
            let is_searched = *role != Role::Ignored;
            let (noted, syntax) = match field.value {
                Value::Numeral(_) => (text, Syntax::Number),
                _ if path.level.is_noted => (text, Syntax::Prompt),
                Value::Text(Cow::Owned(_)) if !is_searched => {
                    (field.name.as_bytes(), Syntax::Escaped)
                }
                _ => (text, Syntax::Text),
            };
            self.note_filler(
                noted,
                Unread {
                    syntax,
                    is_searched,
                },
            );
        }
        is_passed
    }

    /// Whether the value needs no look: it is not wanted, or fails the cheap test.
    #[inline]
    pub fn is_passed(&self, value: &Value<'_>, role: &Role) -> bool {
        match (role, value) {
            (Role::Ignored, _) => true,
            (Role::Boards | Role::Records(_) | Role::Text(_), _) => false,
            (_, Value::Null | Value::Flag(_)) => true,
            (_, Value::Number(number)) => *number < 10_f64.powi(FEWEST_CELLS as i32),
            _ => (value.bytes()).is_some_and(|text| self.notation().is_negligible(text)),
        }
    }

    /// Whether what was found in `value` is an entry, in a field with this role.
    fn is_entry(&self, found: &Found, value: &Value<'_>, role: &Role) -> bool {
        let (habits, text) = (self.habits(), value.bytes().unwrap_or_default());
        let has_rows = matches!(
            found.kind,
            Kind::Near(Flaw::RowCount { .. } | Flaw::RowLength { .. })
        );
        match (role, &found.kind) {
            (_, Kind::Puzzle(_)) => true,
            (Role::Side, Kind::Board(draft)) => !draft.is_binary() && !draft.is_figure(),
            (Role::Side, Kind::Near(flaw)) => *flaw != Flaw::OneHot && !habits.is_chance(found),
            (Role::Boards | Role::Records(_), _) if !found.is_among_words => true,
            _ if habits.is_drawn(text) => false,
            _ if found.is_among_words && habits.is_chance(found) => false,
            (Role::Text(_), Kind::Scrap(_)) => {
                !matches!(value, Value::Numeral(_) | Value::Number(_))
            }
            (Role::Beside, Kind::Scrap(_)) => {
                !text.is_empty() && !is_figure(text) && !text.contains(&b',')
            }
            (Role::Searched | Role::Beside, _)
                if !found.is_grid && !has_rows && habits.is_chance(found) =>
            {
                false
            }
            _ => found.is_meant(),
        }
    }
}
