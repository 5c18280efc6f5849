//! What the fuzz targets for the readers share.

use std::io::Cursor;
use std::ops::ControlFlow;

use gridlint::{Board, Checker, Rules, Status};
use gridlint_read::{Batch, Input, Options, Pick};

/// Options from the bits of one byte.
pub fn options(bits: u8) -> Options {
    let (pick, copies_records) = [
        (None, false),
        (None, true),
        (Some(Pick::Puzzle), false),
        (Some(Pick::Answer), false),
    ][usize::from(bits & 3)];
    let size = [None, None, None, None, Some(4), Some(4), Some(9), Some(16)];
    let size = size[usize::from(bits >> 2 & 7)];
    Options {
        pick,
        copies_records,
        rules: size.and_then(|size| Rules::for_size(size).ok()),
        field: (bits & 32 != 0).then(|| "a".to_owned()),
        offset: i64::from(bits & 64 != 0),
        ..Options::default()
    }
}

/// Reads the bytes whole, in small blocks and with no shortcut. Requires one result, and never silence.
pub fn read_each_way(bytes: &[u8], options: Options) {
    let whole = read(bytes, &options);
    assert!(
        !whole.0.is_empty() || !whole.1.is_empty(),
        "nothing was said"
    );
    let cut = read(
        bytes,
        &Options {
            block_size: 7,
            ..options.clone()
        },
    );
    let in_full = Options {
        takes_shortcuts: false,
        ..options
    };
    assert_eq!(whole, read(bytes, &in_full));
    // A decompressor may give more or less before it meets the damage.
    if whole.1.is_empty() || cut.1.is_empty() {
        assert_eq!(whole, cut);
    }
}

fn read(bytes: &[u8], options: &Options) -> (Vec<String>, Vec<String>) {
    let mut entries = Vec::new();
    let input = Input::Reader("input".into(), Box::new(Cursor::new(bytes.to_vec())));
    let checker = Checker::new();
    let statuses = |batch: &Batch<'_>| batch.statuses(&checker);
    let problems = gridlint_read::read(input, options, statuses, |batch, statuses| {
        for (entry, status) in batch.entries().zip(statuses) {
            assert_eq!(
                status,
                entry
                    .board()
                    .map_or(Status::Malformed, |board| checker.status(&board))
            );
            let (record, habits) = (entry.record().len(), &batch.origin().habits);
            let empty = || Board::empty(&Rules::for_size(habits.size()).unwrap_or(Rules::CLASSIC));
            let answer =
                |reply| habits.read_answer(reply, &empty(), gridlint_read::Reasoning::Closed);
            entries.push(format!(
                "{} {:?} {record} {:?}",
                entry.line(),
                entry.field(),
                entry.reply().map_or_else(|| entry.board(), answer)
            ));
        }
        ControlFlow::Continue(())
    });
    (entries, problems.iter().map(ToString::to_string).collect())
}
