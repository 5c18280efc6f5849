use std::process::Command;

use super::{Language, lines_without};
use crate::judge::workshop::{BuildError, Workshop};

pub const LANGUAGE: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    version: ("rustc", "--version"),
    install: "see https://rustup.rs",
    solutions: &[("bitmask.rs", include_str!("bitmask.rs"))],
    build,
    shows_stack: false,
    tidy: |output| lines_without(output, |line| line.contains("RUST_BACKTRACE")),
    caveat: |_| None,
};

fn build(workshop: &Workshop, source: &str) -> Result<Command, BuildError> {
    workshop.write("solution.rs", format!("{source}\ninclude!(\"glue.rs\");\n"))?;
    workshop.write("glue.rs", include_str!("glue.rs"))?;
    workshop.write("driver.rs", include_str!("driver.rs"))?;
    let rustc = |edition, arguments: &[&str]| {
        let mut rustc = workshop.command("rustc");
        rustc
            .args(["--edition", edition, "-O", "--cap-lints=allow"])
            .args(arguments);
        rustc
    };
    // As a library of its own, the solution keeps its `crate::` paths and may have a `main`.
    let compile = |edition| workshop.run(rustc(edition, &["--crate-type=rlib", "solution.rs"]));
    // Each edition rejects some code that the other takes, and an older compiler knows only one.
    match compile("2024") {
        Err(errors @ BuildError::Rejected(_)) => compile("2021").or(Err(errors)),
        Err(BuildError::Trouble(_)) => compile("2021"),
        built => built,
    }?;
    let mut link = rustc(
        "2021",
        &["driver.rs", "--extern=solution=libsolution.rlib", "-o"],
    );
    link.arg(workshop.executable());
    workshop.run(link)?;

    let mut run = Command::new(workshop.executable());
    run.env("RUST_BACKTRACE", "0");
    Ok(run)
}
