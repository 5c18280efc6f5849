use gridlint::{Board, Checker, Kernel, Requirement, oracle};
use serde_json::json;

use crate::{CLASHING, SOLVED, VALID, check, check_files, generate, records, stdout};

#[test]
fn the_fixed_cases() {
    let lab = concat!(env!("CARGO_MANIFEST_DIR"), "/../gridlint-lab");
    let file = |name| std::fs::read_to_string(format!("{lab}/{name}")).unwrap();
    let run = check(&["--output", "bool"])
        .stdin(file("cases.jsonl"))
        .assert();
    run.code(1).stdout_eq(file("cases.expected")).stderr_eq("");
}

#[test]
fn the_worst_outcome_is_the_exit_status() {
    check(&[VALID])
        .assert()
        .code(0)
        .stdout_eq("1 board: 1 valid, 0 invalid\n");
    check(&[VALID, CLASHING]).assert().code(1);
    check(&[&VALID[1..], CLASHING])
        .assert()
        .code(2)
        .stdout_eq("malformed: 80 cells[..]\n...");
    check(&[]).stdin("No boards here.\n").assert().code(2);
    let run = check(&["missing-2024-01-15.txt", VALID]).assert().code(2);
    run.stdout_eq("1 board: 1 valid, 0 invalid; 1 input not read in full\n")
        .stderr_eq("error: missing-2024-01-15.txt: no such file[..]\n");
}

#[test]
fn json_records_and_totals() {
    let text = format!(
        "# Three\n{CLASHING}\n{}\n{}\n",
        &VALID[1..],
        VALID.replace('.', "0")
    );
    let run = |args: &[&str]| records(&check_files(&[("a.txt", &text)], args).code(2));
    let conflicts = json!([
        {"unit": "box", "index": 1, "digit": 8, "cells": ["r1c1", "r3c3"]},
        {"unit": "column", "index": 1, "digit": 8, "cells": ["r1c1", "r4c1"]},
    ]);
    assert_eq!(
        run(&["a.txt", "--output", "json"]),
        [
            json!({"file": "a.txt", "line": 2, "status": "invalid", "reason": "conflict", "board": CLASHING, "conflicts": conflicts}),
            json!({"file": "a.txt", "line": 3, "status": "malformed", "message": "80 cells, where a board has 81"}),
            json!({"file": "a.txt", "line": 4, "status": "valid", "board": VALID}),
        ]
    );
    let kernel = Kernel::best().name();
    assert_eq!(
        run(&["a.txt", "--output", "json", "--summary"]),
        [
            json!({"boards": 3, "valid": 1, "invalid": 1, "malformed": 1, "skipped_lines": 1, "kernel": kernel})
        ]
    );
}

#[test]
fn invalid_boards_do_not_crowd_out_malformed_ones() {
    let text = format!("{CLASHING}\n").repeat(30) + &VALID[1..];
    for (limit, shown) in [("2", 2), ("0", 30)] {
        let run = check(&["--limit", limit]).stdin(&text).assert().code(2);
        assert_eq!(stdout(&run).matches("invalid: ").count(), shown);
        assert!(stdout(&run).contains("malformed: 80 cells"));
        assert_eq!(stdout(&run).contains("28 more not shown"), shown == 2);
    }
}

#[test]
fn keep_copies_whole_records_with_their_header() {
    let header = "\u{FEFF}id,puzzle,solution\r\n";
    let [good, bad, broken] = [
        format!("\"1\n\",{VALID},{SOLVED}\r\n"),
        format!("2,{CLASHING},{SOLVED}\r\n"),
        format!("3,{VALID},\r\n"),
    ];
    let text = format!("{header}{good}{bad}{broken}");
    let run = |keep| check_files(&[("a.csv", &text)], &["a.csv", "a.csv", "--keep", keep]).code(2);
    assert_eq!(stdout(&run("valid")), format!("{header}{good}{good}"));
    assert_eq!(stdout(&run("invalid")), format!("{header}{bad}{bad}"));
    run("valid").stderr_eq("error: a.csv:5 (solution): nothing[..]\n...");

    let lines = format!("# Ours\n2\n{CLASHING}\n{VALID}");
    let run = check_files(
        &[("a", &lines), ("b", SOLVED)],
        &["a", "b", "--keep", "valid"],
    );
    assert_eq!(stdout(&run), format!("# Ours\n{VALID}\n{SOLVED}"));
    let run = check(&["--keep", "valid"])
        .stdin(
            r#"{"a":
"1234341221434321"}"#,
        )
        .assert();
    run.code(2)
        .stdout_eq("")
        .stderr_eq("[..]records cannot be kept from one JSON document\n");
}

