//! `gridlint inspect`, and that other commands go by the plan that it prints.

use serde_json::{Value, json};
use snapbox::cmd::{Command, OutputAssert};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn run(args: &str, text: &str) -> OutputAssert {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("input"), text).unwrap();
    Command::new(env!("CARGO_BIN_EXE_gridlint"))
        .args(args.split(' '))
        .current_dir(folder.path())
        .assert()
}

fn as_json(args: &str, text: &str) -> Value {
    let run = run(&format!("{args} input --output json"), text).success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

#[test]
fn each_field_has_its_use_and_score_needs_no_flags() {
    let wrong = SOLVED.replacen('4', "2", 1);
    let record = json!({"id": 1, "level": "easy", "puzzle": PUZZLE, "reply": format!("Here it is: {wrong}"), "solution": SOLVED});
    let text = format!("{record}\n{record}\n");
    let plan = as_json("inspect", &text);
    assert_eq!(
        (&plan["format"], &plan["sizes"]),
        (&json!("json"), &json!([9]))
    );
    let uses = [
        ("id", "id"),
        ("level", "other"),
        ("puzzle", "puzzle"),
        ("reply", "answer"),
        ("solution", "solution"),
    ];
    assert_eq!(
        plan["fields"],
        json!(uses.map(|(name, usage)| json!({"name": name, "use": usage})))
    );
    assert_eq!(plan["first"]["board"], PUZZLE);
    let scores = as_json("score --summary", &text);
    assert_eq!(
        (&scores["answers"], &scores["conflict"]),
        (&json!(2), &json!(2))
    );
}

#[test]
fn a_doubt_names_the_flag_that_decides() {
    let text = format!("first,second\n{PUZZLE},{PUZZLE}\n");
    let doubt = json!({"use": "puzzle", "fields": ["first", "second"], "flag": "--puzzle-field"});
    assert_eq!(as_json("inspect", &text)["doubts"][0], doubt);
    run("audit input", &text)
        .code(2)
        .stderr_eq("error: input: [..]--puzzle-field[..]\n");
}

#[test]
fn a_malformed_first_board_is_shown_with_its_cause() {
    let plan = as_json("inspect", &format!("{}\n{PUZZLE}\n", &PUZZLE[1..]));
    assert!(
        plan["first"]["message"].as_str().unwrap().contains("80"),
        "{plan}"
    );
}

#[test]
fn a_file_with_no_board_fails() {
    run("inspect input", "Nothing here.\n")
        .code(2)
        .stderr_eq("error: input: no board[..]\n");
}
