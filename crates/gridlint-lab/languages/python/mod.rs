use std::process::Command;

use crate::judge::language::{Built, Call, Language, Need, Needed};
use crate::judge::workshop::{Toolchain, Workshop};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub const LANGUAGE: Language = Language {
    name: "Python",
    extensions: &["py", "py3"],
    function: "isValidSudoku",
    toolchain: Toolchain {
        name: "Python",
        version: (PYTHON, "--version"),
        on_leetcode: "3.14",
        install: "run `apt install python3`, or see https://www.python.org/downloads",
        upgrade: "get a newer one from https://www.python.org/downloads",
    },
    runs_as: None,
    is_optional: false,
    solutions: &[
        ("bitmask.py", include_str!("bitmask.py")),
        ("hash_set.py", include_str!("hash_set.py")),
    ],
    build,
    unset_memory: None,
    shows_stack: true,
    tidy: str::to_owned,
    caveat,
    needs: &[
        Need {
            signs: &[
                "No module named 'sortedcontainers'",
                "name 'sortedcontainers' is not",
                "name 'SortedDict' is not",
                "name 'SortedList' is not",
                "name 'SortedSet' is not",
            ],
            of: Needed::Library("sortedcontainers", "run `pip install sortedcontainers`"),
        },
        Need {
            signs: &["No module named 'numpy'"],
            of: Needed::Library("NumPy", "run `pip install numpy`"),
        },
        Need {
            signs: &["'batched'", "'sumprod'", "f-string: unmatched"],
            of: Needed::Version("3.12"),
        },
        Need {
            signs: &["'bit_count'", "'pairwise'", "for |: 'type'"],
            of: Needed::Version("3.10"),
        },
    ],
};

fn build(workshop: &Workshop, source: &str) -> Built {
    workshop.write("solution.py", source)?;
    workshop.write("driver.py", include_str!("driver.py"))?;
    workshop.write("load.py", include_str!("load.py"))?;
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
    Ok((run, Call::Untyped))
}

/// LeetCode has Python 2 as well, and its template for that derives from `object`.
fn caveat(source: &str) -> Option<&'static str> {
    const SIGNS: [&str; 5] = [
        "Solution(object)",
        "xrange(",
        ".has_key(",
        ".iteritems(",
        ".itervalues(",
    ];
    let is_print_statement = |line: &str| {
        let rest = line.trim_start().strip_prefix("print ");
        rest.is_some_and(|rest| !rest.trim_start().starts_with(['(', '=']))
    };
    let is_old =
        SIGNS.iter().any(|sign| source.contains(sign)) || source.lines().any(is_print_statement);
    is_old.then_some(
        "this runs as Python 3, but looks like Python 2; if it is, write // for /, print(…), \
         `in` for has_key, items() for iteritems(), and list(…) around filter, map, range and zip",
    )
}
