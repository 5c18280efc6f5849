//! What a sentence claims, as a player would read it.

use crate::marks::Mark;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', '.']).filter(|word| !word.is_empty())
}

fn place(word: &str, size: usize) -> Option<usize> {
    let (row, column) = word.strip_prefix('r')?.split_once('c')?;
    Some((row.parse::<usize>().ok()? - 1) * size + column.parse::<usize>().ok()? - 1)
}

/// The text between two phrases.
pub fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).expect(text);
    rest.split_once(end).expect(text).0
}

pub fn places(text: &str, size: usize) -> Vec<usize> {
    words(text).filter_map(|word| place(word, size)).collect()
}

pub fn numbers(text: &str) -> Vec<usize> {
    words(text).filter_map(|word| word.parse().ok()).collect()
}

/// The names in `row 1`, or in `rows 1 and 5`.
pub fn units(text: &str) -> Vec<String> {
    let kind = words(text).next().unwrap().trim_end_matches('s');
    Vec::from_iter(
        numbers(text)
            .iter()
            .map(|number| format!("{kind} {number}")),
    )
}

/// Each mark of `r1c1 or r1c2 is 4 or 5, and r2c1 is not 3`, and whether it is said to be there.
pub fn facts(text: &str, size: usize) -> Vec<(Mark, bool)> {
    let (mut facts, mut cells, mut holds, mut is_new) = (Vec::new(), Vec::new(), true, true);
    for word in words(text) {
        if let Some(place) = place(word, size) {
            if std::mem::take(&mut is_new) {
                (cells, holds) = (Vec::new(), true);
            }
            cells.push(place);
        } else if let Ok(digit) = word.parse::<usize>() {
            facts.extend(cells.iter().map(|&place| ((place, digit), holds)));
            is_new = true;
        }
        holds &= !["not", "cannot"].contains(&word);
    }
    facts
}
