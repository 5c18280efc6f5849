//! SudokuMaker's links and JSON.

use gridlint::Constraint::*;
use gridlint::{Cell, Edge, Relation, Rules};
use serde_json::{Value, json};

use crate::{
    SOLVED, WRONG, assert_means, assert_refused, cells, check, digits, pair, read, run,
    thermometers,
};

fn boxes(size: usize) -> Value {
    let side = size.isqrt();
    let labels = (0..size * size).map(|at| at / size / side * side + at % size / side);
    json!({"type": 1, "regions": Vec::from_iter(labels)})
}

fn saved(size: usize, constraints: Value) -> Value {
    let mut all = vec![json!({"type": 0})];
    all.extend(
        constraints
            .as_array()
            .unwrap()
            .iter()
            .cloned()
            .chain([boxes(size)]),
    );
    let cells = vec![json!({}); size * size];
    json!({"formatVersion": "1.5.0", "puzzle": {"name": "Killer", "size": size, "cells": cells, "constraints": all}})
}

fn link(saved: &Value) -> String {
    let data = lz_str::compress_to_base64(&saved.to_string());
    let data = data
        .trim_end_matches('=')
        .replace('/', "-")
        .replace('+', "%2B");
    format!("https://sudokumaker.app/?puzzle={data}")
}

fn classic(constraints: Value) -> String {
    link(&saved(9, constraints))
}

fn with_entries(mut saved: Value, entries: &str) -> Value {
    let cell = |symbol: char| json!({"value": symbol.to_digit(10)});
    saved["puzzle"]["cells"] = entries.chars().map(cell).collect();
    saved
}

#[test]
fn each_type_has_its_meaning() {
    let (line, cell) = (|| cells("11 12 23"), Cell::new(1, 2));
    let along =
        |kind: u32| json!({"type": kind, "lines": [[0, 1, 11], [5]], "style": {"color": "red"}});
    let cycle = |groups| json!({"type": 406, "lines": [[0, 1, 11]], "groups": groups});
    let on_cell = |kind: u32| json!({"type": kind, "cells": [11]});
    let outer = |kind: u32, place: u32| json!({"type": kind, "clues": [{"outerCell": place, "value": 5}, {"outerCell": 1}]});
    let little = |place: u32, slope: i32| json!({"type": 500, "clues": [{"outerCell": place, "value": 5, "diagonal": slope}]});
    let cases = [
        (json!({"type": 10}), FallingDiagonal),
        (json!({"type": 11}), RisingDiagonal),
        (json!({"type": 12}), AntiKing),
        (json!({"type": 13}), AntiKnight),
        (json!({"type": 14}), DisjointGroups),
        (json!({"type": 15}), NonConsecutive),
        (on_cell(100), Even(cell)),
        (on_cell(101), Odd(cell)),
        (on_cell(102), Maximum(cell)),
        (on_cell(103), Minimum(cell)),
        (on_cell(600), RowIndexer(cell)),
        (on_cell(601), ColumnIndexer(cell)),
        (
            json!({"type": 200, "clues": [{"edge": 20, "value": 3}]}),
            Difference(pair("22 23"), 3),
        ),
        (
            json!({"type": 201, "clues": [{"edge": 29, "value": 2}]}),
            Ratio(pair("23 33"), 2),
        ),
        (
            json!({"type": 202, "clues": [{"edge": 1, "value": 10}]}),
            X(pair("11 12")),
        ),
        (
            json!({"type": 202, "clues": [{"edge": 9, "value": 5}]}),
            V(pair("11 21")),
        ),
        (
            json!({"type": 300, "slow": false, "thermometers": [[0, 1, 11]]}),
            Thermometer(line()),
        ),
        (
            json!({"type": 301, "cages": [{"cells": [0, 1, 11], "value": 7}]}),
            Cage(line(), Some(7)),
        ),
        (
            json!({"type": 301, "cages": [{"cells": [0, 1, 11], "value": 0}]}),
            Cage(line(), None),
        ),
        (
            json!({"type": 302, "groups": [[0, 14, 80]]}),
            Clones(cells("11 26"), cells("26 99")),
        ),
        (
            json!({"type": 303, "clues": [{"corner": 12, "digits": [4, 4]}]}),
            Quadruple(cells("12 13 22 23"), digits(&[4, 4])),
        ),
        (
            json!({"type": 305, "cells": [0, 1, 11]}),
            ExtraRegion(line()),
        ),
        (
            json!({"type": 400, "lines": [[0, 1, 11, 0]]}),
            Renban(line()),
        ),
        (
            json!({"type": 401, "lines": [[0, 1, 11]], "minDifference": 4}),
            Whispers(line(), 4),
        ),
        (along(402), Palindrome(line())),
        (along(403), Between(line())),
        (along(404), RegionSum(line())),
        (
            json!({"type": 404, "lines": [[2, 3, 12, 11, 2]]}),
            RegionSum(cells("14 24 23 13")),
        ),
        (cycle([896, 14, 112]), Entropic(line())),
        (cycle([146, 292, 584]), Modular(line())),
        (along(407), Lockout(line())),
        (
            json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [0, 1], "arrows": [[1, 11, 20]]}]}),
            Arrow {
                circle: cells("11 12"),
                line: cells("23 33"),
            },
        ),
        (along(409), DoubleArrow(line())),
        (little(3, 1), LittleKiller(cells("12 21"), 5)),
        (little(8, -1), LittleKiller(cells("19"), 5)),
        (little(117, 1), LittleKiller(cells("98 89"), 5)),
        (outer(501, 2), Sandwich(Edge::Top(1), 5)),
        (outer(501, 112), Sandwich(Edge::Bottom(1), 5)),
        (outer(502, 33), XSum(Edge::Left(2), 5)),
        (outer(503, 43), Skyscraper(Edge::Right(2), 5)),
    ];
    for (entry, constraint) in cases {
        let idle = [
            json!({"type": 16, "disabled": true}),
            json!({"type": 4000, "cells": [1]}),
        ];
        assert_means(
            &classic(json!([entry, idle[0], idle[1]])),
            &Rules::CLASSIC,
            &[constraint],
        );
    }
}

