//! How much each candidate has had to do with failures, above all with late ones. The search guesses the most active.

use alloc::vec;
use alloc::vec::Vec;

use crate::digit::MAX_SIZE;
use crate::solver::search::Guess;
use crate::variant::bits::{self, bit, if_single};

/// Each failure weighs so many times the one before.
const GROWTH: f32 = 1.01;
/// All is scaled down at this weight, which is far from the limit of a float.
const HEAVIEST: f32 = 1e12;

pub(super) struct Activity {
    size: usize,
    /// For each cell, for each digit.
    candidates: Vec<f32>,
    /// Summed over the whole board, with early failures counting as much as late ones.
    digits: [f32; MAX_SIZE],
    /// That of the next failure.
    weight: f32,
    /// Whether guesses keep to the most active digits. Some puzzles turn on where a few digits can go.
    pub favours_digits: bool,
}

impl Activity {
    pub fn new(size: usize) -> Self {
        Self {
            size,
            candidates: vec![1.0; size * size * size],
            digits: [1.0; MAX_SIZE],
            weight: 1.0,
            favours_digits: false,
        }
    }

    /// Gives each digit of some cells a share of one failure.
    pub fn add_cells(&mut self, places: &[usize]) {
        let share = self.weight / places.len() as f32;
        for &place in places {
            let own = &mut self.candidates[place * self.size..][..self.size];
            own.iter_mut().for_each(|activity| *activity += share);
        }
    }

    /// Gives some digits of a cell this share of one failure.
    pub fn add(&mut self, place: usize, digits: u32, share: f32) {
        let each = share / digits.count_ones() as f32;
        for digit in bits::digits(digits).map(|digit| digit as usize - 1) {
            self.candidates[place * self.size + digit] += each * self.weight;
            self.digits[digit] += each;
        }
    }

    /// Makes later failures count for more than those so far.
    pub fn age(&mut self) {
        self.weight *= GROWTH;
        if self.weight > HEAVIEST {
            // A floor keeps them from becoming subnormal, which is slow.
            let scaled =
                |activity: &mut f32| *activity = (*activity / HEAVIEST).max(1.0 / HEAVIEST);
            self.candidates.iter_mut().for_each(scaled);
            self.weight /= HEAVIEST;
        }
    }

    pub fn of_cell(&self, place: usize) -> f32 {
        self.candidates[place * self.size..][..self.size]
            .iter()
            .sum()
    }

    /// The candidate with the most activity, for the number that its cell has. None if no cell is open.
    pub fn best_guess(&self, cells: &[u32]) -> Option<Guess> {
        let favours = if self.favours_digits {
            self.digits
        } else {
            [1.0; MAX_SIZE]
        };
        let (mut best, mut most, mut among) = (None, -1.0, 1.0);
        let rows = cells.iter().zip(self.candidates.chunks_exact(self.size));
        for (place, (&cell, own)) in rows
            .enumerate()
            .filter(|(_, (cell, _))| if_single(**cell) == 0)
        {
            let count = cell.count_ones() as f32;
            for digit in bits::digits(cell) {
                let activity = own[digit as usize - 1] * favours[digit as usize - 1];
                if activity * among > most * count {
                    (best, most, among) = (Some((place, bit(digit))), activity, count);
                }
            }
        }
        best
    }
}
