//! A board as the address holds it. People keep such links, so every later release must open them.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use gridlint::phrase::quoted;
use gridlint::{Board, Digit, Rules, Solver, UncheckedRule, phrase};
use gridlint_text::{Appearance, Drawing, Puzzle};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::unchecked;
use crate::words::Words;

/// Between symbols, since a symbol may be a number of two figures. It is a blank, and so never one.
const SEPARATOR: &str = ".";

/// The fields of the address. One that has its usual value is left out.
#[derive(Default, Deserialize, Serialize)]
pub struct Sheet {
    /// Givens and entries alike, as a [`Board`] displays.
    cells: String,
    /// The cells of the puzzle. The board need not have kept them.
    givens: Option<String>,
    /// The checked [`Rules`] in postcard's format, and that in Base64.
    rules: Option<String>,
    /// How each digit is shown.
    symbols: Option<String>,
    /// The rules that are not checked, as [`unchecked::pack`] writes them.
    unchecked: Option<String>,
    /// Set once the player has said that those hold no further rule.
    ignored: Option<String>,
    /// The solution that the puzzle embeds: a byte a cell, in Base64 so that a glance spoils nothing.
    solution: Option<String>,
    title: Option<String>,
    author: Option<String>,
    /// A [`Drawing`], packed as the rules are.
    drawing: Option<String>,
}

/// What a sheet stands for.
pub struct Opened {
    pub board: Board,
    pub givens: Option<Board>,
    /// The unchecked rules, even if they are ignored and so are not the board's.
    pub stated: Vec<UncheckedRule>,
    pub drawing: Drawing,
    embedded: Option<Board>,
    symbols: Vec<String>,
}

impl Opened {
    /// With the known solution of its givens, if some rule is not checked. It may take seconds.
    pub fn searched(mut self) -> Result<Self, gridlint::Error> {
        let embedded = self.embedded.take();
        self.settled(&Solver::new(), embedded.as_ref())
    }

    /// With the known solution that [`searched`](Self::searched) has found before. It takes no search.
    pub fn knowing(self, solution: &[u8]) -> Result<Self, gridlint::Error> {
        let solution = Board::from_values(solution, self.board.rules())?;
        self.settled(&Solver::with_work_limit(0), Some(&solution))
    }

    fn settled(mut self, solver: &Solver, stated: Option<&Board>) -> Result<Self, gridlint::Error> {
        if let Some(givens) = self.givens {
            let givens = solver.with_known_solution(givens, stated);
            self.board = self.board.with_rules(givens.rules())?;
            self.givens = Some(givens);
        }
        Ok(self)
    }

    /// The givens, or the whole board if none are locked.
    pub fn puzzle(&self) -> &Board {
        self.givens.as_ref().unwrap_or(&self.board)
    }

    pub fn spell(&self, digit: Digit) -> String {
        self.symbols[usize::from(digit.get()) - 1].clone()
    }
}

fn usual_symbols(rules: &Rules) -> Vec<String> {
    rules.digits().map(|digit| digit.to_string()).collect()
}

impl Sheet {
    pub fn new(board: &Board, spell: impl Fn(Digit) -> String) -> Self {
        let stated = Some(board.rules().unchecked()).filter(|stated| !stated.is_empty());
        let rules = &board.rules().clone().without_unchecked();
        let symbols = Vec::from_iter(rules.digits().map(spell));
        let sheet = Self {
            cells: board.to_string(),
            symbols: (symbols != usual_symbols(rules)).then(|| symbols.join(SEPARATOR)),
            unchecked: stated.map(unchecked::pack),
            ..Self::default()
        };
        sheet.under(rules)
    }

    /// The same digits under other checked rules, which no embedded solution was meant for.
    pub fn under(self, rules: &Rules) -> Self {
        let is_usual = Rules::for_size(rules.size()).as_ref() == Ok(rules);
        Self {
            rules: (!is_usual).then(|| packed(rules)),
            solution: None,
            ..self
        }
    }

    /// With all else that came with the board.
    pub fn set_by(self, puzzle: &Puzzle) -> Self {
        let Appearance {
            title,
            author,
            drawing,
        } = puzzle.appearance.clone();
        // Where every rule is checked, no verdict needs the solution.
        let solution = puzzle
            .embedded
            .as_ref()
            .filter(|_| self.unchecked.is_some());
        Self {
            givens: Some(puzzle.givens.to_string()),
            solution: solution.map(|board| BASE64_URL_SAFE_NO_PAD.encode(board.values())),
            title,
            author,
            drawing: (drawing != Drawing::default()).then(|| packed(&drawing)),
            ..self
        }
    }

    pub fn open(&self) -> Result<Opened, Words> {
        let damaged = |field| {
            phrase!(
                "its field {field} is cut short or changed",
                field = quoted(field)
            )
        };
        let board = match &self.rules {
            Some(text) => Board::parse(
                &self.cells,
                &unpacked(text).ok_or_else(|| damaged("rules"))?,
            )?,
            None => self.cells.parse()?,
        };
        let stated = match &self.unchecked {
            Some(text) => unchecked::unpack(text).ok_or_else(|| damaged("unchecked"))?,
            None => Vec::new(),
        };
        let heeded = stated.iter().filter(|_| self.ignored.is_none()).cloned();
        let rules = &board.rules().clone().with_unchecked(heeded);
        let embedded = (self.solution.as_ref())
            .map(|text| solution_in(text, rules).ok_or_else(|| damaged("solution")))
            .transpose()?;
        let givens = (self.givens.as_ref())
            .map(|text| Board::parse(text, rules))
            .transpose()?;
        let symbols = match &self.symbols {
            Some(list) => symbols_in(list, rules.size()).ok_or_else(|| damaged("symbols"))?,
            None => usual_symbols(rules),
        };
        let drawing = match &self.drawing {
            Some(text) => unpacked(text).ok_or_else(|| damaged("drawing"))?,
            None => Drawing::default(),
        };
        Ok(Opened {
            board: board.with_rules(rules)?,
            givens,
            stated,
            drawing,
            embedded,
            symbols,
        })
    }
}

fn packed(value: &impl Serialize) -> String {
    let bytes = postcard::to_allocvec(value).expect("each list knows its length");
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

fn unpacked<T: DeserializeOwned>(text: &str) -> Option<T> {
    match postcard::take_from_bytes(&BASE64_URL_SAFE_NO_PAD.decode(text).ok()?) {
        Ok((value, [])) => Some(value),
        _ => None,
    }
}

fn solution_in(text: &str, rules: &Rules) -> Option<Board> {
    Board::from_values(&BASE64_URL_SAFE_NO_PAD.decode(text).ok()?, rules).ok()
}

fn symbols_in(list: &str, size: usize) -> Option<Vec<String>> {
    let symbols = Vec::from_iter(list.split(SEPARATOR).map(String::from));
    let is_sound = |(at, symbol): (usize, &String)| {
        (1..=2).contains(&symbol.len()) && !symbols[..at].contains(symbol)
    };
    (symbols.len() == size && symbols.iter().enumerate().all(is_sound)).then_some(symbols)
}
