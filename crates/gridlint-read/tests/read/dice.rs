//! Random boards that are the same in every run.

use gridlint::{Board, oracle};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::{B, write};

/// `GRIDLINT_SEED` tries other boards and faults.
pub fn seed() -> u8 {
    std::env::var("GRIDLINT_SEED").map_or(36, |seed| seed.parse().unwrap())
}

pub struct Dice(TestRng);

impl Dice {
    pub fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    pub fn from_env() -> Self {
        Self::new(seed())
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    /// From a sparse puzzle to a full grid, with its digits relabelled.
    pub fn valid(&mut self) -> String {
        let (shift, kept) = (self.below(9) as u8, 20 + self.below(100));
        let cell = |digit: u8| match self.below(100) < kept {
            true => char::from(b'1' + (digit + shift) % 9),
            false => '.',
        };
        B.bytes().map(cell).collect()
    }

    /// With one digit twice in a row.
    pub fn spoil(&mut self, board: &str) -> String {
        let (mut cells, size) = (board.as_bytes().to_vec(), write::side(board));
        let (row, first, step) = (self.below(size), self.below(size), 1 + self.below(size - 1));
        let digit = b'1' + self.below(size.min(9)) as u8;
        cells[row * size + first] = digit;
        cells[row * size + (first + step) % size] = digit;
        let board = String::from_utf8(cells).unwrap();
        assert!(!oracle::is_valid(&board.parse::<Board>().unwrap()));
        board
    }

    pub fn with_letter(&mut self) -> String {
        let (mut board, at) = (self.valid(), self.below(81));
        board.replace_range(at..=at, ["O", "l", "Z", "a"][self.below(4)]);
        board
    }
}
