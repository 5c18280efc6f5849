//! Arrays, archives and tables that are damaged, or hold something else.

use gridlint_read::{Options, Use};

use crate::write::{self, npy, npy_header};
use crate::{A, B, read, read_from, read_with};

fn boards() -> [String; 2] {
    [A, B].map(str::to_owned)
}

#[test]
fn a_truncated_array_gives_what_it_has() {
    let bytes = npy(&boards(), "<i4", false, false, 0);
    let outcome = read(&bytes[..bytes.len() - 1]);
    assert_eq!(outcome.entries, [A]);
    outcome.stopped_by("holds 1 of the 2 boards");
    read([&bytes[..], b"more"].concat()).stopped_by("4 bytes follow");
}

#[test]
fn a_header_that_claims_too_much_is_refused() {
    for is_fortran in [false, true] {
        read(npy_header("<i8", is_fortran, "1000000000000, 81"))
            .stopped_by("holds 0 of the 1000000000000");
    }
    read(npy_header("<i8", false, "18446744073709551615, 81")).stopped_by("impossible shape");
    read(b"\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF{").stopped_by("too long");
}

#[test]
fn an_array_of_something_else_says_what_it_is() {
    read(npy_header("|O", false, "2, 81")).stopped_by("astype");
    read(npy_header("<i8", false, "2, 80")).stopped_by("shape [2, 80]");
}

#[test]
fn values_out_of_range_suggest_the_offset() {
    for offset in [1, 2, -1] {
        read(npy(&boards(), "|i1", false, false, offset))
            .stopped_by(&format!("Offset(Some({offset})) fits"));
    }
    let mut bytes = npy(&[A, B, A].map(str::to_owned), "<i2", false, false, 0);
    bytes[128 + 2 * 81 + 1] = 1;
    read(bytes).is(&[A, "!r1c1 holds 261", A]);
    for stray in [10, 254, 255] {
        let mut bytes = npy(&[A, B, A].map(str::to_owned), "|u1", false, false, 0);
        bytes[128 + 81] = stray;
        read(bytes).is(&[A, &format!("!r1c1 holds {stray}"), A]);
    }
}

#[test]
fn the_arrays_of_an_npz_are_fields() {
    let [a, b] = boards().map(|board| npy(&[board], "|u1", false, false, 0));
    let ids = [npy_header("|u1", false, "3,"), vec![1, 2, 3]].concat();
    let archive = write::zip(&[("inputs.npy", &a), ("ids.npy", &ids), ("labels.npy", &b)]);
    read(&archive).is(&[A, B]);
    read_with(&archive, |o| crate::take(o, Use::Board, Some("labels"))).is(&[B]);
    read_with(&archive, |o| crate::take(o, Use::Board, Some("label")))
        .stopped_by("inputs, ids, labels");
}

