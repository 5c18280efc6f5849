//! Arrow's own files and streams.

use arrow_ipc::CompressionType;

use crate::{A, B, read, write};

const COMPRESSIONS: [Option<CompressionType>; 3] = [
    None,
    Some(CompressionType::LZ4_FRAME),
    Some(CompressionType::ZSTD),
];

fn each_kind() -> impl Iterator<Item = Vec<u8>> {
    let of =
        |is_stream| COMPRESSIONS.map(|kind| write::arrow(&[A.into(), B.into()], is_stream, kind));
    [false, true].into_iter().flat_map(of)
}

#[test]
fn strings_and_lists_are_read_with_their_rows() {
    for bytes in each_kind() {
        let outcome = read(&bytes);
        outcome.is(&[A, A, B, B]);
        assert_eq!(
            outcome.places[2],
            (outcome.places[0].0 + 1, Some("text".into()))
        );
        read(write::gzip(&bytes)).is(&[A, A, B, B]);
    }
}

#[test]
fn a_cut_is_named_wherever_it_falls() {
    for bytes in each_kind() {
        for length in "ARROW1".len()..bytes.len() {
            read(&bytes[..length]).stopped_by("Arrow");
        }
    }
}

#[test]
fn damage_anywhere_causes_no_panic_and_no_silence() {
    for bytes in each_kind() {
        for at in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x7F;
            let outcome = read(damaged);
            assert!(
                !outcome.entries.is_empty() || !outcome.problems.is_empty(),
                "at {at}"
            );
        }
    }
}

#[test]
fn a_second_stream_is_not_dropped_in_silence() {
    read(write::arrow(&[A.into()], true, None).repeat(2)).stopped_by("more after its end");
}
