//! Random boards, written in each format with random decoration, come back the same.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use gridlint_read::Use;

use crate::write::{self, cells, each_row, matrix, rows, values};
use crate::{A, B, Outcome, read, read_with, styles};

fn symbol(value: u32) -> char {
    char::from_digit(value, 36).unwrap().to_ascii_uppercase()
}

/// Boards need not be valid to be read. Some have one digit, and some lack the largest ones.
fn boards(size: usize) -> impl Strategy<Value = Vec<String>> {
    // Rows of sixteen with no digit past 4 are small boards, and nothing but ones is a mask.
    let least = if size == 16 { 5 } else { 2 };
    let board = (
        0..=110u8,
        prop_oneof![Just(size as u32), least..=size as u32],
        0..size * size,
        prop::collection::vec((0..100u8, 1..=size as u32), size * size),
    )
        .prop_map(move |(density, largest, filled, cells)| {
            let cell = |(place, (roll, value)): (usize, (u8, u32))| match roll < density
                || place == filled
            {
                true => symbol(value.min(largest)),
                false => '.',
            };
            cells.into_iter().enumerate().map(cell).collect()
        });
    prop::collection::vec(board, 1..6)
}

fn sized_boards() -> impl Strategy<Value = Vec<String>> {
    prop::sample::select(vec![4, 6, 8, 9, 12, 16, 25]).prop_flat_map(boards)
}

fn full_width(c: char) -> char {
    if c.is_ascii_digit() {
        char::from_u32(u32::from(c) + 0xFEE0).unwrap()
    } else {
        c
    }
}

fn decorate(text: &str, ending: &str, has_last_ending: bool, encoding: u8, wrapper: u8) -> Vec<u8> {
    let text = if has_last_ending {
        text
    } else {
        text.trim_end_matches('\n')
    }
    .replace('\n', ending);
    let bytes = match encoding {
        0 => format!("\u{FEFF}{text}").into_bytes(),
        1 => write::utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes),
        2 => write::utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes),
        _ => text.into_bytes(),
    };
    match wrapper {
        0 => write::gzip(&bytes),
        1 => write::zstd(&bytes),
        2 => write::zip(&[("README", b"Boards."), ("boards", &bytes)]),
        _ => bytes,
    }
}

#[track_caller]
fn assert_read(name: &str, bytes: &[u8], boards: &[String]) {
    let outcome = read(bytes);
    let text = String::from_utf8_lossy(bytes);
    assert_eq!(
        (&outcome.entries[..], &outcome.problems[..]),
        (boards, &[][..]),
        "{name}:\n{text}"
    );
}