#[test]
fn output_is_right_and_the_same_on_any_threads_and_kernel() {
    let text =
        generate(&["--count", "20000"]) + "5.\n" + &generate(&["--count", "5000", "--seed", "1"]);
    let word = |line: &str| {
        line.parse()
            .map_or("error".into(), |b: Board| oracle::is_valid(&b).to_string())
    };
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a"), &text).unwrap();
    let run = |args: &[&str], kernel: Kernel| {
        let command = check(args).arg("a").current_dir(folder.path());
        stdout(
            &command
                .env("GRIDLINT_KERNEL", kernel.name())
                .assert()
                .code(2),
        )
        .to_owned()
    };
    assert!(
        run(&["--output", "bool"], Kernel::best())
            .lines()
            .eq(text.lines().map(word))
    );
    for output in [
        ["--output", "human"],
        ["--output", "json"],
        ["--keep", "invalid"],
    ] {
        let on = |threads, kernel| run(&[output[0], output[1], "--threads", threads], kernel);
        let alone = on("1", Kernel::best());
        assert!(
            Kernel::available().all(|kernel| on("5", kernel) == alone),
            "{output:?}"
        );
    }
}

/// Most records are filled in from an earlier one, and no name may confuse that.
#[test]
fn every_json_record_is_what_the_library_would_write() {
    const FIELDS: [&str; 2] = [r#"a,"line":1,"board":"."#, r#","conflicts":"#];
    let text = generate(&["--count", "600"]) + &generate(&["--count", "40", "--kind", "complete"]);
    let boards: Vec<&str> = text.lines().collect();
    let row = |pair: &[&str]| {
        serde_json::json!({FIELDS[0]: pair[0].replace('.', "0"), FIELDS[1]: pair[1]}).to_string()
            + "\n"
    };
    let file: String = boards.chunks(2).map(row).collect();
    let complete = Checker::new().requiring(Requirement::Complete);
    for (checker, flags) in [
        (Checker::new(), &[][..]),
        (complete, &["--require", "complete"]),
    ] {
        let run = check_files(
            &[("a", &file)],
            &[&["a", "--output", "json"], flags].concat(),
        );
        let found = records(&run);
        assert_eq!(found.len(), boards.len());
        for (index, board) in boards.iter().enumerate() {
            let mut wanted = serde_json::to_value(checker.check(board.parse().unwrap())).unwrap();
            wanted["file"] = "a".into();
            wanted["line"] = (index / 2 + 1).into();
            wanted["field"] = FIELDS[index % 2].into();
            assert!(found[index / 2 * 2..][..2].contains(&wanted), "{wanted}");
        }
    }
}

#[test]
fn a_kernel_can_be_forced_but_not_invented() {
    for kernel in Kernel::available().map(Kernel::name) {
        let run = check(&[VALID, "--summary", "--output", "json"]).env("GRIDLINT_KERNEL", kernel);
        assert_eq!(records(&run.assert())[0]["kernel"], kernel);
    }
    let run = check(&[VALID]).env("GRIDLINT_KERNEL", "mmx").assert();
    run.code(2)
        .stderr_eq("error: no kernel named \"mmx\"[..]scalar\n");
}

#[test]
fn other_rules() {
    let tall = "142536 253614 361425 415263 526341 634152";
    check(&[tall])
        .assert()
        .code(1)
        .stderr_eq("note: [..]--box 3x2\n");
    check(&[tall, "--box", "3x2"]).assert().code(0);
    check(&["1..............1"]).assert().code(0);
    check(&["1..............1", "--diagonal"]).assert().code(1);
    let from_regions = |labels| {
        check_files(
            &[("map", labels)],
            &["..1..1..........", "--regions", "map"],
        )
    };
    from_regions("aaab\ncabb\nccdb\ncddd\n")
        .code(1)
        .stdout_eq("invalid: 1 appears twice in region 1[..]\n...");
    from_regions("aaaa\ncabb\nccdb\ncddd\n")
        .code(2)
        .stderr_eq("[..]the region at r1c1 has 5 cells[..]\n");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let text = format!("id,\x1b[2J\u{9b}name\n1,{VALID}\n2,\x1b]0;title\x07\u{9b}\n");
    for output in ["human", "bool", "json"] {
        let run = check(&["--output", output, "no\x1b[2Jfile", "-"])
            .stdin(&text)
            .assert()
            .code(2);
        let said = stdout(&run).to_owned() + str::from_utf8(&run.get_output().stderr).unwrap();
        assert!(said.contains("2Jfile") && said.contains("title"), "{said}");
        assert!(
            !said.contains(|c: char| c.is_control() && c != '\n'),
            "{said:?}"
        );
    }
}

#[test]
fn completions_know_the_flags() {
    let run = snapbox::cmd::Command::new(crate::GRIDLINT).args(["completions", "bash"]);
    assert!(stdout(&run.assert().success()).contains("--work-limit"));
}
