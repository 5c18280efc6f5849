//! Which digit each symbol stands for.

use std::borrow::Cow;

use gridlint::{Board, Cell, Digit, Rules};

use crate::nearly::CLASSIC;
use crate::slot::{Slot, is_blank};
use crate::symbols::ORDER;
use crate::{Draft, Flaw, Notation, Symbols};

/// The value of each digit and blank. A table, since a branch on which it is would be mispredicted.
const USUAL_VALUES: [Option<u8>; 256] = {
    let (mut values, mut byte) = ([None; 256], 0_u8);
    while byte < u8::MAX {
        if byte.is_ascii_digit() || is_blank(byte) {
            values[byte as usize] = Some(if is_blank(byte) { 0 } else { byte - b'0' });
        }
        byte += 1;
    }
    values
};

/// How boards of one size write their digits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spelling {
    /// In the file's letter case. None for `1-9A-P`.
    symbols: Vec<u8>,
    /// Whether digits past 9 are numbers.
    is_decimal: bool,
}

impl Spelling {
    /// The spelling of drafts of one size. Past nine digits, files count from 1, from 0 or from A.
    pub(crate) fn of(drafts: &[&Draft], notation: &Notation) -> Result<Self, Flaw> {
        let size = drafts.first().map_or(CLASSIC, |draft| draft.size);
        if size <= CLASSIC && notation.symbols.is_none() {
            return Ok(Self::default());
        }
        let slots = || drafts.iter().flat_map(|draft| &draft.slots);
        let letters = || {
            slots().filter_map(|&slot| match slot {
                Slot::Symbol(byte) if byte.is_ascii_alphabetic() && !is_blank(byte) => Some(byte),
                _ => None,
            })
        };
        let has_numbers = slots().any(|slot| slot.number() > Some(0));
        let is_past_largest = |letter: u8| letter.to_ascii_uppercase() > ORDER[size];
        let first = match &notation.symbols {
            Some(_) => b'1',
            None if !has_numbers && letters().any(is_past_largest) => b'A',
            None if notation.offset == 0 && counts_from_zero(drafts, size)? => b'0',
            None => b'1',
        };
        let mut symbols = match notation.given_symbols() {
            given if given.len() == size => given.to_vec(),
            _ => Symbols::starting_at(first, size).0,
        };
        if letters()
            .next()
            .is_some_and(|byte| byte.is_ascii_lowercase())
        {
            symbols.make_ascii_lowercase();
        }
        let is_decimal = slots().any(|slot| slot.number() > Some(9));
        Ok(Self {
            symbols,
            is_decimal,
        })
    }

    /// Digits from 1, and then letters.
    pub(crate) fn usual(size: usize) -> Self {
        let symbols = Symbols::starting_at(b'1', size).0;
        Self {
            symbols,
            is_decimal: false,
        }
    }

    /// The digit as the file writes it.
    pub fn spell(&self, digit: Digit) -> String {
        match self.symbols.get(usize::from(digit.get()) - 1) {
            Some(_) if self.is_decimal => (i64::from(digit.get()) - self.shift()).to_string(),
            Some(&symbol) => char::from(symbol).into(),
            None => digit.to_string(),
        }
    }

    /// What is added to a number in text to make it a digit.
    fn shift(&self) -> i64 {
        (self.symbols.first() == Some(&b'0')).into()
    }

