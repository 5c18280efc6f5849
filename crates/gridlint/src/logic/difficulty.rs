//! Rating a puzzle, with no step recorded.

use super::path::{Ending, NO_LIMIT, Path, Walk, is_rated};
use super::techniques::singles;
use super::{Rating, Technique};
use crate::solver::Watch;
use crate::{Board, SolveFinding, SolveStatus, Solver};

/// The scale's next technique starts here, so a puzzle that ours cannot finish is at least this hard.
const PAST_ALL_TECHNIQUES: Rating = Rating::from_tenths(90);

/// What [`Solver::rate`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difficulty {
    /// How many solutions there are. It is also undecided if the steps reach the work limit.
    pub status: SolveStatus,
    /// That of the hardest step, or 0.0 for a board with no blanks. It takes one solution, and no rules but units.
    pub rating: Option<Rating>,
    /// The techniques do not finish the puzzle, so it is this hard or harder.
    pub at_least: bool,
    /// That of the hardest step, if the rating is exact.
    pub technique: Option<Technique>,
    /// How often the [search](Solver::solve) guessed, to find a solution and to look for a second.
    pub guesses: u64,
}

/// The first of the hardest steps so far.
#[derive(Clone, Copy)]
pub(super) struct Hardest {
    rating: Rating,
    technique: Option<Technique>,
}

impl Hardest {
    pub const NONE: Self = Self {
        rating: Rating::from_tenths(0),
        technique: None,
    };

    #[inline]
    pub fn note(&mut self, technique: Technique, rating: Rating) {
        if rating > self.rating {
            (self.rating, self.technique) = (rating, Some(technique));
        }
    }
}

impl Difficulty {
    pub(super) fn unrated(status: SolveStatus, guesses: u64) -> Self {
        Self {
            status,
            rating: None,
            at_least: false,
            technique: None,
            guesses,
        }
    }

    pub(super) fn after(self, hardest: Hardest, ending: Ending) -> Self {
        match ending {
            Ending::Solved => Self {
                rating: Some(hardest.rating),
                technique: hardest.technique,
                ..self
            },
            Ending::Stuck => Self {
                rating: Some(hardest.rating.max(PAST_ALL_TECHNIQUES)),
                at_least: true,
                ..self
            },
            _ => Self::unrated(SolveStatus::Undecided, self.guesses),
        }
    }
}

impl<W: Watch> Solver<W> {
    /// How hard a puzzle is for a person: the rating of the hardest step that [`explain`](Self::explain) would take.
    ///
    /// ```
    /// use gridlint::Solver;
    /// use gridlint::logic::Technique;
    ///
    /// let difficulty = Solver::new().rate(&"2..4 .4.. 4.3. ...1".parse()?);
    /// assert_eq!(difficulty.rating.unwrap().to_string(), "1.2");
    /// assert_eq!(difficulty.technique, Some(Technique::HiddenSingle));
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn rate(&self, puzzle: &Board) -> Difficulty {
        let (found, guesses) = self.solve_counting(puzzle);
        let unrated = Difficulty::unrated(found.status, guesses);
        if !is_rated(puzzle, found.status) {
            return unrated;
        }
        let (hardest, ending) = self.walk(puzzle, &found, UpTo(NO_LIMIT));
        unrated.after(hardest, ending)
    }

    /// Whether steps rated at `most` so hard lead from a puzzle to this solution of it. There is no search, and no
    /// step relies on uniqueness, so that proves it to be the only one.
    #[doc(hidden)]
    pub fn is_solved_within(&self, puzzle: &Board, solution: &Board, most: Rating) -> bool {
        let found = SolveFinding {
            status: SolveStatus::Undecided,
            solution: Some(solution.clone()),
        };
        self.walk(puzzle, &found, UpTo(most)).1 == Ending::Solved
    }
}

/// Goes as far as steps of at most this rating do.
struct UpTo(Rating);

impl Walk for UpTo {
    type Output = (Hardest, Ending);

    fn along<const WORDS: usize>(self, mut path: Path<'_, WORDS>) -> Self::Output {
        let mut hardest = Hardest::NONE;
        loop {
            // Easy steps lead to the same grid in any order, so singles that cannot raise the rating go first,
            // and a direct technique is left out once its removals would not raise it either.
            while let Some(need) = path.grid.first_single()
                && singles::kind(path.grid.layout, need).1 <= hardest.rating
            {
                path.grid.place(path.grid.only_mark(need));
            }
            let is_wanted = |technique: Technique| {
                let is_covered = |indirect: Technique| indirect.least() <= hardest.rating;
                technique.least() <= self.0 && !technique.indirect().is_some_and(is_covered)
            };
            match path.next_among(is_wanted) {
                Ok(deduction) if deduction.rating > self.0 => return (hardest, Ending::Stuck),
                Ok(deduction) => {
                    hardest.note(deduction.technique, deduction.rating);
                    path.apply(&deduction.effect);
                }
                Err(ending) => return (hardest, ending),
            }
        }
    }
}
