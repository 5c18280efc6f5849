use std::process::Command;

use super::compilers::lines_without;
use super::syntax::{blank_out, top_level_tokens};
use crate::judge::language::{Built, Call, Language, Need, Needed};
use crate::judge::workshop::{BuildError, Toolchain, Workshop};

pub const LANGUAGE: Language = Language {
    name: "Java",
    extensions: &["java"],
    function: "isValidSudoku",
    toolchain: Toolchain {
        name: "Java",
        version: ("javac", "-version"),
        on_leetcode: "21",
        install: "run `apt install default-jdk-headless`, or see https://adoptium.net",
        upgrade: "get a newer one from https://adoptium.net",
    },
    runs_as: None,
    is_optional: false,
    solutions: &[("bitmask.java", include_str!("bitmask.java"))],
    build,
    unset_memory: None,
    shows_stack: true,
    tidy,
    caveat: |_| None,
    needs: &[
        Need {
            signs: &[
                "'_' is a keyword",
                "method getFirst()",
                "method getLast()",
                "method removeLast()",
                "method reversed()",
                "method newHashSet(",
            ],
            of: Needed::Version("21"),
        },
        Need {
            signs: &["method toList()", "class record"],
            of: Needed::Version("16"),
        },
    ],
};

/// What LeetCode imports. It shares the first line with the user's code, to keep the numbering.
const IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
    import java.util.function.*; import java.util.regex.*; import java.util.stream.*; \
    import javafx.util.*; ";

/// A virtual machine that is killed would leave its performance data behind in `/tmp`.
const MACHINE_OPTIONS: [&str; 2] = ["-XX:-UsePerfData", "-XX:+UseSerialGC"];

fn build(workshop: &Workshop, source: &str) -> Built {
    workshop.write("solution.java", format!("{IMPORTS}{}", unpackaged(source)))?;
    workshop.write("driver.java", include_str!("driver.java"))?;
    workshop.write("javafx/util/Pair.java", include_str!("Pair.java"))?;
    let compile = |options: &[&str]| {
        let mut compile = workshop.command("javac");
        compile.args(MACHINE_OPTIONS.map(|option| format!("-J{option}")));
        compile.args(["-J-XX:TieredStopAtLevel=1", "-J-Duser.language=en"]);
        compile
            .args(["-encoding", "UTF-8", "-nowarn", "-d", "."])
            .args(options);
        compile.args(["solution.java", "driver.java", "javafx/util/Pair.java"]);
        workshop.run(compile).map(drop)
    };
    let mut run = Command::new("java");
    match compile(&[]) {
        // LeetCode turns preview features on.
        Err(BuildError::Rejected(errors)) if errors.contains("--enable-preview") => {
            let version = workshop.version(&LANGUAGE.toolchain).unwrap_or_default();
            let release = version.split('.').next().unwrap_or_default();
            run.arg("--enable-preview");
            compile(&["--enable-preview", "--release", release])
        }
        result => result,
    }?;
    run.args(MACHINE_OPTIONS)
        .args(["-Xmx1g", "-Xss16m", "-Djava.io.tmpdir=tmp"]);
    run.args(["-cp", ".", "gridlint.Driver"]);
    let types = "char[][], String[], List<String> or String[][]";
    Ok((run, Call::Typed(types)))
}

/// Drops the package line, and the `public` that ties a class to the name of its file.
fn unpackaged(source: &str) -> String {
    let mut result = source.to_owned();
    let mut package_start = None;
    for token in top_level_tokens(source) {
        match &source[token.clone()] {
            "public" => blank_out(&mut result, token),
            "package" => package_start = Some(token.start),
            ";" => {
                if let Some(start) = package_start.take() {
                    blank_out(&mut result, start..token.end);
                }
            }
            _ => {}
        }
    }
    result
}

fn tidy(output: &str) -> String {
    // An error on the first line quotes the imports too, and indents its caret to match.
    let output = output
        .replace(IMPORTS, "")
        .replace(&" ".repeat(IMPORTS.len()), "");
    lines_without(&output, |line| {
        line.starts_with("\tat ") && !line.contains("solution.java")
    })
}
