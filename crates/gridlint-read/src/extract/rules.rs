//! Giving plain boards the rules of a puzzle in their record, and those that its fields state.

use std::sync::Arc;

use gridlint::Rules;
use gridlint::phrase;
use gridlint_text::{Flaw, LINK, Puzzle, Puzzled, Stated, Value, parse};

use super::collector::{Collector, Lender};
use crate::entries::{Content, Other};
use crate::options::RuleSource;
use crate::path::Path;
use crate::plan::Links;

impl Collector<'_, '_> {
    /// An answer gets its rules from its puzzle, and rules that are given stand in for those of a record.
    fn takes_record_rules(&self) -> bool {
        self.options.rule_source != RuleSource::Given && !self.target.usage.is_reply()
    }

    pub fn add_lender(&mut self, puzzle: &Puzzled, parent: &str) {
        if self.takes_record_rules() {
            self.lenders.push(Lender {
                puzzle: puzzle.clone(),
                parent: parent.to_owned(),
                position: self.len(),
            });
        }
    }

    /// For a value that is not asked for. Says whether it is a puzzle.
    pub fn look_for_lender(&mut self, value: &Value<'_>, parent: &str) -> bool {
        let is_wanted = self.takes_record_rules() && value.bytes().is_none_or(Puzzle::may_be);
        let puzzle = is_wanted
            .then(|| Puzzle::of(value, &self.notation().rulebook))
            .flatten();
        puzzle
            .inspect(|puzzle| self.add_lender(puzzle, parent))
            .is_some()
    }

    /// Gives the plain boards from `mark` on the rules of the puzzles within the object at `key`.
    /// If that `is_record`, they go with nothing further out.
    #[inline]
    pub fn lend_rules(&mut self, key: &str, is_record: bool, mark: usize) {
        let count = self
            .lenders
            .iter()
            .rev()
            .take_while(|lender| Path::is_within(&lender.parent, key))
            .count();
        if count == 0 {
            return;
        }
        let mut lenders = self.lenders.split_off(self.lenders.len() - count);
        let boards = Vec::from_iter(
            (mark..self.len()).filter(|&at| self.entries.list[at].content != Content::Other),
        );
        for (turn, &index) in boards.iter().enumerate() {
            // With a puzzle each they pair off. Otherwise each goes with the last before it.
            let last_before = lenders
                .partition_point(|lender| lender.position <= index)
                .saturating_sub(1);
            let puzzle = lenders[if boards.len() == count {
                turn
            } else {
                last_before
            }]
            .puzzle
            .clone();
            let ruled = puzzle.and_then(|puzzle| {
                self.under(
                    index,
                    puzzle.rules(&self.options.solver),
                    Some(Arc::clone(&puzzle)),
                )
            });
            let blame = |flaw: Flaw| {
                Other::Flaw(Flaw::Puzzle(
                    flaw.message()
                        .within(phrase!("it cannot be judged by the puzzle beside it"))
                        .into(),
                ))
            };
            self.replace(index, ruled.unwrap_or_else(blame));
        }
        if !is_record {
            self.lenders.append(&mut lenders);
        }
    }

    /// A plain board under other rules.
    fn under(
        &self,
        index: usize,
        rules: &Rules,
        puzzle: Option<Arc<Puzzle>>,
    ) -> Result<Other, Flaw> {
        let entry = &self.entries.list[index];
        Ok(Other::Ruled(
            parse(
                entry.cells(&self.entries.sources(self.text), entry.size),
                rules,
            )?,
            puzzle,
        ))
    }

    /// For the entries of one record, from `mark` on.
    pub fn put_under_stated(&mut self, mut stated: Stated, mark: usize) {
        stated.links.retain(|_| self.takes_record_rules());
        let takes_rules = !self.target.usage.is_reply();
        let mut last_rules = None;
        for index in (mark..self.len()).filter(|_| takes_rules) {
            if let Some(ruled) = self
                .under_stated(index, &stated, &mut last_rules)
                .transpose()
            {
                self.replace(index, ruled.unwrap_or_else(Other::Flaw));
            }
        }
        if self.picks() {
            let stated = Arc::new(stated);
            self.entries.stated.resize(self.len(), None);
            self.entries.stated[mark..]
                .iter_mut()
                .for_each(|own| _ = own.get_or_insert(Arc::clone(&stated)));
        }
    }

    /// The plain boards of a record share their rules, which are slow to read: the `last` are kept.
    fn under_stated(
        &self,
        index: usize,
        stated: &Stated,
        last: &mut Option<Rules>,
    ) -> Result<Option<Other>, Flaw> {
        let entry = &self.entries.list[index];
        let (rulebook, size) = (&self.plan.rulebook, usize::from(entry.size));
        let for_plain = || [&stated.rules[..], &stated.links].concat();
        Ok(Some(match self.entries.other(entry) {
            None if !stated.rules.is_empty() || !stated.links.is_empty() => {
                let known = last.take().filter(|rules| rules.size() == size);
                let rules = known.map_or_else(|| rulebook.rules_under(size, &for_plain()), Ok)?;
                self.under(index, last.insert(rules), None)?
            }
            Some(Other::Ruled(board, None)) => Other::Ruled(
                board.with_rules(&rulebook.with_stated(board.rules(), &for_plain())?)?,
                None,
            ),
            Some(Other::Ruled(board, Some(puzzle))) if !stated.rules.is_empty() => {
                let puzzle = puzzle.with_unchecked(&stated.rules)?;
                Other::Ruled(
                    board.with_rules(puzzle.rules(&self.options.solver))?,
                    Some(Arc::new(puzzle)),
                )
            }
            _ => return Ok(None),
        }))
    }

    /// Reports a rule that stands apart from any board, unless the plan has it.
    pub fn refuse_if_late(&mut self, stated: &Stated, line: u64) {
        let links = stated
            .links
            .iter()
            .filter(|_| self.plan.links == Links::Unforeseen);
        let late =
            stated.rules.iter().chain(links).find(|rule| {
                !self.target.stated.rules.iter().any(|own| {
                    own.name == rule.name && (own.text.is_empty() || own.text == rule.text)
                })
            });
        if let Some(rule) = late.filter(|_| !self.target.usage.is_reply()) {
            self.push_flaw(None, line, Flaw::LateRule(rule.name.clone()));
        }
    }

    /// The same, for a puzzle or a link.
    pub fn refuse_link_if_late(&mut self, line: u64) {
        if self.plan.links == Links::Unforeseen && !self.target.usage.is_reply() {
            self.push_flaw(None, line, Flaw::LateRule(LINK.into()));
        }
    }
}
