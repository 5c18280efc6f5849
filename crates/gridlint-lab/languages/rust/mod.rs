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
    let compile = |edition| {
        let mut compile = workshop.command("rustc");
        compile.args([
            "--edition",
            edition,
            "-O",
            "--cap-lints=allow",
            "driver.rs",
            "-o",
        ]);
        compile.arg(workshop.executable());
        workshop.run(compile)
    };
    // Each edition rejects some code that the other takes, and an older compiler knows only one.
    match compile("2024") {
        Err(errors @ BuildError::Rejected(_)) => compile("2021").or(Err(errors)),
        Err(BuildError::Trouble(_)) => compile("2021"),
        built => built,
    }?;
    let mut run = Command::new(workshop.executable());
    run.env("RUST_BACKTRACE", "0");
    Ok(run)
}
