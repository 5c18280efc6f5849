//! What a format is asked, and what it answers.

use std::fmt;
use std::sync::Arc;

use gridlint_text::Notation;

use crate::formats::Table;
use crate::problem::{Cause, Stop};
use crate::record::{Sink, whole_lines};
use crate::source::Source;

/// The start of a file, and what the user has said about it.
#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    pub text: &'a [u8],
    /// Whether the text is the whole file.
    pub is_whole: bool,
    pub name: &'a str,
    /// Whether the user named the format.
    pub is_forced: bool,
    /// The field that is asked for, or the name of an array within an `.npz`.
    pub field: Option<&'a str>,
    pub notation: &'a Notation,
}

impl<'a> Sample<'a> {
    /// The text up to its last whole line.
    pub fn lines(&self) -> &'a [u8] {
        if self.is_whole {
            self.text
        } else {
            whole_lines(self.text)
        }
    }

    /// Whether the user, or the file's name, says that it is in the format with these extensions.
    pub fn is_hinted(&self, extensions: &[&str]) -> bool {
        self.is_forced || self.is_named(extensions)
    }

    /// Whether the file's name ends in one of these.
    pub fn is_named(&self, extensions: &[&str]) -> bool {
        let mut parts = self
            .name
            .rsplit('.')
            .skip_while(|part| ["gz", "zst"].contains(part));
        let extension = parts.next().unwrap_or_default();
        extensions
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    }
}

/// A format whose records can be split on any thread, once the bytes are cut between them.
pub(crate) trait Splitter: Sync {
    /// How much of `text` is whole records. Its writer may be `waiting` for an answer.
    fn cut(&self, text: &[u8], waiting: bool) -> usize;

    /// Turns whole records, where they lie, into plain boards end to end, and returns their field.
    /// `None` leaves them as they are, to be split.
    fn make_plain(&self, _records: &mut [u8], _offset: u64) -> Option<&str> {
        None
    }

    /// Splits whole records that start `offset` bytes into the file, and counts their lines.
    fn split(&self, text: &[u8], offset: u64, sink: &mut dyn Sink) -> u64;

    /// Fails if a file of this length cannot be whole.
    fn finish(&self, _length: u64) -> Result<(), Cause> {
        Ok(())
    }
}

/// A format that is split on one thread, from its start to its end.
pub(crate) trait Streamer: Sync {
    fn stream(&self, source: &mut Source<'_>, sink: &mut dyn Sink) -> Result<(), Stop>;
}

/// A file whose parts are each split on one thread, and know their own rows.
pub(crate) trait Parted: Sync {
    fn parts(&self) -> usize;
    fn stream(&self, part: usize, sink: &mut dyn Sink) -> Result<(), Stop>;
}

pub(crate) enum Reader {
    Blocks(Box<dyn Splitter>),
    Stream(Box<dyn Streamer>),
    Parts(Arc<dyn Parted>),
}

/// How sure a format is that a file is its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claim {
    /// If it finds as much as plain text does.
    Possible,
    /// If it finds anything, and the file is not mostly grids.
    Likely,
    Certain,
}

/// What a format has learned from a sample, and needs for the rest of the file.
pub(crate) struct Layout {
    pub reader: Reader,
    pub claim: Claim,
    /// The bytes up to the first record, which are split as a block of their own.
    pub header_length: usize,
    /// What the file is, if its records cannot be copied out one by one.
    pub uncopyable: Option<&'static str>,
    pub form: Form,
    /// Where its records are copied from, if they are rows of a table and are to be copied.
    pub table: Option<Table>,
    /// The size of every board, if the format gives it.
    pub size: Option<usize>,
    pub traits: Traits,
}

/// What text files must share for their records to make one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// Any but those below.
    Lines,
    /// A JSON value on each line.
    JsonLines,
    /// Rows under a header, with its names and separators.
    Table(String),
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lines => f.write_str("plain lines"),
            Self::JsonLines => f.write_str("JSON Lines"),
            Self::Table(header) => write!(f, "the columns {header:?}"),
        }
    }
}

/// What a format's records are like.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traits {
    /// Places count rows, and not lines.
    pub is_binary: bool,
    /// It may have been through a spreadsheet.
    pub is_sheet: bool,
    /// A field is known by its own name, and not by the path to it.
    pub has_flat_names: bool,
    /// Each line of a passage may be an answer, even a blank one.
    pub has_bare_lines: bool,
}

impl Layout {
    pub fn blocks(splitter: impl Splitter + 'static, claim: Claim) -> Self {
        Self::new(Reader::Blocks(Box::new(splitter)), claim, None)
    }

    pub fn stream(streamer: impl Streamer + 'static, what: &'static str) -> Self {
        Self::new(
            Reader::Stream(Box::new(streamer)),
            Claim::Certain,
            Some(what),
        )
    }

    pub fn new(reader: Reader, claim: Claim, uncopyable: Option<&'static str>) -> Self {
        Self {
            reader,
            claim,
            header_length: 0,
            uncopyable,
            form: Form::Lines,
            table: None,
            size: None,
            traits: Traits::default(),
        }
    }

    /// Splits the whole records of a text that is in memory, from `start` on. Returns their end.
    pub fn split(&self, sample: &Sample<'_>, start: usize, sink: &mut dyn Sink) -> usize {
        let text = sample.text;
        match &self.reader {
            Reader::Blocks(splitter) if start < self.header_length => {
                splitter.split(&text[start..self.header_length], start as u64, sink);
                self.header_length
            }
            Reader::Blocks(splitter) => {
                let rest = &text[start..];
                let length = if sample.is_whole {
                    rest.len()
                } else {
                    splitter.cut(rest, true)
                };
                splitter.split(&rest[..length], start as u64, sink);
                start + length
            }
            Reader::Stream(streamer) => {
                let result = streamer.stream(&mut Source::from_bytes(&text[start..]), sink);
                result.map_or(start, |()| text.len())
            }
            Reader::Parts(file) => {
                let _first_end = (0..file.parts())
                    .find(|&part| file.stream(part, sink).is_err() || !sink.goes_on(false));
                start
            }
        }
    }
}
