//! What the page shows of a board at each key.

use gridlint::{Board, Cell, Checker, Conflict, Status};
use gridlint_lab::trace::Layout;
use gridlint_text::Figure;
use serde::Serialize;

use crate::clue::Clue;
use crate::legend::{Entry, legend};
use crate::setter::switches;
use crate::sheet::Opened;
use crate::words::Words;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Examined<'a> {
    /// In its usual spelling, whatever the address had.
    board: String,
    #[serde(flatten)]
    layout: Layout,
    givens: Option<&'a [u8]>,
    clues: Vec<Clue>,
    figures: &'a [Figure],
    legend: Vec<Entry>,
    /// Each rule that a setter can turn on, and whether it is.
    switches: Vec<(&'static str, bool)>,
    conflicts: Vec<Conflict>,
    violations: Vec<Broken>,
    /// The places of the givens that the board changes or lacks.
    lost_givens: Vec<usize>,
    verdict: &'static str,
    /// The cells in which a complete board is not the known solution.
    differing: Vec<Cell>,
    /// The names of the unchecked rules, unless they are ignored.
    unchecked: Vec<&'a str>,
    /// The name and the prose of each, even then.
    stated: Vec<[&'a str; 2]>,
}

#[derive(Serialize)]
struct Broken {
    cells: Vec<Cell>,
    words: Words,
}

pub fn examine(opened: &Opened) -> Examined<'_> {
    let (board, rules, tints) = (&opened.board, opened.board.rules(), &opened.drawing.tints);
    let finding = Checker::new().check(board.clone());
    let violations = board.violations().into_iter().map(|violation| Broken {
        cells: violation.cells,
        words: Words(violation.phrase),
    });
    let givens = opened.givens.as_ref().map(Board::values);
    let pairs = givens.unwrap_or_default().iter().zip(board.values());
    let lost_givens: Vec<usize> = (pairs.enumerate())
        .filter_map(|(place, (&given, &own))| (given > 0 && given != own).then_some(place))
        .collect();
    let verdict = match finding.status.name() {
        _ if !lost_givens.is_empty() => "invalid",
        "valid" if board.filled().next().is_none() => "empty",
        "valid" if !board.values().contains(&0) => "solved",
        status => status,
    };
    Examined {
        board: board.to_string(),
        layout: Layout::new(board, |digit| opened.spell(digit)),
        givens,
        clues: (rules.constraints().iter())
            .map(|one| Clue::new(one, tints))
            .collect(),
        figures: &opened.drawing.figures,
        legend: legend(rules, tints),
        switches: switches(rules),
        conflicts: board.conflicts(),
        violations: violations.collect(),
        lost_givens,
        verdict,
        differing: match finding.status {
            Status::Differs => finding.cells(),
            _ => Vec::new(),
        },
        unchecked: rules.unchecked_names(),
        stated: (opened.stated.iter())
            .map(|rule| [&*rule.name, &*rule.text])
            .collect(),
    }
}
