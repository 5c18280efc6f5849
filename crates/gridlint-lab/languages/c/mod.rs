use super::compilers::lines_without;
use super::gcc;
use super::signatures::Grammar;
use crate::judge::language::{Built, Call, Fill, Language, Need, Needed, UnsetMemory};
use crate::judge::workshop::{BuildError, Toolchain, Workshop};

pub const LANGUAGE: Language = Language {
    name: "C",
    extensions: &["c"],
    function: GRAMMAR.leetcode,
    toolchain: Toolchain {
        name: "gcc",
        version: ("gcc", "--version"),
        // LeetCode has 14, but asks it for nothing newer than C11.
        on_leetcode: "4.9",
        install: "run `apt install gcc`, or see https://gcc.gnu.org/install/binaries.html",
        upgrade: gcc::UPGRADE,
    },
    runs_as: None,
    is_optional: true,
    solutions: &[("bitmask.c", include_str!("bitmask.c"))],
    build: |workshop, source| build(workshop, source, Fill::Garbage),
    unset_memory: Some(UnsetMemory { build, warnings }),
    shows_stack: true,
    tidy: gcc::tidy,
    caveat: |_| None,
    needs: &[Need {
        signs: &[
            "type name 'UT_hash_handle'",
            "uthash.h: No such file",
            "'uthash.h' file not found",
        ],
        of: Needed::Library("uthash", "run `apt install uthash-dev`"),
    }],
};

const GRAMMAR: Grammar = Grammar {
    keyword: None,
    leetcode: "isValidSudoku",
    parameters: 3,
};

fn build(workshop: &Workshop, source: &str, fill: Fill) -> Built {
    let signature = GRAMMAR.solution_in(source)?;
    let function = signature.function;
    let parameters = signature.parameters.unwrap_or(GRAMMAR.parameters);
    workshop.write("solution.c", source)?;
    workshop.write("prelude.h", include_str!("prelude.h"))?;
    workshop.write("driver.c", include_str!("driver.c"))?;
    let arguments = [
        "-std=gnu11",
        &format!("-DGRIDLINT_FUNCTION={}", function.name()),
        &format!("-DGRIDLINT_PARAMETERS={parameters}"),
        &format!("-DGRIDLINT_STRINGS={}", function.takes_strings()),
        "driver.c",
        "-lm",
    ];
    let run = gcc::compile(workshop, "gcc", &arguments, fill)
        .map_err(|error| gcc::blame_open_bracket(error, "solution.c", source))?;
    require_returns(workshop)?;
    Ok((run, Call::Linked(function)))
}

/// Only the analyser follows a value into an array.
fn warnings(workshop: &Workshop) -> String {
    let mut compile = workshop.command("gcc");
    compile.args(["-std=gnu11", "-fanalyzer", "-fdiagnostics-path-format=none"]);
    compile.args(["-include", "prelude.h", "-c", "solution.c"]);
    compile.env("LC_ALL", "C");
    let output = workshop.run(compile).unwrap_or_default();
    lines_without(&output, |line| !line.contains("uninitialized-value]"))
}

/// A function that ends with no `return` may answer rightly by luck, and no sanitizer sees it in C.
/// The driver's build cannot tell, since it renames `main`, which needs none.
fn require_returns(workshop: &Workshop) -> Result<(), BuildError> {
    let mut compile = workshop.command("gcc");
    compile.args(["-std=gnu11", "-Werror=return-type", "-Wfatal-errors"]);
    compile.args(["-include", "prelude.h", "-c", "solution.c"]);
    compile.env("LC_ALL", "C");
    match workshop.run(compile) {
        Err(BuildError::Rejected(output)) => {
            let missing = lines_without(&output, |line| !line.contains("return-type]"));
            match missing.is_empty() {
                true => Ok(()),
                false => Err(BuildError::Rejected(missing)),
            }
        }
        result => result.map(drop),
    }
}
