//! Which entries are wrong.

use serde_json::json;

use crate::{PUZZLE, UNIQUE, records, score};

/// Its 1 at r1c2 clashes with nothing, and is wrong.
const ATTEMPT: &str = "21.4.4..4.3.3..1";

#[test]
fn a_single_attempt_is_drawn_with_no_flag() {
    score(UNIQUE.0, ATTEMPT, "a b").code(0).stdout_eq(
        "incomplete: 1 entry is wrong (r1c2); 8 cells are blank\n...\n 1 │ 2 [1]│ .  4 │\n 2 │ .  4 │ .  . │\n...\n0 of 1 solved\n",
    );
}

#[test]
fn records_have_them_when_asked() {
    let pairs = [
        (UNIQUE.0, ATTEMPT, json!(["r1c2"])),
        (UNIQUE.0, UNIQUE.1, json!([])),
        // Of the puzzle's twelve solutions, the nearest counts.
        (PUZZLE, "1243342143122133", json!(["r4c4"])),
        (UNIQUE.0, "none", json!(null)),
        ("123....4........", "123....4........", json!(null)),
    ];
    let table = String::from_iter(
        pairs
            .iter()
            .map(|(puzzle, answer, _)| format!("{puzzle},{answer}\n")),
    );
    let (table, args) = (
        format!("p,a\n{table}"),
        "a --puzzle-field p --answer-field a --output json",
    );
    let found = records(score(&table, "", &format!("{args} --mistakes")));
    let mistakes = found.iter().map(|record| record.get("mistakes").unwrap());
    assert!(
        mistakes.eq(pairs.iter().map(|(.., wanted)| wanted)),
        "{found:?}"
    );
    assert_eq!(records(score(&table, "", args))[0].get("mistakes"), None);
    let cut_short = records(score(
        &table,
        "",
        &format!("{args} --mistakes --work-limit 1"),
    ));
    assert_eq!(cut_short[2]["mistakes"], json!(null));
}

#[test]
fn a_miscopied_given_is_named_before_any_entry() {
    // The puzzle is `UNIQUE` less a given, with the 2 at r1c1 copied as a 1.
    let (puzzle, attempt) = ("1..4.4.........1", "1314142341323241");
    score(puzzle, attempt, "a b").code(0).stdout_eq(
        "conflict: the puzzle has several solutions, so a given may be missing or miscopied; \
        every entry fits once one given is left out (r1c1)[..]\n...",
    );
}
