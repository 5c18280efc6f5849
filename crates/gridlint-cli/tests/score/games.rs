//! The verdicts and totals of games.

use serde_json::{Value, json};

use crate::{OTHER, PUZZLE, STORED, UNIQUE, json_lines, records, score, score_files};

pub type Triple = [usize; 3];

pub const CLASSIC: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// The moves that solve the puzzle with one solution.
fn right_moves() -> Vec<Triple> {
    let cells = UNIQUE.0.bytes().zip(UNIQUE.1.bytes()).enumerate();
    let blanks = cells.filter(|(_, (given, _))| *given == b'.');
    blanks
        .map(|(at, (_, digit))| [at / 4 + 1, at % 4 + 1, usize::from(digit - b'0')])
        .collect()
}

/// A classic puzzle whose first three rows are blank, and the moves that fill them.
pub fn first_band(origin: usize) -> (String, Vec<Triple>) {
    let digit = |at: usize| usize::from(CLASSIC.as_bytes()[at] - b'0');
    let moves = (0..27).map(|at| [at / 9 + origin, at % 9 + origin, digit(at)]);
    (
        format!("{}{}", ".".repeat(27), &CLASSIC[27..]),
        moves.collect(),
    )
}

/// A mistake that is mended, a repeat, a move on a given, one off the board and a conflict come first.
pub fn moves() -> Vec<Triple> {
    [
        vec![[1, 2, 1], [1, 2, 1], [1, 1, 2], [5, 1, 1], [1, 2, 4]],
        right_moves(),
    ]
    .concat()
}

/// The verdict of each answer, and those of its moves.
pub fn outlines(log: &str, flags: &str) -> Vec<String> {
    let outline = |record: &Value| {
        let moves = record["moves"].as_array().into_iter().flatten();
        let verdicts = moves.map(|own| format!(" {}", own["verdict"].as_str().unwrap()));
        format!(
            "{}:{}",
            record["verdict"].as_str().unwrap(),
            String::from_iter(verdicts)
        )
    };
    records(score(log, "", &format!("a --output json{flags}")))
        .iter()
        .map(outline)
        .collect()
}

pub fn written(form: &str, [row, column, digit]: Triple) -> String {
    let numbers = [("@1", row), ("@2", column), ("@3", digit)];
    numbers.iter().fold(form.into(), |text, (name, number)| {
        text.replace(name, &number.to_string())
    })
}

#[test]
fn the_totals_count_moves_turns_and_flawless_games() {
    let turns = |moves: Vec<Triple>| {
        Vec::from_iter(moves.into_iter().map(|own| written("[@1 @2 @3]", own)))
    };
    let hesitant = [vec!["Let me think.".into()], turns(right_moves())].concat();
    let slipping = turns(vec![[1, 2, 3], [1, 2, 3], [0, 0, 0]]);
    let answers = [
        json!(turns(moves())),
        json!(hesitant),
        json!(slipping),
        json!(OTHER),
    ];
    let log = json_lines(answers.map(|steps| json!({"puzzle": UNIQUE.0, "reply": steps})));
    let summary = &records(score(&log, "", "a --output json --summary"))[0];
    for (key, wanted) in [
        ("answers", json!(4)),
        ("games", json!(3)),
        ("flawless", json!(1)),
        ("turns_without_move", json!(1)),
        ("right_before_wrong", json!({"0": 1, "1": 1})),
        (
            "moves",
            json!({"right": 21, "repeat": 2, "mistake": 1, "conflict": 1, "illegal": 3}),
        ),
    ] {
        assert_eq!(summary[key], wanted, "{key}");
    }
    let all = records(score(&log, "", "a --output json"));
    assert_eq!(
        Value::from_iter(all.iter().map(|own| own["first_wrong"].clone())),
        json!([1, null, 3, null])
    );
    assert_eq!(
        all[2]["moves"][2],
        json!({"cell": "r0c0", "digit": 0, "verdict": "illegal"})
    );
}

#[test]
fn the_other_origin_is_named_only_where_the_moves_prove_it() {
    let from_zero = Vec::from_iter(
        right_moves()
            .into_iter()
            .map(|[row, column, digit]| [row - 1, column - 1, digit]),
    );
    let log = |games: &[&[Triple]]| {
        json_lines(
            games
                .iter()
                .map(|steps| json!({"puzzle": UNIQUE.0, "steps": steps})),
        )
    };
    let refusal = |log: &str, flags: &str| {
        let run = score(log, "", &format!("a{flags}")).code(2);
        String::from_utf8_lossy(&run.get_output().stderr).into_owned()
    };
    assert!(outlines(&log(&[&from_zero]), " --origin 0")[0].starts_with("solved"));
    assert!(refusal(&log(&[&from_zero[..4]]), "").contains("say --origin 0"));
    assert!(refusal(&log(&[&right_moves()]), " --origin 0").contains("say --origin 1"));
    // One game among others must prove more, which takes a larger board.
    let game = |(puzzle, steps): (String, Vec<Triple>)| json!({"puzzle": puzzle, "steps": steps});
    let mixed = json_lines([1, 0, 1].map(first_band).map(game));
    assert!(refusal(&mixed, "").contains("a:2: the moves make sense only if"));
    assert_eq!(outlines(&mixed, " --origin 1").len(), 3);
    assert_eq!(outlines(&log(&[&[[0, 1, 3]]]), ""), ["incomplete: illegal"]);
}

#[test]
fn digits_are_written_as_the_puzzle_writes_them() {
    let puzzle = |first: &str| format!("{first}{}", ".".repeat(256 - first.len()));
    for (puzzle, flags, moves) in [
        (
            puzzle("123456789ABCDEF"),
            "",
            "r1c16=16 r1c16=G r1c16=g r1c16=F r1c16=17",
        ),
        (
            puzzle("0123456789ABCDE"),
            " --symbols 0-F",
            "r1c16=F r1c16=15 r1c16=f r1c16=0 r1c16=G",
        ),
    ] {
        let log = json_lines([json!({"puzzle": puzzle, "reply": moves})]);
        assert_eq!(
            outlines(&log, flags),
            ["conflict: right repeat repeat conflict illegal"]
        );
    }
}

#[test]
fn a_game_under_an_unchecked_rule_goes_by_the_known_solution() {
    let record = json!({"puzzle": PUZZLE, "cages": "secret", "solution": STORED, "steps": [[1, 3, 4], [1, 3, 3]]});
    let log = json_lines([record]);
    assert_eq!(outlines(&log, ""), ["incomplete: undecided undecided"]);
    assert_eq!(
        outlines(&log, " --solution-field solution"),
        ["incomplete: mistake right"]
    );
}

#[test]
fn a_mistake_among_several_solutions_is_explained_from_the_entries() {
    let run = score_files(
        &[
            ("p", PUZZLE),
            ("m", "r3c1=2\nr1c3=3\nr2c3=1\nr3c2=1\nr4c4=3\n"),
        ],
        "p m",
    )
    .code(0);
    let printed = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
    assert!(
        printed.contains("The first wrong one is move 5: 3 in r4c4 breaks no rule yet"),
        "{printed}"
    );
    assert!(
        printed.contains("Why not 3 in r4c4? From the givens and your other entries:"),
        "{printed}"
    );
}
