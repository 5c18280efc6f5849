//! Pairing by id, several answers to a puzzle, and groups.

use serde_json::{Value, json};

use crate::{OTHER, PUZZLE, STORED, UNIQUE, json_lines, records, score, score_files, verdicts};

const LEVELS: [&str; 4] = ["easy", "easy", "hard", "hard"];
/// Of the four answers to each puzzle.
const SOLVED: [usize; 4] = [4, 2, 1, 0];

fn puzzle_of(id: usize) -> (&'static str, &'static str) {
    [(PUZZLE, STORED), UNIQUE][id % 2]
}

fn puzzles() -> String {
    json_lines((0..4).map(|id| json!({"id": id, "level": LEVELS[id], "puzzle": puzzle_of(id).0})))
}

fn reply(id: usize, sample: usize) -> String {
    format!(
        "I get {}.",
        if sample < SOLVED[id] {
            puzzle_of(id).1
        } else {
            "nothing"
        }
    )
}

/// These of the sixteen, out of order.
fn samples(range: std::ops::Range<usize>) -> String {
    let places = range.map(|at| at * 7 % 16);
    json_lines(places.map(|at| json!({"id": at / 4, "reply": reply(at / 4, at % 4)})))
}

fn totals(files: &[(&str, &str)], args: &str) -> Value {
    records(score_files(
        files,
        &format!("{args} --output json --summary"),
    ))
    .remove(0)
}

#[test]
fn samples_come_to_the_same_however_they_are_kept() {
    let (puzzles, shuffled) = (puzzles(), samples(0..16));
    let grouped = |files: &[_], args| totals(files, &format!("{args} --group-by level"));
    let wanted = grouped(&[("a", &*puzzles), ("b", &*shuffled)], "a b --id-field id");
    assert_eq!(
        (&wanted["solved"], &wanted["answers"], &wanted["puzzles"]),
        (&json!(7), &json!(16), &json!(4))
    );
    // Of the six pairs of answers to each puzzle, 6, 5, 3 and 0 have one that is solved.
    for (k, share) in [("1", 7.0 / 16.0), ("2", 14.0 / 24.0), ("4", 0.75)] {
        assert!(
            (wanted["pass_at"][k].as_f64().unwrap() - share).abs() < 1e-12,
            "{k}"
        );
    }
    let groups =
        [0, 1].map(|at| ["value", "solved", "answers"].map(|key| &wanted["groups"][at][key]));
    assert_eq!(json!(groups), json!([["easy", 6, 8], ["hard", 1, 8]]));

    let (early, late) = (samples(0..5), samples(5..16));
    let record = |id, reply: Value| json!({"id": id, "level": LEVELS[id], "puzzle": puzzle_of(id).0, "reply": reply});
    let lists =
        json_lines((0..4).map(|id| record(id, (0..4).map(|sample| reply(id, sample)).collect())));
    let rows = json_lines((0..16).map(|at| record(at % 4, reply(at % 4, at / 4).into())));
    let files = [
        ("a", &*puzzles),
        ("runs/1", &early),
        ("runs/2", &late),
        ("lists", &lists),
        ("rows", &rows),
    ];
    for args in [
        "a runs --id-field id",
        "a runs/2 runs/1 --id-field id",
        "a lists --answer-field reply --id-field id",
        "lists --puzzle-field puzzle --answer-field reply --id-field id",
        "rows --puzzle-field puzzle --answer-field reply --id-field id --threads 1",
    ] {
        assert_eq!(grouped(&files, args), wanted, "{args}");
    }
    let in_order = totals(&files, "a lists --answer-field reply");
    assert_eq!(in_order["pass_at"], wanted["pass_at"]);
}

#[test]
fn a_puzzle_with_no_answer_is_counted() {
    let answers = json_lines([json!({"id": "1", "reply": UNIQUE.1})]);
    let run = score(
        &puzzles(),
        &answers,
        "a b --id-field id --output json --summary",
    );
    let totals =
        &records(run.stderr_eq("...\nwarning: no answer has the id of 3 of the puzzles;[..]\n"))[0];
    let counts = ["answers", "solved", "unreadable", "missing"].map(|key| &totals[key]);
    assert_eq!(json!(counts), json!([4, 1, 3, 3]));
}

