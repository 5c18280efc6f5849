//! All that needs a search.

use gridlint::SolveStatus;
use gridlint_run::{Pace, Record, Solved};
use pyo3::prelude::*;

use crate::boards::{Extras, Role};
use crate::call::Call;
use crate::held::Held;
use crate::rows::{Array, Masked, Rows, array, map, refusal};

/// Counting more solutions than this takes long on any board.
const QUICK_COUNT: u64 = 100;

/// -1 where the search reached its work limit, or the count turns on a rule that is not checked.
#[pyfunction]
pub fn count_solutions<'py>(
    py: Python<'py>,
    boards: Held<'py>,
    call: Call,
    limit: u64,
) -> PyResult<Array<'py, i64>> {
    let role = Role {
        is_slow: limit > QUICK_COUNT,
        ..Role::GIVENS
    };
    let counts = map(
        py,
        (&boards, role),
        &call,
        Pace::Searching,
        |job, _, board, rows| {
            rows.push([match board.rules().unchecked() {
                [] => (job.solver().count_solutions(&board, limit))
                    .map_or(-1, |count| count.try_into().unwrap_or(i64::MAX)),
                _ => match job.solver().solve(&board).status {
                    SolveStatus::Unsolvable => 0,
                    SolveStatus::Unique => 1,
                    _ => -1,
                },
            }]);
        },
    );
    Ok(array(py, counts?))
}

/// For each board, the rank of its status and then its solution.
#[pyfunction]
pub fn solve<'py>(py: Python<'py>, boards: Held<'py>, call: Call) -> PyResult<Array<'py, u8>> {
    let (job, mut all) = (call.job()?, Rows::default());
    let opened = boards.open(
        &call,
        &job,
        Role {
            has_one_size: true,
            ..Role::GIVENS
        },
        None,
        Extras::default(),
    )?;
    let present = |rows: &mut Rows<u8>, record: Record<'_>, solved: Solved| {
        let (rank, why) = (solved.rank() as u8, solved.why.as_ref());
        match (
            solved.solution(),
            why.and_then(|why| why.board.as_ref()),
            why,
        ) {
            (Some(solution), ..) => {
                rows.push_sized(solution, [rank].iter().chain(solution.values()).copied())
            }
            (_, Some(board), _) => rows.push_sized(
                board,
                [rank].into_iter().chain(board.values().iter().map(|_| 0)),
            ),
            (.., why) => rows.skip(&job, || {
                why.map(|why| refusal(record, "board", why))
                    .unwrap_or_default()
            }),
        }
    };
    call.run(py, opened.is_shared, || {
        gridlint_run::solve(&job, &opened.source, 81, present, |rows| all.append(rows))
    })?;
    Ok(array(py, all.finish(opened.rules.as_ref())))
}

#[pyfunction]
pub fn canonical(py: Python<'_>, boards: Held<'_>, call: Call) -> PyResult<Masked<Vec<String>>> {
    map(
        py,
        (&boards, Role::GIVENS),
        &call,
        Pace::Searching,
        |_, _, board, rows| match board.canonical() {
            Some(form) => rows.push([form.to_string()]),
            None => _ = rows.failure.get_or_insert_with(|| {
                anyhow::anyhow!(
                    "a canonical form needs a board of up to 9×9, with boxes and no variant rules"
                )
            }),
        },
    )
}
