//! Files that are recognised only to say what they are, and what to do with them.

use gridlint::phrase;
use gridlint::phrase::Phrase;
use gridlint_text::{OtherLink, is_address, other_link};

use crate::problem::Cause;

/// Far enough to see a tar archive's mark.
pub(crate) const SIGNATURE_LENGTH: usize = 262;

/// For what is no data set, and may lie beside one.
const fn picture(what: Phrase, advice: Phrase) -> Cause {
    let could_hold_boards = false;
    Cause::Refused {
        what,
        advice,
        could_hold_boards,
    }
}

fn pencil_marks() -> Cause {
    Cause::refused(
        phrase!("a pencil-mark grid, where a lone candidate looks like a given"),
        phrase!("export the givens alone"),
    )
}

pub(crate) fn by_signature(head: &[u8], name: &str) -> Result<(), Cause> {
    let starts = |signatures: &[&[u8]]| signatures.iter().any(|start| head.starts_with(start));
    let has = |at: usize, mark: &[u8]| head.get(at..).is_some_and(|rest| rest.starts_with(mark));
    let is_image = starts(&[
        b"\x89PNG",
        b"\xFF\xD8\xFF",
        b"GIF87a",
        b"GIF89a",
        b"II*\0",
        b"MM\0*",
    ]) || has(8, b"WEBPVP8")
        || has(4, b"ftyp")
        || (has(0, b"BM") && has(6, &[0; 4]));
    Err(if is_image {
        picture(
            phrase!("an image"),
            phrase!("type the board in, or run text recognition on it first"),
        )
    } else if starts(&[b"%PDF-"]) {
        picture(
            phrase!("a PDF document"),
            phrase!("copy the boards out as text"),
        )
    } else if starts(&[b"\xD0\xCF\x11\xE0"]) {
        Cause::workbook()
    } else if starts(&[b"\xFD7zXZ", b"7z\xBC\xAF", b"Rar!\x1A", b"\x04\x22\x4D\x18"])
        || has(4, b"1AY&SY")
        || has(257, b"ustar")
    {
        Cause::refused(
            phrase!("a tar, xz, bzip2, LZ4, 7z or RAR archive"),
            phrase!("unpack it first"),
        )
    } else if starts(&[
        b"SQLite format",
        b"\x89HDF",
        b"\x80\x04\x95",
        b"\x80\x05\x95",
    ]) {
        Cause::refused(
            phrase!("an SQLite, HDF5 or pickle file"),
            phrase!("export it as CSV, Parquet or .npy"),
        )
    } else if starts(&[b"\xFF\xFE\0\0", b"\0\0\xFE\xFF"]) {
        Cause::refused(phrase!("UTF-32 text"), phrase!("save it as UTF-8"))
    } else if starts(&[b"version https://git-lfs"]) {
        Cause::refused(
            phrase!("a Git LFS pointer"),
            phrase!("fetch the data with `git lfs pull`"),
        )
    } else if name.to_ascii_lowercase().ends_with(".sdx") {
        pencil_marks()
    } else {
        return Ok(());
    })
}

/// For text that is to be read line by line.
pub(crate) fn if_puzzle_is_wrapped(text: &[u8]) -> Result<(), Cause> {
    match gridlint_text::has_wrapped_json(text) {
        true => Err(Cause::refused(
            phrase!("a puzzle's JSON with other text around it"),
            phrase!("save the JSON alone"),
        )),
        false => Ok(()),
    }
}

/// For text in which no board was found.
pub(crate) fn by_content(text: &[u8]) -> Result<(), Cause> {
    // Escape colours a log, and an old text file ends in a substitute.
    let is_binary = |byte: &u8| *byte < b' ' && !b"\t\n\r\x0C\x1A\x1B".contains(byte);
    if text.iter().any(is_binary) {
        Err(Cause::refused(
            phrase!("binary data of an unknown kind"),
            phrase!("export it as text, CSV or .npy"),
        ))
    } else if gridlint_text::is_pencil_marks(text) {
        Err(pencil_marks())
    } else if let Some(link) = other_link(text).or(is_address(text).then_some(OtherLink::Short)) {
        Err(picture(link.what(), link.advice()))
    } else {
        Ok(())
    }
}
