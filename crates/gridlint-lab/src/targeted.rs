//! Boards aimed at the bugs that random boards miss. They are the same on every run.

use std::array;

use crate::generate::{self, Dice, Kind};
use crate::grid::{self, EMPTY, Grid};

const SEED: u64 = 36;

/// Every family, smallest boards first, with one digit for each pair of cells.
pub fn varied() -> Vec<Grid> {
    let mut grids = vec![EMPTY];
    grids.extend(singles());
    grids.extend(pairs(0));
    grids.extend(many_of_a_digit());
    grids.extend(repeats_among_others());
    grids.extend(balanced_repeats());
    grids.extend((0..81).flat_map(dead_cells));
    grids.extend(homeless_digits());
    grids.extend(nearly_complete());
    grids.extend(one_kind_broken());
    grids.sort_by_cached_key(grid::digit_count);
    grids
}

/// [`varied`], and then each pair of cells with the other eight digits. Those are many and seldom
/// find anything new, so they wait.
pub fn all() -> Vec<Grid> {
    let mut grids = varied();
    grids.extend((1..9).flat_map(pairs));
    grids
}

fn digit(n: usize) -> u8 {
    (n % 9) as u8 + 1
}

fn solved() -> impl Iterator<Item = Grid> {
    generate::boards(SEED, Kind::Complete)
}

fn singles() -> impl Iterator<Item = Grid> {
    (0..81).flat_map(|place| (1..=9).map(move |digit| grid::with([(place, digit)])))
}

/// Every pair of cells, with equal digits. Nine rounds give each pair every digit.
fn pairs(round: usize) -> impl Iterator<Item = Grid> {
    let places = (0..81).flat_map(|a| (a + 1..81).map(move |b| [a, b]));
    (places.zip(round..)).map(|(pair, n)| grid::with(pair.map(|place| (place, digit(n)))))
}

/// Three to nine of a digit in a unit, which fool toggled bits and counters that wrap.
fn many_of_a_digit() -> Vec<Grid> {
    let mut dice = Dice::new(SEED);
    let mut grids = Vec::new();
    for unit in grid::units() {
        for count in 3..=9 {
            for digit in 1..=9 {
                // Steps of four spread the digits out, so that they seldom share a second unit.
                let turn = dice.below(9);
                let places = (0..count).map(|i| unit[(turn + i * 4) % 9]);
                grids.push(grid::with(places.map(|place| (place, digit))));
            }
        }
    }
    grids
}

/// A repeat with other digits in between, which fools a check that remembers too little.
fn repeats_among_others() -> Vec<Grid> {
    let mut dice = Dice::new(SEED);
    let mut grids = Vec::new();
    for unit in grid::units() {
        for first in 0..7 {
            for last in first + 2..9 {
                let mut digits = dice.permutation::<9>().map(digit);
                digits[last] = digits[first];
                grids.push(grid::with((first..=last).map(|i| (unit[i], digits[i]))));
            }
        }
    }
    grids
}

/// Full units with repeats, whose checksums are those of 1 to 9.
fn balanced_repeats() -> Vec<Grid> {
    // Equal digits are placed so that they share no second unit, which would give them away.
    const LOOKALIKES: [[u8; 9]; 6] = [
        [2, 4, 5, 6, 2, 7, 8, 9, 2], // the sum
        [2, 3, 5, 3, 6, 2, 7, 8, 9], // the sum, with no digit three times
        [1, 5, 2, 3, 7, 5, 5, 8, 9], // the sum, and the least and greatest
        [2, 3, 7, 8, 2, 3, 5, 7, 8], // the sum, with four repeats
        [2, 3, 7, 4, 2, 3, 8, 7, 9], // the sum, and the sum of squares
        [1, 4, 9, 9, 2, 4, 4, 5, 7], // the sum, and the product
    ];
    let in_unit =
        |unit: [usize; 9]| LOOKALIKES.map(|digits| grid::with(unit.into_iter().zip(digits)));
    let mut grids: Vec<Grid> = grid::units().into_iter().flat_map(in_unit).collect();
    // Full boards in which every unit is such a lookalike.
    for (grid, digits) in solved().zip(LOOKALIKES) {
        grids.push(grid.map(|value| digits[usize::from(value) - 1]));
    }
    grids.extend((1..=9).map(|digit| [digit; 81]));
    grids
}

/// Valid boards with no solution: the row of `place` lacks one digit, and its column has that digit.
fn dead_cells(place: usize) -> [Grid; 2] {
    let (row, column) = (place / 9, place % 9);
    [3, 7].map(|turn| {
        let digits: [u8; 9] = array::from_fn(|c| digit(c + place + turn));
        let others = (0..9).filter(|&c| c != column);
        let blocker = ((row + 3) % 9 * 9 + column, digits[column]);
        grid::with(others.map(|c| (row * 9 + c, digits[c])).chain([blocker]))
    })
}

