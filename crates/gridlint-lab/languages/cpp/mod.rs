use super::compilers::in_any_version;
use super::gcc;
use super::signatures::Grammar;
use crate::judge::language::{Built, Call, Fill, Language, Need, Needed, UnsetMemory};
use crate::judge::workshop::{BuildError, Toolchain, Workshop};

pub const LANGUAGE: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    function: "isValidSudoku",
    toolchain: Toolchain {
        name: "g++",
        version: ("g++", "--version"),
        on_leetcode: "14",
        install: "run `apt install g++`, or see https://gcc.gnu.org/install/binaries.html",
        upgrade: gcc::UPGRADE,
    },
    runs_as: None,
    is_optional: false,
    solutions: &[("bitmask.cpp", include_str!("bitmask.cpp"))],
    build: |workshop, source| build(workshop, source, Fill::Garbage),
    // Its plain warnings miss arrays, and its analyser does not know C++.
    unset_memory: Some(UnsetMemory {
        build,
        warnings: |_| String::new(),
    }),
    shows_stack: true,
    tidy: gcc::tidy,
    caveat: |_| None,
    needs: &[
        Need {
            signs: &[
                "'to' is not a member of 'std::ranges'",
                "expected identifier before 'this'",
                "print: No such file",
            ],
            of: Needed::Version("14"),
        },
        Need {
            signs: &[
                "'cartesian_product' is not a member",
                "'chunk' is not a member",
                "'enumerate' is not a member",
                "'stride' is not a member",
                "'zip' is not a member",
                "'contains' is not a member of 'std::ranges'",
                "'fold_left' is not a member",
                "'format' is not a member of 'std'",
                "'format' was not declared",
                "format: No such file",
            ],
            of: Needed::Version("13"),
        },
    ],
};

const GRAMMAR: Grammar = Grammar {
    keyword: None,
    leetcode: "Solution.isValidSudoku",
    parameters: 1,
};

/// The library's own bounds checks see what no sanitizer does, such as an overrun `vector<bool>`.
const LIBRARY_CHECKS: [&str; 2] = [
    "-D_GLIBCXX_DEBUG",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];

fn build(workshop: &Workshop, source: &str, fill: Fill) -> Built {
    let function = GRAMMAR.solution_in(source)?.function;
    workshop.write("solution.cpp", source)?;
    workshop.write("driver.cpp", include_str!("driver.cpp"))?;
    let entry = match function.path.contains('.') {
        true => format!("-DGRIDLINT_METHOD={}", function.name()),
        false => format!("-DGRIDLINT_FUNCTION={}", function.name()),
    };
    let strings = format!("-DGRIDLINT_STRINGS={}", function.takes_strings());
    let compile = |standard: &str, namespace: &str| {
        let options = [standard, namespace, &entry, &strings, "driver.cpp"];
        gcc::compile(
            workshop,
            "g++",
            &[&LIBRARY_CHECKS, &options[..]].concat(),
            fill,
        )
    };
    // C++23 and C++20, by the names that the first compilers to have them know.
    let run = in_any_version(["-std=gnu++2b", "-std=gnu++2a"], |standard| {
        match compile(standard, "-DGRIDLINT_USING_STD") {
            // A whole program may have a `count` or an `array` of its own, and no `using namespace std`.
            Err(BuildError::Rejected(errors)) if errors.contains("ambiguous") => {
                compile(standard, "-UGRIDLINT_USING_STD").or(Err(BuildError::Rejected(errors)))
            }
            result => result,
        }
    })
    .map_err(|error| gcc::blame_open_bracket(error, "solution.cpp", source))?;
    Ok((run, Call::Linked(function)))
}
