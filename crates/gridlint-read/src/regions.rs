use std::fs::File;
use std::io::Read;
use std::path::Path;

use gridlint::Rules;

use crate::{Cause, Problem};

/// Reads jigsaw rules from a file with a label for each cell: a character, or a word set apart.
pub fn read_regions(path: &Path) -> Result<Rules, Problem> {
    let read = || -> Result<Rules, Cause> {
        let mut text = String::new();
        let file = File::open(path).map_err(Cause::Open)?;
        let mut decoder = encoding_rs_io::DecodeReaderBytes::new(file.take(1 << 20));
        decoder.read_to_string(&mut text)?;
        let lines = text.trim_start_matches('\u{FEFF}').split(['\n', '\r']);
        let lines = lines.filter(|line| !line.trim_start().starts_with('#'));
        let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        // Numbers sort by their length first, so that region 10 follows region 9.
        let as_words: Vec<_> = words.iter().map(|word| (word.len(), word)).collect();
        let as_characters: Vec<char> = words.concat().chars().collect();
        Ok(Rules::from_regions(&as_words).or_else(|_| Rules::from_regions(&as_characters))?)
    };
    read().map_err(|cause| Problem {
        file: path.display().to_string(),
        line: None,
        cause,
    })
}
