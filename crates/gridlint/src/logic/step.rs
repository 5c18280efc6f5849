use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::deduction::{Deduction, Effect, Pattern};
use super::grid::Grid;
use super::mark::Mark;
use super::phrases::{Phrases, capitalised};
use super::sentence::sentence;
use super::{Candidate, Rating, Technique};
use crate::phrase::Phrase;
use crate::{Cell, Digit, Unit};

/// One deduction. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// How it was found.
    pub technique: Technique,
    /// How hard it is. The scale has no rating for a step from a variant's clues.
    pub rating: Option<Rating>,
    /// The digit that it places, if any. That goes without saying from the cells that see it.
    pub placed: Vec<Candidate>,
    /// The candidates that it removes, row by row.
    pub removed: Vec<Candidate>,
    /// The cells of its pattern, row by row.
    pub cells: Vec<Cell>,
    /// The candidates of its pattern, row by row.
    pub candidates: Vec<Candidate>,
    pattern: Pattern,
    pub(super) effect: Effect,
    size: usize,
}

impl Step {
    /// A deduction, on the grid where it was found.
    pub(super) fn new<const WORDS: usize>(deduction: &Deduction, grid: &Grid<'_, WORDS>) -> Self {
        let size = grid.layout.size;
        let in_order = |marks: &mut dyn Iterator<Item = Mark>| {
            let mut candidates = Vec::from_iter(marks.map(|mark| Candidate::of(mark, size)));
            candidates.sort_unstable();
            candidates.dedup();
            candidates
        };
        let (placed, removed) = match &deduction.effect {
            Effect::Place(mark) => (core::slice::from_ref(mark), &[][..]),
            Effect::Remove(marks) => (&[][..], &marks[..]),
        };
        let needed = deduction.needs.iter().flat_map(|&need| grid.marks(need));
        let candidates = in_order(&mut needed.chain(deduction.pattern.marks()));
        let mut cells = Vec::from_iter(candidates.iter().map(|candidate| candidate.cell));
        cells.dedup();
        Self {
            technique: deduction.technique,
            rating: deduction.technique.is_rated().then_some(deduction.rating),
            placed: in_order(&mut placed.iter().copied()),
            removed: in_order(&mut removed.iter().copied()),
            cells,
            candidates,
            pattern: deduction.pattern.clone(),
            effect: deduction.effect.clone(),
            size,
        }
    }

    /// Whether it only fills the last cell of a unit, or is a hidden or a naked single.
    pub fn is_single(&self) -> bool {
        use Technique::{HiddenSingle, LastCell, NakedSingle};
        matches!(self.technique, LastCell | HiddenSingle | NakedSingle)
    }

    /// The units that its pattern lies in. A naked single, a wing or a clue has none.
    pub fn units(&self) -> &[Unit] {
        self.pattern.units()
    }

    /// Its sentence, with each digit as `spell` writes it.
    pub fn describe(&self, spell: impl Fn(Digit) -> String) -> String {
        capitalised(self.phrase(spell).to_string())
    }

    /// The same, to be translated.
    #[doc(hidden)]
    pub fn phrase(&self, spell: impl Fn(Digit) -> String) -> Phrase {
        let size = self.size;
        sentence(
            &Phrases {
                size,
                spell: &spell,
            },
            &self.pattern,
            &self.effect,
        )
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|digit| digit.to_string()))
    }
}
