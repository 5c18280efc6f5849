//! CSV and TSV, with a board in a field or a cell in each of 81. Nine rows of nine are a grid.

mod rows;
mod sniff;
mod table;

pub(super) use sniff::sniff;
