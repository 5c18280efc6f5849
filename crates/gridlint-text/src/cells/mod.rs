//! Cells as they are written, and the digits that they stand for.

mod notation;
mod slot;
mod spelling;
mod symbols;

pub use notation::Notation;
pub(crate) use slot::{INLINE_SLOTS, Slot, Slots, fold, is_blank, is_mark};
pub use slot::{is_cell, whole_number};
pub(crate) use spelling::MISFIT;
pub use spelling::{Spelling, parse};
pub(crate) use symbols::ORDER;
pub use symbols::Symbols;
