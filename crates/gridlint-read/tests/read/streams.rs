//! The result does not depend on how the bytes arrive, and a failure is never silent.

use std::io::{self, Cursor, Read, Write};

use gridlint_read::{Input, Options};

use crate::{A, B, C, read, read_from, read_input, styles, write};

/// A small file in each format that is read as a stream.
fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let boards = [A, B, C].map(str::to_owned);
    let streamed = [
        "count first",
        "ruled",
        "quoted csv",
        "json rows",
        "json document",
        "opensudoku",
    ];
    let texts = styles::all().filter(|(name, _)| streamed.contains(name));
    let mut samples: Vec<_> = texts
        .map(|(name, style)| (*name, style(&boards).into_bytes()))
        .collect();
    let lines = boards.join("\r\n");
    samples.extend([
        (
            "utf-16",
            write::utf16(&format!("\u{FEFF}{lines}"), u16::to_le_bytes),
        ),
        ("gzip", write::gzip(lines.as_bytes())),
        ("zstd", write::zstd(lines.as_bytes())),
        ("zip", write::zip(&[("boards.txt", lines.as_bytes())])),
        ("npy", write::npy(&boards, "<i2", false, true, 0)),
    ]);
    samples
}

struct Failure;

impl Read for Failure {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is on fire"))
    }
}

#[test]
fn split_at_every_byte() {
    for (name, bytes) in samples() {
        let whole = read(&bytes);
        whole.is(&[A, B, C]);
        for at in 1..bytes.len() {
            let halves = Cursor::new(bytes[..at].to_vec()).chain(Cursor::new(bytes[at..].to_vec()));
            let options = Options {
                block_size: at,
                threads: 1 + at % 3,
                ..Options::default()
            };
            assert_eq!(read_from(halves, &options), whole, "{name} at {at}");
        }
    }
}

#[test]
fn failing_at_every_byte() {
    for (name, bytes) in samples() {
        for at in 0..=bytes.len() {
            let outcome = read_from(
                Cursor::new(bytes[..at].to_vec()).chain(Failure),
                &Options::default(),
            );
            let is_told = outcome
                .problems
                .iter()
                .any(|problem| problem.contains("on fire"));
            let boards = outcome
                .entries
                .iter()
                .filter(|entry| !entry.starts_with('!'));
            let is_prefix = boards.zip([A, B, C]).all(|(entry, board)| entry == board);
            assert!(is_told && is_prefix, "{name} at {at}: {outcome:#?}");
        }
    }
}

#[test]
fn cut_off_at_every_byte() {
    let knows_its_end = ["json document", "opensudoku", "gzip", "zstd", "zip", "npy"];
    for (name, bytes) in samples()
        .into_iter()
        .filter(|(name, _)| knows_its_end.contains(name))
    {
        for at in 0..bytes.trim_ascii_end().len() {
            let outcome = read(&bytes[..at]);
            let is_told =
                !outcome.problems.is_empty() || outcome.entries.iter().any(|e| e.starts_with('!'));
            assert!(is_told, "{name} at {at}: {outcome:#?}");
        }
    }
}

/// Longer than the sample, so that threads share the file itself.
#[test]
fn any_threads_and_blocks_give_the_same_result() {
    let boards: Vec<String> = [A, B, C]
        .iter()
        .cycle()
        .take(2500)
        .map(|&board| board.into())
        .collect();
    let shared = [
        "bare",
        "prose",
        "quoted csv",
        "json rows",
        "compact",
        "json document",
    ];
    for (name, style) in styles::all().filter(|(name, _)| shared.contains(name)) {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(style(&boards).as_bytes()).unwrap();
        let read_in = |threads, block_size| {
            let options = Options {
                threads,
                block_size,
                ..Options::default()
            };
            read_input(Input::File(file.path().into()), &options)
        };
        let alone = read_in(1, 1 << 20);
        assert_eq!(alone.entries, boards, "{name}");
        for (threads, block_size) in [(2, 61), (3, 82), (8, 4096), (2, 5000), (4, 65_537)] {
            assert!(
                read_in(threads, block_size) == alone,
                "{name} on {threads} threads, {block_size} a block"
            );
        }
    }
}

#[test]
fn a_file_that_shrinks_is_reported() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(format!("{A}\n").repeat(10_000).as_bytes())
        .unwrap();
    let shrink = |_: &gridlint_read::Batch<'_>, ()| {
        file.as_file().set_len(82 * 5000).unwrap();
        std::ops::ControlFlow::Continue(())
    };
    let problems = gridlint_read::read(
        Input::File(file.path().into()),
        &Options::default(),
        |_| (),
        shrink,
    );
    assert!(problems[0].to_string().contains("shrank"), "{problems:?}");
}

#[test]
fn a_count_is_a_count_wherever_a_block_ends() {
    let text = "Boards:\n\n12345\n";
    assert_eq!(
        crate::read_with(text, |options| options.block_size = 7),
        read(text)
    );
}
