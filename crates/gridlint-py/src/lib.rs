//! The native half of the Python package. `python/gridlint` shapes what goes in and what comes out.

mod audit;
mod boards;
mod chats;
mod check;
mod convert;
mod pairs;
mod parallel;
mod score;
mod settings;
mod solve;
mod texts;
mod totals;

use gridlint::AnswerVerdict;
use gridlint::audit::Kind;
use gridlint_text::Shape;
use pyo3::prelude::*;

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
