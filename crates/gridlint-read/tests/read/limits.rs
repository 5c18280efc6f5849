//! Input that is refused, and says why.

use std::io::{self, Cursor, Read};

use gridlint_read::{Input, Options};

use crate::{A, read, read_from, read_input, write};

#[test]
fn an_endless_record_is_refused_in_every_format() {
    let grid = write::each_row(A, |_, row| row.into());
    for start in [
        String::new(),
        format!("{A}\n"),
        grid,
        format!("1,{A}\n2,\""),
        format!("{{\"a\": \"{A}\"}}\n{{\"a\": \"{A}\"}}\n{{\"a\": \""),
        format!("[\"{A}\", \""),
        format!("<opensudoku><game data=\"{A}\"/><game data=\""),
    ] {
        let endless = Cursor::new(start).chain(io::repeat(b'1'));
        read_from(endless, &Options::default()).stopped_by("16 MiB");
    }
}

#[test]
fn deep_nesting_is_refused() {
    read("[".repeat(100_000)).stopped_by("128 levels");
    read(format!("<opensudoku>{}", "<a>".repeat(200))).stopped_by("128 levels");
    read(format!("{}\"{A}\"{}", "[".repeat(100), "]".repeat(100))).is(&[A]);
    read((0..6).fold(A.as_bytes().to_vec(), |bytes, _| write::gzip(&bytes))).stopped_by("deeper");
}

#[test]
fn other_kinds_of_file_are_named() {
    read("").stopped_by("empty");
    read("Hello,\nworld.\n").stopped_by("no board found");
    read(b"\x89PNG\r\n\x1a\n").stopped_by("an image");
    read(write::zip(&[("[Content_Types].xml", b"<Types/>")])).stopped_by("workbook");
    read("| 1   25  3 | 4 569 6 | 7 8 29 |\n".repeat(9)).stopped_by("pencil-mark");
    read("1.3...7.9".repeat(81)).stopped_by("pencil-mark");

    let folder = tempfile::tempdir().unwrap();
    let open = |name: &str| read_input(Input::File(folder.path().join(name)), &Options::default());
    open("").stopped_by("no board found");
    open("missing.txt").stopped_by("no such file");
    std::fs::write(folder.path().join("a.sdx"), A).unwrap();
    open("a.sdx").stopped_by("pencil-mark");
}