#[test]
fn answers_with_usual_ids_are_paired_by_them_in_any_order() {
    let answers = |ids: &[usize]| {
        json_lines(
            ids.iter()
                .map(|&id| json!({"custom_id": id, "reply": puzzle_of(id).1})),
        )
    };
    let fields = "--puzzle-field puzzle --answer-field reply --output json --summary";
    for ids in [
        &[0, 1, 2, 3][..],
        &[0, 2, 1, 3],
        &[3, 2, 1, 0],
        &[0, 0, 1, 1, 2, 3],
        &[0, 1, 2, 3, 0],
        &[0, 1],
        &[0, 1, 3],
    ] {
        let named = records(score(
            &puzzles(),
            &answers(ids),
            &format!("a b {fields} --id-field id=custom_id"),
        ));
        assert_eq!(named[0]["solved"], ids.len());
        // A pipe cannot be read again, so its puzzles are held from the start.
        for puzzles_from in ["a", "-"] {
            let run = score(
                &puzzles(),
                &answers(ids),
                &format!("{puzzles_from} b {fields}"),
            );
            let run =
                run.stderr_eq("note: pairing answers by id, as --id-field id=custom_id does\n...");
            assert_eq!(records(run), named, "{ids:?}");
        }
    }
    let by_place = records(score(
        &puzzles(),
        &answers(&[0, 2, 1, 3]),
        &format!("a b {fields} --in-order"),
    ));
    assert_eq!(by_place[0]["solved"], 2);
}

#[test]
fn ids_that_name_no_puzzle_are_refused_unless_an_api_gave_them() {
    let answers = |start: &str| {
        json_lines((0..4).map(|at| json!({"id": format!("{start}{at}"), "reply": puzzle_of(at).1})))
    };
    let args = "a b --puzzle-field puzzle --answer-field reply --output json --summary";
    assert_eq!(
        records(score(&puzzles(), &answers("chatcmpl-"), args))[0]["solved"],
        4
    );
    let run = score(&puzzles(), &answers("request-"), args).code(2);
    run.stderr_eq("...\nerror: b:1: no puzzle has the id \"request-0\"; [..]--in-order[..]\n");
}

#[test]
fn repeats_of_a_puzzle_are_its_samples_however_far_apart() {
    // So many that some are kept on disk, and classic ones, which are scored by the batch.
    const GRID: &str =
        "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
    let puzzle = |at: usize| format!("{}.{}\n", &GRID[..at % 50], &GRID[at % 50 + 1..]);
    let answer = |at: usize| {
        if at % 50 < 10 {
            format!("{GRID}\n")
        } else {
            puzzle(at)
        }
    };
    let (puzzles, answers) = (
        String::from_iter((0..30_000).map(puzzle)),
        String::from_iter((0..30_000).map(answer)),
    );
    let summary = records(score(&puzzles, &answers, "a b --output json --summary")).remove(0);
    assert_eq!(summary["samples"], json!([[600, 0, 40], [600, 600, 10]]));
    assert_eq!(summary["echoes"], 24_000);
}

#[test]
fn a_fault_of_pairing_names_its_record() {
    let (puzzles, answers) = (puzzles(), samples(0..2));
    let with = |text: &str, record: Value| text.to_owned() + &json_lines([record]);
    for (first, second, args, message) in [
        (
            &puzzles,
            &with(&answers, json!({"id": 9, "reply": ""})),
            "",
            r#"b:3: no puzzle has the id "9""#,
        ),
        (
            &puzzles,
            &with(&answers, json!({"reply": OTHER})),
            "",
            "b:3: the answer has no id",
        ),
        (
            &with(&puzzles, json!({"id": 1, "puzzle": PUZZLE})),
            &answers,
            "",
            r#"a:5: the puzzle at a:2 has the id "1" too"#,
        ),
        (
            &with(&puzzles, json!({"id": 4, "puzzle": "12"})),
            &answers,
            "",
            "a:5: the puzzle is malformed",
        ),
        (
            &puzzles,
            &answers,
            " --group-by levle",
            r#"no answer or puzzle has a field "levle""#,
        ),
    ] {
        let run = score(
            first,
            second,
            &format!("a b --id-field id --puzzle-field puzzle --answer-field reply{args}"),
        );
        run.code(2)
            .stdout_eq("")
            .stderr_eq(format!("error: {message}[..]\n"));
    }
}

