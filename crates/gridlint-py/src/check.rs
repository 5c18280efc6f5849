//! Whether boards are valid, and where they are not.

use gridlint::{Board, Cell, Digit, Status};
use gridlint_run::{Checked, Job, Message, Pace, Record};
use pyo3::prelude::*;

use crate::boards::{Extras, Role};
use crate::call::Call;
use crate::held::Held;
use crate::rows::{Array, Rows, array, map, positions, refusal};

type Cells = Vec<(usize, usize)>;

#[pyfunction]
pub fn check<'py>(py: Python<'py>, boards: Held<'py>, call: Call) -> PyResult<Array<'py, bool>> {
    let (job, mut all) = (call.job()?, Rows::default());
    let opened = boards.open(&call, &job, Role::PLAYED, None, Extras::default())?;
    let present = |checked: &Checked<'_>| {
        if checked.summary.malformed + checked.summary.undecided == 0 {
            return Rows::of(
                checked
                    .statuses
                    .iter()
                    .map(|&status| status == Status::Valid)
                    .collect(),
            );
        }
        let mut rows = Rows::default();
        for (index, &status) in checked.statuses.iter().enumerate() {
            match status {
                Status::Malformed | Status::Undecided => rows.skip(&job, || {
                    refusal(checked.part.get(index), "board", &checked.finding(index))
                }),
                status => rows.push([status == Status::Valid]),
            }
        }
        rows
    };
    call.run(py, false, || {
        gridlint_run::check(&job, &opened.source, 1, present, |_, rows| all.append(rows))
    })?;
    Ok(array(py, all.finish(None)))
}

/// What `each` gives for the one board.
fn of_one<T: Send + 'static>(
    board: &Held<'_>,
    py: Python<'_>,
    call: &Call,
    each: impl Fn(&Board) -> Vec<T> + Sync,
) -> PyResult<Vec<T>> {
    let each =
        |_: &Job<'_>, _: Record<'_>, board: Board, rows: &mut Rows<T>| rows.push(each(&board));
    Ok(map(py, (board, Role::PLAYED), call, Pace::Checking, each)?.0)
}

/// The unit, index, digit and cells of each.
#[pyfunction]
pub fn conflicts(
    py: Python<'_>,
    board: Held<'_>,
    call: Call,
) -> PyResult<Vec<(&'static str, usize, u8, Cells)>> {
    of_one(&board, py, &call, |board| {
        let conflicts = board.conflicts().into_iter();
        conflicts
            .map(|one| {
                (
                    one.unit.kind().name(),
                    one.unit.index(),
                    one.digit.get(),
                    positions(&one.cells),
                )
            })
            .collect()
    })
}

/// The rule, cells and message of each.
#[pyfunction]
pub fn violations(
    py: Python<'_>,
    board: Held<'_>,
    call: Call,
) -> PyResult<Vec<(&'static str, Cells, String)>> {
    of_one(&board, py, &call, |board| {
        board
            .violations()
            .into_iter()
            .map(|one| (one.rule, positions(&one.cells), one.message))
            .collect()
    })
}

/// For each digit, whether the cell allows it, and the cells that it would clash with.
#[pyfunction]
pub fn digits_in_cell(
    py: Python<'_>,
    board: Held<'_>,
    call: Call,
    cell: (usize, usize),
) -> PyResult<Vec<(bool, Cells)>> {
    let own = Cell::new(cell.0, cell.1);
    let each = |board: &Board, digit: Digit| {
        (
            board.allows(own, digit),
            positions(&board.clashes(own, digit)),
        )
    };
    let all = of_one(&board, py, &call, |board| {
        board
            .rules()
            .digits()
            .map(|digit| each(board, digit))
            .collect()
    })?;
    match all.len() {
        size if cell.0.max(cell.1) < size => Ok(all),
        size => Err(call.error(Message::new(format_args!(
            "{cell:?} is not on the {size}×{size} board, whose rows and columns count from 0"
        )))),
    }
}

#[pyfunction]
pub fn conflict_mask<'py>(
    py: Python<'py>,
    boards: Held<'py>,
    call: Call,
) -> PyResult<Array<'py, bool>> {
    let role = Role {
        has_one_size: true,
        ..Role::PLAYED
    };
    let masks = map(
        py,
        (&boards, role),
        &call,
        Pace::Checking,
        |_, _, board, rows| {
            let (start, size) = (rows.values.len(), board.rules().size());
            rows.push_sized(&board, std::iter::repeat_n(false, size * size));
            if !board.is_valid() {
                let clashing = board.conflicts().into_iter().flat_map(|one| one.cells);
                for cell in clashing.chain(board.violations().into_iter().flat_map(|one| one.cells))
                {
                    rows.values[start + cell.row() * size + cell.column()] = true;
                }
            }
        },
    );
    Ok(array(py, masks?))
}
