//! Scoring answers to puzzles by the rules.

mod batch;
mod comparison;
mod evaluation;
mod games;
mod label;
mod samples;
#[cfg(feature = "serde")]
mod saved;
mod summary;

use crate::agreement::Agreement;
use crate::{Board, Verdict, kernel};
pub use comparison::Comparison;
pub use evaluation::{Evaluation, OpenAnswer};
pub use games::GameSummary;
pub use label::Label;
pub use samples::Samples;
pub use summary::{ScoreSummary, StoredSummary};

/// What an answer is worth. It gets the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AnswerVerdict {
    /// It is no board of the puzzle's size.
    Unreadable,
    /// It changes or erases a given.
    ChangedGiven,
    /// A unit repeats a digit, a variant rule is broken, or it [differs](AnswerDetail::Differs) from the known solution.
    Conflict,
    /// It has blanks, or it is [undecided](AnswerDetail::Undecided).
    Incomplete,
    /// It is complete, has no conflict, and keeps the givens.
    Solved,
}

impl AnswerVerdict {
    /// Every verdict, in order.
    pub const ALL: [Self; 5] = [
        Self::Unreadable,
        Self::ChangedGiven,
        Self::Conflict,
        Self::Incomplete,
        Self::Solved,
    ];

    /// `unreadable`, `changed_given`, `conflict`, `incomplete` or `solved`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unreadable => "unreadable",
            Self::ChangedGiven => "changed_given",
            Self::Conflict => "conflict",
            Self::Incomplete => "incomplete",
            Self::Solved => "solved",
        }
    }

    #[inline(always)]
    fn of(verdict: Verdict, changed_count: u16) -> Self {
        match verdict {
            Verdict::Malformed => Self::Unreadable,
            _ if changed_count > 0 => Self::ChangedGiven,
            Verdict::Conflict => Self::Conflict,
            Verdict::Incomplete => Self::Incomplete,
            Verdict::Complete => Self::Solved,
        }
    }
}

/// What more there is to say of a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnswerDetail {
    /// It is unreadable because the request for it failed. Only the caller can know that.
    Failed,
    /// It is incomplete, and is only the puzzle again.
    Echo,
    /// It is a conflict since some rule is not checked, and it is not the puzzle's known solution.
    Differs,
    /// It is complete and breaks no checked rule, but another is not checked and no solution is known.
    /// It may well be right, so it belongs in no total.
    Undecided,
}

/// How one answer does against its puzzle. Any right solution is solved, and not just a stored one.
///
/// ```
/// use gridlint::{Board, AnswerVerdict, Score};
///
/// let puzzle: Board = "12.. 34.. .... ....".parse()?;
/// let answer: Board = "1234 3412 2143 4321".parse()?;
/// assert_eq!(Score::new(&puzzle, Some(&answer)).verdict, AnswerVerdict::Solved);
/// assert_eq!(Score::new(&puzzle, None).verdict, AnswerVerdict::Unreadable);
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The verdict.
    pub verdict: AnswerVerdict,
    /// The answer's [conflicts](Board::conflicts) and [violations](Board::violations). 0 if it is unreadable.
    pub conflict_count: u16,
    /// The givens that it changes or erases. 0 if it is unreadable.
    pub changed_count: u16,
    /// How it compares with a stored solution, if one was supplied.
    pub stored: Option<StoredScore>,
    /// What more there is to say of the verdict.
    pub detail: Option<AnswerDetail>,
}

/// How one answer compares with a stored solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredScore {
    /// Whether the two are the same board.
    pub exact_match: bool,
    /// Whether the stored solution would itself not count as solved.
    pub wrong_solution: bool,
    /// The puzzle's blank cells.
    pub blanks: u16,
    /// Those in which the answer has the stored digit.
    pub matching_blanks: u16,
}

