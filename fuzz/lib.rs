//! What the fuzz targets for the readers share.

use std::io::Cursor;
use std::ops::ControlFlow;

use gridlint::{Kernel, Rules, Verdict};
use gridlint_read::{Batch, Input, Options, Purpose};

/// Options from the bits of one byte.
pub fn options(bits: u8) -> Options {
    let purposes = [
        Purpose::Check,
        Purpose::Filter,
        Purpose::Puzzles,
        Purpose::Answers,
    ];
    // A size that is given saves trying them all, so most runs have one.
    let size = [
        Some(4),
        Some(4),
        Some(4),
        Some(4),
        Some(9),
        Some(9),
        Some(16),
        None,
    ][usize::from(bits >> 2 & 7)];
    Options {
        purpose: purposes[usize::from(bits & 3)],
        rules: size.and_then(|size| Rules::for_size(size).ok()),
        field: (bits & 32 != 0).then(|| "a".to_owned()),
        offset: (bits & 64 != 0).then_some(1),
        ..Options::default()
    }
}

/// Reads the bytes whole and in small blocks, and requires the same result, and never silence.
pub fn read_both_ways(bytes: &[u8], options: Options) {
    let whole = read(bytes, &options);
    assert!(
        !whole.0.is_empty() || !whole.1.is_empty(),
        "nothing was said"
    );
    let cut = read(
        bytes,
        &Options {
            block_size: 7,
            ..options
        },
    );
    // A decompressor may give more or less before it meets the damage.
    if whole.1.is_empty() || cut.1.is_empty() {
        assert_eq!(whole, cut);
    }
}

fn read(bytes: &[u8], options: &Options) -> (Vec<String>, Vec<String>) {
    let mut entries = Vec::new();
    let input = Input::Reader("input".into(), Box::new(Cursor::new(bytes.to_vec())));
    let verdicts = |batch: &Batch<'_>| batch.verdicts(Kernel::best());
    let problems = gridlint_read::read(input, options, verdicts, |batch, verdicts| {
        for (entry, verdict) in batch.entries().zip(verdicts) {
            assert_eq!(entry.cells().is_ok(), entry.board().is_ok());
            assert_eq!(
                verdict,
                entry
                    .board()
                    .map_or(Verdict::Malformed, |board| board.verdict())
            );
            let record = entry.record().len();
            entries.push(format!(
                "{} {:?} {record} {:?}",
                entry.line(),
                entry.field(),
                entry.board()
            ));
        }
        ControlFlow::Continue(())
    });
    (entries, problems.iter().map(ToString::to_string).collect())
}
