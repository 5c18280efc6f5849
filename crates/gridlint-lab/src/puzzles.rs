//! Random puzzles with one solution.
//!
//! A seed gives the same puzzles on every platform and in every release. So nothing here may depend on which
//! solution a search finds first, or on how much work it takes. It does depend on ratings.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::RangeInclusive;

use gridlint::logic::Rating;
use gridlint::{Board, Cell, Digit, Rules, Solver};

use crate::generate::Dice;

/// Past this size, a search on a sparse board may take minutes, so logic must prove that a puzzle has one solution.
const LARGEST_SEARCHED: usize = 9;
/// The steps that such a proof may use: up to wings, or up to single chains if harder puzzles are asked for.
const USUAL_PROOF: Rating = Rating::from_tenths(44);
const HARDEST_PROOF: Rating = Rating::from_tenths(74);
const SOLVER: Solver = Solver::with_work_limit(u64::MAX);

/// What puzzles to make.
pub struct Recipe {
    rules: Rules,
    ratings: Option<RangeInclusive<Rating>>,
    seed: u64,
}

/// No puzzle is ever made with such a rating.
#[derive(Debug, thiserror::Error)]
#[error("no {size}×{size} puzzle is made with such a rating; try {}", nearest.join(" or "))]
pub struct OutOfReach {
    size: usize,
    nearest: Vec<String>,
}

/// A puzzle, and a hash that all its equivalents share.
pub struct Made(Board, u64);

/// Lets through the first puzzle of each class of equivalents.
#[derive(Default)]
pub struct Selection(HashSet<u64>);

impl Selection {
    /// The puzzle, if there is one and it is new.
    pub fn add(&mut self, made: Option<Made>) -> Option<Board> {
        let Made(puzzle, class) = made?;
        self.0.insert(class).then_some(puzzle)
    }
}

impl Recipe {
    /// The rules must be only rows, columns and boxes.
    pub fn new(
        rules: Rules,
        ratings: Option<RangeInclusive<Rating>>,
        seed: u64,
    ) -> Result<Self, OutOfReach> {
        let size = rules.size();
        let scale =
            Rating::scale().filter(|&rating| size <= LARGEST_SEARCHED || rating <= HARDEST_PROOF);
        if let Some(range) = &ratings
            && !scale.clone().any(|rating| range.contains(&rating))
        {
            let below = scale.clone().filter(|rating| rating < range.start()).last();
            let above = scale.clone().find(|rating| rating > range.end());
            let nearest = Vec::from_iter(below.iter().chain(&above).map(Rating::to_string));
            return Err(OutOfReach { size, nearest });
        }
        Ok(Self {
            rules,
            ratings,
            seed,
        })
    }

    /// About how many tries take so many `steps` of a microsecond, and at least one.
    pub fn tries_in(&self, steps: u64) -> u64 {
        let steps_for_each = (self.rules.cell_count().max(81) as u64).pow(4) >> 17;
        steps.div_ceil(steps_for_each).max(1)
    }

    /// The try with this number, which fails if its rating is out of the range.
    pub fn try_one(&self, number: u64) -> Option<Made> {
        let mut dice = Dice::numbered(self.seed, number);
        let solution = Board::from_values(&solved(&self.rules, &mut dice)?, &self.rules).ok()?;
        let mut cells = Vec::from_iter(self.rules.cells());
        dice.shuffle(&mut cells);
        let mut puzzle = solution.clone();
        cells.retain(|&cell| {
            let is_spare =
                puzzle.set(cell, None).is_ok() && self.has_one_solution(&puzzle, &solution);
            if !is_spare {
                restore(&mut puzzle, &solution, cell);
            }
            is_spare
        });
        if let Some(range) = &self.ratings {
            // A puzzle that is too hard gets back the givens that it lost last.
            let rating = loop {
                let difficulty = SOLVER.rate(&puzzle);
                match difficulty
                    .rating
                    .filter(|rating| rating <= range.end() && !difficulty.at_least)
                {
                    Some(rating) => break rating,
                    None => restore(&mut puzzle, &solution, cells.pop()?),
                }
            };
            if rating < *range.start() || puzzle.is_complete() {
                return None;
            }
        }
        let class = class_of(&puzzle);
        Some(Made(puzzle, class))
    }

    fn has_one_solution(&self, puzzle: &Board, solution: &Board) -> bool {
        if self.rules.size() <= LARGEST_SEARCHED {
            return SOLVER.count_solutions(puzzle, 2) == Ok(1);
        }
        let most = match &self.ratings {
            Some(range) if *range.start() > USUAL_PROOF => HARDEST_PROOF.min(*range.end()),
            Some(range) => USUAL_PROOF.min(*range.end()),
            None => USUAL_PROOF,
        };
        SOLVER.is_solved_within(puzzle, solution, most)
    }
}

fn restore(puzzle: &mut Board, solution: &Board, cell: Cell) {
    // Both boards have the same rules, so it fits.
    let _ = puzzle.set(cell, solution.get(cell));
}

/// Starts from a pattern, and stirs it with changes that keep it solved.
fn solved(rules: &Rules, dice: &mut Dice) -> Option<Vec<u8>> {
    let ((height, width), size) = (rules.box_shape()?, rules.size());
    let mut labels = Vec::from_iter(1..=size as u8);
    dice.shuffle(&mut labels);
    let pattern = |cell: Cell| {
        labels[(cell.row() % height * width + cell.row() / height + cell.column()) % size]
    };
    let mut grid = Vec::from_iter(rules.cells().map(pattern));
    for _ in 0..4 * rules.cell_count() {
        // Rows of one band, or else columns of one stack.
        let (group, across, along) = [(height, size, 1), (width, 1, size)][dice.below(2)];
        let first = dice.below(size);
        let second = first - first % group + dice.below(group);
        // Swapping one pair of cells repeats a digit, which the next swap mends, until the cycle closes.
        let mut index = Some(dice.below(size)).filter(|_| first != second);
        while let Some(swapped) = index {
            let place = |line: usize, index: usize| line * across + index * along;
            grid.swap(place(first, swapped), place(second, swapped));
            let digit = grid[place(first, swapped)];
            index = (0..size).find(|&other| other != swapped && grid[place(first, other)] == digit);
        }
    }
    Some(grid)
}

/// Without a canonical form, it goes by counts that no symmetry changes. Those also match for a few puzzles that
/// are not equivalent, which only costs a try.
fn class_of(puzzle: &Board) -> u64 {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    if let Some(form) = puzzle.canonical() {
        return hasher.hash_one(form.values());
    }
    let size = puzzle.rules().size();
    let [mut rows, mut columns, mut digits] = [(); 3].map(|()| vec![0; size + 1]);
    for (cell, digit) in puzzle.filled() {
        rows[cell.row()] += 1;
        columns[cell.column()] += 1;
        digits[usize::from(digit.get())] += 1;
    }
    let counts = |(cell, digit): (Cell, Digit)| {
        let (row, column): (u8, u8) = (rows[cell.row()], columns[cell.column()]);
        (
            row.min(column),
            row.max(column),
            digits[usize::from(digit.get())],
        )
    };
    let mut counts = Vec::from_iter(puzzle.filled().map(counts));
    counts.sort_unstable();
    hasher.hash_one(counts)
}
