use std::io;

use crate::Format;

/// Why some or all of an input was not read.
#[derive(Debug, thiserror::Error)]
#[error("{file}{}: {cause}", line.map_or(String::new(), |line| format!(":{line}")))]
pub struct Problem {
    /// The input's name.
    pub file: String,
    /// Where the reading stopped, in a text file.
    pub line: Option<u64>,
    /// What happened.
    pub cause: Cause,
}

impl Problem {
    /// Whether it is only worth a note: no board went unread.
    pub fn is_harmless(&self) -> bool {
        matches!(self.cause, Cause::PassedOver(_))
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
    #[error("no such file; check the name, or give a whole board")]
    NotFound,
    #[error("it is a directory; name the files in it")]
    Directory,
    #[error("it is empty, so there is no board to check")]
    Empty,
    #[error("no board found{}", if .0.is_empty() { "; --format and --symbols say how to read it" } else { .0 })]
    NoBoards(String),
    #[error("passed over: {0}")]
    PassedOver(Box<Cause>),
    #[error("it is {what}; {advice}")]
    Refused {
        what: &'static str,
        advice: &'static str,
    },
    #[error("{0}; nothing past this point was read")]
    Damaged(String),
    #[error("the {0} is truncated: it ends in the middle of a value")]
    Truncated(&'static str),
    #[error("a record is longer than the limit of 16 MiB; nothing past this point was read")]
    TooLong,
    #[error("the nesting is deeper than the limit of {0} levels; nothing past this point was read")]
    TooDeep(usize),
    #[error("it cannot be read as {}", .0.name())]
    NotInFormat(Format),
    #[error("no field {wanted:?} holds boards{}", among(fields))]
    NoSuchField { wanted: String, fields: Vec<String> },
    #[error("several fields hold boards ({}); name the one to read", .0.join(", "))]
    SeveralFields(Vec<String>),
    #[error("{0}")]
    Ambiguous(String),
    #[error("--keep works on line, CSV and JSON Lines files, and this is {0}")]
    NotFilterable(&'static str),
    #[error(transparent)]
    Rules(#[from] gridlint::Error),
}

fn among(fields: &[String]) -> String {
    match fields {
        [] => "; the file has no fields".to_owned(),
        _ => format!(
            "; the fields are {}",
            fields[..fields.len().min(20)].join(", ")
        ),
    }
}

/// A [`Problem`] that does not know its file yet.
#[derive(Debug)]
pub(crate) struct Stop {
    pub line: Option<u64>,
    pub cause: Cause,
}

impl Cause {
    pub(crate) fn at(self, line: u64) -> Stop {
        let line = Some(line);
        Stop { line, cause: self }
    }
}

impl<C: Into<Cause>> From<C> for Stop {
    fn from(cause: C) -> Self {
        let cause = cause.into();
        Self { line: None, cause }
    }
}