impl Score {
    /// Scores `answer`, which is unreadable if it is `None` or has other rules than the puzzle.
    /// [`Board::with_rules`] gives it the puzzle's.
    pub fn new(puzzle: &Board, answer: Option<&Board>) -> Self {
        let cells = Cells::of(answer, puzzle);
        let clashing = answer.filter(|_| cells.verdict == Verdict::Conflict);
        let conflicts = clashing.map_or(0, |board| match board.classic_values() {
            Some(values) => kernel::count_conflicts(values),
            None => (board.conflicts().len() + board.broken_clues().count()).min(i16::MAX as usize)
                as u16,
        });
        let score = Self::of_values(puzzle.values(), cells, conflicts);
        let (verdict, detail) = match (score.verdict, Agreement::of(cells.values, puzzle)) {
            (AnswerVerdict::Solved, Agreement::Differs) => {
                (AnswerVerdict::Conflict, AnswerDetail::Differs)
            }
            (AnswerVerdict::Solved, Agreement::Unknown) => {
                (AnswerVerdict::Incomplete, AnswerDetail::Undecided)
            }
            _ => return score,
        };
        Self {
            verdict,
            detail: Some(detail),
            ..score
        }
    }

    /// Scores `answer`, and compares it with a stored solution, which is `None` if it is unreadable.
    pub fn with_stored(puzzle: &Board, answer: Option<&Board>, stored: Option<&Board>) -> Self {
        let cells = |board| Cells::of(board, puzzle);
        let mut comparison = StoredScore::of_values(puzzle.values(), cells(answer), cells(stored));
        comparison.wrong_solution |=
            Agreement::of(cells(stored).values, puzzle) == Agreement::Differs;
        Self {
            stored: Some(comparison),
            ..Self::new(puzzle, answer)
        }
    }

    #[inline(always)]
    fn of_values(puzzle: &[u8], answer: Cells<'_>, conflicts: u16) -> Self {
        let changed_count = answer.changed_count(puzzle);
        let is_echo = answer.verdict == Verdict::Incomplete && answer.values == puzzle;
        Self {
            verdict: AnswerVerdict::of(answer.verdict, changed_count),
            detail: is_echo.then_some(AnswerDetail::Echo),
            conflict_count: conflicts,
            changed_count,
            stored: None,
        }
    }
}

impl StoredScore {
    #[inline(always)]
    fn of_values(puzzle: &[u8], answer: Cells<'_>, stored: Cells<'_>) -> Self {
        let are_readable = answer.is_readable() & stored.is_readable();
        let triples = puzzle.iter().zip(answer.values).zip(stored.values);
        let matching = triples.map(|((&given, &a), &s)| (given == 0) & (a == s) & (s != 0));
        Self {
            exact_match: are_readable & (answer.values == stored.values),
            wrong_solution: AnswerVerdict::of(stored.verdict, stored.changed_count(puzzle))
                != AnswerVerdict::Solved,
            blanks: count(puzzle.iter().map(|&given| given == 0)),
            matching_blanks: u16::from(are_readable) * count(matching),
        }
    }
}

/// A board's values with its verdict. If that is malformed, the values mean nothing.
#[derive(Clone, Copy)]
struct Cells<'a> {
    values: &'a [u8],
    verdict: Verdict,
}

impl<'a> Cells<'a> {
    fn of(board: Option<&'a Board>, puzzle: &Board) -> Self {
        let board = board.filter(|board| board.rules() == puzzle.rules());
        Self {
            values: board.map_or(&[], Board::values),
            verdict: board.map_or(Verdict::Malformed, Board::verdict),
        }
    }

    #[inline(always)]
    fn is_readable(self) -> bool {
        self.verdict != Verdict::Malformed
    }

    #[inline(always)]
    fn changed_count(self, puzzle: &[u8]) -> u16 {
        let pairs = puzzle.iter().zip(self.values);
        let changed = pairs.map(|(&given, &value)| (given != 0) & (given != value));
        u16::from(self.is_readable()) * count(changed)
    }
}

/// Without branches, so that it vectorises.
#[inline(always)]
fn count(flags: impl ExactSizeIterator<Item = bool>) -> u16 {
    // Adding bytes is twice as fast, and a classic board cannot overflow one.
    match flags.len() {
        ..256 => flags
            .fold(0u8, |sum, flag| sum.wrapping_add(flag.into()))
            .into(),
        _ => flags.map(u16::from).sum(),
    }
}
