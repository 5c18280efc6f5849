//! The rules that the user gives.

mod regions;
mod rulebook;

pub use regions::{regions_from_labels, regions_from_text};
pub use rulebook::{Rulebook, VARIANTS, variant_named};
