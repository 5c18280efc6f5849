//! What the judge must know of a language.

use std::process::Command;

use super::entry::Function;
use super::workshop::{BuildError, Toolchain, Workshop};

pub struct Language {
    pub name: &'static str,
    /// The user's code is to be saved as `solution.` and the first of these, with its lines unmoved.
    pub extensions: &'static [&'static str],
    /// What LeetCode calls the function.
    pub function: &'static str,
    pub toolchain: Toolchain,
    /// The language that it is compiled to, whose toolchain a crash may be due to.
    pub runs_as: Option<&'static Language>,
    /// Whether the built-in solutions may pass without it. Every new language must allow that, or a
    /// machine on which they passed would begin to fail.
    pub is_optional: bool,
    /// The names and texts of the built-in solutions.
    pub solutions: &'static [(&'static str, &'static str)],
    /// Joins the user's code to the driver.
    pub build: fn(&Workshop, &str) -> Built,
    /// If a program can read memory that was never set.
    pub unset_memory: Option<UnsetMemory>,
    /// Whether the running program prints its stack on `SIGQUIT`, which locates an endless loop.
    pub shows_stack: bool,
    /// Drops what is no help to the user from a compiler's output or a crash's.
    pub tidy: fn(&str) -> String,
    /// Spots code that the judge may run otherwise than its author expects.
    pub caveat: fn(&str) -> Option<&'static str>,
    /// The newest first, so that the version that is asked for is enough.
    pub needs: &'static [Need],
}

/// How to find reads of memory that was never set.
pub struct UnsetMemory {
    /// The language's own build, with other contents in such memory.
    pub build: fn(&Workshop, &str, Fill) -> Built,
    /// What the compiler says of such reads in the solution that was built. It may be wrong, so it is no proof.
    pub warnings: fn(&Workshop) -> String,
}

/// What memory holds before it is set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    /// Bytes that are no likely value.
    Garbage,
    Zeros,
    /// Whatever was last there.
    Leftovers,
}

/// The command that runs the driver, and how that reaches the solution.
pub type Built = Result<(Command, Call), BuildError>;

pub enum Call {
    /// It was compiled to call this function.
    Linked(Function),
    /// It offers the functions that it finds, and gives the chosen one whichever of these types it asks for.
    Typed(&'static str),
    /// The same, but it must be told what to give.
    Untyped,
}

/// Something that LeetCode has and a machine may lack, known by what a failure then says.
pub struct Need {
    pub signs: &'static [&'static str],
    pub of: Needed,
}

pub enum Needed {
    /// The toolchain, from this version on.
    Version(&'static str),
    /// A library, and what to do without it.
    Library(&'static str, &'static str),
}
