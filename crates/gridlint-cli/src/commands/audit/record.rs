//! Output for programs: a line a finding, or one of totals.

use gridlint::audit::Summary;
use gridlint::{Cell, Conflict, Finding, Violation};
use serde::Serialize;

use super::flagged::{Evidence, Flagged};
use crate::explain;
use crate::json::{self, Placed};
use crate::rule_log::RuleLog;

#[derive(Serialize)]
struct Record<'a> {
    kind: &'static str,
    #[serde(flatten)]
    detail: Detail<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Detail<'a> {
    Alone(Finding),
    Solution {
        board: String,
        solution: Placed<'a, Other>,
        verdict: &'static str,
        conflicts: &'a [Conflict],
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        violations: &'a [Violation],
        changed_cells: Vec<String>,
    },
    Twin {
        board: String,
        same_as: Placed<'a, Other>,
    },
}

#[derive(Serialize)]
struct Other {
    board: String,
}

pub fn write(out: &mut Vec<u8>, found: &Flagged<'_>) {
    let detail = match &found.evidence {
        Evidence::Alone(finding) => Detail::Alone(explain::advised((*finding).clone())),
        Evidence::Solution {
            finding,
            solution,
            place,
            ..
        } => Detail::Solution {
            board: finding.puzzle.to_string(),
            solution: place.before(Other {
                board: solution.to_string(),
            }),
            verdict: finding.score.verdict.name(),
            conflicts: &finding.conflicts,
            violations: &finding.violations,
            changed_cells: finding.changed_cells.iter().map(Cell::to_string).collect(),
        },
        Evidence::Twin {
            puzzle,
            twin,
            place,
        } => Detail::Twin {
            board: puzzle.to_string(),
            same_as: place.before(Other {
                board: twin.to_string(),
            }),
        },
    };
    let kind = found.kind.name();
    json::write_line(out, &found.place.before(Record { kind, detail }));
}

pub fn totals(
    summary: &Summary,
    skipped_lines: u64,
    skipped_files: u64,
    rules: &RuleLog,
) -> Vec<u8> {
    #[derive(Serialize)]
    struct Totals<'a> {
        #[serde(flatten)]
        summary: &'a Summary,
        skipped_lines: u64,
        skipped_files: u64,
    }
    let mut out = Vec::new();
    json::write_line(
        &mut out,
        &rules.after(Totals {
            summary,
            skipped_lines,
            skipped_files,
        }),
    );
    out
}
