use core::fmt;
use core::num::NonZeroU8;
use core::str::FromStr;

use crate::Error;
use crate::phrase::{Phrase, verbatim};

/// The largest digit, and so the side of the largest board.
pub(crate) const MAX_SIZE: usize = 25;

/// What a filled cell holds: 1 to 25, written `1-9` and then `A-P`.
///
/// ```
/// use gridlint::Digit;
///
/// assert_eq!(Digit::new(10).map(Digit::symbol), Some('A'));
/// assert_eq!(Digit::new(0), None);
/// assert_eq!("a".parse().ok(), Digit::new(10));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit with this value, if it is from 1 to 25.
    pub const fn new(value: u8) -> Option<Self> {
        match NonZeroU8::new(value) {
            Some(value) if value.get() as usize <= MAX_SIZE => Some(Self(value)),
            _ => None,
        }
    }

    /// The digit with this index, counted from 0 and below 25.
    pub(crate) const fn nth(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    /// The value, from 1 to 25.
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    /// The character that stands for the digit.
    pub const fn symbol(self) -> char {
        SYMBOLS[self.get() as usize] as char
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

impl From<Digit> for Phrase {
    fn from(digit: Digit) -> Self {
        verbatim(digit)
    }
}

/// Reads a symbol in either case, or a number from 10 to 25. A blank is no digit.
impl FromStr for Digit {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let value = match *name.as_bytes() {
            [symbol] => value_of(symbol),
            [tens @ b'1'..=b'2', ones @ b'0'..=b'9'] => 10 * value_of(tens) + value_of(ones),
            _ => NO_CELL,
        };
        Self::new(value).ok_or_else(|| Error::DigitName(name.into()))
    }
}

/// The character for each value, where 0 is a blank.
pub(crate) const SYMBOLS: &[u8; MAX_SIZE + 1] = b".123456789ABCDEFGHIJKLMNOP";

/// Larger than any digit, so one range check also rejects it.
pub(crate) const NO_CELL: u8 = u8::MAX;

/// The value of a byte of text: 0 for a blank, and more than any digit for what is no cell.
/// Arithmetic and not a table, so that a loop over bytes vectorises.
#[inline(always)]
pub(crate) fn value_of(symbol: u8) -> u8 {
    let digit = symbol.wrapping_sub(b'0');
    let letter = (symbol | 0x20).wrapping_sub(b'a').saturating_add(10);
    let value = if digit <= 9 { digit } else { letter };
    if symbol == b'.' { 0 } else { value }
}
