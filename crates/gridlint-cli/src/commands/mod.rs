//! One module a command, each with its `Args` and its `run`.

pub mod audit;
pub mod check;
pub mod completions;
pub mod explain;
pub mod generate;
pub mod inspect;
pub mod judge;
pub mod pitfalls;
pub mod rate;
pub mod score;
pub mod solve;
pub mod trace;
