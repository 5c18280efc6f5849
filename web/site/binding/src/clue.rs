//! A constraint in the one form that the site draws and lists them all from.

use gridlint::{Cell, Constraint, Digit, Edge};
use gridlint_text::{Colour, Tint};
use serde::Serialize;

#[derive(Serialize)]
pub struct Clue {
    rule: &'static str,
    /// None for a rule of the whole board, and two for an arrow or for clones.
    groups: Vec<Vec<Cell>>,
    numbers: Vec<u32>,
    /// The side and the index of the row or column, for a clue that stands outside the board.
    edge: Option<(&'static str, usize)>,
    /// The setter's, if there is one.
    pub colour: Option<Colour>,
}

impl Clue {
    pub fn new(constraint: &Constraint, tints: &[Tint]) -> Self {
        use Constraint::*;
        let values = |digits: &[Digit]| digits.iter().map(|digit| digit.get().into()).collect();
        let mut edge = None;
        let (groups, numbers) = match constraint.clone() {
            Even(cell) | Odd(cell) | Maximum(cell) | Minimum(cell) | RowIndexer(cell)
            | ColumnIndexer(cell) | BoxIndexer(cell) => (vec![vec![cell]], vec![]),
            OneOf(cell, digits) => (vec![vec![cell]], values(&digits)),
            Difference(pair, number) | Ratio(pair, number) => (vec![pair.into()], vec![number]),
            X(pair) => (vec![pair.into()], vec![10]),
            V(pair) => (vec![pair.into()], vec![5]),
            Cage(cells, sum) => (vec![cells], Vec::from_iter(sum)),
            LittleKiller(cells, number)
            | Whispers(cells, number)
            | ModularBy(cells, number)
            | LockoutBy(cells, number) => (vec![cells], vec![number]),
            AllowedPairs(cells, _) => (vec![cells], vec![]),
            Quadruple(cells, digits) => (vec![cells], values(&digits)),
            Clones(first, second)
            | Arrow {
                circle: first,
                line: second,
            } => (vec![first, second], vec![]),
            ExtraRegion(cells) | Thermometer(cells) | Palindrome(cells) | Renban(cells)
            | Nabner(cells) | Between(cells) | Lockout(cells) | Entropic(cells)
            | Modular(cells) | RegionSum(cells) | Zipper(cells) | DoubleArrow(cells) => {
                (vec![cells], vec![])
            }
            Sandwich(at, number) | Skyscraper(at, number) | XSum(at, number) => {
                edge = Some(match at {
                    Edge::Top(column) => ("top", column),
                    Edge::Bottom(column) => ("bottom", column),
                    Edge::Left(row) => ("left", row),
                    Edge::Right(row) => ("right", row),
                });
                (vec![], vec![number])
            }
            _ => (vec![], vec![]),
        };
        let rule = constraint.rule();
        let is_own = |tint: &&Tint| groups.first().is_some_and(|cells| tint.covers(rule, cells));
        Self {
            rule,
            colour: tints.iter().find(is_own).map(|tint| tint.colour),
            groups,
            numbers,
            edge,
        }
    }
}
