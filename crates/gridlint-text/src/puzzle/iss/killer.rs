//! The two forms of a 9×9 killer: `3x3::k:` with a number for each cell, and a character for each.

use std::collections::BTreeMap;
use std::ops::Range;

use gridlint::phrase;
use gridlint::{Cell, Constraint, Rules};

use super::item::number;
use crate::puzzle::json::Reading;
use crate::thresholds::{CLASSIC, CLASSIC_CELLS, SMALLEST};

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

/// Where the first killer of a text is, or what is left of one. It may lie over several lines.
#[inline]
pub(super) fn first_in(text: &[u8]) -> Option<Range<usize>> {
    let mut after = 0;
    memchr::memchr3_iter(b'<', b'^', b'k', text).find_map(|at| match text[at] {
        b'k' => numbers_at(text, at),
        _ if at < after => None,
        _ => {
            let run = run_around(text, at);
            after = run.end;
            let whole = if run.len() == CLASSIC {
                rows_around(text, run)
            } else {
                run
            };
            is_pointers(&text[whole.clone()]).then_some(whole)
        }
    })
}

/// The killers of a text, without their whitespace, and all else that is in it.
pub fn split_killers(mut text: &[u8]) -> (Vec<String>, Vec<u8>) {
    let (mut killers, mut rest) = (Vec::new(), Vec::new());
    while let Some(bytes) = first_in(text) {
        let form = String::from_utf8_lossy(&text[bytes.clone()]);
        killers.push(form.split_whitespace().collect());
        rest.extend_from_slice(&text[..bytes.start]);
        text = &text[bytes.end..];
    }
    rest.extend_from_slice(text);
    (killers, rest)
}

/// The form with numbers, if the `k` at this place is its own.
fn numbers_at(text: &[u8], k: usize) -> Option<Range<usize>> {
    let head = text.get(..k + "k:".len())?;
    let lead = [PLAIN, WITH_DIAGONALS]
        .into_iter()
        .find(|own| head.ends_with(own.as_bytes()))?;
    let (mut end, mut count) = (head.len(), 0);
    for (at, &byte) in text.iter().enumerate().skip(end) {
        match byte {
            b':' => (end, count) = (at + 1, count + 1),
            b'0'..=b'9' => {}
            _ if byte.is_ascii_whitespace() && count < CLASSIC_CELLS => {}
            _ => break,
        }
    }
    Some(head.len() - lead.len()..end)
}

fn run_around(text: &[u8], at: usize) -> Range<usize> {
    let before = text[..at]
        .iter()
        .rev()
        .take_while(|byte| is_symbol(byte))
        .count();
    at - before..at + text[at..].iter().take_while(|byte| is_symbol(byte)).count()
}

/// Up to nine rows with only whitespace between them, of which this is the first with an arrow.
fn rows_around(text: &[u8], row: Range<usize>) -> Range<usize> {
    let is_row = |run: &Range<usize>| run.len() == CLASSIC;
    let above = |row: &Range<usize>| {
        let gap = &text[text[..row.start].trim_ascii_end().len()..row.start];
        let is_near = memchr::memchr_iter(b'\n', gap).nth(1).is_none();
        Some(run_around(text, row.start - gap.len()))
            .filter(|run| is_near && !gap.is_empty() && is_row(run))
    };
    let below = |row: &Range<usize>| {
        Some(run_around(
            text,
            text.len() - text[row.end..].trim_ascii_start().len(),
        ))
        .filter(|run| is_row(run) && run != row)
    };
    let first = std::iter::successors(Some(row.clone()), above)
        .take(CLASSIC)
        .last()
        .unwrap_or(row);
    let last = std::iter::successors(Some(first.clone()), below)
        .take(CLASSIC)
        .last();
    first.start..last.unwrap_or(first).end
}

/// A board with a slip or two has few arrows, and a drawn line has few sums.
fn is_pointers(symbols: &[u8]) -> bool {
    let count = |test: fn(&u8) -> bool| symbols.iter().filter(|symbol| test(symbol)).count();
    (CLASSIC_CELLS / 2..2 * CLASSIC_CELLS).contains(&count(is_symbol))
        && count(|symbol| b"<>^".contains(symbol)) >= SMALLEST
        && count(|&symbol| sum_of(symbol).is_some()) >= SMALLEST
}

fn is_symbol(&symbol: &u8) -> bool {
    sum_of(symbol).is_some() || step_of(symbol).is_some()
}

/// Whether a section is meant as a killer.
pub(super) fn is_form(section: &str) -> bool {
    first_in(section.as_bytes()) == Some(0..section.len())
}

pub(super) fn read(form: &str) -> Reading<Vec<Constraint>> {
    let (mut constraints, mut cages) = (Vec::new(), BTreeMap::<usize, (Vec<Cell>, u32)>::new());
    let members = match form
        .strip_prefix(PLAIN)
        .or(form.strip_prefix(WITH_DIAGONALS))
    {
        Some(numbers) => by_numbers(numbers)?,
        None => among_marks(form.as_bytes())?,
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

fn by_numbers(numbers: &str) -> Members {
    let count = numbers.matches(':').count();
    if count != CLASSIC_CELLS {
        return Err(phrase!(
            "a killer has 81 numbers, each before a colon, and this has {count}",
            count
        )
        .into());
    }
    let member =
        |field| number(field).map(|own| (own >= 256).then_some((own as usize % 256, own / 256)));
    numbers.split_terminator(':').map(member).collect()
}

/// Quotes, tags and full stops are made of its own symbols. Any such marks around it must leave one killer.
fn among_marks(symbols: &[u8]) -> Members {
    if symbols.len() == CLASSIC_CELLS {
        return by_pointers(symbols);
    }
    let is_marked_off = |start: &usize| {
        let (before, after) = (&symbols[..*start], &symbols[start + CLASSIC_CELLS..]);
        before.last().is_none_or(|mark| b">`'".contains(mark))
            && after.iter().all(|mark| b"<`',.".contains(mark))
    };
    let starts = (0..(symbols.len() + 1).saturating_sub(CLASSIC_CELLS)).filter(is_marked_off);
    let mut killers =
        starts.filter_map(|start| by_pointers(&symbols[start..][..CLASSIC_CELLS]).ok());
    match (killers.next(), killers.next()) {
        (Some(only), None) => Ok(only),
        _ => Err(phrase!(
            "a killer has 81 characters, and this has {count}",
            count = symbols.len()
        )
        .into()),
    }
}

fn by_pointers(symbols: &[u8]) -> Members {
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
            .ok_or_else(|| phrase!("the killer's pointers from {cell} lead to no sum", cell).into())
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
