//! Puzzles that carry their own rules, in each format that they are published in.
//!
//! `find` takes them out of a text or a value. Each format's module fills in a `Draft`, which becomes a [`Puzzle`].

mod appearance;
mod draft;
mod embedded;
mod find;
mod fpuzzles;
mod groups;
mod iss;
mod json;
mod link;
mod lz;
mod own;
mod recognise;
mod ruled;
mod sudokumaker;
mod sudokupad;

pub use appearance::{Appearance, Colour, Drawing, Figure, Length, Outline, Point, Tint};
pub use find::{has_wrapped_json, is_iss_file, is_typed_puzzle, may_be_iss_list};
pub(crate) use find::{may_be_in, may_span_lines};
pub(crate) use iss::has_iss_text;
pub use link::{has_address, is_address, is_stray_link, other_link};
pub use ruled::{Puzzle, Puzzled};
