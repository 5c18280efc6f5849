//! What an input claims is not what it gets. This is a program of its own, to count only its own bytes.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::sync::Mutex;

use gridlint_read::{Input, Options};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The tests take turns, since they share that count.
static TURN: Mutex<()> = Mutex::new(());

fn npy_header(is_fortran: &str, boards: u64) -> Vec<u8> {
    let text =
        format!("{{'descr': '<i8', 'fortran_order': {is_fortran}, 'shape': ({boards}, 81), }}");
    [
        b"\x93NUMPY\x01\x00\x76\x00",
        format!("{text:<117}\n").as_bytes(),
    ]
    .concat()
}

#[test]
fn a_header_that_claims_too_much_allocates_little() {
    let _turn = TURN.lock();
    let inputs = [
        npy_header("False", 1_000_000),
        npy_header("True", 1_000_000),
        npy_header("True", 1_000_000_000_000),
        b"\x93NUMPY\x02\x00\xFF\xFF\xFF\x7F{".to_vec(),
    ];
    for bytes in inputs {
        HEAP.reset_peak_usage();
        let input = Input::Reader("input".into(), Box::new(Cursor::new(bytes.clone())));
        let options = Options {
            threads: 2,
            ..Options::default()
        };
        let problems =
            gridlint_read::read(input, &options, |_| (), |_, ()| ControlFlow::Continue(()));
        assert_eq!(problems.len(), 1);
        let peak = HEAP.peak_usage();
        assert!(
            (1..4 << 20).contains(&peak),
            "{peak} bytes for {}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn a_long_record_takes_under_ten_times_its_size() {
    const LENGTH: usize = 12 << 20;
    let _turn = TURN.lock();
    for (start, item, end) in [
        ("", "1 2 3 ", "\n"),
        ("", "1,", "\n"),
        ("", "a 1 ", "\n"),
        ("{\"a\": [", "1,", "1]}\n"),
        ("{\"a\": [", "[1],", "1]}\n"),
        ("{\"a\": [", "{\"b\":\"\"},", "1]}\n"),
        ("{\"a\": \"", "1 2 3 4 5 6 7 8 9\\n", "\"}\n"),
    ] {
        let text = [start, &item.repeat(LENGTH / item.len()), end].concat();
        let input = Input::Reader("input".into(), Box::new(Cursor::new(text)));
        HEAP.reset_peak_usage();
        gridlint_read::read(
            input,
            &Options::default(),
            |_| (),
            |_, ()| ControlFlow::Continue(()),
        );
        let peak = HEAP.peak_usage();
        assert!(peak < 10 * LENGTH, "{peak} bytes for {item:?}");
    }
}
