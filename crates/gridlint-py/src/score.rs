//! Scores as arrays.

use gridlint::Score;
use numpy::{Element, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Array, Masked};
use crate::pairs::{HeldPairs, Numbered};
use crate::parallel::{CHUNK, Source, in_chunks};
use crate::settings::kernel;
use crate::totals::{self, HeldLabel};

/// The arrays and the totals, each by name. Puzzles with no answer are counted where pairs are `joined`.
#[pyfunction]
pub fn score<'py>(
    py: Python<'py>,
    pairs: HeldPairs<'py>,
    groups: Option<Vec<Option<HeldLabel>>>,
    joined: bool,
) -> PyResult<Masked<(Bound<'py, PyDict>, Bound<'py, PyAny>)>> {
    let (settings, pairs, kernel) = (&pairs.settings, pairs.open()?, kernel()?);
    let chunks = in_chunks(py, pairs.len(), CHUNK / 4, |indices, watch| {
        let scores: Vec<Option<Numbered>> = match pairs.score_classic(indices.clone(), kernel) {
            Some(scores) => scores,
            None => (indices
                .clone()
                .map(|index| watch.check().and_then(|()| pairs.score(index))))
            .collect::<PyResult<_>>()?,
        };
        Ok((Columns::of(&scores, indices.start), scores))
    })?;
    let (chunks, scores): (Vec<Columns>, Vec<_>) = chunks.into_iter().unzip();

    let summary =
        py.detach(|| totals::evaluate(&pairs, scores.into_iter().flatten(), groups, joined));
    let arrays = PyDict::new(py);
    arrays.set_item(
        "_verdicts",
        end_to_end(py, &chunks, |chunk| &chunk.verdicts),
    )?;
    arrays.set_item(
        "conflict_count",
        end_to_end(py, &chunks, |chunk| &chunk.conflicts),
    )?;
    arrays.set_item(
        "changed_count",
        end_to_end(py, &chunks, |chunk| &chunk.changed_count),
    )?;
    if pairs.has_stored() {
        arrays.set_item(
            "exact_match",
            end_to_end(py, &chunks, |chunk| &chunk.exact_match),
        )?;
        arrays.set_item(
            "wrong_solution",
            end_to_end(py, &chunks, |chunk| &chunk.wrong_solution),
        )?;
    }
    let malformed = chunks.into_iter().flat_map(|chunk| chunk.malformed);
    let summary = pythonize::pythonize(py, &summary)?;
    settings.name_rules(&summary)?;
    Ok(((arrays, summary), malformed.collect()))
}

/// Counts are signed, so that a reward can subtract them.
struct Columns {
    verdicts: Vec<u8>,
    conflicts: Vec<i16>,
    changed_count: Vec<i16>,
    exact_match: Vec<bool>,
    wrong_solution: Vec<bool>,
    malformed: Vec<usize>,
}

impl Columns {
    /// An answer to a malformed puzzle has no score.
    fn of(scores: &[Option<Numbered>], first_index: usize) -> Self {
        fn column<T: Default>(scores: &[Option<Numbered>], of: impl Fn(Score) -> T) -> Vec<T> {
            Vec::from_iter(
                scores
                    .iter()
                    .map(|score| score.map(|(score, _)| of(score)).unwrap_or_default()),
            )
        }
        let unscored = (first_index..)
            .zip(scores)
            .filter(|(_, score)| score.is_none());
        Self {
            verdicts: column(scores, |score| score.verdict as u8),
            conflicts: column(scores, |score| score.conflict_count.cast_signed()),
            changed_count: column(scores, |score| score.changed_count.cast_signed()),
            exact_match: column(scores, |score| score.stored.is_some_and(|s| s.exact_match)),
            wrong_solution: column(scores, |score| {
                score.stored.is_some_and(|s| s.wrong_solution)
            }),
            malformed: unscored.map(|(index, _)| index).collect(),
        }
    }
}

fn end_to_end<'py, T: Element + Copy>(
    py: Python<'py>,
    chunks: &[Columns],
    column: fn(&Columns) -> &[T],
) -> Array<'py, T> {
    PyArray1::from_vec(py, chunks.iter().map(column).collect::<Vec<_>>().concat())
}
