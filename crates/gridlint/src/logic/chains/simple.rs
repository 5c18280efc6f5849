//! Single chains and cycles. If one mark is not right, a chain shows that another is. So one of the two is right,
//! and any mark that sees both is wrong.
//!
//! If the two also see each other, the chain closes into a cycle, in which every second mark is right. Then each
//! of its links removes what sees both of its ends.

use alloc::vec::Vec;

use super::implications::{Implications, Links};
use crate::cell_set::CellSet;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::grid::Grid;
use crate::logic::look::Look;
use crate::logic::mark::{Fact, Mark, has_two, ones};
use crate::logic::{Rating, Technique};

/// The scale counts the mark that an open chain removes as a node at each of its ends.
const END_NODES: usize = 2;

/// With more, it would be rated too high to be of use.
#[derive(Clone, Copy)]
struct MostNodes {
    in_cycle: usize,
    in_chain: usize,
}

struct Family {
    links: Links,
    cycle: Technique,
    /// The scale rates an open chain of cells as one with both kinds of link.
    chain: Option<Technique>,
}

pub(in crate::logic) fn of_one_digit<const WORDS: usize>(
    look: &Look<'_, WORDS>,
) -> Option<Deduction> {
    Family {
        links: Links::Units,
        cycle: Technique::XCycle,
        chain: Some(Technique::XChain),
    }
    .find(look)
}

pub(in crate::logic) fn of_cells<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    Family {
        links: Links::Cells,
        cycle: Technique::YCycle,
        chain: None,
    }
    .find(look)
}

pub(in crate::logic) fn of_both<const WORDS: usize>(look: &Look<'_, WORDS>) -> Option<Deduction> {
    Family {
        links: Links::Both,
        cycle: Technique::Cycle,
        chain: Some(Technique::ForcingChain),
    }
    .find(look)
}

impl Family {
    fn find<const WORDS: usize>(&self, look: &Look<'_, WORDS>) -> Option<Deduction> {
        let grid = look.grid;
        let digits = match self.links {
            Links::Units => look.changes.digits,
            _ => grid.layout.all_digits(),
        };
        let linked = self.linked(grid, digits);
        let mut search = Implications::new(grid, self.links, false, linked.clone());
        let (mut best, mut most) = (None, self.most_nodes_below(look.below));
        let starts = ones(digits).flat_map(|digit| {
            linked[digit]
                .places()
                .map(move |place| Mark::new(place, digit))
        });
        // One end of every chain is right, and a chain reads the same from either end.
        for start in starts.filter(|&start| look.is_right(start) != Some(false)) {
            let may_close = may_close(grid, start, linked[start.digit()]);
            let depth = |most: MostNodes| match may_close {
                true => most.in_cycle,
                false => most.in_chain.saturating_sub(END_NODES),
            };
            search.suppose(Fact::is_not(start));
            let mut index = 1;
            while let Some(end) = search.get(index, depth(most)) {
                if end.fact.holds()
                    && let Some(found) = self.conclude(grid, &search, index, most)
                {
                    most = self.most_nodes_below(found.rating);
                    best = Some(found);
                }
                index += 1;
            }
            look.meter.spend(2 * index)?;
        }
        best
    }

    /// For each digit, the cells where it is one of the two options of a need.
    fn linked<const WORDS: usize>(
        &self,
        grid: &Grid<'_, WORDS>,
        digits: u32,
    ) -> Vec<CellSet<WORDS>> {
        let layout = grid.layout;
        let mut linked = grid.places.clone();
        let with_two = match self.links {
            Links::Units => CellSet::EMPTY,
            Links::Cells => on_cycles(grid),
            Links::Both => grid.with_few_digits()[0],
        };
        let units = if self.links == Links::Cells {
            &[][..]
        } else {
            &layout.cells_of
        };
        for digit in ones(digits) {
            let mut cells = with_two;
            for (unit, &own) in units.iter().enumerate() {
                cells = cells | own.only_if(has_two(grid.options[layout.unit_need(unit, digit)]));
            }
            linked[digit] = linked[digit] & cells;
        }
        linked
    }

