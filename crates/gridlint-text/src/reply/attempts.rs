//! Telling the attempts in a reply from its commentary.
//!
//! Cells that only repeat the puzzle, or units of the answer, are commentary. Any other attempt replaces
//! the ones before it, even if it is cut off.

use gridlint::Board;
use memchr::memmem;

use super::units::Units;
use super::{latex, objects};
use crate::cells::MISFIT;
use crate::grid::{Lead, parts_from_end};
use crate::thresholds::{CLASSIC, is_nearly};
use crate::{Arrangement, Flaw, Found, Habits, Kind, Medium, Notation, Passage, Spelling};

/// Some cells that a reply shows.
struct Shown {
    found: Found,
    /// With 0 for a blank.
    values: Vec<u8>,
    is_board: bool,
    ends_text: bool,
}

/// The values of the last attempt in a text, or else of the puzzle if the text repeats it. A closed
/// block may have only one.
pub(super) fn final_attempt(
    text: &[u8],
    is_block: bool,
    habits: &Habits,
    puzzle: &Board,
) -> Option<Result<Vec<u8>, Flaw>> {
    let (givens, size) = (puzzle.values(), puzzle.rules().size());
    let units = Units::of(puzzle.rules());
    let keeps_givens = |values: &[u8]| {
        givens
            .iter()
            .zip(values)
            .fold(true, |all, (&given, &value)| {
                all & ((given == 0) | (given == value))
            })
    };
    let (mut attempt, mut is_echoed): (Option<Shown>, _) = (None, false);
    let is_sure = |board: &Shown| board.values != givens && keeps_givens(&board.values);
    let with_digits = objects::as_digits(text, size * size);
    let unwrapped = latex::unwrapped(&with_digits);
    // The answer is near the end, and nothing matters before a board that cannot be commentary.
    let (notation, mut last_first) = (habits.notation().for_size(size), Vec::new());
    let spelling = habits.spelling(size);
    let mut needed = 0;
    for part in parts_from_end(&unwrapped, &notation).filter(|part| !part.is_empty()) {
        let ends_text = part.as_ptr_range().end == unwrapped.as_ptr_range().end;
        let own = (ends_text || could_hold_board(part, size, &notation))
            .then(|| all_in(part, ends_text, habits, &notation, &spelling));
        let boards = || own.iter().flatten().filter(|shown| shown.is_board);
        let (has_board, is_settled) = (boards().next().is_some(), boards().any(is_sure));
        last_first.push((part, own));
        needed = if has_board { last_first.len() } else { needed };
        if is_settled && !is_block {
            break;
        }
    }
    // A few cells matter only after a board, or at the very end.
    let parts = last_first.into_iter().enumerate().rev();
    let read_late = |part| all_in(part, false, habits, &notation, &spelling);
    let all = parts
        .filter_map(|(at, (part, own))| own.or_else(|| (at < needed).then(|| read_late(part))));
    for shown in all.flatten() {
        let answer = attempt
            .as_ref()
            .filter(|last| last.is_board)
            .map(|last| &last.values[..]);
        let is_echo = shown.is_board && shown.values == givens;
        let is_commentary = match answer {
            _ if !shown.is_board => {
                shown.is_aside(is_block, size)
                    || shown.repeats_units(&units, answer, givens, is_block)
            }
            Some(answer) => {
                shown.is_digits_in_order(size)
                    || (!keeps_givens(&shown.values) && units.are_listed(&shown.values, answer))
            }
            None => false,
        };
        is_echoed |= is_echo;
        if !is_echo && !is_commentary {
            if is_block && answer.is_some_and(|answer| answer != shown.values) {
                return None;
            }
            attempt = Some(shown);
        }
    }
    let Some(Shown {
        found,
        values,
        is_board,
        ..
    }) = attempt
    else {
        return is_echoed.then(|| Ok(givens.to_vec()));
    };
    Some(match is_board {
        true if !is_block && ends_in_opening(text) => Err(Flaw::CutOff),
        true if !values.contains(&MISFIT) => Ok(values),
        _ => habits.values_of(&found),
    })
}

/// Whether a text has the cells for nearly a board, or the lines for one whose blanks are spaces.
fn could_hold_board(text: &[u8], size: usize, notation: &Notation) -> bool {
    let has_only_numerals = size <= CLASSIC && notation.symbols.is_none();
    let (mut cells, mut lines) = (0, 0);
    for &byte in text {
        let is_word = byte.is_ascii_alphabetic() & (byte | 0x20 != b'x') & has_only_numerals;
        cells += u32::from(!is_word & (byte != b' ') & (byte != b'\n'));
        lines += u32::from(byte == b'\n');
    }
    2 * cells as usize > size * size || 2 * lines as usize > size
}

