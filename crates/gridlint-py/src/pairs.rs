//! Puzzles, and the answers that go with them.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::quality::FixedState;
use gridlint::{AnswerDetail, AnswerVerdict, Board, Kernel, Rules, Score, Unjudged};
use gridlint_text::{Flaw, Pick, Reasoning};
use pyo3::prelude::*;

use crate::boards::{Boards, Held};
use crate::chats::HeldStated;
use crate::convert::value_error;
use crate::parallel::Source;
use crate::settings::{Settings, undecided};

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
    is_joined: bool,
    stated: HashMap<usize, HeldStated>,
    failed: HashSet<usize>,
}

pub struct Pairs<'a> {
    puzzles: Boards<'a>,
    answers: Boards<'a>,
    stored: Option<Boards<'a>>,
    /// The puzzle of each answer, and then each puzzle that has none. Without it, the nth goes with the nth.
    rows: Option<&'a [usize]>,
    /// For each puzzle, the first with its id.
    firsts: Option<&'a [usize]>,
    /// The answers whose request failed.
    failed: &'a HashSet<usize>,
    has_ids: bool,
    settings: &'a Settings,
}

/// An answer's score, and a number that it shares with the other answers to its puzzle.
pub type Numbered = (Score, u64);

impl HeldPairs<'_> {
    pub fn open(&self) -> PyResult<Pairs<'_>> {
        let settings = &self.settings;
        let puzzles = self
            .puzzles
            .open(settings, Pick::Puzzle, None)?
            .taken_from(&self.stated);
        let open = |held| Held::open(held, settings, Pick::Answer, Some(puzzles.rules()));
        Ok(Pairs {
            answers: open(&self.answers)?,
            stored: self.solutions.as_ref().map(open).transpose()?,
            puzzles,
            rows: self.rows.as_deref(),
            firsts: self.firsts.as_deref(),
            failed: &self.failed,
            has_ids: self.is_joined || self.firsts.is_some(),
            settings,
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

    /// Whether it is a puzzle with no answer.
    pub fn is_missing(&self, index: usize) -> bool {
        index >= self.answers.len()
    }

    /// An id tells a puzzle where there is one, and otherwise its board does.
    fn number(&self, index: usize, puzzle: &Board) -> u64 {
        match puzzle.values().as_array::<81>() {
            _ if self.has_ids => self.first_of(self.row_of(index)) as u64,
            Some(values) if *puzzle.rules() == Rules::CLASSIC => {
                FixedState::default().hash_one(values)
            }
            _ => FixedState::default().hash_one(puzzle),
        }
    }

    fn row_of(&self, index: usize) -> usize {
        self.rows.map_or(index, |rows| rows[index])
    }

    fn first_of(&self, row: usize) -> usize {
        self.firsts.map_or(row, |firsts| firsts[row])
    }

    fn read_puzzle(&self, row: usize) -> Result<Board, Flaw> {
        let of_another_size = || {
            let rulebook = Some(&self.settings.rulebook).filter(|own| own.given().is_none())?;
            let values = self.puzzles.get_any_size(row)?;
            let board = Board::from_values(&values, &rulebook.rules(values.len().isqrt()).ok()?);
            Some(self.puzzles.under_stated(board.ok()?, row))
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
        let settle = |puzzle: Board| match puzzle.rules().unchecked() {
            [] => puzzle,
            _ => {
                let stored = self.stored_solution(&puzzle, index);
                self.settings
                    .solver
                    .with_known_solution(puzzle, stored.as_ref())
            }
        };
        Ok(self.puzzles.require(found, "puzzle", row)?.map(settle))
    }

    fn stored_solution(&self, puzzle: &Board, index: usize) -> Option<Board> {
        self.stored
            .as_ref()?
            .answer_to(puzzle, self.row_of(index), Reasoning::Closed)
    }

    /// `None` for a malformed puzzle or an undecided answer, if those are masked.
    pub fn score(&self, index: usize) -> PyResult<Option<Numbered>> {
        let Some((puzzle, answer)) = self.item(index)? else {
            return Ok(None);
        };
        let mut score = match self.stored {
            Some(_) => Score::with_stored(
                &puzzle,
                answer.as_ref(),
                self.stored_solution(&puzzle, index).as_ref(),
            ),
            None => Score::new(&puzzle, answer.as_ref()),
        };
        if score.detail == Some(AnswerDetail::Undecided) {
            return self.refuse_undecided(index, &puzzle);
        } else if self.failed.contains(&index) {
            score.detail = Some(AnswerDetail::Failed);
        }
        Ok(Some((score, self.number(index, &puzzle))))
    }

    fn refuse_undecided<T>(&self, index: usize, puzzle: &Board) -> PyResult<Option<T>> {
        match self.settings.masks {
            true => Ok(None),
            false => Err(undecided(
                "answer",
                index,
                Unjudged::Unchecked,
                &puzzle.rules().unchecked_names(),
            )),
        }
    }

    /// The scores, if all are arrays of classic boards that need no more than a kernel.
    pub fn score_classic(
        &self,
        indices: Range<usize>,
        kernel: Kernel,
    ) -> Option<Vec<Option<Numbered>>> {
        let puzzles = self
            .puzzles
            .classic_values()
            .filter(|_| self.rows.is_none() && !self.has_ids)?;
        let answers = self.answers.classic_values()?;
        let stored = self
            .stored
            .as_ref()
            .map_or(Some(None), |stored| stored.classic_values().map(Some))?;
        let (mut numbered, mut scores) = (Vec::with_capacity(indices.len()), Vec::new());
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
            let numbers = puzzles
                .iter()
                .map(|values| FixedState::default().hash_one(values));
            numbered.extend(scores.drain(..).zip(numbers).map(Some));
        }
        Some(numbered)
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
            let starts_in = || self.puzzles.stated(self.row_of(index)).reasoning;
            let answer = (!self.is_missing(index))
                .then(|| self.answers.answer_to(&puzzle, index, starts_in()));
            (puzzle, answer.flatten())
        }))
    }
}

/// The same pairs, where each entry of an answer must be known to be right or wrong.
pub struct Rewarded<'a>(pub &'a Pairs<'a>);

impl Source for Rewarded<'_> {
    type Item = (Board, Option<Board>);

    fn len(&self) -> usize {
        self.0.len()
    }

    fn item(&self, index: usize) -> PyResult<Option<Self::Item>> {
        let needs_solution = |puzzle: &Board, answer: Option<&Board>| {
            let score = Score::new(puzzle, answer);
            score.verdict > AnswerVerdict::ChangedGiven && score.detail != Some(AnswerDetail::Echo)
        };
        match self.0.item(index)? {
            Some((puzzle, answer))
                if !puzzle.rules().unchecked().is_empty()
                    && puzzle.rules().known_solution().is_none()
                    && needs_solution(&puzzle, answer.as_ref()) =>
            {
                self.0.refuse_undecided(index, &puzzle)
            }
            pair => Ok(pair),
        }
    }
}
