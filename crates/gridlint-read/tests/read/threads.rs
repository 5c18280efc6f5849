//! Threads get ahead of a slow one, but not without bound, and results stay in order.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use gridlint_read::{Batch, Event, Input, Options};

use crate::{A, B, C, read_input};

fn on_threads(threads: usize) -> Options {
    Options {
        threads,
        ..Options::default()
    }
}

/// Holds up the work on the first board until `wanted` other batches have been worked on, or for as
/// long as `patience` lasts. Says how many were, and checks the order of all.
fn worked_meanwhile(
    path: &Path,
    options: &Options,
    boards: usize,
    wanted: usize,
    patience: Duration,
) -> usize {
    let (others, moved, mut meanwhile) = (Mutex::new(0), Condvar::new(), 0);
    let work = |batch: &Batch<'_>| {
        let mut count = others.lock().unwrap();
        if batch
            .entries()
            .next()
            .is_some_and(|entry| entry.cells() == C.as_bytes())
        {
            return *moved
                .wait_timeout_while(count, patience, |count| *count < wanted)
                .unwrap()
                .0;
        }
        *count += 1;
        moved.notify_all();
        0
    };
    let mut places = Vec::new();
    let problems = gridlint_read::read(Input::File(path.into()), options, work, |batch, count| {
        meanwhile += count;
        let file = batch.origin().name.len() as u64;
        places.extend(batch.entries().map(|entry| (file, entry.line())));
        ControlFlow::Continue(())
    });
    assert!(problems.is_empty() && places.len() == boards && places.is_sorted_by(|a, b| a < b));
    meanwhile
}

#[test]
fn a_slow_block_does_not_idle_the_other_threads() {
    const BOARDS: usize = 300_000;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        format!("{C}\n") + &format!("{A}\n").repeat(BOARDS - 1),
    )
    .unwrap();
    let mut options = on_threads(2);
    assert!(worked_meanwhile(file.path(), &options, BOARDS, 10, Duration::from_secs(60)) >= 10);
    let most = |options: &Options| {
        worked_meanwhile(
            file.path(),
            options,
            BOARDS,
            usize::MAX,
            Duration::from_secs(1),
        )
    };
    // However long it takes, they get only so far: here, not through a third of the blocks.
    assert!(most(&options) < 30);
    options.reads_far_ahead = false;
    assert!(most(&options) < 10);
}

#[test]
fn nor_does_a_slow_file() {
    let folder = tempfile::tempdir().unwrap();
    for index in 1..=20 {
        let board = if index == 1 { C } else { A };
        std::fs::write(folder.path().join("a".repeat(index)), format!("{board}\n")).unwrap();
    }
    assert_eq!(
        worked_meanwhile(
            folder.path(),
            &on_threads(2),
            20,
            19,
            Duration::from_secs(60)
        ),
        19
    );
}

/// Small and large files, and some that hold no board or cannot be read.
fn mixed_files(folder: &Path) -> Vec<Input> {
    let write = |index: usize| {
        let path = folder.join(format!("{index:03}.txt"));
        let bytes = match index % 20 {
            3 => b"nothing here".to_vec(),
            7 => crate::write::gzip(A.as_bytes())[..20].to_vec(),
            11 => format!("{B}\n").repeat(1000 + index).into_bytes(),
            _ => format!("id,puzzle\n{}", format!("{index},{A}\n").repeat(1 + index)).into_bytes(),
        };
        std::fs::write(&path, bytes).unwrap();
        Input::File(path)
    };
    (0..60).map(write).collect()
}

#[test]
fn many_files_come_in_order_on_any_threads() {
    let folder = tempfile::tempdir().unwrap();
    let read_on = |threads| {
        let options = Options {
            block_size: 1000,
            ..on_threads(threads)
        };
        let mut events = Vec::new();
        gridlint_read::read_all(
            mixed_files(folder.path()),
            &options,
            |_| (),
            |event| {
                match event {
                    Event::Batch(batch, ()) => {
                        events.extend(
                            batch
                                .entries()
                                .map(|entry| format!("{}:{}", batch.origin().name, entry.line())),
                        );
                    }
                    Event::End(problems) => events.push(format!("end {}", problems.len())),
                }
                ControlFlow::Continue(())
            },
        );
        (
            events,
            read_input(Input::File(folder.path().into()), &options),
        )
    };
    let alone = read_on(1);
    let count = |event: &str| alone.0.iter().filter(|own| *own == event).count();
    assert_eq!(
        (count("end 0"), count("end 1"), alone.1.problems.len()),
        (54, 6, 3)
    );
    assert_eq!(alone.0.len(), 60 + alone.1.entries.len());
    for threads in [2, 3, 16] {
        assert!(read_on(threads) == alone, "on {threads} threads");
    }
}

#[test]
fn nothing_follows_the_end_of_the_input_that_was_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let mut events = Vec::new();
    gridlint_read::read_all(
        mixed_files(folder.path()),
        &on_threads(4),
        |_| (),
        |event| {
            events.push(matches!(event, Event::Batch(..)));
            match event {
                Event::Batch(batch, ()) if batch.origin().name.ends_with("005.txt") => {
                    ControlFlow::Break(())
                }
                _ => ControlFlow::Continue(()),
            }
        },
    );
    assert_eq!(events.iter().filter(|is_batch| !**is_batch).count(), 6);
    assert!(events.ends_with(&[false, true, false]), "{events:?}");
}
