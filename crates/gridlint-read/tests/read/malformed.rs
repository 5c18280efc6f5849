//! What is nearly a board is malformed, and never shifts the boards after it.

use gridlint_read::Use;

use crate::write::{cells, each_row, matrix, rows, values};
use crate::{A, B, C, read, read_with, styles};

#[test]
fn a_stray_letter_is_named_in_every_style() {
    // Styles write numbers from digits, so the letter is put in afterwards, for a digit found nowhere else.
    let marked = format!("{}7{}", "1".repeat(40), "1".repeat(40));
    let plain = "1".repeat(81);
    for (name, style) in styles::all() {
        let [with, without] =
            [&marked, &plain].map(|middle| style(&[A.into(), middle.clone(), B.into()]));
        let at = with
            .bytes()
            .zip(without.bytes())
            .position(|(a, b)| a != b)
            .unwrap();
        let is_number = name.starts_with("json") && !with[..at].ends_with(['"', '1']);
        let text = format!(
            "{}{}{}",
            &with[..at],
            if is_number { "\"Z\"" } else { "Z" },
            &with[at + 1..]
        );
        println!("{name}");
        read(text).is(&[A, "!r5c5", B]);
    }
}

#[test]
fn a_missing_or_extra_row_spoils_one_grid() {
    let middle = "2".repeat(36) + &"3".repeat(9) + &"2".repeat(36);
    let is_middle_row = |line: &&str| line.matches('3').count() >= 9;
    for (name, style) in styles::GRIDS
        .iter()
        .filter(|(name, _)| *name != "back to back")
    {
        let text = style(&[A.into(), middle.clone(), B.into()]);
        let row = format!("{}\n", text.lines().find(is_middle_row).unwrap());
        println!("{name}");
        read(text.replace(&row, "")).is(&[A, "!", B]);
        read(text.replace(&row, &row.repeat(2))).is(&[A, "!10 rows", B]);
    }
}

#[test]
fn rows_that_run_on_are_not_guessed_at() {
    let grid = |board| each_row(board, |_, row| row.into());
    read(grid(A)[10..].to_owned() + &grid(B) + &grid(C)).is(&["!26 rows"]);
}

#[test]
fn a_line_of_any_wrong_length_is_malformed() {
    for board in [A.to_owned(), B.to_owned(), cells(A, "0", "")] {
        for length in (9..200).filter(|length| length % 81 != 0) {
            let wrong = &board.repeat(3)[..length];
            read(format!("{A}\n{wrong}\n{B}\n")).is(&[A, &format!("!{length} cells"), B]);
        }
        for length in 1..81 {
            read(format!("{A}\n{B}\n{}", &board[..length])).is(&[A, B, "!"]);
        }
    }
}

#[test]
fn any_byte_in_place_of_a_cell_is_malformed() {
    let is_cell = |byte: &u8| b"0123456789._*-xX?\n".contains(byte);
    for byte in (0..=255).filter(|byte| !is_cell(byte)) {
        for at in [1, 40, 79, 80] {
            let mut line = B.as_bytes().to_vec();
            line[at] = byte;

            read([A.as_bytes(), b"\n", &line, b"\n"].concat()).is(&[A, "!"]);
            let beside = read([A.as_bytes(), b" ", &line, b"\n"].concat());
            beside.is(&[A, "!"]);
        }
    }
}

#[test]
fn rows_of_unequal_length_are_malformed_even_if_they_add_up() {
    let mut ragged = rows(A);
    (ragged[0], ragged[1]) = (&A[..8], &A[8..18]);
    read(ragged.join("\n")).is(&["!row 1 has 8 cells"]);
    read(ragged.join(" ")).is(&["!"]);
    read(format!("{ragged:?}")).is(&["!row 1 has 8 cells"]);
    let lists: Vec<Vec<i64>> = ragged.iter().map(|row| values(row)).collect();
    read(format!("{lists:?}")).is(&["!row 1 has 8 cells"]);
    read(format!("board = {lists:?}")).is(&["!row 1 has 8 cells"]);
    read(each_row(A, |n, row| {
        if n == 2 {
            "98    6  ".into()
        } else {
            row.into()
        }
    }))
    .is(&["!row 3"]);
}

