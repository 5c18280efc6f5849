use std::ops::Range;

use gridlint::{Error, Kernel, Score, ScoreSummary};
use gridlint_text::Pick;
use numpy::{Element, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::boards::{Boards, Held};
use crate::parallel::{Watch, in_chunks};
use crate::settings::Settings;
use crate::{CHUNK, kernel, value_error};

/// Boards narrowed at a time, so that they are still in the nearest cache when they are scored.
const NARROWED: usize = 128;

/// The arrays and the totals, each by name.
#[pyfunction]
pub fn score<'py>(
    py: Python<'py>,
    puzzles: Held<'py>,
    answers: Held<'py>,
    solutions: Option<Held<'py>>,
    settings: Settings,
) -> PyResult<(Bound<'py, PyDict>, Bound<'py, PyAny>)> {
    let puzzles = puzzles.open(&settings, Pick::Puzzle, None)?;
    let open = |held, noun| {
        let boards = Held::open(held, &settings, Pick::Answer, Some(puzzles.rules()))?;
        match (puzzles.len(), boards.len()) {
            (a, b) if a == b => Ok(boards),
            (a, b) => Err(value_error(format!("there are {a} puzzles but {b} {noun}"))),
        }
    };
    let batch = Batch {
        answers: open(&answers, "answers")?,
        stored: solutions
            .as_ref()
            .map(|held| open(held, "solutions"))
            .transpose()?,
        puzzles: &puzzles,
        kernel: kernel()?,
    };
    let chunks = in_chunks(py, puzzles.len(), CHUNK / 4, |indices, watch| {
        batch
            .score(indices, watch)
            .map(|scores| Columns::of(&scores))
    })?;

    let (arrays, mut summary) = (PyDict::new(py), ScoreSummary::default());
    chunks
        .iter()
        .for_each(|chunk| summary.merge(&chunk.summary));
    arrays.set_item("_verdicts", joined(py, &chunks, |chunk| &chunk.verdicts))?;
    arrays.set_item(
        "conflict_count",
        joined(py, &chunks, |chunk| &chunk.conflicts),
    )?;
    arrays.set_item(
        "changed_count",
        joined(py, &chunks, |chunk| &chunk.changed_count),
    )?;
    if solutions.is_some() {
        arrays.set_item(
            "exact_match",
            joined(py, &chunks, |chunk| &chunk.exact_match),
        )?;
        arrays.set_item(
            "wrong_solution",
            joined(py, &chunks, |chunk| &chunk.wrong_solution),
        )?;
    }
    Ok((arrays, pythonize::pythonize(py, &summary)?))
}

struct Batch<'a> {
    puzzles: &'a Boards<'a>,
    answers: Boards<'a>,
    stored: Option<Boards<'a>>,
    kernel: Kernel,
}

impl Batch<'_> {
    fn score(&self, indices: Range<usize>, watch: &Watch<'_>) -> PyResult<Vec<Score>> {
        let stored = self.stored.as_ref().map(Boards::classic_values);
        let (Some(puzzles), Some(answers), None | Some(Some(_))) = (
            self.puzzles.classic_values(),
            self.answers.classic_values(),
            stored,
        ) else {
            return indices
                .map(|index| watch.check().and_then(|()| self.score_one(index)))
                .collect();
        };
        let (mut scores, kernel) = (Vec::with_capacity(indices.len()), self.kernel);
        let [a, b, c] = &mut [const { Vec::new() }; 3];
        for first in indices.clone().step_by(NARROWED) {
            let part = || first..indices.end.min(first + NARROWED);
            let (puzzles, answers) = (
                puzzles.bytes(part(), kernel, a),
                answers.bytes(part(), kernel, b),
            );
            let stored = stored
                .flatten()
                .map(|stored| stored.bytes(part(), kernel, c));
            let result = kernel.score_values(puzzles, answers, stored, &mut scores);
            if let Err(Error::MalformedPuzzle(at)) = result {
                self.puzzles.require(first + at, "puzzle")?;
            }
            result.map_err(value_error)?;
        }
        Ok(scores)
    }

    fn score_one(&self, index: usize) -> PyResult<Score> {
        let (puzzle, answer) = (
            self.puzzles.require(index, "puzzle")?,
            self.answers.get(index).ok(),
        );
        Ok(match &self.stored {
            Some(stored) => {
                Score::with_stored(&puzzle, answer.as_ref(), stored.get(index).ok().as_ref())
            }
            None => Score::new(&puzzle, answer.as_ref()),
        })
    }
}

/// Counts are signed, so that a reward can subtract them.
struct Columns {
    verdicts: Vec<u8>,
    conflicts: Vec<i16>,
    changed_count: Vec<i16>,
    exact_match: Vec<bool>,
    wrong_solution: Vec<bool>,
    summary: ScoreSummary,
}

impl Columns {
    fn of(scores: &[Score]) -> Self {
        let mut summary = ScoreSummary::default();
        scores.iter().for_each(|score| summary.add(score));
        let stored = || scores.iter().map(|score| score.stored);
        Self {
            verdicts: scores.iter().map(|score| score.verdict as u8).collect(),
            conflicts: scores
                .iter()
                .map(|score| score.conflict_count.cast_signed())
                .collect(),
            changed_count: scores
                .iter()
                .map(|score| score.changed_count.cast_signed())
                .collect(),
            exact_match: stored()
                .map(|stored| stored.is_some_and(|s| s.exact_match))
                .collect(),
            wrong_solution: stored()
                .map(|stored| stored.is_some_and(|s| s.wrong_solution))
                .collect(),
            summary,
        }
    }
}

fn joined<'py, T: Element + Copy>(
    py: Python<'py>,
    chunks: &[Columns],
    column: fn(&Columns) -> &[T],
) -> Bound<'py, PyArray1<T>> {
    PyArray1::from_vec(py, chunks.iter().map(column).collect::<Vec<_>>().concat())
}
