//! What the keys of a puzzle are read as.

use serde_json::{Value, json};

use crate::{Run, SOLVED, WRONG, check, link, puzzle, run, run_with};

fn under(puzzle: &Value, board: &str) -> Run {
    run(&["check", board, "--rules", &link(puzzle), "--output", "json"])
}

/// Each is a key, a value that this grid keeps, and one that it breaks.
///
/// ```text
/// 1 2 3 4
/// 3 4 1 2
/// 2 3 4 1
/// 4 1 2 3
/// ```
fn cases() -> Vec<(&'static str, Value, Value)> {
    let names = |cells: &str| {
        Vec::from_iter(
            cells
                .split(' ')
                .map(|at| format!("R{}C{}", &at[..1], &at[1..])),
        )
    };
    let cell = |at: &str| json!({"cell": names(at)[0]});
    let cells = |at: &str| json!({"cells": names(at)});
    let line = |at: &str| json!({"lines": [names(at)]});
    let with = |mut clue: Value, key: &str, value: Value| {
        clue[key] = value;
        clue
    };
    let worth = |clue: Value, value: &str| with(clue, "value", value.into());
    let arrow = |circle: &str, at: &str| with(line(at), "cells", names(circle).into());
    vec![
        ("even", cell("12"), cell("11")),
        ("odd", cell("11"), cell("12")),
        ("maximum", cell("14"), cell("13")),
        ("minimum", cell("11"), cell("12")),
        ("rowindexer", cells("11 21"), cells("12")),
        ("columnindexer", cells("12 21"), cells("31")),
        ("boxindexer", cells("11 21"), cells("31")),
        ("difference", cells("12 11"), worth(cells("11 12"), "2")),
        ("ratio", cells("12 11"), worth(cells("11 12"), "3")),
        ("xv", worth(cells("12 13"), "v"), worth(cells("12 13"), "X")),
        ("xv", cells("11 12"), worth(cells("11 12"), "V")),
        (
            "killercage",
            worth(cells("11 12"), "3"),
            with(cells("11 12"), "value", 4.into()),
        ),
        (
            "killercage",
            worth(cells("11 12"), "0"),
            worth(cells("11 23"), ""),
        ),
        ("extraregion", cells("11 24"), cells("11 23")),
        (
            "littlekillersum",
            cells("12 21"),
            worth(cells("12 21"), "6"),
        ),
        (
            "quadruple",
            with(cells("12 13 22 23"), "values", json!([1, 4])),
            with(cells("12 13 22 23"), "values", json!([1, 1])),
        ),
        (
            "clone",
            with(cells("11 12"), "cloneCells", json!(["R2C3", "R2C4"])),
            with(cells("11 12"), "cloneCells", json!(["R2C4", "R2C3"])),
        ),
        ("arrow", arrow("13", "13 12 11"), arrow("14", "14 13 12")),
        (
            "arrow",
            arrow("11 12", "12 22 33 14"),
            arrow("12 11", "12 22 33 14"),
        ),
        (
            "thermometer",
            line("11 13"),
            json!({"lines": [["R1C1", "R1C2"], ["R1C2", "R2C3"]]}),
        ),
        ("palindrome", line("11 12 23"), line("11 12")),
        ("renban", line("12 11 21"), line("11 21")),
        ("nabner", line("11 21"), line("11 22 21")),
        ("whispers", line("11 21"), worth(line("11 21"), "3")),
        ("betweenline", line("22 12 11"), line("11 22 12")),
        ("lockout", line("11 22 21"), line("11 12 21")),
        ("entropicline", line("11 12 22"), line("12 13")),
        ("modularline", line("11 12 13 14"), line("11 22")),
        ("regionsumline", line("11 12 13"), line("12 13")),
        ("zipperline", line("11 13 12"), line("11 12 13")),
        ("doublearrow", line("11 12"), line("11 12 13")),
        (
            "sandwichsum",
            worth(cell("20"), "0"),
            worth(cell("10"), "0"),
        ),
        ("skyscraper", worth(cell("15"), "1"), worth(cell("10"), "1")),
        ("skyscraper", cell("01"), worth(cell("51"), "3")),
        ("xsum", worth(cell("02"), "6"), worth(cell("52"), "6")),
        ("negative", json!("foglight"), json!("xv")),
        ("negative", json!("foglight"), json!("ratio")),
    ]
}

#[test]
fn each_key_is_read_as_its_rule() {
    for (key, kept, broken) in cases() {
        assert_eq!(
            under(&puzzle(json!({key: [kept]})), SOLVED).status,
            0,
            "{key}: {kept}"
        );
        let run = under(&puzzle(json!({key: [broken]})), SOLVED);
        assert_eq!(run.each("reason"), json!(["violation"]), "{key}: {broken}");
        assert_eq!(run.records()[0]["violations"][0]["rule"], key);
    }
}

