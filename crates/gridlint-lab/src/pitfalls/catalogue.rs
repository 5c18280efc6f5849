//! The mistakes, each as a check that makes it.

use std::sync::LazyLock;

use crate::grid::{self, Grid};

/// A mistake that people make when they write a Sudoku check.
#[derive(Debug)]
pub struct Pitfall {
    /// A short name, such as `no-box-check`.
    pub name: &'static str,
    /// What the mistaken check does, such as "never checks boxes".
    pub description: &'static str,
    /// A check that makes the mistake.
    pub(crate) check: fn(&Grid) -> bool,
}

pub const CATALOGUE: &[Pitfall] = &[
    Pitfall {
        name: "no-box-check",
        description: "never checks boxes",
        check: |grid| scan(grid, |r, c| [r, c]),
    },
    Pitfall {
        name: "no-column-check",
        description: "never checks columns",
        check: |grid| scan(grid, |r, c| [r, box_of(r, c)]),
    },
    Pitfall {
        name: "no-row-check",
        description: "never checks rows",
        check: |grid| scan(grid, |r, c| [c, box_of(r, c)]),
    },
    Pitfall {
        name: "rows-only",
        description: "checks rows, but never columns or boxes",
        check: |grid| scan(grid, |r, _| [r]),
    },
    Pitfall {
        name: "boxes-only",
        description: "checks boxes, but never rows or columns",
        check: |grid| scan(grid, |r, c| [box_of(r, c)]),
    },
    Pitfall {
        name: "first-box-only",
        description: "checks only the first box",
        check: |grid| units(grid).take(9 + 9 + 1).all(distinct),
    },
    Pitfall {
        name: "diagonal-boxes-only",
        description: "checks only boxes 1, 5 and 9",
        check: |grid| {
            units(grid)
                .take(18)
                .chain(units(grid).skip(18).step_by(4))
                .all(distinct)
        },
    },
    Pitfall {
        name: "box-index-sum",
        description: "numbers boxes r / 3 + c / 3, so several share a number",
        check: |grid| scan(grid, |r, c| [r, c, r / 3 + c / 3]),
    },
    Pitfall {
        name: "box-index-remainder",
        description: "finds a cell's box with % where / was meant",
        check: |grid| scan(grid, |r, c| [r, c, r % 3 * 3 + c % 3]),
    },
    Pitfall {
        name: "last-line-skipped",
        description: "never looks at the last row or the last column",
        check: |grid| {
            correct(&read(
                |r, c| if r < 8 && c < 8 { grid[r * 9 + c] } else { 0 },
            ))
        },
    },
    Pitfall {
        name: "diagonal-typo",
        description: "reads board[r][r] where board[r][c] was meant",
        check: |grid| correct(&read(|r, _| grid[r * 9 + r])),
    },
    Pitfall {
        name: "eight-bit-mask",
        description: "misses repeats of 9, as a mask of eight bits would",
        check: |grid| correct(&grid.map(|digit| if digit > 8 { 0 } else { digit })),
    },
    Pitfall {
        name: "neighbours-only",
        description: "compares each digit only with the one before it",
        check: |grid| {
            units(grid).all(|unit| {
                let digits = || unit.iter().filter(|&&digit| digit != 0);
                digits().zip(digits().skip(1)).all(|(a, b)| a != b)
            })
        },
    },
    Pitfall {
        name: "sum-45",
        description: "trusts a full unit whose digits add up to 45",
        check: |grid| {
            units(grid).all(|unit| match unit.contains(&0) {
                true => distinct(unit),
                false => unit.iter().sum::<u8>() == 45,
            })
        },
    },
    Pitfall {
        name: "blanks-are-digits",
        description: "counts two blanks in a unit as a repeat",
        check: |grid| correct(&grid.map(|digit| digit + 1)),
    },
    Pitfall {
        name: "demands-complete",
        description: "rejects any board that has a blank",
        check: |grid| !grid.contains(&0) && correct(grid),
    },
    Pitfall {
        name: "seen-not-cleared",
        description: "rejects any digit, as when a cell is compared with itself, or what was seen in one unit is kept for the next",
        check: |grid| distinct(units(grid).flatten()),
    },
    Pitfall {
        name: "wrong-self-skip",
        description: "skips the wrong index in a column, so a cell clashes with itself",
        check: |grid| {
            let clashes = |c, digit| (0..9).any(|r| r != c && grid[r * 9 + c] == digit);
            correct(grid) && !grid::digits(grid).any(|(place, digit)| clashes(place % 9, digit))
        },
    },
    Pitfall {
        name: "checks-diagonals",
        description: "also checks the two long diagonals, which are not units",
        check: |grid| {
            let falling = (0..9).map(|i| grid[i * 9 + i]);
            let rising = (0..9).map(|i| grid[i * 9 + 8 - i]);
            correct(grid) && distinct(falling) && distinct(rising)
        },
    },
];

/// What comes of `[set()] * 9` and its like. The judge knows these too.
pub const SHARED_SETS: &[Pitfall] = &[
    Pitfall {
        name: "one-set-for-all",
        description: "rejects any digit that is on the board twice, as when all rows, columns or boxes share one set",
        check: |grid| distinct(*grid),
    },
    Pitfall {
        name: "boxes-joined-across",
        description: "takes boxes side by side for one, as when they share one set",
        check: |grid| scan(grid, |r, c| [c, r / 3]),
    },
    Pitfall {
        name: "boxes-joined-down",
        description: "takes boxes above each other for one, as when they share one set",
        check: |grid| scan(grid, |r, c| [r, c / 3]),
    },
];

fn correct(grid: &Grid) -> bool {
    scan(grid, |r, c| [r, c, box_of(r, c)])
}

fn box_of(row: usize, column: usize) -> usize {
    row / 3 * 3 + column / 3
}

/// The bitmask scan, given a cell's index in each kind of unit.
fn scan<const KINDS: usize>(grid: &Grid, indices: impl Fn(usize, usize) -> [usize; KINDS]) -> bool {
    let mut masks = [[0_u16; 9]; KINDS];
    let mut repeats = 0;
    for (place, digit) in grid.iter().enumerate() {
        for (masks, index) in masks.iter_mut().zip(indices(place / 9, place % 9)) {
            repeats |= masks[index] & 1 << digit;
            masks[index] |= 1 << digit;
        }
    }
    only_blanks(repeats)
}

/// Whether no digit comes twice.
fn distinct(values: impl IntoIterator<Item = u8>) -> bool {
    let (mut seen, mut repeats) = (0_u16, 0);
    for value in values {
        repeats |= seen & 1 << value;
        seen |= 1 << value;
    }
    only_blanks(repeats)
}

/// Bit 0 stands for a blank, which may repeat.
fn only_blanks(repeats: u16) -> bool {
    repeats <= 1
}

/// The values of each row, then each column, then each box.
fn units(grid: &Grid) -> impl Iterator<Item = [u8; 9]> {
    static UNITS: LazyLock<[[usize; 9]; 27]> = LazyLock::new(grid::units);
    UNITS.iter().map(|unit| unit.map(|place| grid[place]))
}

/// The grid that a check sees when it reads row `r` and column `c` in this way.
fn read(cell: impl Fn(usize, usize) -> u8) -> Grid {
    std::array::from_fn(|place| cell(place / 9, place % 9))
}
