//! Totals by puzzle and by group.

use std::collections::BTreeMap;

use gridlint::{Evaluation, Label, Samples, ScoreSummary};
use pyo3::prelude::*;

use crate::pairs::{HeldPairs, Numbered, Pairs};
use crate::parallel::{CHUNK, map};

#[derive(FromPyObject)]
pub enum HeldLabel {
    Text(String),
    Flag(bool),
    Integer(i64),
    Float(f64),
}

fn label(held: Option<HeldLabel>) -> Label {
    match held {
        Some(HeldLabel::Text(text)) => Label::Text(text),
        Some(HeldLabel::Flag(flag)) => Label::Flag(flag),
        Some(HeldLabel::Integer(number)) => Label::Integer(number),
        Some(HeldLabel::Float(number)) => Label::of_number(number),
        None => Label::Null,
    }
}

pub fn evaluate(
    pairs: &Pairs<'_>,
    scores: impl Iterator<Item = Option<Numbered>>,
    groups: Option<Vec<Option<HeldLabel>>>,
    counts_missing: bool,
) -> ScoreSummary {
    let mut evaluation = if counts_missing {
        Evaluation::counting_missing()
    } else {
        Evaluation::default()
    };
    let mut groups = groups.into_iter().flatten().map(label);
    for (index, score) in scores.enumerate() {
        match (score, groups.next()) {
            (Some((score, _)), group) if pairs.is_missing(index) => {
                evaluation.add_missing(group.as_ref(), &score)
            }
            (Some((score, number)), group) => evaluation.add(number, group.as_ref(), &score),
            (None, _) => {}
        }
    }
    evaluation.into_summary()
}

/// Those of the puzzle of each pair, unless it is malformed.
#[pyfunction]
pub fn sizes_and_clues(
    py: Python<'_>,
    pairs: HeldPairs<'_>,
) -> PyResult<Vec<Option<(usize, usize)>>> {
    let found = map(
        py,
        &pairs.open()?,
        CHUNK / 4,
        &[None],
        |(puzzle, _), _, found| {
            found.push(Some((puzzle.rules().size(), puzzle.filled().count())));
        },
    );
    Ok(found?.0)
}

/// The parts of a summary that cannot be added up.
#[derive(IntoPyObject)]
pub struct Figures {
    solved_rate: Option<f64>,
    solved_interval: Option<(f64, f64)>,
    puzzles: u64,
    pass_at: Vec<(u64, f64)>,
    samples: Vec<(u64, u64, u64)>,
}

/// So many of the puzzles with one unsolved answer are `missing`.
#[pyfunction]
pub fn figures(counts: Vec<(u64, u64, u64)>, mut missing: u64) -> Figures {
    let mut samples = Samples::default();
    for (answers, solved, puzzles) in counts {
        let own = if (answers, solved) == (1, 0) {
            missing.min(puzzles)
        } else {
            0
        };
        samples.add(answers, solved, puzzles - own);
        samples.add_missing(own);
        missing -= own;
    }
    Figures {
        solved_rate: samples.rate().value(),
        solved_interval: samples.interval(),
        puzzles: samples.puzzles(),
        pass_at: samples.passes(),
        samples: samples.counts().collect(),
    }
}

/// The indices of the values that make each group, in the order of the groups.
#[pyfunction]
pub fn grouped(values: Vec<Option<HeldLabel>>) -> Vec<Vec<usize>> {
    let mut groups = BTreeMap::<Label, Vec<usize>>::new();
    for (index, value) in values.into_iter().enumerate() {
        groups.entry(label(value)).or_default().push(index);
    }
    groups.into_values().collect()
}
