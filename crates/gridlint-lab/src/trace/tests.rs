use gridlint::{Rules, Unit};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::*;

fn traced(text: &str, rules: &Rules) -> Trace {
    Trace::record(&Board::parse(text, rules).unwrap()).unwrap()
}

fn sentences(conflicts: &[Conflict]) -> Vec<String> {
    conflicts.iter().map(Conflict::to_string).collect()
}

#[test]
fn the_example_ends_in_the_box_conflict_at_r3c3() {
    let trace = Trace::record(&example()).unwrap();
    let json = json!(trace);
    assert_eq!(json["valid"], false);
    assert_eq!(json["frames"].as_array().unwrap().len(), 10);
    assert_eq!(
        json["frames"][9],
        json!({
            "cell": "r3c3",
            "digit": 8,
            "conflict": {"unit": "box", "index": 1, "digit": 8, "cells": ["r1c1", "r3c3"]},
            "rows": [392, 610, 512, 0, 0, 0, 0, 0, 0],
            "cols": [320, 520, 0, 2, 640, 32, 0, 0, 0],
            "boxes": [840, 674, 0, 0, 0, 0, 0, 0, 0],
        })
    );
    assert_eq!(
        sentences(trace.unreached()),
        ["8 appears twice in column 1 (r1c1, r4c1)"]
    );
}

#[test]
fn an_empty_board_has_only_the_start() {
    let trace = Trace::record(&Board::empty(&Rules::for_size(4).unwrap())).unwrap();
    let zeros = [0; 4];
    let start = json!({
        "cell": null, "digit": null, "conflict": null, "rows": zeros, "cols": zeros, "boxes": zeros,
    });
    assert_eq!(
        json!(trace),
        json!({"board": ".".repeat(16), "valid": true, "frames": [start]})
    );
}

#[test]
fn every_clash_of_the_last_cell_counts_as_reached() {
    let trace = traced("11.1 .... 2... 2...", &Rules::for_size(4).unwrap());
    assert_eq!(
        sentences(trace.reached()),
        [
            "1 appears 3 times in row 1 (r1c1, r1c2, r1c4)",
            "1 appears twice in box 1 (r1c1, r1c2)",
        ]
    );
    assert_eq!(trace.unreached().len(), 2);
    let met = &json!(trace)["frames"][2]["conflict"]["cells"];
    assert_eq!(*met, json!(["r1c1", "r1c2"]));
}

#[test]
fn a_jigsaw_with_diagonals_has_masks_for_both() {
    let rules = Rules::from_regions(b"aaabcabbccdbcddd").unwrap();
    let trace = traced("1..2 .... .... ...1", &rules.with_diagonals());
    assert_eq!(
        json!(trace)["frames"][3],
        json!({
            "cell": "r4c4",
            "digit": 1,
            "conflict": {"unit": "diagonal", "index": 1, "digit": 1, "cells": ["r1c1", "r4c4"]},
            "rows": [6, 0, 0, 0],
            "cols": [2, 0, 0, 4],
            "regions": [2, 4, 0, 0],
            "diagonals": [2, 4],
        })
    );
}

#[test]
fn a_trace_that_contradicts_a_verdict_is_refused() {
    let whole = Trace::record(&example()).unwrap();
    let mut cut_short = whole.clone();
    cut_short.visits.pop();

    assert!(whole.confirmed(true).is_err());
    assert!(cut_short.clone().confirmed(false).is_err());
    // The frames and the scan now agree, and only the oracle knows better.
    assert!(cut_short.confirmed(true).is_err());
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let shapes = vec![(2, 2), (2, 3), (3, 2), (3, 4), (4, 4), (5, 5), (1, 5)];
    let boxes = select(shapes).prop_map(|(rows, cols)| Rules::from_boxes(rows, cols).unwrap());
    let jigsaw = (4..=9_usize)
        .prop_flat_map(|n| Just(Vec::from_iter((0..n * n).map(|i| i % n))).prop_shuffle())
        .prop_map(|labels| Rules::from_regions(&labels).unwrap());
    let tiling = prop_oneof![Just(Rules::CLASSIC), boxes, jigsaw];
    (tiling, any::<bool>()).prop_map(|(rules, diagonals)| match diagonals {
        true => rules.with_diagonals(),
        false => rules,
    })
}

/// Legal moves and then a few careless ones, so that many scans run long and many boards are valid.
fn any_board() -> impl Strategy<Value = Board> {
    let moves = |most| prop::collection::vec(any::<(Index, Index)>(), 0..most);
    (any_rules(), moves(80), moves(4)).prop_map(|(rules, legal, careless)| {
        let cells = Vec::from_iter(rules.cells());
        let digits = Vec::from_iter(rules.digits());
        let mut board = Board::empty(&rules);
        for (turn, (cell, digit)) in legal.iter().chain(&careless).enumerate() {
            let (cell, digit) = (*cell.get(&cells), *digit.get(&digits));
            if turn >= legal.len() || board.allows(cell, digit) {
                board.set(cell, Some(digit)).unwrap();
            }
        }
        board
    })
}

/// The board with only its first `count` filled cells.
fn prefix(board: &Board, count: usize) -> Board {
    let mut prefix = Board::empty(board.rules());
    for (cell, digit) in board.filled().take(count) {
        prefix.set(cell, Some(digit)).unwrap();
    }
    prefix
}

/// The masks of a frame, in the order of [`Rules::units`].
fn masks_in(frame: &Value) -> Vec<u64> {
    let lists = ["rows", "cols", "boxes", "regions", "diagonals"].map(|key| frame[key].as_array());
    let masks = lists.into_iter().flatten().flatten();
    masks.map(|mask| mask.as_u64().unwrap()).collect()
}

proptest! {
    #[test]
    fn traces_agree_with_the_oracle(board in any_board()) {
        let trace = Trace::record(&board).unwrap();
        prop_assert_eq!(trace.is_valid(), oracle::is_valid(&board));

        let count = trace.visits().len();
        let visited = trace.visits().iter().map(|visit| (visit.cell, visit.digit));
        prop_assert!(visited.eq(board.filled().take(count)));

        let mut conflicts = [trace.reached(), trace.unreached()].concat();
        conflicts.sort_by_key(|conflict| (conflict.unit, conflict.digit));
        prop_assert_eq!(conflicts, oracle::conflicts(&board));

        // The scan stops at the very first cell that makes the board invalid, and not before.
        let met = oracle::conflicts(&prefix(&board, count));
        let stop = trace.visits().last().and_then(|visit| visit.conflict.as_ref());
        prop_assert_eq!(stop, met.first());
        prop_assert_eq!(trace.reached().len(), met.len());
        prop_assert!(oracle::is_valid(&prefix(&board, count.saturating_sub(1))));
        prop_assert!(stop.is_some() || count == board.filled().count());
    }

    #[test]
    fn a_frame_has_the_digits_accepted_so_far(board in any_board(), step: Index) {
        let json = json!(Trace::record(&board).unwrap());
        let frames = json["frames"].as_array().unwrap();
        let step = step.index(frames.len());
        let stopped = !frames[step]["conflict"].is_null();
        let accepted = prefix(&board, step - usize::from(stopped));

        let mask_of = |unit: Unit| -> u64 {
            let digits = board.rules().cells_of(unit).filter_map(|cell| accepted.get(cell));
            digits.map(|digit| 2_u64.pow(digit.get().into())).sum()
        };
        let expected = Vec::from_iter(board.rules().units().map(mask_of));
        prop_assert_eq!(masks_in(&frames[step]), expected);
    }
}
