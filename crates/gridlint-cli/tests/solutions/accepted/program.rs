// A whole program, with its own struct and main, for the 2021 edition.
#![deny(warnings)]
use std::collections::HashSet;

const NOISE: &str = "false";

struct Solution;

impl Solution {
    pub fn is_valid_sudoku(board: Vec<Vec<char>>) -> bool {
        let gen = crate::NOISE;
        print!("{gen}");
        let mut seen = HashSet::new();
        for (r, row) in board.iter().enumerate() {
            for (c, &digit) in row.iter().enumerate().filter(|(_, d)| **d != '.') {
                for unit in [r, 9 + c, 18 + r / 3 * 3 + c / 3] {
                    if !seen.insert((unit, digit)) {
                        return false;
                    }
                }
            }
        }
        true
    }
}

fn main() {
    panic!("main ran");
}
