//! Classic boards as bare arrays, which are cheap to make by the million.

use std::array;

use gridlint::{Board, Rules, oracle};

/// A value for each cell, row by row, with 0 for a blank.
pub type Grid = [u8; 81];

pub const EMPTY: Grid = [0; 81];

/// The 27 units as places in a [`Grid`]: rows, then columns, then boxes.
pub fn units() -> [[usize; 9]; 27] {
    array::from_fn(|unit| {
        let n = unit % 9;
        array::from_fn(|i| match unit / 9 {
            0 => n * 9 + i,
            1 => i * 9 + n,
            _ => (n / 3 * 3 + i / 3) * 9 + n % 3 * 3 + i % 3,
        })
    })
}

/// The grid with these places and digits, and blanks elsewhere.
pub fn with(digits: impl IntoIterator<Item = (usize, u8)>) -> Grid {
    let mut grid = EMPTY;
    for (place, digit) in digits {
        grid[place] = digit;
    }
    grid
}

/// The places that are filled, with their digits.
pub fn digits(grid: &Grid) -> impl Iterator<Item = (usize, u8)> {
    (grid.iter().copied().enumerate()).filter(|&(_, digit)| digit != 0)
}

pub fn digit_count(grid: &Grid) -> usize {
    digits(grid).count()
}

pub fn to_board(grid: &Grid) -> Board {
    Board::from_values(grid, &Rules::CLASSIC).expect("a grid holds only 0 to 9")
}

/// The oracle's answer.
pub fn is_valid(grid: &Grid) -> bool {
    oracle::is_valid(&to_board(grid))
}
