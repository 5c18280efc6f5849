//! Constraints of every kind, at random.

use gridlint::Constraint::{self, *};
use gridlint::{Board, Cell, Digit, Edge, Relation, Rules, Solver, oracle};

use crate::dice::Dice;

pub const KINDS: usize = 49;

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
    let mut partners = |_| {
        let kept = (1..=size as u8).filter(|_| dice.below(4) > 0);
        kept.filter_map(Digit::new).collect()
    };
    let table = Vec::from_iter((0..size).map(&mut partners));
    // Few boards keep a negative rule unless most neighbours are marked.
    let cells = (0..size * size).map(|at| (at / size, at % size));
    let neighbours = cells.flat_map(|(r, c)| [[(r, c), (r + 1, c)], [(r, c + 1), (r, c)]]);
    let marked = Vec::from_iter(
        neighbours
            .filter(|pair| pair.iter().all(|&(r, c)| r.max(c) < size) && dice.below(size) > 0)
            .map(|pair| pair.map(|(r, c)| Cell::new(r, c))),
    );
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
        DoubleArrow(line.clone()),
        Sandwich(edge, long_sum),
        Skyscraper(edge, small),
        XSum(edge, long_sum),
        AllowedPairs(line.clone(), table),
        ModularBy(line.clone(), small + 1),
        LockoutBy(line, small - 1),
        Negative(Relation::Difference(small), marked.clone()),
        Negative(Relation::Ratio(small + 1), marked.clone()),
        Negative(Relation::Sum(small + 3), marked),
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
