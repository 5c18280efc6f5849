//! SudokuPad's own links: `scl`, `ctc` and `scf`.

use gridlint::Constraint::*;
use gridlint::{Cell, Rules};
use serde_json::{Value, json};

use crate::{SOLVED, WRONG, assert_means, assert_refused, cells, read, run};

const ZIPPED: &str = "{id:'it\\'s',ce:[[{v:1},,,],[,,,],[,,,],[,,,{v:'3'}]],\
    re:[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]],\
    ca:[{ce:[[0,0],[0,1]],v:3,unique:t,c:#0,c1:00ff00},{v:'title: A, b: {c}'}],metadata:{solution:1234341223414123}}";

/// A 4×4 puzzle with these keys, within a margin so wide.
fn puzzle(margin: usize, mut keys: Value) -> Value {
    let cell =
        |own: usize, at: usize| [margin + own / 2 * 2 + at / 2, margin + own % 2 * 2 + at % 2];
    let side = 4 + 2 * margin;
    keys["cells"] = json!(vec![vec![json!({}); side]; side]);
    keys["regions"] = json!([0, 1, 2, 3].map(|own| [0, 1, 2, 3].map(|at| cell(own, at))));
    keys
}

fn link(text: &str) -> String {
    format!(
        "https://sudokupad.app/scl{}",
        lz_str::compress_to_base64(text)
    )
}

fn link_with(keys: Value) -> String {
    link(&puzzle(0, keys).to_string())
}

#[test]
fn every_form_of_link_gives_the_puzzle() {
    let mut plain = puzzle(
        0,
        json!({"cages": [{"cells": [[0, 0], [0, 1]], "value": "3", "unique": true}]}),
    );
    (plain["cells"][0][0], plain["cells"][3][3]) = (
        json!({"value": "1"}),
        json!({"value": 3, "centremarks": [1]}),
    );
    let packed = lz_str::compress_to_base64(ZIPPED);
    let escaped = String::from_iter(ZIPPED.bytes().map(|byte| format!("%{byte:02X}")));
    for text in [
        link(&plain.to_string()),
        link(ZIPPED),
        link(
            &ZIPPED
                .replace("\\'", "\u{1}")
                .replace('\'', "\"")
                .replace('\u{1}', "'"),
        ),
        format!(
            "https://app.crackingthecryptic.com/sudoku/?puzzleid=ctc{}",
            packed.replace('/', "%2F")
        ),
        format!("https://beta.sudokupad.app/sudoku/scl{packed}?setting-nogrid=1"),
        format!("scl{packed}"),
        format!("sudokupad.app/scl{escaped}"),
        format!("sudokupad.app/scl{ZIPPED}"),
        plain.to_string(),
    ] {
        assert_means(
            &text,
            &Rules::for_size(4).unwrap(),
            &[Cage(cells("11 12"), Some(3))],
        );
        assert_eq!(
            run(&["check", "--output", "json", &text]).each("board"),
            json!(["1..............3"]),
            "{text}"
        );
    }
}

#[test]
fn cages_and_flags_have_their_meanings() {
    let two = json!([[0, 0], [1, 2]]);
    let (group, cell) = (|| cells("11 23"), Cell::new(1, 2));
    for (keys, constraints) in [
        (
            json!({"cages": [{"cells": two, "unique": true, "sum": 5, "value": "4"}]}),
            vec![Cage(group(), Some(5))],
        ),
        (
            json!({"cages": [{"cells": two, "unique": true, "value": "?"}]}),
            vec![Cage(group(), None)],
        ),
        (
            json!({"cages": [{"cells": two, "unique": true, "style": "extraregion", "sum": 45}]}),
            vec![ExtraRegion(group())],
        ),
        (
            json!({"cages": [{"cells": two, "type": "disjoint"}]}),
            vec![ExtraRegion(group())],
        ),
        (
            json!({"cages": [{"cells": [[1, 2]], "style": "fpRowIndexer"}]}),
            vec![RowIndexer(cell)],
        ),
        (
            json!({"cages": [{"cells": [[1, 2]], "style": "fpColumnIndexer"}]}),
            vec![ColumnIndexer(cell)],
        ),
        (
            json!({"cages": [{"cells": [[1, 2]], "style": "fpBoxIndexer"}]}),
            vec![BoxIndexer(cell)],
        ),
        (
            json!({"cages": [{"cells": two, "unique": false, "hidden": true}], "foglight": [[0, 0]], "lines": []}),
            vec![],
        ),
        (
            json!({"cages": [{"value": "antiking: true"}], "metadata": {"antiknight": true}}),
            vec![AntiKing, AntiKnight],
        ),
        (
            json!({"cages": [{"value": "antiking: true"}], "metadata": {"antiking": false}}),
            vec![],
        ),
        (
            json!({"global": ["disjoint", "nonconsecutive", "antixv", "antiratio"]}),
            vec![DisjointGroups, NonConsecutive, NegativeXv, NegativeRatio],
        ),
    ] {
        assert_means(&link_with(keys), &Rules::for_size(4).unwrap(), &constraints);
    }
}

