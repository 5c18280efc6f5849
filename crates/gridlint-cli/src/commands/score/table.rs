//! The groups, as a table with a bar each.

use std::fmt::Write as _;
use std::{io, slice};

use gridlint::{AnswerVerdict, Label, ScoreSummary};
use gridlint_run::Count;
use unicode_width::UnicodeWidthStr;

use super::chart::interval;
use crate::terminal::{Escaped, GOOD, STRONG, bar, percent, write_styled};

const BAR_WIDTH: usize = 20;
/// A longer value keeps its end, where the names of files and models differ.
const LONGEST_VALUE: usize = 40;
/// The bytes that are printed at a time.
const BLOCK: usize = 64 << 10;

/// The rows are made twice, since there may be too many to hold.
pub fn print(fields: &[String], summary: &ScoreSummary) -> io::Result<()> {
    if fields.is_empty() {
        return Ok(());
    }
    let groups = summary.groups();
    // A group that is only the puzzles with no answer must not hide the others' pass@k.
    let sampled = groups.values().filter(|group| group.has_samples());
    let k = sampled
        .filter_map(|group| group.samples().passes().pop())
        .map(|(k, _)| k)
        .min();
    let mut heading = Vec::from_iter(fields.iter().map(|name| shown(name)));
    heading.extend(["solved", "answers", "rate", "95% interval"].map(String::from));
    heading.extend(
        k.into_iter()
            .flat_map(|k| ["puzzles".into(), format!("pass@{k}")]),
    );
    heading.extend(summary.games().map(|_| "flawless".into()));
    heading.extend(summary.mean_reward().map(|_| "reward".into()));
    let row = |(value, group): (&Label, &ScoreSummary)| {
        let samples = group.samples();
        let share = group.rate(AnswerVerdict::Solved).value().unwrap_or(0.0);
        let counts = [group.count(AnswerVerdict::Solved), group.answers()];
        let values = match value {
            Label::List(values) => values,
            value => slice::from_ref(value),
        };
        let mut cells = Vec::from_iter(values.iter().map(|value| shown(&value.to_string())));
        cells.extend(counts.map(|count| Count(count).to_string()));
        cells.extend([percent(share), interval(group)]);
        let passes = |k| {
            [
                Count(samples.puzzles()).to_string(),
                samples.pass_at(k).map_or("-".into(), percent),
            ]
        };
        cells.extend(k.into_iter().flat_map(passes));
        let flawless = group
            .games()
            .map_or("-".into(), |games| Count(games.flawless).to_string());
        cells.extend(summary.games().map(|_| flawless));
        cells.extend(group.mean_reward().map(|mean| format!("{mean:.3}")));
        (cells, Some(share))
    };
    let rows = || {
        [(heading.clone(), None)]
            .into_iter()
            .chain(groups.iter().map(row))
    };
    let mut widths = vec![0; heading.len()];
    for (cells, _) in rows() {
        widths
            .iter_mut()
            .zip(cells)
            .for_each(|(width, cell)| *width = cell.width().max(*width));
    }
    let mut text = String::from("\n");
    for (cells, share) in rows() {
        let padded =
            |(column, (cell, &width)): (usize, (&String, &usize))| match column < fields.len() {
                true => format!("{cell}{}", " ".repeat(width - cell.width())),
                false => format!("{cell:>width$}"),
            };
        let line = Vec::from_iter(cells.iter().zip(&widths).enumerate().map(padded)).join("  ");
        let _ = match share {
            None => writeln!(text, "{STRONG}{line}{STRONG:#}"),
            Some(0.0) => writeln!(text, "{line}"),
            Some(share) => writeln!(text, "{line}  {GOOD}{}{GOOD:#}", bar(share, BAR_WIDTH)),
        };
        if text.len() >= BLOCK {
            write_styled(&std::mem::take(&mut text))?;
        }
    }
    write_styled(&text)
}

/// A value as it is safe and short enough to print.
pub fn shown(value: &str) -> String {
    match value.char_indices().nth_back(LONGEST_VALUE - 1) {
        Some((start @ 1.., _)) => format!("…{}", Escaped(&value[start..])),
        _ => Escaped(value).to_string(),
    }
}
