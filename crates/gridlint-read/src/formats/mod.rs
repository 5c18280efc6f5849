//! One module a format. A text format also has one line in [`TEXT_FORMATS`].

mod csv;
mod grid;
mod json;
mod lines;
pub(super) mod npy;
#[cfg(feature = "parquet")]
mod parquet;
mod tree;
mod xml;
pub(super) mod zip;

use super::Cause;
use super::detect::Trial;
use super::dialect::Dialect;
use super::pipeline::Job;
use super::problem::Stop;
use super::source::Source;

/// The ways in which a file can lay out its boards. Compression and encoding are found apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Each board on one line, among any other text.
    Lines,
    /// Each board over several lines.
    Grid,
    /// Columns parted by commas, semicolons or tabs.
    Csv,
    /// JSON or JSON Lines.
    Json,
    /// OpenSudoku and the like.
    Xml,
    /// A NumPy array.
    Npy,
    /// A Parquet table.
    Parquet,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 7] = [
        Self::Lines,
        Self::Grid,
        Self::Csv,
        Self::Json,
        Self::Xml,
        Self::Npy,
        Self::Parquet,
    ];

    /// The name that `--format` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Grid => "grid",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Xml => "xml",
            Self::Npy => "npy",
            Self::Parquet => "parquet",
        }
    }
}

/// Reads a sample in one format, if it could be in that format at all.
type TryOn = fn(&Sample<'_>, &Dialect) -> Option<Trial<Box<dyn Layout>>>;

/// Of two that find as many boards, the earlier wins.
pub(super) const TEXT_FORMATS: &[(Format, TryOn)] = &[
    (Format::Xml, xml::try_on),
    (Format::Json, json::try_on),
    (Format::Csv, csv::try_on),
    (Format::Lines, lines::try_on),
    (Format::Grid, grid::try_on),
];

/// What a text format has learned from a sample, and needs for the rest of the file.
pub(crate) trait Layout {
    /// How many bytes come before the first record.
    fn header_length(&self) -> usize {
        0
    }

    /// Fails unless records can be copied out one by one.
    fn check_filterable(&self) -> Result<(), Cause> {
        Ok(())
    }

    /// Reads from the first record on.
    fn read(&self, source: Source<'_>, first_line: u64, job: &Job<'_>) -> Result<(), Stop>;
}

/// The start of a text file.
#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    pub text: &'a [u8],
    /// The text up to its last whole line.
    pub lines: &'a [u8],
    pub newline: u8,
    /// Whether the text is the whole file.
    pub is_whole: bool,
    /// Whether the user named the format.
    pub is_forced: bool,
    pub name: &'a str,
}

impl<'a> Sample<'a> {
    pub fn new(text: &'a [u8], name: &'a str, is_whole: bool) -> Self {
        let count = |byte| memchr::memchr_iter(byte, text).count();
        let lone_returns = count(b'\r') - memchr::memmem::find_iter(text, b"\r\n").count();
        let newline = if lone_returns > count(b'\n') {
            b'\r'
        } else {
            b'\n'
        };
        let whole_lines = memchr::memrchr(newline, text).map_or(0, |at| at + 1);
        Self {
            text,
            lines: if is_whole { text } else { &text[..whole_lines] },
            newline,
            is_whole,
            is_forced: false,
            name,
        }
    }

    /// Whether it shows enough records for a longer sample to add nothing.
    pub fn has_many_lines(&self) -> bool {
        memchr::memchr_iter(self.newline, self.text)
            .nth(200)
            .is_some()
    }

    /// Whether the user, or the file's name, says that it is in the format with these extensions.
    fn is_hinted(&self, extensions: &[&str]) -> bool {
        let mut parts = self
            .name
            .rsplit('.')
            .skip_while(|part| ["gz", "zst"].contains(part));
        let extension = parts.next().unwrap_or_default();
        self.is_forced
            || extensions
                .iter()
                .any(|known| extension.eq_ignore_ascii_case(known))
    }
}

#[cfg(feature = "parquet")]
pub(super) use parquet::read as read_parquet;

#[cfg(not(feature = "parquet"))]
pub(super) fn read_parquet(
    _: Source<'_>,
    _: &str,
    _: &super::pipeline::Run<'_>,
) -> Result<(), Stop> {
    Err(Stop::from(Cause::Refused {
        what: "a Parquet file",
        advice: "build gridlint with its `parquet` feature",
    }))
}
