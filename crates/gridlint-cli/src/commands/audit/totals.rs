//! The totals, for people.

use std::fmt::Write as _;

use gridlint::audit::{Kind, Summary};
use gridlint_run::{Count, caveat, counted};

use super::args::{Args, is_trouble};
use crate::terminal::{BAD, FAINT, GOOD, STRONG, WARNING, percent};

pub fn label(kind: Kind) -> String {
    kind.name().replace('_', " ")
}

/// A line for each kind, and for solution grids.
pub fn table(summary: &Summary, args: &Args) -> String {
    let mut text = format!("{STRONG}{}{STRONG:#}", counted(summary.puzzles, "puzzle"));
    if summary.solutions > 0 {
        text += &format!(", with {}", counted(summary.solutions, "stored solution"));
    }
    let has_other = !args.against.is_empty();
    if has_other {
        text += &format!(", against {}", counted(summary.against, "other"));
    }
    text += "\n\n";
    let width = Count(summary.puzzles).to_string().len();
    let mut row = |name: &str, count: Option<u64>, remark: String| {
        let count = count.map_or("-".to_owned(), |count| Count(count).to_string());
        let _ = writeln!(
            text,
            "{}",
            format!("{name:<17} {count:>width$}  {remark}").trim_end()
        );
    };
    let faint = |remark| format!("{FAINT}{remark}{FAINT:#}");
    let share = |count: u64| {
        format!(
            "{:>6}",
            percent(count as f64 / summary.puzzles.max(1) as f64)
        )
    };
    for &kind in Kind::ALL {
        let (count, remark) = match (kind, summary.count(kind)) {
            (_, Some(0)) if is_trouble(kind) => continue,
            (Kind::Leak | Kind::EquivalentLeak | Kind::SolutionLeak, _) if !has_other => continue,
            (Kind::WrongSolution, _) if summary.solutions == 0 => (None, faint("none to check")),
            (_, None) => (None, faint("not looked for")),
            (_, Some(0)) => (Some(0), String::new()),
            // Solutions and the other set count too, so it is no share of the puzzles.
            (Kind::Malformed, count) => (count, String::new()),
            (_, Some(count)) if args.allow.contains(&kind) => (
                Some(count),
                format!("{}  {}", share(count), faint("allowed")),
            ),
            (_, Some(count)) => (Some(count), format!("{BAD}{}{BAD:#}", share(count))),
        };
        row(&label(kind), count, remark);
    }
    if let Some(grids) = summary.distinct_grids() {
        row("distinct grids", Some(grids), String::new());
    }
    if let Some(shared) = summary.shared_grids().filter(|_| has_other) {
        row(
            "shared grids",
            Some(shared),
            if shared > 0 {
                share(shared)
            } else {
                String::new()
            },
        );
    }
    if let Some(caveat) = caveat(summary) {
        let _ = writeln!(text, "\n{WARNING}warning:{WARNING:#} {caveat}");
    }
    text + "\n"
}

/// What the exit status says, in words.
pub fn verdict(summary: &Summary, args: &Args, unread_inputs: u64) -> String {
    let found = Kind::ALL
        .iter()
        .filter(|&&kind| summary.count(kind) > Some(0));
    let (allowed, faults): (Vec<Kind>, Vec<Kind>) =
        found.partition(|kind| args.allow.contains(kind));
    let mut faults = Vec::from_iter(faults.into_iter().map(label));
    if unread_inputs > 0 {
        faults.push(format!(
            "{} not audited in full",
            counted(unread_inputs, "input")
        ));
    }
    match (&faults[..], &allowed[..]) {
        ([], []) => format!("{GOOD}passed:{GOOD:#} nothing was found"),
        ([], _) => format!("{GOOD}passed:{GOOD:#} nothing was found but what is allowed"),
        _ => format!("{BAD}failed:{BAD:#} {}", faults.join(", ")),
    }
}
