/// What a check found out about one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Valid, with every cell filled.
    Complete,
    /// Valid, with blanks.
    Incomplete,
    /// A unit repeats a digit, or a variant rule is broken.
    Conflict,
    /// Something in it is no cell, so it is neither valid nor invalid.
    Malformed,
}

impl Verdict {
    /// Whether it is a board, and has no conflict.
    #[inline]
    pub fn is_valid(self) -> bool {
        matches!(self, Self::Complete | Self::Incomplete)
    }

    /// The inverse of `as u8`.
    #[inline]
    pub(crate) fn from_code(code: u8) -> Self {
        match code {
            0 => Self::Complete,
            1 => Self::Incomplete,
            2 => Self::Conflict,
            _ => Self::Malformed,
        }
    }
}
