//! Rules that are stated and not checked.

use super::*;

/// Givens that leave one solution, which is [`SOLVED`], and givens that leave [`WRONG`] too.
const ONE: &str = ".2343.122.41.123";
const SEVERAL: &str = "12343412........";

/// A puzzle with these givens, the further entries of `played`, and these keys.
fn set(givens: &str, played: &str, keys: &Value) -> String {
    let mut puzzle = puzzle(keys.clone());
    for (at, (given, entry)) in givens.chars().zip(played.chars()).enumerate() {
        if let Some(value) = entry.to_digit(10) {
            puzzle["grid"][at / 4][at % 4] = json!({"value": value, "given": given == entry});
        }
    }
    link(&puzzle)
}

fn prose() -> Value {
    json!({"ruleset": "The digit in r3c1 is the lower one."})
}

fn with_solution(solution: &str) -> Value {
    let mut keys = prose();
    keys["solution"] = solution.chars().map(|digit| digit.to_digit(10)).collect();
    keys
}

fn record(args: &[&str]) -> Value {
    run(&[args, &["--output", "json"]].concat())
        .records()
        .remove(0)
}

#[test]
fn a_board_is_judged_by_the_known_solution_or_not_at_all() {
    const EMPTY: &str = "................";
    let (told, embedded, stale) = (
        prose(),
        with_solution(SOLVED),
        with_solution("1234341212343412"),
    );
    for (givens, played, keys, status, reason) in [
        (EMPTY, EMPTY, &told, "valid", None),
        (
            EMPTY,
            "11..............",
            &told,
            "invalid",
            Some("conflict"),
        ),
        (ONE, ONE, &told, "valid", None),
        (ONE, SOLVED, &told, "valid", None),
        (SEVERAL, SEVERAL, &told, "undecided", None),
        (SEVERAL, SOLVED, &told, "undecided", None),
        (SEVERAL, SOLVED, &embedded, "valid", None),
        (SEVERAL, "123434122.......", &embedded, "valid", None),
        (SEVERAL, "123434124.......", &embedded, "undecided", None),
        (SEVERAL, WRONG, &embedded, "invalid", Some("differs")),
        (SEVERAL, SOLVED, &stale, "undecided", None),
        // A puzzle with no blanks proves nothing about itself.
        (SOLVED, SOLVED, &told, "undecided", None),
    ] {
        let puzzle = set(givens, played, keys);
        for found in [
            record(&["check", &puzzle]),
            record(&["check", played, "--rules", &puzzle]),
        ] {
            assert_eq!(
                (&found["status"], found["reason"].as_str()),
                (&json!(status), reason),
                "{played} {keys}"
            );
            if status == "undecided" {
                assert_eq!(found["unchecked"], json!(["ruleset"]));
                assert!(
                    found["message"]
                        .as_str()
                        .unwrap()
                        .ends_with("--ignore-rule ruleset")
                );
            }
        }
        assert_eq!(run(&["check", &puzzle]).err, "");
    }
}

#[test]
fn several_solutions_by_the_checked_rules_are_not_called_ambiguous() {
    for (givens, keys, status, solution) in [
        (ONE, prose(), 0, json!(SOLVED)),
        (SEVERAL, prose(), 2, Value::Null),
        (SEVERAL, with_solution(WRONG), 2, json!(WRONG)),
    ] {
        let puzzle = set(givens, givens, &keys);
        for command in [
            &["check", "--require", "unique"][..],
            &["solve"],
            &["audit"],
        ] {
            let run = run(&[command, &[&puzzle]].concat());
            assert_eq!(
                (run.status, run.out.contains("--ignore-rule ruleset")),
                (status, status == 2),
                "{command:?}"
            );
        }
        assert_eq!(record(&["solve", &puzzle])["solution"], solution);
    }
    let solvable = |keys| {
        run(&[
            "check",
            "--require",
            "solvable",
            &set(SEVERAL, SEVERAL, &keys),
        ])
        .status
    };
    assert_eq!([prose(), with_solution(SOLVED)].map(solvable), [2, 0]);
    assert_eq!(run(&["trace", &set(SEVERAL, SOLVED, &prose())]).status, 2);
}

