//! Forcing chains. A fact that leads to a contradiction is false. And if one of some facts must hold, then so does
//! whatever follows from each of them.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::implications::{Implications, Links};
use crate::logic::Technique;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::layout::Need;
use crate::logic::look::Look;
use crate::logic::mark::{Fact, has_at_most};

/// Its methods return `None` if the work has run out.
struct Forcing<'a, const WORDS: usize> {
    look: &'a Look<'a, WORDS>,
    technique: Technique,
    search: Implications<'a, WORDS>,
    /// A deduction is of use only with at most so many nodes, in all its branches.
    most_nodes: usize,
    best: Option<Deduction>,
    /// What follows from each fact that has been supposed, one after another, with the nodes that it takes.
    outcomes: Vec<(Fact, u16)>,
    /// For each fact, where its outcomes are.
    followed: Vec<Range<u32>>,
    /// For each fact, how many branches it follows from, and their nodes.
    shared: Vec<(u16, u16)>,
}

/// Contradictions of one digit.
pub(in crate::logic) fn nishio<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    let mut forcing = Forcing::new(look, Technique::Nishio, Links::Units);
    for mark in look.grid.marks_in(look.grid.open, look.changes.digits) {
        // Only a false fact can lead to a contradiction.
        for fact in [Fact::is(mark), Fact::is_not(mark)] {
            if look.is_right(mark) != Some(fact.holds()) {
                forcing.follow(fact)?;
            }
        }
    }
    forcing.best
}

/// Single chains from each of three options or more. With two, they would join into one chain.
pub(in crate::logic) fn multiple<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    let mut forcing = Forcing::new(look, Technique::CellForcingChains, Links::Both);
    forcing.compare_options(3)?;
    forcing.best
}

pub(in crate::logic) fn dynamic<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    let mut forcing = Forcing::new(look, Technique::DynamicForcingChains, Links::Both);
    forcing.compare_options(2)?;
    for mark in look
        .grid
        .marks_in(look.grid.open, look.grid.layout.all_digits())
    {
        forcing.compare(&[Fact::is(mark), Fact::is_not(mark)], None)?;
    }
    forcing.best
}

impl<'a, const WORDS: usize> Forcing<'a, WORDS> {
    fn new(look: &'a Look<'a, WORDS>, technique: Technique, links: Links) -> Self {
        let (grid, is_dynamic) = (look.grid, technique != Technique::CellForcingChains);
        let facts = grid.layout.cell_count() * Fact::PER_CELL;
        Self {
            look,
            technique,
            search: Implications::new(grid, links, is_dynamic, grid.places.clone()),
            most_nodes: technique.least().most_nodes_below(look.below),
            best: None,
            outcomes: Vec::new(),
            followed: vec![0..0; facts],
            shared: vec![(0, 0); facts],
        }
    }

    /// The outcomes of a fact. A dynamic chain ends at a contradiction.
    fn follow(&mut self, start: Fact) -> Option<Range<usize>> {
        let (known, first) = (&self.followed[start.index()], self.outcomes.len());
        if !known.is_empty() {
            return Some(known.start as usize..known.end as usize);
        }
        self.search.suppose(start);
        let mut index = 0;
        while let Some(implied) = self.search.get(index, self.most_nodes.saturating_sub(1)) {
            let own = &self.outcomes[first..];
            let nodes = self.search.nodes(index, |earlier| own[earlier].1.into());
            let opposite = self.search.contradicted_by(index);
            let both =
                opposite.map(|opposite| ([opposite, index], nodes + usize::from(own[opposite].1)));
            self.outcomes.push((implied.fact, nodes as u16));
            index += 1;
            if let Some((ends, nodes)) = both {
                self.refute(start, ends, nodes);
                break;
            }
        }
        self.look.meter.spend(3 * index)?;
        self.followed[start.index()] = first as u32..self.outcomes.len() as u32;
        Some(first..self.outcomes.len())
    }

    fn refute(&mut self, start: Fact, ends: [usize; 2], nodes: usize) {
        if nodes <= self.most_nodes {
            let (mut needs, effect) = (Vec::new(), Effect::of(start.opposite()));
            let pattern = Pattern::Contradiction(self.search.proof(&ends, &mut needs));
            self.keep(
                Deduction::new(self.technique, effect, needs, pattern),
                nodes,
            );
        }
    }

    /// Compares the options of each need that has at least so many.
    fn compare_options(&mut self, least: usize) -> Option<()> {
        let (grid, mut starts) = (self.look.grid, Vec::new());
        let needs = (0..grid.options.len()).rev();
        for need in needs.filter(|&need| !has_at_most(grid.options[need], least - 1)) {
            starts.clear();
            starts.extend(grid.marks(need).map(Fact::is));
            self.compare(&starts, Some(need))?;
        }
        Some(())
    }

    /// Looks for what follows from each of the `starts`, one of which holds.
    fn compare(&mut self, starts: &[Fact], need: Option<Need>) -> Option<()> {
        let (mut first, mut best) = (0..0, None);
        for (branch, &start) in (0..).zip(starts) {
            let (own, mut are_any_shared) = (self.follow(start)?, false);
            self.look.meter.spend(own.len() / 2)?;
            for &(fact, nodes) in &self.outcomes[own.clone()] {
                let (branches, all_nodes) = &mut self.shared[fact.index()];
                let is_shared =
                    (*branches == branch) & (usize::from(*all_nodes + nodes) <= self.most_nodes);
                *branches += u16::from(is_shared);
                *all_nodes += u16::from(is_shared) * nodes;
                are_any_shared |= is_shared;
            }
            if branch == 0 {
                first = own;
            } else if !are_any_shared {
                break;
            }
        }
        for &(fact, _) in &self.outcomes[first] {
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
            let mut facts = (0..).map_while(|index| self.search.get(index, usize::MAX));
            let index = facts.position(|implied| implied.fact == end);
            self.search.proof(index.as_slice(), &mut needs)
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
