//! The verdict for a single board, by the portable kernel where that knows its rules.

use super::{Verdict, scalar};
use crate::Board;

impl Board {
    /// Whether it has no [conflict](Self::conflicts) and no [violation](Self::violations). A valid
    /// board may be incomplete, or have no solution. Of [unchecked rules](crate::UncheckedRule) this says
    /// nothing, and a [`Checker`](crate::Checker) does.
    #[inline]
    pub fn is_valid(&self) -> bool {
        match self.classic_values() {
            Some(values) => scalar::is_valid(values),
            None => self.keeps_units_and_clues(),
        }
    }

    fn keeps_units_and_clues(&self) -> bool {
        self.keeps_units() && self.broken_clues().next().is_none()
    }

    pub(crate) fn keeps_units(&self) -> bool {
        match self.values().as_array() {
            Some(values) if self.rules().have_classic_units() => scalar::is_valid(values),
            _ => self.scan(|_| {}),
        }
    }

    /// The verdict that a [`Kernel`](crate::Kernel) would give, under any rules.
    pub fn verdict(&self) -> Verdict {
        match (self.is_valid(), self.is_complete()) {
            (false, _) => Verdict::Conflict,
            (true, false) => Verdict::Incomplete,
            (true, true) => Verdict::Complete,
        }
    }
}
