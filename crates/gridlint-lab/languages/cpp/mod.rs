use std::process::Command;

use super::{Language, lines_without};
use crate::judge::workshop::{BuildError, Workshop};

pub const LANGUAGE: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    version: ("g++", "--version"),
    install: "run `apt install g++`, or see https://gcc.gnu.org/install/binaries.html",
    solutions: &[("bitmask.cpp", include_str!("bitmask.cpp"))],
    build,
    shows_stack: true,
    tidy,
    caveat: |_| None,
};

/// The library's own bounds checks see what no sanitizer does, such as an overrun `vector<bool>`.
const OPTIONS: &[&str] = &[
    "-std=gnu++2a",
    "-O1",
    "-g1",
    "-w",
    "-D_GLIBCXX_DEBUG",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
    "-fsanitize=undefined",
];

/// These catch the rest, and name the line. Not every toolchain has them.
const FULL_CHECKS: &[&str] = &[
    "-fsanitize=address",
    "-fno-sanitize-recover=all",
    // A variable that was never set then fails every time, and not by luck.
    "-ftrivial-auto-var-init=pattern",
    // Older sanitizers crash at random where Linux loads programs at widely spread addresses.
    #[cfg(target_os = "linux")]
    "-no-pie",
];

/// This needs no library at run time.
const PLAIN_CHECKS: &[&str] = &["-fsanitize-undefined-trap-on-error"];

fn build(workshop: &Workshop, source: &str) -> Result<Command, BuildError> {
    workshop.write("solution.cpp", source)?;
    workshop.write("driver.cpp", include_str!("driver.cpp"))?;
    let compile = |checks: &[&str], namespace: &str| {
        let mut compile = workshop.command("g++");
        compile.args(OPTIONS).args(checks).arg(namespace);
        compile
            .args(["driver.cpp", "-o"])
            .arg(workshop.executable());
        workshop.run(compile)
    };
    let compile_with = |checks| match compile(checks, "-DGRIDLINT_USING_STD") {
        // A whole program may have a `count` or an `array` of its own, and no `using namespace std`.
        Err(BuildError::Rejected(errors)) if errors.contains("ambiguous") => {
            compile(checks, "-UGRIDLINT_USING_STD").or(Err(BuildError::Rejected(errors)))
        }
        result => result,
    };
    match compile_with(FULL_CHECKS) {
        Err(BuildError::Trouble(_)) => compile_with(PLAIN_CHECKS),
        result => result,
    }?;
    let mut run = Command::new(workshop.executable());
    run.env(
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:stack_trace_format='    at %S'",
    );
    Ok(run)
}

/// Keeps a sanitizer's headline and the user's frames, and drops its maps of memory.
fn tidy(output: &str) -> String {
    let (before, report) = output
        .split_once("ERROR: AddressSanitizer: ")
        .unwrap_or((output, ""));
    // A failed library check says what is wrong between two dumps of template arguments.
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
    for frame in lines.filter(|line| line.contains("solution.cpp")).take(5) {
        text += &format!("{frame}\n");
    }
    text
}
