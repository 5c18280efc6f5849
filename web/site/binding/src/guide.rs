//! Why an entry is wrong, and what to do next, as steps for the page to draw.

use gridlint::logic::{Candidate, Mistake, PencilMarks, Step, Technique};
use gridlint::phrase::Phrase;
use gridlint::{Board, Cell, Digit, SolveStatus, Solver, Unit, phrase};
use serde::{Deserialize, Serialize};

use crate::sheet::{Opened, Sheet};
use crate::words::Words;

#[derive(Deserialize)]
pub struct Order {
    pub sheet: Sheet,
    /// That of a wrong entry, or none for a hint.
    pub cell: Option<Cell>,
}

/// A step, or the end of a reason, with the board that it is taken on.
#[derive(Serialize)]
pub struct GuideStep {
    /// The end of a reason has none.
    technique: Option<&'static str>,
    words: Words,
    values: Vec<u8>,
    /// The units in which to look for it.
    units: Vec<(&'static str, usize)>,
    /// The cells of its pattern.
    cells: Vec<Cell>,
    /// The filled cells that rule out the other ways to go.
    blockers: Vec<Cell>,
    /// The candidates of the cells that it is about. Those of other cells would give more away.
    marks: Vec<(Cell, u8, Role)>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Role {
    Placed,
    Removed,
    Pattern,
    Other,
}

/// The steps up to the next digit, from the givens and the entries that are right.
pub fn hint(opened: &Opened) -> Option<Vec<GuideStep>> {
    let review = Solver::new()
        .review(opened.givens.as_ref()?, &opened.board)
        .ok()?;
    let mut marks = PencilMarks::new(&review.board);
    Some(match review.next[..] {
        [] => vec![by_search(opened, &marks)?],
        _ => replayed(opened, &review.next, &mut marks),
    })
}

/// Where no technique helps, the digit of the cell that has the fewest candidates, if the solution is settled.
fn by_search(opened: &Opened, marks: &PencilMarks) -> Option<GuideStep> {
    let (board, rules) = (marks.board(), marks.board().rules());
    let solution = rules.known_solution().or_else(|| {
        let found = Solver::new().solve(board);
        found
            .solution
            .filter(|_| found.status == SolveStatus::Unique)
    })?;
    let blanks = rules.cells().filter(|&cell| board.get(cell).is_none());
    let cell = blanks.min_by_key(|&cell| marks.get(cell).len())?;
    let digit = solution.get(cell)?;
    let symbol = Phrase::Verbatim(opened.spell(digit));
    Some(GuideStep {
        technique: Some("search"),
        words: Words(phrase!(
            "In the solution, {cell} is {symbol}.",
            cell,
            symbol
        )),
        values: board.values().into(),
        units: named(box_of(cell, board)),
        cells: vec![cell],
        blockers: Vec::new(),
        marks: vec![(cell, digit.get(), Role::Placed)],
    })
}

/// The steps that rule out the entry in a cell, and then the sentence that does.
pub fn reason(opened: &Opened, cell: Cell) -> Option<Vec<GuideStep>> {
    let (solver, givens) = (Solver::new(), opened.givens.as_ref()?);
    let own = |all: Vec<Mistake>| all.into_iter().find(|mistake| mistake.cell == cell);
    let review = solver.review(givens, &opened.board).ok()?;
    let (right, from_givens) = (&review.board, own(review.mistakes)?);
    // What the player has found need not be shown again. But where it repeats the wrong digit,
    // the question is which of the two is right, and only the givens can tell.
    let from_right = (from_givens.clashes.is_empty() && !from_givens.uses_entries)
        .then(|| own(solver.review(right, &opened.board).ok()?.mistakes))
        .flatten()
        .filter(|mistake| mistake.is_explained() && givens.get(cell).is_none())
        .filter(|mistake| !from_givens.is_explained() || cost(mistake) <= cost(&from_givens));
    let (start, mistake) = match from_right {
        Some(mistake) => (right, mistake),
        None if from_givens.uses_entries => (right, from_givens),
        None => (givens, from_givens),
    };
    let mut marks = PencilMarks::new(start);
    let mut shown = replayed(opened, &mistake.steps, &mut marks);
    shown.push(GuideStep {
        technique: None,
        words: Words(mistake.phrase(|digit| opened.spell(digit))),
        values: marks.board().values().into(),
        units: Vec::new(),
        cells: Vec::new(),
        blockers: Vec::from_iter(blocker(marks.board(), cell, mistake.digit)),
        marks: vec![(cell, mistake.digit.get(), Role::Removed)],
    });
    Some(shown)
}

/// A reason is worth a few more steps if it leaves the cell's own digit for the player to find.
fn cost(mistake: &Mistake) -> usize {
    let mut placed = mistake.steps.iter().flat_map(|step| &step.placed);
    mistake.steps.len() + 3 * usize::from(placed.any(|one| one.cell == mistake.cell))
}

fn replayed(opened: &Opened, steps: &[Step], marks: &mut PencilMarks) -> Vec<GuideStep> {
    let show = |step: &Step| {
        let shown = GuideStep {
            technique: Some(step.technique.name()),
            words: Words(step.phrase(|digit| opened.spell(digit))),
            values: marks.board().values().into(),
            units: match (step.units(), &step.cells[..]) {
                ([], &[cell]) => named(box_of(cell, marks.board())),
                (units, _) => named(units.iter().copied()),
            },
            cells: step.cells.clone(),
            blockers: blockers(step, marks.board()),
            marks: marks_of(step, marks),
        };
        marks.apply(step);
        shown
    };
    steps.iter().map(show).collect()
}

/// To point at a lone cell would be to give its digit away, so its box stands for it.
fn box_of(cell: Cell, board: &Board) -> Option<Unit> {
    board.rules().units_of(cell).nth(2)
}

fn named(units: impl IntoIterator<Item = Unit>) -> Vec<(&'static str, usize)> {
    (units.into_iter())
        .map(|unit| (unit.kind().name(), unit.index()))
        .collect()
}

fn marks_of(step: &Step, marks: &PencilMarks) -> Vec<(Cell, u8, Role)> {
    let roles = [
        (&step.placed, Role::Placed),
        (&step.removed, Role::Removed),
        (&step.candidates, Role::Pattern),
    ];
    let role = |cell, digit| {
        let is_own = |one: &Candidate| (one.cell, one.digit) == (cell, digit);
        let found = roles.iter().find(|(all, _)| all.iter().any(is_own));
        found.map_or(Role::Other, |&(_, role)| role)
    };
    let mut cells = Vec::from_iter(roles.iter().flat_map(|(all, _)| *all).map(|one| one.cell));
    cells.sort_unstable();
    cells.dedup();
    let own = |cell| {
        (marks.get(cell).into_iter()).map(move |digit| (cell, digit.get(), role(cell, digit)))
    };
    cells.into_iter().flat_map(own).collect()
}

fn blockers(step: &Step, board: &Board) -> Vec<Cell> {
    let rules = board.rules();
    let others: Vec<(Cell, Digit)> = match (step.technique, &step.placed[..], step.units()) {
        (Technique::HiddenSingle, [placed], &[unit]) => {
            let blanks = rules
                .cells_of(unit)
                .filter(|&cell| board.get(cell).is_none());
            blanks.map(|cell| (cell, placed.digit)).collect()
        }
        (Technique::NakedSingle, [placed], _) => {
            rules.digits().map(|digit| (placed.cell, digit)).collect()
        }
        _ => Vec::new(),
    };
    (others.into_iter())
        .filter_map(|(cell, digit)| blocker(board, cell, digit))
        .collect()
}

/// Another cell that has this digit, and so keeps it out of this one.
fn blocker(board: &Board, cell: Cell, digit: Digit) -> Option<Cell> {
    let holds = |&other: &Cell| board.get(other) == Some(digit);
    board.clashes(cell, digit).into_iter().find(holds)
}
