use std::{fmt, io};

use gridlint::phrase;
use gridlint::phrase::Conjunction::Comma;
use gridlint::phrase::{Phrase, quoted, verbatim};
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
#[derive(Debug)]
#[allow(missing_docs, reason = "its phrase says it")]
pub enum Cause {
    Io(io::Error),
    Open(io::Error),
    Unpackable(String),
    NotFound,
    Hidden,
    Empty,
    NoBoards(String),
    /// With the array's name, if it is in an `.npz`.
    SideData(Option<String>),
    /// The same, for an array with a value for each digit of each cell.
    OneHot(Option<String>),
    Refused {
        what: Phrase,
        advice: Phrase,
        could_hold_boards: bool,
    },
    Damaged(Phrase),
    Truncated(&'static str),
    TooLong,
    PuzzleTooLarge(usize),
    TooDeep(usize),
    NotInFormat(String),
    NoSuchField {
        wanted: String,
        fields: Vec<String>,
        has_boards: bool,
    },
    Doubt(Doubt),
    RuleArray(String),
    Ambiguous(Message),
    WrongCount {
        number: f64,
        entries: u64,
    },
    AnsweredTooSoon,
    NotFilterable(String),
    Panic(String),
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(f)
    }
}

impl std::error::Error for Cause {}

impl Cause {
    pub(crate) fn workbook() -> Self {
        Self::refused(
            phrase!("a workbook or another office document"),
            phrase!("save the sheet as CSV, with the boards formatted as text"),
        )
    }

    /// For a kind of file that may hold boards, and is not read.
    pub(crate) const fn refused(what: Phrase, advice: Phrase) -> Self {
        let could_hold_boards = true;
        Self::Refused {
            what,
            advice,
            could_hold_boards,
        }
    }

    pub(crate) fn phrase(&self) -> Phrase {
        let stopped = |why: Phrase| phrase!("{why}; nothing past this point was read", why);
        match *self {
            Self::Io(ref error) => stopped(verbatim(error)),
            Self::Open(ref error) => phrase!("cannot open it: {error}", error = verbatim(error)),
            Self::Unpackable(ref error) => {
                phrase!("cannot unpack it: {error}", error = verbatim(error))
            }
            Self::NotFound => phrase!("no such file; check the name, or give a whole board"),
            Self::Hidden => phrase!("it is hidden, or no plain file; name it to have it read"),
            Self::Empty => phrase!("it is empty, so there is no board to check"),
            Self::NoBoards(ref hint) => phrase!("no board found{hint}", hint = verbatim(hint)),
            Self::SideData(_) => phrase!("it holds masks or other numbers that are no boards"),
            Self::OneHot(_) => phrase!(
                "it holds one-hot arrays or logits; save the digit of each cell, as argmax gives it"
            ),
            Self::Refused {
                ref what,
                ref advice,
                ..
            } => phrase!("it is {what}; {advice}", what, advice),
            Self::Damaged(ref why) => stopped(why.clone()),
            Self::Truncated(format) => phrase!(
                "the {format} is truncated: it ends in the middle of a value",
                format = verbatim(format)
            ),
            Self::TooLong => stopped(phrase!("a record is longer than the limit of 16 MiB")),
            Self::PuzzleTooLarge(most) => stopped(phrase!(
                "a puzzle has more than the limit of {most} JSON values",
                most
            )),
            Self::TooDeep(most) => stopped(phrase!(
                "the nesting is deeper than the limit of {most} levels",
                most
            )),
            Self::NotInFormat(ref format) => {
                phrase!("it cannot be read as {format}", format = verbatim(format))
            }
            Self::NoSuchField {
                ref wanted,
                ref fields,
                ..
            } => {
                phrase!(
                    "no field {wanted} holds boards; {others}",
                    wanted = quoted(wanted),
                    others = among(fields)
                )
            }
            Self::Doubt(ref doubt) => doubt.phrase(),
            Self::RuleArray(ref name) => phrase!(
                "{name} may hold a rule that is not checked, and the other arrays are judged without it",
                name = quoted(name)
            ),
            Self::Ambiguous(ref message) => message.phrase(|_| None).unwrap_or_default(),
            Self::WrongCount { number, entries } => phrase!(
                "{number} is no count of the {entries} boards that follow, and too short for a board; if it is a title, put # before it",
                number = verbatim(number),
                entries
            ),
            Self::AnsweredTooSoon => phrase!(
                "what came later shows that the first answers were wrong, and nothing more was read; give the input all at once"
            ),
            Self::NotFilterable(ref source) => phrase!(
                "records cannot be kept from {source}",
                source = verbatim(source)
            ),
            Self::Panic(ref bug) => {
                stopped(phrase!("gridlint has a bug ({bug})", bug = verbatim(bug)))
            }
        }
    }

    /// What to tell a user, but for the place.
    pub fn message(&self) -> Message {
        let plain = Message::from(self.phrase());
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

impl Doubt {
    fn phrase(&self) -> Phrase {
        phrase!(
            "it is not clear which field has the {kind}s ({fields})",
            kind = verbatim(self.about.name()),
            fields = Comma.list(self.fields.iter().map(verbatim)),
        )
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(f)
    }
}

fn among(fields: &[String]) -> Phrase {
    const SHOWN: usize = 20;
    match fields {
        [] => phrase!("the file has no fields"),
        _ => phrase!(
            "the fields are {fields}",
            fields = Comma.list(fields.iter().take(SHOWN).map(verbatim))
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
