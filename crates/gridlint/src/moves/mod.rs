//! What a move was found to be, and the words for that.

mod placement;

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

use crate::{Cell, Digit, UnitKind};
pub use placement::Placement;

/// What a move is worth. It gets the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MoveVerdict {
    /// It is off the board, has no digit of the board, or is on a given. It is not applied.
    Illegal,
    /// The cell already holds that digit.
    Repeat,
    /// The givens and the right entries can still be solved with it.
    Right,
    /// It breaks a rule against the givens and the right entries.
    Conflict,
    /// It breaks none yet, and fits no solution.
    Mistake,
    /// It breaks none yet, and a work limit or a rule that is not checked leaves the rest unknown.
    Undecided,
}

impl MoveVerdict {
    /// Every verdict, in order.
    pub const ALL: &[Self] = &[
        Self::Illegal,
        Self::Repeat,
        Self::Right,
        Self::Conflict,
        Self::Mistake,
        Self::Undecided,
    ];

    /// `illegal`, `repeat`, `right`, `conflict`, `mistake` or `undecided`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Illegal => "illegal",
            Self::Repeat => "repeat",
            Self::Right => "right",
            Self::Conflict => "conflict",
            Self::Mistake => "mistake",
            Self::Undecided => "undecided",
        }
    }

    /// Whether it is illegal, a conflict or a mistake.
    pub const fn is_wrong(self) -> bool {
        matches!(self, Self::Illegal | Self::Conflict | Self::Mistake)
    }
}

/// A move that has been [played](super::Game::play). It displays as a sentence for the player, which
/// names no digit but the move's own and those on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) placement: Placement,
    pub(crate) reason: Reason,
}

/// Why a move has its verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The board has this side.
    OffBoard(usize),
    /// This is the largest digit.
    NoDigit(Digit),
    OnGiven(Digit),
    Repeat,
    Right,
    /// This cell has the digit, and shares such a unit.
    Sees(Cell, UnitKind),
    /// The message of a violation.
    BreaksClue(Box<str>),
    FitsNoSolution,
    Undecided,
}

impl Move {
    /// What was played.
    pub fn placement(&self) -> Placement {
        self.placement
    }

    /// What it is worth.
    pub fn verdict(&self) -> MoveVerdict {
        match self.reason {
            Reason::OffBoard(_) | Reason::NoDigit(_) | Reason::OnGiven(_) => MoveVerdict::Illegal,
            Reason::Repeat => MoveVerdict::Repeat,
            Reason::Right => MoveVerdict::Right,
            Reason::Sees(..) | Reason::BreaksClue(_) => MoveVerdict::Conflict,
            Reason::FitsNoSolution => MoveVerdict::Mistake,
            Reason::Undecided => MoveVerdict::Undecided,
        }
    }

    /// Its sentence, with each digit as `spell` writes it.
    pub fn describe(&self, spell: impl Fn(Digit) -> String) -> String {
        let cell = self.placement.cell_name();
        let digit = self.placement.as_digit().map(&spell).unwrap_or_default();
        match &self.reason {
            Reason::OffBoard(size) => format!("{cell} is not on the {size}×{size} board."),
            Reason::NoDigit(last) => {
                let (first, last) = (spell(Digit::nth(0)), spell(*last));
                format!("{cell} takes a digit from {first} to {last}.")
            }
            Reason::OnGiven(given) => {
                format!(
                    "{cell} is given as {}, and cannot be played.",
                    spell(*given)
                )
            }
            Reason::Repeat => format!("{cell} is {digit} already."),
            Reason::Right => format!("{digit} in {cell} is right."),
            Reason::Sees(other, unit) => {
                let unit = unit.name();
                format!(
                    "{digit} in {cell} clashes with the {digit} in {other}, in the same {unit}."
                )
            }
            Reason::BreaksClue(why) => format!("{digit} in {cell} breaks a rule: {why}."),
            Reason::FitsNoSolution => {
                format!("{digit} in {cell} breaks no rule yet, but leads to no solution.")
            }
            Reason::Undecided => {
                format!("{digit} in {cell} breaks no checked rule, and is not known to be right.")
            }
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|digit| digit.to_string()))
    }
}
