//! Moves as models and data sets write them.
//!
//! `mentions` finds those in a text, and `turn` says which of them the text commits to. `values` has tool calls and lists.

mod mentions;
mod turn;
mod values;
mod written;

pub(crate) use turn::{Commitment, ShownGrid, Turn};
pub use written::{Moves, WrittenMove};
