use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::Step;
use crate::{Cell, Digit, Unit};

/// A wrong entry, and why. It displays as the sentence that follows its steps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Where it is.
    pub cell: Cell,
    /// The digit that is wrong there.
    pub digit: Digit,
    /// The steps that rule it out, from the givens. It takes none if a given rules it out.
    pub steps: Vec<Step>,
    /// The givens alone do not show it, so the steps start from the givens and the entries that are right.
    pub uses_entries: bool,
    /// The entries that it [clashes](crate::Board::clashes) with, and that are right.
    pub clashes: Vec<Cell>,
    pub(super) cause: Cause,
}

/// What rules a digit out, once its steps are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// The cell has another digit.
    Holds(Digit),
    /// This cell has the digit, and shares a unit or else a clue.
    Sees(Cell, Option<Unit>),
    Removed,
    BeyondTechniques,
    OutOfWork,
}

impl Cause {
    pub fn is_shown(self) -> bool {
        !matches!(self, Self::BeyondTechniques | Self::OutOfWork)
    }
}

impl Mistake {
    /// Whether its steps rule it out. If not, it has none, and only the search shows that it is wrong.
    pub fn is_explained(&self) -> bool {
        self.cause.is_shown()
    }

    /// The sentence that follows its steps, with each digit as `spell` writes it.
    pub fn describe(&self, spell: impl Fn(Digit) -> String) -> String {
        let digit = spell(self.digit);
        let because = match self.cause {
            Cause::Holds(other) if self.steps.is_empty() => {
                format!(", because it is given as {}", spell(other))
            }
            Cause::Holds(other) => format!(", because it is {}", spell(other)),
            Cause::Sees(cell, Some(unit)) => {
                format!(", because {cell} is {digit} and both are in {unit}")
            }
            Cause::Sees(cell, None) => {
                format!(", because {cell} is {digit} and a clue keeps the two apart")
            }
            Cause::Removed => ", by the last step".into(),
            Cause::BeyondTechniques => ": a search shows it, but no technique does".into(),
            Cause::OutOfWork => ": a search shows it, but the steps reached the work limit".into(),
        };
        let given = if self.uses_entries {
            "With the other entries, "
        } else {
            ""
        };
        format!("{given}{} cannot be {digit}{because}.", self.cell)
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|digit| digit.to_string()))
    }
}
