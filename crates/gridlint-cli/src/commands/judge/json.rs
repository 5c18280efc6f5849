//! One object for each solution.

use std::io::{self, Write};
use std::time::Duration;

use gridlint::Board;
use gridlint_lab::judge::{Diagnosis, Error, Report, Solution};
use serde::Serialize;

use super::verdict::Verdict;

#[derive(Default, Serialize)]
struct Record<'a> {
    solution: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    language: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    function: Option<&'a str>,
    verdict: &'a str,
    boards: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagnosis: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "str::is_empty")]
    output: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a str>,
}

impl<'a> Record<'a> {
    fn new(solution: &'a Solution, verdict: &'a str) -> Self {
        Self {
            solution: solution.name(),
            language: solution.language(),
            verdict,
            ..Self::default()
        }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", serde_json::to_string(self)?)
    }
}

pub fn write(
    out: &mut impl Write,
    solution: &Solution,
    report: &Report,
    timeout: Duration,
) -> io::Result<()> {
    let mut record = Record::new(solution, "accepted");
    record.function = report.entry.as_ref().map(|entry| entry.path.as_str());
    record.boards = report.boards();
    if let Some(failure) = &report.failure {
        let verdict = Verdict::of(failure, timeout);
        record.verdict = verdict.class;
        record.reason = Some(verdict.reason);
        record.message = Some(verdict.message);
        record.diagnosis = failure.diagnosis.as_ref().map(Diagnosis::description);
        record.line = failure.line.as_ref().map(|(number, _)| *number);
        record.output = &failure.output;
        record.note = failure.note.as_deref();
        if let Some(evidence) = &failure.evidence {
            record.board = Some(evidence.board.to_string());
            record.expected = Some(evidence.expected);
            record.after = evidence.after.as_ref().map(Board::to_string);
        }
    }
    record.write(out)
}

/// The `reason` for an error that is this machine's fault.
pub fn lack(error: &Error) -> Option<&'static str> {
    match error {
        Error::MissingToolchain { .. } => Some("missing_toolchain"),
        Error::OldToolchain { .. } => Some("old_toolchain"),
        Error::MissingLibrary { .. } => Some("missing_library"),
        _ => None,
    }
}

pub fn write_missing(out: &mut impl Write, solution: &Solution, error: &Error) -> io::Result<()> {
    let mut record = Record::new(solution, "missing_toolchain");
    record.reason = lack(error);
    record.message = Some(error.to_string());
    record.write(out)
}
