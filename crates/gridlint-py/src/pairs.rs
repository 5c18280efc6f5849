//! Puzzles, and the answers that go with them.

use std::ops::Range;

use gridlint::{Board, Kernel, Rules, Score};
use gridlint_text::{Flaw, Pick};
use pyo3::prelude::*;

use crate::boards::{Boards, Held};
use crate::parallel::Source;
use crate::settings::Settings;
use crate::value_error;

/// Boards narrowed at a time, so that they are still in the nearest cache when they are scored.
const NARROWED: usize = 128;

/// What `_pairs.py` makes of the arguments, whose lengths it has compared.
#[derive(FromPyObject)]
pub struct HeldPairs<'py> {
    puzzles: Held<'py>,
    answers: Held<'py>,
    solutions: Option<Held<'py>>,
    rows: Option<Vec<usize>>,
    firsts: Option<Vec<usize>>,
    pub settings: Settings,
}

pub struct Pairs<'a> {
    puzzles: Boards<'a>,
    answers: Boards<'a>,
    stored: Option<Boards<'a>>,
    /// The puzzle of each answer, and then each puzzle that has none. Without it, the nth goes with the nth.
    rows: Option<&'a [usize]>,
    /// For each puzzle, the first with its id.
    firsts: Option<&'a [usize]>,
    /// Unless they fix the size.
    open_settings: Option<&'a Settings>,
}

impl HeldPairs<'_> {
    pub fn open(&self) -> PyResult<Pairs<'_>> {
        let settings = &self.settings;
        let puzzles = self.puzzles.open(settings, Pick::Puzzle, None)?;
        let open = |held| Held::open(held, settings, Pick::Answer, Some(puzzles.rules()));
        Ok(Pairs {
            answers: open(&self.answers)?,
            stored: self.solutions.as_ref().map(open).transpose()?,
            puzzles,
            rows: self.rows.as_deref(),
            firsts: self.firsts.as_deref(),
            open_settings: settings.rulebook.given().is_none().then_some(settings),
        })
    }
}

impl Pairs<'_> {
    /// Those of most puzzles.
    pub fn rules(&self) -> &Rules {
        self.puzzles.rules()
    }

    pub fn has_stored(&self) -> bool {
        self.stored.is_some()
    }

    pub fn may_share_puzzles(&self) -> bool {
        self.rows.is_some() || self.firsts.is_some()
    }

    /// What the pairs with one puzzle have in common. `None` if it is a puzzle with no answer.
    pub fn number(&self, index: usize) -> Option<u64> {
        (index < self.answers.len()).then(|| self.first_of(self.row_of(index)) as u64)
    }

    fn row_of(&self, index: usize) -> usize {
        self.rows.map_or(index, |rows| rows[index])
    }

    fn first_of(&self, row: usize) -> usize {
        self.firsts.map_or(row, |firsts| firsts[row])
    }

    fn read_puzzle(&self, row: usize) -> Result<Board, Flaw> {
        let of_another_size = || {
            let (settings, values) = (self.open_settings?, self.puzzles.get_any_size(row)?);
            Board::from_values(
                &values,
                &settings.rulebook.rules(values.len().isqrt()).ok()?,
            )
            .ok()
        };
        self.puzzles
            .get(row)
            .or_else(|flaw| of_another_size().ok_or(flaw))
    }

    fn puzzle(&self, index: usize) -> PyResult<Option<Board>> {
        let row = self.row_of(index);
        let (found, first) = (self.read_puzzle(row), self.first_of(row));
        if let Ok(own) = &found
            && first != row
            && self.read_puzzle(first).is_ok_and(|other| other != *own)
        {
            return Err(value_error(format!(
                "puzzles {first} and {row} differ, but have the same id"
            )));
        }
        self.puzzles.require(found, "puzzle", row)
    }

    pub fn score(&self, index: usize) -> PyResult<Option<Score>> {
        Ok(self
            .item(index)?
            .map(|(puzzle, answer)| match &self.stored {
                Some(stored) => {
                    let stored = stored.answer_to(&puzzle, self.row_of(index));
                    Score::with_stored(&puzzle, answer.as_ref(), stored.as_ref())
                }
                None => Score::new(&puzzle, answer.as_ref()),
            }))
    }

    /// The scores, if all are arrays of classic boards that need no more than a kernel.
    pub fn score_classic(&self, indices: Range<usize>, kernel: Kernel) -> Option<Vec<Score>> {
        let puzzles = self
            .puzzles
            .classic_values()
            .filter(|_| !self.may_share_puzzles())?;
        let answers = self.answers.classic_values()?;
        let stored = self
            .stored
            .as_ref()
            .map_or(Some(None), |stored| stored.classic_values().map(Some))?;
        let mut scores = Vec::with_capacity(indices.len());
        let [a, b, c] = &mut [const { Vec::new() }; 3];
        for first in indices.clone().step_by(NARROWED) {
            let part = || first..indices.end.min(first + NARROWED);
            let (puzzles, answers) = (
                puzzles.bytes(part(), kernel, a),
                answers.bytes(part(), kernel, b),
            );
            let stored = stored.map(|stored| stored.bytes(part(), kernel, c));
            kernel
                .score_values(puzzles, answers, stored, &mut scores)
                .ok()?;
        }
        Some(scores)
    }
}

impl Source for Pairs<'_> {
    /// A puzzle, and its answer if that can be read.
    type Item = (Board, Option<Board>);

    fn len(&self) -> usize {
        self.rows.map_or(self.answers.len(), <[_]>::len)
    }

    fn item(&self, index: usize) -> PyResult<Option<Self::Item>> {
        Ok(self.puzzle(index)?.map(|puzzle| {
            let answer = self
                .number(index)
                .and_then(|_| self.answers.answer_to(&puzzle, index));
            (puzzle, answer)
        }))
    }
}
