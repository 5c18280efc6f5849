//! All that follows from one fact, nearest first.

use alloc::vec;
use alloc::vec::Vec;

use crate::cell_set::CellSet;
use crate::logic::grid::Grid;
use crate::logic::layout::Need;
use crate::logic::mark::{Fact, Mark, has_one, lowest, ones};

/// No classic board has this many facts without a contradiction, and no person would follow more.
const MOST_FACTS: usize = 512;

/// The needs that a chain may go through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Links {
    /// Only those of units, so it keeps to one digit.
    Units,
    Cells,
    Both,
}

#[derive(Clone, Copy)]
pub(super) struct Implied {
    pub fact: Fact,
    /// How many facts lead straight to it, with the first and itself.
    pub depth: u16,
    /// The index of the fact that set it off.
    cause: u16,
    /// For a fact that places a mark, the need that has no other option left.
    need: u16,
}

pub(super) struct Implications<'a, const WORDS: usize> {
    grid: &'a Grid<'a, WORDS>,
    links: Links,
    /// In a dynamic chain, marks that are ruled out stay out, so a need may lose several.
    is_dynamic: bool,
    /// For each digit, the cells where ruling it out is of any interest.
    of_interest: Vec<CellSet<WORDS>>,

    pub found: Vec<Implied>,
    /// How many of those have been followed.
    followed: usize,
    /// For each fact, one more than its index in `found`, or 0.
    numbers: Vec<u16>,
    /// Those of interest that are not ruled out yet.
    standing: Vec<CellSet<WORDS>>,
    options: Vec<u32>,
}

impl<'a, const WORDS: usize> Implications<'a, WORDS> {
    pub fn new(
        grid: &'a Grid<'a, WORDS>,
        links: Links,
        is_dynamic: bool,
        of_interest: Vec<CellSet<WORDS>>,
    ) -> Self {
        Self {
            grid,
            links,
            is_dynamic,
            found: Vec::with_capacity(MOST_FACTS),
            followed: 0,
            numbers: vec![0; grid.layout.cell_count() * Fact::PER_CELL],
            standing: of_interest.clone(),
            of_interest,
            options: grid.options.clone(),
        }
    }

    pub fn suppose(&mut self, fact: Fact) {
        for implied in self.found.drain(..) {
            self.numbers[implied.fact.index()] = 0;
        }
        self.standing.copy_from_slice(&self.of_interest);
        if self.is_dynamic {
            self.options.copy_from_slice(&self.grid.options);
        }
        if !fact.holds() {
            self.standing[fact.mark().digit()].remove(fact.mark().place());
        }
        self.followed = 0;
        self.add(fact, 1, 0);
    }

    /// The fact with this index, if there is one within so many nodes. Ask for them in order.
    #[inline]
    pub fn get(&mut self, index: usize, most_depth: usize) -> Option<Implied> {
        while index == self.found.len() {
            let cause = *self.found.get(self.followed)?;
            if usize::from(cause.depth) >= most_depth {
                return None;
            }
            match cause.fact.holds() {
                true => self.follow_placing(cause.fact.mark(), cause.depth + 1),
                false => self.follow_removing(cause.fact.mark(), cause.depth + 1),
            }
            self.followed += 1;
        }
        (index < MOST_FACTS).then(|| self.found[index])
    }

    /// In a dynamic chain, the index of any earlier fact that is the opposite of the one with this index.
    #[inline]
    pub fn contradicted_by(&self, index: usize) -> Option<usize> {
        let opposite = self.is_dynamic.then(|| self.found[index].fact.opposite())?;
        self.index_of(opposite).filter(|&opposite| opposite < index)
    }

    #[inline]
    fn index_of(&self, fact: Fact) -> Option<usize> {
        usize::from(self.numbers[fact.index()]).checked_sub(1)
    }

    #[inline]
    fn follow_placing(&mut self, mark: Mark, depth: u16) {
        let (place, digit) = (mark.place(), mark.digit());
        if self.links == Links::Both {
            for other in ones(self.grid.digits(place) & !(1 << digit)) {
                if self.standing[other].contains(place) {
                    self.standing[other].remove(place);
                    self.add(Fact::is_not(Mark::new(place, other)), depth, 0);
                }
            }
        }
        let seen = self.standing[digit] & self.grid.layout.peers[place];
        self.standing[digit] = self.standing[digit] & !seen;
        for other in seen.places() {
            self.add(Fact::is_not(Mark::new(other, digit)), depth, 0);
        }
    }

    #[inline]
    fn follow_removing(&mut self, mark: Mark, depth: u16) {
        let (layout, place, digit) = (self.grid.layout, mark.place(), mark.digit());
        if self.links != Links::Units {
            self.lose(layout.cell_need(place), 1 << digit, depth);
        }
        if self.links != Links::Cells {
            for seat in layout.seats(place) {
                self.lose(layout.unit_need(seat.unit, digit), seat.bit, depth);
            }
        }
    }

    #[inline]
    fn lose(&mut self, need: Need, option: u32, depth: u16) {
        let left = self.options[need] & !option;
        if self.is_dynamic {
            self.options[need] = left;
        }
        if has_one(left) {
            let fact = Fact::is(self.grid.layout.mark(need, lowest(left)));
            if self.numbers[fact.index()] == 0 {
                self.add(fact, depth, need);
            }
        }
    }

    #[inline]
    fn add(&mut self, fact: Fact, depth: u16, need: Need) {
        let (cause, need) = (self.followed as u16, need as u16);
        self.found.push(Implied {
            fact,
            depth,
            cause,
            need,
        });
        self.numbers[fact.index()] = self.found.len() as u16;
    }

    /// Visits a fact and all that it rests on, each once, from the last to the first.
    #[inline]
    fn trace(&self, ends: &[usize], mut visit: impl FnMut(Implied)) {
        let mut wanted = [0_u64; MOST_FACTS / 64];
        ends.iter()
            .for_each(|end| wanted[end / 64] |= 1 << (end % 64));
        for word in (0..wanted.len()).rev() {
            while let Some(bit) = wanted[word].checked_ilog2() {
                let index = 64 * word + bit as usize;
                let implied = self.found[index];
                let mut want = |index: usize| wanted[index / 64] |= 1 << (index % 64);
                want(implied.cause.into());
                if self.is_dynamic && implied.fact.holds() && index > 0 {
                    let others = self
                        .grid
                        .marks(implied.need.into())
                        .filter(|&mark| mark != implied.fact.mark());
                    others
                        .filter_map(|mark| self.index_of(Fact::is_not(mark)))
                        .for_each(want);
                }
                wanted[word] &= !(1 << bit);
                visit(implied);
            }
        }
    }

    /// How many facts it takes to show the one with this index. `earlier` has that for those before it.
    #[inline]
    pub fn nodes(&self, index: usize, earlier: impl Fn(usize) -> usize) -> usize {
        let implied = self.found[index];
        match index {
            0 => 1,
            _ if self.is_dynamic && implied.fact.holds() => {
                let mut count = 0;
                self.trace(&[index], |_| count += 1);
                count
            }
            _ => earlier(implied.cause.into()) + 1,
        }
    }

    /// The facts that show some `ends`, in order. The needs that they rest on are added to `needs`.
    pub fn proof(&self, ends: &[usize], needs: &mut Vec<Need>) -> Vec<Fact> {
        let mut facts = Vec::new();
        self.trace(ends, |implied| {
            facts.push(implied.fact);
            needs.extend(
                (implied.fact.holds() && implied.depth > 1).then_some(Need::from(implied.need)),
            );
        });
        facts.reverse();
        facts
    }
}
