//! The judge's languages. Each is a folder that holds its driver, its solutions and how to build them.
//!
//! A driver calls the solution once for each board, and reports as `judge::exchange` describes.

mod c;
mod compilers;
mod cpp;
mod csharp;
mod gcc;
mod go;
mod java;
mod javascript;
mod python;
mod rust;
mod signatures;
mod syntax;
mod typescript;

use super::language::Language;

pub const ALL: &[Language] = &[
    python::LANGUAGE,
    java::LANGUAGE,
    go::LANGUAGE,
    javascript::LANGUAGE,
    cpp::LANGUAGE,
    rust::LANGUAGE,
    c::LANGUAGE,
    typescript::LANGUAGE,
    csharp::LANGUAGE,
];
