//! Constraints of every kind, at random.

use gridlint::Constraint::{self, *};
use gridlint::{Board, Cell, Digit, Edge, Rules, Solver, oracle};

use crate::dice::Dice;

pub const KINDS: usize = 43;

/// Its lines wander, and now and then cross themselves.
pub fn constraint(kind: usize, size: usize, dice: &mut Dice) -> Constraint {
    let mut line = vec![Cell::new(dice.below(size), dice.below(size))];
    let length = 2 + dice.below(4);
    while line.len() < length {
        let last = line[line.len() - 1];
        let mut near = |at: usize| (at + dice.below(3)).clamp(1, size) - 1;
        let next = Cell::new(near(last.row()), near(last.column()));
        if !line.contains(&next) || dice.below(16) == 0 {
            line.push(next);
        }
    }
    let (cell, pair) = (line[0], [line[0], line[1]]);
    let digit = |_| Digit::new(1 + dice.below(size) as u8).unwrap();
    let mut digits = Vec::from_iter((0..3).map(digit));
    digits.truncate(1 + dice.below(3));
    let small = 1 + dice.below(size - 1) as u32;
    let sum = (length + dice.below(length * size - length)) as u32;
    let long_sum = dice.below(size * (size + 1) / 2 + 1) as u32;
    let edge = [Edge::Top, Edge::Bottom, Edge::Left, Edge::Right][dice.below(4)](dice.below(size));
    let long = Vec::from_iter((0..size + 2).map(|_| Cell::new(dice.below(size), dice.below(size))));
    let all: [Constraint; KINDS] = [
        AntiKnight,
        AntiKing,
        DisjointGroups,
        NonConsecutive,
        NegativeRatio,
        NegativeXv,
        FallingDiagonal,
        RisingDiagonal,
        Even(cell),
        Odd(cell),
        OneOf(cell, digits.clone()),
        Maximum(cell),
        Minimum(cell),
        RowIndexer(cell),
        ColumnIndexer(cell),
        BoxIndexer(cell),
        Difference(pair, small),
        Ratio(pair, small),
        X(pair),
        V(pair),
        Cage(line.clone(), Some(sum)),
        Cage(line.clone(), None),
        ExtraRegion(long[..size.min(6)].to_vec()),
        LittleKiller(line.clone(), sum),
        Quadruple(line[..length.min(4)].to_vec(), digits),
        Clones(pair.to_vec(), long[..2].to_vec()),
        Arrow {
            circle: vec![cell],
            line: line[1..].to_vec(),
        },
        Arrow {
            circle: pair.to_vec(),
            line: long,
        },
        Thermometer(line.clone()),
        Palindrome(line.clone()),
        Renban(line.clone()),
        Nabner(line.clone()),
        Whispers(line.clone(), small),
        Between(line.clone()),
        Lockout(line.clone()),
        Entropic(line.clone()),
        Modular(line.clone()),
        RegionSum(line.clone()),
        Zipper(line.clone()),
        DoubleArrow(line),
        Sandwich(edge, long_sum),
        Skyscraper(edge, small),
        XSum(edge, long_sum),
    ];
    all[kind].clone()
}

/// One that a complete board keeps, if a few tries find any.
pub fn kept_by(grid: &Board, kind: usize, dice: &mut Dice) -> Option<Constraint> {
    // The first kinds have nothing to vary.
    let tries = if kind < 8 { 1 } else { 150 };
    let mut all = (0..tries).map(|_| constraint(kind, grid.rules().size(), dice));
    all.find(|one| oracle::is_valid(&under(grid, std::slice::from_ref(one))))
}

pub fn under(board: &Board, constraints: &[Constraint]) -> Board {
    let rules = board.rules().clone().with_constraints(constraints.to_vec());
    board.with_rules(&rules.unwrap()).unwrap()
}

pub fn solved(rules: &Rules, dice: &mut Dice) -> Board {
    let mut board = Board::empty(rules);
    for digit in rules.digits() {
        let cell = Cell::new(dice.below(rules.size()), dice.below(rules.size()));
        board.set(cell, Some(digit)).unwrap();
    }
    Solver::new()
        .solve(&board)
        .solution
        .unwrap_or_else(|| solved(rules, dice))
}

/// Each cell is erased with this chance in a hundred.
pub fn erased(board: &Board, percent: usize, dice: &mut Dice) -> Board {
    let value = |&value: &u8| if dice.below(100) < percent { 0 } else { value };
    Board::from_values(
        &Vec::from_iter(board.values().iter().map(value)),
        board.rules(),
    )
    .unwrap()
}
