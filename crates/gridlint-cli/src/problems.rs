//! What is wrong with a board, for people.

use gridlint::{AnswerFinding, Cell, Finding, Status};
use gridlint_run::{Count, RuleNames, SolveTotals, Solved, Spelling};

use crate::draw::Drawing;
use crate::terminal::{BAD, Escaped, FAINT, WARNING};

pub fn sentence(finding: &Finding, spelling: &Spelling) -> String {
    let sentence = finding.describe(|digit| spelling.spell(digit));
    match finding.status {
        Status::Undecided if finding.unchecked().is_empty() => {
            sentence + "; --work-limit raises it"
        }
        _ => sentence,
    }
}

/// The end of a line of totals.
pub fn rules(names: &Option<RuleNames>) -> String {
    names
        .as_ref()
        .map_or(String::new(), |names| format!("; {}", Escaped(names)))
}

/// How many boards have each status. A single board needs no count.
pub fn statuses(SolveTotals { counts, rules, .. }: &SolveTotals) -> String {
    let seen = Solved::NAMES
        .iter()
        .zip(counts)
        .filter(|(_, count)| **count > 0);
    let parts = Vec::from_iter(seen.map(|(name, &count)| format!("{} {name}", Count(count))));
    match (counts.iter().sum(), rules) {
        (0 | 1, None) => String::new(),
        (0 | 1, Some(names)) => format!("{}\n", Escaped(names)),
        (boards, _) => format!(
            "{} boards: {}{}\n",
            Count(boards),
            parts.join(", "),
            self::rules(rules)
        ),
    }
}

/// A sentence, the place, and the board with the cells that matter marked.
pub fn problem(finding: &Finding, spelling: &Spelling, place: &str) -> String {
    titled(finding.status.name(), finding, spelling, place)
}

/// The same, under another word than its status.
pub fn titled(title: &str, finding: &Finding, spelling: &Spelling, place: &str) -> String {
    let boards = match &finding.solutions[..] {
        [] => finding.board.as_slice(),
        solutions => solutions,
    };
    let drawn = |board| {
        Drawing::new(board, finding.cells())
            .spelled(spelling)
            .to_string()
    };
    let style = if finding.status.is_invalid() {
        BAD
    } else {
        WARNING
    };
    format!(
        "{style}{title}:{style:#} {}\n{}{}\n",
        Escaped(sentence(finding, spelling)),
        arrow(place),
        boards.iter().map(drawn).collect::<String>(),
    )
}

/// Those of an answer's conflicts and violations.
pub fn faulty_cells(finding: &AnswerFinding) -> impl Iterator<Item = Cell> {
    let clashing = finding.conflicts.iter().flat_map(|one| &one.cells);
    (clashing.chain(finding.violations.iter().flat_map(|one| &one.cells))).copied()
}

pub fn arrow(place: &str) -> String {
    format!("  {FAINT}-->{FAINT:#} {}\n", Escaped(place))
}

pub fn not_shown(count: u64) -> String {
    format!("{} more not shown; --limit 0 shows all\n", Count(count))
}
