//! A verdict and its evidence, for people.

use std::io::{self, Write};
use std::time::Duration;

use gridlint::Board;
use gridlint_lab::judge::{Evidence, Failure, Report, Solution};
use gridlint_run::Count;

use super::verdict::Verdict;
use crate::draw::{Drawing, describe};
use crate::terminal::{BAD, Escaped, FAINT, GOOD, STRONG};

pub fn write(
    out: &mut impl Write,
    solution: &Solution,
    report: &Report,
    timeout: Duration,
) -> io::Result<()> {
    let name = Escaped(solution.name());
    let Some(failure) = &report.failure else {
        let [all, fixed, targeted, random] = [
            report.boards(),
            report.fixed.passed,
            report.targeted.passed,
            report.random.passed,
        ]
        .map(|count| Count(count as u64));
        let parts = format!("{fixed} fixed, {targeted} targeted, {random} random");
        writeln!(
            out,
            "{GOOD}accepted:{GOOD:#} {name} is right on all {all} boards ({parts})"
        )?;
        return write_entry(out, report);
    };
    let verdict = Verdict::of(failure, timeout);
    let label = verdict.reason.replace('_', " ");
    writeln!(
        out,
        "{BAD}{label}:{BAD:#} {name} {}",
        Escaped(verdict.message)
    )?;
    if let Some((number, text)) = &failure.line {
        writeln!(out, "  --> {name}:{number}: {}", Escaped(text))?;
    }
    if let Some(evidence) = &failure.evidence {
        write_evidence(out, evidence)?;
    }
    write_entry(out, report)?;
    write_clues(out, failure)
}

/// Says which function was judged, unless that goes without saying.
fn write_entry(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let Some(entry) = report.entry.as_ref().filter(|entry| !entry.is_obvious) else {
        return Ok(());
    };
    let given = entry.argument.map(|argument| format!(", given {argument}"));
    let text = format!("{}{}", Escaped(&entry.path), given.unwrap_or_default());
    write_field(out, "function", &text)
}

fn write_evidence(out: &mut impl Write, evidence: &Evidence) -> io::Result<()> {
    let Evidence {
        board, expected, ..
    } = evidence;
    write!(out, "{}", Drawing::of_conflicts(board))?;
    let why = match expected {
        true => "no digit appears twice in a row, column or box".to_owned(),
        false => describe(&board.conflicts()),
    };
    write_field(out, "expected", &format!("{expected}, because {why}"))?;
    if evidence.minimal && board.filled().next().is_some() {
        write_field(
            out,
            "minimal",
            "without any one of these digits, it does not fail in this way",
        )?;
    }
    if let Some(earlier) = &evidence.after {
        write_field(out, "fails only after", &for_leetcode(earlier))?;
    }
    write_field(out, "for LeetCode", &for_leetcode(board))
}

fn write_clues(out: &mut impl Write, failure: &Failure) -> io::Result<()> {
    if !failure.output.is_empty() {
        writeln!(out, "{STRONG}output:{STRONG:#}")?;
    }
    for line in failure.output.lines() {
        let line = format!(" {}", Escaped(line.replace('\t', "    ")));
        writeln!(out, "  {FAINT}│{FAINT:#}{}", line.trim_end())?;
    }
    // The note may explain the diagnosis away, so it comes first.
    if let Some(note) = &failure.note {
        write_field(out, "note", note)?;
    }
    match &failure.diagnosis {
        Some(diagnosis) => {
            write_field(out, "diagnosis", &format!("it {}", diagnosis.description()))
        }
        None => Ok(()),
    }
}

fn write_field(out: &mut impl Write, label: &str, text: &str) -> io::Result<()> {
    writeln!(out, "{STRONG}{label}:{STRONG:#} {text}")
}

/// The board as LeetCode's test case box takes it.
fn for_leetcode(board: &Board) -> String {
    let cells: Vec<String> = board
        .to_string()
        .chars()
        .map(|cell| format!("\"{cell}\""))
        .collect();
    let rows: Vec<String> = cells
        .chunks(9)
        .map(|row| format!("[{}]", row.join(",")))
        .collect();
    format!("[{}]", rows.join(","))
}
