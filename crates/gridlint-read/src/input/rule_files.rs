//! The files that give rules to plain boards.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use gridlint::Rules;
use gridlint_text::thresholds::TEXT_LIMIT;
use gridlint_text::{Puzzle, Rulebook, is_link};

use crate::problem::{Cause, Problem, Stop};

/// Reads jigsaw rules from a file with a label for each cell: a character, or a word set apart.
pub fn read_regions(path: &Path) -> Result<Rules, Problem> {
    /// Far more than a label for each cell takes.
    const MOST_BYTES: usize = 1 << 20;
    let read = || -> Result<Rules, Cause> {
        Ok(gridlint_text::regions_from_text(&read_text(
            path, MOST_BYTES,
        )?)?)
    };
    read().map_err(|cause| Stop::from(cause).of(&path.display().to_string()))
}

/// Reads the one puzzle of a link, or of a file with that link or with f-puzzles JSON.
pub fn read_puzzle(source: &Path, rulebook: &Rulebook) -> Result<Arc<Puzzle>, Problem> {
    let name = source.display().to_string();
    let (name, text) = match is_link(name.as_bytes()) && !source.exists() {
        true => ("<argument>".to_owned(), Ok(name)),
        false => (name, read_text(source, TEXT_LIMIT)),
    };
    let puzzle = text.and_then(|text| Puzzle::only_in(&text, rulebook).map_err(Cause::NoPuzzle));
    puzzle.map_err(|cause| Stop::from(cause).of(&name))
}

fn read_text(path: &Path, most_bytes: usize) -> Result<String, Cause> {
    let (file, mut text) = (File::open(path).map_err(Cause::Open)?, String::new());
    encoding_rs_io::DecodeReaderBytes::new(file.take(most_bytes as u64))
        .read_to_string(&mut text)?;
    Ok(text)
}
