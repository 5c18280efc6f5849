//! Jigsaw regions, from a label for each cell.

use gridlint::{Error, Rules};

/// From labels that are each a cell, or else whose characters are.
pub fn regions_from_labels(labels: &[&str]) -> Result<Rules, Error> {
    // Numbers sort by their length first, so that region 10 follows region 9.
    let as_words: Vec<_> = labels.iter().map(|word| (word.len(), word)).collect();
    let as_characters: Vec<char> = labels.concat().chars().collect();
    Rules::from_regions(&as_words).or_else(|_| Rules::from_regions(&as_characters))
}

/// From text with any characters as labels, or with letters and numbers among comments and walls.
pub fn regions_from_text(text: &str) -> Result<Rules, Error> {
    let text = text.trim_start_matches('\u{FEFF}');
    let lines = text.split(['\n', '\r']);
    let lines = lines.filter(|line| !line.trim_start().starts_with('#'));
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let bare: Vec<&str> = text.split_whitespace().collect();
    regions_from_labels(&bare).or_else(|_| regions_from_labels(&words))
}