/// Pairs of nearly full valid boards that differ in one cell. The first can be completed and the
/// second cannot, as even plain backtracking finds at once.
pub fn last_steps() -> impl Iterator<Item = [Grid; 2]> {
    (solved().zip((0..81).step_by(3))).map(|(mut solvable, place)| {
        let other = digit(solvable[place].into());
        let peers = grid::units()
            .into_iter()
            .filter(|unit| unit.contains(&place));
        for peer in peers.flatten() {
            solvable[peer] *= u8::from(solvable[peer] != other);
        }
        let mut unsolvable = solvable;
        unsolvable[place] = other;
        [solvable, unsolvable]
    })
}

/// Valid boards with no solution, though every blank has candidates: box 1 has no place for a digit.
fn homeless_digits() -> impl Iterator<Item = Grid> {
    (0..9).map(|n| {
        let around = [9 + 3, 18 + 6, 27 + 1, 54 + 2].map(|place| (place, digit(n)));
        grid::with(around.into_iter().chain([(0, digit(n + 1))]))
    })
}

/// For each cell: a solved board, the same with the cell blank, and with a wrong digit there.
fn nearly_complete() -> impl Iterator<Item = Grid> {
    (solved().zip(0..81)).flat_map(|(grid, place)| {
        let (mut blank, mut wrong) = (grid, grid);
        blank[place] = 0;
        wrong[place] = digit(grid[place].into());
        [grid, blank, wrong]
    })
}

/// Full boards that break only rows, only columns or only boxes.
fn one_kind_broken() -> Vec<Grid> {
    let mut grids = Vec::new();
    for (grid, n) in solved().zip(0..81) {
        let (line, first) = (n / 9, n % 9);
        let neighbour = first / 3 * 3 + (first + 1) % 3;
        let stranger = (first + 3 + line % 3) % 9;
        for (down, across) in [(9, 1), (1, 9)] {
            // Two cells of a line and a box trade places, which breaks the two crossing lines.
            let mut lines_broken = grid;
            lines_broken.swap(
                line * down + first * across,
                line * down + neighbour * across,
            );
            // Two whole lines trade places, which can break only boxes.
            let mut boxes_broken = grid;
            for i in 0..9 {
                boxes_broken.swap(first * down + i * across, stranger * down + i * across);
            }
            grids.extend([lines_broken, boxes_broken]);
        }
    }
    grids
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashSet};

    use gridlint::{Cell, UnitKind, oracle};

    use super::*;

    #[test]
    fn every_pair_of_cells_gets_every_digit() {
        let grids: HashSet<Grid> = (0..9).flat_map(pairs).collect();
        assert_eq!(grids.len(), 81 * 80 / 2 * 9);
    }

    #[test]
    fn each_kind_of_unit_is_broken_alone() {
        let kinds = |grid: &Grid| -> BTreeSet<UnitKind> {
            let conflicts = oracle::conflicts(&grid::to_board(grid));
            conflicts.iter().map(|c| c.unit.kind()).collect()
        };
        let seen: BTreeSet<_> = one_kind_broken().iter().map(kinds).collect();
        assert!(seen.iter().all(|kinds| kinds.len() <= 1));
        for kind in [UnitKind::Row, UnitKind::Column, UnitKind::Box] {
            assert!(seen.contains(&BTreeSet::from([kind])), "{kind:?}");
        }
    }

    #[test]
    fn checksums_are_fooled_in_every_unit() {
        let checksums: [fn(&[u8]) -> u32; 3] = [
            |digits| digits.iter().map(|&d| u32::from(d)).sum(),
            |digits| digits.iter().map(|&d| u32::from(d * d)).sum(),
            |digits| digits.iter().map(|&d| u32::from(d)).product(),
        ];
        let grids = balanced_repeats();
        for unit in grid::units() {
            for checksum in checksums {
                assert!(grids.iter().any(|grid| {
                    checksum(&unit.map(|place| grid[place]))
                        == checksum(&[1, 2, 3, 4, 5, 6, 7, 8, 9])
                        && (oracle::conflicts(&grid::to_board(grid)).windows(2))
                            .all(|pair| pair[0].unit == pair[1].unit)
                }));
            }
        }
    }

    #[test]
    fn unsolvable_boards_are_valid() {
        assert!(homeless_digits().all(|grid| grid::is_valid(&grid)));
        for place in 0..81 {
            for board in dead_cells(place).iter().map(grid::to_board) {
                let cell = Cell::new(place / 9, place % 9);
                assert!(oracle::is_valid(&board));
                assert!(
                    !board
                        .rules()
                        .digits()
                        .any(|digit| board.allows(cell, digit))
                );
            }
        }
    }
}
