//! Jigsaw regions, from a label for each cell or from the cells of each.

use gridlint::{Cell, Error, Rules};

use crate::thresholds::LARGEST;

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

/// The rules of these regions, if they cover a board in whole ones. The usual boxes are boxes, however they are listed.
pub(crate) fn tiled_by(regions: &[Vec<Cell>]) -> Option<Rules> {
    let size = Some(regions.len()).filter(|&size| size <= LARGEST)?;
    let mut labels = vec![None; size * size];
    for (label, cells) in regions.iter().enumerate() {
        for cell in cells {
            let place = (cell.row().max(cell.column()) < size)
                .then(|| cell.row() * size + cell.column())?;
            labels[place].replace(label).is_none().then_some(())?;
        }
    }
    let units = Rules::from_regions(&labels)
        .ok()
        .filter(|_| !labels.contains(&None))?;
    let boxes = Rules::for_size(size).ok();
    boxes
        .filter(|boxes| are_tiled_alike(boxes, &units))
        .or(Some(units))
}

/// The cells of each box or region.
pub(super) fn regions_of(rules: &Rules) -> Vec<Vec<Cell>> {
    let mut regions = vec![Vec::new(); rules.size()];
    for cell in rules.cells() {
        let tile = rules.units_of(cell).nth(2);
        tile.inspect(|tile| regions[tile.index()].push(cell));
    }
    regions
}

pub(super) fn are_tiled_alike(first: &Rules, second: &Rules) -> bool {
    let [mut first, mut second] = [first, second].map(regions_of);
    first.sort_unstable();
    second.sort_unstable();
    first == second
}
