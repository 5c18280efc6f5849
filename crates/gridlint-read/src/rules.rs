use std::fs::File;
use std::io::Read;
use std::path::Path;

use gridlint::Rules;

use crate::problem::{Cause, Problem, Stop};

/// Far more than a label for each cell takes.
const MOST_BYTES: u64 = 1 << 20;

/// Reads jigsaw rules from a file with a label for each cell: a character, or a word set apart.
pub fn read_regions(path: &Path) -> Result<Rules, Problem> {
    let read = || -> Result<Rules, Cause> {
        let (file, mut text) = (File::open(path).map_err(Cause::Open)?, String::new());
        encoding_rs_io::DecodeReaderBytes::new(file.take(MOST_BYTES)).read_to_string(&mut text)?;
        Ok(gridlint_text::regions_from_text(&text)?)
    };
    read().map_err(|cause| Stop::from(cause).of(&path.display().to_string()))
}
