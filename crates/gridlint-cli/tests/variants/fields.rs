//! Cages and regions in a field beside the board.

use serde_json::{Value, json};

use crate::{Run, SOLVED, WRONG, check, run_with};

const BLANK: &str = "................";
const JIGSAW: &str = "aaabcabbccdbcddd";

/// `SOLVED` keeps them and `WRONG` does not. With the column first, neither does.
fn cages(cell: impl Fn(u32, u32) -> Value) -> [(u32, Value); 2] {
    [
        (7, json!([cell(2, 1), cell(3, 0)])),
        (7, json!([cell(0, 2), cell(0, 3)])),
    ]
}

fn objects(cell: impl Fn(u32, u32) -> Value) -> Value {
    cages(cell)
        .map(|(sum, cells)| json!({"sum": sum, "cells": cells}))
        .into()
}

fn lines(records: impl IntoIterator<Item = Value>) -> String {
    records
        .into_iter()
        .map(|record| format!("{record}\n"))
        .collect()
}

fn statuses(name: &str, value: &Value, boards: &[&str], args: &[&str]) -> Value {
    let records = boards
        .iter()
        .map(|board| json!({name: value, "board": board}));
    check("a.jsonl", &lines(records), args).each("status")
}

fn inspect(text: &str) -> Value {
    run_with(
        &[("a.jsonl", text)],
        &["inspect", "a.jsonl", "--output", "json"],
    )
    .records()
    .remove(0)
}

fn in_csv(name: &str, text: &str, boards: [&str; 2]) -> Run {
    let rows = boards.map(|board| format!("{board},\"{}\"\n", text.replace('"', "\"\"")));
    check("a.csv", &format!("board,{name}\n{}", rows.concat()), &[])
}

#[test]
fn cages_are_read_in_every_spelling() {
    let from_0 = |r, c| json!([r, c]);
    let other_keys = cages(from_0).map(
        |(sum, cells)| json!({"id": 7, "Total": sum.to_string(), "positions": cells, "note": null}),
    );
    for cages in [
        objects(from_0),
        objects(|r, c| json!([r + 1, c + 1])),
        objects(|r, c| json!(format!("R{}C{}", r + 1, c + 1))),
        objects(|r, c| json!(format!("r{r}c{c}"))),
        objects(|r, c| json!({"col": c, "row": r})),
        json!(other_keys),
        json!(cages(from_0)),
        json!(cages(from_0).map(|(sum, cells)| (cells, sum))),
    ] {
        let wanted = json!(["valid", "invalid"]);
        assert_eq!(
            statuses("cages", &cages, &[SOLVED, WRONG], &[]),
            wanted,
            "{cages}"
        );
        assert_eq!(
            in_csv("killerCages", &cages.to_string(), [SOLVED, WRONG]).each("status"),
            wanted,
            "{cages}"
        );
    }
    let python = "[{'sum': 7, 'cells': [(2, 1), (3, 0)]}, {'sum': None, 'cells': ((3, 3),)}]";
    assert_eq!(
        in_csv("cages", python, [SOLVED, WRONG]).each("reason"),
        json!([null, "violation"])
    );
}

#[test]
fn regions_take_the_place_of_the_boxes() {
    let labels = Vec::from_iter(JIGSAW.bytes().map(|label| label - b'a'));
    let cells_of = |own| {
        Vec::from_iter(
            (0..16)
                .filter(|&at| labels[at] == own)
                .map(|at| [at / 4 + 1, at % 4 + 1]),
        )
    };
    let grid = run_with(
        &[("r", JIGSAW)],
        &[
            "solve",
            "--output",
            "lines",
            "--regions",
            "r",
            "123....3........",
        ],
    )
    .out;
    let boards = [grid.trim(), "..1..1.........."];
    for regions in [
        json!(JIGSAW),
        json!(["aaab", "cabb", "ccdb", "cddd"]),
        json!(labels),
        json!(Vec::from_iter(labels.chunks(4))),
        json!([0, 1, 2, 3].map(cells_of)),
    ] {
        let wanted = json!(["valid", "invalid"]);
        assert_eq!(
            statuses("regions", &regions, &boards, &[]),
            wanted,
            "{regions}"
        );
        let text = regions.as_str().map_or(regions.to_string(), String::from);
        assert_eq!(
            in_csv("region_map", &text, boards).each("status"),
            wanted,
            "{regions}"
        );
    }
    let record = json!({"regions": labels, "board": boards[0]}).to_string();
    let summary = check("a.jsonl", &record, &["--summary"])
        .records()
        .remove(0);
    assert_eq!(summary["ignored_fields"], json!([]));
    let extra = json!([[[0, 0], [1, 2]]]);
    assert_eq!(
        statuses("extra_regions", &extra, &[SOLVED, "1234432121433412"], &[]),
        json!(["invalid", "valid"])
    );
    let diagonal = statuses(
        "regions",
        &json!(JIGSAW),
        &["1..............1"],
        &["--diagonal"],
    );
    assert_eq!(diagonal, json!(["invalid"]));
}

