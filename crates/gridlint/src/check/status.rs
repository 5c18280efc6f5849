/// What a [`Checker`](crate::Checker) finds a board to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It has no conflict, and is all that is required.
    Valid,
    /// A unit repeats a digit.
    Conflict,
    /// It must be complete, and has blanks.
    Incomplete,
    /// It must have a solution, and has none.
    Unsolvable,
    /// It must have one solution, and has several.
    Ambiguous,
    /// It was meant as a board, and cannot be read as one.
    Malformed,
    /// The search for solutions reached its work limit, or it turns on a rule that is not checked.
    Undecided,
    /// No unit repeats a digit, but a variant rule is broken.
    Violation,
    /// Some rule is not checked, and it is complete and differs from its puzzle's known solution.
    Differs,
}

impl Status {
    /// Whether it is known to break a rule or a requirement.
    #[inline]
    pub fn is_invalid(self) -> bool {
        !matches!(self, Self::Valid | Self::Malformed | Self::Undecided)
    }

    /// `valid`, `invalid`, `malformed` or `undecided`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Malformed => "malformed",
            Self::Undecided => "undecided",
            Self::Conflict
            | Self::Violation
            | Self::Differs
            | Self::Incomplete
            | Self::Unsolvable
            | Self::Ambiguous => "invalid",
        }
    }

    /// Why an invalid board is invalid: `conflict`, `violation`, `differs`, `incomplete`, `unsolvable` or `ambiguous`.
    pub fn reason(self) -> Option<&'static str> {
        match self {
            Self::Conflict => Some("conflict"),
            Self::Violation => Some("violation"),
            Self::Differs => Some("differs"),
            Self::Incomplete => Some("incomplete"),
            Self::Unsolvable => Some("unsolvable"),
            Self::Ambiguous => Some("ambiguous"),
            Self::Valid | Self::Malformed | Self::Undecided => None,
        }
    }
}
