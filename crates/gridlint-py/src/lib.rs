//! The native half of the Python package. `python/gridlint` shapes what goes in and what comes out.

mod boards;
mod parallel;
mod score;
mod settings;
mod texts;

use gridlint::{Board, Kernel, Solver, Verdict};
use gridlint_text::{Pick, Shape};
use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use boards::{Boards, Held};
use parallel::{Watch, in_chunks};
use settings::Settings;

/// Boards for one thread at a time: about a millisecond's work.
const CHUNK: usize = 8192;

type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// A conflict's unit, index, digit and cells.
type ConflictParts = (&'static str, usize, u8, Vec<(usize, usize)>);

fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn kernel() -> PyResult<Kernel> {
    Kernel::from_env().map_err(value_error)
}

/// Runs `each` on every board, on all cores and without the GIL.
fn map_boards<T: Send>(
    py: Python<'_>,
    boards: &Boards<'_>,
    chunk: usize,
    each: impl Fn(&Board, &Watch<'_>, &mut Vec<T>) + Sync,
) -> PyResult<Vec<T>> {
    let chunks = in_chunks(py, boards.len(), chunk, |indices, watch| {
        let mut results = Vec::new();
        for index in indices {
            watch.check()?;
            each(&boards.require(index, "board")?, watch, &mut results);
        }
        Ok(results)
    })?;
    Ok(chunks.into_iter().flatten().collect())
}

#[pyfunction]
fn check<'py>(
    py: Python<'py>,
    boards: Held<'py>,
    settings: Settings,
) -> PyResult<Array<'py, bool>> {
    let (boards, kernel) = (boards.open(&settings, Pick::Only, None)?, kernel()?);
    let chunks = in_chunks(py, boards.len(), CHUNK, |indices, watch| {
        let verdicts = boards.verdicts(indices, kernel, watch)?.into_iter();
        Ok(verdicts.map(Verdict::is_valid).collect::<Vec<bool>>())
    })?;
    Ok(PyArray1::from_vec(py, chunks.concat()))
}

#[pyfunction]
fn conflicts(py: Python<'_>, boards: Held<'_>, settings: Settings) -> PyResult<Vec<ConflictParts>> {
    let boards = boards.open(&settings, Pick::Only, None)?;
    map_boards(py, &boards, CHUNK, |board, _, parts| {
        parts.extend(board.conflicts().into_iter().map(|conflict| {
            let cells = conflict
                .cells
                .iter()
                .map(|cell| (cell.row(), cell.column()));
            let unit = conflict.unit;
            (
                unit.kind().name(),
                unit.index(),
                conflict.digit.get(),
                cells.collect(),
            )
        }));
    })
}

/// The masks end to end, and the side of a board.
#[pyfunction]
fn conflict_mask<'py>(
    py: Python<'py>,
    boards: Held<'py>,
    settings: Settings,
) -> PyResult<(Array<'py, bool>, usize)> {
    let boards = boards.open(&settings, Pick::Only, None)?;
    let size = boards.rules().size();
    let masks = map_boards(py, &boards, CHUNK / 8, |board, _, masks| {
        let start = masks.len();
        masks.resize(start + size * size, false);
        if !board.is_valid() {
            for cell in board
                .conflicts()
                .into_iter()
                .flat_map(|conflict| conflict.cells)
            {
                masks[start + cell.row() * size + cell.column()] = true;
            }
        }
    })?;
    Ok((PyArray1::from_vec(py, masks), size))
}

/// -1 where the search reached its work limit.
#[pyfunction]
fn count_solutions<'py>(
    py: Python<'py>,
    boards: Held<'py>,
    settings: Settings,
    limit: u64,
    work_limit: Option<u64>,
) -> PyResult<Array<'py, i64>> {
    let boards = boards.open(&settings, Pick::Only, None)?;
    let solver = work_limit.map_or(Solver::new(), Solver::with_work_limit);
    let chunk = if boards.rules().size() > 9 || limit > 100 {
        1
    } else {
        64
    };
    let counts = map_boards(py, &boards, chunk, |board, watch, counts| {
        let count = solver.count_solutions_while(board, limit, || watch.goes_on());
        counts.push(count.map_or(-1, |count| count.try_into().unwrap_or(i64::MAX)));
    })?;
    Ok(PyArray1::from_vec(py, counts))
}

/// The side of the boards in an array with these axes, and how many of its last axes make one.
#[pyfunction]
fn board_shape(axes: Vec<usize>, has_large_digit: bool) -> Option<(usize, usize)> {
    Shape::of(&axes, None, || has_large_digit).map(|shape| (shape.size, shape.axes))
}

#[pymodule(name = "_native")]
fn native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add(
        "VERDICTS",
        gridlint::AnswerVerdict::ALL.map(gridlint::AnswerVerdict::name),
    )?;
    module.add_function(wrap_pyfunction!(board_shape, module)?)?;
    module.add_function(wrap_pyfunction!(check, module)?)?;
    module.add_function(wrap_pyfunction!(conflicts, module)?)?;
    module.add_function(wrap_pyfunction!(conflict_mask, module)?)?;
    module.add_function(wrap_pyfunction!(count_solutions, module)?)?;
    module.add_function(wrap_pyfunction!(score::score, module)?)
}
