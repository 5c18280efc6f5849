//! Adding up a run whose answers may share puzzles, and may fall into groups.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{AnswerVerdict, Label, Score, ScoreSummary};

/// Adds up scores in any order, by puzzle and by group.
///
/// ```
/// use gridlint::{Board, Evaluation, Label, Score};
///
/// let puzzle: Board = "12.. 34.. .... ....".parse()?;
/// let answer: Board = "1234 3412 2143 4321".parse()?;
/// let (mut evaluation, easy) = (Evaluation::default(), Label::Text("easy".into()));
/// evaluation.add(7, Some(&easy), &Score::new(&puzzle, Some(&answer)));
/// evaluation.add(7, Some(&easy), &Score::new(&puzzle, None));
///
/// let summary = evaluation.into_summary();
/// assert_eq!(summary.samples().passes(), [(1, 0.5), (2, 1.0)]);
/// assert_eq!(summary.groups()[&easy].answers(), 2);
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Evaluation {
    whole: ScoreSummary,
    /// How many of its groups have been given a place.
    places: u32,
    /// How many puzzles each place had with so many answers, of which so many were solved.
    samples: BTreeMap<(u32, u64, u64), u64>,
    open: Vec<OpenAnswer>,
    counts_missing: bool,
}

/// The place of the answers that are in no group.
const NO_GROUP: u32 = u32::MAX >> 1;

/// An answer that has been counted, and whose puzzle may have more. It is only for the command.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenAnswer([u8; 12]);

impl OpenAnswer {
    fn new(puzzle: u64, place: u32, is_solved: bool) -> Self {
        let outcome = place << 1 | u32::from(is_solved);
        let [bytes @ .., _, _, _, _] =
            (u128::from(outcome) << 64 | u128::from(puzzle)).to_le_bytes();
        Self(bytes)
    }

    /// The number of its puzzle.
    pub fn puzzle(&self) -> u64 {
        let [puzzle @ .., _, _, _, _] = self.0;
        u64::from_le_bytes(puzzle)
    }

    fn place(&self) -> u32 {
        let [.., a, b, c, d] = self.0;
        u32::from_le_bytes([a, b, c, d]) >> 1
    }

    fn is_solved(&self) -> bool {
        self.0[8] & 1 == 1
    }

    /// Bytes that mean something only to its own evaluation.
    pub fn to_bytes(self) -> [u8; 12] {
        self.0
    }

    /// The inverse of [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: [u8; 12]) -> Self {
        Self(bytes)
    }
}

impl Evaluation {
    /// An evaluation whose summary says how many puzzles had no answer, even if that is none.
    pub fn counting_missing() -> Self {
        Self {
            counts_missing: true,
            ..Self::default()
        }
    }

    /// Counts an answer. Those with the same number for their `puzzle` are samples of one.
    pub fn add(&mut self, puzzle: u64, group: Option<&Label>, score: &Score) {
        let place = self.count(group, |summary| summary.add(score));
        let is_solved = score.verdict == AnswerVerdict::Solved;
        self.open.push(OpenAnswer::new(puzzle, place, is_solved));
    }

    /// Counts a puzzle that has no answer, with the `score` that it gets for none.
    pub fn add_missing(&mut self, group: Option<&Label>, score: &Score) {
        self.count(group, |summary| {
            summary.add(score);
            *summary.missing.get_or_insert(0) += 1;
        });
    }

    /// Counts the answers of a summary. No puzzle of theirs may have any here.
    pub fn merge(&mut self, summary: &ScoreSummary) {
        self.whole.merge(summary);
    }

    /// Says that no puzzle so far has more answers, so that they take no more memory.
    pub fn close_puzzles(&mut self) {
        let mut open = self.take_open();
        self.close(&mut open);
    }

    /// Takes the answers whose puzzles are not closed, so that a long run can keep them on disk.
    /// Each must be handed back to [`close`](Self::close).
    #[doc(hidden)]
    pub fn take_open(&mut self) -> Vec<OpenAnswer> {
        core::mem::take(&mut self.open)
    }

    /// Closes the puzzles of these answers, which must be all that those have.
    #[doc(hidden)]
    pub fn close(&mut self, answers: &mut [OpenAnswer]) {
        let solved = |answers: &[OpenAnswer]| {
            answers.iter().filter(|answer| answer.is_solved()).count() as u64
        };
        answers.sort_unstable_by_key(OpenAnswer::puzzle);
        let puzzles = answers.chunk_by_mut(|a, b| a.puzzle() == b.puzzle());
        for samples in puzzles.filter(|samples| samples.len() > 1) {
            self.whole.join(samples.len() as u64, solved(samples), 1);
            samples.sort_unstable_by_key(OpenAnswer::place);
            for own in samples.chunk_by(|a, b| a.place() == b.place()) {
                if own.len() > 1 && own[0].place() != NO_GROUP {
                    *self
                        .samples
                        .entry((own[0].place(), own.len() as u64, solved(own)))
                        .or_default() += 1;
                }
            }
        }
    }

    /// The totals, with a summary for each group.
    pub fn into_summary(mut self) -> ScoreSummary {
        self.close_puzzles();
        let none_missing = self.counts_missing.then_some(0);
        self.whole.missing = self.whole.missing.or(none_missing);
        let groups = self
            .whole
            .more
            .iter_mut()
            .flat_map(|more| more.groups.values_mut());
        for group in groups {
            let Some(place) = group.place.take() else {
                continue;
            };
            group.missing = group.missing.or(none_missing);
            for (&(_, answers, solved), &puzzles) in
                self.samples.range((place, 0, 0)..(place + 1, 0, 0))
            {
                group.join(answers, solved, puzzles);
            }
        }
        self.whole
    }

    /// Has `add` count something in the whole and in any group. Returns the place of that.
    #[inline]
    fn count(&mut self, group: Option<&Label>, add: impl Fn(&mut ScoreSummary)) -> u32 {
        add(&mut self.whole);
        let Some(label) = group else {
            return NO_GROUP;
        };
        let groups = &mut self.whole.more.get_or_insert_default().groups;
        let summary = match groups.get_mut(label) {
            Some(known) => known,
            None => groups.entry(label.clone()).or_default(),
        };
        add(summary);
        *summary.place.get_or_insert_with(|| {
            self.places += 1;
            self.places
        })
    }
}
