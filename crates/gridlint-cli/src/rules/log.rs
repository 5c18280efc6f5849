//! Which variant rules a run has checked, and what it has not.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use anyhow::Context;
use gridlint_read::{Batch, Entry, Puzzle};
use serde::Serialize;

use super::RuleArgs;
use crate::input;
use crate::terminal::{self, Escaped, counted};

/// A file of links has drawings or prose in nearly each.
const MOST_CAVEATS: u64 = 3;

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
    last: Option<Arc<Puzzle>>,
    caveats: u64,
    has_puzzles: bool,
    /// The first puzzle whose entries were left out, and the first plain board.
    with_entries: Option<String>,
    plain: Option<String>,
    /// The flag that gives plain boards their rules, if there is one.
    flag: Option<&'static str>,
    has_other_links: bool,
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

    /// Returns the warnings that are due.
    pub fn add(&mut self, batch: &Batch<'_>) -> Vec<String> {
        self.add_entries(batch, batch.entries())
    }

    /// The same, for only some `entries` of the batch.
    pub fn add_entries<'a>(
        &mut self,
        batch: &Batch<'_>,
        entries: impl Iterator<Item = Entry<'a>> + Clone,
    ) -> Vec<String> {
        let place = |entry: Entry<'_>| input::place(batch.origin(), entry.line(), entry.field());
        if self.plain.is_none() {
            self.plain = entries
                .clone()
                .find(|entry| !entry.cells().is_empty())
                .map(place);
        }
        let (mut warnings, origin) = (Vec::new(), batch.origin());
        if let Some(field) = origin.link_field.as_ref().filter(|_| self.flag.is_none())
            && !std::mem::replace(&mut self.has_other_links, true)
        {
            warnings.push(format!(
                "{}: the links in {field:?} hold no f-puzzles data, so any variant rules behind them are not checked",
                origin.name
            ));
        }
        for entry in entries.take_while(|_| batch.has_puzzles()) {
            let Some(puzzle) = entry.puzzle() else {
                continue;
            };
            let (names, caveat) = (self.names.get_or_insert_default(), puzzle.caveat());
            names.rules.extend(puzzle.givens.rules().variant_names());
            names.ignored_rules.extend(puzzle.ignored.iter().cloned());
            if puzzle.played != puzzle.givens && entry.board().as_ref() == Ok(&puzzle.givens) {
                self.with_entries.get_or_insert_with(|| place(entry));
            }
            // A record may have its puzzle twice, and boards that share its rules.
            let last = self.last.replace(Arc::clone(puzzle));
            let is_new =
                last.is_none_or(|last| last.givens != puzzle.givens || last.caveat() != caveat);
            if let Some(caveat) = caveat.filter(|_| is_new) {
                self.caveats += 1;
                warnings.extend(
                    (self.caveats <= MOST_CAVEATS).then(|| format!("{}: {caveat}", place(entry))),
                );
            }
            self.has_puzzles = true;
        }
        if let Some(names) = &mut self.names {
            names
                .rules
                .extend(batch.rules().flat_map(|rules| rules.variant_names()));
        }
        warnings
    }

    pub fn finish(&self) {
        if let more @ 1.. = self.caveats.saturating_sub(MOST_CAVEATS) {
            let more = counted(more, "more puzzle");
            terminal::warning(format_args!(
                "not checked in {more}: drawings, or rules in prose"
            ));
        }
        if let Some(place) = &self.with_entries {
            terminal::note(format_args!(
                "{place}: a player's entries are no clues, and were left out"
            ));
        }
        match (&self.plain, self.has_puzzles, self.flag) {
            (_, true, Some(flag)) => terminal::warning(format_args!(
                "{flag} is for plain boards; f-puzzles puzzles kept their own rules"
            )),
            (Some(place), true, None) => terminal::warning(format_args!(
                "{place}: a plain board with no puzzle in its record, like this one, gets no puzzle's rules; --rules gives them, and so does `gridlint score PUZZLE BOARD`"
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
            names if names.is_empty() => f.write_str("no variant rules")?,
            names => write!(f, "rules: {names}")?,
        }
        match Vec::from_iter(self.ignored_rules.iter().map(String::as_str)).join(", ") {
            names if names.is_empty() => Ok(()),
            names => write!(f, "; ignored rules: {}", Escaped(names)),
        }
    }
}
