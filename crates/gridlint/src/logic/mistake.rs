use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::Step;
use crate::phrase::Phrase;
use crate::{Cell, Digit, Unit, phrase};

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
        self.phrase(spell).to_string()
    }

    /// The same, to be translated.
    #[doc(hidden)]
    pub fn phrase(&self, spell: impl Fn(Digit) -> String) -> Phrase {
        let spelled = |digit| Phrase::Verbatim(spell(digit));
        let digit = &spelled(self.digit);
        let because = match self.cause {
            Cause::Holds(other) if self.steps.is_empty() => {
                phrase!(", because it is given as {digit}", digit = spelled(other))
            }
            Cause::Holds(other) => phrase!(", because it is {digit}", digit = spelled(other)),
            Cause::Sees(cell, Some(unit)) => {
                phrase!(
                    ", because {cell} is {digit} and both are in {unit}",
                    cell,
                    digit,
                    unit
                )
            }
            Cause::Sees(cell, None) => {
                phrase!(
                    ", because {cell} is {digit} and a clue keeps the two apart",
                    cell,
                    digit
                )
            }
            Cause::Removed => phrase!(", by the last step"),
            Cause::BeyondTechniques => phrase!(": a search shows it, but no technique does"),
            Cause::OutOfWork => {
                phrase!(": a search shows it, but the steps reached the work limit")
            }
        };
        let sentence = phrase!(
            "{cell} cannot be {digit}{because}.",
            cell = self.cell,
            digit,
            because
        );
        match self.uses_entries {
            true => phrase!("With the other entries, {sentence}", sentence),
            false => sentence,
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|digit| digit.to_string()))
    }
}
