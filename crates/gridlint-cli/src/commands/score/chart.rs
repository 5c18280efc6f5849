//! The totals, for people.

use std::fmt::Write as _;

use anstyle::Style;
use gridlint::{AnswerVerdict, ScoreSummary, StoredSummary};
use gridlint_run::{Count, counted};

use crate::terminal::{BAD, GOOD, STRONG, bar, percent};

const BAR_WIDTH: usize = 30;

pub fn count(summary: &ScoreSummary) -> String {
    let solved = Count(summary.count(AnswerVerdict::Solved));
    format!("{solved} of {} solved", Count(summary.answers()))
}

pub fn interval(summary: &ScoreSummary) -> String {
    let (low, high) = summary.samples().interval().unwrap_or((0.0, 1.0));
    format!("{} to {}", percent(low), percent(high))
}

pub fn verdicts(summary: &ScoreSummary) -> String {
    let share = |verdict| summary.rate(verdict).value().unwrap_or(0.0);
    let mut text = format!(
        "{STRONG}{}: {}{STRONG:#} (95% interval {})\n",
        count(summary),
        percent(share(AnswerVerdict::Solved)),
        interval(summary),
    );
    if summary.has_samples() {
        let samples = summary.samples();
        let passes = samples
            .passes()
            .into_iter()
            .map(|(k, share)| format!("pass@{k} {}", percent(share)));

        let _ = writeln!(
            text,
            "{}: {}",
            counted(samples.puzzles(), "puzzle"),
            Vec::from_iter(passes).join(", ")
        );
    }
    text.push('\n');
    for verdict in AnswerVerdict::ALL.into_iter().rev() {
        let style = if verdict == AnswerVerdict::Solved {
            GOOD
        } else {
            BAD
        };
        text += &row(
            verdict.name(),
            summary.count(verdict),
            summary.answers(),
            style,
        );
    }
    if let failed @ 1.. = summary.failed() {
        let _ = writeln!(
            text,
            "of the unreadable, {} failed as requests",
            Count(failed)
        );
    }
    if let echoes @ 1.. = summary.echoes() {
        let _ = writeln!(
            text,
            "of the incomplete, {} only gave the puzzle again",
            Count(echoes)
        );
    }
    text
}

/// A line for a verdict that so many have, out of `all`.
pub fn row(name: &str, count: u64, all: u64, style: Style) -> String {
    let (share, width) = (
        count as f64 / all.max(1) as f64,
        Count(all).to_string().len(),
    );
    let figures = format!("{name:<14}{:>width$} {:>7}", Count(count), percent(share));
    match count {
        0 => figures + "\n",
        _ => format!("{figures}  {style}{}{style:#}\n", bar(share, BAR_WIDTH)),
    }
}

pub fn against_stored(stored: &StoredSummary) -> String {
    let mut text = "\nAgainst the stored solutions:\n".to_owned();
    for (name, count) in [
        ("exact matches", stored.exact_matches),
        ("solved, but different", stored.solved_but_different),
        ("wrong stored solutions", stored.wrong_solutions),
    ] {
        let _ = writeln!(text, "{name:<25}{}", Count(count));
    }
    let accuracy = stored
        .blank_accuracy()
        .value()
        .map_or("none".to_owned(), percent);
    let (matching, blanks) = (Count(stored.matching_blanks), Count(stored.blanks));
    text + &format!(
        "{:<25}{accuracy} ({matching} of {blanks})\n",
        "accuracy on blank cells"
    )
}