    /// What the chain up to the fact with this index removes, if it is rated low enough.
    #[inline]
    fn conclude<const WORDS: usize>(
        &self,
        grid: &Grid<'_, WORDS>,
        search: &Implications<'_, WORDS>,
        index: usize,
        most: MostNodes,
    ) -> Option<Deduction> {
        let (start, end) = (search.found[0].fact.mark(), search.found[index].fact.mark());
        let nodes = usize::from(search.found[index].depth);
        let sees = grid.layout.sees(start.place(), end.place());
        let closes = sees & (start.digit() == end.digit());
        if !closes & (nodes + END_NODES > most.in_chain) | (nodes > most.in_cycle) {
            return None;
        }
        let removed = Effect::removing(seeing_both(grid, start, end))?;
        let mut needs = Vec::new();
        let facts = search.proof(&[index], &mut needs);
        let by_cycle = closes.then(|| Effect::removing(removed_by_cycle(grid, &facts)));
        let (technique, nodes, effect, pattern) = match by_cycle.flatten() {
            Some(effect) => (self.cycle, nodes, effect, Pattern::Cycle(facts)),
            None if nodes + END_NODES > most.in_chain => return None,
            None => (
                self.chain?,
                nodes + END_NODES,
                removed,
                Pattern::Chain(facts),
            ),
        };
        let rating = technique.least().with_nodes(nodes);
        Some(Deduction::new(technique, effect, needs, pattern).rated(rating))
    }

    fn most_nodes_below(&self, rating: Rating) -> MostNodes {
        let most = |technique: Technique| technique.least().most_nodes_below(rating);
        MostNodes {
            in_cycle: most(self.cycle),
            in_chain: self.chain.map_or(0, most),
        }
    }
}

/// The cells with two candidates that a cycle of such cells could enter by one digit, and leave by the other.
fn on_cycles<const WORDS: usize>(grid: &Grid<'_, WORDS>) -> CellSet<WORDS> {
    let [mut cells, _] = grid.with_few_digits();
    loop {
        let before = cells;
        for place in before.places() {
            let peers = cells & grid.layout.peers[place];
            if ones(grid.digits(place)).any(|digit| (peers & grid.places[digit]).is_empty()) {
                cells.remove(place);
            }
        }
        if cells == before {
            return cells;
        }
    }
}

/// Whether a chain from this mark could close in one of the `ends`, and remove the digit from a cell that sees both.
fn may_close<const WORDS: usize>(
    grid: &Grid<'_, WORDS>,
    start: Mark,
    ends: CellSet<WORDS>,
) -> bool {
    let seen = grid.places[start.digit()] & grid.layout.peers[start.place()];
    (seen & ends)
        .places()
        .any(|end| !(seen & grid.layout.peers[end]).is_empty())
}

/// The marks that either of two would rule out.
#[inline]
fn seeing_both<const WORDS: usize>(grid: &Grid<'_, WORDS>, a: Mark, b: Mark) -> Vec<Mark> {
    let layout = grid.layout;
    if a.digit() == b.digit() {
        let cells = layout.peers[a.place()] & layout.peers[b.place()];
        grid.marks_in(cells, 1 << a.digit())
    } else if a.place() == b.place() {
        let others = grid.digits(a.place()) & !(1 << a.digit() | 1 << b.digit());
        grid.marks_in(CellSet::of(&[a.place()]), others)
    } else if layout.sees(a.place(), b.place()) {
        let swapped = [
            Mark::new(a.place(), b.digit()),
            Mark::new(b.place(), a.digit()),
        ];
        swapped.into_iter().filter(|&mark| grid.has(mark)).collect()
    } else {
        Vec::new()
    }
}

/// The marks outside its cells that a cycle rules out whichever way it goes.
fn removed_by_cycle<const WORDS: usize>(grid: &Grid<'_, WORDS>, facts: &[Fact]) -> Vec<Mark> {
    let mut seen = alloc::vec![[CellSet::EMPTY; 2]; grid.layout.size];
    let mut outside = grid.open;
    for fact in facts {
        let own = &mut seen[fact.mark().digit()][usize::from(fact.holds())];
        *own = *own | grid.layout.peers[fact.mark().place()];
        outside.remove(fact.mark().place());
    }
    let removed = |(digit, [one_way, other_way]): (usize, [CellSet<WORDS>; 2])| {
        grid.marks_in(outside & one_way & other_way, 1 << digit)
    };
    seen.into_iter().enumerate().flat_map(removed).collect()
}