#[test]
fn a_negative_rule_spares_the_marks_that_it_should() {
    let (white, black) = (pair("11 12"), pair("12 13"));
    let dots = |differences: Value, ratios: Value, is_spared: bool| {
        classic(json!([
            {"type": 200, "clues": [{"edge": 1, "value": 1}], "negative": differences, "overrideNegativeRatios": true},
            {"type": 201, "clues": [{"edge": 2, "value": 2}], "negative": ratios, "overrideNegativeDifferences": is_spared},
        ]))
    };
    for (text, negatives) in [
        (
            dots(json!([1]), json!([2]), true),
            vec![NonConsecutive, NegativeRatio],
        ),
        (
            dots(json!([1]), json!([]), false),
            vec![Negative(Relation::Difference(1), vec![white])],
        ),
        (
            dots(json!([]), json!([3]), true),
            vec![Negative(Relation::Ratio(3), vec![white, black])],
        ),
    ] {
        assert_means(
            &text,
            &Rules::CLASSIC,
            &[negatives, vec![Difference(white, 1), Ratio(black, 2)]].concat(),
        );
    }
    let letters = |sums: Value| {
        classic(json!([{"type": 202, "clues": [{"edge": 1, "value": 5}], "negative": sums}]))
    };
    assert_means(
        &letters(json!([10, 5])),
        &Rules::CLASSIC,
        &[V(white), NegativeXv],
    );
    assert_means(
        &letters(json!([5])),
        &Rules::CLASSIC,
        &[V(white), Negative(Relation::Sum(5), vec![white])],
    );
}

#[test]
fn there_are_boxes_only_where_regions_are_enabled() {
    let mut puzzle = saved(4, json!([]));
    puzzle["puzzle"]["constraints"][1]["regions"] =
        json!([0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3]);
    assert_means(
        &link(&puzzle),
        &Rules::from_regions(b"0001201122312333").unwrap(),
        &[],
    );
    let none = Rules::from_boxes(1, 4).unwrap();
    puzzle["puzzle"]["constraints"][1]["regions"] =
        (0..16).map(|at| if at % 5 == 0 { 0 } else { -1 }).collect();
    assert_means(&link(&puzzle), &none, &[ExtraRegion(cells("11 22 33 44"))]);
    puzzle["puzzle"]["constraints"][1]["disabled"] = true.into();
    assert_means(&link(&puzzle), &none, &[]);
}

#[test]
fn what_cannot_be_checked_is_refused_by_name() {
    for (entry, cause) in [
        (
            json!({"type": 16, "groups": [14, 112, 896]}),
            "type 16, digit groups",
        ),
        (json!({"type": 777}), "type 777"),
        (json!({"type": 300, "slow": true}), "type 300, slow"),
        (json!({"type": 404, "singleRegionTotals": true}), "type 404"),
        (json!({"type": 406, "groups": [682, 340]}), "type 406"),
        (json!({"type": 2003, "areas": [[1]]}), "type 2003"),
        (
            json!({"type": 100, "cells": [81]}),
            "SudokuMaker: type 100: cells: 81 is no cell of the 9×9 board",
        ),
        (
            json!({"type": 200, "clues": [{"edge": 18}]}),
            "18 is no edge",
        ),
        (
            json!({"type": 501, "clues": [{"outerCell": 0, "value": 1}]}),
            "0 is no cell beside",
        ),
    ] {
        assert_refused(&classic(json!([entry])), cause);
    }
    let with = |keys: Value, constraints| {
        let mut puzzle = saved(4, constraints);
        puzzle["puzzle"]
            .as_object_mut()
            .unwrap()
            .extend(keys.as_object().unwrap().clone());
        link(&puzzle)
    };
    assert_refused(
        &with(json!({"minDigit": 0, "maxDigit": 3}), json!([])),
        "are 0 and 3",
    );
    assert_refused(
        &with(json!({"width": 2, "height": 8}), json!([])),
        "no Sudoku",
    );
    assert_refused(
        &with(json!({"type": "custom"}), json!([{"type": 2003}])),
        "are 1 and 9",
    );
    let custom = json!({"type": "custom", "maxDigit": 4});
    assert_refused(&with(custom.clone(), json!([])), "may repeat a digit");
    assert!(read(&with(custom, json!([{"type": 2003}]))).is_ok());
    let sequence = with(json!({}), json!([{"type": 405}]));
    assert!(run(&["check", &sequence]).out.contains("--ignore-rule 405"));
    assert_eq!(run(&["check", &sequence, "--ignore-rule", "405"]).status, 0);
}

