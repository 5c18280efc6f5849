//! The symbols of a reply.

use crate::nearly::CLASSIC;
use crate::{Habits, Notation};

/// The value of a cell that is no digit or blank of the board.
pub(super) const MISFIT: u8 = u8::MAX;

/// How cells are written in a text.
pub(super) struct Script<'a> {
    pub habits: &'a Habits,
    pub size: usize,
    /// The value of each symbol, unless a cell is simply a digit or a blank.
    values: Option<[Option<u8>; 256]>,
}

impl<'a> Script<'a> {
    pub fn new(habits: &'a Habits, size: usize) -> Self {
        let notation = habits.notation();
        let is_usual = size <= CLASSIC && notation.symbols.is_none() && notation.offset == 0;
        let values = (!is_usual).then(|| habits.spelling(size).values().into_owned());
        Self {
            habits,
            size,
            values,
        }
    }

    /// Whether each cell is one digit or blank.
    pub fn is_usual(&self) -> bool {
        self.values.is_none()
    }

    /// Whether these values need no second reading. In other symbols, a blank or a misfit may be a digit.
    pub fn is_sure_of(&self, values: &[u8]) -> bool {
        let is_digit = |value: &u8| ![0, MISFIT].contains(value);
        self.is_usual() || (self.notation().offset == 0 && values.iter().all(is_digit))
    }

    pub fn notation(&self) -> &'a Notation {
        self.habits.notation()
    }

    #[inline]
    pub fn value_of(&self, byte: u8) -> u8 {
        let value = match &self.values {
            Some(values) => values[usize::from(byte)].unwrap_or(MISFIT),
            None if byte.is_ascii_digit() => byte - b'0',
            None => 0,
        };
        if usize::from(value) > self.size {
            MISFIT
        } else {
            value
        }
    }
}
