//! The boards of a file as an array, and how it was read.

use anyhow::anyhow;
use gridlint_run::{Location, Pace};
use pyo3::prelude::*;

use crate::boards::Role;
use crate::call::Call;
use crate::held::Held;
use crate::rows::{Array, array, map};

/// That of the first file.
#[pyfunction]
pub fn plan<'py>(
    py: Python<'py>,
    path: std::path::PathBuf,
    call: Call,
) -> PyResult<Bound<'py, PyAny>> {
    let job = call.job()?;
    let (all, _) = call.run(py, true, || {
        Ok(gridlint_run::inspect(&job, &Location::Path(path)))
    })?;
    Ok(pythonize::pythonize(py, &all.first())?)
}

/// Each board's line as eight bytes, and then its values.
#[pyfunction]
pub fn boards<'py>(py: Python<'py>, files: Held<'py>, call: Call) -> PyResult<Array<'py, u8>> {
    let rulebook = call
        .job()?
        .notation()
        .map_err(|error| call.error(error))?
        .rulebook;
    let rows = map(
        py,
        (&files, Role::PLAYED),
        &call,
        Pace::Checking,
        |_, record, board, rows| {
            // Without them, a board that breaks them would pass.
            if rulebook.rules(board.rules().size()).as_ref() != Ok(board.rules()) {
                let lost = || {
                    anyhow!(
                        "{} has rules of its own, which an array would lose; give the path to check or score",
                        record.place().subject("board")
                    )
                };
                rows.failure.get_or_insert_with(lost);
            }
            rows.push_sized(
                &board,
                record
                    .place()
                    .number
                    .to_le_bytes()
                    .iter()
                    .chain(board.values())
                    .copied(),
            );
        },
    );
    Ok(array(py, rows?))
}
