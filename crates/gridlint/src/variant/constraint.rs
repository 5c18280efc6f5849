use alloc::vec::Vec;
use core::fmt;

use crate::phrase;
use crate::phrase::Phrase;
use crate::{Cell, Digit, DigitSet};

/// A variant rule, or one clue of it. [`Rules::with_constraints`](crate::Rules::with_constraints) takes them.
///
/// Digits may repeat within a clue unless it says otherwise. *Neighbours* share an edge. A line
/// has at least two cells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
// Binary formats store a variant by its position, so a new one goes last.
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case", deny_unknown_fields)
)]
#[non_exhaustive]
pub enum Constraint {
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells that touch at a corner differ.
    AntiKing,
    /// Cells in the same place of their boxes or regions differ.
    DisjointGroups,
    /// Neighbours do not differ by 1, unless a difference or a ratio is given for them.
    NonConsecutive,
    /// Neighbours are not in the ratio 2, or in any that the puzzle uses, unless a difference or a
    /// ratio is given for them.
    NegativeRatio,
    /// Neighbours with no X or V sum to neither 10 nor 5.
    NegativeXv,
    /// The diagonal from the top left is a [unit](crate::Unit).
    FallingDiagonal,
    /// The diagonal from the bottom left is a [unit](crate::Unit).
    RisingDiagonal,

    /// The digit is even.
    Even(Cell),
    /// The digit is odd.
    Odd(Cell),
    /// The cell holds one of these digits.
    OneOf(Cell, Vec<Digit>),
    /// The digit is above each neighbour that is no maximum itself.
    Maximum(Cell),
    /// The digit is below each neighbour that is no minimum itself.
    Minimum(Cell),
    /// The digit names the row in which this column has the number of this row.
    RowIndexer(Cell),
    /// The digit names the column in which this row has the number of this column.
    ColumnIndexer(Cell),
    /// The digit names the place in which this box or region has the number of this place.
    BoxIndexer(Cell),

    /// The two differ by this much.
    Difference([Cell; 2], u32),
    /// One is so many times the other.
    Ratio([Cell; 2], u32),
    /// The two sum to 10.
    X([Cell; 2]),
    /// The two sum to 5.
    V([Cell; 2]),

    /// No digit repeats, and they have the sum if one is given.
    Cage(Vec<Cell>, Option<u32>),
    /// No digit repeats.
    ExtraRegion(Vec<Cell>),
    /// The cells have this sum. They need not lie on a diagonal.
    LittleKiller(Vec<Cell>, u32),
    /// Up to four cells hold each of the digits, at least as often as it is listed.
    Quadruple(Vec<Cell>, Vec<Digit>),
    /// The two lists hold the same digits, in order.
    Clones(Vec<Cell>, Vec<Cell>),
    /// The line sums to the circle.
    Arrow {
        /// Several cells are read as one decimal number.
        circle: Vec<Cell>,
        /// Its cells outside the circle.
        line: Vec<Cell>,
    },

    /// The digits rise from the first cell.
    Thermometer(Vec<Cell>),
    /// The line reads the same from either end.
    Palindrome(Vec<Cell>),
    /// The digits are one unbroken run, in any order, and none repeats.
    Renban(Vec<Cell>),
    /// No two digits are equal or consecutive.
    Nabner(Vec<Cell>),
    /// Each step along the line is at least this large.
    Whispers(Vec<Cell>, u32),
    /// The inner digits lie strictly between the two ends.
    Between(Vec<Cell>),
    /// The ends differ by at least half the size, rounded down, and the inner digits lie outside them.
    Lockout(Vec<Cell>),
    /// Any three cells in a row hold a low, a middle and a high digit.
    Entropic(Vec<Cell>),
    /// Any three cells in a row leave three different remainders by 3.
    Modular(Vec<Cell>),
    /// The line has the same sum in each visit to a box or region.
    RegionSum(Vec<Cell>),
    /// Cells equally far from the ends have one sum throughout, and a middle cell holds it.
    Zipper(Vec<Cell>),
    /// The two ends sum to the same as the inner cells, if there are any.
    DoubleArrow(Vec<Cell>),

    /// The digits between the 1 and the largest digit have this sum.
    Sandwich(Edge, u32),
    /// So many digits are larger than all before them.
    Skyscraper(Edge, u32),
    /// The first digit is X, and the first X digits have this sum.
    XSum(Edge, u32),

    /// Each step along the line is in the table, which has for each digit, from 1 up, those that may follow it.
    AllowedPairs(Vec<Cell>, Vec<DigitSet>),
    /// Any so many cells in a row leave different remainders by that number.
    ModularBy(Vec<Cell>, u32),
    /// The ends differ by at least this much, and the inner digits lie outside them.
    LockoutBy(Vec<Cell>, u32),
    /// No neighbours are in the relation, but for the pairs that are listed.
    Negative(Relation, Vec<[Cell; 2]>),
}

