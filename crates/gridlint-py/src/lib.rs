//! The native half of the Python package. `python/gridlint` shapes what goes in and what comes out.

mod audit;
mod boards;
mod chats;
mod check;
mod pairs;
mod parallel;
mod score;
mod settings;
mod solve;
mod texts;
mod totals;

use gridlint::audit::Kind;
use gridlint::{AnswerVerdict, Cell, Kernel};
use gridlint_text::Shape;
use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Boards for one thread at a time: about a millisecond's work.
const CHUNK: usize = 8192;

type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// Results, and the indices of the malformed boards that were passed over.
type Masked<T> = (T, Vec<usize>);

fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The row and column of each.
fn positions(cells: &[Cell]) -> Vec<(usize, usize)> {
    cells
        .iter()
        .map(|cell| (cell.row(), cell.column()))
        .collect()
}

fn kernel() -> PyResult<Kernel> {
    Kernel::from_env().map_err(value_error)
}

/// The side of the boards in an array with these axes, and how many of its last axes make one.
#[pyfunction]
fn board_shape(axes: Vec<usize>, has_large_digit: bool) -> Option<(usize, usize)> {
    Shape::of(&axes, None, || has_large_digit).map(|shape| (shape.size, shape.axes))
}

#[pymodule(name = "_native")]
fn native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("VERDICTS", AnswerVerdict::ALL.map(AnswerVerdict::name))?;
    module.add("STATUSES", solve::STATUSES.map(|status| status.name()))?;
    module.add(
        "KINDS",
        Vec::from_iter(Kind::ALL.iter().map(|kind| kind.name())),
    )?;
    let functions = [
        wrap_pyfunction!(audit::audit, module),
        wrap_pyfunction!(audit::canonical, module),
        wrap_pyfunction!(board_shape, module),
        wrap_pyfunction!(chats::are_several, module),
        wrap_pyfunction!(chats::prompt, module),
        wrap_pyfunction!(chats::refuse_stated, module),
        wrap_pyfunction!(chats::replies, module),
        wrap_pyfunction!(check::check, module),
        wrap_pyfunction!(check::conflict_mask, module),
        wrap_pyfunction!(check::conflicts, module),
        wrap_pyfunction!(check::violations, module),
        wrap_pyfunction!(score::score, module),
        wrap_pyfunction!(solve::count_solutions, module),
        wrap_pyfunction!(solve::mistakes, module),
        wrap_pyfunction!(solve::reward, module),
        wrap_pyfunction!(solve::solve, module),
        wrap_pyfunction!(totals::figures, module),
        wrap_pyfunction!(totals::grouped, module),
        wrap_pyfunction!(totals::sizes_and_clues, module),
    ];
    functions
        .into_iter()
        .try_for_each(|function| module.add_function(function?))
}
