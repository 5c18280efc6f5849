//! The clauses that a search has learned from its failures.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

/// That a cell holds one of some digits.
#[derive(Clone, Copy)]
pub(super) struct Literal {
    pub place: u32,
    pub digits: u32,
}

impl Literal {
    #[inline]
    fn may_hold(self, cells: &[u32]) -> bool {
        cells[self.place as usize] & self.digits != 0
    }
}

/// One of its literals holds in every solution that this search has not yet counted.
/// It watches the first two, and says nothing while both may hold.
pub(super) struct Clause {
    pub literals: Vec<Literal>,
    /// The guesses that it tied together. With fewer, it is of use more often.
    pub span: usize,
}

#[derive(Clone, Copy)]
struct Watch {
    digits: u32,
    clause: u32,
    /// While this holds for sure, the clause needs no look.
    other: Literal,
}

pub(super) struct Clauses {
    all: Vec<Clause>,
    /// For each cell.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(cells: usize) -> Self {
        Self {
            all: Vec::new(),
            watches: vec![Vec::new(); cells],
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn literals(&self, clause: usize) -> &[Literal] {
        &self.all[clause].literals
    }

    /// Returns its index.
    pub fn add(&mut self, new: Clause) -> usize {
        let clause = self.all.len() as u32;
        if let [first, second, ..] = new.literals[..] {
            for (Literal { place, digits }, other) in [(first, second), (second, first)] {
                self.watches[place as usize].push(Watch {
                    digits,
                    clause,
                    other,
                });
            }
        }
        self.all.push(new);
        clause as usize
    }

    /// Keeps so many of those with the narrowest spans, and the latest among equals. They get new indices, so
    /// no loss that an analysis may still reach can have a clause for its cause.
    pub fn keep_best(&mut self, count: usize) {
        let mut all = core::mem::take(&mut self.all);
        all.sort_by_key(|clause| Reverse(clause.span));
        self.watches.iter_mut().for_each(Vec::clear);
        for clause in all.drain(all.len().saturating_sub(count)..) {
            self.add(clause);
        }
    }

    /// After a cell has lost digits, adds each clause that has at most its first literal left to `forced`.
    #[inline]
    pub fn follow(&mut self, place: usize, cells: &[u32], forced: &mut Vec<usize>, work: &mut u64) {
        let (cell, mut watches) = (cells[place], core::mem::take(&mut self.watches[place]));
        *work += watches.len() as u64 / 2;
        watches.retain_mut(|watch| {
            if cell & watch.digits != 0
                || cells[watch.other.place as usize] & !watch.other.digits == 0
            {
                return true;
            }
            let literals = &mut self.all[watch.clause as usize].literals;
            *work += 8 + literals.len() as u64 / 2;
            if literals[0].place as usize == place {
                literals.swap(0, 1);
            }
            watch.other = literals[0];
            let Some(at) = literals[2..].iter().position(|own| own.may_hold(cells)) else {
                forced.push(watch.clause as usize);
                return true;
            };
            literals.swap(1, 2 + at);
            let Literal { place, digits } = literals[1];
            self.watches[place as usize].push(Watch { digits, ..*watch });
            false
        });
        self.watches[place] = watches;
    }
}
