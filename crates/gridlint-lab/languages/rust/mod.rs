use std::process::Command;

use super::compilers::{in_any_version, lines_without};
use super::signatures::Grammar;
use crate::judge::language::{Built, Call, Language, Need, Needed};
use crate::judge::workshop::{Toolchain, Workshop};

pub const LANGUAGE: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    function: "is_valid_sudoku",
    toolchain: Toolchain {
        name: "Rust",
        version: ("rustc", "--version"),
        on_leetcode: "1.79",
        install: "see https://rustup.rs",
        upgrade: "run `rustup update`, or see https://rustup.rs",
    },
    runs_as: None,
    is_optional: false,
    solutions: &[("bitmask.rs", include_str!("bitmask.rs"))],
    build,
    unset_memory: None,
    shows_stack: false,
    tidy,
    caveat: |_| None,
    needs: &[Need {
        signs: &["crate `itertools`", "crate `rand`", "crate `regex`"],
        of: Needed::Library(
            "the crate that it uses",
            "the judge runs rustc alone, so keep to std, or build with Cargo and use --command",
        ),
    }],
};

const GRAMMAR: Grammar = Grammar {
    keyword: Some("fn"),
    leetcode: "Solution.is_valid_sudoku",
    parameters: 1,
};

fn build(workshop: &Workshop, source: &str) -> Built {
    let function = GRAMMAR.solution_in(source)?.function;
    let path = format!("super::{}", function.path.replace('.', "::"));
    let entry = match function.path == GRAMMAR.leetcode {
        // It may be generic, and then nothing else says what it takes.
        true => format!("|board: Vec<Vec<char>>| {path}(board)"),
        false => path,
    };
    workshop.write("solution.rs", format!("{source}\ninclude!(\"glue.rs\");\n"))?;
    workshop.write("entry.rs", entry)?;
    workshop.write("glue.rs", include_str!("glue.rs"))?;
    workshop.write("driver.rs", include_str!("driver.rs"))?;
    let rustc = |edition: &str, arguments: &[&str]| {
        let mut rustc = workshop.command("rustc");
        rustc
            .args(["--edition", edition, "-O", "--cap-lints=allow"])
            .args(arguments);
        rustc
    };
    // As a library of its own, the solution keeps its `crate::` paths and may have a `main`.
    in_any_version(["2024", "2021"], |edition| {
        workshop.run(rustc(edition, &["--crate-type=rlib", "solution.rs"]))
    })?;
    let mut link = rustc(
        "2021",
        &["driver.rs", "--extern=solution=libsolution.rlib", "-o"],
    );
    link.arg(workshop.executable());
    workshop.run(link)?;

    let mut run = Command::new(workshop.executable());
    run.env("RUST_BACKTRACE", "0");
    Ok((run, Call::Linked(function)))
}

fn tidy(output: &str) -> String {
    let place = output.split("--> ").nth(1).unwrap_or_default();
    if place.starts_with("glue.rs") || place.starts_with("entry.rs") {
        return format!(
            "{}\nSolution::is_valid_sudoku takes Vec<Vec<char>>, any other function rows of \
             chars or strings, and each returns bool",
            output.lines().next().unwrap_or_default()
        );
    }
    lines_without(output, |line| line.contains("RUST_BACKTRACE"))
}