#[test]
fn anything_else_in_a_column_of_boards_is_malformed() {
    let csv = format!(
        "id,puzzle\n1,\n2,{A}\n3,n/a\n4,4.30021E+78\n5,{}\n6,{B}\n",
        &B[3..]
    );
    read(csv).is(&[
        "!nothing",
        A,
        "!\"n/a\"",
        "!spreadsheet",
        "!leading zeros",
        B,
    ]);
    let values = ["null", "7", "\"\"", "[]", "{}", "true", "4.3e80"];
    let lines: String = values
        .iter()
        .map(|value| format!("{{\"b\": {value}}}\n"))
        .collect();
    let wanted = [
        A,
        "!",
        "!",
        "!",
        "!",
        "!",
        "!",
        "!rounded",
        "!no such field",
        "!not JSON",
        B,
    ];
    read(format!(
        "{{\"b\": \"{A}\"}}\n{lines}{{\"id\": 1}}\n{{\"b\": \"{A}\n{{\"b\": \"{B}\"}}\n"
    ))
    .is(&wanted);
    read(format!("[\"{A}\", null, \"{B}\"]")).is(&[A, "!nothing", B]);
    read(format!("[{{\"b\": \"{A}\"}}, {{}}, {{\"b\": \"{B}\"}}]")).is(&[A, "!no such field", B]);
    read(format!(
        "<opensudoku><game data='{A}'/><game data=''/><game/></opensudoku>"
    ))
    .is(&[A, "!nothing", "!no such"]);
}

#[test]
fn numbers_out_of_range_are_not_narrowed() {
    let wide = matrix(B, |value| {
        if value == 1 {
            "257".into()
        } else {
            value.to_string()
        }
    });
    read(wide).is(&["!r1c8 holds 257"]);
}

#[test]
fn an_open_quote_does_not_swallow_boards_silently() {
    read(format!("id,board\n1,{A}\n2,\"{B}\n3,{C}\n")).is(&[A, "!never closes"]);
}

#[test]
fn plain_text_is_skipped_and_counted() {
    let sha256 = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08";
    let outcome = read(format!(
        "Hard ones\n2\n2024-01-15\nsha256: {sha256}\n# {C}\n{A}\n\n3.05\nGivens: 24\n{B}\n"
    ));
    outcome.is(&[A, B]);
    assert_eq!(outcome.skipped_lines, 7);
}

#[test]
fn a_bad_answer_keeps_its_place() {
    let answers = |text: String, field: Option<&str>| {
        read_with(text, |o| {
            crate::take(o, Use::Answer, field);
            o.rules = Some(gridlint::Rules::CLASSIC);
        })
    };
    let wanted = ["!", B, "!", "!", A];
    answers(
        format!("<pad>\n{B}\n\n53\nNot {B} but <answer>{A}</answer>\n"),
        None,
    )
    .is(&wanted);
    answers(
        format!("id,a\n1,<pad>\n2,{B}\n3,\n4\n5,\"I say\n{A}\"\n"),
        Some("a"),
    )
    .is(&wanted);
    answers(format!("a\n<pad>\n{B}\na\nNone.\n53\n{A}\n"), Some("a")).is(&wanted);
    let records = format!(
        "{{}}\n{{\"a\": \"{B}\"}}\n{{\"a\": null}}\n{{\"a\": [1]}}\n{{\"a\": {:?}}}",
        rows(A)
    );
    answers(records.clone(), Some("a")).is(&wanted);
    answers(records.clone(), None).is(&wanted);
    answers(format!("[{}]", records.replace('\n', ",")), Some("a")).is(&wanted);
    answers(format!("[\"\", \"{B}\", null, 5, \"So: {A}\"]"), None).is(&wanted);
    answers(format!("a,b\n{B},{B}\n"), None).stopped_by("not clear which field has the answers");
}

