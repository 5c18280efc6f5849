use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;

use super::compilers::lines_without;
use crate::judge::Error;
use crate::judge::language::{Built, Call, Language, Need, Needed};
use crate::judge::workshop::{BuildError, Toolchain, Workshop};

const INSTALL: &str = "run `conda install -c conda-forge dotnet-sdk`, or see https://dot.net";

pub const LANGUAGE: Language = Language {
    name: "C#",
    extensions: &["cs"],
    function: "IsValidSudoku",
    toolchain: Toolchain {
        name: ".NET SDK",
        version: ("dotnet", "--list-sdks"),
        on_leetcode: "9",
        install: INSTALL,
        upgrade: INSTALL,
    },
    runs_as: None,
    is_optional: true,
    solutions: &[("bitmask.cs", include_str!("bitmask.cs"))],
    build,
    unset_memory: None,
    shows_stack: false,
    tidy: |output| {
        lines_without(output, |line| {
            line.starts_with("   at ") && !line.contains("solution.cs")
        })
    },
    caveat: |_| None,
    needs: &[Need {
        signs: &[
            "is currently in Preview",
            "definition for 'CountBy'",
            "definition for 'Index'",
        ],
        of: Needed::Version("9"),
    }],
};

const RUNTIME: &str = "Microsoft.NETCore.App";

/// Without these, .NET needs a Unicode library, and leaves sockets behind when it is killed.
const SETTINGS: [(&str, &str); 2] = [
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ("DOTNET_EnableDiagnostics", "0"),
];

/// Calls the compiler itself. `dotnet build` is slower, may go to the network, and leaves servers running.
fn build(workshop: &Workshop, source: &str) -> Built {
    workshop.write("solution.cs", source)?;
    workshop.write("usings.cs", include_str!("usings.cs"))?;
    workshop.write("driver.cs", include_str!("driver.cs"))?;
    let sdk = newest(workshop, "--list-sdks", "")?;
    let runtime = newest(workshop, "--list-runtimes", RUNTIME)?;
    workshop.write("references.rsp", references(&runtime)?)?;
    let mut compile = workshop.command("dotnet");
    compile
        .envs(SETTINGS)
        .arg(sdk.join("Roslyn/bincore/csc.dll"));
    compile.args([
        "-nologo",
        "-warn:0",
        "-unsafe",
        "-debug:embedded",
        "-langversion:latest",
    ]);
    compile.args([
        "-main:Gridlint.Driver",
        "-out:program.dll",
        "@references.rsp",
    ]);
    compile.args(["solution.cs", "usings.cs", "driver.cs"]);
    workshop.run(compile)?;

    let version = runtime.file_name().unwrap_or_default().to_string_lossy();
    let options = json!({"runtimeOptions": {"framework": {"name": RUNTIME, "version": version}}});
    workshop.write("program.runtimeconfig.json", options.to_string())?;
    let mut run = Command::new("dotnet");
    run.envs(SETTINGS).arg("program.dll");
    let types = "char[][], char[,], string[] or List<string>";
    Ok((run, Call::Typed(types)))
}

/// The folder of the last version that `dotnet` lists, in a line such as `NAME VERSION [FOLDER]`.
fn newest(workshop: &Workshop, list: &str, name: &str) -> Result<PathBuf, BuildError> {
    let mut command = workshop.command("dotnet");
    command.arg(list);
    let folder = |line: &str| {
        let (version, folder) = line.strip_prefix(name)?.trim().split_once(" [")?;
        Some(Path::new(folder.strip_suffix(']')?).join(version))
    };
    let missing = || Error::MissingToolchain {
        program: "the .NET SDK".to_owned(),
        advice: INSTALL,
    };
    Ok(workshop
        .run(command)?
        .lines()
        .rev()
        .find_map(folder)
        .ok_or_else(missing)?)
}

/// The compiler's options for the whole standard library.
fn references(runtime: &Path) -> Result<String, Error> {
    let mut options = String::new();
    for file in fs::read_dir(runtime)? {
        let path = file?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with("System.") && name.ends_with(".dll") && !name.contains(".Native.") {
            options += &format!("-reference:\"{}\"\n", path.display());
        }
    }
    Ok(options)
}
