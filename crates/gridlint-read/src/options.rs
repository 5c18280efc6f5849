use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use gridlint::Rules;

use crate::Format;
use crate::Symbols;

/// How to read an input. Whatever is not given is worked out from its first bytes.
#[derive(Clone, Debug)]
pub struct Options {
    /// The format.
    pub format: Option<Format>,
    /// The one field to read: a column's name or number, a JSON key, or an array of an `.npz`.
    pub field: Option<String>,
    /// The characters that stand for digits.
    pub symbols: Option<Symbols>,
    /// Subtracted from cells that are written as numbers.
    pub offset: Option<i64>,
    /// The rules, and so the size.
    pub rules: Option<Rules>,
    /// Whether to add diagonals to the rules.
    pub diagonals: bool,
    /// What the boards are read for.
    pub purpose: Purpose,
    /// The most threads to work on.
    pub threads: usize,
    /// The bytes that a thread takes at a time. It changes the speed, and never the result.
    pub block_size: usize,
    /// Counts the bytes of the input that have been read, before any unpacking.
    pub progress: Arc<AtomicU64>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            format: None,
            field: None,
            symbols: None,
            offset: None,
            rules: None,
            diagonals: false,
            purpose: Purpose::Check,
            threads: 1,
            // Small enough to stay in a core's own cache from the read to the verdict.
            block_size: 256 << 10,
            progress: Arc::default(),
        }
    }
}

/// What boards are read for, which decides what counts as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Every board of every record.
    Check,
    /// Like `Check`, in a format whose records can be copied out.
    Filter,
    /// One board a record, which may be in free text.
    Puzzles,
    /// Like `Puzzles`, but nothing is skipped, so that a bad answer keeps its place.
    Answers,
}

impl Purpose {
    pub(crate) fn is_pairing(self) -> bool {
        matches!(self, Self::Puzzles | Self::Answers)
    }
}