/// Only its largest digit proves a size or a set of symbols. A board that lacks it may be refused,
/// but is never misread or passed over.
#[track_caller]
fn assert_read_or_refused(name: &str, outcome: &Outcome, boards: &[String]) {
    let has_largest = |board: &String| board.contains(symbol(board.len().isqrt() as u32));
    let is_proven = boards.iter().all(has_largest);
    let mut pairs = outcome.entries.iter().zip(boards);
    let is_each_right =
        pairs.all(|(entry, board)| entry == board || (!is_proven && entry.starts_with('!')));
    let is_whole = match outcome.problems.is_empty() {
        true => outcome.entries.len() == boards.len(),
        false => !is_proven,
    };
    assert!(is_each_right && is_whole, "{name}: {boards:?}\n{outcome:?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(36),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    })]

    #[test]
    fn classic_boards_in_every_style(
        boards in boards(9),
        ending in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        has_last_ending: bool,
        encoding in 0..8u8,
        wrapper in 0..8u8,
    ) {
        for (name, style) in styles::all() {
            let text = style(&boards);
            assert_read(name, text.as_bytes(), &boards);
            assert_read(name, &decorate(&text, ending, has_last_ending, encoding, wrapper), &boards);
        }
    }

    #[test]
    fn typed_on_another_keyboard(boards in boards(9)) {
        for (name, style) in styles::LINES.iter().chain(styles::GRIDS) {
            let text = style(&boards).replace(' ', "\u{A0}").chars().map(full_width).collect::<String>();
            assert_read(name, text.as_bytes(), &boards);
        }
    }

    #[test]
    fn every_size(boards in sized_boards()) {
        let decimal = |row: &str| values(row).iter().map(|v| format!("{v:3}")).collect::<String>();
        type Style<'a> = &'a dyn Fn(&str) -> String;
        let styles: [(&str, Style<'_>); 7] = [
            ("line", &|board| board.to_lowercase()),
            ("grid", &|board| each_row(board, |_, row| cells(row, ".", " "))),
            ("decimal grid", &|board| each_row(board, |_, row| decimal(row))),
            ("decimal line", &decimal),
            ("csv", &|board| format!("easy,{board}")),
            ("json rows", &|board| format!("{{\"rows\": {:?}}}", rows(board))),
            ("json matrix", &|board| matrix(board, |value| value.to_string())),
        ];
        for (name, style) in styles {
            let text: String = boards.iter().map(|board| style(board) + "\n").collect();
            assert_read_or_refused(name, &read(text), &boards);
        }
    }

    #[test]
    fn arrays(
        boards in sized_boards(),
        kind in prop::sample::select(vec!["|u1", "|i1", "<i2", ">u2", "<u4", ">i4", "<i8", ">u8"]),
        is_fortran: bool,
        is_square: bool,
        offset in -1..3i64,
    ) {
        let offset = if kind.contains('u') { offset.abs() } else { offset };
        let bytes = write::npy(&boards, kind, is_fortran, is_square, offset);
        for bytes in [write::gzip(&bytes), write::zip(&[("boards.npy", &bytes)]), bytes] {
            assert_read_or_refused(kind, &read_with(bytes, |o| o.offset = offset), &boards);
        }
    }

    #[cfg(feature = "parquet")]
    #[test]
    fn tables(boards in sized_boards(), is_snappy: bool) {
        use parquet::basic::Compression;
        let compression = if is_snappy { Compression::SNAPPY } else { Compression::ZSTD(Default::default()) };
        let twice: Vec<String> = boards.iter().flat_map(|board| [board.clone(), board.clone()]).collect();
        assert_read_or_refused("parquet", &read(write::parquet(&boards, 2, compression)), &twice);
    }
}

#[test]
fn an_empty_board_is_read_unless_it_is_only_a_frame() {
    let boards = [A.to_owned(), ".".repeat(81), B.to_owned()];
    for (name, style) in styles::all() {
        let outcome = read(style(&boards));
        match *name {
            "spaces for blanks" => outcome.is(&[A, B]),
            // Its heading is all that is written in it.
            "markdown" => outcome.is(&[A, "!9 cells", B]),
            _ => assert_eq!(outcome.entries, boards, "{name}"),
        }
    }
}

#[test]
fn an_unusual_size_needs_its_largest_digit_in_some_board() {
    let [proven, unproven] = ["18", "17"].map(|start| format!("{start:.<64}"));
    read(format!("{proven}\n{unproven}\n")).is(&[&proven, &unproven]);
    read(&unproven).is(&["!64 cells"]);
}

#[test]
fn a_mark_that_draws_rules_in_one_file_is_a_blank_in_another() {
    let sparse = format!("5{}", ".".repeat(80));
    for mark in ["-", "*", "_"] {
        read(each_row(&sparse, |_, row| cells(row, mark, ""))).is(&[&sparse]);
        read(write::banded(
            &each_row(A, |_, row| row.into()),
            &mark.repeat(9),
        ))
        .is(&[A]);
        read(format!("{A}\n{}\n{B}\n", mark.repeat(81))).is(&[A, B]);
        read(format!("{}\n{}\n", cells(A, mark, ""), mark.repeat(81))).is(&[A, &".".repeat(81)]);
    }
}

#[test]
fn large_boards_count_from_one_from_zero_or_from_a() {
    let board = |first: &str| format!("{first:.<256}");
    for symbols in ["123456789ABCDEFG", "0123456789ABCDEF", "abcdefghijklmnop"] {
        read(board(symbols)).is(&[&board("123456789ABCDEFG")]);
    }
    let zeros = format!("{:0<256}", "12");
    read(&zeros).is(&["!Symbols"]);
    read_with(&zeros, |o| o.symbols = "1-9A-G".parse().ok()).is(&[&board("12")]);
    read_with("WORD....DROW....", |o| o.symbols = "WORD".parse().ok()).is(&["1234....4321...."]);
}

#[test]
fn sixteen_small_boards_are_not_one_large_one() {
    let boards = vec!["12..34..........".to_owned(); 16];
    assert_read("lines", boards.join("\n").as_bytes(), &boards);
    assert_read("json", format!("{boards:?}").as_bytes(), &boards);
    assert_read("npy", &write::npy(&boards, "|u1", false, false, 0), &boards);
}

#[test]
fn places_and_fields() {
    let place = |line, field: &str| (line, Some(field.to_owned()));
    let csv = format!("# By us\nquiz,note,answer\n{A},\"two\nlines\",{B}\n\n{A},,{B}\n");
    let places = [
        place(3, "quiz"),
        place(3, "answer"),
        place(6, "quiz"),
        place(6, "answer"),
    ];
    assert_eq!(
        (read(&csv).places, read(&csv).skipped_lines),
        (places.to_vec(), 2)
    );
    for field in ["answer", "Answer", "3"] {
        read_with(&csv, |o| crate::take(o, Use::Board, Some(field))).is(&[B, B]);
    }
    read_with(&csv, |o| crate::take(o, Use::Board, Some("answers")))
        .stopped_by("answer, note, quiz");
    read_with(format!("{A}:1:{B}\n"), |o| {
        crate::take(o, Use::Board, Some("3"))
    })
    .is(&[B]);

    let json = format!(
        "{{\"set\": [\n{{\"quiz\": \"{A}\",\n\"answer\": {:?}}}]}}",
        rows(B)
    );
    assert_eq!(
        read(&json).places,
        [place(2, "set.quiz"), place(3, "set.answer")]
    );
    read_with(&json, |o| crate::take(o, Use::Board, Some("answer"))).is(&[B]);
}

#[test]
fn whole_floats_are_cells() {
    for spelling in [".0", ".", ".000000000000000000e+00"] {
        let floats = |text: &str| {
            values(text)
                .iter()
                .map(|value| format!("{value}{spelling}"))
                .collect::<Vec<_>>()
                .join(" ")
        };
        read(floats(A)).is(&[A]);
        read(each_row(A, |_, row| floats(row))).is(&[A]);
        read(format!(
            "id,cells\n1,\"[{}]\"\n",
            floats(A).replacen(" 6", "\n6", 2)
        ))
        .is(&[A]);
    }
    read("0.5 ".repeat(81)).is(&["!243 cells"]);
}

#[test]
fn zero_is_a_digit_beside_another_blank() {
    let zeros = format!("{:.<256}", "00");
    let read_as = format!("{:.<256}", "11");
    read(format!("{zeros}\n{:.<256}\n", "G")).is(&[&read_as, "!r1c1"]);
    let decimal = each_row(&zeros, |_, row| cells(row, ".", " ")).replacen('.', "15", 1);
    read(decimal).is(&[&format!("{:.<256}", "11G")]);
    // It is invalid either way, so there is nothing to ask.
    read(format!("{:0<256}", "11")).is(&[&read_as]);
}

#[test]
fn what_python_calls_json() {
    let line =
        format!(r#"{{"loss": NaN, "note": "NaN \ud83d", "board": "{A}", "best": -Infinity}}"#);
    read(&line).is(&[A]);
    read(format!("{line}\n{line}\n")).is(&[A, A]);
}

#[test]
fn ids_that_look_like_something_else() {
    read(format!("#1. {A}\n#2) {B}\n")).is(&[A, B]);
    read(format!("id,board\n#A1,{A}\n# A2,{A}\n#A3,{B}\n")).is(&[A, A, B]);
    let header: String = (0..81).map(|column| format!(",{column}")).collect();
    read(format!(
        "{header}\n2,{}\n0,{}\n",
        cells(A, "0", ","),
        cells(B, "0", ",")
    ))
    .is(&[A, B]);
}
