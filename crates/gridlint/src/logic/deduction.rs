//! What a technique finds.

use alloc::vec::Vec;

use super::layout::Need;
use super::mark::{Fact, Mark};
use super::{Rating, Technique};
use crate::Unit;
use crate::phrase::Phrase;

pub(super) struct Deduction {
    pub technique: Technique,
    pub rating: Rating,
    pub effect: Effect,
    /// It holds on any board where these have the options that they have now.
    pub needs: Vec<Need>,
    pub pattern: Pattern,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Place(Mark),
    /// At least one.
    Remove(Vec<Mark>),
}

/// What a sentence needs to say why. Cells are places, and sets of digits are bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    LastCell(Unit),
    HiddenSingle(Unit),
    NakedSingle,
    /// The places of a digit in some units are all in as many others. A direct technique leaves a `single` in a unit.
    Confined {
        from: Vec<Unit>,
        to: Vec<Unit>,
        single: Option<Unit>,
    },
    NakedSet(Set),
    /// With the unit of any single, as above.
    HiddenSet(Set, Option<Unit>),
    /// The marks of the middle cell, and of each wing.
    Wing([Vec<Mark>; 3]),
    /// One of the `extras` must hold, or the `pair` of digits could swap in the `cells`.
    Loop {
        cells: Vec<usize>,
        pair: u32,
        extras: Vec<Mark>,
        with: UsedWith,
    },
    /// One of the `extras` must hold, or the board is a bivalue universal grave.
    Bug {
        extras: Vec<Mark>,
        with: UsedWith,
    },
    /// Some cells, and others with few candidates that see them all.
    Aligned(Vec<usize>, Vec<usize>),
    /// Each fact forces the next, so the first mark or the last one holds.
    Chain(Vec<Fact>),
    /// A chain whose last mark rules out its first.
    Cycle(Vec<Fact>),
    /// What follows from the first fact, which ends in a fact and its opposite.
    Contradiction(Vec<Fact>),
    /// What follows from each of some facts, of which one holds. The unit is given if they are a digit's places.
    Branches(Option<Unit>, Vec<Vec<Fact>>),
    /// What a clue demands, its filled cells, and the marks that it leaves to the cells that it narrows.
    Clue {
        demand: Phrase,
        filled: Vec<Mark>,
        left: Vec<Mark>,
    },
    /// What a clue demands, and the places of a digit that it cannot do without.
    Required(Phrase, Vec<Mark>),
}

/// What else it takes for the extras of a deadly pattern to remove anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum UsedWith {
    Nothing,
    /// A digit has only these two places in the unit.
    TwoPlaces(Unit, [Mark; 2]),
    NakedSet(Set),
    HiddenSet(Set),
}

/// As many cells of a unit as digits, which belong to each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Set {
    pub unit: Unit,
    pub cells: Vec<usize>,
    pub digits: u32,
}

impl Deduction {
    /// One that has the least rating of its technique.
    pub fn new(
        technique: Technique,
        effect: Effect,
        needs: impl IntoIterator<Item = Need>,
        pattern: Pattern,
    ) -> Self {
        Self {
            technique,
            rating: technique.least(),
            effect,
            needs: needs.into_iter().collect(),
            pattern,
        }
    }

    pub fn rated(self, rating: Rating) -> Self {
        Self { rating, ..self }
    }
}

impl Pattern {
    /// The units that it lies in, if it goes by any.
    pub fn units(&self) -> &[Unit] {
        match self {
            Self::LastCell(unit)
            | Self::HiddenSingle(unit)
            | Self::Branches(Some(unit), _)
            | Self::NakedSet(Set { unit, .. })
            | Self::HiddenSet(Set { unit, .. }, _) => core::slice::from_ref(unit),
            Self::Confined { from, .. } => from,
            _ => &[],
        }
    }

    /// The marks that it names, and that may be options of none of its needs.
    pub fn marks(&self) -> Vec<Mark> {
        match self {
            Self::Contradiction(facts) => facts.iter().map(|fact| fact.mark()).collect(),
            Self::Branches(_, branches) => {
                branches.iter().flatten().map(|fact| fact.mark()).collect()
            }
            Self::Clue { filled, .. } => filled.clone(),
            _ => Vec::new(),
        }
    }
}

impl Effect {
    /// `None` if there is nothing to remove.
    #[inline]
    pub fn removing(marks: Vec<Mark>) -> Option<Self> {
        (!marks.is_empty()).then_some(Self::Remove(marks))
    }

    pub fn of(fact: Fact) -> Self {
        match fact.holds() {
            true => Self::Place(fact.mark()),
            false => Self::Remove(alloc::vec![fact.mark()]),
        }
    }
}
