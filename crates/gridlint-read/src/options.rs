use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use gridlint::{Constraint, Rules, Solver};
use gridlint_text::{Pick, Symbols};

/// How to read an input. Whatever is not given is worked out from its first bytes.
#[derive(Clone, Debug)]
pub struct Options {
    /// The format: one of [`format_names`](crate::format_names).
    pub format: Option<String>,
    /// The one field to read: a column's name or number, a JSON key, or an array of an `.npz`.
    pub field: Option<String>,
    /// The characters that stand for digits.
    pub symbols: Option<Symbols>,
    /// Subtracted from cells that are written as numbers.
    pub offset: i64,
    /// The rules of plain boards, and so their size.
    pub rules: Option<Rules>,
    /// Where the variant rules of plain boards come from.
    pub rule_source: RuleSource,
    /// Whether to add diagonals to the rules.
    pub diagonals: bool,
    /// More to add to the rules of every board.
    pub variants: Vec<Constraint>,
    /// The keys and fields that hold no rule to check.
    pub ignored_rules: Vec<String>,
    /// It searches for the known solution of a puzzle that has unchecked rules.
    pub solver: Solver,
    /// Whether the board of a puzzle with its own rules has a player's entries, or only the givens. An answer always has.
    pub takes_entries: bool,
    /// Whether even one run of cells of another length is a board, and not one that was cut short.
    pub mixed_sizes: bool,
    /// Takes one entry from each record, and says which board of a text that is.
    pub pick: Option<Pick>,
    /// What else is asked of the records that are picked from.
    pub context: Context,
    /// Whether records are to be copied out one by one. A format that does not allow it is refused.
    pub copies_records: bool,
    /// The most threads to work on.
    pub threads: usize,
    /// The most bytes that a thread takes at a time. It changes the speed, and never the result.
    pub block_size: usize,
    /// About the bytes that the work gives for each entry. They count toward what may wait its turn.
    pub result_size: usize,
    /// Whether threads may get far ahead of the slowest. It costs memory, and gains little where the
    /// work takes much longer than the reading.
    pub reads_far_ahead: bool,
    /// Whether records that are laid out like earlier ones may go unparsed. It changes the speed, and
    /// never the result: tests turn it off to see that.
    pub takes_shortcuts: bool,
    /// Counts the bytes of the input that have been read, before any unpacking.
    pub progress: Arc<AtomicU64>,
}

/// Where a plain board gets its variant rules from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSource {
    /// Any puzzle in its record.
    Record,
    /// The same, but a link has been given beside this input, and may be meant for it.
    Doubtful,
    /// [`Options::rules`], which stand in for any puzzle or link beside it.
    Given,
}

/// What a reader of puzzles or answers must know of the rest of their records.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// Values to note beside each entry, such as its id. Each is that of the first name that a record has.
    pub labels: Vec<Vec<String>>,
    /// Fields that are known to hold something else, and so are never chosen.
    pub other_fields: Vec<String>,
    /// For puzzles, where their answers are.
    pub answers: Answers,
    /// For answers, the size of the first puzzle. A board of any other is still read.
    pub usual_size: Option<usize>,
    /// For answers, whether there is just one puzzle, so that a text with grids and words is one reply.
    pub has_one_puzzle: bool,
}

/// Where the answers to some puzzles are.
#[derive(Clone, Debug, Default)]
pub enum Answers {
    /// In another file.
    #[default]
    Apart,
    /// In the same records: in this field, or else in a chat.
    Beside(Option<String>),
}

impl Default for Options {
    fn default() -> Self {
        Self {
            format: None,
            field: None,
            symbols: None,
            offset: 0,
            rules: None,
            rule_source: RuleSource::Record,
            diagonals: false,
            variants: Vec::new(),
            ignored_rules: Vec::new(),
            solver: Solver::new(),
            takes_entries: false,
            mixed_sizes: false,
            pick: None,
            context: Context::default(),
            copies_records: false,
            threads: 1,
            // Small enough to stay in a core's own cache from the read to the verdict.
            block_size: 256 << 10,
            result_size: 100,
            reads_far_ahead: true,
            takes_shortcuts: true,
            progress: Arc::default(),
        }
    }
}
