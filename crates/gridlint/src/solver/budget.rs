//! What may stop a search early. The watches are public only so that they can stand in signatures.

use core::fmt;

/// A search reached its work limit before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undecided;

impl fmt::Display for Undecided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search reached its work limit")
    }
}

impl core::error::Error for Undecided {}

/// The work that is left, in steps of about a microsecond.
pub(crate) struct Budget<'a> {
    pub steps_left: u64,
    pub watch: &'a dyn Watch,
}

impl Budget<'_> {
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Undecided> {
        const BETWEEN_QUESTIONS: u64 = 4096;
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(Undecided)?;
        let is_due = self.steps_left % BETWEEN_QUESTIONS < steps;
        if is_due && !self.watch.goes_on() {
            return Err(Undecided);
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unwatched;

pub trait Watch {
    fn goes_on(&self) -> bool;
}

impl Watch for Unwatched {
    fn goes_on(&self) -> bool {
        true
    }
}

impl<F: Fn() -> bool> Watch for F {
    fn goes_on(&self) -> bool {
        self()
    }
}
