//! `explain`, `rate`, `generate --unique`, and reasons and ratings in `score` and `audit`, through the binary.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use snapbox::cmd::{Command, OutputAssert};

const EASY: &str = "2..4.4..4.3....1";
const SOLVED: &str = "2314142341323241";
/// Its r1c2 is wrong, and clashes with nothing.
const ATTEMPT: &str = "21.4.4..4.3.3..1";
const AMBIGUOUS: &str = "12..34..........";
const UNSOLVABLE: &str = "123....4........";
const WING: &str =
    ".5..9...3..32...7.9.....8.....417.9.......2..1....94.6.....4...3.4..5....6.17.5..";
const HARDEST: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn run(args: &str, input: &str) -> OutputAssert {
    Command::new(env!("CARGO_BIN_EXE_gridlint"))
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .args(args.split(' '))
        .stdin(input)
        .assert()
}

fn stdout(run: OutputAssert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn records(args: &str, input: &str, status: i32) -> Vec<Value> {
    let text = stdout(run(&format!("{args} --output json"), input).code(status));
    Vec::from_iter(text.lines().map(|line| serde_json::from_str(line).unwrap()))
}

fn record(args: &str, status: i32) -> Value {
    let [only] = records(args, "", status).try_into().unwrap();
    only
}

#[test]
fn a_step_has_its_keys() {
    let found = record(&format!("explain {EASY}"), 0);
    assert_eq!(
        (&found["status"], &found["rating"]),
        (&json!("unique"), &json!(1.2))
    );
    let first = json!({
        "technique": "hidden single",
        "rating": 1.2,
        "placed": [{"cell": "r2c4", "digit": 3}],
        "removed": [],
        "cells": ["r2c4"],
        "text": "r2c4 is the only place for 3 in box 2.",
    });
    assert_eq!(found["steps"][0], first);
    assert!(found.get("mistakes").is_none() && found.get("ending").is_none());
}

#[test]
fn singles_are_folded_unless_they_are_asked_for_and_harder_steps_are_drawn() {
    let [folded, unfolded] =
        ["", " --unfold"].map(|flag| stdout(run(&format!("explain {WING}{flag}"), "").code(0)));
    assert!(folded.starts_with("unique: rated 4.2 (XY-wing)\n") && folded.contains(" singles: r"));
    assert!(!unfolded.contains(" singles: r") && unfolded.matches("only place").count() > 20);
    let (_, wing) = folded.split_once("XY-wing (4.2): ").unwrap();
    let drawing = String::from_iter(wing.lines().skip(2).take(13));
    assert!(
        drawing.matches('*').count() == 3 && drawing.contains('['),
        "{drawing}"
    );
}

#[test]
fn an_attempt_gets_reasons_and_a_hint_but_no_solution() {
    let found = record(&format!("explain {EASY} {ATTEMPT}"), 0);
    let [mistake] = &found["mistakes"].as_array().unwrap()[..] else {
        panic!("{found}");
    };
    assert_eq!(
        (&mistake["cell"], &mistake["digit"]),
        (&json!("r1c2"), &json!(1))
    );
    assert_eq!(
        mistake["steps"][0]["placed"],
        json!([{"cell": "r3c2", "digit": 1}])
    );
    assert_eq!(found["next"].as_array().unwrap().len(), 1);

    let shown = stdout(run(&format!("explain {EASY} {ATTEMPT}"), "").code(0));
    assert!(shown.contains("Why not 1 in r1c2?") && shown.matches('┌').count() == 1);
    let clashing = stdout(run(&format!("explain {EASY} 21.4.4..413....1"), ""));
    assert!(clashing.contains("r1c2? It clashes with your entry in r3c2, which is right. From"));
    run(&format!("explain {EASY} {SOLVED}"), "")
        .code(0)
        .stdout_eq("...\nNo entry is wrong.\n\nNo cell is left to fill.\n\n");
}

#[test]
fn an_attempt_may_be_a_reply_and_one_that_cannot_be_read_says_so() {
    let found = records(
        &format!("explain {EASY} -"),
        &format!("I think it is {ATTEMPT}, so far.\n"),
        0,
    );
    assert_eq!(found[0]["mistakes"][0]["cell"], "r1c2");
    let found = record(&format!("explain {EASY} {}", &ATTEMPT[1..]), 2);
    assert!(found["mistakes"].is_null() && found["message"].as_str().unwrap().contains("15 cells"));
}

#[test]
fn a_puzzle_that_the_steps_do_not_solve_says_why() {
    for (args, code, status, ending) in [
        (AMBIGUOUS, 0, "ambiguous", "several solutions"),
        (
            "11..............",
            1,
            "unsolvable",
            "1 appears twice in row 1",
        ),
        (UNSOLVABLE, 1, "unsolvable", "no digit can go in r1c4"),
        (HARDEST, 0, "unique", "no technique gets any further"),
        (
            &format!("{WING} --work-limit 10"),
            2,
            "undecided",
            "work limit",
        ),
    ] {
        let found = record(&format!("explain {args}"), code);
        assert_eq!(
            (&found["status"], found["rating"].is_null()),
            (&json!(status), args != HARDEST)
        );
        assert!(
            found["ending"].as_str().unwrap().contains(ending),
            "{found}"
        );
        assert!(stdout(run(&format!("explain {args}"), "").code(code)).contains(ending));
    }
}

#[test]
fn a_variant_has_steps_from_its_clues_and_no_rating() {
    let found = record("explain examples/variants/killer.json", 0);
    assert!(found["rating"].is_null() && found.get("ending").is_none());
    assert_eq!(found["steps"][0]["technique"], "clue");
    assert!(found["steps"][0]["rating"].is_null());
    assert!(record("rate examples/variants/killer.json", 0)["rating"].is_null());
}

#[test]
fn digits_are_written_as_the_puzzle_writes_them() {
    let shown = stdout(run("explain --unfold --symbols a-d", "b..d.d..d.c....a\n").code(0));
    assert!(
        shown.contains("r2c4 is the only place for c in box 2."),
        "{shown}"
    );
}

#[test]
fn each_puzzle_has_a_line_and_the_worst_sets_the_status() {
    for (second, line, status) in [
        (SOLVED, "0.0", 0),
        (AMBIGUOUS, "ambiguous", 0),
        (UNSOLVABLE, "unsolvable", 1),
        (&EASY[1..], "malformed", 2),
    ] {
        let input = format!("{EASY}\n{second}\n{EASY}\n");
        run("rate --output lines", &input)
            .code(status)
            .stdout_eq(format!("1.2\n{line}\n1.2\n"));
        assert_eq!(records("explain", &input, status).len(), 3);
    }
    run(&format!("rate {WING} {HARDEST} --output lines"), "")
        .code(0)
        .stdout_eq("4.2\n9.[..]+\n");
    run(&format!("rate {WING} --work-limit 10"), "")
        .code(2)
        .stderr_eq("error: [..]work limit[..]\n");
}

#[test]
fn the_totals_of_rate_and_audit_count_each_rating() {
    let (file, mut counts) = ("examples/audit/test.csv", BTreeMap::<_, u64>::new());
    for found in records(&format!("rate {file}"), "", 0) {
        assert!(
            found["field"] == "puzzle"
                && found["guesses"].is_u64()
                && found["technique"].is_string()
        );
        *counts.entry(found["rating"].to_string()).or_default() += 1;
    }
    assert_eq!(counts.values().sum::<u64>(), 20);
    assert_eq!(
        record(&format!("rate {file} --summary"), 0)["ratings"],
        json!(counts)
    );
    let against = "--against examples/audit/train.txt --summary";
    assert_eq!(
        record(&format!("audit {file} --rate {against}"), 1)["ratings"],
        json!(counts)
    );
    assert!(
        record(&format!("audit {file} {against}"), 1)
            .get("ratings")
            .is_none()
    );
}

#[test]
fn solutions_beside_the_puzzles_are_passed_over_with_a_note() {
    let table = format!("puzzle,solution\n{EASY},{SOLVED}\n");
    let note = "note: the boards in \"solution\" are passed over[..]--puzzle-field[..]\n";
    run("rate --output lines", &table)
        .code(0)
        .stdout_eq("1.2\n")
        .stderr_eq(note);
    run("rate --output lines --field solution", &table)
        .code(0)
        .stdout_eq("0.0\n")
        .stderr_eq("");
    run("rate --output lines", &format!("a,b\n{EASY},{EASY}\n"))
        .code(0)
        .stdout_eq("1.2\n1.2\n")
        .stderr_eq("note: boards in several fields, such as \"a\" and \"b\", [..]\n");
}

#[test]
fn score_gives_the_reasons_of_explain() {
    let wanted = record(&format!("explain {EASY} {ATTEMPT}"), 0);
    let found = record(&format!("score {EASY} {ATTEMPT} --reasons"), 0);
    assert_eq!(
        (&found["mistakes"], &found["reasons"]),
        (&json!(["r1c2"]), &wanted["mistakes"])
    );
    assert!(
        record(&format!("score {EASY} {ATTEMPT} --mistakes"), 0)
            .get("reasons")
            .is_none()
    );
    assert!(
        stdout(run(&format!("score {EASY} {ATTEMPT} --reasons"), ""))
            .contains("Why not 1 in r1c2?")
    );
}

#[test]
fn score_groups_by_whole_ratings_unless_a_field_has_that_name() {
    let groups = |more: &str| {
        let row =
            |puzzle: &&str| format!("{{\"puzzle\":\"{puzzle}\",\"reply\":\"no idea\"{more}}}\n");
        let log = String::from_iter([WING, EASY, AMBIGUOUS, EASY].iter().map(row));
        let args = "score - --answer-field reply --mixed-sizes --group-by rating --summary";
        let summary = records(args, &log, 0).remove(0);
        let groups = summary["groups"].as_array().unwrap().iter();
        json!(Vec::from_iter(
            groups.map(|group| [&group["value"], &group["answers"]])
        ))
    };
    assert_eq!(groups(""), json!([[1, 2], [4, 1], [null, 1]]));
    assert_eq!(groups(",\"rating\":77"), json!([[77, 4]]));
}

#[test]
fn generated_puzzles_are_unique_distinct_and_in_their_range() {
    for (flags, count, low, high) in [
        ("--seed 3", 300, 1.0, 9.9),
        ("--rating 1.0", 5, 1.0, 1.0),
        ("--rating 4.2-6.6", 30, 4.2, 6.6),
        ("--box 2x2", 36, 1.0, 1.5),
        ("--box 2x3 --rating 2-8", 20, 2.0, 8.0),
        ("--box 3x4 --rating 1-2", 3, 1.0, 2.0),
    ] {
        let args = format!("generate --unique --count {count} {flags}");
        let puzzles = stdout(run(&args, "").code(0));
        run(&format!("{args} --threads 1"), "").stdout_eq(snapbox::Data::text(&puzzles).raw());
        run("audit", &puzzles).code(0);
        let ratings = Vec::from_iter(
            records("rate", &puzzles, 0)
                .iter()
                .map(|own| own["rating"].as_f64().unwrap()),
        );
        assert!(
            ratings.len() == count && ratings.iter().all(|rating| (low..=high).contains(rating)),
            "{flags}"
        );
    }
}

#[test]
fn a_seed_keeps_its_puzzles() {
    for (flags, puzzle) in [
        (
            "--count 100",
            ".5.......468..729...9..8.659..43..........6...37..........46......27.3....28..97.",
        ),
        (
            "--rating 2.6-4.4",
            ".......4...6..1.9.48..9.7.6...6.....2.1...4....5.7......3.......2.16...5.5.2.3..8",
        ),
        ("--box 2x3", "..61.........32.....14.2.6.....23.5."),
        (
            "--box 3x4 --count 1",
            ".....B84...3.6........C...27....8.B...8....A3..2.....4......4.C...37....59..B..1....7.B....3.4.......C..2.9....6.A..1..72...49C....B8B.C.5.....6",
        ),
    ] {
        let puzzles = stdout(run(&format!("generate --unique --seed 7 {flags}"), "").code(0));
        assert_eq!(puzzles.lines().last(), Some(puzzle), "{flags}");
    }
}

#[test]
fn puzzles_that_cannot_be_made_end_with_a_message() {
    for (flags, lines, message) in [
        (
            "--box 2x2 --count 50 --work-limit 2000000",
            36,
            "error: no new puzzle came of [..] attempts, with 36 of 50 made; [..]",
        ),
        (
            "--rating 9.8-9.9 --work-limit 10000",
            0,
            "error: no new puzzle rated from 9.8 to 9.9 [..] 0 of 10 made; [..]",
        ),
        (
            "--rating 1.3-1.4",
            0,
            "error: no 9×9 puzzle is made with such a rating; try 1.2 or 1.5",
        ),
        (
            "--rating 8-9 --box 4x4",
            0,
            "error: no 16×16 puzzle is made with such a rating; try 7.4",
        ),
        (
            "--rating 5-2",
            0,
            "error: [..]the lower rating comes first\n...",
        ),
        ("--rating hard", 0, "error: [..]as in 2.3-4.5\n..."),
    ] {
        let run = run(&format!("generate --unique {flags}"), "")
            .code(2)
            .stderr_eq(format!("{message}\n"));
        assert_eq!(stdout(run).lines().count(), lines, "{flags}");
    }
}