#[test]
fn code_drawings_and_prose_go_by_the_setters_solution() {
    for (entry, name) in [
        (
            json!({"type": 1000, "definition": {"name": "No primes, ever", "backend": {"code": "for(;;);"}}}),
            "No primes ever",
        ),
        (
            json!({"type": 2000, "lines": [[{"x": 0, "y": 0}, {"x": 1, "y": 1}]]}),
            "line",
        ),
        (
            json!({"type": 2001, "cages": [{"cells": [0], "value": "1"}]}),
            "cage",
        ),
        (json!({"type": 2002, "symbols": [[0, 0]]}), "symbol"),
        (json!({"type": 12, "solverIgnored": true}), "solverIgnored"),
        (json!({"type": 0, "wraps": true}), "wraps"),
        (
            json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [1, 0], "arrows": [[1, 2]]}]}),
            "arrow",
        ),
    ] {
        let bare = saved(4, json!([entry]));
        let unsure = run(&["check", "--output", "json", "--rules", &link(&bare), SOLVED]);
        assert_eq!(
            (unsure.each("unchecked"), unsure.status),
            (json!([[name]]), 2)
        );
        assert_eq!(
            run(&[
                "check",
                "--ignore-rule",
                name,
                "--rules",
                &link(&bare),
                SOLVED
            ])
            .status,
            0
        );
        let solved = link(&with_entries(bare, SOLVED));
        for (answer, verdict) in [(SOLVED, "solved"), (WRONG, "conflict")] {
            let score = run(&["score", "--output", "json", &solved, answer]);
            assert_eq!(
                (score.each("verdict"), score.each("puzzle")),
                (json!([verdict]), json!([".".repeat(16)]))
            );
        }
    }
    let mut partial = with_entries(saved(4, json!([])), "12343412........");
    partial["puzzle"]["comment"] = "Mind the gap.".into();
    partial["puzzle"]["cells"][0]["given"] = true.into();
    let board = read(&link(&partial)).unwrap();
    assert_eq!(
        (board.to_string(), board.rules().unchecked_names()),
        (format!("{:.<16}", 1), vec!["comment"])
    );
    assert_eq!(run(&["score", &link(&partial), SOLVED]).status, 2);
}

#[test]
fn json_and_links_are_read_wherever_they_stand() {
    let puzzle = saved(
        4,
        json!([{"type": 300, "thermometers": [[0, 1, 2, 3], [8, 9, 10], [4, 5]]}]),
    );
    let (link, pretty) = (
        link(&puzzle),
        serde_json::to_string_pretty(&puzzle).unwrap(),
    );
    for text in [
        &link,
        link.split_once('=').unwrap().1,
        &link.replace("%2B", "+"),
        &pretty,
    ] {
        assert_eq!(read(text), read(&crate::link(&thermometers())), "{text}");
    }
    for text in [&pretty, &puzzle["puzzle"].to_string(), &link] {
        assert_eq!(
            check("p", text, &["--require", "unique"]).each("status"),
            json!(["valid"]),
            "{text}"
        );
    }
    for own in [puzzle.clone(), pretty.into(), link.clone().into()] {
        let record = json!({"id": 1, "sudoku": own, "answer": WRONG}).to_string();
        assert_eq!(
            check("a.jsonl", &record, &["--field", "answer"]).each("reason"),
            json!(["violation"]),
            "{record}"
        );
    }
    assert_refused(
        &link[..link.len() - 20],
        "SudokuMaker: the link is cut short",
    );
}

#[test]
fn data_that_spells_another_lead_is_still_one_link() {
    let link = classic(json!([]));
    assert_eq!(read(&format!("{link}&fpuzzles=1")), read(&link));
}

#[test]
fn other_fields_beside_the_puzzle_are_checked_too() {
    let mut record = saved(4, json!([{"type": 300, "thermometers": [[8, 9]]}]));
    assert_eq!(
        read(&record["puzzle"].to_string()),
        read(&record.to_string())
    );
    record["solution"] = WRONG.into();
    assert_eq!(
        check("a.jsonl", &record.to_string(), &[]).each("status"),
        json!(["valid", "invalid"])
    );
}
