use std::{fmt, io};

use gridlint_text::{Message, Setting};

use crate::options::Use;

/// Why some or all of an input was not read.
#[derive(Debug, thiserror::Error)]
pub struct Problem {
    /// The input's name.
    pub file: String,
    /// Where the reading stopped, in a text file.
    pub line: Option<u64>,
    /// What happened.
    pub cause: Cause,
    pub(crate) is_excused: bool,
}

impl Problem {
    /// Whether it is only worth a note: no board went unread.
    pub fn is_harmless(&self) -> bool {
        self.is_excused
    }

    /// What to tell a user.
    pub fn message(&self) -> Message {
        let message = self.cause.message();
        let message = if self.is_excused {
            message.at("passed over")
        } else {
            message
        };
        match self.line {
            Some(line) => message.at(format_args!("{}:{line}", self.file)),
            None => message.at(&self.file),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

/// What stopped the reading.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum Cause {
    #[error("{0}; nothing past this point was read")]
    Io(#[from] io::Error),
    #[error("cannot open it: {0}")]
    Open(io::Error),
    #[error("cannot unpack it: {0}")]
    Unpackable(String),
    #[error("no such file; check the name, or give a whole board")]
    NotFound,
    #[error("it is hidden, or no plain file; name it to have it read")]
    Hidden,
    #[error("it is empty, so there is no board to check")]
    Empty,
    #[error("no board found{0}")]
    NoBoards(String),
    /// With the array's name, if it is in an `.npz`.
    #[error("it holds masks or other numbers that are no boards")]
    SideData(Option<String>),
    /// The same, for an array with a value for each digit of each cell.
    #[error("it holds one-hot arrays or logits; save the digit of each cell, as argmax gives it")]
    OneHot(Option<String>),
    #[error("it is {what}; {advice}")]
    Refused {
        what: &'static str,
        advice: &'static str,
        could_hold_boards: bool,
    },
    #[error("{0}; nothing past this point was read")]
    Damaged(String),
    #[error("the {0} is truncated: it ends in the middle of a value")]
    Truncated(&'static str),
    #[error("a record is longer than the limit of 16 MiB; nothing past this point was read")]
    TooLong,
    #[error(
        "a puzzle has more than the limit of {0} JSON values; nothing past this point was read"
    )]
    PuzzleTooLarge(usize),
    #[error("the nesting is deeper than the limit of {0} levels; nothing past this point was read")]
    TooDeep(usize),
    #[error("it cannot be read as {0}")]
    NotInFormat(String),
    #[error("no field {wanted:?} holds boards{}", among(fields))]
    NoSuchField {
        wanted: String,
        fields: Vec<String>,
        has_boards: bool,
    },
    #[error("{0}")]
    Doubt(Doubt),
    #[error(
        "{0:?} may hold a rule that is not checked, and the other arrays are judged without it"
    )]
    RuleArray(String),
    #[error("{0}")]
    Ambiguous(Message),
    #[error(
        "{number} is no count of the {entries} boards that follow, and too short for a board; if it is a title, put # before it"
    )]
    WrongCount { number: f64, entries: u64 },
    #[error(
        "what came later shows that the first answers were wrong, and nothing more was read; give the input all at once"
    )]
    AnsweredTooSoon,
    #[error("records cannot be kept from {0}")]
    NotFilterable(String),
    #[error("gridlint has a bug ({0}); nothing past this point was read")]
    Panic(String),
}

impl Cause {
    pub(crate) const WORKBOOK: Self = Self::refused(
        "a workbook or another office document",
        "save the sheet as CSV, with the boards formatted as text",
    );

    /// For a kind of file that may hold boards, and is not read.
    pub(crate) const fn refused(what: &'static str, advice: &'static str) -> Self {
        let could_hold_boards = true;
        Self::Refused {
            what,
            advice,
            could_hold_boards,
        }
    }

    /// What to tell a user, but for the place.
    pub fn message(&self) -> Message {
        let plain = Message::new(self);
        match self {
            Self::NoBoards(hint) if hint.is_empty() => plain.advising(
                "",
                [Setting::Format, Setting::Symbols(None)],
                " says how to read it",
            ),
            Self::SideData(_) => plain.advising(
                "name it alone, or with ",
                [Setting::Field],
                ", to have it checked",
            ),
            Self::OneHot(_) => {
                plain.advising("or load the array, and say ", [Setting::DigitAxis], "")
            }
            Self::Doubt(doubt) => {
                plain.advising("name the one to read with ", [doubt.about.setting()], "")
            }
            Self::RuleArray(name) => plain.advising(
                "if it holds none, say ",
                [Setting::IgnoreRule(vec![name.clone()])],
                "",
            ),
            Self::AnsweredTooSoon => plain.advising(
                "or else give ",
                [Setting::Box(None), Setting::Format, Setting::Field],
                "",
            ),
            Self::Ambiguous(message) => message.clone(),
            _ => plain,
        }
    }

    /// Whether it may come of a wrong guess about the file.
    pub fn is_doubtful(&self) -> bool {
        matches!(
            self,
            Self::NoBoards(_)
                | Self::NoSuchField { .. }
                | Self::Doubt(_)
                | Self::WrongCount { .. }
                | Self::AnsweredTooSoon
        )
    }

    pub(crate) fn at(self, line: u64) -> Stop {
        let line = Some(line);
        Stop { line, cause: self }
    }

    /// Whether a file with this problem is known to have no boards, or was not meant to be read.
    pub(crate) fn leaves_no_board_unread(&self) -> bool {
        match *self {
            Self::NoBoards(_)
            | Self::SideData(_)
            | Self::OneHot(_)
            | Self::Empty
            | Self::Hidden => true,
            Self::Refused {
                could_hold_boards: has_boards,
                ..
            }
            | Self::NoSuchField { has_boards, .. } => !has_boards,
            _ => false,
        }
    }
}

/// Why the field for some use cannot be told.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Doubt {
    /// The use.
    pub about: Use,
    /// The fields that may have it.
    pub fields: Vec<String>,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (about, fields) = (self.about.name(), self.fields.join(", "));
        write!(f, "it is not clear which field has the {about}s ({fields})")
    }
}

fn among(fields: &[String]) -> String {
    const SHOWN: usize = 20;
    match fields {
        [] => "; the file has no fields".to_owned(),
        _ => format!(
            "; the fields are {}",
            fields[..fields.len().min(SHOWN)].join(", ")
        ),
    }
}

/// A [`Problem`] that does not know its file yet.
#[derive(Debug)]
pub(crate) struct Stop {
    pub line: Option<u64>,
    pub cause: Cause,
}

impl Stop {
    pub fn of(self, file: &str) -> Problem {
        Problem {
            file: file.to_owned(),
            line: self.line,
            cause: self.cause,
            is_excused: false,
        }
    }
}

impl<C: Into<Cause>> From<C> for Stop {
    fn from(cause: C) -> Self {
        let cause = cause.into();
        Self { line: None, cause }
    }
}
