//! Tells whether a Sudoku board repeats a digit in a row, column or box, and exactly where.
//!
//! ```
//! use gridlint::Board;
//!
//! let board: Board = "83..7.... 6..195... .98....6.
//!                     8...6...3 4..8.3..1 7...2...6
//!                     .6....28. ...419..5 ....8..79".parse()?;
//!
//! assert!(!board.is_valid());
//! assert_eq!(
//!     board.conflicts()[0].to_string(),
//!     "8 appears twice in box 1 (r1c1, r3c3)",
//! );
//! # Ok::<(), gridlint::Error>(())
//! ```
//!
//! *Valid* means that no filled cells clash. A valid board may be incomplete, or have no solution.
//! Where a puzzle has an [`UncheckedRule`], ask a [`Checker`] or a [`Score`], which go no further than the check.
//!
//! Start at [`Board`]. [`Rules`] describes other sizes, diagonals and jigsaws, and takes a
//! [`Constraint`] for each cage, thermometer or other variant rule. [`Kernel`] checks
//! classic boards by the million. [`Checker`] gives a [`Finding`] that says what is wrong, [`Score`]
//! scores an answer to a puzzle, and [`Solver`] finds solutions and the mistakes of an attempt.
//! With [`logic`] it also solves as a person would, to explain and to rate. A [`Game`] judges each move.
//! [`Board::canonical`] tells boards that are one puzzle in disguise. Indices start at 0; text meant
//! for people counts from 1.
//!
//! Without the default `std` feature the crate needs only `alloc`, and has no dependencies. With
//! `serde`, a board is saved and loaded with its rules, and findings and summaries serialize as the
//! `gridlint` command prints them. With `audit`, the module of that name finds the repeats, leaks
//! and wrong solutions of a data set.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;

mod agreement;
mod answer_finding;
#[cfg(feature = "audit")]
pub mod audit;
mod backend;
mod board;
mod canonical;
mod catalogue;
mod cell;
mod cell_name;
mod cell_set;
mod cell_value;
mod check;
mod clashes;
mod conflict;
mod digit;
mod digit_set;
mod error;
mod game;
mod kernel;
pub mod logic;
mod moves;
pub mod oracle;
#[doc(hidden)]
pub mod phrase;
mod rate;
#[cfg(feature = "serde")]
mod records;
mod rules;
mod scan;
mod score;
mod solver;
#[cfg(feature = "serde")]
mod stored;
mod unchecked;
mod unit;
mod values;
mod variant;
mod violation;
mod words;

pub use answer_finding::AnswerFinding;
pub use board::Board;
pub use cell::Cell;
pub use cell_value::CellValue;
pub use check::{CheckSummary, Checker, Finding, Requirement, Status};
pub use conflict::Conflict;
pub use digit::Digit;
pub use digit_set::{DigitSet, DigitSetIter};
pub use error::Error;
pub use game::Game;
pub use kernel::{Kernel, Verdict};
pub use moves::{Move, MoveVerdict, Placement};
pub use rate::Rate;
pub use rules::Rules;
pub use scan::{Masks, Step};
pub use score::{
    AnswerDetail, AnswerVerdict, Comparison, Evaluation, GameSummary, Label, OpenAnswer, Samples,
    Score, ScoreSummary, StoredScore, StoredSummary,
};
pub use solver::{DeadEnd, SolveFinding, SolveStatus, Solver, Undecided, Unjudged};
pub use unchecked::UncheckedRule;
pub use unit::{Unit, UnitKind};
pub use variant::{Constraint, Edge, Relation};
pub use violation::Violation;
