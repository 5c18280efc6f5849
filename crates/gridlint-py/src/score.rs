//! Scores as arrays.

use gridlint::Label;
use gridlint_run::{Answer, Job, Message, Pace, ScoreSources, ScoreTotals, Scored};
use gridlint_text::Pick;
use pyo3::prelude::*;

use crate::boards::Role;
use crate::call::Call;
use crate::held::HeldColumn;
use crate::rows::{Array, Masked, Rows, array, positions};

/// The `Pairs` of `_pairs.py`.
#[derive(FromPyObject)]
pub struct HeldPairs<'py> {
    puzzles: HeldColumn<'py>,
    answers: Option<HeldColumn<'py>>,
    solutions: Option<HeldColumn<'py>>,
    pub settings: Call,
}

impl HeldPairs<'_> {
    /// Also whether searches on the answers would be shared among threads.
    pub fn sources<'a>(&'a self, job: &'a Job<'a>) -> PyResult<(ScoreSources<'a>, bool)> {
        let open = |column, noun, pick, rules| {
            HeldColumn::open(
                column,
                &self.settings,
                job,
                Role {
                    noun,
                    pick,
                    ..Role::GIVENS
                },
                rules,
            )
        };
        let puzzles = open(&self.puzzles, "puzzle", Pick::Puzzle, None)?;
        let [answers, solutions] =
            [(&self.answers, "answer"), (&self.solutions, "solution")].map(|(column, noun)| {
                column
                    .as_ref()
                    .map(|column| open(column, noun, Pick::Answer, puzzles.rules.as_ref()))
                    .transpose()
            });
        let (answers, solutions) = (answers?, solutions?);
        let is_shared = answers.as_ref().is_some_and(|answers| answers.is_shared);
        let sources = ScoreSources {
            puzzles: puzzles.source,
            answers: answers.map(|one| one.source),
            solutions: solutions.map(|one| one.source),
        };
        Ok((sources, is_shared))
    }

    /// What `each` adds for every answer, and the totals. Puzzles that have no answer are only in those.
    pub fn map<T: Send>(
        &self,
        py: Python<'_>,
        pace: Pace,
        each: impl Fn(&Job<'_>, Answer<'_>, &mut Rows<T>) + Sync,
    ) -> PyResult<(Masked<Vec<T>>, ScoreTotals)> {
        let (call, job, mut all) = (&self.settings, self.settings.job()?, Rows::default());
        let (sources, is_shared) = self.sources(&job)?;
        let may_wait = is_shared && (pace == Pace::Searching || job.settings.searches());
        let present = |scored: &Scored<'_>| {
            let mut rows = Rows::default();
            scored
                .answers()
                .filter(|answer| !answer.is_missing())
                .for_each(|answer| each(&job, answer, &mut rows));
            rows
        };
        let totals = call.run(py, may_wait, || {
            gridlint_run::score(&job, sources, pace, present, |_, rows| all.append(rows))
        })?;
        Ok((all.finish(None), totals))
    }
}

/// For each answer that was scored, its verdict, its two counts and its two flags. Then the totals.
#[pyfunction]
pub fn score<'py>(
    py: Python<'py>,
    pairs: HeldPairs<'py>,
) -> PyResult<(Array<'py, i16>, Bound<'py, PyAny>)> {
    let (rows, totals) = pairs.map(py, Pace::Checking, |job, answer, rows| {
        match answer.score() {
            None => rows.skip(job, Message::default),
            Some(score) => {
                let [exact, wrong] = score.stored.map_or([false; 2], |stored| {
                    [stored.exact_match, stored.wrong_solution]
                });
                rows.push([
                    score.verdict as i16,
                    score.conflict_count.cast_signed(),
                    score.changed_count.cast_signed(),
                    exact.into(),
                    wrong.into(),
                ]);
            }
        }
    })?;
    Ok((array(py, rows), pythonize::pythonize(py, &totals)?))
}

/// The id, the group and the value to compare of each answer.
#[pyfunction]
pub fn labels<'py>(py: Python<'py>, pairs: HeldPairs<'py>) -> PyResult<Bound<'py, PyAny>> {
    let each = |_: &Job<'_>, answer: Answer<'_>, rows: &mut Rows<[Option<Label>; 3]>| {
        rows.push([[answer.id().cloned(), answer.group(), answer.compared()]])
    };
    Ok(pythonize::pythonize(
        py,
        &pairs.map(py, Pace::Checking, each)?.0.0,
    )?)
}

/// The row and column of each.
type Mistakes = Option<Vec<(usize, usize)>>;

#[pyfunction]
pub fn mistakes(py: Python<'_>, pairs: HeldPairs<'_>) -> PyResult<Vec<Mistakes>> {
    let (rows, _) = pairs.map(py, Pace::Searching, |job, answer, rows| {
        let cells = answer
            .boards()
            .and_then(|(puzzle, answer)| job.solver().mistakes(&puzzle, &answer.ok()?).ok());
        rows.push([cells.as_deref().map(positions)]);
    })?;
    Ok(rows.0)
}

/// The JSON of each answer's mistakes.
#[pyfunction]
pub fn reasons<'py>(py: Python<'py>, pairs: HeldPairs<'py>) -> PyResult<Bound<'py, PyAny>> {
    let (rows, _) = pairs.map(py, Pace::Searching, |_, answer, rows| {
        rows.push([answer.reasons()])
    })?;
    Ok(pythonize::pythonize(py, &rows.0)?)
}

/// The settings must ask for them.
#[pyfunction]
pub fn reward<'py>(py: Python<'py>, pairs: HeldPairs<'py>) -> PyResult<Array<'py, f64>> {
    let (rows, _) = pairs.map(py, Pace::Searching, |job, answer, rows| {
        match answer.reward() {
            Some(reward) => rows.push([reward]),
            None => rows.skip(job, Message::default),
        }
    })?;
    Ok(array(py, rows))
}

#[pyfunction]
pub fn merge<'py>(summaries: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let parts: Vec<ScoreTotals> = pythonize::depythonize(&summaries).map_err(|error| {
        pyo3::exceptions::PyValueError::new_err(format!("it is no summary: {error}"))
    })?;
    let mut total = ScoreTotals::default();
    parts.into_iter().for_each(|part| total.merge(part));
    Ok(pythonize::pythonize(summaries.py(), &total)?)
}
