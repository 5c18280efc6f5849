use alloc::string::String;
use core::fmt;

use crate::Cell;
use crate::backend::Backend;

/// Why something could not be made or read. A board that breaks the rules is no error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The side of a board is not from 4 to 25.
    Size(usize),
    /// The side is a prime number, so no boxes tile the board.
    NoBoxes(usize),
    /// This many cells make no square board.
    NotSquare(usize),
    /// The number of cells does not fit the rules.
    CellCount {
        /// The cells given.
        found: usize,
        /// The cells of a board under the rules.
        expected: usize,
    },
    /// A character is neither a blank nor a digit of the board.
    Symbol {
        /// Where it stands.
        cell: Cell,
        /// The character.
        found: char,
        /// The side of the board.
        size: usize,
    },
    /// A number is neither a blank nor a digit of the board.
    Value {
        /// Where it stands.
        cell: Cell,
        /// The number.
        found: i128,
        /// The side of the board.
        size: usize,
    },
    /// The cell is not on the board.
    OffBoard(Cell),
    /// A jigsaw region is too large or too small.
    RegionSize {
        /// The region's first cell.
        cell: Cell,
        /// Its number of cells.
        found: usize,
        /// The side of the board.
        expected: usize,
    },
    /// The puzzle at this index of a batch has a value that is no cell.
    MalformedPuzzle(usize),
    /// Batches that belong together have these different lengths.
    UnequalBatches(usize, usize),
    /// No kernel of this name runs on this processor.
    Kernel(String),
    /// A [`Constraint`](crate::Constraint) of this rule does not fit the board, for this reason.
    Constraint(&'static str, String),
    /// This text names no [`Cell`].
    CellName(String),
    /// This text names no [`Digit`](crate::Digit).
    DigitName(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(size) => write!(f, "a board is 4×4 to 25×25, not {size}×{size}"),
            Self::NoBoxes(size) => {
                write!(f, "no boxes tile a {size}×{size} board; it needs regions")
            }
            Self::NotSquare(found) => write!(
                f,
                "{found} cells make no square board; a classic one has 81"
            ),
            Self::CellCount { found, expected } => {
                write!(f, "{found} cells, where a board has {expected}")
            }
            Self::Symbol { cell, found, size } => write!(
                f,
                "{cell} holds {found:?}, which is no digit or blank of a {size}×{size} board"
            ),
            Self::Value { cell, found, size } => write!(
                f,
                "{cell} holds {found}, where a cell is 0 for a blank or 1 to {size}"
            ),
            Self::OffBoard(cell) => write!(f, "{cell} is not on the board"),
            Self::RegionSize {
                cell,
                found,
                expected,
            } => write!(
                f,
                "the region at {cell} has {found} cells, where each needs {expected}"
            ),
            Self::MalformedPuzzle(index) => write!(f, "the puzzle at index {index} is malformed"),
            Self::UnequalBatches(a, b) => write!(f, "{a} boards cannot be paired with {b}"),
            Self::Constraint(rule, why) => write!(f, "{rule}: {why}"),
            Self::CellName(name) => write!(f, "{name:?} names no cell; the first is r1c1"),
            Self::DigitName(name) => write!(f, "{name:?} is no digit; one is 1 to 25, or A to P"),
            Self::Kernel(name) => {
                write!(f, "no kernel named {name:?} runs on this processor; it has")?;
                Backend::available().try_for_each(|kernel| write!(f, " {}", kernel.name()))
            }
        }
    }
}

impl core::error::Error for Error {}
