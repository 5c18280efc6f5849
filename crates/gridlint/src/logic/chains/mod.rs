//! Chains: suppose one thing, and see what follows.
//!
//! A digit in a cell rules out the marks that see it. A mark that is ruled out leaves a need with two options only
//! the other. All chains are one search along those links, in `implications.rs`.

pub(super) mod forcing;
mod implications;
pub(super) mod simple;
