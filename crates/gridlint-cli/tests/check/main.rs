//! `gridlint check`, through the binary.

mod inputs;
mod outputs;
mod solutions;
#[cfg(unix)]
mod system;

use std::path::Path;

use serde_json::Value;
use snapbox::cmd::{Command, OutputAssert};

const VALID: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const CLASHING: &str =
    "83..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const GRIDLINT: &str = env!("CARGO_BIN_EXE_gridlint");

fn check(args: &[&str]) -> Command {
    Command::new(GRIDLINT)
        .arg("check")
        .args(args)
        .env_remove("GRIDLINT_KERNEL")
}

/// In a folder that holds these files.
fn check_files(files: &[(&str, &str)], args: &[&str]) -> OutputAssert {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(Path::new(name)), text).unwrap();
    }
    check(args).current_dir(folder.path()).assert()
}

fn stdout(run: &OutputAssert) -> &str {
    str::from_utf8(&run.get_output().stdout).unwrap()
}

fn records(run: &OutputAssert) -> Vec<Value> {
    stdout(run)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn generate(args: &[&str]) -> String {
    stdout(
        &Command::new(GRIDLINT)
            .arg("generate")
            .args(args)
            .assert()
            .success(),
    )
    .to_owned()
}
