//! Output for people.

use std::fmt::Write as _;

use gridlint::{Board, Cell, DeadEnd, Rules};

use super::status::{Checker, Status, Totals};
use crate::draw::{self, Drawing};
use crate::terminal::{BAD, Count, Escaped, FAINT, GOOD, WARNING};

pub const UNDECIDED: &str = "the search reached its work limit; --work-limit raises it";

pub fn malformed(flaw: &gridlint_read::Flaw, place: &str) -> String {
    format!(
        "{WARNING}malformed:{WARNING:#} {}\n{}\n",
        Escaped(flaw),
        arrow(place)
    )
}

pub fn valid() -> String {
    format!("{GOOD}valid{GOOD:#}\n")
}

/// A sentence, the place, and the board with the cells that matter marked.
pub fn problem(board: &Board, status: Status, place: &str, checker: &Checker) -> String {
    let drawn = |marked: Vec<Cell>| Drawing::new(board, marked).to_string();
    let blanks = || {
        board
            .rules()
            .cells()
            .filter(|&cell| board.get(cell).is_none())
    };
    let (sentence, drawing) = match status {
        Status::Conflict => (
            draw::describe(&board.conflicts()),
            Drawing::of_conflicts(board).to_string(),
        ),
        Status::Incomplete => match blanks().collect::<Vec<_>>() {
            blanks if blanks.len() == 1 => (format!("{} is blank", blanks[0]), drawn(blanks)),
            blanks => (format!("{} cells are blank", blanks.len()), drawn(blanks)),
        },
        Status::Unsolvable => {
            let marked = match board.dead_end() {
                Some(DeadEnd::NoCandidate(cell)) => vec![cell],
                Some(DeadEnd::NoPlace(unit, _)) => blanks()
                    .filter(|&c| board.rules().units_of(c).any(|u| u == unit))
                    .collect(),
                _ => Vec::new(),
            };
            let why = board
                .dead_end()
                .map_or("every way to fill it ends in a conflict".into(), |why| {
                    why.to_string()
                });
            (format!("no solution: {why}"), drawn(marked))
        }
        Status::Ambiguous => two_solutions(&checker.two_solutions(board)),
        Status::Undecided | Status::Valid | Status::Malformed => {
            (UNDECIDED.to_owned(), drawn(Vec::new()))
        }
    };
    let style = if status.is_invalid() { BAD } else { WARNING };
    format!(
        "{style}{}:{style:#} {sentence}\n{}{drawing}\n",
        status.name(),
        arrow(place)
    )
}

fn two_solutions(solutions: &[Board]) -> (String, String) {
    let differ = |&cell: &Cell| {
        solutions
            .iter()
            .any(|s| s.get(cell) != solutions[0].get(cell))
    };
    let cells: Vec<Cell> = solutions
        .iter()
        .take(1)
        .flat_map(|s| s.rules().cells())
        .filter(differ)
        .collect();
    let drawings = solutions
        .iter()
        .map(|s| Drawing::new(s, cells.clone()).to_string());
    let sentence = format!(
        "more than one solution; these two differ in {} cells",
        cells.len()
    );
    (sentence, drawings.collect())
}

fn arrow(place: &str) -> String {
    format!("  {FAINT}-->{FAINT:#} {}\n", Escaped(place))
}

/// Advice for a board with conflicts that would have none if its boxes were turned.
pub fn box_hint(board: &Board) -> Option<String> {
    let (rows, columns) = board
        .rules()
        .box_shape()
        .filter(|(rows, columns)| rows != columns)?;
    let mut turned = Rules::from_boxes(columns, rows).ok()?;
    if board.rules().has_diagonals() {
        turned = turned.with_diagonals();
    }
    Board::from_values(board.values(), &turned).ok()?.is_valid().then(|| {
        format!("the boxes were taken to be {rows}x{columns} (rows x columns); this board is valid with --box {columns}x{rows}")
    })
}

pub fn totals(totals: &Totals, unread_inputs: u64) -> String {
    let plural = |count: u64| if count == 1 { "" } else { "s" };
    let mut line = format!(
        "{} board{}: ",
        Count(totals.boards()),
        plural(totals.boards())
    );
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
    if let skipped @ 1.. = totals.skipped_lines {
        let _ = write!(
            line,
            "; {} other line{} skipped",
            Count(skipped),
            plural(skipped)
        );
    }
    if unread_inputs > 0 {
        let _ = write!(
            line,
            "; {BAD}{unread_inputs} input{} not read in full{BAD:#}",
            plural(unread_inputs)
        );
    }
    line + "\n"
}

pub fn not_shown(count: u64) -> String {
    format!("{} more not shown; --limit 0 shows all\n", Count(count))
}
