//! Boards among program code, comments and titles, and within other values.

use crate::write::{cells, each_row, matrix, values};
use crate::{A, B, read};

fn program(board: &str) -> String {
    format!(
        "import sys\nSIZES = [4, 6, 9]\nSTEPS = (0, 3, 6)\n\ndef box(r, c):\n    return r // 3 * 3 + c // 3\n\n\
         board = {board}\n\nfor start in range(0, 81, 9):\n    print(board[start:start + 9])\n\
         seen = [0] * 9\nsys.exit(0)\n"
    )
}

#[test]
fn the_other_numbers_of_a_program_are_no_broken_boards() {
    read(program(&matrix(A, |value| value.to_string()))).is(&[A]);
    read(program(&format!("{A:?}"))).is(&[A]);
}

#[test]
fn a_broken_board_in_a_program_is_reported() {
    read(program(&format!("{:?}", &A[..80]))).is(&["!80"]);
}

#[test]
fn a_title_of_any_wording_is_no_row() {
    let grid = |board| each_row(board, |_, row| cells(row, ".", " "));
    for title in [
        "Grid 07",
        "Puzzle #12 (easy, 2024-01-05)",
        "Level 3: 17 clues",
        "Sudoku 1 of 2",
        "Puzzle 12.03.2024",
        "Sudoku No. 1234 - 12/03/2024 (Hard)",
    ] {
        for gap in ["", "\n"] {
            read(format!("{title}\n{}{gap}{title}\n{}", grid(A), grid(B))).is(&[A, B]);
        }
    }
}

#[test]
fn fields_with_line_breaks_are_read_past_the_sample() {
    let row = |board| {
        format!(
            "7,\"{}\"\n",
            each_row(board, |_, row| cells(row, ".", " ")).trim_end()
        )
    };
    let text = format!("id,grid\n{}", [row(A), row(B)].concat().repeat(1000));
    read(text).is(&[A, B].repeat(1000));
}

#[test]
fn a_string_may_hold_json() {
    let inner = format!(r#"{{"grid": {}}}"#, matrix(A, |value| value.to_string()));
    read(format!("{{\"id\": 1, \"state\": {inner:?}}}\n")).is(&[A]);
}

#[test]
fn cells_that_are_objects_go_by_their_places() {
    let mut objects = Vec::from_iter(values(A).iter().enumerate().map(|(at, value)| {
        format!(
            r#"{{"row": {}, "col": {}, "value": {value}}}"#,
            at / 9,
            at % 9
        )
    }));
    objects.reverse();
    let record = |objects: &[String]| format!(r#"{{"cells": [{}]}}"#, objects.join(", "));
    read(record(&objects)).is(&[A]);
    // With one place twice, another is missing.
    objects[0] = objects[1].clone();
    let outcome = read(record(&objects));
    assert!(
        outcome.entries.iter().all(|entry| entry.starts_with('!')),
        "{outcome:?}"
    );
    assert!(!outcome.entries.is_empty() || !outcome.problems.is_empty());
}

#[test]
fn a_small_board_in_a_late_note_is_not_taken_for_its_numbers() {
    const SMALL: &str = "1234341221434321";
    let rows = format!("{A},forum_hardest_1905 #123456\n").repeat(1000);
    let outcome = read(format!("puzzle,note\n{rows}{A},compare {SMALL} here\n"));
    assert_eq!(outcome.entries.len(), 1002, "{:?}", outcome.entries.last());
}

#[test]
fn a_second_digit_or_a_lost_cell_is_not_passed_over() {
    let record = |more: &dyn Fn(usize) -> String, count| {
        let cell = |(at, value)| format!(r#"{{"value": {value}{}}}"#, more(at));
        let objects = Vec::from_iter(values(A).into_iter().enumerate().take(count).map(cell));
        read(format!(
            r#"{{"first": "{B}", "cells": [{}]}}"#,
            objects.join(", ")
        ))
    };
    record(
        &|at| format!(r#", "id": {at}, "box": {}, "fixed": 1"#, at % 9),
        81,
    )
    .is(&[B, A]);
    record(
        &|at| if at == 2 { r#", "entry": 5"# } else { "" }.into(),
        81,
    )
    .is(&[B, "!more than a digit"]);
    record(&|_| String::new(), 80).is(&[B, "!80"]);
}

#[test]
fn a_program_may_build_its_board_in_many_ways() {
    let list = |row: &str| cells(row, "0", ", ");
    let wrapped = A
        .as_bytes()
        .chunks(25)
        .map(|part| list(str::from_utf8(part).unwrap()) + ",\n");
    for code in [
        each_row(A, |_, row| format!("grid.append([{}])", list(row))),
        each_row(A, |at, row| format!("b[{at}] = [{}]", list(row))),
        each_row(A, |_, row| format!("s += '{}'", row.replace('.', "0"))),
        each_row(A, |at, row| {
            format!("  '{}': [{}],", &"ABCDEFGHIJ"[at..=at], list(row))
        }),
        each_row(A, |at, row| format!("1{at}0 DATA {}", list(row))),
        format!("s = [\n{}]\n", String::from_iter(wrapped)),
        format!("s = [\n{},\n]\n", cells(A, "0", ",\n")),
        format!(
            "problem(1, [{}]).\n",
            each_row(A, |_, row| format!("[{}],", cells(row, "_", ",")))
                .trim_end_matches([',', '\n'])
        ),
        format!(
            "s = [\n{}]\n",
            each_row(A, |_, row| format!("[{}],", cells(row, "nil", ", ")))
        ),
    ] {
        read(program(&format!("{B:?}")) + &code).is(&[B, A]);
    }
}