    /// The value of each byte that is a cell.
    pub(crate) fn values(&self) -> Cow<'static, [Option<u8>; 256]> {
        if self.symbols.is_empty() {
            return Cow::Borrowed(&USUAL_VALUES);
        }
        let mut values = USUAL_VALUES;
        values[usize::from(b'1')..=usize::from(b'9')].fill(None);
        for (symbol, value) in self.symbols.iter().zip(1..) {
            values[usize::from(symbol.to_ascii_lowercase())] = Some(value);
            values[usize::from(symbol.to_ascii_uppercase())] = Some(value);
        }
        Cow::Owned(values)
    }

    /// Appends the cells as `Board::parse` takes them. After a flaw, some may have been appended.
    pub(crate) fn read(&self, draft: &Draft, offset: i64, out: &mut Vec<u8>) -> Result<(), Flaw> {
        let (size, values) = (draft.size, self.values());
        let value_of = |symbol: u8| values[usize::from(symbol)].map(i64::from);
        // Beside a 0, a -1 shows that the digits count from 0, and that is for --offset to say.
        let is_minus_blank = || offset == 0 && draft.slots.iter().all(|s| s.number() != Some(0));
        let mut minus_is_blank = None;
        for (place, &slot) in draft.slots.iter().enumerate() {
            let value = match slot {
                Slot::Empty => Some(0),
                Slot::Symbol(symbol) => value_of(symbol),
                Slot::Numeral(digit @ 0..=9) if offset == 0 => value_of(b'0' + digit as u8),
                Slot::Numeral(-1) | Slot::Number(-1)
                    if *minus_is_blank.get_or_insert_with(is_minus_blank) =>
                {
                    Some(0)
                }
                Slot::Numeral(number) => number.saturating_add(self.shift()).checked_sub(offset),
                Slot::Number(number) => number.checked_sub(offset),
                Slot::Stray(_) => None,
            };
            let cell = || Cell::new(place / size, place % size);
            out.push(match (value, slot) {
                (Some(value), _) if (0..=size as i64).contains(&value) => ORDER[value as usize],
                (_, Slot::Number(found) | Slot::Numeral(found @ (..0 | 10..))) => {
                    return Err(Flaw::Value {
                        cell: cell(),
                        found: found.into(),
                        size,
                        offset,
                    });
                }
                _ => {
                    let (cell, found) = (cell(), slot.to_string());
                    return Err(Flaw::Symbol { cell, found, size });
                }
            });
        }
        Ok(())
    }
}

/// Whether `0` is a digit of these large boards, and no blank.
fn counts_from_zero(drafts: &[&Draft], size: usize) -> Result<bool, Flaw> {
    let is_zero = |slot: &&Slot| matches!(slot, Slot::Symbol(b'0') | Slot::Numeral(0));
    let zeros = |draft: &Draft| draft.slots.iter().filter(is_zero).count();
    let has_other_blank = |draft: &Draft| {
        let is_other = |slot: &Slot| matches!(slot, Slot::Symbol(byte) if is_blank(*byte));
        draft.slots.iter().any(is_other)
    };
    // A board does not use two kinds of blank, whatever a stray letter may suggest.
    if drafts.iter().any(|d| zeros(d) > 0 && has_other_blank(d)) {
        return Ok(true);
    }
    let slots = || drafts.iter().flat_map(|draft| &draft.slots);
    let total: usize = drafts.iter().map(|draft| zeros(draft)).sum();
    if total == 0 || slots().any(|&slot| Draft::is_largest(slot, size)) {
        return Ok(false);
    }
    let is_valid = |draft: &Draft, first| {
        let (symbols, mut cells) = (Symbols::starting_at(first, size).0, Vec::new());
        let spelling = Spelling {
            symbols,
            is_decimal: false,
        };
        spelling.read(draft, 0, &mut cells).ok()?;
        let rules = Rules::for_size(size).ok()?;
        let board = Board::parse(str::from_utf8(&cells).ok()?, &rules).ok()?;
        Some(board.is_valid())
    };
    let is_as_rare_as_a_digit = total <= 2 * size * drafts.len();
    // Numbers that are set apart count from 1, as they do in JSON and in arrays.
    let are_numbers = slots().any(|&slot| slot == Slot::Numeral(0));
    if (are_numbers && !is_as_rare_as_a_digit)
        || drafts
            .iter()
            .all(|d| is_valid(d, b'0') == is_valid(d, b'1'))
    {
        return Ok(is_as_rare_as_a_digit);
    }
    let [one, zero] = [size, size - 1].map(|largest| char::from(ORDER[largest]));
    Err(Flaw::Unclear(format!(
        "0 could be a blank or a digit, and it matters which; say --symbols 1-{one} or --symbols 0-{zero}"
    )))
}
