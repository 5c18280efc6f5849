use gridlint::Rules;

use crate::Symbols;
use crate::text::Alphabet;
use crate::{Options, Purpose};

/// What holds for a whole file, whatever its format.
#[derive(Clone)]
pub(crate) struct Dialect {
    pub rules: Rules,
    pub alphabet: Alphabet,
    /// The byte that ends a line.
    pub newline: u8,
    pub purpose: Purpose,
    /// The one field to read.
    pub field: Option<String>,
}

impl Dialect {
    pub fn new(rules: Rules, symbols: Option<&Symbols>, options: &Options) -> Self {
        Self {
            alphabet: Alphabet::new(rules.size(), symbols, options.offset.unwrap_or(0)),
            rules: if options.diagonals {
                rules.with_diagonals()
            } else {
                rules
            },
            newline: b'\n',
            purpose: options.purpose,
            field: options.field.clone(),
        }
    }

    /// The lines of `text`, each with its ending.
    pub fn lines<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let (newline, mut rest) = (self.newline, text);
        std::iter::from_fn(move || {
            let length = memchr::memchr(newline, rest).map_or(rest.len(), |at| at + 1);
            rest.split_off(..length).filter(|line| !line.is_empty())
        })
    }

    /// How much of `text` is whole lines.
    pub fn whole_lines(&self, text: &[u8]) -> usize {
        memchr::memrchr(self.newline, text).map_or(0, |at| at + 1)
    }
}

pub(crate) fn without_ending(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}
