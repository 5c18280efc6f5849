//! What a technique finds.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::layout::Need;
use super::mark::{Fact, Mark};
use super::{Rating, Technique};
use crate::Unit;

pub(super) struct Deduction {
    pub technique: Technique,
    pub rating: Rating,
    pub effect: Effect,
    /// It holds on any board where these have the options that they have now.
    pub needs: Vec<Need>,
    pub pattern: Pattern,
}

pub(super) enum Effect {
    Place(Mark),
    Remove(Vec<Mark>),
}

/// What a sentence needs to say why. Cells are places, and sets of digits are bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    LastCell(Unit),
    HiddenSingle(Unit),
    NakedSingle,
    /// A pattern whose removals leave a hidden single in the unit.
    Direct(Box<Pattern>, Unit),
    /// The places of a digit in some units are all in as many others.
    Confined {
        digit: usize,
        from: Vec<Unit>,
        to: Vec<Unit>,
    },
    NakedSet(Set),
    HiddenSet(Set),
    /// The marks of the middle cell and of each wing, and the digit that one of them must hold.
    Wing([Vec<Mark>; 3], usize),
    /// One of the `extras` must hold, or the `cells` could be filled in two ways. A BUG names no cells.
    Deadly {
        cells: Vec<usize>,
        digits: u32,
        extras: Vec<Mark>,
        /// What else it takes to remove anything.
        with: Option<Box<Pattern>>,
    },
    /// The digit has only these two places in the unit.
    TwoPlaces(Unit, [Mark; 2]),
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
        demand: String,
        filled: Vec<Mark>,
        left: Vec<Mark>,
    },
    /// What a clue demands, and the places of a digit that it cannot do without.
    Required(String, Vec<Mark>),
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
        match fact.places() {
            true => Self::Place(fact.mark()),
            false => Self::Remove(alloc::vec![fact.mark()]),
        }
    }
}
