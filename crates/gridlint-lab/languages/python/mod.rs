use std::process::Command;

use super::Language;
use crate::judge::workshop::{BuildError, Workshop};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub const LANGUAGE: Language = Language {
    name: "Python",
    extensions: &["py", "py3"],
    version: (PYTHON, "--version"),
    install: "run `apt install python3`, or see https://www.python.org/downloads",
    solutions: &[
        ("bitmask.py", include_str!("bitmask.py")),
        ("hash_set.py", include_str!("hash_set.py")),
    ],
    build,
    shows_stack: true,
    tidy: str::to_owned,
    caveat,
};

fn build(workshop: &Workshop, source: &str) -> Result<Command, BuildError> {
    workshop.write("solution.py", source)?;
    workshop.write("driver.py", include_str!("driver.py"))?;
    // Version managers put a slow script in front of the interpreter, and shrinking starts many
    // processes. So ask once where the interpreter is.
    let mut locate = workshop.command(PYTHON);
    locate.args([
        "-I",
        "-S",
        "-X",
        "utf8",
        "-c",
        "import sys; print(sys.executable)",
    ]);
    let answer = workshop.run(locate)?;
    let mut run = Command::new(answer.lines().last().unwrap_or(PYTHON));
    // A fixed order in sets lets a failure repeat.
    run.args(["-X", "utf8", "driver.py"])
        .env("PYTHONHASHSEED", "0");
    Ok(run)
}

/// LeetCode's template for Python 2 derives from `object`.
fn caveat(source: &str) -> Option<&'static str> {
    (source.contains("Solution(object)"))
        .then_some("this runs as Python 3, where / gives a fraction; Python 2's / is written //")
}