impl Constraint {
    /// Its rule's name, which is its key in the f-puzzles format, if that has the rule.
    pub const fn rule(&self) -> &'static str {
        match self {
            Self::AntiKnight => "antiknight",
            Self::AntiKing => "antiking",
            Self::DisjointGroups => "disjointgroups",
            Self::NonConsecutive | Self::Negative(Relation::Difference(1), _) => "nonconsecutive",
            Self::NegativeRatio | Self::NegativeXv | Self::Negative(..) => "negative",
            Self::FallingDiagonal => "diagonal-",
            Self::RisingDiagonal => "diagonal+",
            Self::Even(_) => "even",
            Self::Odd(_) => "odd",
            Self::OneOf(..) => "givenPencilMarks",
            Self::Maximum(_) => "maximum",
            Self::Minimum(_) => "minimum",
            Self::RowIndexer(_) => "rowindexer",
            Self::ColumnIndexer(_) => "columnindexer",
            Self::BoxIndexer(_) => "boxindexer",
            Self::Difference(..) => "difference",
            Self::Ratio(..) => "ratio",
            Self::X(_) | Self::V(_) => "xv",
            Self::Cage(..) => "killercage",
            Self::ExtraRegion(_) => "extraregion",
            Self::LittleKiller(..) => "littlekillersum",
            Self::Quadruple(..) => "quadruple",
            Self::Clones(..) => "clone",
            Self::Arrow { .. } => "arrow",
            Self::Thermometer(_) => "thermometer",
            Self::Palindrome(_) => "palindrome",
            Self::Renban(_) => "renban",
            Self::Nabner(_) => "nabner",
            Self::Whispers(..) => "whispers",
            Self::Between(_) => "betweenline",
            Self::Lockout(_) | Self::LockoutBy(..) => "lockout",
            Self::Entropic(_) => "entropicline",
            Self::Modular(_) | Self::ModularBy(..) => "modularline",
            Self::RegionSum(_) => "regionsumline",
            Self::Zipper(_) => "zipperline",
            Self::DoubleArrow(_) => "doublearrow",
            Self::Sandwich(..) => "sandwichsum",
            Self::Skyscraper(..) => "skyscraper",
            Self::XSum(..) => "xsum",
            Self::AllowedPairs(..) => "allowedpairs",
        }
    }

    /// Puts its cells in one order wherever theirs means nothing, so that equal clues compare equal.
    pub(crate) fn normalize(&mut self) {
        match self {
            Self::Difference(pair, _) | Self::Ratio(pair, _) | Self::X(pair) | Self::V(pair) => {
                pair.sort_unstable();
            }
            Self::Cage(cells, _) | Self::ExtraRegion(cells) => {
                cells.sort_unstable();
                cells.dedup();
            }
            Self::OneOf(_, digits) => {
                digits.sort_unstable();
                digits.dedup();
            }
            Self::Quadruple(cells, digits) => {
                cells.sort_unstable();
                cells.dedup();
                digits.sort_unstable();
            }
            Self::Negative(_, pairs) => {
                pairs.iter_mut().for_each(|pair| pair.sort_unstable());
                pairs.sort_unstable();
                pairs.dedup();
            }
            Self::LittleKiller(line, _)
            | Self::ModularBy(line, _)
            | Self::LockoutBy(line, _)
            | Self::Palindrome(line)
            | Self::Renban(line)
            | Self::Nabner(line)
            | Self::Whispers(line, _)
            | Self::Between(line)
            | Self::Lockout(line)
            | Self::Entropic(line)
            | Self::Modular(line)
            | Self::RegionSum(line)
            | Self::Zipper(line)
            | Self::DoubleArrow(line)
                if line.iter().rev().lt(line.iter()) =>
            {
                line.reverse();
            }
            _ => {}
        }
    }
}

/// What a [`Constraint::Negative`] forbids of two digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Relation {
    /// They differ by this much.
    Difference(u32),
    /// One is so many times the other.
    Ratio(u32),
    /// They have this sum.
    Sum(u32),
}

/// Where a clue stands outside the board, with the index of its row or column. It is read going in.
///
/// ```
/// assert_eq!(gridlint::Edge::Left(0).to_string(), "left of row 1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Edge {
    /// Above this column.
    Top(usize),
    /// Below this column.
    Bottom(usize),
    /// Left of this row.
    Left(usize),
    /// Right of this row.
    Right(usize),
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Phrase::from(*self).fmt(f)
    }
}

impl From<Edge> for Phrase {
    fn from(edge: Edge) -> Self {
        let (Edge::Top(index) | Edge::Bottom(index) | Edge::Left(index) | Edge::Right(index)) =
            edge;
        let number = index.saturating_add(1);
        match edge {
            Edge::Top(_) => phrase!("above column {number}", number),
            Edge::Bottom(_) => phrase!("below column {number}", number),
            Edge::Left(_) => phrase!("left of row {number}", number),
            Edge::Right(_) => phrase!("right of row {number}", number),
        }
    }
}
