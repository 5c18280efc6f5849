//! Output for programs: a line a board.

use gridlint::Board;
use gridlint_lab::ConflictRecord;
use gridlint_read::{Batch, Entry, Origin};
use serde::Serialize;

use super::human::UNDECIDED;
use super::status::{Checker, Status, Totals};
use crate::json;

pub fn bools(statuses: &[Status]) -> Vec<u8> {
    // Each word is copied whole and then cut to its length, which needs no branch.
    const WORDS: [&[u8; 8]; 3] = [b"false\n  ", b"true\n   ", b"error\n  "];
    let (mut out, mut length) = (vec![0; 6 * statuses.len() + 2], 0);
    for &status in statuses {
        let is_valid = usize::from(status == Status::Valid);
        let is_error = usize::from(matches!(status, Status::Malformed | Status::Undecided));
        out[length..length + 8].copy_from_slice(WORDS[is_valid + 2 * is_error]);
        length += 6 - is_valid;
    }
    out.truncate(length);
    out
}

#[derive(Default, Serialize)]
struct Record<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<&'a str>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conflicts: Vec<ConflictRecord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    solutions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

pub fn objects(batch: &Batch<'_>, statuses: &[Status], checker: &Checker) -> Vec<u8> {
    let mut out = Vec::with_capacity(200 * statuses.len());
    for (entry, &status) in batch.entries().zip(statuses) {
        json::write_line(&mut out, &record(batch.origin(), entry, status, checker));
    }
    out
}

fn record<'a>(
    origin: &'a Origin,
    entry: Entry<'a>,
    status: Status,
    checker: &Checker,
) -> Record<'a> {
    let mut record = Record {
        file: &origin.name,
        line: (!origin.is_binary).then(|| entry.line()),
        row: origin.is_binary.then(|| entry.line()),
        field: entry.field(),
        status: status.name(),
        reason: status.reason(),
        ..Record::default()
    };
    let dotted = |cells: &[u8]| {
        cells
            .iter()
            .map(|&cell| if cell == b'0' { b'.' } else { cell })
            .collect()
    };
    record.board = entry
        .cells()
        .ok()
        .and_then(|cells| String::from_utf8(dotted(cells)).ok());
    if status == Status::Valid {
        return record;
    }
    match (entry.board(), status) {
        (Err(flaw), _) => record.message = Some(flaw.to_string()),
        (Ok(board), Status::Conflict) => {
            record.conflicts = board.conflicts().iter().map(Into::into).collect()
        }
        (Ok(board), Status::Ambiguous) => {
            record.solutions = checker
                .two_solutions(&board)
                .iter()
                .map(Board::to_string)
                .collect();
        }
        (Ok(board), Status::Unsolvable) => {
            record.message = board.dead_end().map(|why| why.to_string())
        }
        (Ok(_), Status::Undecided) => record.message = Some(UNDECIDED.to_owned()),
        (Ok(_), _) => {}
    }
    record
}

#[derive(Serialize)]
struct Summary {
    boards: u64,
    valid: u64,
    invalid: u64,
    malformed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    undecided: Option<u64>,
    skipped_lines: u64,
    kernel: &'static str,
}

pub fn summary(totals: &Totals, checker: &Checker) -> Vec<u8> {
    let summary = Summary {
        boards: totals.boards(),
        valid: totals.valid,
        invalid: totals.invalid,
        malformed: totals.malformed,
        undecided: checker.searches().then_some(totals.undecided),
        skipped_lines: totals.skipped_lines,
        kernel: checker.kernel.name(),
    };
    let mut out = Vec::new();
    json::write_line(&mut out, &summary);
    out
}
