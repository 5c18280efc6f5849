use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::Status;
use crate::agreement::differing_cells;
use crate::unchecked;
use crate::{Board, Cell, Conflict, DeadEnd, Digit, Undecided, Violation};

/// A board's status, and the reasons for it. It displays as one sentence.
///
/// ```
/// use gridlint::{Cell, Checker};
///
/// let finding = Checker::new().check("1..1 .... .... ....".parse()?);
/// assert_eq!(finding.to_string(), "1 appears twice in row 1 (r1c1, r1c4)");
/// assert_eq!(finding.cells(), [Cell::new(0, 0), Cell::new(0, 3)]);
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The status.
    pub status: Status,
    /// The board, unless it is malformed.
    pub board: Option<Board>,
    /// Every conflict.
    pub conflicts: Vec<Conflict>,
    /// Every violation.
    pub violations: Vec<Violation>,
    /// Two solutions of an ambiguous board.
    pub solutions: Vec<Board>,
    /// The plain reason why an unsolvable board is so, if there is one.
    pub dead_end: Option<DeadEnd>,
    /// Why it is malformed.
    flaw: String,
    /// What ends the sentence.
    advice: Option<String>,
}

impl Finding {
    /// The finding for something that was meant as a board, and cannot be read as one.
    pub fn malformed(why: impl fmt::Display) -> Self {
        Self {
            flaw: why.to_string(),
            ..Self::bare(Status::Malformed)
        }
    }

    pub(crate) fn bare(status: Status) -> Self {
        Self {
            status,
            board: None,
            conflicts: Vec::new(),
            violations: Vec::new(),
            solutions: Vec::new(),
            dead_end: None,
            flaw: String::new(),
            advice: None,
        }
    }

    /// The same finding, whose sentence ends in `advice`, such as the setting that would decide it.
    #[must_use]
    #[doc(hidden)]
    pub fn with_advice(self, advice: impl Into<String>) -> Self {
        let advice = Some(advice.into());
        Self { advice, ..self }
    }

    /// The names of the [unchecked rules](crate::UncheckedRule) that its status turns on.
    pub fn unchecked(&self) -> Vec<&str> {
        match (self.status, &self.board) {
            (Status::Undecided | Status::Differs, Some(board)) => board.rules().unchecked_names(),
            _ => Vec::new(),
        }
    }

    /// The cells to point at, row by row: those that break a rule, are blank, or differ between solutions.
    pub fn cells(&self) -> Vec<Cell> {
        let Some(board) = &self.board else {
            return Vec::new();
        };
        if self.status == Status::Differs {
            return differing_cells(board, board);
        }
        let is_at_fault = |&cell: &Cell| match (self.status, self.dead_end, &self.solutions[..]) {
            (Status::Incomplete, ..) => board.get(cell).is_none(),
            (_, Some(DeadEnd::NoCandidate(empty)), _) => cell == empty,
            (_, Some(DeadEnd::NoPlace(unit, _)), _) => {
                board.get(cell).is_none() && board.rules().units_of(cell).any(|u| u == unit)
            }
            (_, _, [first, second, ..]) => first.get(cell) != second.get(cell),
            _ => {
                self.conflicts.iter().any(|c| c.cells.contains(&cell))
                    || self.violations.iter().any(|v| v.cells.contains(&cell))
            }
        };
        board.rules().cells().filter(is_at_fault).collect()
    }

    /// The sentence, for a board whose digits are written in other symbols.
    pub fn describe(&self, spell: impl Fn(Digit) -> String) -> String {
        let is_variant = (self.board.as_ref()).is_some_and(|b| !b.rules().are_only_units());
        let sentence = match (self.status, self.dead_end, &self.cells()[..]) {
            (Status::Valid, ..) => "no digit repeats in any unit".into(),
            (Status::Conflict | Status::Violation, ..) => {
                describe_faults(&self.conflicts, &self.violations, spell)
            }
            (Status::Incomplete, _, [cell]) => format!("{cell} is blank"),
            (Status::Incomplete, _, cells) => format!("{} cells are blank", cells.len()),
            (Status::Unsolvable, Some(why), _) => format!("no solution: {}", why.describe(spell)),
            (Status::Unsolvable, None, _) if is_variant => {
                "no solution: every way to fill it breaks a rule".into()
            }
            (Status::Unsolvable, None, _) => {
                "no solution: every way to fill it ends in a conflict".into()
            }
            (Status::Ambiguous, _, cells) => format!(
                "more than one solution; these two differ in {} cells",
                cells.len()
            ),
            (Status::Malformed, ..) => self.flaw.clone(),
            (Status::Differs, _, cells) => unchecked::describe_difference(cells, &self.unchecked()),
            (Status::Undecided, ..) => match &self.unchecked()[..] {
                [] => Undecided.to_string(),
                names => unchecked::describe(names),
            },
        };
        match &self.advice {
            Some(advice) => format!("{sentence}; {advice}"),
            None => sentence,
        }
    }
}

/// The first few of each, as one sentence.
pub(crate) fn describe_faults(
    conflicts: &[Conflict],
    violations: &[Violation],
    spell: impl Fn(Digit) -> String,
) -> String {
    const SHOWN: usize = 3;
    let mut clauses =
        Vec::from_iter((!conflicts.is_empty()).then(|| Conflict::describe_all(conflicts, spell)));
    clauses.extend(violations.iter().take(SHOWN).map(Violation::to_string));
    match violations.len().saturating_sub(SHOWN) {
        0 => {}
        1 => clauses.push("1 more clue is broken".into()),
        more => clauses.push(format!("{more} more clues are broken")),
    }
    clauses.join("; ")
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|digit| digit.to_string()))
    }
}
