//! The entries of values, by what is expected of each one's field.

use gridlint::phrase::verbatim;
use gridlint_text::{
    Flaw, Found, Kind, Puzzle, Rulebook, SPEAKER_KEYS, Stated, Value, classify, not_a_board,
    wording,
};

use super::collector::{Collector, Facts, Influence};
use crate::detect::is_named_for_reply;
use crate::path::Path;
use crate::plan::Expected;
use crate::walk::{Seen, Visitor, are_numbered_alike};
use gridlint_text::thresholds::{BOARD_OR_ROW, LONGEST_ID};

impl<'p> Visitor for Collector<'_, 'p> {
    type Facts = Facts<'p>;

    fn learn(&self, path: &Path) -> Facts<'p> {
        let own = &*path.own;

        Facts {
            expected: self.target.expected(path),
            is_picked: self.picks()
                && self
                    .target
                    .selection
                    .as_ref()
                    .is_some_and(|field| field.has(&path.name)),
            is_label: self
                .options
                .context
                .labels
                .iter()
                .flatten()
                .any(|name| name.eq_ignore_ascii_case(own) || name.contains('.')),
            influence: match path.topic.is_rule()
                || SPEAKER_KEYS.contains(&own)
                || own == "rules"
                || (own == "cells" && path.name.contains('.'))
                || own.len() > LONGEST_ID
            {
                true => Influence::Always,
                // The columns of a table with no header are numbered too, and are a board only if there are very many.
                false if own.parse().is_ok_and(|column: usize| column < BOARD_OR_ROW) => {
                    Influence::Never
                }
                false if are_numbered_alike(own, own) => Influence::InRun,
                false => Influence::Never,
            },
        }
    }

    fn look(
        &mut self,
        path: &Path,
        facts: &Facts<'p>,
        value: &Value<'_>,
        line: u64,
        guess: bool,
    ) -> Seen {
        let name = Some(&path.name);
        let expected = facts.expected;
        let text = value.bytes().unwrap_or_default();
        if let Some(seen) = facts
            .is_picked
            .then(|| self.pick_from(path, value, line, guess))
            .flatten()
        {
            return seen;
        } else if matches!(value, Value::Object(_)) && !Puzzle::is_object(value) {
            return Seen::Open;
        } else if self.is_passed(value, expected) {
            return if self.look_for_lender(value, &path.parent) {
                Seen::Settled
            } else {
                Seen::Open
            };
        } else if *expected != Expected::SideData
            && matches!(value, Value::Text(_))
            && self.is_plain(text)
        {
            self.push_plain(name, line, text);
            return Seen::Settled;
        }
        let is_expected = matches!(expected, Expected::Boards | Expected::Records(_));
        let is_picked = is_expected && self.picks();
        let found = match value {
            Value::Text(text) if is_picked && self.target.usage.is_reply() => {
                self.push_reply(name, line, text);
                return Seen::Settled;
            }
            Value::Text(text) if is_picked => vec![self.habits().find_puzzle(text)],
            _ => classify(value, self.notation()),
        };
        let mark = self.len();
        for found in found.iter().filter(|found| !guess || found.is_meant()) {
            if let Kind::Puzzle(puzzle) = &found.kind {
                self.add_lender(puzzle, &path.parent);
            }
            if is_picked || self.is_entry(found, value, expected) {
                self.push_found(name, line, found, text);
            }
        }
        let is_worded_alike = || matches!(expected, Expected::Text(known) if wording(text, self.notation()).is_some_and(|own| known.contains(&own)));
        match value {
            _ if self.len() > mark => {}
            Value::List(_) if !found.iter().any(Found::is_meant) => return Seen::Open,
            Value::List(_) => {}
            Value::Flag(flag) if is_expected => {
                self.push_flaw(name, line, Flaw::NotABoard(verbatim(flag)))
            }
            _ if is_expected || is_worded_alike() => self.push_flaw(name, line, not_a_board(text)),
            _ => {}
        }
        let is_worded = || {
            found
                .iter()
                .any(|found| found.is_among_words() && found.is_board())
                && !is_named_for_reply(&path.name)
        };
        if is_picked || is_worded() {
            Seen::Prompt
        } else {
            Seen::Settled
        }
    }

    fn close(&mut self, path: &Path, facts: &Facts<'p>, value: &Value<'_>, line: u64, mark: usize) {
        if let Value::Object(_) = value {
            self.lend_rules(&path.key, path.is_item(), mark);
        }
        if self.len() > mark && !self.picks() {
            return;
        }
        self.note_failure(path, value, line, mark);
        match (facts.expected, self.len() - mark) {
            (Expected::Records(name), 0) => self.push_flaw(Some(name), line, Flaw::Missing),
            (Expected::Boards, 0) => self.push_flaw(Some(&path.name), line, Flaw::NoBoard),
            (Expected::Records(name), _) if path.is_item() => {
                self.join_record(Some(name), line, mark)
            }
            _ => {}
        }
        self.note_labels(value, path.is_item(), mark);
    }

    fn mark(&self) -> usize {
        self.len()
    }

    fn rulebook(&self) -> &Rulebook {
        &self.notation().rulebook
    }

    fn state(&mut self, stated: Stated, mark: usize) {
        self.put_under_stated(stated, mark);
    }
}

impl Collector<'_, '_> {
    /// Whether what was found in `value` is an entry, where this is expected.
    fn is_entry(&self, found: &Found, value: &Value<'_>, expected: &Expected) -> bool {
        let habits = self.habits();
        match (expected, &found.kind) {
            (_, Kind::Puzzle(_)) => true,
            (Expected::SideData, _) => {
                found.is_meant()
                    && !found.is_binary()
                    && !found.is_figure()
                    && (found.is_board() || !habits.is_chance(found))
            }
            (Expected::Boards | Expected::Records(_), _) if !found.is_among_words() => true,
            _ if habits.is_drawn(value.bytes().unwrap_or_default()) => false,
            (Expected::Text(_), Kind::Scrap(_)) => {
                !matches!(value, Value::Numeral(_) | Value::Number(_))
            }
            // Rows that are set apart are no chance, unless words are about them.
            _ if habits.is_chance(found)
                && (found.is_among_words()
                    || (*expected == Expected::Anything
                        && found.arrangement == gridlint_text::Arrangement::Run)) =>
            {
                false
            }
            _ => found.is_meant(),
        }
    }
}
