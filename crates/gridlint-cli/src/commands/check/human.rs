//! Output for people.

use std::fmt::Write as _;

use gridlint_run::{CheckTotals, Count, counted};

use crate::problems;
use crate::terminal::{BAD, Escaped, GOOD, WARNING};

pub fn valid() -> String {
    format!("{GOOD}valid{GOOD:#}\n")
}

pub fn totals(all: &CheckTotals) -> String {
    let totals = &all.boards;
    let mut line = format!("{}: ", counted(totals.boards(), "board"));
    let counts = [
        (totals.valid, "valid", GOOD),
        (totals.invalid, "invalid", BAD),
        (totals.malformed, "malformed", WARNING),
        (totals.undecided, "undecided", WARNING),
    ];
    let shown = counts
        .iter()
        .enumerate()
        .filter(|(index, (count, ..))| *index < 2 || *count > 0);
    let parts = shown.map(|(_, (count, name, style))| match count {
        0 => format!("0 {name}"),
        _ => format!("{style}{} {name}{style:#}", Count(*count)),
    });
    line += &parts.collect::<Vec<_>>().join(", ");
    if let skipped @ 1.. = all.skipped_lines {
        let _ = write!(line, "; {} skipped", counted(skipped, "other line"));
    }
    if let Some(names) = &all.names {
        line += &listed("checked", &names.fields);
        line += &listed("passed over", &names.ignored_fields);
    }
    line += &problems::rules(&all.rules);
    if let unread_inputs @ 1.. = all.unread_inputs {
        let _ = write!(
            line,
            "; {BAD}{} not read in full{BAD:#}",
            counted(unread_inputs, "input")
        );
    }
    line + "\n"
}

fn listed(label: &str, fields: &[String]) -> String {
    const SHOWN: usize = 6;
    match fields.split_at_checked(SHOWN) {
        _ if fields.is_empty() => String::new(),
        Some((first, [_, ..])) => format!("; {label}: {}, …", Escaped(first.join(", "))),
        _ => format!("; {label}: {}", Escaped(fields.join(", "))),
    }
}
