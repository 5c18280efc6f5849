//! Giving boards the rules that are stated beside them, and that are not checked.

use std::sync::Arc;

use gridlint::{Board, UncheckedRule};
use gridlint_text::{Flaw, LINK, Pick, Stated};

use super::entries::Entries;
use crate::findings::Content;

impl Entries<'_> {
    /// For the entries of one record, from `mark` on.
    pub fn put_under_stated(&mut self, mut stated: Stated, mark: usize) {
        // A skeleton would hand on plain boards.
        self.lesson = None;
        // Rules that are given for plain boards stand in for those behind a link.
        stated.links.retain(|_| self.schema.lends_rules);
        // An answer gets its rules from its puzzle.
        if self.schema.pick != Some(Pick::Answer) {
            (mark..self.len()).for_each(|index| self.add_unchecked(index, &stated));
        }
        if self.schema.pick.is_some() {
            self.findings.stated.resize(self.len(), None);
            let stated = Arc::new(stated);
            self.findings.stated[mark..]
                .iter_mut()
                .for_each(|own| _ = own.get_or_insert(Arc::clone(&stated)));
        }
    }

    fn add_unchecked(&mut self, index: usize, stated: &Stated) {
        let entry = self.findings.entries[index].clone();
        let for_plain = || stated.rules.iter().chain(&stated.links).cloned();
        let ruled = match entry.content {
            Content::InText | Content::Copied if for_plain().next().is_some() => {
                let cells = entry.cells(&self.findings.sources(self.text), entry.size);
                let rules = self.schema.rulebook.rules(entry.size.into());
                let rules = rules.map(|rules| rules.with_unchecked(for_plain()));
                rules
                    .and_then(|rules| {
                        Board::parse(str::from_utf8(cells).unwrap_or_default(), &rules)
                    })
                    .map(|board| (board, None))
            }
            Content::Ruled => match &self.findings.ruled[entry.start as usize] {
                (board, None) => board
                    .with_rules(&board.rules().clone().with_unchecked(for_plain()))
                    .map(|board| (board, None)),
                (_, Some(_)) if stated.rules.is_empty() => return,
                (board, Some(puzzle)) => puzzle.with_unchecked(&stated.rules).and_then(|puzzle| {
                    Ok((
                        board.with_rules(puzzle.rules(&self.schema.solver))?,
                        Some(Arc::new(puzzle)),
                    ))
                }),
            },
            _ => return,
        };
        self.replace(
            index,
            ruled.map_err(|error| Flaw::Syntax(error.to_string())),
        );
    }

    /// Reports a rule that stands apart from any board, unless the plan for the file has it.
    pub fn refuse_if_late(&mut self, stated: &Stated, line: u64) {
        let is_planned = |rule: &&UncheckedRule| {
            self.schema
                .stated
                .rules
                .iter()
                .any(|own| own.name == rule.name)
        };
        let links = stated.links.iter().filter(|_| !self.schema.expects_links);
        let late = stated
            .rules
            .iter()
            .chain(links)
            .find(|rule| !is_planned(rule));
        if let Some(rule) = late.filter(|_| self.schema.pick != Some(Pick::Answer)) {
            self.push_flaw("", line, Flaw::LateRule(rule.name.clone()));
        }
    }

    /// The same, for the words of a line.
    pub fn refuse_words_if_late(&mut self, text: &[u8], line: u64) {
        let stated = Stated {
            rules: Stated::rules_in(text, &self.notation().rulebook),
            ..Stated::default()
        };
        self.refuse_if_late(&stated, line);
    }

    /// The same, for a puzzle or a link.
    pub fn refuse_link_if_late(&mut self, line: u64) {
        if !self.schema.expects_links {
            self.push_flaw("", line, Flaw::LateRule(LINK.into()));
        }
    }
}
