//! Boards in strings that a program already holds, one in each.

use gridlint::{Board, Rules};

use crate::collector::Collector;
use crate::detect::{self, Trial};
use crate::dialect::Dialect;
use crate::text::free::{self, RECORD_LIMIT};
use crate::{Cause, Flaw, Options, Purpose};

/// Strings enough to show the size and the symbols.
const SAMPLE_BYTES: usize = 16 << 10;

/// Reads one board from each string, in any form that a field of a file may have.
pub struct StringReader(Dialect);

impl StringReader {
    /// Works out from the first of `strings` whatever `options` leave open, as for a file.
    pub fn detect<'a>(
        strings: impl Iterator<Item = &'a str>,
        options: &Options,
    ) -> Result<Self, Cause> {
        let mut bytes = 0;
        let sample = strings
            .filter(|text| text.len() <= RECORD_LIMIT)
            .take_while(|text| {
                bytes += text.len();
                bytes - text.len() < SAMPLE_BYTES
            });
        let sample: Vec<&str> = sample.collect();
        let trial = detect::choose(options, false, &|dialect| {
            let mut collector = Collector::for_sample(dialect);
            sample
                .iter()
                .for_each(|text| collector.read_field("", text.as_bytes(), true));
            Some(Trial::new((), collector))
        })?;
        Ok(Self(trial.dialect))
    }

    /// The rules of the boards.
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The board in `text`: the only one, the one that a prompt poses, or the one that a reply gives.
    pub fn read(&self, text: &str) -> Result<Board, Flaw> {
        let (
            text,
            Dialect {
                rules,
                alphabet,
                purpose,
                ..
            },
        ) = (text.as_bytes(), &self.0);
        if alphabet.is_plain_board(text) {
            return free::to_board(text, rules);
        }
        let cells = match purpose {
            _ if text.len() > RECORD_LIMIT => {
                Err(Flaw::NotABoard("a text of more than 16 MiB".into()))
            }
            Purpose::Check | Purpose::Filter => free::only_board(text, alphabet),
            Purpose::Puzzles => free::puzzle(text, alphabet),
            Purpose::Answers => free::answer(text, alphabet),
        };
        free::to_board(&cells?, rules)
    }
}
