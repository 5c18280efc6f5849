//! What C and C++ share: a build with sanitizers, and the reading of their reports.

use std::process::Command;

use super::compilers::lines_without;
use super::syntax::open_bracket;
use crate::judge::language::Fill;
use crate::judge::workshop::{BuildError, Workshop};

pub const UPGRADE: &str =
    "run `conda install -c conda-forge gcc gxx`, or see https://gcc.gnu.org/install/binaries.html";

const OPTIONS: &[&str] = &["-g1", "-w"];
const SANITIZED: &[&str] = &["-O1", "-fsanitize=undefined"];

/// These catch the rest, and name the line. Not every toolchain has them.
const FULL_CHECKS: &[&str] = &[
    "-fsanitize=address",
    "-fno-sanitize-recover=all",
    // Older sanitizers crash at random where Linux loads programs at widely spread addresses.
    #[cfg(target_os = "linux")]
    "-no-pie",
];

/// This needs no library at run time.
const PLAIN_CHECKS: &[&str] = &["-fsanitize-undefined-trap-on-error"];

const SANITIZER_OPTIONS: &str =
    "detect_leaks=0:handle_abort=1:max_malloc_fill_size=65536:stack_trace_format='    at %S'";

/// Returns the command that runs the program. It replaces that of any earlier build.
pub fn compile(
    workshop: &Workshop,
    compiler: &str,
    arguments: &[&str],
    fill: Fill,
) -> Result<Command, BuildError> {
    let compile = |checks: &[&[&str]]| {
        let mut compile = workshop.command(compiler);
        compile.args(OPTIONS).args(checks.concat()).args(arguments);
        // The signs of an old compiler are in English, with plain quotes.
        compile
            .arg("-o")
            .arg(workshop.executable())
            .env("LC_ALL", "C");
        workshop.run(compile)
    };
    match fill {
        // A variable that was never set then fails every time, and not by luck.
        Fill::Garbage => {
            match compile(&[SANITIZED, FULL_CHECKS, &["-ftrivial-auto-var-init=pattern"]]) {
                Err(BuildError::Trouble(_)) => compile(&[SANITIZED, PLAIN_CHECKS]),
                result => result,
            }
        }
        Fill::Zeros => compile(&[SANITIZED, FULL_CHECKS, &["-ftrivial-auto-var-init=zero"]]),
        Fill::Leftovers => compile(&[&["-O0"]]),
    }?;
    let heap = if fill == Fill::Zeros { 0 } else { 0xBE };
    let mut run = Command::new(workshop.executable());
    run.env(
        "ASAN_OPTIONS",
        format!("{SANITIZER_OPTIONS}:malloc_fill_byte={heap}"),
    );
    // Linking a function at its first call would overwrite what the first board left on the stack.
    run.env("LD_BIND_NOW", "1");
    Ok(run)
}

/// A bracket that is left open takes in the rest of the driver, and the compiler blames that.
pub fn blame_open_bracket(error: BuildError, file: &str, source: &str) -> BuildError {
    match (&error, open_bracket(source)) {
        (BuildError::Rejected(output), Some(at)) if drivers_error(output).is_some() => {
            let line = source[..=at].lines().count();
            BuildError::Rejected(format!(
                "{file}:{line}: error: this bracket, or one inside it, is never closed"
            ))
        }
        _ => error,
    }
}

/// The first error, if it is in the driver.
fn drivers_error(output: &str) -> Option<&str> {
    let first = output.lines().find(|line| line.contains(": error: "));
    first.filter(|line| !line.starts_with("solution."))
}

/// Keeps a sanitizer's headline and the user's frames, and drops its maps of memory.
pub fn tidy(output: &str) -> String {
    // A driver's assertion says what is wrong with the function, and all after it is noise.
    let assertion = drivers_error(output).and_then(|line| line.split_once("assertion failed: "));
    if let Some((_, message)) = assertion {
        return message.trim_matches('"').to_owned();
    }
    let (before, report) = output
        .split_once("ERROR: AddressSanitizer: ")
        .unwrap_or((output, ""));
    // A failed check in C++'s library says what is wrong between two dumps of template arguments.
    let before = match before.split_once("\nError: ") {
        Some((_, error)) if before.contains("In function:") => {
            error.split("\nObjects involved").next().unwrap_or(error)
        }
        _ => before,
    };
    let mut text = lines_without(&before.replace("std::__debug::", "std::"), |line| {
        let noise = ["==", "AddressSanitizer", "In file included from driver"];
        noise.iter().any(|start| line.starts_with(start))
    });
    let mut lines = report.lines().take_while(|line| !line.is_empty());
    if let Some(headline) = lines.next().and_then(|line| line.split(" on ").next()) {
        text += &format!("AddressSanitizer: {headline}\n");
    }
    for frame in lines.filter(|line| line.contains("solution.c")).take(5) {
        text += &format!("{frame}\n");
    }
    text
}
