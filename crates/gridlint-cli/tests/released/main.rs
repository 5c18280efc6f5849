//! What programs may rely on: flags, JSON keys, exit statuses and seeded boards.
//!
//! `flags.txt` and `runs.txt` were written by released builds. Add to them, and never change a line
//! of theirs or a file in `inputs`. A key that a run does not show is not pinned by it.

use std::fs;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridlint"));
    command
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .args(args.split(' '))
        .stdin(Stdio::null());
    command
}

fn gridlint(args: &str) -> Output {
    command(args).output().unwrap()
}

/// Whether `now` has all that `released` had. Objects may gain keys, and sentences may be reworded.
fn keeps(now: &Value, released: &Value, may_vary: &[&str]) -> bool {
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => released.iter().all(|(key, old)| {
            now.get(key)
                .is_some_and(|new| match may_vary.contains(&&**key) {
                    true => std::mem::discriminant(new) == std::mem::discriminant(old),
                    false => keeps(new, old, may_vary),
                })
        }),
        (Value::Array(now), Value::Array(released)) => {
            now.len() == released.len()
                && (now.iter().zip(released)).all(|(new, old)| keeps(new, old, may_vary))
        }
        _ => now == released,
    }
}

#[test]
fn every_flag_keeps_its_values_and_its_default() {
    for line in include_str!("flags.txt").lines() {
        let words: Vec<&str> = line.split(' ').collect();
        let help = String::from_utf8(gridlint(&format!("{} -h", words[0])).stdout).unwrap();
        let mut entries = help.split("\n  ");
        let entry = entries.find(|entry| entry.split_whitespace().next() == Some(words[1]));
        let entry = entry.unwrap_or_else(|| panic!("{line} is gone"));
        let listed = entry.split("possible values: ").nth(1).unwrap_or_default();
        for word in &words[2..] {
            let is_kept = match word.strip_prefix("default:") {
                Some(value) => entry.contains(&format!("[default: {value}]")),
                None => listed.split([',', ' ', ']']).any(|value| value == *word),
            };
            assert!(is_kept, "{line}: {word} is gone from {entry}");
        }
    }
}

#[test]
fn every_run_keeps_its_output_and_its_exit_status() {
    for run in include_str!("runs.txt").split("$ ").skip(1) {
        let mut lines = run.lines();
        let (args, status) = (lines.next().unwrap(), lines.next().unwrap());
        let output = gridlint(args);
        assert_eq!(
            format!("exit {}", output.status.code().unwrap()),
            status,
            "{args}"
        );
        let may_vary: &[&str] = match args.starts_with("judge") {
            true => &["message", "boards", "board"],
            false => &["message", "description", "kernel"],
        };
        let stdout = String::from_utf8(output.stdout).unwrap();
        assert_eq!(stdout.lines().count(), lines.clone().count(), "{args}");
        for (now, released) in stdout.lines().zip(lines) {
            let parsed = |line| serde_json::from_str::<Value>(line).unwrap();
            let is_kept = match released.starts_with('{') {
                true => keeps(&parsed(now), &parsed(released), may_vary),
                false => now == released,
            };
            assert!(is_kept, "{args}\n     now: {now}\nreleased: {released}");
        }
    }
}

#[test]
fn out_gets_the_records_that_would_be_printed() {
    let folder = tempfile::tempdir().unwrap();
    for args in [
        "check examples/boards.txt --keep valid",
        "audit examples/audit/test.csv --keep clean",
    ] {
        let out = folder.path().join("kept");
        let written = command(args).arg("--out").arg(&out).output().unwrap();
        assert_eq!(written.status.code(), Some(1), "{args}");
        assert_eq!(fs::read(out).unwrap(), gridlint(args).stdout, "{args}");
    }
}
