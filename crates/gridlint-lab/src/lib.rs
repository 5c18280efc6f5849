//! For people who write or learn the algorithm: the generator, pitfalls, judge and trace.
//!
//! This crate is a part of the `gridlint` command, and has no stable interface of its own.

pub mod generate;
mod grid;
pub mod judge;
pub mod pitfalls;
pub mod puzzles;
mod shrink;
mod targeted;
pub mod trace;
