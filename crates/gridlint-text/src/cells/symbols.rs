use std::str::FromStr;

use gridlint::phrase;
use gridlint::phrase::verbatim;

use crate::Message;
use crate::thresholds::{LARGEST, SMALLEST};

/// The characters that stand for the digits from 1 up, such as `0-F`, `1-9A-G`, `a-p` or `WORDPLAYS`.
///
/// `decimal` says that cells are numbers set apart, as in `12 0 16`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols(pub(crate) Vec<u8>);

/// Ranges run through the digits and on into the letters.
pub(crate) const ORDER: &[u8; 36] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

impl Symbols {
    /// `count` characters in order, starting at `first`.
    pub(crate) fn starting_at(first: u8, count: usize) -> Self {
        let from_first = ORDER.iter().skip_while(|&&symbol| symbol != first);
        Self(from_first.take(count).copied().collect())
    }

    /// The size of board that they are for. Decimal numbers suit any.
    pub fn size(&self) -> Option<usize> {
        (!self.0.is_empty()).then_some(self.0.len())
    }
}

impl FromStr for Symbols {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        if text == "decimal" {
            return Ok(Self(Vec::new()));
        }
        let position = |symbol: u8| {
            let position = ORDER.iter().position(|&other| other == symbol);
            position
                .ok_or_else(|| phrase!("symbols are letters and digits, as in 0-F, 1-9A-G or a-p"))
        };
        let text = text.to_ascii_uppercase();
        let (mut symbols, mut rest) = (Vec::new(), text.as_bytes());
        loop {
            let (first, last);
            (first, last, rest) = match *rest {
                [first, b'-', last, ref rest @ ..] => (first, last, rest),
                [only, ref rest @ ..] => (only, only, rest),
                [] => break,
            };
            for &symbol in (position(first)?..=position(last)?).map(|at| &ORDER[at]) {
                if symbols.contains(&symbol) {
                    return Err(phrase!(
                        "{symbol} is given twice",
                        symbol = verbatim(char::from(symbol))
                    )
                    .into());
                }
                symbols.push(symbol);
            }
        }
        match symbols.len() {
            SMALLEST..=LARGEST => Ok(Self(symbols)),
            count => Err(phrase!("{count} symbols, where a board has 4 to 25", count).into()),
        }
    }
}
