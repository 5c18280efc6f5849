//! Killers on one line, in the two forms of ISS.

use gridlint::Constraint::*;
use gridlint::{Cell, Rules};
use serde_json::json;

use crate::{assert_means, assert_refused, cells, check, read, run_with};

/// Each row has cages of 2, 3 and 4 cells.
pub fn killer() -> String {
    "3<C<<U<<<".repeat(9)
}

#[test]
fn killers_are_read_in_both_forms() {
    let row = |row| {
        [("12", 3), ("345", 12), ("6789", 30)].map(|(columns, sum): (&str, _)| {
            Cage(
                columns
                    .bytes()
                    .map(|column| Cell::new(row, usize::from(column - b'1')))
                    .collect(),
                Some(sum),
            )
        })
    };
    let cages = Vec::from_iter((0..9).flat_map(row));
    assert_means(&killer(), &Rules::CLASSIC, &cages);
    assert_means(&"3<C<<U<<<\n".repeat(9), &Rules::CLASSIC, &cages);
    let number = |at: usize| {
        [3, 3, 12, 12, 12, 30, 30, 30, 30][at % 9] * 256
            + at / 9 * 3
            + [0, 0, 1, 1, 1, 2, 2, 2, 2][at % 9]
    };
    let numbers = String::from_iter((0..81).map(|at| format!("{}:", number(at))));
    assert_means(&format!("3x3::k:{numbers}"), &Rules::CLASSIC, &cages);
    assert_means(
        &format!("3x3:d:k:{}", "7:".repeat(81)),
        &Rules::CLASSIC.with_diagonals(),
        &[],
    );

    let star = read(&format!(
        ".v,000000>j<000000'^`000000{}",
        "0<<<<<<<<".repeat(6)
    ))
    .unwrap();
    assert!(
        star.rules()
            .constraints()
            .contains(&Cage(cells("11 12 13 21 22 23 31 32 33"), Some(45)))
    );
    assert_refused(&killer()[..80], "81 characters, and this has 80");
    assert_refused(&format!("3x3::k:{}", &numbers[..100]), "81 numbers");
    assert_refused(&killer().replacen('3', ">", 1), "from r1c1 lead to no sum");

    let lines = format!("{0}\n\n{0}\n3x3::k:{numbers}\n", killer());
    assert_eq!(
        check("killers.txt", &lines, &[]).each("line"),
        json!([1, 3, 4])
    );
    let with_commas = format!(
        "{0}\n{0}\n",
        format!(".v,000000>j<000000'^`000000{}", "0<<<<<<<<".repeat(6))
    );
    assert_eq!(
        check("killers", &with_commas, &[]).each("status"),
        json!(["valid", "valid"])
    );
    // A slip in a plain board does not make a killer of it.
    let slip = "123456789".repeat(9).replacen('5', "<", 1);
    assert_eq!(
        check("slip.txt", &slip, &[]).each("status"),
        json!(["malformed"])
    );
}

#[test]
fn a_killer_is_found_whatever_stands_around_it() {
    let (killer, rows) = (killer(), "3<C<<U<<<\n".repeat(9));
    let numbers = format!("3x3::k:{}", "769:769:".to_owned() + &"0:".repeat(79));
    let grid = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
    let wrapped = format!("{}\n{}", &numbers[..70], &numbers[70..]);
    for form in [&killer, &rows, &numbers, &wrapped] {
        for (before, after) in [
            ("<puzzle>", "</puzzle>"),
            ("`", "`"),
            ("**", "**"),
            ("puzzle=", ""),
            ("Solve:\n", ". Reply in rows."),
            ("('", "'),"),
        ] {
            let prompt = format!("{before}{}{after}", form.trim());
            let log = json!({"prompt": prompt, "response": grid}).to_string();
            let score = run_with(&[("log", &log)], &["score", "log", "--output", "json"]);
            // A mark that is one of its symbols makes a row too long.
            if form == &rows && !before.ends_with(['*', '=']) {
                assert!(
                    score.status == 2 && score.err.contains("81 characters"),
                    "{prompt}: {}",
                    score.err
                );
            } else {
                assert_eq!(
                    score.each("verdict"),
                    json!(["conflict"]),
                    "{prompt}: {}",
                    score.err
                );
            }
        }
        let statuses = check("a.txt", &format!("{} {grid}\n", form.trim()), &[]).each("status");
        assert_eq!(statuses, json!(["valid", "invalid"]), "{form}");
    }
    let listed = json!({"puzzle": Vec::from_iter(rows.lines()), "solution": grid});
    assert_eq!(
        check("a.jsonl", &listed.to_string(), &[]).each("status"),
        json!(["valid", "invalid"])
    );
    let xml = format!("<a><p>{}</p><s>{grid}</s></a>", killer.replace('<', "&lt;"));
    assert_eq!(check("a.xml", &xml, &[]).status, 2);
    let traceback = format!("{}\n{grid}\n", "^".repeat(60));
    assert_eq!(
        check("a.txt", &traceback, &[]).each("status"),
        json!(["valid"])
    );
}
