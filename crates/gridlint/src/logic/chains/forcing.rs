//! Forcing chains. A fact that leads to a contradiction is false. And if one of some facts must hold, then so does
//! whatever follows from each of them.

use alloc::vec;
use alloc::vec::Vec;

use super::implications::{Implications, Links};
use crate::logic::Technique;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::layout::Need;
use crate::logic::look::Look;
use crate::logic::mark::{Fact, Mark, has_at_most};

/// A fact that follows, and the nodes that it takes to show it.
type Outcome = (Fact, u16);

struct Forcing<'a, const WORDS: usize> {
    look: &'a Look<'a, WORDS>,
    technique: Technique,
    search: Implications<'a, WORDS>,
    /// A deduction is of use only with at most so many nodes, in all its branches.
    most_nodes: usize,
    best: Option<Deduction>,
    /// The outcomes of each fact that has been supposed.
    outcomes: Vec<Vec<Outcome>>,
    /// For each fact, how many branches it follows from, and their nodes.
    shared: Vec<(u16, u16)>,
}

/// Contradictions of one digit.
pub(in crate::logic) fn nishio<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    let mut forcing = Forcing::new(look, Technique::Nishio, Links::Units, true);
    for mark in look.grid.marks_in(look.grid.open, look.changes.digits) {
        // Only a false fact can lead to a contradiction.
        for fact in [Fact::is(mark), Fact::is_not(mark)] {
            if look.is_right(mark) != Some(fact.places()) {
                forcing.follow(fact)?;
            }
        }
    }
    forcing.best
}

/// Single chains from each of three options or more. With two, they would join into one chain.
pub(in crate::logic) fn multiple<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    let mut forcing = Forcing::new(look, Technique::CellForcingChains, Links::Both, false);
    for mark in all_marks(look) {
        forcing.follow(Fact::is(mark))?;
    }
    forcing.compare_options(3)?;
    forcing.best
}

pub(in crate::logic) fn dynamic<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    let mut forcing = Forcing::new(look, Technique::DynamicForcingChains, Links::Both, true);
    for mark in all_marks(look) {
        let either = [Fact::is(mark), Fact::is_not(mark)];
        either.iter().try_for_each(|&fact| forcing.follow(fact))?;
        forcing.compare(&either, None)?;
    }
    forcing.compare_options(2)?;
    forcing.best
}

fn all_marks<const WORDS: usize>(look: &Look<'_, WORDS>) -> Vec<Mark> {
    (look.grid).marks_in(look.grid.open, (1 << look.grid.layout.size) - 1)
}

/// Its methods return `None` if the work has run out.
impl<'a, const WORDS: usize> Forcing<'a, WORDS> {
    fn new(
        look: &'a Look<'a, WORDS>,
        technique: Technique,
        links: Links,
        is_dynamic: bool,
    ) -> Self {
        let facts = look.grid.layout.cell_count() * Fact::PER_CELL;
        let compared = if technique == Technique::Nishio {
            0
        } else {
            facts
        };
        Self {
            look,
            technique,
            search: Implications::new(look.grid, links, is_dynamic, look.grid.places.clone()),
            most_nodes: technique.least().most_nodes_below(look.below),
            best: None,
            outcomes: vec![Vec::new(); compared],
            shared: vec![(0, 0); compared],
        }
    }

    /// Notes the outcomes of a fact, up to any contradiction.
    fn follow(&mut self, start: Fact) -> Option<()> {
        self.search.suppose(start);
        let mut outcomes: Vec<Outcome> = Vec::with_capacity(128);
        while let Some(implied) = self.search.get(outcomes.len(), self.most_nodes) {
            let index = outcomes.len();
            let nodes = self
                .search
                .nodes(index, |earlier| outcomes[earlier].1.into());
            outcomes.push((implied.fact, nodes as u16));
            let opposite = self.search.index_of(implied.fact.opposite());
            if let Some(opposite) = opposite.filter(|&opposite| opposite < index) {
                let nodes = nodes + usize::from(outcomes[opposite].1);
                if nodes <= self.most_nodes && self.technique != Technique::CellForcingChains {
                    let mut needs = Vec::new();
                    let pattern =
                        Pattern::Contradiction(self.search.proof(&[opposite, index], &mut needs));
                    self.keep(
                        Deduction::new(
                            self.technique,
                            Effect::of(start.opposite()),
                            needs,
                            pattern,
                        ),
                        nodes,
                    );
                }
                if self.technique != Technique::CellForcingChains {
                    break;
                }
            }
        }
        self.look.meter.spend(4 * outcomes.len())?;
        if let Some(own) = self.outcomes.get_mut(start.index()) {
            *own = outcomes;
        }
        Some(())
    }

    /// Compares the options of each need that has at least so many.
    fn compare_options(&mut self, least: usize) -> Option<()> {
        let grid = self.look.grid;
        let needs = (0..grid.options.len()).rev();
        for need in needs.filter(|&need| !has_at_most(grid.options[need], least - 1)) {
            self.compare(&Vec::from_iter(grid.marks(need).map(Fact::is)), Some(need))?;
        }
        Some(())
    }

    /// Looks for what follows from each of the `starts`, one of which holds.
    fn compare(&mut self, starts: &[Fact], need: Option<Need>) -> Option<()> {
        let mut best = None;
        for (branch, start) in (0..).zip(starts) {
            let outcomes = &self.outcomes[start.index()];
            self.look.meter.spend(outcomes.len() / 2)?;
            for &(fact, nodes) in outcomes {
                let (branches, all_nodes) = &mut self.shared[fact.index()];
                if *branches == branch {
                    (*branches, *all_nodes) = (branch + 1, *all_nodes + nodes);
                }
            }
        }
        for &(fact, _) in &self.outcomes[starts[0].index()] {
            let (branches, nodes) = core::mem::take(&mut self.shared[fact.index()]);
            if usize::from(branches) == starts.len() && usize::from(nodes) <= self.most_nodes {
                self.most_nodes = usize::from(nodes) - 1;
                best = Some((fact, usize::from(nodes)));
            }
        }
        if let Some((end, nodes)) = best {
            let deduction = self.branches(starts, need, end);
            self.keep(deduction, nodes);
        }
        Some(())
    }

    fn branches(&mut self, starts: &[Fact], need: Option<Need>, end: Fact) -> Deduction {
        let mut needs = Vec::from_iter(need);
        let branch = |&start: &Fact| {
            self.search.suppose(start);
            let mut index = 0;
            while self
                .search
                .get(index, usize::MAX)
                .is_some_and(|implied| implied.fact != end)
            {
                index += 1;
            }
            self.search.proof(&[index], &mut needs)
        };
        let branches = starts.iter().map(branch).collect();
        let unit = need.and_then(|need| self.look.grid.layout.unit_of(need));
        let technique = match (self.technique, unit) {
            (Technique::CellForcingChains, Some(_)) => Technique::UnitForcingChains,
            (technique, _) => technique,
        };
        Deduction::new(
            technique,
            Effect::of(end),
            needs,
            Pattern::Branches(unit, branches),
        )
    }

    fn keep(&mut self, deduction: Deduction, nodes: usize) {
        self.most_nodes = nodes - 1;
        self.best = Some(deduction.rated(self.technique.least().with_nodes(nodes)));
    }
}
