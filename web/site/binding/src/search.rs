//! What takes a search for solutions.

use gridlint::phrase;
use gridlint::phrase::Phrase;
use gridlint::{Board, Cell, Checker, DeadEnd, Requirement, SolveStatus, Solver};
use serde::Serialize;

use crate::sheet::Opened;
use crate::words::Words;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Counted {
    status: &'static str,
    /// If some rule is not checked, it is the known solution or none.
    solution: Option<Vec<u8>>,
    dead_end: Option<Words>,
}

pub fn count(opened: &Opened) -> Counted {
    let puzzle = opened.puzzle();
    let found = Solver::new().solve(puzzle);
    let solution = match puzzle.rules().unchecked() {
        [] => found.solution,
        _ => puzzle.rules().known_solution(),
    };
    let checker = Checker::new().requiring(Requirement::Solvable);
    let dead_end =
        (found.status == SolveStatus::Unsolvable).then(|| checker.check(puzzle.clone()).dead_end);
    Counted {
        status: found.status.name(),
        solution: solution.map(|board| board.values().into()),
        dead_end: match dead_end.flatten() {
            Some(DeadEnd::NoCandidate(cell)) => Some(phrase!("No digit fits {cell}.", cell).into()),
            Some(DeadEnd::NoPlace(unit, digit)) => {
                let digit = Phrase::Verbatim(opened.spell(digit));
                Some(phrase!("There is no place for {digit} in {unit}.", digit, unit).into())
            }
            _ => None,
        },
    }
}

pub fn mistakes(opened: &Opened) -> Option<Vec<Cell>> {
    (Solver::new().mistakes(opened.givens.as_ref()?, &opened.board)).ok()
}

#[derive(Serialize)]
pub struct Solutions {
    boards: Vec<Vec<u8>>,
    /// The cells in which two of them differ.
    differing: Vec<Cell>,
}

/// The first has every entry that is no mistake. So has the second, if those leave it a choice.
pub fn solutions(opened: &Opened) -> Option<Solutions> {
    let (solver, puzzle) = (Solver::new(), opened.puzzle());
    let mut boards = match puzzle.rules().unchecked() {
        [] => solver.solutions(&without_mistakes(opened)?, 2).ok()?,
        _ => vec![puzzle.rules().known_solution()?],
    };
    if let ([first], []) = (&boards[..], puzzle.rules().unchecked()) {
        let others = solver.solutions(puzzle, 2).unwrap_or_default();
        let other = others.into_iter().find(|other| other != first);
        boards.extend(other);
    }
    let (first, last) = (boards.first()?, boards.last()?);
    let differs = |&cell: &Cell| first.get(cell) != last.get(cell);
    Some(Solutions {
        differing: puzzle.rules().cells().filter(differs).collect(),
        boards: boards.iter().map(|board| board.values().into()).collect(),
    })
}

fn without_mistakes(opened: &Opened) -> Option<Board> {
    let mut board = opened.puzzle().clone();
    let wrong = match opened.givens {
        Some(_) => mistakes(opened)?,
        None => Vec::new(),
    };
    for (cell, digit) in opened
        .board
        .filled()
        .filter(|(cell, _)| !wrong.contains(cell))
    {
        board.set(cell, Some(digit)).ok()?;
    }
    Some(board)
}
