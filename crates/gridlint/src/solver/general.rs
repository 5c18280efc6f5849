//! The search for any units: singles, and a guess at the tightest choice.
//!
//! A cell needs a digit, and each digit needs a place in each unit. A need that has often failed
//! counts as tighter, so a small contradiction in a wide-open board soon gets all the attention.

use alloc::vec;
use alloc::vec::Vec;

use super::search::{Guess, Search, candidates, split, steps_per_pass, values};
use super::tally::{Halt, Tally};
use crate::Rules;

#[derive(Clone, Copy)]
enum Need {
    DigitFor { cell: usize },
    PlaceFor { unit: usize, digit: usize },
}

pub(super) struct General {
    size: usize,
    /// The cells of each unit.
    units: Vec<Vec<usize>>,
    /// How often each need has failed, plus one.
    weights: Vec<u64>,
}

pub(super) fn search(tally: &mut Tally<'_>) -> Result<(), Halt> {
    let mut search = General::new(tally.board.rules());
    let mut untried = vec![candidates(tally.board)];
    while let Some(mut cells) = untried.pop() {
        if !search.settle(&mut cells, tally)? {
            continue;
        }
        match search.choose(&cells, tally)? {
            Some(guess) => {
                untried.extend(split(cells, guess));
                tally.guesses += 1;
            }
            None => tally.record(|| values(&cells))?,
        }
    }
    Ok(())
}

impl General {
    pub fn new(rules: &Rules) -> Self {
        let units = rules.places_by_unit();
        Self {
            size: rules.size(),
            weights: vec![1; (rules.size() + units.len()) * rules.size()],
            units,
        }
    }

    fn all_digits(&self) -> u32 {
        (1 << self.size) - 1
    }

    fn index_of(&self, need: Need) -> usize {
        match need {
            Need::DigitFor { cell } => cell,
            Need::PlaceFor { unit, digit } => (self.size + unit) * self.size + digit,
        }
    }

    /// Applies singles until nothing changes. Returns a need that cannot be met, if one turns up.
    fn propagate(&self, cells: &mut [u32], tally: &mut Tally<'_>) -> Result<Option<Need>, Halt> {
        loop {
            tally.spend(steps_per_pass(cells))?;
            let mut changed = false;
            for unit in 0..self.units.len() {
                match self.narrow(unit, cells) {
                    Ok(narrowed) => changed |= narrowed,
                    Err(need) => return Ok(Some(need)),
                }
            }
            if !changed {
                return Ok(None);
            }
        }
    }

    /// Applies the singles of one unit, and says whether that changed anything.
    fn narrow(&self, unit: usize, cells: &mut [u32]) -> Result<bool, Need> {
        let (mut placed, mut once, mut twice) = (0, 0, 0);
        for &cell in &self.units[unit] {
            let bits = cells[cell];
            if bits.is_power_of_two() {
                if placed & bits != 0 {
                    return Err(Need::DigitFor { cell });
                }
                placed |= bits;
            }
            twice |= once & bits;
            once |= bits;
        }
        if once != self.all_digits() {
            let digit = once.trailing_ones() as usize;
            return Err(Need::PlaceFor { unit, digit });
        }
        let mut changed = false;
        for &cell in &self.units[unit] {
            if cells[cell].is_power_of_two() {
                continue;
            }
            let (left, only_here) = (cells[cell] & !placed, cells[cell] & !twice);
            if left == 0 || only_here.count_ones() > 1 {
                return Err(Need::DigitFor { cell });
            }
            let bits = if only_here != 0 { only_here } else { left };
            changed |= bits != cells[cell];
            cells[cell] = bits;
        }
        Ok(changed)
    }
}

impl Search for General {
    fn settle(&mut self, cells: &mut [u32], tally: &mut Tally<'_>) -> Result<bool, Halt> {
        let failed = self
            .propagate(cells, tally)?
            .map(|need| self.index_of(need));
        failed
            .into_iter()
            .for_each(|index| self.weights[index] += 1);
        Ok(failed.is_none())
    }

    fn weight_of(&self, cell: usize) -> u64 {
        self.weights[self.index_of(Need::DigitFor { cell })]
    }

    fn choose(&mut self, cells: &[u32], tally: &mut Tally<'_>) -> Result<Option<Guess>, Halt> {
        tally.spend(4 * steps_per_pass(cells))?;
        let mut best: Option<(Need, u64, u64)> = None;
        let mut consider = |need, options: u64| {
            let weight = self.weights[self.index_of(need)];
            if options > 1
                && best.is_none_or(|(_, fewest, heaviest)| options * heaviest < fewest * weight)
            {
                best = Some((need, options, weight));
            }
        };
        for (cell, bits) in cells.iter().enumerate() {
            consider(Need::DigitFor { cell }, bits.count_ones().into());
        }
        for (unit, members) in self.units.iter().enumerate() {
            for digit in 0..self.size {
                let places: u32 = members.iter().map(|&cell| cells[cell] >> digit & 1).sum();
                consider(Need::PlaceFor { unit, digit }, places.into());
            }
        }
        Ok(best.and_then(|(need, ..)| match need {
            Need::DigitFor { cell } => Some((cell, 1 << cells[cell].trailing_zeros())),
            Need::PlaceFor { unit, digit } => {
                let cell = self.units[unit]
                    .iter()
                    .find(|&&cell| cells[cell] >> digit & 1 == 1)?;
                Some((*cell, 1 << digit))
            }
        }))
    }
}
