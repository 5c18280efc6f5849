//! `gridlint trace`, through the real binary.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};
use snapbox::cmd::{Command, OutputAssert};

const BINARY: &str = env!("CARGO_BIN_EXE_gridlint");
const VALID: &str = "1234341221434321";
const INVALID: &str = "12...1..3...3...";

fn trace(args: &[&str]) -> Command {
    let command = Command::new(BINARY).arg("trace").args(args);
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR")
}

fn stdout(run: &OutputAssert) -> &str {
    str::from_utf8(&run.get_output().stdout).unwrap()
}

fn records(run: &OutputAssert) -> Vec<Value> {
    let lines = stdout(run).lines();
    lines.map(|l| serde_json::from_str(l).unwrap()).collect()
}

#[test]
fn the_terminal_gets_a_line_a_step_and_then_the_board() {
    let expected = "\
step  cell    digit    row       column    box
                bit    43210     43210     43210
   1  start: every mask is 0
   2  r1c1        1  1 00000   1 00000   1 00000   new: set bit 1
   3  r1c2        2  1 00010   2 00000   1 00010   new: set bit 2
   4  r2c2        1  2 00000   2 00100   1 00110   already in box 1

invalid: 1 appears twice in box 1 (r1c1, r2c2)
  --> <argument>
     1  2   3  4
   ┌──────┬──────┐
 1 │[1] 2 │ .  . │
 2 │ . [1]│ .  . │
   ├──────┼──────┤
 3 │ 3  . │ .  . │
 4 │ 3  . │ .  . │
   └──────┴──────┘
never reached: 3 appears twice in column 1 (r3c1, r4c1) and twice in box 3 (r3c1, r4c1)
";
    let run = trace(&[INVALID]).assert().success().stderr_eq("");
    assert_eq!(stdout(&run), expected);
}

#[test]
fn a_valid_board_is_scanned_to_its_last_cell() {
    let run = trace(&[VALID]).assert().success();
    let ending = "  17  r4c4        1  4 11100   4 11100   4 11100   new: set bit 1\n\nvalid: ";
    assert!(stdout(&run).contains(ending), "{}", stdout(&run));
    assert!(!stdout(&run).contains("never reached"));
}

#[test]
fn the_largest_board_has_a_bit_for_every_letter() {
    let board = format!("P{}P", ".".repeat(623));
    let run = trace(&[&board]).assert().success();
    assert!(stdout(&run).contains("PONMLKJIHGFEDCBA9876543210"));
    assert!(stdout(&run).contains("r25c25      P 25 0"));

    let run = trace(&[&board, "--output", "json"]).assert().success();
    assert_eq!(records(&run)[0]["frames"][2]["boxes"][24], 1 << 25);
}

#[test]
fn colour_is_for_the_human_output_alone() {
    for (output, coloured) in [("human", true), ("json", false), ("html", false)] {
        let command = trace(&[INVALID, "--output", output]).env("CLICOLOR_FORCE", "1");
        assert_eq!(stdout(&command.assert()).contains('\x1b'), coloured);
    }
}

/// The controlling side of a new pseudo-terminal is a terminal too, and takes no `unsafe` to open.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_with_no_input_gets_the_example() {
    let output = std::process::Command::new(BINARY)
        .args(["trace", "--output", "json"])
        .stdin(fs::File::open("/dev/ptmx").unwrap())
        .output();
    let run = OutputAssert::new(output.unwrap()).success();
    let run = run.stderr_eq("note: this is an example; [..]\n");

    let frames = &records(&run)[0]["frames"];
    assert_eq!(frames.as_array().unwrap().len(), 10);
    assert_eq!(
        frames[9]["conflict"],
        json!({"unit": "box", "index": 1, "digit": 8, "cells": ["r1c1", "r3c3"]})
    );
}

#[test]
fn an_empty_pipe_is_an_error_and_never_the_example() {
    let run = trace(&[]).stdin("\n").assert().code(2).stdout_eq("");
    run.stderr_eq("error: [..]no board[..]\n");
}

#[test]
fn json_has_an_object_a_board_in_input_order() {
    let command = trace(&["-", "--output", "json"]).stdin(format!("{VALID}\r\n\r\n{INVALID}"));
    let run = command.assert().success().stderr_eq("");
    let summary = |r: &Value| json!([r["board"], r["valid"], r["frames"].as_array().map(Vec::len)]);
    assert_eq!(
        records(&run).iter().map(summary).collect::<Vec<_>>(),
        [json!([VALID, true, 17]), json!([INVALID, false, 4])]
    );
}

#[test]
fn boards_past_the_limit_are_owned_up_to() {
    let note = "note: traced the first 50 boards only; the input has more\n";
    for (count, note) in [(50, ""), (51, note)] {
        let command = trace(&["--output", "json"]).stdin(format!("{VALID}\n").repeat(count));
        let run = command.assert().success().stderr_eq(note);
        assert_eq!(records(&run).len(), 50);
    }
}

#[test]
fn a_malformed_board_is_located_and_nothing_is_traced() {
    let command = trace(&[]).stdin(format!("{VALID}\n{}\n", &VALID[1..]));
    let run = command.assert().code(2).stdout_eq("");
    run.stderr_eq("error: [..]:2[..]15 cells[..]\n");
}

#[test]
fn input_that_is_no_board_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("binary"), [0xff, 0x00, 0x9c]).unwrap();
    fs::write(folder.path().join("long"), vec![b'1'; 17 << 20]).unwrap();
    for input in ["binary", "long", "missing.txt", ".", "", "1234341221434329"] {
        let run = trace(&[input]).current_dir(folder.path()).assert();
        run.code(2).stdout_eq("").stderr_eq("error: [..]\n");
    }
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let name = "\x1b[2J<img>";
    fs::write(folder.path().join(name), VALID).unwrap();
    let run = |output| {
        let command = trace(&[name, "--output", output]).current_dir(folder.path());
        command.assert().success()
    };
    assert!(stdout(&run("human")).contains(r"--> \u{1b}[2J<img>:1"));
    assert!(stdout(&run("html")).contains(r#""\u001b[2J\u003cimg>:1""#));
}

#[test]
fn the_page_is_one_file() {
    let run = trace(&[INVALID, "--output", "html"]).assert().success();
    let page = stdout(&run);
    assert!(page.starts_with("<!doctype html>") && page.ends_with("</html>\n"));
    for outside in ["://", " src=", "url(", "\nimport ", "<!-- "] {
        assert!(!page.contains(outside), "{outside}");
    }
}

/// The exit status and standard error of a run whose standard output is `sink`.
fn written_to(sink: impl Into<Stdio>) -> OutputAssert {
    let mut command = std::process::Command::new(BINARY);
    OutputAssert::new(
        command
            .args(["trace", VALID])
            .stdout(sink)
            .output()
            .unwrap(),
    )
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    written_to(writer).code(2).stderr_eq("");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let run = written_to(fs::File::create("/dev/full").unwrap());
    run.code(2)
        .stderr_eq("error: cannot write the trace: [..]\n");
}

#[test]
fn a_board_keeps_its_own_symbols() {
    let board = format!("{:.<256}", "0123456789ABCDE0");
    let run = trace(&[&board, "--symbols", "0-F"]).assert().success();
    for line in [
        "bit    FEDCBA9876543210-",
        "   2  r1c1        0  1 ",
        "invalid: 0 appears twice in row 1 (r1c1, r1c16)",
        "│[0] 1  2  3 │",
    ] {
        assert!(stdout(&run).contains(line), "{line}\n{}", stdout(&run));
    }
}
