//! Puzzles among the fields of a file, and the plain boards beside them.

use serde_json::{Value, json};

use crate::{SOLVED, WRONG, check, link, puzzle, thermometers};

#[test]
fn a_puzzle_is_one_board_in_every_layout() {
    let mut object = thermometers();
    object["solution"] = json!(vec![1; 16]);
    let (json, link) = (object.to_string(), link(&object));
    // Its text is longer than a sample.
    object["text"] = json!(vec![json!({"cells": ["R1C1"], "value": "a"}); 1000]);
    let layouts = [
        (
            format!("\u{FEFF}{}", serde_json::to_string_pretty(&object).unwrap()),
            1,
        ),
        (format!("{json}\n{json}\n"), 2),
        (format!("[{json},\n{json}]"), 2),
        (
            format!("{{\"id\": 1, \"p\": {json}}}\n{{\"id\": 2, \"p\": {link:?}}}\n"),
            2,
        ),
        (format!("{:#}", json!({"a": link, "b": {"c": json}})), 2),
        (
            format!("id,url\n1,{link}\n2,\"{}\"\n", json.replace('"', "\"\"")),
            2,
        ),
        (format!("{link}\tFirst\n{link}\tSecond\n"), 2),
    ];
    for (text, count) in layouts {
        let run = check("puzzles", &text, &["--require", "unique", "--summary"]);
        let totals = &run.records()[0];
        assert_eq!([&totals["boards"], &totals["valid"]], [count; 2], "{text}");
        assert_eq!(totals["rules"], json!(["thermometer"]));
    }
}

#[test]
fn a_plain_board_gets_the_rules_of_the_puzzle_in_its_record() {
    let (ruled, free) = (link(&thermometers()), link(&puzzle(json!({}))));
    let records = [(&ruled, SOLVED), (&ruled, WRONG), (&free, WRONG)];
    let each = |write: &dyn Fn(&str, &str) -> String| {
        String::from_iter(records.map(|(link, board)| write(link, board) + "\n"))
    };
    let layouts = [
        each(&|link, board| format!("{link} {board}")),
        "board,url\n".to_owned() + &each(&|link, board| format!("{board},{link}")),
        each(&|link, board| {
            json!({"about": {"url": link, "givens": ".".repeat(16)}, "tries": [{"board": board}]})
                .to_string()
        }),
        Value::from_iter(records.map(|(link, board)| json!({"url": link, "board": board})))
            .to_string(),
        json!({"boards": records.map(|record| record.1), "urls": records.map(|record| record.0)})
            .to_string(),
    ];
    for (index, text) in layouts.iter().enumerate() {
        let field = [
            None,
            Some("board"),
            Some("board"),
            Some("board"),
            Some("boards"),
        ][index];
        for args in [
            vec![],
            Vec::from_iter(field.into_iter().flat_map(|name| ["--field", name])),
        ] {
            let mut found = check("file", text, &args).records();
            found.retain(|record| record["board"] != ".".repeat(16));
            let reasons = Value::from_iter(found.iter().map(|record| record["reason"].clone()));
            assert_eq!(reasons, json!([null, "violation", null]), "{text} {args:?}");
        }
    }
}

#[test]
fn a_board_beside_a_puzzle_that_cannot_be_read_is_not_valid() {
    let text = format!(
        "url,board\n{},{SOLVED}\n",
        link(&puzzle(json!({"sum": [{}]})))
    );
    let run = check("file.csv", &text, &["--field", "board"]);
    assert_eq!((run.each("status"), run.status), (json!(["malformed"]), 2));
}

