//! Bytes in, boards with their places out.
//!
//! This crate is a part of the `gridlint` command and Python package, and has no stable interface
//! of its own.
//!
//! Data runs one way. `open` takes the wrappers off a `source`; `detect` tries each of the
//! `formats` on the first bytes; the `pipeline` runs the best one on all threads. Every format
//! leaves the cells themselves to `text`, and hands what it finds to a `collector`.

#![forbid(unsafe_code)]

mod text;

pub use text::{Flaw, Symbols, TextReader};

#[cfg(feature = "files")]
mod files;
#[cfg(feature = "files")]
pub use files::*;
