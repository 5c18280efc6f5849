//! Boards saved and loaded, as text and as bytes.

use gridlint::{Board, Digit, DigitSet, Rules};
use serde_json::{Value, json};

use crate::dice::Dice;
use crate::random::{KINDS, constraint, erased, solved, under};

#[test]
fn a_board_comes_back_with_its_rules() {
    let mut dice = Dice::new(16);
    let tilings = [
        Rules::CLASSIC,
        Rules::from_boxes(3, 2).unwrap(),
        Rules::for_size(12).unwrap().with_diagonals(),
        Rules::from_regions(b"zzzyxzyyxxwyxwww").unwrap(),
    ];
    for (rules, kind) in tilings
        .iter()
        .flat_map(|rules| (0..KINDS).map(move |kind| (rules, kind)))
    {
        let board = erased(&solved(rules, &mut dice), 50, &mut dice);
        let board = under(&board, &[constraint(kind, rules.size(), &mut dice)]);
        let text = serde_json::to_string(&board).unwrap();
        assert_eq!(serde_json::from_str::<Board>(&text).unwrap(), board);
        let bytes = postcard::to_allocvec(&board).unwrap();
        assert_eq!(postcard::from_bytes::<Board>(&bytes).unwrap(), board);
    }
}

/// The files hold a board with every kind of constraint, and a jigsaw. They are never rewritten.
#[test]
fn what_the_first_release_saved_still_loads() {
    let text = include_str!("saved/boards.json");
    let boards: Vec<Board> = serde_json::from_str(text).unwrap();
    let bytes = include_bytes!("saved/boards.postcard");
    assert_eq!(postcard::from_bytes::<Vec<Board>>(bytes).unwrap(), boards);
    assert_eq!(json!(boards), serde_json::from_str::<Value>(text).unwrap());
}

#[test]
fn pencil_marks_are_a_list_of_numbers() {
    let marks = DigitSet::from_iter([25, 1].into_iter().filter_map(Digit::new));
    assert_eq!(json!(marks), json!([1, 25]));
    assert_eq!(
        serde_json::from_str::<DigitSet>("[25, 1, 1]").unwrap(),
        marks
    );
    let bytes = postcard::to_allocvec(&marks).unwrap();
    assert_eq!(postcard::from_bytes::<DigitSet>(&bytes).unwrap(), marks);
}

#[test]
fn what_no_constructor_would_make_is_refused_with_its_cause() {
    let good = json!(Board::empty(&Rules::for_size(4).unwrap()));
    let (tiling, constraints) = ("/rules/tiling", "/rules/constraints");
    for (path, value, cause) in [
        ("/cells", json!("1..."), "4 cells, where a board has 16"),
        ("/cells", json!("5..............."), "r1c1 holds '5'"),
        (
            "",
            json!("1..............."),
            "expected a board's cells and rules",
        ),
        (
            "",
            json!({"cells": "1..............."}),
            "missing field `rules`",
        ),
        ("/rules", json!({"fog": true}), "unknown field `fog`"),
        (
            tiling,
            json!({"boxes": {"rows": u64::MAX, "columns": 0}}),
            "not 0×0",
        ),
        (
            tiling,
            json!({"regions": vec![7; 16]}),
            "has 16 cells, where each needs 4",
        ),
        (constraints, json!(["fog"]), "unknown variant `fog`"),
        (
            constraints,
            json!([{"even": "r5c1"}]),
            "r5c1 is not on the board",
        ),
        (constraints, json!([{"even": "a1"}]), "\"a1\" names no cell"),
        (
            constraints,
            json!([{"one_of": ["r1c1", [0]]}]),
            "\"0\" is no digit",
        ),
    ] {
        let mut bad = good.clone();
        *bad.pointer_mut(path).unwrap() = value;
        let error = serde_json::from_value::<Board>(bad)
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}
