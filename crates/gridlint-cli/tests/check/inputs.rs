//! Folders, fields, and files in other symbols.

use std::fs;

use serde_json::json;

use crate::{CLASHING, SOLVED, VALID, check, check_files, records, stdout};

#[test]
fn a_folder_is_read_in_the_order_of_its_names() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("set/b.txt", CLASHING),
        ("set/a/deep.txt", SOLVED),
        ("set/c.txt", VALID),
        ("set/README", "Some boards."),
        ("set/.hidden", CLASHING),
    ];
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let run = check(&["--output", "bool", "set"]).current_dir(folder.path());
    let run = run.assert().code(1).stdout_eq("true\nfalse\ntrue\n");
    let notes = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(
        notes.contains("README: passed over") && notes.contains(".hidden: passed over"),
        "{notes}"
    );
}

#[test]
fn a_folder_with_no_board_is_an_error() {
    check_files(&[], &["."]).code(2);
    check_files(&[("README", "Nothing yet.")], &["."]).code(2);
}

#[test]
fn the_totals_name_what_was_checked_and_what_was_not() {
    let mask = VALID.replace(|c| c != '.', "1").replace('.', "0");
    let table = format!("id,puzzle,given\n1,{VALID},{mask}\n2,{VALID},{mask}\n");
    let run = check_files(
        &[("a.csv", &table)],
        &["a.csv", "--output", "json", "--summary"],
    );
    let totals = &records(&run.success())[0];
    assert_eq!(
        (&totals["fields"], &totals["ignored_fields"]),
        (&json!(["puzzle"]), &json!(["given"]))
    );
}

#[test]
fn a_board_is_shown_in_its_own_symbols_but_not_in_json() {
    let files = [("word.txt", "WO.WRD..........")];
    let run = check_files(&files, &["word.txt", "--symbols", "WORD"]).code(1);
    assert!(stdout(&run).starts_with("invalid: W appears twice in row 1"));
    assert!(stdout(&run).contains("[W] O"), "{}", stdout(&run));
    let run = check_files(
        &files,
        &["word.txt", "--symbols", "WORD", "--output", "json"],
    );
    assert_eq!(records(&run)[0]["board"], "12.134..........");

    let hex = format!("{:.<256}", "0123456789ABCDE0");
    let run = check_files(&[("hex.txt", &hex)], &["hex.txt"]).code(1);
    assert!(stdout(&run).starts_with("invalid: 0 appears twice in row 1"));
}

#[test]
fn keep_copies_any_line_ending() {
    for ending in ["\n", "\r\n", "\r"] {
        let text = [VALID, CLASHING, SOLVED, ""].join(ending);
        let run = check_files(&[("a.txt", &text)], &["a.txt", "--keep", "valid"]);
        assert_eq!(stdout(&run), [VALID, SOLVED, ""].join(ending));
    }
}
