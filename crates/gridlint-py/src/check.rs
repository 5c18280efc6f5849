//! Whether boards are valid, and where they are not.

use gridlint_text::Pick;
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::boards::Held;
use crate::convert::{Array, Masked, positions};
use crate::parallel::{CHUNK, Source, in_chunks, map};
use crate::settings::{Settings, kernel};

/// A conflict's unit, index, digit and cells.
type ConflictParts = (&'static str, usize, u8, Vec<(usize, usize)>);
/// A violation's rule, cells and message.
type ViolationParts = (&'static str, Vec<(usize, usize)>, String);

#[pyfunction]
pub fn check<'py>(
    py: Python<'py>,
    boards: Held<'py>,
    settings: Settings,
) -> PyResult<Masked<Array<'py, bool>>> {
    let (boards, kernel) = (
        boards.open(&settings, Pick::Only, None)?.with_entries(),
        kernel()?,
    );
    let chunks = in_chunks(py, boards.len(), CHUNK, |indices, watch| {
        boards.validities(indices, kernel, watch)
    })?;
    let (valid, malformed): (Vec<_>, Vec<_>) = chunks.into_iter().unzip();
    Ok((PyArray1::from_vec(py, valid.concat()), malformed.concat()))
}

#[pyfunction]
pub fn conflicts(
    py: Python<'_>,
    boards: Held<'_>,
    settings: Settings,
) -> PyResult<Vec<ConflictParts>> {
    let boards = boards.open(&settings, Pick::Only, None)?.with_entries();
    let found = map(py, &boards, CHUNK, &[], |board, _, parts| {
        parts.extend(board.conflicts().into_iter().map(|conflict| {
            let unit = conflict.unit;
            (
                unit.kind().name(),
                unit.index(),
                conflict.digit.get(),
                positions(&conflict.cells),
            )
        }));
    })?;
    Ok(found.0)
}

#[pyfunction]
pub fn violations(
    py: Python<'_>,
    boards: Held<'_>,
    settings: Settings,
) -> PyResult<Vec<ViolationParts>> {
    let boards = boards.open(&settings, Pick::Only, None)?.with_entries();
    let found = map(py, &boards, CHUNK, &[], |board, _, parts| {
        let violations = board.violations().into_iter();
        parts.extend(violations.map(|one| (one.rule, positions(&one.cells), one.message)));
    })?;
    Ok(found.0)
}

/// The masks end to end, and the side of a board.
#[pyfunction]
pub fn conflict_mask<'py>(
    py: Python<'py>,
    boards: Held<'py>,
    settings: Settings,
) -> PyResult<Masked<(Array<'py, bool>, usize)>> {
    let boards = boards
        .open(&settings, Pick::Only, None)?
        .with_entries()
        .of_one_size();
    let size = boards.rules().size();
    let clear = vec![false; size * size];
    let (masks, malformed) = map(py, &boards, CHUNK / 8, &clear, |board, _, masks| {
        let start = masks.len();
        masks.extend_from_slice(&clear);
        if !board.is_valid() {
            let clashing = board.conflicts().into_iter().flat_map(|one| one.cells);
            for cell in clashing.chain(board.violations().into_iter().flat_map(|one| one.cells)) {
                masks[start + cell.row() * size + cell.column()] = true;
            }
        }
    })?;
    Ok(((PyArray1::from_vec(py, masks), size), malformed))
}
