//! What each command makes of variants.

use serde_json::json;

use crate::{SOLVED, WRONG, check, link, puzzle, run, run_with, thermometers};

#[test]
fn check_draws_the_cells_of_a_broken_clue() {
    let cage =
        puzzle(json!({"killercage": [{"cells": ["R1C1", "R1C2"], "value": "6"}]})).to_string();
    let run = run_with(
        &[("cage.json", &cage)],
        &["check", "43..............", "--rules", "cage.json"],
    );
    assert!(
        run.out
            .starts_with("invalid: the cage at r1c1 sums to 7, not 6\n")
    );
    assert!(run.out.contains(" 1 │[4][3]│ .  . │"));
    assert!(
        run.out
            .ends_with("1 board: 0 valid, 1 invalid; rules: killercage\n")
    );
    assert_eq!(run.status, 1);
}

#[test]
fn each_record_has_its_own_conflicts_and_violations() {
    let boards = "1..1............\n12.1............\n1..1............\n12..............\n";
    let run = check(
        "boards.txt",
        boards,
        &["--variant", "non-consecutive,anti-king"],
    );
    assert_eq!(
        run.each("reason"),
        json!(["conflict", "conflict", "conflict", "violation"])
    );
    let has_violations = run
        .records()
        .into_iter()
        .map(|record| record.get("violations").is_some());
    assert!(has_violations.eq([false, true, false, true]));
}

#[test]
fn variants_are_added_to_a_puzzle_with_rules_of_its_own() {
    let args = [
        "--variant",
        "anti-king",
        "--diagonal",
        "--require",
        "solvable",
        "--summary",
    ];
    let totals = check("link.txt", &link(&thermometers()), &args);
    assert_eq!(
        totals.each("rules"),
        json!([["antiking", "diagonal+", "diagonal-", "thermometer"]])
    );
    assert_eq!(totals.status, 1);
}

#[test]
fn entries_are_checked_but_are_no_clues() {
    let mut saved = thermometers();
    saved["grid"][0][0] = json!({"value": 2});
    let (saved, set) = (link(&saved), link(&thermometers()));
    assert_eq!(run(&["check", &saved]).status, 1);
    let solved = run(&["solve", &saved, "--output", "lines"]);
    assert_eq!(solved.out.trim(), SOLVED);
    assert!(solved.err.contains("a player's entries are no clues"));
    assert_eq!(
        run(&["score", &set, &saved, "--output", "json"]).each("verdict"),
        json!(["conflict"])
    );
}

#[test]
fn score_judges_each_answer_by_the_rules_of_its_puzzle() {
    let prompt = format!(
        "Solve {} please.\n....\n....\n....\n....",
        link(&thermometers())
    );
    let posed = [json!(link(&thermometers())), json!(prompt), thermometers()];
    let replies = [
        format!("It is {SOLVED}."),
        WRONG.into(),
        format!("<answer>{WRONG}</answer>"),
    ];
    let lines = posed
        .iter()
        .zip(replies)
        .map(|(puzzle, reply)| format!("{}\n", json!({"p": puzzle, "a": reply})));
    let files = [("run.jsonl", &*String::from_iter(lines))];
    let args = [
        "score",
        "run.jsonl",
        "--puzzle-field",
        "p",
        "--answer-field",
        "a",
        "--output",
        "json",
        "--mistakes",
    ];
    let scored = run_with(&files, &args);
    assert_eq!(
        scored.each("verdict"),
        json!(["solved", "conflict", "conflict"])
    );
    assert_eq!(scored.records()[1]["violations"][0]["rule"], "thermometer");
    assert_eq!(scored.records()[1]["mistakes"].as_array().unwrap().len(), 8);
    assert_eq!(
        run_with(&files, &[&args[..], &["--summary"]].concat()).each("rules"),
        json!([["thermometer"]])
    );
}

#[test]
fn a_chat_may_give_the_rules_in_one_message_and_the_grid_in_another() {
    let chat = |corner: u8| {
        let mut puzzle = thermometers();
        puzzle["grid"][0][0] = json!({"value": corner, "given": true});
        let turns = [
            ("system", format!("The rules: {}", link(&puzzle))),
            ("user", "Solve 1...............".to_owned()),
            ("assistant", WRONG.to_owned()),
        ];
        let messages = turns.map(|(role, content)| json!({"role": role, "content": content}));
        format!("{}\n", json!({"messages": messages}))
    };
    let score = |corner| {
        run_with(
            &[("chats.jsonl", &chat(corner))],
            &["score", "chats.jsonl", "--output", "json"],
        )
    };
    assert_eq!(score(1).each("verdict"), json!(["conflict"]));
    // With other givens, it may be an example or the rules.
    let doubtful = score(2);
    assert!(doubtful.status == 2 && doubtful.err.contains("--ignore-rule link"));
}

#[test]
fn classic_answers_do_not_slip_past_the_rules_in_bulk() {
    let grid =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179\n";
    let (puzzles, answers) = (format!("{}\n", ".".repeat(81)).repeat(5), grid.repeat(5));
    let links = format!(
        "{}\n",
        link(&puzzle(json!({"size": 9, "antiknight": true})))
    )
    .repeat(5);
    let files = [
        ("puzzles", &*puzzles),
        ("links", &links),
        ("answers", &answers),
    ];
    for given in [
        &["links", "answers"][..],
        &["puzzles", "answers", "--variant", "anti-knight"],
    ] {
        let totals = run_with(
            &files,
            &[&["score", "--output", "json", "--summary"], given].concat(),
        );
        assert_eq!(totals.each("conflict"), json!([5]));
    }
}

#[test]
fn audit_tells_puzzles_apart_by_their_clues() {
    let mut reordered = thermometers();
    reordered["thermometer"][0]["lines"]
        .as_array_mut()
        .unwrap()
        .reverse();
    let mut more = thermometers();
    more["odd"] = json!([{"cell": "R1C1"}]);
    let links = [thermometers(), more, reordered].map(|puzzle| link(&puzzle));
    let solutions = [SOLVED, WRONG, SOLVED];
    let rows = String::from_iter(
        links
            .iter()
            .zip(solutions)
            .map(|(link, board)| format!("{link},{board}\n")),
    );
    let files = [
        ("set.csv", &*rows),
        ("links", &links.join("\n")),
        ("solutions", &solutions.join("\n")),
    ];
    for inputs in [&["set.csv"][..], &["links", "--solutions", "solutions"]] {
        let args = [&["audit", "--output", "json"], inputs].concat();
        let found = run_with(&files, &args);
        assert_eq!(found.each("kind"), json!(["wrong_solutions", "duplicates"]));
        assert_eq!(found.records()[0]["violations"][0]["rule"], "thermometer");
        let totals = run_with(&files, &[&args[..], &["--summary"]].concat());
        assert_eq!(
            (totals.each("exact_only"), totals.each("rules")),
            (json!([3]), json!([["odd", "thermometer"]]))
        );
    }
}

#[test]
fn trace_and_judge_refuse_variants_by_name() {
    let link = link(&thermometers());
    let runs = [
        (
            run(&["trace", &link]),
            "trace knows no variant rules, and this board has thermometer",
        ),
        (
            run(&["trace", SOLVED, "--variant", "anti-king"]),
            "this board has antiking",
        ),
        (
            run(&["judge", "--cases", &link]),
            "judge knows no variant rules, and this board has thermometer",
        ),
    ];
    for (run, message) in runs {
        assert!(run.status == 2 && run.err.contains(message), "{}", run.err);
    }
}
