use gridlint::Cell;

use super::plain::is_plain;
use super::symbols::ORDER;
use super::{Flaw, Symbols};

pub(crate) const BLANK: u8 = b'.';
const BLANKS: &[u8] = b".0_*-xX?";
/// Blanks that are also used to draw lines.
pub(super) const RULE_MARKS: &[u8] = b"-*_";

/// How one file writes its cells. It turns each into the symbol that `gridlint::Board` uses.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    pub size: usize,
    /// Subtracted from cells that are written as numbers.
    pub offset: i64,
    /// 0 for a byte that is no cell.
    table: [u8; 256],
    /// Whether the digits are `1-9A-P`, so that a number stands for itself.
    usual: bool,
    /// What is added to a number in text to make it a digit: 1 where the digits start at 0.
    shift: Option<i128>,
    /// The [`RULE_MARKS`] that this file uses as blanks.
    blank_marks: Vec<u8>,
}

impl Alphabet {
    pub fn new(size: usize, symbols: Option<&Symbols>, offset: i64) -> Self {
        let usual_symbols = Symbols::starting_at(b'1', size);
        let symbols = symbols.filter(|symbols| symbols.size().is_some());
        let symbols = symbols.unwrap_or(&usual_symbols);
        let mut table = [0; 256];
        for &blank in BLANKS {
            table[usize::from(blank)] = BLANK;
        }
        for (&symbol, &digit) in symbols.0.iter().zip(&usual_symbols.0) {
            table[usize::from(symbol)] = digit;
            table[usize::from(symbol.to_ascii_lowercase())] = digit;
        }
        Self {
            size,
            offset,
            table,
            usual: *symbols == usual_symbols,
            shift: (0..2).find(|&shift| *symbols == Symbols::starting_at(b'1' - shift as u8, size)),
            blank_marks: Vec::new(),
        }
    }

    /// Notes which of `-`, `*` and `_` are needed to make up a row or a board somewhere in `text`.
    pub fn learn_blanks(&mut self, text: &[u8]) {
        let lines = text.split(|&byte| byte == b'\n' || byte == b'\r');
        for &mark in RULE_MARKS {
            let uses_mark = |line: &[u8]| {
                let is_cell = |byte: &u8| self.symbol(*byte).is_some();
                let cells = || line.iter().filter(|byte| is_cell(byte)).count();
                let runs = || line.split(|byte| !is_cell(byte));
                let is_board = |run: &[u8]| {
                    run.len() == self.cell_count()
                        && run.contains(&mark)
                        && run.iter().any(|&byte| self.is_digit(byte))
                };
                // A mark that only starts the line may be a bullet.
                line.trim_ascii_start()
                    .strip_prefix(&[mark, b' '])
                    .unwrap_or(line)
                    .contains(&mark)
                    && (runs().any(is_board)
                        || (line.iter().any(|&byte| self.is_digit(byte))
                            && !line.contains(&b'.')
                            && !line.contains(&b'0')
                            && [self.size, self.cell_count()].contains(&cells())))
            };
            if memchr::memchr(mark, text).is_some() && lines.clone().any(uses_mark) {
                self.blank_marks.push(mark);
            }
        }
    }

    pub fn cell_count(&self) -> usize {
        self.size * self.size
    }

    /// The cell that one character stands for.
    #[inline]
    pub fn symbol(&self, byte: u8) -> Option<u8> {
        Some(self.table[usize::from(byte)]).filter(|&symbol| symbol != 0)
    }

    pub fn is_digit(&self, byte: u8) -> bool {
        self.symbol(byte).is_some_and(|symbol| symbol != BLANK)
    }

    /// The cell that a number stands for.
    #[inline]
    pub fn number(&self, number: i128) -> Option<u8> {
        match usize::try_from(number - i128::from(self.offset)).ok()? {
            0 => Some(BLANK),
            value => (value <= self.size).then(|| ORDER[value]),
        }
    }

    /// The cell that a word of its own stands for: `7`, `12`, `7.0`, `None` or nothing.
    pub fn word(&self, word: &[u8]) -> Option<u8> {
        match word {
            [] | b"None" | b"null" | b"nan" | b"NaN" | b".." | b"--" | b"__" => Some(BLANK),
            &[byte] if self.offset == 0 || !byte.is_ascii_digit() => self.symbol(byte),
            [b'0'..=b'9' | b'-', ..]
                if word.len() <= 5 || word.get(1) == Some(&b'.') || word.get(2) == Some(&b'.') =>
            {
                let number: f64 = str::from_utf8(word).ok()?.parse().ok()?;
                let is_whole = number.fract() == 0.0 && number.abs() < 1e4 && !word.ends_with(b".");
                self.number(is_whole.then_some(number as i128)? + self.shift?)
            }
            _ => None,
        }
    }

    /// As [`word`](Self::word), for a text that may be padded or not in ASCII.
    pub fn folded_word(&self, word: &[u8]) -> Option<u8> {
        self.word(super::fold::fold(word).trim_ascii())
    }

    /// Whether a cell can take two characters, as `12` and `-1` do.
    pub fn has_long_numbers(&self) -> bool {
        self.shift.is_some() && (self.size > 9 || self.offset != 0)
    }

    /// Whether `text` is a whole board that needs no translating. This is the hot path of most files.
    #[inline(always)]
    pub fn is_plain_board(&self, text: &[u8]) -> bool {
        self.usual
            && match self.size {
                9 => text
                    .as_array::<81>()
                    .is_some_and(|classic| is_plain(classic, 9)),
                ..9 => text.len() == self.cell_count() && is_plain(text, self.size as u8),
                _ => false,
            }
    }

    /// Whether `text` only draws a line, though its marks could be read as blanks.
    pub fn is_rule(&self, text: &[u8]) -> bool {
        let draws = |byte: &u8| RULE_MARKS.contains(byte) && !self.blank_marks.contains(byte);
        text.iter().any(draws) && !text.iter().any(|&byte| self.is_digit(byte))
    }

    /// The flaw of a number that is out of range at `place`, counted row by row.
    pub fn out_of_range(&self, place: usize, found: i128) -> Flaw {
        Flaw::Value {
            cell: Cell::new(place / self.size, place % self.size),
            found,
            size: self.size,
            offset: self.offset,
        }
    }

    pub fn miscount(&self, found: usize) -> Flaw {
        let expected = self.cell_count();
        Flaw::CellCount { found, expected }
    }
}
