//! Variant rules. The `catalogue` turns each [`Constraint`] into clues, which are made of a few shapes.

pub(crate) mod bits;
mod builder;
mod catalogue;
mod clue;
mod constraint;
pub(crate) mod shape;
mod violation;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use crate::{Error, Rules};
use builder::Builder;
pub(crate) use clue::Clue;
pub use constraint::{Constraint, Edge};
pub use violation::Violation;

/// The words of memory that the clues of one board may take. A sandwich on each side of each line
/// of the largest board takes most of it.
const MOST_WEIGHT: usize = 1 << 21;

/// The constraints of some rules. The clues follow from them, and so count for nothing in a comparison.
pub(crate) struct Variant {
    /// In order, and each once.
    pub constraints: Vec<Constraint>,
    pub clues: Vec<Clue>,
}

impl Variant {
    pub fn new(mut constraints: Vec<Constraint>, rules: &Rules) -> Result<Self, Error> {
        constraints.iter_mut().for_each(Constraint::normalize);
        constraints.sort_unstable();
        constraints.dedup();
        let mut builder = Builder::new(rules, &constraints);
        for constraint in &constraints {
            builder.rule = constraint.rule();
            let failure = |why: String| Error::Constraint(constraint.rule(), why);
            catalogue::add(constraint, &mut builder).map_err(failure)?;
            if builder.weight > MOST_WEIGHT {
                return Err(failure("there are too many clues for one board".into()));
            }
        }
        let clues = builder.clues;
        Ok(Self { constraints, clues })
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.constraints == other.constraints
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.constraints.hash(state);
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.constraints.fmt(f)
    }
}
