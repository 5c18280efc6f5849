//! The commands and examples in the docs do what the docs say.

use std::fs;
use std::path::{Path, PathBuf};

use snapbox::cmd::Command;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The text of each fenced block of this kind.
fn blocks(page: &Path, kind: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let starts = text
        .split(&format!("```{kind}\n"))
        .skip(1)
        .map(str::to_owned)
        .collect::<Vec<_>>();
    starts
        .iter()
        .map(|rest| rest[..rest.find("```").unwrap()].to_owned())
        .collect()
}

/// A command must succeed, unless an `echo $?` after its output shows another exit status.
fn output_and_status(shown: &str) -> (&str, i32) {
    match shown.split_once("$ echo $?\n") {
        Some((output, status)) => (output, status.trim_end().parse().unwrap()),
        None => (shown, 0),
    }
}

fn run_commands(is_chosen: fn(&str) -> bool) {
    let docs = fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let text: String = pages
        .chain([root().join("README.md")])
        .flat_map(|page| blocks(&page, "console"))
        .collect();
    let examples: Vec<&str> = text
        .split("$ gridlint ")
        .skip(1)
        .filter(|example| is_chosen(example))
        .collect();
    assert!(!examples.is_empty());
    for example in examples {
        let (args, shown) = example.split_once('\n').unwrap();
        let (output, status) = output_and_status(shown);
        let command = Command::new(env!("CARGO_BIN_EXE_gridlint")).current_dir(root());
        command
            .args(args.split(' '))
            .stderr_to_stdout()
            .assert()
            .code(status)
            .stdout_eq(output);
    }
}

#[test]
fn commands_print_and_exit_as_shown() {
    run_commands(|example| !example.starts_with("judge"));
}

#[test]
#[ignore = "needs python3"]
fn the_judge_prints_and_exits_as_shown() {
    run_commands(|example| example.starts_with("judge"));
}

#[test]
fn each_form_of_input_holds_the_same_board() {
    let examples = blocks(&root().join("docs/formats.md"), "text");
    assert!(examples.len() > 10);
    for example in examples {
        let command =
            Command::new(env!("CARGO_BIN_EXE_gridlint")).args(["check", "--output", "json"]);
        command
            .stdin(example)
            .assert()
            .success()
            .stdout_eq("{[..]\"board\":\"1.3..4.22......1\"}\n");
    }
}
