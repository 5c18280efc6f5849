//! Every guess about a file. A sample of it goes in, and a plan comes out.
//!
//! `format` says how the file is split, with `table`, `json` and `array` for the dialects. A `survey` then
//! gathers the `evidence` for each field, and for the `lines` that are in none. From that, `uses` says what each
//! field is for, and `fields` what is expected of it. `refuse` names the files that are not read.

mod array;
mod evidence;
mod fields;
mod format;
mod json;
mod lines;
mod planning;
pub(crate) mod refuse;
mod rule_fields;
mod sample;
mod survey;
mod table;
mod uses;

pub(crate) use evidence::is_named_for_reply;
pub use format::format_names;
pub(crate) use format::{Detected, in_binary, in_text};
pub(crate) use json::long_first_line;
pub(crate) use sample::Sample;