#[test]
fn nothing_is_guessed_from_a_drawing() {
    let dot = json!([{"center": [0.5, 1], "rounded": true}]);
    for (keys, names) in [
        (
            json!({"lines": [{"wayPoints": [[0.5, 0.5], [0.5, 1.5]]}]}),
            vec!["lines"],
        ),
        (
            json!({"overlays": dot, "global": ["nonconsecutive"]}),
            vec!["nonconsecutive", "overlays"],
        ),
        (
            json!({"cages": [{"cells": [[0, 0], [0, 1]], "value": "7"}]}),
            vec!["cages"],
        ),
        (
            json!({"cages": [{"cells": [[0, 0]], "value": "<4", "unique": true}]}),
            vec!["cages"],
        ),
        (
            json!({"cages": [{"value": "rules: Mind the gap."}]}),
            vec!["rules"],
        ),
        (
            json!({"metadata": {"rules": ["Mind", "the gap."]}}),
            vec!["rules"],
        ),
    ] {
        let mut keys = puzzle(0, keys);
        assert_eq!(
            read(&link(&keys.to_string()))
                .unwrap()
                .rules()
                .unchecked_names(),
            names
        );
        assert_eq!(run(&["score", &link(&keys.to_string()), SOLVED]).status, 2);
        keys["metadata"]["solution"] = SOLVED.into();
        for (answer, verdict) in [(SOLVED, "solved"), (WRONG, "conflict")] {
            let score = run(&[
                "score",
                "--output",
                "json",
                &link(&keys.to_string()),
                answer,
            ]);
            assert_eq!(score.each("verdict"), json!([verdict]), "{keys}");
        }
    }
    let drawn = link(&ZIPPED.replace("{id", "{l:[{wp:[[0.5,0.5],[1.5,1.5]]}],id"));
    assert_eq!(run(&["check", "--rules", &drawn, SOLVED]).status, 0);
    assert_eq!(read(&drawn).unwrap().rules().unchecked_names(), ["lines"]);
}

#[test]
fn a_margin_is_taken_off() {
    let solution = "?????? ?1234? ?3412? ?2341? ?4123? ......".replace(' ', "");
    let mut framed = puzzle(
        1,
        json!({"metadata": {"solution": solution}, "cages": [{"cells": [[1, 1], [1, 2]], "sum": 3, "unique": true}]}),
    );
    (framed["cells"][0][2], framed["cells"][2][1]) = (json!({"value": 12}), json!({"value": 3}));
    let link = link(&framed.to_string());
    let board = read(&link).unwrap();
    assert_eq!(
        (board.to_string(), board.rules().unchecked_names()),
        ("....3...........".into(), vec!["margin"])
    );
    assert_eq!(board.rules().constraints(), [Cage(cells("11 12"), Some(3))]);
    assert_eq!(
        run(&["score", "--output", "json", &link, SOLVED]).each("verdict"),
        json!(["solved"])
    );
}

#[test]
fn scf_has_runs_of_blanks_and_then_flags() {
    let scf = |data: &str| format!("https://sudokupad.app/scf{data}");
    assert_eq!(
        read(&scf("5NlQ")).unwrap().to_string(),
        format!("{:.<81}", "53..7....6")
    );
    assert_means(&scf("5NlQ*tSix%20**%20ox*aMaxwell*"), &Rules::CLASSIC, &[]);
    assert_means(&scf("5*tBob's*x"), &Rules::CLASSIC.with_diagonals(), &[]);
    let windoku = read(&scf(&format!("{}Kw", "o".repeat(13))));
    assert_eq!(windoku, read(".Windoku"));
    assert_refused(&scf("5Nz"), "SudokuPad: 'z' stands for no cells");
}

#[test]
fn what_is_no_sudoku_or_is_damaged_says_why() {
    let mut small_regions = puzzle(0, json!({}));
    small_regions["regions"][3] = json!([[3, 3]]);
    for (text, cause) in [
        (link("{ce:[[,,],[,,]]}"), "2 rows of 3 cells"),
        (link(&small_regions.to_string()), "a region is not 4 cells"),
        (link(&ZIPPED.replace("{v:1}", "{v:'A'}")), "SudokuPad: r1c1"),
        (link_with(json!({"global": ["antiqueen"]})), "\"antiqueen\""),
        (
            link_with(json!({"metadata": {"norowcol": true}})),
            "norowcol",
        ),
        (link(&ZIPPED[..60]), "SudokuPad: the link is corrupt"),
        (
            link(&format!("{{a:{}", "[".repeat(100_000))),
            "SudokuPad: the link is corrupt",
        ),
        (
            link(ZIPPED)[..150].into(),
            "SudokuPad: the link is cut short",
        ),
        (
            link(&"a".repeat(2 << 20)),
            "SudokuPad: the link unpacks to more than the limit",
        ),
        ("https://sudokupad.app/ctcfan42".into(), "a short link"),
    ] {
        assert_refused(&text, cause);
    }
    let boxless = read(&link("{ce:[[,,,],[,,,],[,,,],[,,,]]}")).unwrap();
    assert_eq!(boxless.rules().unchecked_names(), ["regions"]);
}

#[test]
fn json_with_drawings_and_no_regions_is_no_classic_board() {
    let cells = vec![vec![json!({"given": false}); 4]; 4];
    let text = json!({"cells": cells, "regions": [], "lines": [{"wayPoints": [[0, 0], [1, 1]]}]})
        .to_string();
    assert_eq!(
        read(&text).unwrap().rules().unchecked_names(),
        ["lines", "regions"]
    );
    assert_eq!(run(&["score", &text, SOLVED]).status, 2);
}