#[test]
fn an_answer_is_scored_by_the_known_solution_or_stops_the_run() {
    let (open, embedded) = (
        set(SEVERAL, SEVERAL, &prose()),
        set(SEVERAL, SEVERAL, &with_solution(SOLVED)),
    );
    assert_eq!(
        record(&["score", &set(ONE, ONE, &prose()), SOLVED])["verdict"],
        "solved"
    );
    assert_eq!(
        record(&["score", &open, "123434122......."])["verdict"],
        "incomplete"
    );
    let stopped = run(&["score", &open, SOLVED]);
    assert!(
        stopped.status == 2
            && stopped.out.is_empty()
            && stopped.err.contains("--ignore-rule ruleset")
    );
    // The totals alone would not show why it is a conflict.
    for (answer, notes) in [(WRONG, 1), (SOLVED, 0)] {
        let err = run(&["score", &embedded, answer, "--summary"]).err;
        assert_eq!(err.matches("--ignore-rule ruleset").count(), notes, "{err}");
    }
    for known in [&[&*embedded][..], &[&open, "--solutions", SOLVED]] {
        let score =
            |answer| record(&[&["score", known[0], answer, "--mistakes"], &known[1..]].concat());
        assert_eq!(score(SOLVED)["verdict"], "solved");
        let wrong = score(WRONG);
        assert_eq!(
            (&wrong["verdict"], &wrong["mistakes"][0]),
            (&json!("conflict"), &json!("r3c1"))
        );
        assert!(
            wrong["message"]
                .as_str()
                .unwrap()
                .contains("known solution")
        );
    }
}

#[test]
fn drawings_and_colours_are_unchecked_unless_they_show_a_clue() {
    let line = |from: Value| json!([{"lines": [["R1C1", "R1C2"]], "fromConstraint": from}]);
    let renban = json!([{"lines": [["R1C1", "R1C2"]]}]);
    let mut coloured = puzzle(json!({}));
    coloured["grid"][0][0]["c"] = "#FFA0A0".into();
    for (puzzle, unchecked) in [
        (
            puzzle(json!({"renban": renban, "line": line("Renban".into())})),
            Value::Null,
        ),
        (
            puzzle(json!({"renban": renban, "line": line(Value::Null)})),
            json!(["line"]),
        ),
        (
            puzzle(json!({"line": line("Renban".into())})),
            json!(["line"]),
        ),
        (coloured, json!(["c"])),
    ] {
        assert_eq!(
            record(&["check", SOLVED, "--rules", &link(&puzzle)])["unchecked"],
            unchecked,
            "{puzzle}"
        );
    }
}

#[test]
fn a_field_states_a_rule_by_its_name_or_its_words() {
    let regions = json!([[0, 0, 0, 1], [2, 0, 1, 1], [2, 2, 3, 1], [2, 3, 3, 0]]);
    for (beside, name) in [
        (json!({"cages": [["r1c1", "r1c2"]]}), Some("cages")),
        (json!({"killerCages": "3:r1c1r1c2"}), Some("killerCages")),
        (json!({"region_map": regions}), Some("region_map")),
        (
            json!({"meta": {"thermometers": [["r1c1", "r1c2"]]}}),
            Some("thermometers"),
        ),
        (
            json!({"constraints": {"diagonal": true}}),
            Some("constraints"),
        ),
        (json!({"anti_knight": true}), Some("anti_knight")),
        (
            json!({"rules": ["Normal rules apply.", "No knight's move repeats."]}),
            Some("rules"),
        ),
        (json!({"variant": "Killer"}), Some("variant")),
        (json!({"rules": [{"sum": 3, "of": [0, 1]}]}), Some("rules")),
        (json!({"variant_name": "X"}), Some("variant_name")),
        (json!({"tags": ["easy", "thermo"]}), Some("tags")),
        (json!({"cage_totals": [3, 7]}), Some("cage_totals")),
        (json!({"cage_1": "3:r1c1r1c2"}), Some("cage_1")),
        (json!({"even_cells": [[0, 1]]}), Some("even_cells")),
        (json!({"diagonal_enabled": true}), Some("diagonal_enabled")),
        (json!({"metadata": "{\"cages\": [3]}"}), Some("metadata")),
        (
            json!({"rules": "Neighbours on a green line differ by 5 or more."}),
            Some("rules"),
        ),
        (
            json!({"constraints": ["row", "column", "box"], "constraint_density": 0.4, "diagonal": "0.0"}),
            None,
        ),
        (
            json!({"skyscraper": 2, "symmetry_type": "diagonal", "region": "northamerica-northeast1"}),
            None,
        ),
        (
            json!({"prompt": "Write four consecutive lines. If it looks odd, try a Skyscraper."}),
            None,
        ),
        (json!({"prompt": "这是杀手数独。"}), Some("prompt")),
        (
            json!({"text": format!("Solve this X-Sudoku: {SEVERAL}")}),
            Some("text"),
        ),
        (
            json!({"messages": [{"role": "system", "content": "Mind the arrows."}]}),
            Some("messages"),
        ),
        (
            json!({"cages": [], "regions": null, "constraints": {"diagonal": false}, "thermos": ""}),
            None,
        ),
        (
            json!({"rules": "Each row, column and 2x2 region holds 1 to 4, even when thinking."}),
            None,
        ),
        (
            json!({"difficulty": "killer", "region": "eu-west-1", "constraint_violations": 2, "num_constraints": 64}),
            None,
        ),
        (
            json!({"reply": "The diagonal helps.", "messages": [{"role": "assistant", "content": "A cage."}]}),
            None,
        ),
    ] {
        let mut record = beside.clone();
        record["board"] = SOLVED.into();
        let text = format!("{record}\n{}\n", json!({"board": SOLVED}));
        let found = check("a.jsonl", &text, &[]).records();
        // The rule is for its own record alone.
        assert_eq!(
            (&found[0]["unchecked"], &found[found.len() - 1]["status"]),
            (&json!(name.map(|name| [name])), &json!("valid")),
            "{beside}"
        );
        assert_eq!(
            check("a.jsonl", &text, &["--ignore-rule", name.unwrap_or("none")]).status,
            0,
            "{beside}"
        );
    }
}

