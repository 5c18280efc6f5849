//! All that needs a search.

use gridlint::{Rules, SolveStatus, Solver};
use gridlint_text::Pick;
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::boards::Held;
use crate::convert::{Array, Masked, positions};
use crate::pairs::{HeldPairs, Rewarded};
use crate::parallel::{Watch, map};
use crate::settings::Settings;

pub const STATUSES: [SolveStatus; 4] = [
    SolveStatus::Unique,
    SolveStatus::Ambiguous,
    SolveStatus::Unsolvable,
    SolveStatus::Undecided,
];

pub fn solver<'a>(settings: &Settings, watch: &'a Watch<'_>) -> Solver<impl Fn() -> bool + 'a> {
    settings.solver.watched(|| watch.goes_on())
}

/// The searches for one thread at a time.
pub fn chunk(rules: &Rules) -> usize {
    if rules.size() > 9 || !rules.constraints().is_empty() {
        1
    } else {
        64
    }
}

/// -1 where the search reached its work limit, or the count turns on a rule that is not checked.
#[pyfunction]
pub fn count_solutions<'py>(
    py: Python<'py>,
    boards: Held<'py>,
    settings: Settings,
    limit: u64,
) -> PyResult<Masked<Array<'py, i64>>> {
    let boards = boards.open(&settings, Pick::Only, None)?;
    let chunk = if limit > 100 {
        1
    } else {
        chunk(boards.rules())
    };
    let (counts, malformed) = map(py, &boards, chunk, &[-1], |board, watch, counts| {
        let solver = solver(&settings, watch);
        counts.push(match board.rules().unchecked() {
            [] => (solver.count_solutions(&board, limit))
                .map_or(-1, |count| count.try_into().unwrap_or(i64::MAX)),
            _ => match solver.solve(&board).status {
                SolveStatus::Unsolvable => 0,
                SolveStatus::Unique => 1,
                _ => -1,
            },
        });
    })?;
    Ok((PyArray1::from_vec(py, counts), malformed))
}

/// For each board, the place of its status in [`STATUSES`] and then its solution; and the side of a board.
#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    boards: Held<'py>,
    settings: Settings,
) -> PyResult<Masked<(Array<'py, u8>, usize)>> {
    let boards = boards.open(&settings, Pick::Only, None)?.of_one_size();
    let rules = boards.rules();
    let nothing = vec![0; 1 + rules.cell_count()];
    let (rows, malformed) = map(py, &boards, chunk(rules), &nothing, |board, watch, rows| {
        let found = solver(&settings, watch).solve(&board);
        rows.push(
            STATUSES
                .iter()
                .take_while(|&&status| status != found.status)
                .count() as u8,
        );
        rows.extend_from_slice(
            found
                .solution
                .as_ref()
                .map_or(&nothing[1..], |board| board.values()),
        );
    })?;
    Ok(((PyArray1::from_vec(py, rows), rules.size()), malformed))
}

/// The row and column of each.
type Mistakes = Option<Vec<(usize, usize)>>;

#[pyfunction]
pub fn mistakes(py: Python<'_>, pairs: HeldPairs<'_>) -> PyResult<Vec<Mistakes>> {
    let (settings, pairs) = (&pairs.settings, pairs.open()?);
    let found = map(
        py,
        &pairs,
        chunk(pairs.rules()),
        &[None],
        |(puzzle, answer), watch, found| {
            let cells =
                answer.and_then(|answer| solver(settings, watch).mistakes(&puzzle, &answer).ok());
            found.push(cells.as_deref().map(positions));
        },
    );
    Ok(found?.0)
}

#[pyfunction]
pub fn reward<'py>(py: Python<'py>, pairs: HeldPairs<'py>) -> PyResult<Masked<Array<'py, f64>>> {
    let (settings, pairs) = (&pairs.settings, pairs.open()?);
    let (rewards, malformed) = map(
        py,
        &Rewarded(&pairs),
        chunk(pairs.rules()),
        &[0.0],
        |(puzzle, answer), watch, rewards| {
            rewards.push(answer.map_or(0.0, |answer| {
                solver(settings, watch).reward(&puzzle, &answer)
            }));
        },
    )?;
    Ok((PyArray1::from_vec(py, rewards), malformed))
}
