//! Results and errors in the forms that Python takes.

use gridlint::Cell;
use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// Results, and the indices of the malformed boards that were passed over.
pub type Masked<T> = (T, Vec<usize>);

pub fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The row and column of each.
pub fn positions(cells: &[Cell]) -> Vec<(usize, usize)> {
    cells
        .iter()
        .map(|cell| (cell.row(), cell.column()))
        .collect()
}
