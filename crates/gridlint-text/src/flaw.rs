use std::fmt;

use gridlint::phrase::{Phrase, quoted, verbatim};
use gridlint::{Cell, phrase};

use crate::{Message, Setting};

/// Why a record that is meant as a board cannot be read as one. Its [message](Self::message) adds what would mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "its phrase says it")]
pub enum Flaw {
    CellCount {
        found: usize,
        expected: usize,
    },
    OtherSize {
        size: usize,
        expected: usize,
    },
    RowCount {
        found: usize,
        expected: usize,
    },
    RowLength {
        row: usize,
        found: usize,
        expected: usize,
    },
    Uneven,
    Symbol {
        cell: Cell,
        found: String,
        size: usize,
    },
    Value {
        cell: Cell,
        found: i128,
        size: usize,
        offset: i64,
    },
    Rounded(String),
    LostZeros {
        found: usize,
        expected: usize,
    },
    LostDigits,
    CellObjects,
    LateRule(String),
    Empty,
    Missing,
    NoBoard,
    NotABoard(Phrase),
    Unanswered,
    NoMessage,
    OnlyStates,
    OnlyReasoning,
    CutOff,
    Failed,
    UnknownReply,
    TooLong,
    Several,
    OneHot,
    OtherLink(OtherLink),
    NoPuzzle,
    PuzzleRefused,
    SiteLink,
    Unclear(Box<Message>),
    Puzzle(Box<Message>),
    Syntax(Phrase),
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
    pub fn what(self) -> Phrase {
        match self {
            Self::Short => phrase!("a short link, or another that holds no puzzle's data"),
            Self::Penpa => phrase!("a Penpa link, which holds a drawing and no rules"),
        }
    }

    /// What to do about it.
    pub fn advice(self) -> Phrase {
        match self {
            Self::Short => {
                phrase!("gridlint never goes online, so export a long link from the editor")
            }
            Self::Penpa => {
                phrase!("set the puzzle in SudokuMaker or f-puzzles, and give that link")
            }
        }
    }
}

impl From<gridlint::Error> for Flaw {
    fn from(error: gridlint::Error) -> Self {
        Self::Syntax(Phrase::from(&error))
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(f)
    }
}

impl std::error::Error for Flaw {}

fn cells(count: usize) -> Phrase {
    match count {
        1 => phrase!("1 cell"),
        _ => phrase!("{count} cells", count),
    }
}

impl Flaw {
    fn phrase(&self) -> Phrase {
        match *self {
            Self::CellCount { found, expected } => phrase!(
                "{found}, where a board has {expected}",
                found = cells(found),
                expected
            ),
            Self::OtherSize { size, expected } => phrase!(
                "{found} cells, where the other boards have {expected}",
                found = size * size,
                expected
            ),
            Self::RowCount { found: 1, expected } => {
                phrase!("1 row, where a board has {expected}", expected)
            }
            Self::RowCount { found, expected } => phrase!(
                "{found} rows, where a board has {expected}",
                found,
                expected
            ),
            Self::RowLength {
                row,
                found,
                expected,
            } => phrase!(
                "row {row} has {found}, where a row has {expected}",
                row,
                found = cells(found),
                expected
            ),
            Self::Uneven => phrase!("the cells are in groups that do not line up with the rows"),
            Self::Symbol {
                cell,
                ref found,
                size,
            } => phrase!(
                "{cell} holds {found}, which is no digit or blank of a {size}×{size} board",
                cell,
                found = quoted(found),
                size
            ),
            Self::Value {
                cell,
                found,
                size,
                offset,
            } => phrase!(
                "{cell} holds {found}, where a cell is {blank} for a blank or {least} to {most}",
                cell,
                found,
                blank = offset,
                least = i128::from(offset) + 1,
                most = i128::from(offset) + size as i128
            ),
            Self::Rounded(ref text) => phrase!(
                "{text} is a board that was rounded as a number, as a spreadsheet does; export it as text",
                text = verbatim(text)
            ),
            Self::LostZeros { found, expected } => phrase!(
                "{found} digits, where a board has {expected}; a spreadsheet drops leading zeros, so export the column as text",
                found,
                expected
            ),
            Self::LostDigits => phrase!(
                "all its cells after the first 15 digits are 0, as a spreadsheet leaves a number; export the column as text"
            ),
            Self::CellObjects => phrase!(
                "its cells are objects that hold more than a digit each, or share a place; write each cell as its digit"
            ),
            Self::LateRule(ref name) => phrase!(
                "{name} may hold a rule, but the start of the file had none, so its boards were judged without; put it first or in the record of its board",
                name = quoted(name)
            ),
            Self::Empty => phrase!("nothing, where a board should be"),
            Self::Missing => phrase!("the record has no such field"),
            Self::NoBoard => phrase!("no board, where there should be one"),
            Self::NotABoard(ref what) => phrase!("{what} is not a board", what),
            Self::Unanswered => phrase!("no answer has the id of this puzzle"),
            Self::NoMessage => phrase!("the chat has no such message"),
            Self::OnlyStates => {
                phrase!("the chat's first board already has the model's move in it")
            }
            Self::OnlyReasoning => phrase!("no board outside the reasoning"),
            Self::CutOff => phrase!("the reply begins another grid, and breaks off"),
            Self::Failed => phrase!("the request failed"),
            Self::UnknownReply => phrase!("it is not clear where this record has its answer"),
            Self::TooLong => phrase!("a text of more than 16 MiB is not a board"),
            Self::Several => phrase!("several boards in a record that should have one"),
            Self::OneHot => phrase!(
                "a one-hot board, whose axes could be read in two ways; take the argmax first"
            ),
            Self::OtherLink(link) => phrase!(
                "it is {what}; {advice}",
                what = link.what(),
                advice = link.advice()
            ),
            Self::NoPuzzle => phrase!(
                "it is no puzzle of f-puzzles, SudokuMaker, SudokuPad or ISS, nor a link to one"
            ),
            Self::PuzzleRefused => {
                phrase!("only gridlint/full reads links, and puzzles with rules of their own")
            }
            Self::SiteLink => {
                phrase!("it is a link to gridlint's site, with rules that only the site reads")
            }
            Self::Unclear(ref message) | Self::Puzzle(ref message) => {
                message.phrase(|_| None).unwrap_or_default()
            }
            Self::Syntax(ref phrase) => phrase.clone(),
        }
    }

    /// What to tell a user.
    pub fn message(&self) -> Message {
        let plain = Message::from(self.phrase());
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
    pub(crate) fn unclear(why: Phrase, settings: impl Into<Vec<Setting>>) -> Self {
        Self::Unclear(Message::from(why).advising("say ", settings, "").into())
    }

    /// For a text that is something else. It quotes only the start of a long one.
    pub(crate) fn quoting(text: &[u8]) -> Self {
        const QUOTED: usize = 40;
        // A reply may be long, and only its start is shown.
        let text = text.trim_ascii();
        let text = String::from_utf8_lossy(&text[..text.len().min(8 * QUOTED)]);
        match (text.trim(), text.trim().char_indices().nth(QUOTED)) {
            ("", _) => Self::Empty,
            (text, None) => Self::NotABoard(quoted(text)),
            (text, Some((end, _))) => Self::NotABoard(quoted(text[..end].to_owned() + "…")),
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
