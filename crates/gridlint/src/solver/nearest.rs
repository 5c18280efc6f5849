//! The solution that keeps the most entries of an attempt, by branch and bound.
//!
//! Each entry is kept or given up in turn. A pass looks only at solutions that give up fewer than
//! some number, which doubles, so that an attempt with few mistakes is soon done.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::general::General;
use super::search::{self, Search};
use super::tally::{Halt, Tally};
use super::variant::VariantSearch;
use crate::Rules;
use crate::cell_set::{LARGE, SMALL};

/// What the attempt has in a cell: a digit's bit, or 0 for a blank.
type Entries = Vec<u32>;

pub(super) struct Nearest {
    search: Box<dyn Search>,
    /// The cells of each unit.
    units: Vec<Vec<usize>>,
    entries: Entries,
    /// The values of the nearest solution so far.
    pub solution: Vec<u8>,
    /// The entries that it gives up.
    distance: usize,
}

impl Nearest {
    /// Starts from any `solution` of the tally's board.
    pub fn new(attempt: &[u8], solution: Vec<u8>, tally: &Tally<'_>) -> Self {
        let differing = attempt
            .iter()
            .zip(&solution)
            .filter(|&(&a, &s)| a != 0 && a != s);
        Self {
            search: search_under(tally.board.rules()),
            units: tally.board.rules().places_by_unit(),
            entries: attempt.iter().map(|&value| 1 << value >> 1).collect(),
            distance: differing.count(),
            solution,
        }
    }

    /// If it runs out of work, the solution is the nearest that it has seen.
    pub fn improve(&mut self, tally: &mut Tally<'_>) -> Result<(), Halt> {
        // One greedy descent gives a fair answer early.
        self.pass(self.distance, true, tally)?;
        let mut ruled_out = 0;
        while ruled_out < self.distance {
            ruled_out = (2 * ruled_out).max(1);
            self.pass(ruled_out, false, tally)?;
        }
        Ok(())
    }

    /// Takes the nearest solution that gives up fewer than `bound` entries, or the first if any will do.
    fn pass(&mut self, bound: usize, any_will_do: bool, tally: &mut Tally<'_>) -> Result<(), Halt> {
        let mut untried = vec![search::candidates(tally.board)];
        while let Some(mut cells) = untried.pop() {
            if !self.search.settle(&mut cells, tally)? {
                continue;
            }
            tally.spend(search::steps_per_pass(&cells))?;
            let pairs = cells.iter().zip(&self.entries);
            let lost = pairs.filter(|&(bits, &entry)| entry & !bits != 0).count();
            let (doomed, clashing) = self.clashes(&cells);
            if lost + doomed >= bound.min(self.distance) {
                continue;
            }
            let guess = match clashing.or_else(|| self.likeliest_mistake(&cells)) {
                Some(cell) => Some((cell, self.entries[cell])),
                None => self.search.choose(&cells, tally)?,
            };
            match guess {
                Some(guess) => untried.extend(search::split(cells, guess)),
                None => {
                    (self.solution, self.distance) = (search::values(&cells), lost);
                    if any_will_do {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether the cell's entry is neither kept nor given up yet.
    fn is_open(&self, cell: usize, cells: &[u32]) -> bool {
        self.entries[cell] & cells[cell] != 0 && self.entries[cell] != cells[cell]
    }

    /// How many open entries must go at the least, because they repeat each other, and one of them.
    fn clashes(&self, cells: &[u32]) -> (usize, Option<usize>) {
        let (mut is_counted, mut doomed, mut clashing) = (vec![false; cells.len()], 0, None);
        for unit in &self.units {
            let (mut seen, mut repeated) = (0, 0);
            for &cell in unit
                .iter()
                .filter(|&&cell| !is_counted[cell] && self.is_open(cell, cells))
            {
                doomed += usize::from(seen & self.entries[cell] != 0);
                repeated |= seen & self.entries[cell];
                seen |= self.entries[cell];
            }
            for &cell in unit
                .iter()
                .filter(|&&cell| self.entries[cell] & repeated != 0)
            {
                is_counted[cell] = true;
                clashing = clashing.or(self.is_open(cell, cells).then_some(cell));
            }
        }
        (doomed, clashing)
    }

    fn likeliest_mistake(&self, cells: &[u32]) -> Option<usize> {
        let open = (0..cells.len()).filter(|&cell| self.is_open(cell, cells));
        open.max_by_key(|&cell| self.search.weight_of(cell))
    }
}

/// The search that knows all of these rules.
fn search_under(rules: &Rules) -> Box<dyn Search> {
    match rules.size() {
        _ if rules.are_only_units() => Box::new(General::new(rules)),
        ..=9 => Box::new(VariantSearch::<SMALL>::new(rules)),
        _ => Box::new(VariantSearch::<LARGE>::new(rules)),
    }
}