#[test]
fn a_rule_is_seen_wherever_it_stands_in_a_long_file() {
    let long = |row: &dyn Fn(&str) -> String, usual: &str, odd: &str| {
        row(usual).repeat(6000) + &row(odd) + &row(usual)
    };
    let csv = |name: &str, usual, odd| {
        format!("board,{name}\n") + &long(&|value| format!("{SOLVED},{value}\n"), usual, odd)
    };
    let lines = |name: &str, usual, odd| {
        long(
            &|value| format!("{}\n", json!({"board": SOLVED, name: value})),
            usual,
            odd,
        )
    };
    for text in [
        csv("cages", "", "a"),
        csv("variant", "classic", "killer"),
        csv("question", "12", "jigsaw"),
        csv("source", "web", "https://sudokupad.app/abc"),
        lines("rules", "usual", "thermo"),
        lines("url", "none", "https://tinyurl.com/abc"),
    ] {
        for flags in [&["--summary"][..], &["--summary", "--field", "board"]] {
            let totals = check("a", &text, flags).records().remove(0);
            assert_eq!(
                (&totals["valid"], &totals["undecided"]),
                (&json!(6001), &json!(1)),
                "{}",
                &text[..40]
            );
        }
    }
    // A document this large is read in pieces.
    let boards = json!(vec![SOLVED; 70_000]);
    for text in [
        format!(r#"{{"rules": "anti-king", "boards": {boards}}}"#),
        format!(r#"{{"boards": {boards}, "cages": [[1]]}}"#),
    ] {
        assert_eq!(
            check("a.json", &text, &["--summary"]).status,
            2,
            "{}",
            &text[..20]
        );
    }
    let xml = format!("<game><board>{SOLVED}</board><cage sum='3'>r1c1 r1c2</cage></game>");
    assert_eq!(
        check("a.xml", &xml, &[]).each("unchecked"),
        json!([["cage"]])
    );
}

#[test]
fn a_rule_beside_a_plain_puzzle_holds_in_every_job() {
    let row = |puzzle, cage: u8| {
        format!(
            "{}\n",
            json!({"puzzle": puzzle, "cages": [cage], "solution": SOLVED, "reply": WRONG})
        )
    };
    let job = |text: &str, args: &str| run_with(&[("a", text)], &Vec::from_iter(args.split(' ')));
    let (open, score) = (
        row(SEVERAL, 1) + &row(SEVERAL, 2),
        "score a --puzzle-field puzzle --answer-field reply --output json",
    );
    assert_eq!(job(&open, score).status, 2);
    assert_eq!(
        job(&open, &format!("{score} --solution-field solution")).each("verdict"),
        json!(["conflict", "conflict"])
    );
    assert_eq!(
        job(&open, "solve a --field puzzle --output json").each("status"),
        json!(["undecided", "undecided"])
    );
    let audit = |text: &str| {
        let totals = job(
            text,
            "audit a --solution-field solution --output json --summary",
        )
        .records()
        .remove(0);
        json!(["undecided", "ambiguous", "duplicates", "wrong_solutions"].map(|key| &totals[key]))
    };
    // Other cages make another puzzle, unless the givens leave them nothing to decide.
    assert_eq!(audit(&open), json!([2, 0, 0, 0]));
    assert_eq!(audit(&(row(ONE, 1) + &row(ONE, 2))), json!([0, 0, 1, 0]));
    assert_eq!(
        run_with(
            &[("a", &format!("An anti-king puzzle:\n{SEVERAL}\n"))],
            &["score", "a", SOLVED]
        )
        .status,
        2
    );
}

#[test]
fn a_puzzle_too_large_for_a_document_is_refused_by_that_limit() {
    let large = puzzle(json!({"line": vec![json!({"lines": [["R1C1", "R1C2"]]}); 20_000]}));
    let listed = check("a.json", &json!([thermometers(), large]).to_string(), &[]);
    assert!(listed.status == 2 && listed.err.contains("limit of 65536 JSON values"));
    let lines = check("a.jsonl", &format!("{large}\n{}\n", thermometers()), &[]);
    assert_eq!(lines.each("status"), json!(["valid", "valid"]));
}

#[test]
fn the_keys_of_a_puzzle_in_a_field_are_not_fields_that_state_rules() {
    let open = puzzle(json!({"killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}));
    for puzzle in [json!(link(&open)), json!(open.to_string()), open] {
        let record = json!({"puzzle": puzzle, "answer": SOLVED}).to_string();
        let args = ["score", "run.jsonl", "--output", "json"];
        let fields = ["--puzzle-field", "puzzle", "--answer-field", "answer"];
        let run = run_with(&[("run.jsonl", &record)], &[args, fields].concat());
        assert_eq!(run.each("verdict"), json!(["solved"]), "{}", run.err);
    }
}

#[test]
fn the_words_of_a_plain_text_are_its_prompt() {
    let fenced = format!("```json\n{}\n```\n", json!({"board": SOLVED, "cages": [3]}));
    for (text, status) in [
        (format!("Killer Sudoku\n\n{SOLVED}\n"), "undecided"),
        (format!("# anti-knight\n{SOLVED}\n"), "undecided"),
        (
            format!("{SOLVED}\nEach cage sums to its clue.\n"),
            "undecided",
        ),
        (fenced, "undecided"),
        (format!("Jigsaws\nid,board\n1,{SOLVED}\n"), "undecided"),
        (format!("Sunday's Sudoku\n\n{SOLVED}\n"), "valid"),
    ] {
        let run = check("one.txt", &text, &[]);
        assert_eq!(run.each("status"), json!([status]), "{text}");
        let run = check("one.txt", &text, &["--ignore-rule", "prompt"]);
        assert_eq!(run.each("status"), json!(["valid"]), "{text}");
    }
    let late = format!("{SOLVED}\n").repeat(5000) + &format!("Killers\n{SOLVED}\n");
    let run = run_with(&[("late.txt", &late)], &["check", "late.txt"]);
    assert_eq!(run.status, 2);
    assert!(run.out.contains("late.txt:5001"), "{}", run.out);
}

#[test]
fn the_letters_of_a_large_board_name_no_rule() {
    let board = format!("{:.<256}", ".CAGE.KINP.B.D.F..KING.");
    let record = json!({"question": board}).to_string();
    for (name, text) in [("one.txt", &board), ("one.jsonl", &record)] {
        let run = check(name, text, &[]);
        assert_eq!(run.each("status"), json!(["valid"]), "{}", run.err);
    }
}

#[test]
fn a_label_is_read_in_each_of_many_like_records() {
    let row = |kind: &str| format!("{kind},{SOLVED}\n");
    let rows = String::from_iter((0..9000).map(|at| row(&format!("set {at}"))));
    let text = format!("title,board\n{rows}{}{rows}", row("big killer"));
    let totals = check("a.csv", &text, &["--summary"]).records().remove(0);
    assert_eq!(
        (&totals["valid"], &totals["undecided"]),
        (&json!(18000), &json!(1))
    );
}
