//! Canonical forms, and audits.

use std::ops::Range;

use gridlint::Board;
use gridlint::audit::{Audit, Examined, Fault, Kind};
use gridlint_text::Pick;
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::boards::{Boards, Held};
use crate::convert::{Array, Masked, value_error};
use crate::parallel::{Source, Watch, in_chunks, map};
use crate::settings::Settings;
use crate::solve::{chunk, solver};

/// The puzzles that are examined before they are added. An audit keeps far less of each than that takes.
const STRETCH: usize = 1 << 15;

/// `None` for a board that is masked.
#[pyfunction]
pub fn canonical(
    py: Python<'_>,
    boards: Held<'_>,
    settings: Settings,
) -> PyResult<Vec<Option<String>>> {
    let boards = boards.open(&settings, Pick::Only, None)?;
    let formless = || {
        value_error("a canonical form needs a board of up to 9×9, with boxes and no variant rules")
    };
    Board::empty(boards.rules())
        .canonical()
        .ok_or_else(formless)?;
    let (forms, masked) = map(
        py,
        &boards,
        chunk(boards.rules()),
        &[None],
        |board, _, forms| {
            forms.push(board.canonical().map(|form| form.to_string()));
        },
    )?;
    if forms.iter().filter(|form| form.is_none()).count() > masked.len() {
        return Err(formless());
    }
    Ok(forms)
}

/// An entry in each for each puzzle.
#[derive(Default)]
struct Columns {
    /// A bit for each of [`Kind::ALL`].
    kinds: Vec<u16>,
    same_as: Vec<i64>,
    leaked_from: Vec<i64>,
}

impl Columns {
    fn add(&mut self, faults: &[Fault], is_solution_malformed: bool) {
        let has = |kind: Kind| {
            faults.iter().any(|fault| fault.kind == kind)
                || (kind == Kind::Malformed && is_solution_malformed)
        };
        let twin = |kinds: &[Kind]| {
            let fault = faults.iter().find(|fault| kinds.contains(&fault.kind));
            (fault.and_then(|fault| fault.same_as.as_ref())).map_or(-1, |twin| twin.place as i64)
        };
        let bits = Kind::ALL.iter().rev().map(|&kind| u16::from(has(kind)));
        self.kinds.push(bits.fold(0, |all, bit| all << 1 | bit));
        self.same_as
            .push(twin(&[Kind::Duplicate, Kind::Equivalent]));
        self.leaked_from.push(twin(&[
            Kind::Leak,
            Kind::EquivalentLeak,
            Kind::SolutionLeak,
        ]));
    }
}

type Audited<'py> = (
    Array<'py, u16>,
    Array<'py, i64>,
    Array<'py, i64>,
    Bound<'py, PyAny>,
);

/// The [`Columns`], and the summary. `_audits.py` has compared the lengths of puzzles and solutions.
#[pyfunction]
pub fn audit<'py>(
    py: Python<'py>,
    puzzles: Held<'py>,
    solutions: Option<Held<'py>>,
    against: Option<Held<'py>>,
    settings: Settings,
) -> PyResult<Masked<Audited<'py>>> {
    let puzzles = puzzles.open(&settings, Pick::Only, None)?;
    let open = |held, rules| Held::open(held, &settings, Pick::Only, rules);
    let solutions = solutions
        .as_ref()
        .map(|held| open(held, Some(puzzles.rules())).map(Boards::with_entries));
    let solutions = solutions.transpose()?;
    let examine = |boards: &Boards<'_>, noun, index, watch: &Watch<'_>| {
        PyResult::Ok(match boards.require(boards.get(index), noun, index)? {
            Some(board) => Examined::new(board, &solver(&settings, watch)),
            None => Examined::malformed("it is masked"),
        })
    };

    let (mut audit, mut columns, mut masked) = (Audit::new(), Columns::default(), Vec::new());
    if let Some(held) = &against {
        let other = open(held, None)?;
        let work = |index, watch: &Watch<'_>| examine(&other, "against: puzzle", index, watch);
        in_stretches(py, &other, work, |index, puzzle| {
            audit.add_against(index as u64, &puzzle)
        })?;
    }
    let work = |index, watch: &Watch<'_>| {
        let puzzle = examine(&puzzles, "puzzle", index, watch)?;
        let stored = solutions.as_ref().map(|all| {
            let found = all.solution_to(puzzle.finding().board.as_ref(), index);
            all.require(found, "solution", index)
        });
        Ok((puzzle, stored.transpose()?))
    };
    in_stretches(py, &puzzles, work, |index, (puzzle, stored)| {
        let is_solution_malformed = matches!(stored, Some(None));
        let faults = audit.add(index as u64, &puzzle, stored.flatten().as_ref());
        if is_solution_malformed {
            audit.add_malformed();
        }
        columns.add(&faults, is_solution_malformed);
        masked.extend(puzzle.finding().board.is_none().then_some(index));
    })?;
    let audited = (
        PyArray1::from_vec(py, columns.kinds),
        PyArray1::from_vec(py, columns.same_as),
        PyArray1::from_vec(py, columns.leaked_from),
        pythonize::pythonize(py, audit.summary())?,
    );
    settings.name_rules(&audited.3)?;
    Ok((audited, masked))
}

/// Does the `work` for each board on all cores, and has `take` get the results in order.
fn in_stretches<T: Send>(
    py: Python<'_>,
    boards: &Boards<'_>,
    work: impl Fn(usize, &Watch<'_>) -> PyResult<T> + Sync,
    mut take: impl FnMut(usize, T) + Send,
) -> PyResult<()> {
    for start in (0..boards.len()).step_by(STRETCH) {
        let on_chunk = |offsets: Range<usize>, watch: &Watch<'_>| -> PyResult<Vec<T>> {
            (offsets.map(|offset| watch.check().and_then(|()| work(start + offset, watch))))
                .collect()
        };
        let length = STRETCH.min(boards.len() - start);
        let results = in_chunks(py, length, chunk(boards.rules()), on_chunk)?;
        py.detach(|| {
            (start..)
                .zip(results.into_iter().flatten())
                .for_each(|(index, result)| take(index, result))
        });
        // A stretch may end before its threads have looked for a signal.
        py.check_signals()?;
    }
    Ok(())
}
