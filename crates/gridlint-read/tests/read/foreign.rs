//! Boards as other programs leave them.

use std::io::Write;

use crate::write::{self, cells, each_row, matrix, values};
use crate::{A, B, read};

#[test]
fn minus_one_and_nan_are_blanks() {
    for (blank, point) in [("-1", ""), ("NaN", ".0"), ("-1.0", ".0")] {
        let cell = |value| match value {
            0 => blank.to_owned(),
            _ => format!("{value}{point}"),
        };
        let flat = values(A).into_iter().map(cell).collect::<Vec<_>>();
        read(format!("{{\"grid\": {}}}\n", matrix(A, cell))).is(&[A]);
        read(format!("{}\n", flat.join(",")).repeat(2)).is(&[A, A]);
        read(
            flat.chunks(9)
                .map(|row| row.join(" ") + "\n")
                .collect::<String>(),
        )
        .is(&[A]);
    }
}

#[test]
fn arrays_have_those_blanks_too_and_no_fractions() {
    let with = |blank: f32, five: f32| {
        let cell = |value| match value {
            0 => blank,
            5 => five,
            _ => value as f32,
        };
        let bytes = values(A).into_iter().map(cell).flat_map(f32::to_le_bytes);
        [write::npy_header("<f4", false, "1, 81"), bytes.collect()].concat()
    };
    read(with(f32::NAN, 5.0)).is(&[A]);
    read(with(-1.0, 5.0)).is(&[A]);
    for five in [5.5, f32::INFINITY, f32::MAX] {
        assert!(!read(with(0.0, five)).entries.contains(&A.to_owned()));
    }
    let halves = values(A)
        .into_iter()
        .flat_map(|value| half::f16::from(value as u8).to_le_bytes());
    read([write::npy_header("<f2", false, "81,"), halves.collect()].concat()).is(&[A]);
}

#[test]
fn a_flat_array_may_end_in_a_comma() {
    let rows = each_row(A, |_, row| format!("  {},", cells(row, "0", ", ")));
    read(format!("int board[81] = {{\n{rows}}};\n")).is(&[A]);
    read(format!("[{},]\n", cells(A, "0", ", ")).repeat(2)).is(&[A, A]);
}

#[test]
fn joined_tables_repeat_their_header_and_have_empty_rows() {
    read(format!("id,puzzle\n1,{A}\n,\n\nid,puzzle\n2,{B}\n")).is(&[A, B]);
    read(format!("id,puzzle\n1,{A}\n2,\n")).is(&[A, "!nothing"]);
}

#[test]
fn a_saved_opensudoku_game() {
    let cells: String = values(A)
        .iter()
        .map(|value| format!("{value}|-|1|"))
        .collect();
    let file = |cells| format!("<opensudoku><game data=\"version: 1&#10;{cells}\"/></opensudoku>");
    read(file(&cells[..])).is(&[A]);
    read(file(&cells[6..])).is(&["!80 cells"]);
}

#[test]
fn hodoku_marks_placed_digits_and_lists_candidates() {
    for count in [0, 18, 27] {
        let candidates = vec!["312"; count].join(" ");
        let line = |board: &str| format!(":0100:3:{board}:{candidates}:319::\n");
        read(line(&A.replace('7', "+7"))).is(&[A]);
        read(line(&A[1..])).is(&["!80 cells"]);
    }
}

#[test]
fn a_full_stop_or_a_trimmed_space_is_no_last_cell() {
    read(format!("It is {}.\nIt is {B}.\n", &B[..80])).is(&["!80 cells", B]);
    let grid = each_row(B, |_, row| write::boxes(row, ".", " ", " | "));
    read(&grid.trim_end()[..grid.trim_end().len() - 2]).is(&["!row 9"]);
}

#[test]
fn gzip_may_be_padded_with_zeros_and_nothing_else() {
    let packed = write::gzip(A.as_bytes());
    read([&packed[..], &[0; 512]].concat()).is(&[A]);
    read([&packed[..], &[0; 512], B.as_bytes()].concat()).stopped_by("gzip");
}

#[test]
fn zstd_may_have_a_long_window() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(30).unwrap();
    encoder.write_all(A.as_bytes()).unwrap();
    read(encoder.finish().unwrap()).is(&[A]);
}

/// Changes each occurrence, so that both of a member's headers agree.
fn replace(bytes: &mut [u8], from: &[u8], to: &[u8]) {
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(from) {
            bytes[at..at + to.len()].copy_from_slice(to);
        }
    }
}

#[test]
fn zip_members_may_share_a_name() {
    let mut archive = write::zip(&[("one.txt", A.as_bytes()), ("two.txt", B.as_bytes())]);
    replace(&mut archive, b"two.txt", b"one.txt");
    let mut outcome = read(archive);
    outcome.entries.sort();
    outcome.is(&[A, B]);
}

#[test]
fn a_damaged_zip_member_is_named_and_the_rest_are_read() {
    let mut archive = write::zip(&[("one.txt", A.as_bytes()), ("two.txt", B.as_bytes())]);
    let data = archive
        .windows(7)
        .position(|name| name == b"one.txt")
        .unwrap()
        + 7;
    archive[data..data + 8].fill(0xFF);
    let outcome = read(archive);
    assert_eq!(outcome.entries, [B]);
    outcome.stopped_by("one.txt");
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_with_brotli() {
    let brotli = parquet::basic::Compression::BROTLI(Default::default());
    read(write::parquet(&[A.into()], 2, brotli)).is(&[A, A]);
}
