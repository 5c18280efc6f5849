//! Steps, reasons and ratings.

use gridlint_run::{ExplainedRecord, Rated, Record};
use pyo3::prelude::*;

use crate::boards::{Extras, Role};
use crate::call::Call;
use crate::held::Held;
use crate::rows::{Array, Rows, array, refusal};
use crate::score::HeldPairs;

/// The JSON of each puzzle, or of each attempt.
#[pyfunction]
pub fn explain<'py>(py: Python<'py>, pairs: HeldPairs<'py>) -> PyResult<Bound<'py, PyAny>> {
    let (job, mut all) = (pairs.settings.job()?, Rows::default());
    let (sources, _) = pairs.sources(&job)?;
    let present = |rows: &mut Rows<_>, record: ExplainedRecord<'_>| match record.result {
        Ok(explained) => rows.push([explained]),
        Err(why) => rows.skip(&job, || {
            format!("{} is malformed: {why}", record.place.subject("puzzle")).into()
        }),
    };
    (pairs.settings).run(py, true, || {
        gridlint_run::explain(&job, sources, present, |rows| all.append(rows))
    })?;
    Ok(pythonize::pythonize(py, &all.values)?)
}

/// NaN where there is no rating.
#[pyfunction]
pub fn rate<'py>(py: Python<'py>, puzzles: Held<'py>, call: Call) -> PyResult<Array<'py, f64>> {
    let (job, mut all) = (call.job()?, Rows::default());
    let opened = puzzles.open(&call, &job, Role::GIVENS, None, Extras::default())?;
    let present = |rows: &mut Rows<f64>, record: Record<'_>, rated: Rated| match rated {
        Rated::Puzzle { difficulty, .. } => {
            rows.push([difficulty.rating.map_or(f64::NAN, |rating| rating.value())])
        }
        Rated::Malformed(why) => rows.skip(&job, || refusal(record, "board", &why)),
    };
    call.run(py, opened.is_shared, || {
        gridlint_run::rate(&job, &opened.source, present, |rows| all.append(rows))
    })?;
    Ok(array(py, all.finish(None)))
}
