//! The groups, as a table with a bar each.

use std::fmt::Write as _;
use std::io;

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
pub fn print(name: &str, summary: &ScoreSummary) -> io::Result<()> {
    let groups = summary.groups();
    // A group that is only the puzzles with no answer must not hide the others' pass@k.
    let sampled = groups.values().filter(|group| group.has_samples());
    let k = sampled
        .filter_map(|group| group.samples().passes().pop())
        .map(|(k, _)| k)
        .min();
    let mut heading = vec![
        shown(name),
        "solved".into(),
        "answers".into(),
        "rate".into(),
        "95% interval".into(),
    ];
    heading.extend(
        k.into_iter()
            .flat_map(|k| ["puzzles".into(), format!("pass@{k}")]),
    );
    let row = |(value, group): (&Label, &ScoreSummary)| {
        let samples = group.samples();
        let share = group.rate(AnswerVerdict::Solved).value().unwrap_or(0.0);
        let counts = [group.count(AnswerVerdict::Solved), group.answers()];
        let mut cells = vec![shown(&value.to_string())];
        cells.extend(counts.map(|count| Count(count).to_string()));
        cells.extend([percent(share), interval(group)]);
        let passes = |k| {
            [
                Count(samples.puzzles()).to_string(),
                samples.pass_at(k).map_or("-".into(), percent),
            ]
        };
        cells.extend(k.into_iter().flat_map(passes));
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
        let mut line = format!("{}{}", cells[0], " ".repeat(widths[0] - cells[0].width()));
        for (cell, width) in cells.iter().zip(&widths).skip(1) {
            let _ = write!(line, "  {cell:>width$}");
        }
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

fn shown(value: &str) -> String {
    match value.char_indices().nth_back(LONGEST_VALUE - 1) {
        Some((start @ 1.., _)) => format!("…{}", Escaped(&value[start..])),
        _ => Escaped(value).to_string(),
    }
}
