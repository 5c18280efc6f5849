//! The two forms of a 9×9 killer on one line: `3x3::k:` with a number for each cell, and a character for each.

use std::collections::BTreeMap;

use gridlint::{Cell, Constraint, Rules};

use super::item::number;
use crate::puzzle::json::Reading;
use crate::thresholds::{CLASSIC, CLASSIC_CELLS, SMALLEST, is_nearly};

const PLAIN: &str = "3x3::k:";
const WITH_DIAGONALS: &str = "3x3:d:k:";
/// Each leads to another cell of its cage, so many rows and columns on.
const POINTERS: [(u8, isize, isize); 8] = [
    (b'<', 0, -1),
    (b'>', 0, 1),
    (b'^', -1, 0),
    (b'v', 1, 0),
    (b'`', -1, -1),
    (b'\'', -1, 1),
    (b',', 1, -1),
    (b'.', 1, 1),
];

/// Whether a word is meant as a killer, though it may be cut short.
pub(super) fn is_form(word: &[u8]) -> bool {
    let is_symbol = |&symbol: &u8| sum_of(symbol).is_some() || step_of(symbol).is_some();
    // A board with a slip or two has few of these, and a hash has no arrows.
    let arrows = word.iter().filter(|symbol| b"<>^".contains(symbol));
    numbers_of(word).is_some()
        || (is_nearly(word.len(), CLASSIC)
            && word.iter().all(is_symbol)
            && arrows.count() >= SMALLEST)
}

/// A quick test of the start of a text, which passes if the text is a killer.
pub fn may_start_killer(start: &[u8]) -> bool {
    numbers_of(start).is_some()
        || memchr::memchr3(b'<', b'>', b'^', start).is_some_and(|at| !start[..at].contains(&b' '))
}

pub fn has_killer(text: &[u8]) -> bool {
    let may_have =
        text.len() > CLASSIC_CELLS / 2 && memchr::memchr3(b'<', b'^', b'k', text).is_some();
    (may_have || numbers_of(text).is_some()) && words(text).any(is_form)
}

/// The killers of a text, and all else that is in it.
pub fn split_killers(text: &[u8]) -> (Vec<String>, Vec<u8>) {
    let (mut killers, mut rest) = (Vec::new(), Vec::new());
    for piece in text.split_inclusive(is_gap) {
        let (word, gap) =
            piece.split_at(piece.len() - usize::from(piece.last().is_some_and(is_gap)));
        match is_form(word) {
            true => killers.push(String::from_utf8_lossy(word).into_owned()),
            false => rest.extend_from_slice(word),
        }
        rest.extend_from_slice(gap);
    }
    (killers, rest)
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(is_gap)
}

fn is_gap(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == b'"'
}

pub(super) fn read(form: &str) -> Reading<Vec<Constraint>> {
    let (mut constraints, mut cages) = (Vec::new(), BTreeMap::<usize, (Vec<Cell>, u32)>::new());
    let members = match numbers_of(form.as_bytes()) {
        Some(start) => by_numbers(&form[start..])?,
        None => by_pointers(form.as_bytes())?,
    };
    for (cell, member) in Rules::CLASSIC.cells().zip(members) {
        if let Some((cage, sum)) = member {
            cages.entry(cage).or_insert((Vec::new(), sum)).0.push(cell);
        }
    }
    if form.starts_with(WITH_DIAGONALS) {
        constraints.extend([Constraint::FallingDiagonal, Constraint::RisingDiagonal]);
    }
    let cage = |(cells, sum)| Constraint::Cage(cells, Some(sum).filter(|&sum| sum > 0));
    constraints.extend(cages.into_values().map(cage));
    Ok(constraints)
}

/// For each cell, any cage that it is in, and that cage's sum.
type Members = Reading<Vec<Option<(usize, u32)>>>;

/// Where the numbers start, if it is in that form.
fn numbers_of(word: &[u8]) -> Option<usize> {
    let mut starts = [PLAIN, WITH_DIAGONALS].into_iter();
    Some(
        starts
            .find(|start| word.starts_with(start.as_bytes()))?
            .len(),
    )
}

fn by_numbers(numbers: &str) -> Members {
    let count = numbers.matches(':').count();
    if count != CLASSIC_CELLS || !numbers.ends_with(':') {
        return Err(
            format!("a killer has 81 numbers, each before a colon, and this has {count}").into(),
        );
    }
    let member =
        |field| number(field).map(|own| (own >= 256).then_some((own as usize % 256, own / 256)));
    numbers.split_terminator(':').map(member).collect()
}

fn by_pointers(symbols: &[u8]) -> Members {
    if symbols.len() != CLASSIC_CELLS {
        return Err(format!("a killer has 81 characters, and this has {}", symbols.len()).into());
    }
    let place = |cell: Cell| cell.row() * CLASSIC + cell.column();
    let next = |&cell: &Cell| {
        let (down, right) = step_of(symbols[place(cell)])?;
        let (row, column) = (
            cell.row().checked_add_signed(down)?,
            cell.column().checked_add_signed(right)?,
        );
        (row.max(column) < CLASSIC).then(|| Cell::new(row, column))
    };
    let member = |cell: Cell| {
        let mut chain = std::iter::successors(Some(cell), next)
            .take(CLASSIC + 1)
            .map(place);
        let head = chain.find_map(|at| Some((at, sum_of(symbols[at])?)));
        head.map(Some)
            .ok_or_else(|| format!("the killer's pointers from {cell} lead to no sum").into())
    };
    Rules::CLASSIC.cells().map(member).collect()
}

fn step_of(symbol: u8) -> Option<(isize, isize)> {
    let pointer = POINTERS.into_iter().find(|pointer| pointer.0 == symbol);
    pointer.map(|(_, down, right)| (down, right))
}

fn sum_of(symbol: u8) -> Option<u32> {
    match symbol {
        b'a'..=b'j' => Some(u32::from(symbol - b'a') + 36),
        b'k'..=b'z' => None,
        _ => char::from(symbol).to_digit(36),
    }
}
