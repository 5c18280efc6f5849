//! What a format must do, and what it tells of a file.

use std::fmt;

use gridlint_text::Notation;

use crate::input::Source;
use crate::problem::{Cause, Stop};
use crate::record::Sink;

/// A format whose records can be split on any thread, once the bytes are cut between them.
pub(crate) trait Splitter: Sync {
    /// How much of `text` is whole records. Its writer may be `waiting` for an answer.
    fn cut(&self, text: &[u8], notation: &Notation, waiting: bool) -> usize;

    /// Splits whole records that start `offset` bytes into the file.
    fn split(&self, text: &[u8], offset: u64, sink: &mut dyn Sink);

    /// The bytes of each row, if places count those and not lines.
    fn row_length(&self) -> Option<usize> {
        None
    }

    /// Fails if a file of this length cannot be whole.
    fn finish(&self, _length: u64) -> Result<(), Cause> {
        Ok(())
    }
}

/// A format that is split on one thread, from its start to its end.
pub(crate) trait Streamer: Sync {
    fn stream(&self, source: &mut Source<'_>, sink: &mut dyn Sink) -> Result<(), Stop>;
}

/// A format that has its file to itself. Each part is split on one thread, and knows its own rows.
pub(crate) trait Parted: Sync {
    fn parts(&self) -> usize;
    fn stream(&self, part: usize, sink: &mut dyn Sink) -> Result<(), Stop>;
}

pub(crate) enum Reader {
    Blocks(Box<dyn Splitter>),
    Stream(Box<dyn Streamer>),
    Parts(Box<dyn Parted>),
}

/// How one file is split.
pub(crate) struct Layout {
    pub reader: Reader,
    pub form: Form,
    /// The bytes up to the first record, which are split as a block of their own.
    pub header_length: usize,
    /// The size of every board, if the format gives it.
    pub size: Option<usize>,
}

impl Layout {
    pub fn new(reader: Reader, form: Form) -> Self {
        Self {
            reader,
            form,
            header_length: 0,
            size: None,
        }
    }
}

/// What the records of a file are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// Lines or grids of plain text.
    Lines,
    /// A JSON value on each line.
    JsonLines,
    /// The items of one JSON list. It is read so only where they are to be copied.
    JsonList,
    /// Rows of text.
    Table {
        /// What parts their fields, if they have several.
        separator: Option<u8>,
        /// The names of those as they are written, if there is a header.
        header: Option<String>,
    },
    /// The rows of a binary table.
    BinaryTable,
    /// The rows of an array, with the type of its values.
    Array(String),
    /// XML, in which a field is known by its own name, and not by the path to it.
    Elements,
    /// None that stand apart from each other. It says what the file is.
    Whole(&'static str),
}

impl Form {
    /// Whether places count rows, and not lines.
    pub fn is_binary(&self) -> bool {
        matches!(self, Self::BinaryTable | Self::Array(_))
    }

    /// Whether its boards lie in [records](crate::Batch::records), and not in one document or array.
    pub fn has_records(&self) -> bool {
        !matches!(self, Self::Array(_) | Self::Elements | Self::Whole(_))
    }

    /// Whether each line may be an answer, even a blank one.
    pub(crate) fn has_bare_lines(&self) -> bool {
        matches!(
            self,
            Self::Lines
                | Self::Table {
                    separator: None,
                    ..
                }
        )
    }
}

impl fmt::Display for Form {
    /// What files must share for their records to make one file.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lines | Self::Table { header: None, .. } => f.write_str("plain lines"),
            Self::JsonLines => f.write_str("JSON Lines"),
            Self::JsonList => f.write_str("a JSON array"),
            Self::Table {
                header: Some(header),
                ..
            } => write!(f, "the columns {header:?}"),
            Self::BinaryTable => f.write_str("an Arrow table"),
            Self::Array(kind) => write!(f, "an npy array of {kind}"),
            Self::Elements => f.write_str("XML"),
            Self::Whole(what) => f.write_str(what),
        }
    }
}
