use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::backend::Backend;
use crate::phrase::{Phrase, quoted, verbatim};
use crate::{Cell, phrase};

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
        Phrase::from(self).fmt(f)
    }
}

impl From<&Error> for Phrase {
    fn from(error: &Error) -> Self {
        match *error {
            Error::Size(size) => phrase!("a board is 4×4 to 25×25, not {size}×{size}", size),
            Error::NoBoxes(size) => phrase!(
                "no boxes tile a {size}×{size} board; it needs regions",
                size
            ),
            Error::NotSquare(found) => phrase!(
                "{found} cells make no square board; a classic one has 81",
                found
            ),
            Error::CellCount { found, expected } => {
                phrase!(
                    "{found} cells, where a board has {expected}",
                    found,
                    expected
                )
            }
            Error::Symbol { cell, found, size } => phrase!(
                "{cell} holds {found}, which is no digit or blank of a {size}×{size} board",
                cell,
                found = quoted(found),
                size
            ),
            Error::Value { cell, found, size } => phrase!(
                "{cell} holds {found}, where a cell is {blank} for a blank or {least} to {most}",
                cell,
                found,
                blank = 0,
                least = 1,
                most = size
            ),
            Error::OffBoard(cell) => phrase!("{cell} is not on the board", cell),
            Error::RegionSize {
                cell,
                found,
                expected,
            } => phrase!(
                "the region at {cell} has {found} cells, where each needs {expected}",
                cell,
                found,
                expected
            ),
            Error::Constraint(rule, ref why) => verbatim(format_args!("{rule}: {why}")),
            Error::CellName(ref name) => phrase!(
                "{name} names no cell; the first is r1c1",
                name = quoted(name)
            ),
            Error::DigitName(ref name) => phrase!(
                "{name} is no digit; one is 1 to 25, or A to P",
                name = quoted(name)
            ),
            // Only a programmer meets the rest.
            Error::MalformedPuzzle(index) => {
                verbatim(format_args!("the puzzle at index {index} is malformed"))
            }
            Error::UnequalBatches(a, b) => {
                verbatim(format_args!("{a} boards cannot be paired with {b}"))
            }
            Error::Kernel(ref name) => {
                let own =
                    Vec::from_iter(Backend::available().map(|kernel| kernel.name())).join(" ");
                verbatim(format_args!(
                    "no kernel named {name:?} runs on this processor; it has {own}"
                ))
            }
        }
    }
}

impl core::error::Error for Error {}
