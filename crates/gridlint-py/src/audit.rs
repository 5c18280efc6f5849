//! Audits as arrays.

use anyhow::bail;
use gridlint::audit::Kind;
use gridlint_run::{AuditEvent, AuditSources, Evidence};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::boards::{Extras, Role};
use crate::call::Call;
use crate::held::Held;
use crate::rows::refusal;

/// For each puzzle, a bit for each of [`Kind::ALL`], its first twin, and the one that it leaked from.
/// Then the puzzles that are malformed, and the totals.
type Audited<'py> = (Bound<'py, PyArray1<i64>>, Vec<u64>, Bound<'py, PyAny>);

#[pyfunction]
pub fn audit<'py>(
    py: Python<'py>,
    puzzles: Held<'py>,
    solutions: Option<Held<'py>>,
    against: Option<Held<'py>>,
    call: Call,
) -> PyResult<Audited<'py>> {
    const CLEAN: [i64; 3] = [0, -1, -1];
    let job = call.job()?;
    let open = |held, noun, role: Role, rules| {
        Held::open(
            held,
            &call,
            &job,
            Role { noun, ..role },
            rules,
            Extras::default(),
        )
    };
    let own = open(&puzzles, "puzzle", Role::GIVENS, None)?;
    let solutions = solutions
        .as_ref()
        .map(|held| open(held, "solution", Role::PLAYED, own.rules.as_ref()))
        .transpose()?;
    let against = against
        .as_ref()
        .map(|held| open(held, "against: puzzle", Role::GIVENS, None))
        .transpose()?;
    let sources = AuditSources {
        puzzles: own.source,
        solutions: solutions.map(|one| one.source),
        against: against.map(|one| one.source),
    };
    let (mut rows, mut malformed, mut count) = (Vec::new(), Vec::new(), 0);
    let take = |event: AuditEvent<'_>| {
        let found = match event {
            AuditEvent::Found(found) => found,
            AuditEvent::Done(more) => {
                count += more;
                rows.resize(count, CLEAN);
                return Ok(());
            }
        };
        if found.kind == Kind::Malformed
            && !job.settings.skips_unscored
            && let Evidence::Alone(finding) = found.evidence()
        {
            bail!(refusal(
                found.record,
                if found.is_of_solution {
                    "solution"
                } else {
                    "puzzle"
                },
                &finding
            ));
        }
        if let Some(number) = found.number {
            rows.resize(number as usize + 1, CLEAN);
            let row = &mut rows[number as usize];
            row[0] |= 1
                << Kind::ALL
                    .iter()
                    .take_while(|&&kind| kind != found.kind)
                    .count();
            let column = if matches!(found.kind, Kind::Duplicate | Kind::Equivalent) {
                1
            } else {
                2
            };
            row[column] = found.same_as.map_or(row[column], |twin| twin.place as i64);
            malformed
                .extend((found.kind == Kind::Malformed && !found.is_of_solution).then_some(number));
        }
        Ok(())
    };
    let totals = call.run(py, true, || gridlint_run::audit(&job, sources, take))?;
    Ok((
        PyArray1::from_vec(py, rows.into_flattened()),
        malformed,
        pythonize::pythonize(py, &totals)?,
    ))
}
