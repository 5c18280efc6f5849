//! Which variant rules a run has checked, and which it has left out.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::Context;
use gridlint_read::{Batch, Entry};
use serde::Serialize;

use crate::input;
use crate::rules::RuleArgs;
use crate::terminal::{self, Escaped};

#[derive(Default, Serialize)]
pub struct RuleNames {
    rules: BTreeSet<&'static str>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    ignored_rules: BTreeSet<String>,
}

/// Totals, and after them the rules that they were found under.
#[derive(Serialize)]
pub struct WithRules<'a, T> {
    #[serde(flatten)]
    totals: T,
    #[serde(flatten)]
    names: &'a Option<RuleNames>,
}

#[derive(Default)]
pub struct RuleLog {
    /// None while nothing in the run has had to do with variants.
    pub names: Option<RuleNames>,
    has_puzzles: bool,
    /// The first puzzle whose entries were left out, and the first board that was judged as classic.
    with_entries: Option<String>,
    plain: Option<String>,
    /// The flag that gives plain boards their rules, if there is one.
    flag: Option<&'static str>,
}

impl RuleLog {
    pub fn new(args: &RuleArgs) -> anyhow::Result<Self> {
        let puzzle = args.puzzle().context("--rules")?;
        let names = RuleNames {
            ignored_rules: puzzle
                .iter()
                .flat_map(|puzzle| puzzle.ignored.clone())
                .collect(),
            ..RuleNames::default()
        };
        Ok(Self {
            names: (puzzle.is_some() || !args.variant.is_empty()).then_some(names),
            flag: (puzzle.map(|_| "--rules"))
                .or(args.regions.as_ref().map(|_| "--regions"))
                .or(args.boxes.as_ref().map(|_| "--box")),
            ..Self::default()
        })
    }

    pub fn add(&mut self, batch: &Batch<'_>) {
        self.add_entries(batch, batch.entries())
    }

    /// The same, for only some `entries` of the batch.
    pub fn add_entries<'a>(
        &mut self,
        batch: &Batch<'_>,
        entries: impl Iterator<Item = Entry<'a>> + Clone,
    ) {
        let place = |entry: Entry<'_>| input::place(batch.origin(), entry.line(), entry.field());
        if self.plain.is_none() && !batch.has_statements() {
            self.plain = entries
                .clone()
                .find(|entry| !entry.cells().is_empty())
                .map(place);
        }
        for entry in entries.take_while(|_| batch.has_own_rules()) {
            let Some(puzzle) = entry.puzzle() else {
                continue;
            };
            let names = self.names.get_or_insert_default();
            names.rules.extend(puzzle.givens.rules().variant_names());
            names.ignored_rules.extend(puzzle.ignored.iter().cloned());
            if puzzle.played != puzzle.givens && entry.board().as_ref() == Ok(&puzzle.givens) {
                self.with_entries.get_or_insert_with(|| place(entry));
            }
            self.has_puzzles = true;
        }
        if let Some(names) = &mut self.names {
            names
                .rules
                .extend(batch.rules().flat_map(|rules| rules.variant_names()));
        }
    }

    pub fn finish(&self) {
        if let Some(place) = &self.with_entries {
            terminal::note(format_args!(
                "{place}: a player's entries are no clues, and were left out"
            ));
        }
        match (&self.plain, self.has_puzzles, self.flag) {
            (_, true, Some(flag)) => terminal::warning(format_args!(
                "{flag} is for plain boards; f-puzzles puzzles kept their own rules"
            )),
            (Some(place), true, None) => terminal::note(format_args!(
                "{place}: a plain board, like this one, gets no rules from a puzzle in another record or input; --rules gives them, and so does `gridlint score PUZZLE BOARD`"
            )),
            _ => {}
        }
    }

    pub fn after<T>(&self, totals: T) -> WithRules<'_, T> {
        let names = &self.names;
        WithRules { totals, names }
    }

    /// The end of a line of totals.
    pub fn for_people(&self) -> String {
        self.names
            .as_ref()
            .map_or(String::new(), |names| format!("; {names}"))
    }
}

impl fmt::Display for RuleNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Vec::from_iter(self.rules.iter().copied()).join(", ") {
            names if names.is_empty() => f.write_str("no variant rules checked")?,
            names => write!(f, "rules: {names}")?,
        }
        match Vec::from_iter(self.ignored_rules.iter().map(String::as_str)).join(", ") {
            names if names.is_empty() => Ok(()),
            names => write!(f, "; ignored rules: {}", Escaped(names)),
        }
    }
}
