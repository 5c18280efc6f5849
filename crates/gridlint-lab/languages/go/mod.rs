use std::env;
use std::process::Command;

use super::compilers::lines_without;
use super::signatures::Grammar;
use super::syntax::{blank_out, top_level_tokens};
use crate::judge::language::{Built, Call, Language, Need, Needed};
use crate::judge::workshop::{BuildError, Toolchain, Workshop};

pub const LANGUAGE: Language = Language {
    name: "Go",
    extensions: &["go"],
    function: GRAMMAR.leetcode,
    toolchain: Toolchain {
        name: "Go",
        version: ("go", "version"),
        on_leetcode: "1.23",
        install: "run `apt install golang-go`, or see https://go.dev/dl",
        upgrade: "get a newer one from https://go.dev/dl",
    },
    runs_as: None,
    is_optional: false,
    solutions: &[("bitmask.go", include_str!("bitmask.go"))],
    build,
    unset_memory: None,
    shows_stack: true,
    tidy,
    caveat: |_| None,
    needs: &[
        Need {
            signs: &["package github.com/emirpasic/gods"],
            of: Needed::Library(
                "the gods module",
                "the judge fetches nothing, so keep to the standard library, or build it yourself and use --command",
            ),
        },
        Need {
            signs: &["package iter is not in"],
            of: Needed::Version("1.23"),
        },
        Need {
            signs: &[
                "cannot range over 3",
                "cannot range over 9",
                "cannot range over 81",
                "cannot range over len(",
            ],
            of: Needed::Version("1.22"),
        },
        Need {
            signs: &[
                "undefined: clear",
                "undefined: max",
                "undefined: min",
                "package cmp is not in",
                "package maps is not in",
                "package slices is not in",
            ],
            of: Needed::Version("1.21"),
        },
    ],
};

const GRAMMAR: Grammar = Grammar {
    keyword: Some("func"),
    leetcode: "isValidSudoku",
    parameters: 1,
};

/// The packages that a solution may use without importing them, as on LeetCode.
const IMPLICIT_PACKAGES: &str = "bufio bytes cmp container/heap container/list container/ring \
    errors fmt io iter log maps math math/big math/bits math/cmplx math/rand os reflect regexp runtime \
    slices sort strconv strings sync sync/atomic time unicode unicode/utf8 unsafe";

fn build(workshop: &Workshop, source: &str) -> Built {
    let signature = GRAMMAR.solution_in(source)?;
    let entry = match signature.parameters {
        Some(_) => signature.function.name(),
        None => "func(board [][]byte) bool { return isValidSudoku(board) }",
    };
    // The driver is in another package.
    workshop.write(
        "glue.go",
        format!("package solution\nvar GridlintCheck interface{{}} = {entry}\n"),
    )?;
    workshop.write("driver/driver.go", include_str!("driver.go"))?;
    // This gives the module the newest version of the language that the toolchain has.
    workshop.run(go(workshop, &["mod", "init", "solution"]))?;

    let source = unpackaged(source);
    let compile = |imports: &str| {
        workshop.write(
            "solution.go",
            format!(
                "package solution\n//line glue.go:1\n{imports}//line solution.go:1:1\n{source}"
            ),
        )?;
        let mut compile = go(workshop, &["build", "-buildvcs=false", "-gcflags=-e", "-o"]);
        compile.arg(workshop.executable()).arg("./driver");
        workshop.run(compile)
    };
    // An unused import is an error, and only the compiler knows a package from a variable of the
    // same name. So it is asked which are missing.
    match compile("") {
        Err(BuildError::Rejected(errors)) => compile(&missing_imports(&errors)),
        result => result,
    }?;
    Ok((
        Command::new(workshop.executable()),
        Call::Linked(signature.function),
    ))
}

/// The `go` command, kept from the network and from the user's own modules.
fn go(workshop: &Workshop, arguments: &[&str]) -> Command {
    let mut go = workshop.command("go");
    go.args(arguments).envs([
        ("GO111MODULE", "on"),
        ("GOFLAGS", ""),
        ("GOPROXY", "off"),
        ("GOTOOLCHAIN", "local"),
        ("GOWORK", "off"),
    ]);
    // Go will not build without a cache, and keeps it in the home folder.
    if ["GOCACHE", "HOME", "LOCALAPPDATA"]
        .iter()
        .all(|name| env::var_os(name).is_none())
    {
        go.env("GOCACHE", workshop.path("tmp/cache"));
    }
    go
}

/// Drops the package line. In a package other than `main`, a function `main` is like any other.
fn unpackaged(source: &str) -> String {
    // A build constraint is an error anywhere but above the package line.
    let mut result = source.replace("//go:build", "//        ");
    if let [keyword, name, rest @ ..] = &top_level_tokens(source)[..]
        && &source[keyword.clone()] == "package"
    {
        let semicolon = rest.first().filter(|&token| &source[token.clone()] == ";");
        blank_out(&mut result, keyword.start..semicolon.unwrap_or(name).end);
    }
    result
}

fn missing_imports(errors: &str) -> String {
    let undefined: Vec<&str> = errors
        .lines()
        .filter_map(|line| Some(line.split_once("undefined: ")?.1))
        .collect();
    let is_missing = |path: &&str| {
        path.rsplit('/')
            .next()
            .is_some_and(|name| undefined.contains(&name))
    };
    let missing = IMPLICIT_PACKAGES.split_whitespace().filter(is_missing);
    missing.map(|path| format!("import \"{path}\"\n")).collect()
}

/// Keeps the first few of a panic's frames that are the user's.
fn tidy(output: &str) -> String {
    let (message, stack) = output.split_once("\ngoroutine ").unwrap_or((output, ""));
    let message = message.split("\nruntime stack:").next().unwrap_or(message);
    let frames = stack
        .lines()
        .filter(|line| line.contains("solution.go:"))
        .take(5);
    let places = frames.map(|frame| {
        format!(
            "    at {}\n",
            frame.trim().split(" +0x").next().unwrap_or(frame)
        )
    });
    let message = lines_without(message, |line| line.starts_with("# solution"));
    message.replace("./solution.go", "solution.go") + &places.collect::<String>()
}