#[test]
fn each_flag_is_read_as_its_rule() {
    let boards = [
        ("antiknight", ".1.....1........", "violation"),
        ("antiking", ".1....1.........", "violation"),
        ("disjointgroups", "1.........1.....", "violation"),
        ("nonconsecutive", "12..............", "violation"),
        ("diagonal-", "1..............1", "conflict"),
        ("diagonal+", "...1........1...", "conflict"),
    ];
    for (key, broken, reason) in boards {
        assert_eq!(
            under(&puzzle(json!({key: true})), broken).each("reason"),
            json!([reason])
        );
        assert_eq!(under(&puzzle(json!({key: false})), broken).status, 0);
    }
}

#[test]
fn regions_are_stored_only_where_they_differ() {
    let mut jigsaw = puzzle(json!({}));
    (
        jigsaw["grid"][1][0]["region"],
        jigsaw["grid"][0][2]["region"],
    ) = (1.into(), 0.into());
    assert_eq!(
        under(&jigsaw, "..1..1..........").records()[0]["conflicts"][0]["unit"],
        "region"
    );
    assert_eq!(under(&jigsaw, ".1..1...........").status, 0);

    let mut loose = puzzle(json!({}));
    loose["grid"][0][0]["region"] = Value::Null;
    assert_eq!(under(&loose, "1....1..........").status, 0);
    assert_eq!(
        under(&loose, ".1..1...........").each("reason"),
        json!(["violation"])
    );
}

#[test]
fn the_nulls_that_a_table_fills_in_take_no_region_away() {
    let mut nulls = puzzle(json!({}));
    nulls["grid"] = json!(vec![vec![json!({"region": null}); 4]; 4]);
    let (mut jigsaw, mut classic) = (nulls.clone(), nulls.clone());
    (
        jigsaw["grid"][1][0]["region"],
        jigsaw["grid"][0][2]["region"],
    ) = (1.into(), 0.into());
    classic["arrow"] = Value::Null;
    let by_file = |puzzle: &Value| {
        run_with(
            &[("p", &puzzle.to_string())],
            &["check", "1....1..........", "--rules", "p"],
        )
    };
    assert_eq!([by_file(&jigsaw).status, by_file(&classic).status], [1, 1]);
    let boxless = by_file(&nulls);
    assert!(boxless.status == 2 && boxless.out.contains("--ignore-rule region"));
}

#[test]
fn what_setters_really_save_is_read() {
    let status =
        |keys: Value, board: &str| run(&["check", board, "--rules", &link(&puzzle(keys))]).status;
    for (direction, cell, sum) in [
        ("DL", "R0C3", 5),
        ("DR", "R0C0", 12),
        ("UR", "R3C0", 5),
        ("UL", "R5C5", 12),
    ] {
        let clue = |sum: u8| json!({"littlekillersum": [{"cell": cell, "direction": direction, "value": sum.to_string()}]});
        assert_eq!(
            [sum, sum + 1].map(|sum| status(clue(sum), SOLVED)),
            [0, 1],
            "{direction}"
        );
    }
    let unknown = json!({
        "killercage": [{"cells": ["R1C1", "R2C3"], "value": "?"}],
        "sandwichsum": [{"cell": "R0C1", "value": "?"}],
        "difference": [{"cells": ["R1C1", "R2C1"], "value": "?"}],
        "_editor": {"zoom": 2},
    });
    // The cage still forbids a repeat, and the dot does not ask for the usual difference.
    assert_eq!(
        ["1...3...........", SOLVED].map(|board| status(unknown.clone(), board)),
        [0, 1]
    );

    let mut private = puzzle(json!({}));
    for (region, status) in [(0, 0), (1, 2)] {
        private["grid"][0][0] = json!({"value": 1, "_region": region});
        assert_eq!(run(&["check", &link(&private)]).status, status);
    }
}

#[test]
fn a_rule_cannot_be_left_out_from_under_one_that_goes_by_it() {
    let dotted =
        puzzle(json!({"nonconsecutive": true, "difference": [{"cells": ["R1C1", "R1C2"]}]}));
    let without = |keys| run(&["check", &link(&dotted), "--ignore-rule", keys]);
    assert!(
        without("difference")
            .out
            .contains("leave out both or neither")
    );
    assert_eq!(without("difference,nonconsecutive").status, 0);
}

#[test]
fn other_objects_with_a_grid_are_never_taken_for_an_empty_puzzle() {
    let grid = |cell: Value| json!(vec![vec![cell; 4]; 4]);
    let others = [
        json!({"size": 4, "grid": grid(json!({"entry": 1}))}),
        json!({"size": 4, "grid": grid(json!({"value": 1, "fixed": true}))}),
        json!({"grid": grid(json!(0)), "antiknight": true}),
    ];
    for other in others {
        assert_eq!(
            check("file", &other.to_string(), &["--require", "solvable"]).status,
            2,
            "{other}"
        );
    }
    let beside = json!({"id": 1, "size": 4, "board": SOLVED, "grid": grid(json!({"row": 0}))});
    assert_eq!(
        check("file", &beside.to_string(), &[]).each("status"),
        json!(["valid"])
    );
}