#[test]
fn in_a_document_a_board_goes_with_the_puzzle_that_is_nearest_in() {
    let (ruled, free) = (link(&thermometers()), link(&puzzle(json!({}))));
    let pair = |url: &str| format!(r#"{{"url": "{url}", "board": "{WRONG}"}}"#);
    let text = format!(
        r#"{{"ab": {}, "a": {}, "c": {}}}"#,
        pair(&ruled),
        pair(&free),
        pair(&ruled)
    );
    let reasons = json!([null, "violation", null, null, null, "violation"]);
    assert_eq!(check("file.json", &text, &[]).each("reason"), reasons);
}

#[test]
fn json_among_words_is_read_or_refused_by_name() {
    let (flat, tall) = (thermometers().to_string(), format!("{:#}", thermometers()));
    let prompt = json!({"prompt": format!("Solve {{this}}:\n```json\n{tall}\n```\nGo.")});
    for text in [format!("```json\n{flat}\n```\n"), format!("{prompt}\n")] {
        let totals = check("file", &text, &["--summary"]);
        assert_eq!(
            (totals.each("rules"), totals.status),
            (json!([["thermometer"]]), 0)
        );
    }
    let wrapped = check("file", &format!("// Mine\n{tall}\n"), &[]);
    assert!(wrapped.status == 2 && wrapped.err.contains("save the JSON alone"));
    let cut = check(
        "file",
        &format!("{}\n", json!({"p": flat[..flat.len() - 9]})),
        &[],
    );
    assert!(cut.status == 2 && cut.out.contains("the puzzle is not JSON"));
}

#[test]
fn a_board_apart_from_its_puzzle_is_not_passed_as_classic() {
    let link = link(&thermometers());
    for (name, text, flags) in [
        ("a.txt", format!("{link}\n{WRONG}\n"), &[][..]),
        (
            "a.xml",
            format!("<game><url>{link}</url><board>{WRONG}</board></game>"),
            &[],
        ),
        (
            "a.xml",
            format!("<game><url>{link}</url><board>{WRONG}</board></game>"),
            &["--field", "board"],
        ),
        ("a.json", json!([link, WRONG]).to_string(), &[]),
        (
            "a.jsonl",
            format!("{}\n{}\n", json!({"link": link}), json!({"board": WRONG})),
            &[],
        ),
    ] {
        let run = check(name, &text, flags);
        assert_eq!(
            (run.status, &run.records().pop().unwrap()["unchecked"]),
            (2, &json!(["link"])),
            "{text}"
        );
    }
    assert_eq!(crate::run(&["check", &link, WRONG]).status, 2);
    // The shape of the boxes says nothing of the rules beside a board.
    assert_eq!(
        check("a.txt", &format!("{link} {WRONG}\n"), &["--box", "2x2"]).status,
        1
    );
    // A column of puzzles may have classic ones too.
    let mixed = format!(
        "{}\n{}\n",
        json!({"puzzle": link}),
        json!({"puzzle": WRONG})
    );
    assert_eq!(check("a.jsonl", &mixed, &[]).status, 0);
    // Past the start of a file, its boards have been judged already.
    let late = check(
        "a.txt",
        &format!("{}{link}\n{WRONG}\n", format!("{SOLVED}\n").repeat(5000)),
        &[],
    );
    assert!(late.status == 2 && late.out.contains("--ignore-rule link"));
}

#[test]
fn a_link_long_after_the_sample_gives_its_rules_on_any_threads() {
    let (link, object) = (link(&thermometers()), thermometers().to_string());
    let as_csv = |board: &str, url: &str| format!("{board},{url}\n");
    let as_json = |board: &str, url: &str| format!("{}\n", json!({"board": board, "url": url}));
    let files = [
        ("board,url\n", as_csv(SOLVED, "none"), as_csv(WRONG, &link)),
        ("", as_json(SOLVED, "none"), as_json(WRONG, &link)),
        ("", as_json(SOLVED, "\"none\""), as_json(WRONG, &object)),
    ];
    for (header, usual, late) in files {
        let text = format!("{header}{0}{late}{0}", usual.repeat(20_000));
        for args in [["--threads", "1"], ["--threads", "3"], ["--field", "board"]] {
            let totals = check("file", &text, &[&["--summary"], &args[..]].concat());
            assert_eq!(totals.each("invalid"), json!([1]), "{late} {args:?}");
        }
    }
}

#[test]
fn a_column_of_puzzles_that_cannot_be_read_is_not_passed_over_in_silence() {
    let beside = |puzzle: &str| {
        check(
            "file.csv",
            &format!("puzzle,board\n\"{puzzle}\",{WRONG}\n"),
            &[],
        )
    };
    let dict = beside(&thermometers().to_string().replace('"', "'"));
    assert_eq!(dict.each("status"), json!(["malformed", "malformed"]));
    assert!(dict.out.contains("write it with json.dumps"));
    let short = beside("https://sudokupad.app/abc");
    assert_eq!(short.each("unchecked"), json!([["puzzle"]]));
}
