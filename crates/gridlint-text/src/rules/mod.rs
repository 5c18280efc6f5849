//! The rules that the user gives, and those in the fields beside a board.

mod coordinates;
mod field;
mod regions;
mod rulebook;

pub use coordinates::{Coordinates, Numbering};
pub use field::{Naming, RuleField};
pub(crate) use regions::tiled_by;
pub use regions::{regions_from_labels, regions_from_text};
pub use rulebook::{Rulebook, VARIANTS, variant_named};
