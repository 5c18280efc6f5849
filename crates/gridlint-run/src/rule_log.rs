//! Which variant rules a job has checked, and which it has left out.

use std::collections::BTreeSet;
use std::fmt;

use gridlint::Rules;
use gridlint::phrase::verbatim;
use gridlint_read::{RuleReading, Use};
use gridlint_text::{Message, Puzzle, Setting};
use serde::{Deserialize, Serialize};

use crate::front_end::Level;
use crate::records::Part;

/// The rules that some totals were found under.
#[derive(Default, Deserialize, Serialize)]
pub struct RuleNames {
    pub(crate) rules: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) ignored_rules: BTreeSet<String>,
}

#[derive(Default)]
pub(crate) struct RuleLog {
    /// None while nothing in the job has had to do with variants.
    pub names: Option<RuleNames>,
    has_puzzles: bool,
    /// The first puzzle whose entries were left out, and the first board that was judged as classic.
    with_entries: Option<String>,
    plain: Option<String>,
    /// The first thing about a file's rules that the user may have meant otherwise.
    doubt: Option<Message>,
    /// The first file whose cages are only ever beside full boards.
    without_puzzles: Option<String>,
}

impl RuleLog {
    pub fn add_puzzle(&mut self, puzzle: &Puzzle) {
        let names = self.names.get_or_insert_default();
        names.ignored_rules.extend(puzzle.ignored.iter().cloned());
        self.add_rules(puzzle.givens.rules());
    }

    pub fn add_rules(&mut self, rules: &Rules) {
        if !rules.constraints().is_empty() {
            self.names.get_or_insert_default();
        }
        if let Some(names) = &mut self.names {
            names
                .rules
                .extend(rules.variant_names().into_iter().map(String::from));
        }
    }

    /// Adds these `entries` of a whole batch. What a program holds is noted as it is read.
    pub fn add(&mut self, part: &Part<'_>, entries: impl Iterator<Item = usize> + Clone) {
        let Some(batch) = part.batch() else { return };
        let place = |index| part.get(index).place().to_string();
        if self.plain.is_none() && !batch.has_statements() {
            self.plain = entries
                .clone()
                .find(|&index| !batch.entry(index).cells().is_empty())
                .map(place);
        }
        let (plan, name) = (batch.plan(), &batch.origin().name);
        if self.doubt.is_none() {
            let as_one = || {
                Message::new("all its lines are read as one puzzle").advising(
                    "if each is its own, say ",
                    [Setting::Format],
                    " lines",
                )
            };
            let warning = plan.rule_fields.iter().find_map(RuleReading::warning);
            self.doubt = warning
                .or(plan.may_be_several.then(as_one))
                .map(|warning| warning.at(name));
        }
        if !plan.rule_fields.is_empty() && !plan.has(Use::Puzzle) && plan.has(Use::Solution) {
            self.without_puzzles.get_or_insert_with(|| name.clone());
        }
        for index in entries.take_while(|_| batch.has_own_rules()) {
            let Some(puzzle) = batch.entry(index).puzzle() else {
                batch
                    .entry(index)
                    .own_rules()
                    .inspect(|rules| self.add_rules(rules));
                continue;
            };
            self.add_puzzle(puzzle);
            self.has_puzzles = true;
            if puzzle.played != puzzle.givens
                && !puzzle.is_filled_by_setter
                && batch.entry(index).board().as_ref() == Ok(&puzzle.givens)
            {
                self.with_entries.get_or_insert_with(|| place(index));
            }
        }
        batch.rules().for_each(|rules| self.add_rules(&rules));
    }

    /// A warning for a job that has searched for solutions, if it had only those to start from.
    pub fn untested(&self) -> Option<Message> {
        let why = "its boards are full, so nothing shows that its cages or regions leave one solution; add a field with the givens, even if there are none";
        Some(Message::new(why).at(self.without_puzzles.as_ref()?))
    }

    /// What the user may not expect, where this setting has `given` plain boards their rules.
    pub fn remarks(&self, given: Option<Setting>) -> impl Iterator<Item = (Level, Message)> {
        let entries = (self.with_entries.as_ref()).map(|place| {
            (
                Level::Skipped,
                Message::new("a player's entries are no clues, and were left out").at(place),
            )
        });
        let rules = match (&self.plain, self.has_puzzles, given) {
            (_, true, Some(setting)) => {
                let remark = Message::default().advising("", [setting], " is for plain boards");
                Some((
                    Level::Warning,
                    remark.and(verbatim("puzzles with their own rules kept them")),
                ))
            }
            (Some(place), true, None) => {
                let remark = Message::new(
                    "a plain board, like this one, gets no rules from a puzzle in another record or input",
                );
                Some((
                    Level::Skipped,
                    remark
                        .advising("", [Setting::Rules, Setting::Score], " gives them")
                        .at(place),
                ))
            }
            _ => None,
        };
        let doubt = self.doubt.clone().map(|doubt| (Level::Warning, doubt));
        [entries, rules, doubt].into_iter().flatten()
    }
}

impl fmt::Display for RuleNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed =
            |names: &BTreeSet<String>| Vec::from_iter(names.iter().map(String::as_str)).join(", ");
        match self.rules.is_empty() {
            true => f.write_str("no variant rules checked")?,
            false => write!(f, "rules: {}", listed(&self.rules))?,
        }
        match self.ignored_rules.is_empty() {
            true => Ok(()),
            false => write!(f, "; ignored rules: {}", listed(&self.ignored_rules)),
        }
    }
}
