use super::javascript;
use crate::judge::language::{Built, Call, Language, Need, Needed};
use crate::judge::workshop::{Toolchain, Workshop};

/// On Windows, npm installs a script and not a program.
const TSC: &str = if cfg!(windows) { "tsc.cmd" } else { "tsc" };

pub const LANGUAGE: Language = Language {
    name: "TypeScript",
    extensions: &["ts", "mts", "cts"],
    toolchain: Toolchain {
        name: "TypeScript",
        version: (TSC, "--version"),
        on_leetcode: "5.7",
        install: "run `npm install -g typescript`, with Node.js from https://nodejs.org/download",
        upgrade: "run `npm install -g typescript`",
    },
    runs_as: Some(&javascript::LANGUAGE),
    is_optional: true,
    solutions: &[("bitmask.ts", include_str!("bitmask.ts"))],
    build,
    needs: &[
        Need {
            signs: &[
                "Property 'union' does not",
                "Property 'intersection' does not",
            ],
            of: Needed::Version("5.5"),
        },
        Need {
            signs: &["Property 'groupBy' does not"],
            of: Needed::Version("5.4"),
        },
        Need {
            signs: &[
                "Property 'toReversed' does not",
                "Property 'toSorted' does not",
            ],
            of: Needed::Version("5.2"),
        },
    ],
    ..javascript::LANGUAGE
};

fn build(workshop: &Workshop, source: &str) -> Built {
    // As a module, it may declare for itself what is ambient.
    workshop.write("solution.ts", format!("{source}\nexport {{}};\n"))?;
    workshop.write("ambient.d.ts", include_str!("ambient.d.ts"))?;
    workshop.write("tsconfig.json", include_str!("options.json"))?;
    workshop.write("lines.cjs", include_str!("lines.cjs"))?;
    let mut compile = workshop.command(TSC);
    compile.args(["--project", ".", "--pretty", "false"]);
    workshop.run(compile)?;
    let run = javascript::driver(workshop, &["--require", "./lines.cjs"])?;
    Ok((run, Call::Untyped))
}