#[test]
fn regions_make_a_sudoku_of_a_size_with_no_boxes() {
    let rows = |step: usize| {
        Vec::from_iter((0..5).map(|r| Vec::from_iter((0..5).map(|c| (step * r + c) % 5 + 1))))
    };
    let text = |step| String::from_iter(rows(step).concat().iter().map(usize::to_string));
    for spell in [
        &(|step| json!(rows(step))) as &dyn Fn(usize) -> Value,
        &|step| json!(text(step)),
    ] {
        let records = [2, 1].map(|step| json!({"regions": spell(1), "board": spell(step)}));
        let text = lines(records.into_iter().chain([json!({"board": spell(2)})]));
        assert_eq!(
            check("a.jsonl", &text, &[]).each("status"),
            json!(["valid", "invalid", "malformed"]),
            "{text}"
        );
        let puzzle = "1234.".to_owned() + &".".repeat(20);
        let log =
            lines([2, 1].map(
                |step| json!({"regions": spell(1), "puzzle": puzzle, "response": spell(step)}),
            ));
        let score = run_with(&[("log", &log)], &["score", "log", "--output", "json"]);
        assert_eq!(
            score.each("verdict"),
            json!(["solved", "conflict"]),
            "{}",
            score.err
        );
    }
}

#[test]
fn a_field_that_is_not_understood_stays_unchecked() {
    for (name, value) in [
        (
            "cages",
            json!([{"cells": [[0, 0], [0, 1]], "target": 3, "op": "+"}]),
        ),
        ("cages", json!([[[0, 0], [0, 1]]])),
        ("cages", json!([{"cells": [0, 1], "sum": 3}])),
        ("cages", json!([{"cells": [[0, 0], [4, 4]], "sum": 3}])),
        ("cages", json!([{"cells": [[0, 0], "r1c2"], "sum": 3}])),
        ("cages", json!(JIGSAW)),
        ("regions", json!([[[0, 0], [0, 1], [1, 0], [1, 1]]])),
        ("regions", json!("aaaaabbbbbccccdd")),
        ("clone_regions", json!(JIGSAW)),
    ] {
        assert_eq!(
            statuses(name, &value, &[SOLVED], &[]),
            json!(["undecided"]),
            "{value}"
        );
    }
    let other_boxes = statuses(
        "regions",
        &json!(JIGSAW),
        &["1..............."],
        &["--box", "2x2"],
    );
    assert_eq!(other_boxes, json!(["undecided"]));
    let ignored = statuses(
        "cages",
        &objects(|r, c| json!([r, c])),
        &[WRONG],
        &["--ignore-rule", "cages"],
    );
    assert_eq!(ignored, json!(["valid"]));
}

#[test]
fn an_origin_in_doubt_is_taken_from_other_records_or_asked_for() {
    let unclear = json!({"cages": [[5, [[1, 1], [1, 2]]]], "board": SOLVED});
    let alone = check("a.jsonl", &unclear.to_string(), &[]);
    assert_eq!(alone.each("status"), json!(["undecided"]));
    assert!(alone.err.contains("may count from 0 or from 1, so it is not checked; say --coordinates rc0 or --coordinates rc1"), "{}", alone.err);
    assert_eq!(
        inspect(&unclear.to_string())["doubts"][0]["fields"],
        json!(["cages"])
    );
    for (form, clear, status) in [("rc0", 0, "valid"), ("rc1", 4, "invalid")] {
        assert_eq!(
            check("a.jsonl", &unclear.to_string(), &["--coordinates", form]).each("status"),
            json!([status])
        );
        let other = json!({"cages": [[1, [[clear, clear]]]], "board": BLANK});
        assert_eq!(
            check("a.jsonl", &lines([unclear.clone(), other]), &[]).each("status"),
            json!([status, "valid"])
        );
    }
}

#[test]
fn boards_that_fit_only_with_the_column_first_raise_a_doubt() {
    let transposed = objects(|r, c| json!([c, r]));
    let text = lines([SOLVED, WRONG].map(|board| json!({"cages": transposed, "board": board})));
    let unsure = check("a.jsonl", &text, &[]);
    assert_eq!(unsure.each("status"), json!(["undecided", "undecided"]));
    assert!(
        unsure.err.contains("column first") && unsure.err.contains("--coordinates cr0"),
        "{}",
        unsure.err
    );
    assert_eq!(
        check("a.jsonl", &text, &["--coordinates", "cr0"]).each("status"),
        json!(["valid", "invalid"])
    );
}

