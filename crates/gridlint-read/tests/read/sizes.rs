//! A file may mix sizes, but a cut board must not pass for a smaller one.

use crate::write::{each_row, matrix};
use crate::{A, B, read, read_with};

const FOUR: &str = "1234341221434321";
const SIX: &str = "123456456123231564564231312645645312";

#[test]
fn one_flat_run_of_another_length_needs_the_flag() {
    let text = format!("{A}\n{SIX}\n{B}\n");
    read(&text).is(&[A, "!MixedSizes", B]);
    read_with(&text, |o| o.mixed_sizes = true).is(&[A, SIX, B]);
}

#[test]
fn two_are_no_accident() {
    read(format!("{A}\n{SIX}\n{B}\n{FOUR}\n")).is(&[A, SIX, B, FOUR]);
}

#[test]
fn marked_rows_tell_their_size() {
    let boards = [A, SIX, B];
    read(
        boards
            .map(|board| each_row(board, |_, row| row.into()))
            .join("\n"),
    )
    .is(&boards);
    let record = |board| {
        format!(
            "{{\"grid\": {}}}\n",
            matrix(board, |value| value.to_string())
        )
    };
    read(boards.map(record).concat()).is(&boards);
}

#[test]
fn a_given_size_admits_no_other() {
    let rules = gridlint::Rules::CLASSIC;
    read_with(format!("{A}\n{SIX}\n{FOUR}\n"), |o| o.rules = Some(rules)).is(&[
        A,
        "!36 cells",
        "!16 cells",
    ]);
}

/// Each such row is as wide as one of twelve cells with spaces for blanks.
#[test]
fn full_grids_with_bars_are_not_the_halves_of_a_larger_one() {
    let board = "136524524136365241241365652413413652";
    let grid = crate::write::each_row(board, |_, row| {
        let (left, right) = (
            crate::write::cells(&row[..3], ".", " "),
            crate::write::cells(&row[3..], ".", " "),
        );
        format!("{left} | {right}")
    });
    let text = format!("{grid}\n{}", grid.replacen("1 3", "131", 1));
    read(&text).is(&[board, "!row 1 has 7"]);
}
