use std::process::Command;

use super::{Language, lines_without};
use crate::judge::workshop::{BuildError, Workshop};

pub const LANGUAGE: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    version: ("node", "--version"),
    install: "run `apt install nodejs`, or see https://nodejs.org/download",
    solutions: &[("bitmask.js", include_str!("bitmask.js"))],
    build,
    shows_stack: false,
    tidy,
    caveat: |_| None,
};

fn build(workshop: &Workshop, source: &str) -> Result<Command, BuildError> {
    workshop.write("solution.js", source)?;
    workshop.write("driver.cjs", include_str!("driver.cjs"))?;
    let mut run = Command::new("node");
    run.arg("driver.cjs");
    Ok(run)
}

fn tidy(output: &str) -> String {
    let output = output
        .replace("solution.mjs", "solution.js")
        .replace("file://", "");
    lines_without(&output, |line| {
        line.starts_with("    at ") && !line.contains("solution.js")
    })
}