#[test]
fn an_array_that_is_named_for_a_rule_is_not_passed_over() {
    let [a, _] = boards().map(|board| npy(&[board], "|u1", false, false, 0));
    let sums = [npy_header("|u1", false, "3,"), vec![1, 2, 3]].concat();
    let archive = write::zip(&[("inputs.npy", &a), ("cage_sums.npy", &sums)]);
    read(&archive).stopped_by(r#"IgnoreRule(["cage_sums"])"#);
    read_with(&archive, |o| o.ignored_rules = vec!["cage_sums".into()]).is(&[A]);
}

#[test]
fn a_truncated_archive_gives_its_whole_members() {
    let archive = write::zip(&[("a.txt", A.as_bytes()), ("b.txt", B.as_bytes())]);
    let outcome = read(&archive[..archive.len() - 30]);
    assert_eq!(outcome.entries, [A, B]);
    outcome.stopped_by("truncated");
}

#[test]
fn a_wrong_checksum_is_reported() {
    let mut bytes = write::gzip(format!("{A}\n").as_bytes());
    let checksum = bytes.len() - 8;
    bytes[checksum] ^= 1;
    read(bytes).stopped_by("gzip data is damaged");
}

#[cfg(feature = "parquet")]
#[test]
fn a_table_that_is_damaged_anywhere_causes_no_panic() {
    let bytes = write::parquet(&boards(), 2, parquet::basic::Compression::UNCOMPRESSED);
    for at in 4..bytes.len() {
        read(&bytes[..at]).stopped_by("Parquet");
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x7F;
        let outcome = read(damaged);
        assert!(
            !outcome.entries.is_empty() || !outcome.problems.is_empty(),
            "at {at}"
        );
    }
}

#[cfg(feature = "parquet")]
#[test]
fn strings_keep_their_rows_in_every_kind_of_page() {
    use parquet::basic::Encoding;
    use parquet::file::properties::{WriterProperties, WriterVersion};

    let dice = &mut crate::dice::Dice::from_env();
    let is_null = |row: usize| (700..800).contains(&row) || row % 457 == 456;
    let rows: Vec<Option<String>> = (0..3000)
        .map(|row| (!is_null(row)).then(|| dice.valid()))
        .collect();
    let rows = Vec::from_iter(rows.iter().map(Option::as_deref));
    let wanted = Vec::from_iter(rows.iter().map(|row| row.unwrap_or("!")));

    for version in [WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0] {
        for encoding in [Encoding::PLAIN, Encoding::DELTA_BYTE_ARRAY] {
            // A dictionary that fills up gives way to the encoding.
            for (dictionary, page_rows) in [(0, 50), (0, 512), (20_000, 100), (1 << 20, 1000)] {
                let properties = WriterProperties::builder()
                    .set_writer_version(version)
                    .set_encoding(encoding)
                    .set_dictionary_enabled(dictionary > 0)
                    .set_dictionary_page_size_limit(dictionary)
                    .set_data_page_row_count_limit(page_rows)
                    .set_write_batch_size(page_rows);
                let outcome = read(write::row_group(&rows, properties.build()));
                outcome.is(&wanted);
                assert!(outcome.places.iter().map(|place| place.0).eq(1..=3000));
            }
        }
    }
}

#[cfg(feature = "parquet")]
#[test]
fn a_large_row_group_that_threads_share_keeps_every_row_in_its_place() {
    // Neither two nor three threads divide these rows evenly.
    const ROWS: usize = 600_001;
    let dice = &mut crate::dice::Dice::from_env();
    let board = |row| (row % 1009 != 1008).then(|| [A, B, crate::C][dice.below(3)]);
    let rows = Vec::from_iter((0..ROWS).map(board));
    let bytes = write::row_group(&rows, Default::default());
    let wanted = Vec::from_iter(rows.iter().map(|row| row.unwrap_or("!")));
    for threads in [2, 3] {
        let outcome = read_with(&bytes, |options| options.threads = threads);
        outcome.is(&wanted);
        assert!(
            outcome
                .places
                .iter()
                .map(|place| place.0)
                .eq(1..=ROWS as u64)
        );
    }
}

#[cfg(feature = "parquet")]
#[test]
fn nothing_follows_a_damaged_row_group_on_any_threads() {
    let boards = [A, B, crate::C, A, B]
        .map(|board| vec![board.to_owned(); 600])
        .concat();
    let mut bytes = write::parquet(&boards, 600, parquet::basic::Compression::UNCOMPRESSED);
    // The length of the one string in the third group's dictionary.
    let at = bytes
        .windows(81)
        .position(|text| text == crate::C.as_bytes())
        .unwrap();
    bytes[at - 2] = 0x7F;
    for threads in [1, 2, 5] {
        let outcome = read_with(&bytes, |options| options.threads = threads);
        assert_eq!(outcome.places.last().map(|place| place.0), Some(1200));
        assert_eq!(outcome.entries.len(), 2 * 1200);
        outcome.stopped_by("Parquet");
    }
}

#[test]
fn a_zstd_window_past_the_limit_is_no_damage() {
    // A frame with a window of 4 GiB, and one empty block.
    let frame = [0x28, 0xB5, 0x2F, 0xFD, 0, 22 << 3, 1, 0, 0];
    let outcome = read_from(std::io::Cursor::new(frame), &Options::default());
    outcome.stopped_by("needs a window past the limit");
    assert!(!outcome.problems[0].contains("damaged"));
}
