use std::process::Command;

use super::compilers::lines_without;
use crate::judge::Error;
use crate::judge::language::{Built, Call, Language, Need, Needed};
use crate::judge::workshop::{Toolchain, Workshop};

pub const LANGUAGE: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    function: "isValidSudoku",
    toolchain: Toolchain {
        name: "Node.js",
        version: ("node", "--version"),
        on_leetcode: "22",
        install: "run `apt install nodejs`, or see https://nodejs.org/download",
        upgrade: "get a newer one from https://nodejs.org/download",
    },
    runs_as: None,
    is_optional: false,
    solutions: &[("bitmask.js", include_str!("bitmask.js"))],
    build,
    unset_memory: None,
    shows_stack: false,
    tidy,
    caveat: |_| None,
    needs: &[
        Need {
            signs: &[
                "ReferenceError: _ is not defined",
                "find module 'lodash",
                "find package 'lodash",
            ],
            of: Needed::Library(
                "lodash",
                "run `npm install lodash` in the solution's folder",
            ),
        },
        Need {
            signs: &[
                "ReferenceError: Deque is not",
                "ReferenceError: Queue is not",
                "PriorityQueue is not defined",
                "'@datastructures-js/",
            ],
            of: Needed::Library(
                "datastructures-js",
                "run `npm install @datastructures-js/queue`, or deque or priority-queue, in the solution's folder",
            ),
        },
        Need {
            signs: &[
                ".difference is not a function",
                ".intersection is not a function",
                ".isDisjointFrom is not a function",
                ".isSubsetOf is not a function",
                ".union is not a function",
                "Iterator is not defined",
                ".keys(...).every is not a function",
                ".values(...).every is not a function",
                ".values(...).some is not a function",
            ],
            of: Needed::Version("22"),
        },
        Need {
            signs: &[
                "Object.groupBy is not a function",
                "Map.groupBy is not a function",
            ],
            of: Needed::Version("21"),
        },
        Need {
            signs: &[
                ".toReversed is not a function",
                ".toSorted is not a function",
            ],
            of: Needed::Version("20"),
        },
    ],
};

fn build(workshop: &Workshop, source: &str) -> Built {
    workshop.write("solution.js", source)?;
    Ok((driver(workshop, &[])?, Call::Untyped))
}

/// The command that runs `solution.js`, with these options for Node.
pub fn driver(workshop: &Workshop, options: &[&str]) -> Result<Command, Error> {
    workshop.write("driver.cjs", include_str!("driver.cjs"))?;
    workshop.write("load.cjs", include_str!("load.cjs"))?;
    let mut run = Command::new("node");
    run.arg("--harmony").args(options).arg("driver.cjs");
    run.env("GRIDLINT_ORIGIN", workshop.origin()?);
    Ok(run)
}

fn tidy(output: &str) -> String {
    let output = output
        .replace("solution.mjs", "solution.js")
        .replace("file://", "");
    lines_without(&output, |line| {
        line.starts_with("    at ") && !line.contains("solution.")
    })
}
