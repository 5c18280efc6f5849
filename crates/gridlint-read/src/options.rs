use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use gridlint::{Constraint, Rules, Solver};
use gridlint_text::{Coordinates, Message, Notation, Numbering, Rulebook, Setting, Symbols};

/// Small enough to stay in a core's own cache from the read to the verdict.
const BLOCK_SIZE: usize = 256 << 10;
/// A line of output for a board.
const RESULT_SIZE: usize = 100;
/// Hundreds of records, and still only milliseconds to plan from.
const SAMPLE_LENGTH: usize = 64 << 10;

/// What a field is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// Boards that are posed.
    Puzzle,
    /// Their stored solutions.
    Solution,
    /// What a model or a person made of them.
    Answer,
    /// Answers that are moves, and no boards.
    Moves,
    /// Any other boards.
    Board,
    /// Rules that are stated beside boards.
    Rules,
    /// What tells a record from the others.
    Id,
    /// Anything else.
    Other,
}

impl Use {
    /// Whether a text is a reply, in which only its puzzle can tell the board.
    pub(crate) fn is_reply(self) -> bool {
        matches!(self, Self::Answer | Self::Solution)
    }

    /// The setting that names its field.
    pub fn setting(self) -> Setting {
        match self {
            Self::Puzzle => Setting::PuzzleField,
            Self::Solution => Setting::SolutionField,
            Self::Answer => Setting::AnswerField,
            _ => Setting::Field,
        }
    }

    /// In small letters.
    pub fn name(self) -> &'static str {
        [
            "puzzle", "solution", "answer", "moves", "board", "rules", "id", "other",
        ][self as usize]
    }
}

/// How to read an input. Whatever is not given is worked out from its first bytes.
#[derive(Clone, Debug)]
pub struct Options {
    /// The format: one of [`format_names`](crate::format_names).
    pub format: Option<String>,
    /// What is taken from each record. [`Use::Board`] takes every board, and stands alone.
    pub takes: Vec<Use>,
    /// The fields that the user names: by a column's name or number, a JSON key, or an array of an `.npz`.
    pub fields: Vec<(Use, String)>,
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
    /// How a pair of numbers in a field of cages or regions names a cell.
    pub coordinates: Option<Coordinates>,
    /// It searches for the known solution of a puzzle that has unchecked rules.
    pub solver: Solver,
    /// Whether the board of a puzzle with its own rules has a player's entries, or only the givens. An answer always has.
    pub takes_entries: bool,
    /// Whether even one run of cells of another length is a board, and not one that was cut short.
    pub mixed_sizes: bool,
    /// What else is known of puzzles and answers, and asked of their records.
    pub context: Context,
    /// Whether records are to be copied out one by one. A format that does not allow it is refused.
    pub copies_records: bool,
    /// Whether a file gives only its plan, in an empty batch, if that [pairs its records](crate::Plan::pairs_records).
    pub skips_paired_records: bool,
    /// The most threads to work on.
    pub threads: usize,
    /// The most bytes that a thread takes at a time. It changes the speed, and never the result.
    pub block_size: usize,
    /// About the bytes that the work gives for each entry. They count toward what may wait its turn.
    pub result_size: usize,
    /// Whether threads may get far ahead of the slowest. It costs memory, and gains little where the
    /// work takes much longer than the reading.
    pub reads_far_ahead: bool,
    /// The bytes that a plan is made from.
    pub sample_length: usize,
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
    /// Whether this input has both the puzzles and their answers.
    pub is_only_input: bool,
    /// For answers, the size of the first puzzle. A board of any other is still read.
    pub usual_size: Option<usize>,
    /// For answers, whether there is just one puzzle, so that a text with grids and words is one reply.
    pub has_one_puzzle: bool,
}

impl Options {
    /// The field that the user names for this use.
    pub fn field(&self, usage: Use) -> Option<&str> {
        self.fields
            .iter()
            .find(|(own, _)| *own == usage)
            .map(|(_, name)| &**name)
    }

    /// What they say of how boards are written and ruled. Fails if the symbols do not suit the rules.
    pub fn notation(&self) -> Result<Notation, Message> {
        let mut notation = Notation::new(self.rules.as_ref(), self.symbols.clone(), self.offset)?;
        notation.size = notation.size.or(self.context.usual_size);
        notation.rulebook = Arc::new(self.rulebook());
        Ok(notation)
    }

    /// What they say of the rules.
    pub fn rulebook(&self) -> Rulebook {
        let (added, ignored) = (self.variants.clone(), self.ignored_rules.clone());
        Rulebook::new(self.rules.clone(), self.diagonals, added, ignored)
            .with_numbering(Numbering::new(self.coordinates))
    }

    /// The first thing that is taken.
    pub(crate) fn taken(&self) -> Use {
        self.takes.first().copied().unwrap_or(Use::Board)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            format: None,
            takes: vec![Use::Board],
            fields: Vec::new(),
            symbols: None,
            offset: 0,
            rules: None,
            rule_source: RuleSource::Record,
            diagonals: false,
            variants: Vec::new(),
            ignored_rules: Vec::new(),
            coordinates: None,
            solver: Solver::new(),
            takes_entries: false,
            mixed_sizes: false,
            context: Context::default(),
            copies_records: false,
            skips_paired_records: false,
            threads: 1,
            block_size: BLOCK_SIZE,
            result_size: RESULT_SIZE,
            reads_far_ahead: true,
            sample_length: SAMPLE_LENGTH,
            progress: Arc::default(),
        }
    }
}
