//! What lies beside boards is passed over, and never hides one.

use gridlint_read::Use;

use crate::write::{self, matrix, npy, values};
use crate::{A, B, C, read, read_with};

fn mask(board: &str) -> String {
    board.replace(|c| c != '.', "1").replace('.', "0")
}

fn one_hot(board: &str) -> String {
    let cell = |value| (1..=9).map(|digit| u8::from(digit == value)).collect();
    let cells: Vec<Vec<u8>> = values(board).into_iter().map(cell).collect();
    format!("{cells:?}")
}

fn each(line: impl Fn(&str) -> String) -> String {
    [A, C, A].map(|board| line(board) + "\n").concat()
}

#[test]
fn masks_in_every_format() {
    let numbers = |board: &str| matrix(board, |value| value.to_string());
    let boards = [A, C, A].map(str::to_owned);
    let masks = boards.clone().map(|board| mask(&board));
    let [boards, masks] = [boards, masks].map(|all| npy(&all, "|u1", false, false, 0));
    let files = [
        format!("puzzle,given\n{}", each(|b| format!("{b},{}", mask(b)))).into(),
        each(|b| format!(r#"{{"puzzle": "{b}", "given": {}}}"#, numbers(&mask(b)))).into(),
        format!(
            "<all>{}</all>",
            each(|b| format!(r#"<one puzzle="{b}" given="{}"/>"#, mask(b)))
        )
        .into(),
        write::zip(&[("given.npy", &masks), ("puzzle.npy", &boards)]),
    ];
    for file in files {
        read(&file).is(&[A, C, A]);
        let asked = read_with(&file, |o| crate::take(o, Use::Board, Some("given")));
        assert_eq!(asked.entries[0], mask(A).replace('0', "."));
    }
}

#[test]
fn a_board_in_a_column_of_masks_is_checked() {
    let rows = format!("{A},{}\n", mask(A)).repeat(1000);
    let outcome = read(format!("puzzle,given\n{rows}{A},{B}\n"));
    assert_eq!(outcome.entries[1000..], [A, B]);
}

#[test]
fn one_hot_arrays_are_side_data_beside_boards_and_refused_alone() {
    read(each(|b| {
        format!(r#"{{"puzzle": "{b}", "x": {}}}"#, one_hot(b))
    }))
    .is(&[A, C, A]);
    let flat = |board: &str| one_hot(board).replace(['[', ']'], "");
    read(each(|b| {
        format!(r#"{{"puzzle": "{b}", "x": [{}]}}"#, flat(b))
    }))
    .is(&[A, C, A]);
    read(each(|b| format!(r#"{{"x": {}}}"#, one_hot(b)))).is(&["!one-hot"; 3]);
}

#[test]
fn an_array_of_scores_is_no_boards() {
    let scores = [
        write::npy_header("<f4", false, "1, 81"),
        0.25_f32.to_le_bytes().repeat(81),
    ]
    .concat();
    read(&scores).stopped_by("fractions");
    let boards = npy(&[A.into()], "|u1", false, false, 0);
    read(write::zip(&[("scores.npy", &scores), ("x.npy", &boards)])).is(&[A]);
}

#[test]
fn the_example_in_a_system_message_is_not_checked() {
    let chat = |board: &str| {
        let said = [
            ("system", format!("Answer like {B}")),
            ("user", format!("Solve {board}")),
            ("assistant", "I cannot.".into()),
        ];
        let messages =
            said.map(|(role, text)| format!(r#"{{"role": "{role}", "content": "{text}"}}"#));
        format!(r#"{{"messages": [{}]}}"#, messages.join(", "))
    };
    read(each(chat)).is(&[A, C, A]);
}

#[test]
fn times_and_measures_of_sixteen_characters_are_no_small_boards() {
    for board in [A, "1.3..4.22......1"] {
        let rows = ["1719878598765432", "0.94707703711786", "0.9470770371178014"]
            .map(|figure| format!("{board},{figure}\n"));
        read(format!("puzzle,figure\n{}", rows.concat())).is(&[board; 3]);
    }
}

#[test]
fn a_board_in_a_field_that_had_none_is_checked() {
    let rows = format!("{{\"puzzle\": \"{A}\", \"note\": \"none\"}}\n").repeat(1000);
    let late = format!(
        "{{\"puzzle\": \"{A}\", \"note\": \"{B}\", \"new\": \"{}\"}}\n",
        &C[1..]
    );
    let outcome = read(rows + &late);
    assert_eq!(outcome.entries[1000..1002], [A, B]);
    assert!(outcome.entries[1002].contains("80 cells"));
}

#[test]
fn ids_that_chance_left_with_few_letters_are_no_boards() {
    let ids = [
        "46c045a3-1500-4211-8c59-d23291010978",
        "46104523-1500-4211-8159-123291010978",
        "46c045a3150042118159123291010978",
    ];
    for id in ids {
        read(format!("id,puzzle\n{id},{A}\n{id},{B}\n")).is(&[A, B]);
        read(format!("{id} {A}\n{id} {B}\n")).is(&[A, B]);
    }
    read(format!(
        "time,puzzle\n20240101120001.0,{A}\n20240101120002.0,{B}\n"
    ))
    .is(&[A, B]);
    read(format!(r#"{{"puzzle": "{A}", "time": 1700000000123456}}"#)).is(&[A]);
}

#[test]
fn small_boards_beside_classic_ones_are_no_ids() {
    let small = "3300400220000124";
    let read_as = small.replace('0', ".");
    read(format!("small,large\n{small},{A}\n{small},{B}\n")).is(&[&read_as, A, &read_as, B]);
}

#[test]
fn a_key_may_be_a_board() {
    read(format!(r#"{{"{A}": "{B}", "{B}": null}}"#)).is(&[A, B, B]);
}

#[test]
fn a_column_of_nothing_but_ones_is_a_mask_only_by_its_name() {
    let ones = "1".repeat(81);
    let beside = |name: &str, cells: &str| {
        read(each(|b| {
            format!(r#"{{"puzzle": "{b}", "{name}": "{cells}"}}"#)
        }))
    };
    beside("attention_mask", &ones).is(&[A, C, A]);
    for name in ["prediction", "y_hat"] {
        beside(name, &ones).is(&[A, &ones, C, &ones, A, &ones]);
    }
    // A model may answer with blanks too.
    assert_eq!(beside("prediction", &mask(A)).entries.len(), 6);
}

#[test]
fn a_board_may_have_an_object_for_each_cell() {
    let cell = |value: i64| {
        if value == 0 {
            "{}".to_owned()
        } else {
            format!(r#"{{"value": {value}}}"#)
        }
    };
    let flat = format!(
        "[{}]",
        Vec::from_iter(values(A).into_iter().map(cell)).join(",")
    );
    for cells in [matrix(A, cell), flat] {
        read(format!(r#"{{"cells": {cells}, "solution": "{B}"}}"#)).is(&[A, B]);
    }
    let placed = |at: usize, more: &str| {
        format!(
            r#"{{"col": {}, "row": {}, "digit": {}{more}}}"#,
            at % 9,
            at / 9,
            values(A)[at]
        )
    };
    let list = |more: &str| {
        format!(
            r#"{{"cells": [{}]}}"#,
            Vec::from_iter((0..81).map(|at| placed(at * 7 % 81, more))).join(",")
        )
    };
    read(list("")).is(&[A]);
    read(list(r#", "cage": 3"#)).is(&["!more than a digit"]);
}

#[test]
fn fifteen_digits_and_zeros_are_what_a_spreadsheet_has_left_of_a_board() {
    let cut = format!("{:0<81}", &B[..15]);
    read(format!("id,solution\n1,{B}\n2,{cut}\n")).is(&[B, "!spreadsheet"]);
    for line in [cut.clone(), format!(r#"{{"solution": "{cut}"}}"#)] {
        read(format!("{line}\n").repeat(2)).is(&["!spreadsheet"; 2]);
    }
    // A test case may have just one row.
    let row = format!("{:0<81}", &B[..9]);
    read(format!("id,board\n1,{row}\n")).is(&[&row.replace('0', ".")]);
}
