//! The native half of the Python package. `python/gridlint` shapes what goes in and what comes out.

mod audit;
mod boards;
mod call;
mod chats;
mod check;
mod game;
mod held;
mod logic;
mod numbers;
mod read;
mod rows;
mod score;
mod solve;
mod texts;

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
    module.add("STATUSES", gridlint_run::Solved::NAMES)?;
    module.add(
        "KINDS",
        Vec::from_iter(Kind::ALL.iter().map(|kind| kind.name())),
    )?;
    module.add_class::<game::Game>()?;
    let functions = [
        wrap_pyfunction!(audit::audit, module),
        wrap_pyfunction!(solve::canonical, module),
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
        wrap_pyfunction!(solve::solve, module),
        wrap_pyfunction!(check::digits_in_cell, module),
        wrap_pyfunction!(game::game, module),
        wrap_pyfunction!(game::played_moves, module),
        wrap_pyfunction!(logic::explain, module),
        wrap_pyfunction!(logic::rate, module),
        wrap_pyfunction!(read::boards, module),
        wrap_pyfunction!(read::plan, module),
        wrap_pyfunction!(score::labels, module),
        wrap_pyfunction!(score::merge, module),
        wrap_pyfunction!(score::mistakes, module),
        wrap_pyfunction!(score::reasons, module),
        wrap_pyfunction!(score::reward, module),
    ];
    functions
        .into_iter()
        .try_for_each(|function| module.add_function(function?))
}
