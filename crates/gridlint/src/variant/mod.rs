//! Variant rules: each [`Constraint`], and the clues and shapes that the `catalogue` turns it into.

pub(crate) mod bits;
pub(crate) mod clue;
mod constraint;
pub(crate) mod equations;
pub(crate) mod shape;

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

pub(crate) use clue::Clue;
pub use constraint::{Constraint, Edge, Relation};

/// The constraints of some rules. The clues follow from them, and so count for nothing in a comparison.
pub(crate) struct Variant {
    /// In order, and each once.
    pub constraints: Vec<Constraint>,
    pub clues: Vec<Clue>,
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
