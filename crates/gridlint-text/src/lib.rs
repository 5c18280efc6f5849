//! One value in, what it holds out: boards, near misses, or neither. No I/O and no threads.
//!
//! This crate is a part of the `gridlint` command and its packages, and has no stable interface
//! of its own.
//!
//! `grid` is the one parser. It goes by shape alone, and gives each thing [`Found`] with its `cells` as
//! they were written. From a sample of those, `detect` learns the [`Habits`] of a file, which say what digits
//! the cells stand for. `reply` and `chat` choose among what is found, and among any `moves`, in the `speech`
//! that a model commits to.

#![forbid(unsafe_code)]

mod cells;
mod chat;
mod detect;
mod flaw;
mod grid;
mod message;
mod moves;
mod puzzle;
mod reply;
mod rules;
mod speech;
mod stated;
mod strings;
pub mod thresholds;
mod value;
mod words;

pub use cells::{Notation, Spelling, Symbols, is_cell, parse, whole_number};
pub use chat::{CONTENT_KEYS, Chat, Reply, SPEAKER_KEYS, Speaker, are_several_answers, is_failure};
pub use detect::{Habits, Shape, has_lost_digits, is_pencil_marks};
pub use flaw::{Flaw, OtherLink};
pub use grid::{
    Arrangement, Found, Kind, Medium, Passage, Pick, classify, is_comment, is_figure,
    is_negligible, not_a_board, settled_length, small_numbers, wording,
};
pub use message::{Message, Setting, Wording};
pub use moves::{Moves, WrittenMove};
pub use puzzle::{
    Appearance, Colour, Drawing, Figure, Length, Outline, Point, Puzzle, Puzzled, Tint,
    has_address, has_wrapped_json, is_address, is_iss_file, is_stray_link, is_typed_puzzle,
    may_be_iss_list, other_link,
};
pub use reply::Attempt;
pub use rules::{
    Coordinates, Naming, Numbering, RuleField, Rulebook, VARIANTS, regions_from_labels,
    regions_from_text, variant_named,
};
pub use speech::{Reasoning, has_thinking};
pub use stated::{LINK, Stated};
pub use strings::StringReader;
pub use value::{Field, Value};
pub use words::{Grouping, Topic, is_named_for_reasoning, is_named_like};
