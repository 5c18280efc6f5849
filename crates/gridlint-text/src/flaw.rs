use gridlint::Cell;

use crate::{Message, Setting};

/// Why a record that is meant as a board cannot be read as one. Its [message](Self::message) adds what would mend it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum Flaw {
    #[error("{found} cell{}, where a board has {expected}", plural(*found))]
    CellCount { found: usize, expected: usize },
    #[error(
        "{} cells, where the other boards have {expected}",
        size * size
    )]
    OtherSize { size: usize, expected: usize },
    #[error("{found} row{}, where a board has {expected}", plural(*found))]
    RowCount { found: usize, expected: usize },
    #[error("row {row} has {found} cell{}, where a row has {expected}", plural(*found))]
    RowLength {
        row: usize,
        found: usize,
        expected: usize,
    },
    #[error("the cells are in groups that do not line up with the rows")]
    Uneven,
    #[error("{cell} holds {found:?}, which is no digit or blank of a {size}×{size} board")]
    Symbol {
        cell: Cell,
        found: String,
        size: usize,
    },
    #[error(
        "{cell} holds {found}, where a cell is {} for a blank or {} to {}",
        offset, i128::from(*offset) + 1, i128::from(*offset) + *size as i128
    )]
    Value {
        cell: Cell,
        found: i128,
        size: usize,
        offset: i64,
    },
    #[error(
        "{0} is a board that was rounded as a number, as a spreadsheet does; export it as text"
    )]
    Rounded(String),
    #[error(
        "{found} digits, where a board has {expected}; a spreadsheet drops leading zeros, so export the column as text"
    )]
    LostZeros { found: usize, expected: usize },
    #[error(
        "all its cells after the first 15 digits are 0, as a spreadsheet leaves a number; export the column as text"
    )]
    LostDigits,
    #[error(
        "its cells are objects that hold more than a digit each, or share a place; write each cell as its digit"
    )]
    CellObjects,
    #[error(
        "{0:?} may hold a rule, but the start of the file had none, so its boards were judged without; put it first or in the record of its board"
    )]
    LateRule(String),
    #[error("nothing, where a board should be")]
    Empty,
    #[error("the record has no such field")]
    Missing,
    #[error("no board, where there should be one")]
    NoBoard,
    #[error("{0} is not a board")]
    NotABoard(String),
    #[error("no answer has the id of this puzzle")]
    Unanswered,
    #[error("the chat has no such message")]
    NoMessage,
    #[error("the chat's first board already has the model's move in it")]
    OnlyStates,
    #[error("no board outside the reasoning")]
    OnlyReasoning,
    #[error("the reply begins another grid, and breaks off")]
    CutOff,
    #[error("the request failed")]
    Failed,
    #[error("it is not clear where this record has its answer")]
    UnknownReply,
    #[error("a text of more than 16 MiB is not a board")]
    TooLong,
    #[error("several boards in a record that should have one")]
    Several,
    #[error("a one-hot board, whose axes could be read in two ways; take the argmax first")]
    OneHot,
    #[error("it is {}; {}", .0.what(), .0.advice())]
    OtherLink(OtherLink),
    #[error("it is no puzzle of f-puzzles, SudokuMaker, SudokuPad or ISS, nor a link to one")]
    NoPuzzle,
    #[error("only gridlint/full reads links, and puzzles with rules of their own")]
    PuzzleRefused,
    #[error("it is a link to gridlint's site, with rules that only the site reads")]
    SiteLink,
    #[error("{0}")]
    Unclear(Box<Message>),
    #[error("{0}")]
    Puzzle(Box<Message>),
    #[error("{0}")]
    Syntax(String),
}

/// A link from which no puzzle is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OtherLink {
    /// Its puzzle is on a server, if it has one.
    Short,
    /// Its puzzle is only a drawing.
    Penpa,
}

impl OtherLink {
    /// What it is.
    pub const fn what(self) -> &'static str {
        match self {
            Self::Short => "a short link, or another that holds no puzzle's data",
            Self::Penpa => "a Penpa link, which holds a drawing and no rules",
        }
    }

    /// What to do about it.
    pub const fn advice(self) -> &'static str {
        match self {
            Self::Short => "gridlint never goes online, so export a long link from the editor",
            Self::Penpa => "set the puzzle in SudokuMaker or f-puzzles, and give that link",
        }
    }
}

impl From<gridlint::Error> for Flaw {
    fn from(error: gridlint::Error) -> Self {
        Self::Syntax(error.to_string())
    }
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

impl Flaw {
    /// What to tell a user.
    pub fn message(&self) -> Message {
        let plain = Message::new(self);
        match self {
            Self::OtherSize { size, .. } => plain.advising(
                &format!("if it is a whole {size}×{size} board, say "),
                [Setting::MixedSizes],
                "",
            ),
            Self::Value { .. } => plain.advising("", [Setting::Offset(None)], " shifts that range"),
            Self::LateRule(name) => plain.advising(
                "if it holds none, say ",
                [Setting::IgnoreRule(vec![name.clone()])],
                "",
            ),
            Self::OnlyStates => {
                plain.advising("", [Setting::PuzzleField], " names a field with the puzzle")
            }
            Self::Unclear(message) | Self::Puzzle(message) => (**message).clone(),
            _ => plain,
        }
    }

    /// For cells that could be read in several ways, of which any of these `settings` picks one.
    pub(crate) fn unclear(why: &str, settings: impl Into<Vec<Setting>>) -> Self {
        Self::Unclear(Message::new(why).advising("say ", settings, "").into())
    }

    /// For a text that is something else. It quotes only the start of a long one.
    pub(crate) fn quoting(text: &[u8]) -> Self {
        const QUOTED: usize = 40;
        let text = String::from_utf8_lossy(text);
        match (text.trim(), text.trim().char_indices().nth(QUOTED)) {
            ("", _) => Self::Empty,
            (text, None) => Self::NotABoard(format!("{text:?}")),
            (text, Some((end, _))) => {
                Self::NotABoard(format!("{:?}", text[..end].to_owned() + "…"))
            }
        }
    }

    /// For so many cells, where a board has this side.
    pub fn cell_count(found: usize, size: usize) -> Self {
        let expected = size * size;
        Self::CellCount { found, expected }
    }

    pub(crate) fn rounded(text: &[u8]) -> Self {
        Self::Rounded(String::from_utf8_lossy(text).into())
    }
}
