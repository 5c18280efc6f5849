//! Output for people.

use std::fmt::Write as _;

use gridlint::{Board, Rules};

use super::totals::Totals;

use crate::terminal::{BAD, Count, Escaped, GOOD, WARNING, counted};

pub fn valid() -> String {
    format!("{GOOD}valid{GOOD:#}\n")
}

/// Advice for a board with conflicts that would have none if its boxes were turned.
pub fn box_hint(board: &Board) -> Option<String> {
    let (rows, columns) = board.rules().box_shape()?;
    let turned = turned(board.rules())?;
    Board::from_values(board.values(), &turned).ok()?.is_valid().then(|| {
        format!("the boxes were taken to be {rows}x{columns} (rows x columns); this board is valid with --box {columns}x{rows}")
    })
}

/// The same rules with the boxes on their sides, if that is another shape.
pub fn turned(rules: &Rules) -> Option<Rules> {
    let (rows, columns) = rules
        .box_shape()
        .filter(|(rows, columns)| rows != columns)?;
    let turned = Rules::from_boxes(columns, rows).ok()?;
    let turned = turned.with_constraints(rules.constraints().to_vec()).ok()?;
    Some(if rules.has_diagonals() {
        turned.with_diagonals()
    } else {
        turned
    })
}

pub fn totals(all: &Totals, unread_inputs: u64) -> String {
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
    if let Some(rules) = &all.rules {
        let _ = write!(line, "; {rules}");
    }
    if unread_inputs > 0 {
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
