//! Finding boards in text. Every format reads its cells through this module.

mod alphabet;
pub(crate) mod assemble;
pub(crate) mod bystanders;
mod flaw;
mod fold;
pub(crate) mod free;
pub(crate) mod grid;
pub(crate) mod line;
mod plain;
pub(crate) mod row;
mod symbols;
mod token;
mod trim;

pub(crate) use alphabet::Alphabet;
pub use flaw::Flaw;
pub use symbols::Symbols;

/// A board's cells as `gridlint::Board::parse` takes them, or why something meant as one is not.
pub(crate) type Reading<'a> = Result<&'a [u8], Flaw>;
