//! The judge's languages. Each is a folder that holds its driver, its solutions and how to build them.
//!
//! A driver calls the solution once for each board, and reports as `judge::exchange` describes.

mod cpp;
mod go;
mod java;
mod javascript;
mod python;
mod rust;
mod syntax;

use std::process::Command;

use crate::judge::workshop::{BuildError, Workshop};

pub const ALL: &[Language] = &[
    python::LANGUAGE,
    java::LANGUAGE,
    go::LANGUAGE,
    javascript::LANGUAGE,
    cpp::LANGUAGE,
    rust::LANGUAGE,
];

pub struct Language {
    pub name: &'static str,
    /// The user's code is to be saved as `solution.` and the first of these, with its lines unmoved.
    pub extensions: &'static [&'static str],
    /// A program, and the argument that makes it print its version.
    pub version: (&'static str, &'static str),
    /// How to get the toolchain.
    pub install: &'static str,
    /// The names and texts of the built-in solutions.
    pub solutions: &'static [(&'static str, &'static str)],
    /// Joins the user's code to the driver, and returns the command that runs them.
    pub build: fn(&Workshop, &str) -> Result<Command, BuildError>,
    /// Whether the running program prints its stack on `SIGQUIT`, which locates an endless loop.
    pub shows_stack: bool,
    /// Drops what is no help to the user from a compiler's output or a crash's.
    pub tidy: fn(&str) -> String,
    /// Spots code that the judge may run otherwise than its author expects.
    pub caveat: fn(&str) -> Option<&'static str>,
}

fn lines_without(text: &str, is_noise: impl Fn(&str) -> bool) -> String {
    text.split_inclusive('\n')
        .filter(|line| !is_noise(line))
        .collect()
}