#[test]
fn sizes_may_be_mixed_and_grouped() {
    let six = "123456456123231564564231312645645312";
    let posed = format!("{}......", &six[..30]);
    let (first, second) = (
        format!("{PUZZLE}\n{posed}\n{posed}\n"),
        format!("{OTHER}\nSo {six}\n{OTHER}\n"),
    );
    assert_eq!(
        verdicts(score(&first, &second, "a b --mixed-sizes --output json")),
        "solved solved unreadable"
    );
    for (name, values) in [("size", [4, 6]), ("clues --mixed-sizes", [4, 30])] {
        let totals = totals(
            &[("a", &first), ("b", &second)],
            &format!("a b --group-by {name}"),
        );
        let groups =
            [0, 1].map(|at| ["value", "solved_rate"].map(|key| &totals["groups"][at][key]));
        assert_eq!(json!(groups), json!([[values[0], 1.0], [values[1], 0.5]]));
    }
}

#[test]
fn a_group_stays_text_in_the_table() {
    let text = json_lines(
        ["\x1b[2J", "数独"].map(|model| json!({"p": PUZZLE, "a": OTHER, "model": model})),
    );
    let run = score(
        &text,
        "",
        "a --puzzle-field p --answer-field a --group-by model",
    )
    .code(0);
    let table = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(
        table.contains("[2J ") && table.contains("\n数独 ") && !table.contains('\x1b'),
        "{table}"
    );
}

#[test]
fn a_run_that_lacks_a_puzzle_gets_a_warning() {
    let (puzzles, whole, cut) = (puzzles(), samples(0..16), samples(0..1));
    let run = |last| {
        score_files(
            &[("a", &puzzles), ("whole", &whole), ("last", last)],
            "a whole last --id-field id --group-by file --puzzle-field puzzle --answer-field reply",
        )
    };
    run(&whole).code(0).stderr_eq("");
    run(&cut)
        .code(0)
        .stderr_eq("warning: [..] \"last\" has answers to 1 of 4\n");
}

#[test]
fn answers_are_not_paired_against_what_their_ids_tell() {
    let run = |puzzles: [Value; 2], answers: [Value; 2]| {
        let with = |key: &str, boards: [&str; 2], mut records: [Value; 2]| {
            (records.iter_mut().zip(boards)).for_each(|(record, board)| record[key] = board.into());
            json_lines(records)
        };
        let puzzles = with("puzzle", [PUZZLE, UNIQUE.0], puzzles);
        let answers = with("answer", [UNIQUE.1, STORED], answers);
        score(&puzzles, &answers, "a b --output json")
    };
    let ids = |name: &str, ids: [u8; 2]| ids.map(|id| json!({name: id}));
    assert_eq!(
        verdicts(run(ids("doc_id", [0, 1]), ids("doc_id", [1, 0]))),
        "solved solved"
    );
    let both = [(0, 1), (1, 0)].map(|(id, other)| json!({"id": id, "question_id": other}));
    for (puzzles, answers, cause) in [
        (
            ids("level", [0, 1]),
            ids("custom_id", [1, 0]),
            "out of order",
        ),
        (both, ids("id", [1, 0]), "have both"),
        (ids("id", [0, 0]), ids("id", [0, 0]), "has the id"),
    ] {
        run(puzzles, answers)
            .code(2)
            .stderr_eq(format!("...\nerror: [..]{cause}[..]\n"));
    }
    // An API's own ids are long, and tell nothing.
    let random = ["a", "b"].map(|digit| json!({"id": digit.repeat(32)}));
    assert_eq!(records(run(ids("id", [0, 1]), random)).len(), 2);
}

#[test]
fn a_group_that_is_an_object_or_a_list_is_its_json() {
    let models = [json!({"name": "a"}), json!({"name": "b"}), json!([1, 2])];
    let log =
        (models.iter()).map(|model| json!({"puzzle": PUZZLE, "reply": STORED, "model": model}));
    let found = records(score(
        &json_lines(log),
        "",
        "a --group-by model --output json",
    ));
    let groups = Vec::from_iter(found.iter().map(|record| record["group"].as_str().unwrap()));
    assert_eq!(groups, models.map(|model| model.to_string()));
}
