//! One value in, what it holds out: boards, near misses, or neither. No I/O and no threads.
//!
//! This crate is a part of the `gridlint` command and its packages, and has no stable interface
//! of its own.
//!
//! [`classify`] goes by shape alone, and gives [`Draft`]s whose cells are still as they were
//! written. The [`Habits`] of a file then say which digits those stand for.

#![forbid(unsafe_code)]

mod assemble;
mod bystanders;
mod chat;
mod classify;
mod draft;
mod flaw;
mod fold;
mod found;
mod fpuzzles;
mod grid;
mod habits;
mod line;
mod list;
mod nearly;
mod negligible;
mod notation;
mod passage;
mod pick;
mod plain;
mod regions;
mod reply;
mod response;
mod row;
mod rulebook;
mod saved_game;
mod several;
mod shape;
mod slot;
mod spaced;
mod spelling;
mod stated;
mod strings;
mod symbols;
mod token;
mod trim;
mod value;

pub use bystanders::{is_comment, is_figure, small_numbers};
pub use chat::{CONTENT_KEYS, Chat, SPEAKER_KEYS, Speaker};
pub use classify::{classify, is_cell, whole_number, wording};
pub use draft::Draft;
pub use flaw::Flaw;
pub use found::{Found, Kind};
pub use fpuzzles::{
    Puzzle, Puzzled, has_address, has_wrapped_json, is_link, is_other_link, is_stray_link,
};
pub use habits::Habits;
pub use nearly::{FEWEST_CELLS, LONGEST_ID, TEXT_LIMIT, has_lost_digits};
pub use notation::Notation;
pub use passage::{find_first_in_passage, find_in_passage, settled_length};
pub use pick::Pick;
pub use regions::{regions_from_labels, regions_from_text};
pub use reply::{Reasoning, has_thinking, is_named_for_reasoning};
pub use response::{Reply, is_failure};
pub use row::is_pencil_marks;
pub use rulebook::{Rulebook, VARIANTS, variant_named};
pub use several::are_several_answers;
pub use shape::Shape;
pub use spelling::Spelling;
pub use stated::{LINK, Stated, Topic};
pub use strings::StringReader;
pub use symbols::Symbols;
pub use value::{Field, Value};