#[test]
fn the_spaces_of_a_row_that_is_cut_are_no_blanks() {
    for board in [
        "1234341221434321",
        "123456456123231564564231312645645312",
        B,
    ] {
        let size = board.len().isqrt();
        let row = |row: &[u8]| cells(str::from_utf8(row).unwrap(), ".", " ") + "\n";
        let grid: String = board.as_bytes().chunks(size).map(row).collect();
        for length in grid.len() - 2 * size + 1..grid.len() - 1 {
            read(format!("{grid}\n{}", &grid[..length])).is(&[board, "!"]);
        }
    }
}

#[test]
fn a_grid_that_is_not_understood_is_not_skipped() {
    let grid = |board: &str, blank| each_row(board, |_, row| cells(row, blank, " ")) + "\n";
    read(grid(A, ".") + &grid("12..34........21", ".") + &grid(B, ".")).is(&[
        A,
        "12..34........21",
        B,
    ]);
    for blank in ["o", "#"] {
        let outcome = read(format!("{B}\n") + &grid(&A.replace("....", "1.1."), blank));
        assert!(
            outcome.entries.len() > 1 && outcome.entries[1..].iter().all(|e| e.starts_with('!')),
            "{outcome:?}"
        );
    }
    read(grid(A, ".") + "6 7 8 . 4 .").is(&[A, "!6 cells"]);
}

#[test]
fn a_bad_first_row_is_no_header() {
    read(format!("1,oops\n2,{A}\n")).is(&["!oops", A]);
    read(format!("1,\n2,{A}\n")).is(&["!nothing", A]);
    read(format!("a1,,easy\na2,{A},easy\n")).is(&["!nothing", A]);
}

#[test]
fn stumps_and_gaps_are_not_dropped() {
    read(format!("a {A}\nb {}\n{}\nc {B}\n", &B[..30], &B[..7])).is(&[
        A,
        "!30 cells",
        "!7 cells",
        B,
    ]);
    read(format!("[\"{A}\", null, \"\", []]")).is(&[A, "!", "!", "!"]);
    read(format!("[{:?}, {:?}]", values(A), &values(A)[..70])).is(&[A, "!"]);
    let keys: String = (0..80)
        .map(|place| format!("\"c{place}\": {}, ", &B[place..=place]))
        .collect();
    read(format!("{{\"text\": \"{A}\", {keys}\"id\": 7}}")).is(&[A, "!80 cells"]);
    let small = matrix("11..............", |value| value.to_string());
    read(format!("{{\"large\": \"{A}\", \"small\": {small}}}")).is(&[A, "11.............."]);
    read(format!("{},3,{B}\n", cells(A, "0", ",")).repeat(2)).is(&["!82 cells", B, "!82 cells", B]);
}

#[test]
fn a_stump_beside_a_whole_board_is_reported() {
    for board in [A, B] {
        for length in 28..81 {
            let stump = &board[..length];
            read(format!("{A}:1:{B}\n{stump}:1:{B}\n")).is(&[A, B, "!", B]);
            read(format!("puzzle,cut\n{A},{stump}\n{A},{stump}\n")).is(&[A, "!", A, "!"]);
        }
    }
}

#[test]
fn a_bullet_does_not_fill_a_short_row() {
    let forms: [fn(&str) -> String; 3] = [
        |row| format!("- [{}]", crate::write::cells(row, "0", ", ")),
        |row| format!("  - '{row}'"),
        |row| format!("* {row}"),
    ];
    for form in forms {
        read(crate::write::each_row(A, |_, row| form(row))).is(&[A]);
        read(crate::write::each_row(A, |_, row| form(&row[..8]))).is(&["!"]);
    }
}

#[test]
fn short_rows_are_no_labels_and_two_grids_abreast_are_no_large_one() {
    let grid = |board| crate::write::each_row(board, |_, row| row.into());
    let stump = read(format!(
        "Grid 1\n{}Grid 2\n700\n000\n002\nGrid 3\n{}",
        grid(A),
        grid(B)
    ));
    assert!(stump.entries.iter().any(|entry| entry.starts_with('!')));
    let pair = crate::write::each_row(B, |_, row| format!("{row} {row}"));
    read(pair.repeat(2)).is(&["!side by side"]);
}