#[test]
fn given_pencil_marks_are_a_rule_but_not_on_a_given() {
    let mut marked = puzzle(json!({}));
    marked["grid"][0][0] = json!({"value": 1, "given": true, "givenPencilMarks": [2]});
    marked["grid"][2][0] = json!({"givenPencilMarks": [2, 3], "centerPencilMarks": [4]});
    assert_eq!(under(&marked, SOLVED).status, 0);
    assert_eq!(
        under(&marked, WRONG).records()[0]["violations"][0]["message"],
        "r3c1 must be 2 or 3, but is 4"
    );
}

#[test]
fn an_unknown_key_is_refused_by_name_unless_it_is_ignored() {
    let odd =
        puzzle(json!({"slowthermometer": [{}], "antiking": true, "unused": [], "solution": [9]}))
            .to_string();
    let refused = check("odd.json", &odd, &[]);
    assert_eq!(
        (refused.each("status"), refused.status),
        (json!(["malformed"]), 2)
    );
    assert!(
        refused
            .out
            .contains(r#"does not know: \"slowthermometer\"; --ignore-rule"#)
    );
    let totals = check(
        "odd.json",
        &odd,
        &["--ignore-rule", "slowthermometer", "--summary"],
    );
    assert_eq!(
        (totals.each("rules"), totals.status),
        (json!([["antiking"]]), 0)
    );
    assert_eq!(totals.each("ignored_rules"), json!([["slowthermometer"]]));
}

#[test]
fn a_bad_clue_is_named_with_its_key_and_its_cause() {
    let with_cell = |cell: Value| {
        let mut puzzle = puzzle(json!({"disjointgroups": true}));
        puzzle["grid"][0][2] = cell;
        puzzle
    };
    let clue = |key: &str, clue: Value| puzzle(json!({key: [clue]}));
    let cases = [
        (
            puzzle(
                json!({"killercage": [{"cells": ["R1C1"], "fontC": "red"}, {"cells": ["R1C2"], "sum": 3}]}),
            ),
            r#"killercage: clue 2: it has a key that gridlint does not know: "sum"; --ignore-rule sum checks the rest without it"#,
        ),
        (
            clue("killercage", json!({"cells": ["R1C5"]})),
            r#"killercage: "R1C5" is not on the 4×4 board"#,
        ),
        (
            clue("killercage", json!({"cells": ["R1C1"], "value": "<9"})),
            r#"killercage: "<9" is no number that a clue can have"#,
        ),
        (
            clue("whispers", json!({"lines": [], "value": -1})),
            "whispers: -1 is no number that a clue can have",
        ),
        (
            clue("renban", json!({"cells": ["R1C1"]})),
            r#"renban: a clue has no "lines""#,
        ),
        (
            clue("odd", json!({"cell": "A1"})),
            r#"odd: "A1" is no cell's name, such as "R1C1""#,
        ),
        (
            clue("ratio", json!({"cells": ["R1C1"]})),
            "ratio: a clue has 1 cells, and needs 2",
        ),
        (
            clue("xsum", json!({"cell": "R0C0", "value": "1"})),
            r#"xsum: "R0C0" is not just outside a row or column"#,
        ),
        (
            clue("xv", json!({"cells": [], "value": "XV"})),
            r#"xv: "XV" is neither X nor V"#,
        ),
        (
            clue(
                "arrow",
                json!({"cells": ["R1C1"], "lines": [["R1C2", "R1C3"]]}),
            ),
            "arrow: the line from r1c2 does not start in its circle",
        ),
        (
            puzzle(json!({"antiking": "yes"})),
            r#"antiking: expected true or false, not "yes""#,
        ),
        (
            puzzle(json!({"size": 3})),
            "grid: a board is 4×4 to 25×25, not 3×3",
        ),
        (
            with_cell(json!({"value": 5, "given": true})),
            "grid: r1c3: 5 is no digit from 1 to 4",
        ),
        (
            with_cell(json!({"region": 0})),
            "grid: the region at r1c1 has 5 cells, where each needs 4",
        ),
        (
            with_cell(json!({"region": null})),
            "disjointgroups: it needs whole regions that cover the board",
        ),
        (with_cell(json!(3)), "grid: a cell is an object, not 3"),
    ];
    for (puzzle, message) in cases {
        for text in [puzzle.to_string(), link(&puzzle)] {
            let run = check("bad", &text, &[]);
            assert_eq!((run.each("message"), run.status), (json!([message]), 2));
        }
    }
}
