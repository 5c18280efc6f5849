//! What the fuzz targets for the readers share.

use std::io::Cursor;
use std::ops::ControlFlow;

use gridlint::{Board, Checker, Rules, Status};
use gridlint_read::{Batch, Input, Options, Use};

/// Room for a header and a record or two.
const SHORT_SAMPLE: usize = 256;

/// Options from the bits of one byte.
pub fn options(bits: u8) -> Options {
    let (taken, copies_records) = [
        (Use::Board, false),
        (Use::Board, true),
        (Use::Puzzle, false),
        (Use::Answer, false),
    ][usize::from(bits & 3)];
    let size = [None, None, None, None, Some(4), Some(4), Some(9), Some(16)];
    let size = size[usize::from(bits >> 2 & 7)];
    Options {
        takes: vec![taken],
        copies_records,
        rules: size.and_then(|size| Rules::for_size(size).ok()),
        fields: Vec::from_iter((bits & 32 != 0).then(|| (taken, "a".to_owned()))),
        offset: i64::from(bits & 64 != 0),
        ..Options::default()
    }
}

/// Reads the bytes with a plan from all of them, and with one from so few that most records lie past the sample.
pub fn read_each_way(bytes: &[u8], options: Options) {
    for sample_length in [options.sample_length, SHORT_SAMPLE] {
        read_whole_and_cut(
            bytes,
            &Options {
                sample_length,
                ..options.clone()
            },
        );
    }
}

/// Requires one result however the bytes are cut into blocks, and never silence.
fn read_whole_and_cut(bytes: &[u8], options: &Options) {
    let whole = read(bytes, options);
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
            let (record, habits) = (entry.record().len(), batch.habits());
            let empty = || Board::empty(&Rules::for_size(habits.size()).unwrap_or(Rules::CLASSIC));
            let answer = |reply| {
                habits
                    .read_attempt(reply, &empty(), gridlint_text::Reasoning::Closed)
                    .and_then(gridlint_text::Attempt::into_grid)
            };
            entries.push(format!(
                "{} {:?} {record} {:?}",
                entry.line(),
                entry.field(),
                (
                    entry.reply().map_or_else(|| entry.board(), answer),
                    entry.game()
                )
            ));
        }
        ControlFlow::Continue(())
    });
    (entries, problems.iter().map(ToString::to_string).collect())
}
