//! The signs of a numbering from 0, of a spreadsheet's rounding, and of pencil marks.

use gridlint::phrase;
use gridlint::{Board, Rules};

use crate::cells::{ORDER, Slot, is_blank};
use crate::thresholds::CLASSIC;
use crate::{Flaw, Found, Notation, Setting, Spelling, Symbols};

/// The digits that a spreadsheet keeps of a number.
const KEPT_DIGITS: usize = 15;
/// A test case may have just two digits, and nothing else.
const FEWEST_KEPT_CLUES: usize = 3;

/// The spelling of some boards of this size. Past nine digits, files count from 1, from 0 or from A.
pub(super) fn spelling_of(
    boards: &[&Found],
    size: usize,
    notation: &Notation,
) -> Result<Spelling, Flaw> {
    if size <= CLASSIC && notation.symbols.is_none() {
        return Ok(Spelling::default());
    }
    let slots = || boards.iter().flat_map(|board| &*board.slots);
    let mut letters = slots()
        .map(|slot| slot.0)
        .filter(|&byte| byte.is_ascii_alphabetic() && !is_blank(byte));
    let largest = slots().filter_map(|slot| slot.number()).max().unwrap_or(0);
    let first = match &notation.symbols {
        Some(_) => b'1',
        None if largest == 0
            && letters
                .clone()
                .any(|letter| letter.to_ascii_uppercase() > ORDER[size]) =>
        {
            b'A'
        }
        None if notation.offset == 0 && counts_from_zero(boards, size)? => b'0',
        None => b'1',
    };
    let mut symbols = match notation.given_symbols() {
        given if given.len() == size => given.to_vec(),
        _ => Symbols::starting_at(first, size).0,
    };
    if letters.next().is_some_and(|byte| byte.is_ascii_lowercase()) {
        symbols.make_ascii_lowercase();
    }
    Ok(Spelling::new(symbols, usize::from(largest) > CLASSIC))
}

/// Whether `0` is a digit of these large boards, and no blank.
fn counts_from_zero(boards: &[&Found], size: usize) -> Result<bool, Flaw> {
    let zeros = |board: &&Found| {
        board
            .slots
            .iter()
            .filter(|slot| matches!(slot.0, b'0' | Slot::NUMERALS))
            .count()
    };
    let total: usize = boards.iter().map(zeros).sum();
    // A board does not use two kinds of blank, whatever a stray letter may suggest.
    if boards
        .iter()
        .any(|board| zeros(board) > 0 && board.slots.iter().any(|slot| is_blank(slot.0)))
    {
        return Ok(true);
    } else if total == 0 || boards.iter().any(|board| board.slots.have_largest(size)) {
        return Ok(false);
    }
    let is_valid = |board: &Found, first| {
        let spelling = Spelling::new(Symbols::starting_at(first, size).0, false);
        let values = Vec::from_iter(spelling.values(&board.slots, size));
        Some(
            Board::from_values(&values, &Rules::for_size(size).ok()?)
                .ok()?
                .is_valid(),
        )
    };
    let is_as_rare_as_a_digit = total <= 2 * size * boards.len();
    // Numbers that are set apart count from 1, as they do in JSON and in arrays.
    let are_numbers = boards
        .iter()
        .any(|board| board.slots.contains(&Slot(Slot::NUMERALS)));
    if (are_numbers && !is_as_rare_as_a_digit)
        || boards
            .iter()
            .all(|board| is_valid(board, b'0') == is_valid(board, b'1'))
    {
        return Ok(is_as_rare_as_a_digit);
    }
    let [one, zero] = [size, size - 1].map(|largest| char::from(ORDER[largest]));
    let ranges = [format!("1-{one}"), format!("0-{zero}")];
    Err(Flaw::unclear(
        phrase!("0 could be a blank or a digit, and it matters which"),
        ranges.map(|range| Setting::Symbols(Some(range))),
    ))
}

/// Whether a text is a number of which a spreadsheet has kept 15 digits, with zeros for the rest.
#[inline]
pub fn has_lost_digits(text: &[u8]) -> bool {
    if !text.ends_with(&[b'0'; KEPT_DIGITS]) {
        return false;
    }
    let clues = |cells: &[u8]| cells.iter().filter(|&&cell| cell != b'0').count();
    let number = &text[text.iter().take_while(|&&cell| cell == b'0').count()..];
    // A test case may have a row of digits and nothing else.
    number
        .split_at_checked(KEPT_DIGITS)
        .is_some_and(|(kept, rest)| {
            rest.len() >= KEPT_DIGITS
                && clues(rest) == 0
                && kept.iter().all(u8::is_ascii_digit)
                && clues(kept) >= FEWEST_KEPT_CLUES
                && clues(&kept[CLASSIC..]) > 0
        })
}

/// Whether the text lists each cell's candidates: in rows of nine lists, or in 729 places.
pub fn is_pencil_marks(text: &[u8]) -> bool {
    let is_row = |line: &&[u8]| {
        let lists = line.split(|byte| !byte.is_ascii_digit());
        let lists: Vec<&[u8]> = lists.filter(|l| !l.is_empty()).take(CLASSIC + 1).collect();
        let is_rising = |list: &&[u8]| list[0] != b'0' && list.is_sorted_by(|a, b| a < b);
        lists.len() == CLASSIC && lists.iter().all(is_rising) && lists.concat().len() > CLASSIC + 1
    };
    let is_board = |line: &[u8]| {
        let is_candidate = |(&byte, digit)| byte == digit || byte == b'.' || byte == b'0';
        line.len() == CLASSIC.pow(3) && line.iter().zip((b'1'..=b'9').cycle()).all(is_candidate)
    };
    let mut lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    lines.clone().filter(is_row).count() >= CLASSIC.isqrt() || lines.any(is_board)
}