#[test]
fn inspect_says_how_each_field_is_read() {
    let record = json!({"cages": objects(|r, c| json!([r + 1, c + 1])), "regions": "aabbaabbccddccdd", "killer": [1], "board": SOLVED});
    let plan = inspect(&record.to_string());
    assert_eq!(
        plan["rule_fields"],
        json!([
            {"name": "cages", "read_as": "killer cages, where a cell is taken as [row, column], from 1"},
            {"name": "regions", "read_as": "regions in place of the boxes, by a label for each cell"},
        ])
    );
    assert_eq!(plan["unchecked"], json!(["killer"]));
}

#[test]
fn a_tag_that_names_only_what_is_checked_adds_nothing() {
    let tagged = |tag: &str| {
        let record =
            json!({"variant": tag, "cages": objects(|r, c| json!([r, c])), "board": SOLVED});
        check("a.jsonl", &record.to_string(), &[]).status
    };
    assert_eq!(
        [
            "killer",
            "Killer Sudoku 4x4",
            "killer, anti-knight",
            "jigsaw"
        ]
        .map(tagged),
        [0, 0, 2, 2]
    );
}

#[test]
fn a_field_at_the_top_of_a_document_holds_for_all_its_boards() {
    let cages = objects(|r, c| json!([r, c]));
    for count in [1, 40_000] {
        let text = format!(
            r#"{{"cages": {cages}, "boards": {}}}"#,
            json!([SOLVED, WRONG].repeat(count))
        );
        let summary = run_with(
            &[("a.json", &text)],
            &["check", "a.json", "--summary", "--output", "json"],
        )
        .records()
        .remove(0);
        assert_eq!(
            (&summary["valid"], &summary["invalid"], &summary["rules"]),
            (&json!(count), &json!(count), &json!(["killercage"]))
        );
    }
    let two = json!({"first": {"cages": cages, "board": SOLVED}, "second": {"cages": [[4, [[0, 0]]]], "board": SOLVED}});
    assert_eq!(
        check("a.json", &serde_json::to_string_pretty(&two).unwrap(), &[]).each("status"),
        json!(["undecided", "undecided"])
    );
}

#[test]
fn every_job_goes_by_the_fields() {
    let cages = objects(|r, c| json!([r, c]));
    let puzzle = "12343412........";
    let records = |key: &str| {
        lines([SOLVED, WRONG].map(|board| json!({"puzzle": puzzle, "cages": cages, key: board})))
    };
    let (log, set) = (records("response"), records("solution"));
    let bare = lines([json!({"puzzle": puzzle}), json!({"puzzle": puzzle})]);
    let replies = lines([SOLVED, WRONG].map(|board| json!({"cages": cages, "response": board})));
    let files = [
        ("log", &*log),
        ("set", &set),
        ("bare", &bare),
        ("replies", &replies),
        ("answers", &format!("{SOLVED}\n{WRONG}\n")),
    ];
    for inputs in [&["log"][..], &["log", "answers"], &["bare", "replies"]] {
        let score = run_with(&files, &[&["score", "--output", "json"], inputs].concat());
        assert_eq!(
            score.each("verdict"),
            json!(["solved", "conflict"]),
            "{inputs:?}: {}",
            score.err
        );
    }
    let solved = run_with(
        &files,
        &["solve", "log", "--field", "puzzle", "--output", "lines"],
    );
    assert_eq!(
        solved.out,
        format!("{SOLVED}\n{SOLVED}\n"),
        "{}",
        solved.err
    );
    let audit = run_with(&files, &["audit", "set", "--summary", "--output", "json"]);
    assert_eq!(audit.records()[0]["wrong_solutions"], 1, "{}", audit.out);
}

#[test]
fn names_count_from_1_whatever_numbers_do() {
    let record = json!({"cages": [[3, ["r1c1", "r1c2"]]], "extra_regions": [[[0, 0], [0, 3]]], "board": SOLVED});
    for args in [&[][..], &["--coordinates", "rc0"]] {
        assert_eq!(
            check("a.jsonl", &record.to_string(), args).each("status"),
            json!(["valid"])
        );
    }
}

#[test]
fn cages_under_another_name_are_an_unchecked_rule() {
    for cells in [json!([[0, 0]]), json!(["r1c1", "r1c2"])] {
        let groups = json!([{"cells": cells, "sum": 4}]);
        assert_eq!(
            statuses("groups", &groups, &[SOLVED; 50], &[]),
            json!(vec!["undecided"; 50])
        );
    }
}

#[test]
fn solutions_alone_do_not_show_that_cages_are_enough() {
    let text = json!({"cages": objects(|r, c| json!([r, c])), "solution": SOLVED}).to_string();
    for job in [
        &["audit"][..],
        &["solve"],
        &["check", "--require", "unique"],
        &["check"],
    ] {
        let run = run_with(&[("set", &text)], &[job, &["set"]].concat());
        assert_eq!(
            run.err.contains("its boards are full"),
            job != ["check"],
            "{job:?}: {}",
            run.err
        );
    }
}
