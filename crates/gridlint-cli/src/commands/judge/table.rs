//! The built-in solutions, side by side.

use std::io::{self, Write};
use std::time::Duration;

use gridlint_lab::judge::{Error, Report, Solution, Tally};
use gridlint_run::Count;

use super::human;
use crate::terminal::{BAD, Escaped, GOOD, STRONG, WARNING};

pub fn write_header(out: &mut impl Write) -> io::Result<()> {
    let names = names("language", "solution");
    let figures = figures(["toolchain", "fixed", "targeted", "random", "a board"]);
    writeln!(out, "{STRONG}{names}{figures}  verdict{STRONG:#}")
}

pub fn write_row(
    out: &mut impl Write,
    solution: &Solution,
    version: Option<String>,
    report: &Report,
    timeout: Duration,
) -> io::Result<()> {
    let score = |tally: Tally| {
        format!(
            "{}/{}",
            Count(tally.passed as u64),
            Count(tally.total as u64)
        )
    };
    let time = (report.time_per_board).map(|time| format!("{:.2} µs", time.as_secs_f64() * 1e6));
    let figures = figures([
        version.as_deref().unwrap_or("-"),
        &score(report.fixed),
        &score(report.targeted),
        &score(report.random),
        time.as_deref().unwrap_or("-"),
    ]);
    write!(out, "{}{figures}  ", names_of(solution))?;
    if report.failure.is_none() {
        return writeln!(out, "{GOOD}accepted{GOOD:#}");
    }
    writeln!(out, "{BAD}rejected{BAD:#}")?;
    human::write(out, solution, report, timeout)
}

pub fn write_missing(out: &mut impl Write, solution: &Solution, error: &Error) -> io::Result<()> {
    let error = Escaped(error);
    writeln!(out, "{}{WARNING}{error}{WARNING:#}", names_of(solution))
}

fn names_of(solution: &Solution) -> String {
    names(solution.language().unwrap_or_default(), solution.name())
}

fn names(language: &str, file: &str) -> String {
    format!("{language:<12}{file:<14}")
}

fn figures([version, fixed, targeted, random, time]: [&str; 5]) -> String {
    format!("{version:<9} {fixed:>6} {targeted:>14} {random:>14} {time:>10}")
}
