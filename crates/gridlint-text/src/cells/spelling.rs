//! Which digit each symbol stands for.

use std::sync::{Arc, LazyLock};

use gridlint::{Board, Cell, Digit, Rules};

use super::slot::{Slot, Slots, is_blank};
use super::symbols::{ORDER, Symbols};
use crate::Flaw;
use crate::thresholds::{CLASSIC, LARGEST};

/// The value of a slot that is no digit or blank of the board.
pub(crate) const MISFIT: u8 = u8::MAX;

/// How boards of one size write their digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling(Arc<Table>);

#[derive(Debug, PartialEq, Eq)]
struct Table {
    /// In the file's letter case.
    symbols: Vec<u8>,
    /// Whether digits past 9 are numbers.
    is_decimal: bool,
    /// Of each slot, with 0 for a blank.
    values: [u8; 256],
}

impl Default for Spelling {
    /// Digits from 1, and then capital letters.
    fn default() -> Self {
        static USUAL: LazyLock<Spelling> =
            LazyLock::new(|| Spelling::new(Symbols::starting_at(b'1', LARGEST).0, false));
        USUAL.clone()
    }
}

impl Spelling {
    pub(crate) fn new(symbols: Vec<u8>, is_decimal: bool) -> Self {
        let is_gap = |slot: Slot| {
            is_blank(slot.0) || [Slot(b'0'), Slot::EMPTY, Slot::MINUS_ONE].contains(&slot)
        };
        let mut values =
            std::array::from_fn(|code| if is_gap(Slot(code as u8)) { 0 } else { MISFIT });
        for (symbol, value) in symbols.iter().zip(1..) {
            values[usize::from(symbol.to_ascii_lowercase())] = value;
            values[usize::from(symbol.to_ascii_uppercase())] = value;
        }
        for number in 0..=LARGEST as u8 {
            values[usize::from(Slot::NUMBERS + number)] = number;
            values[usize::from(Slot::NUMERALS + number)] = match usize::from(number) {
                ..=CLASSIC => values[usize::from(b'0' + number)],
                _ => number + u8::from(symbols[0] == b'0'),
            };
        }
        Self(Arc::new(Table {
            symbols,
            is_decimal,
            values,
        }))
    }

    /// The digit as the file writes it.
    pub fn spell(&self, digit: Digit) -> String {
        let Table {
            symbols,
            is_decimal,
            ..
        } = &*self.0;
        match symbols.get(usize::from(digit.get()) - 1) {
            Some(_) if *is_decimal => (digit.get() - u8::from(symbols[0] == b'0')).to_string(),
            Some(&symbol) => char::from(symbol).into(),
            None => digit.to_string(),
        }
    }

    /// Whether the first digit is written `0`.
    pub(crate) fn counts_from_zero(&self) -> bool {
        self.0.symbols[0] == b'0'
    }

    /// That of a letter which is a digit, and else 0.
    pub(crate) fn value_of_letter(&self, letter: char) -> u8 {
        let is_it = |&symbol: &u8| char::from(symbol).eq_ignore_ascii_case(&letter);
        self.0
            .symbols
            .iter()
            .position(is_it)
            .map_or(0, |index| index as u8 + 1)
    }

    /// Whether digits are written as `Board::parse` takes them.
    pub(crate) fn is_usual(&self) -> bool {
        ORDER[1..].starts_with(&self.0.symbols)
    }

    /// With 0 for a blank, and [`MISFIT`] for what is neither that nor a digit of this size.
    #[inline]
    pub(crate) fn values<'s>(
        &'s self,
        slots: &'s [Slot],
        size: usize,
    ) -> impl Iterator<Item = u8> + 's {
        let values = slots.iter().map(|slot| self.0.values[usize::from(slot.0)]);
        values.map(move |value| {
            if usize::from(value) <= size {
                value
            } else {
                MISFIT
            }
        })
    }

    /// Appends the cells as `Board::parse` takes them. After a flaw, none is left appended.
    #[inline]
    pub(crate) fn read(
        &self,
        slots: &Slots,
        size: usize,
        offset: i64,
        out: &mut Vec<u8>,
    ) -> Result<(), Flaw> {
        let start = out.len();
        out.extend(self.values(slots, size));
        let cells = &mut out[start..];
        // Beside a 0, a -1 shows that the digits count from 0, and that is for an offset to say.
        let has_minus = slots
            .iter()
            .fold(false, |any, &slot| any | (slot == Slot::MINUS_ONE));
        let is_shifted = has_minus && slots.iter().any(|slot| slot.number() == Some(0));
        if cells.iter().fold(0, |most, &value| most.max(value)) < MISFIT && !is_shifted {
            let symbol = |value: u8| {
                value
                    + if value > CLASSIC as u8 {
                        b'A' - 10
                    } else {
                        b'0'
                    }
            };
            cells.iter_mut().for_each(|cell| *cell = symbol(*cell));
            return Ok(());
        }
        let is_bad =
            |&at: &usize| cells[at] == MISFIT || (is_shifted && slots[at] == Slot::MINUS_ONE);
        let place = (0..cells.len()).find(is_bad).unwrap_or(0);
        out.truncate(start);
        Err(misfit(slots, place, size, offset))
    }
}

/// The board whose cells need no translating.
#[inline]
pub fn parse(cells: &[u8], rules: &Rules) -> Result<Board, Flaw> {
    Ok(Board::parse(
        str::from_utf8(cells).unwrap_or_default(),
        rules,
    )?)
}

#[cold]
fn misfit(slots: &Slots, place: usize, size: usize, offset: i64) -> Flaw {
    let (cell, slot) = (Cell::new(place / size, place % size), slots[place]);
    let found = match slot.number() {
        _ if slot == Slot::STRAY => slots.stray.as_deref().unwrap_or_default().to_owned(),
        _ if slot == Slot::MINUS_ONE => "-1".to_owned(),
        Some(number) if !slot.0.is_ascii() => offset.saturating_add(number.into()).to_string(),
        _ => char::from(slot.0).into(),
    };
    match found.parse() {
        Ok(number) if found.len() > 1 || slot.0 >= Slot::NUMBERS => Flaw::Value {
            cell,
            found: number,
            size,
            offset,
        },
        _ => Flaw::Symbol { cell, found, size },
    }
}
