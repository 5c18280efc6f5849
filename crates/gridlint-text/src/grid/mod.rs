//! The one grid parser, for files, fields, prompts and replies. It gives what it finds, and its callers choose.
//!
//! A `passage` is read a line at a time. Each is made `tidy` and split into `token`s. Those are a board
//! on one `line`, or a `row`, or neither. Rows are held until they end; `divide` then says which belong
//! together, and `assemble` makes a board of them. A `list` joins at that last step.

mod assemble;
mod classify;
mod divide;
mod figures;
mod found;
mod line;
mod list;
mod objects;
mod passage;
mod plain;
mod prose;
mod row;
mod sort;
mod spaced;
mod tidy;
mod token;

pub use classify::{Pick, classify, not_a_board, wording};
pub use figures::{is_comment, is_figure, is_negligible, small_numbers};
pub(crate) use found::Lead;
pub use found::{Arrangement, Found, Kind, Medium};
pub(crate) use objects::{DIGIT_KEYS, PLACE_KEYS};
pub(crate) use passage::parts_from_end;
pub use passage::{Passage, settled_length};
pub(crate) use plain::{count_lines as count_plain_lines, is_plain};
