//! A board as the address holds it. People keep such links, so every later release must open them.

use std::error::Error;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use gridlint::{Board, Digit, Rules};
use serde::{Deserialize, Serialize};

/// Between symbols, since a symbol may be a number of two figures. It is a blank, and so never one.
const SEPARATOR: &str = ".";

/// The fields of the address. One that has its usual value is left out.
#[derive(Deserialize, Serialize)]
pub struct Sheet {
    /// Givens and entries alike, as a [`Board`] displays.
    cells: String,
    /// The cells of the puzzle. The board need not have kept them.
    givens: Option<String>,
    /// [`Rules`] in postcard's format, and that in Base64.
    rules: Option<String>,
    /// How each digit is shown.
    symbols: Option<String>,
    /// What the puzzle has that may be a rule, and is not checked.
    caveat: Option<String>,
}

/// What a sheet stands for.
pub struct Opened {
    pub board: Board,
    pub givens: Option<Board>,
    symbols: Vec<String>,
}

impl Opened {
    pub fn spell(&self, digit: Digit) -> String {
        self.symbols[usize::from(digit.get()) - 1].clone()
    }
}

fn usual_symbols(rules: &Rules) -> Vec<String> {
    rules.digits().map(|digit| digit.to_string()).collect()
}

impl Sheet {
    pub fn new(
        board: &Board,
        givens: Option<&Board>,
        spell: impl Fn(Digit) -> String,
        caveat: Option<String>,
    ) -> Self {
        let rules = board.rules();
        let symbols = Vec::from_iter(rules.digits().map(spell));
        let packed = || postcard::to_allocvec(rules).expect("rules are lists of known length");
        let is_usual = Rules::for_size(rules.size()).as_ref() == Ok(rules);
        Self {
            cells: board.to_string(),
            givens: givens.map(Board::to_string),
            rules: (!is_usual).then(|| BASE64_URL_SAFE_NO_PAD.encode(packed())),
            symbols: (symbols != usual_symbols(rules)).then(|| symbols.join(SEPARATOR)),
            caveat,
        }
    }

    pub fn open(&self) -> Result<Opened, Box<dyn Error>> {
        let board = match &self.rules {
            Some(packed) => {
                let rules = unpacked(packed).ok_or("its rules are cut short or changed")?;
                Board::parse(&self.cells, &rules)?
            }
            None => self.cells.parse()?,
        };
        let rules = board.rules();
        let givens = self
            .givens
            .as_ref()
            .map(|text| Board::parse(text, rules))
            .transpose()?;
        let symbols = match &self.symbols {
            Some(list) => {
                symbols_in(list, rules.size()).ok_or("its symbols are not one for each digit")?
            }
            None => usual_symbols(rules),
        };
        Ok(Opened {
            board,
            givens,
            symbols,
        })
    }
}

fn unpacked(packed: &str) -> Option<Rules> {
    match postcard::take_from_bytes(&BASE64_URL_SAFE_NO_PAD.decode(packed).ok()?) {
        Ok((rules, [])) => Some(rules),
        _ => None,
    }
}

fn symbols_in(list: &str, size: usize) -> Option<Vec<String>> {
    let symbols = Vec::from_iter(list.split(SEPARATOR).map(String::from));
    let is_sound = |(at, symbol): (usize, &String)| {
        (1..=2).contains(&symbol.len()) && !symbols[..at].contains(symbol)
    };
    (symbols.len() == size && symbols.iter().enumerate().all(is_sound)).then_some(symbols)
}
