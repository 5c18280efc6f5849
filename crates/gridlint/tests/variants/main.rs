//! Variant rules, against examples, the oracle and brute force.

mod brute_force;
mod candidates;
#[path = "../dice/mod.rs"]
mod dice;
mod examples;
mod interface;
mod logic;
mod random;
#[cfg(feature = "serde")]
mod stored;

use gridlint::{Board, Cell, Constraint, Rules};

/// From `11 12 21`, which is r1c1, r1c2 and r2c1.
fn cells(names: &str) -> Vec<Cell> {
    let cell = |name: &str| {
        let number: usize = name.parse().unwrap();
        Cell::new(number / 10 - 1, number % 10 - 1)
    };
    names.split(' ').map(cell).collect()
}

/// A classic board that starts with these cells, under these constraints.
fn starting(start: &str, constraints: &[Constraint]) -> Board {
    let rules = Rules::CLASSIC.with_constraints(constraints.to_vec());
    let start = start.split(' ').map(|row| format!("{row:.<9}"));
    Board::parse(
        &format!("{:.<81}", String::from_iter(start)),
        &rules.unwrap(),
    )
    .unwrap()
}