fn all_in(
    text: &[u8],
    is_last: bool,
    habits: &Habits,
    notation: &Notation,
    spelling: &Spelling,
) -> Vec<Shown> {
    let size = notation.size.unwrap_or_default();
    let (mut all, mut ends_text) = (Vec::<Shown>::new(), false);
    Passage::new(text, notation, Medium::Reply).read_all(&mut |found| {
        let is_board = found.is_board() && found.size == size;
        let has_cells =
            found.slots.digit_count() > 0 || found.slots.len() == size || found.is_meant();
        if has_cells {
            let own = is_board.then(|| habits.values_of(&found).ok()).flatten();
            let values = own.unwrap_or_else(|| spelling.values(&found.slots, size).collect());
            ends_text = !found.precedes_words;
            all.push(Shown {
                found,
                values,
                is_board,
                ends_text: false,
            });
        } else {
            ends_text &= !matches!(found.kind, Kind::Prose) && !found.is_among_words();
        }
    });
    all.last_mut()
        .into_iter()
        .for_each(|last| last.ends_text = ends_text && is_last);
    all
}

impl Shown {
    /// Whether the cells have lines to themselves, with no words or labels.
    fn is_bare(&self) -> bool {
        self.found.lead == Lead::Nothing && !self.found.precedes_words
    }

    /// Whether they are a run within a sentence.
    fn is_inline(&self) -> bool {
        self.found.is_among_words() && self.found.arrangement != Arrangement::Grid
    }

    /// Whether they only list the digits in order, beside words or labels, once or for each unit.
    fn is_digits_in_order(&self, size: usize) -> bool {
        !self.is_bare()
            && self
                .values
                .chunks(size)
                .all(|digits| digits.iter().copied().eq(1..=size as u8))
    }

    /// Whether cells that are no board are too few or too odd to be the start of one.
    fn is_aside(&self, is_block: bool, size: usize) -> bool {
        let are_digits = self.values.iter().all(|value| ![0, MISFIT].contains(value));
        match self.values.len() {
            0 => false,
            _ if self.is_digits_in_order(size) => true,
            count if is_nearly(count, size) || count > size * size => false,
            _ if is_block || (self.is_inline() && !are_digits) => true,
            // Otherwise they are a grid begun again, if the reply breaks off in them.
            count if count >= size => false,
            count => {
                !self.ends_text
                    || (self.is_inline() && (count == 1 || self.found.lead != Lead::Colon))
            }
        }
    }

    /// Whether the cells are whole units of the answer or the puzzle, and no new start on the grid.
    fn repeats_units(
        &self,
        units: &Units<'_>,
        answer: Option<&[u8]>,
        givens: &[u8],
        is_block: bool,
    ) -> bool {
        let size = givens.len().isqrt();
        // The number of a unit may stand right before its cells.
        let values = &self.values[usize::from(self.is_inline() && self.values.len() == size + 1)..];
        let is_unit = |cells: &[u8]| {
            answer
                .into_iter()
                .chain([givens])
                .any(|board| units.has(cells, board))
        };
        let starts_again = answer.is_some_and(|answer| match values.len() > size {
            true => values
                .chunks(size)
                .all(|row| answer.chunks(size).any(|own| own == row)),
            false => self.is_bare() && answer.starts_with(values),
        });
        let breaks_off =
            starts_again && self.ends_text && !is_block && (self.is_bare() || self.is_inline());
        !values.is_empty()
            && values.len().is_multiple_of(size)
            && values.chunks(size).all(is_unit)
            && !breaks_off
    }
}

/// Whether a matrix, an array or a frame is opened after the last digit, and never closed.
fn ends_in_opening(text: &[u8]) -> bool {
    let tail = text.rsplit(u8::is_ascii_digit).next().unwrap_or_default();
    if memchr::memchr3(b'[', b'\\', b'+', tail).is_none() {
        return false;
    }
    let after =
        |mark: &str| memmem::rfind(tail, mark.as_bytes()).map(|at| &tail[at + mark.len()..]);
    let is_open = |open, close: &str| {
        after(open).is_some_and(|rest| memmem::find(rest, close.as_bytes()).is_none())
    };
    let is_framed = after("```").is_some_and(|rest| memmem::find(rest, b"+--").is_some());
    is_open("[[", "]") || is_open(r"\begin{", r"\end") || is_framed
}
