//! `scf`: a classic board in runs of blanks, and then some flags.

use gridlint::Constraint::{FallingDiagonal, RisingDiagonal};
use gridlint::phrase;
use gridlint::phrase::quoted;
use gridlint::{Cell, Digit, Rules};

use crate::Rulebook;
use crate::puzzle::appearance::text;
use crate::puzzle::draft::Draft;
use crate::puzzle::groups::windows;
use crate::puzzle::json::Reading;
use crate::thresholds::{CLASSIC, CLASSIC_CELLS};

const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";

pub fn read_scf<'r>(data: &str, rulebook: &'r Rulebook) -> Reading<Draft<'r>> {
    let mut draft = Draft::new(CLASSIC, rulebook)?;
    draft.tile(Rules::CLASSIC);
    let (mut symbols, mut place) = (data.trim_end_matches('.').chars().peekable(), 0);
    while let Some(symbol) = symbols.next_if(|&symbol| symbol != '*' && place < CLASSIC_CELLS) {
        let index = ALPHABET.find(symbol).ok_or_else(|| {
            phrase!(
                "{symbol} stands for no cells in scf",
                symbol = quoted(symbol)
            )
        })?;
        if let Some(digit) = Digit::new(index as u8 % 10) {
            draft.fill(Cell::new(place / CLASSIC, place % CLASSIC), digit, true);
        }
        place += 1 + index / 10;
    }
    while let Some(flag) = symbols.next() {
        match flag {
            'x' => draft.add([FallingDiagonal, RisingDiagonal])?,
            'w' => draft.add(windows(CLASSIC))?,
            // A title or an author runs to a single star.
            't' | 'a' => {
                let next = || {
                    symbols
                        .next()
                        .filter(|&symbol| symbol != '*' || symbols.next_if_eq(&'*').is_some())
                };
                let words = text(&String::from_iter(std::iter::from_fn(next)).into());
                match flag {
                    't' => draft.appearance.title = words,
                    _ => draft.appearance.author = words,
                }
            }
            _ => {}
        }
    }
    Ok(draft)
}
