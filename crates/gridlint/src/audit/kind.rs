use crate::Status;

/// A kind of [`Fault`](super::Fault).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It was meant as a board, and cannot be read as one.
    Malformed,
    /// The search for its solutions reached the work limit, or it turns on a rule that is not checked.
    Undecided,
    /// A unit repeats a digit, or a variant rule is broken.
    Invalid,
    /// It has no conflict, and no solution.
    Unsolvable,
    /// It has several solutions.
    Ambiguous,
    /// Its stored solution does not solve it.
    WrongSolution,
    /// It is equal to an earlier puzzle.
    Duplicate,
    /// It is equal to no earlier puzzle, and [equivalent](crate::Board::canonical) to one.
    Equivalent,
    /// It is equal to a puzzle of the other set.
    Leak,
    /// It is equal to no puzzle of the other set, and equivalent to one.
    EquivalentLeak,
    /// It is no other leak and is at least 6×6, and it has the very solution of a puzzle of the other set.
    SolutionLeak,
}

impl Kind {
    /// Every kind, in order.
    pub const ALL: &[Self] = &[
        Self::Malformed,
        Self::Undecided,
        Self::Invalid,
        Self::Unsolvable,
        Self::Ambiguous,
        Self::WrongSolution,
        Self::Duplicate,
        Self::Equivalent,
        Self::Leak,
        Self::EquivalentLeak,
        Self::SolutionLeak,
    ];

    /// Its key in a summary, such as `wrong_solutions`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Malformed => "malformed",
            Self::Undecided => "undecided",
            Self::Invalid => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::Ambiguous => "ambiguous",
            Self::WrongSolution => "wrong_solutions",
            Self::Duplicate => "duplicates",
            Self::Equivalent => "equivalents",
            Self::Leak => "leaks",
            Self::EquivalentLeak => "equivalent_leaks",
            Self::SolutionLeak => "solution_leaks",
        }
    }

    pub(super) fn of(status: Status) -> Option<Self> {
        match status {
            Status::Valid | Status::Incomplete => None,
            Status::Malformed => Some(Self::Malformed),
            Status::Undecided => Some(Self::Undecided),
            Status::Conflict | Status::Violation | Status::Differs => Some(Self::Invalid),
            Status::Unsolvable => Some(Self::Unsolvable),
            Status::Ambiguous => Some(Self::Ambiguous),
        }
    }
}
