//! A clue as shapes on cells, with the words for its being broken.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::panic::RefUnwindSafe;

use super::bits::{bit, up_to};
use super::shape::{Bench, Shape};
use crate::phrase;
use crate::phrase::Phrase;

/// Says what some digits come to, if that is the way to tell what is wrong: `sums to 17, not 15`.
pub(crate) type Reading = Box<dyn Fn(&[u32]) -> Option<Phrase> + Send + Sync + RefUnwindSafe>;

/// What is broken or not as a whole: a cage, a line, or two cells that a rule relates.
pub(crate) struct Clue {
    pub rule: &'static str,
    /// `the cage at r1c1`.
    pub subject: Phrase,
    /// `sum to 15`, or [`no_repeat`].
    pub demand: Phrase,
    pub checks: Vec<Check>,
}

/// The demand of a clue that asks no more of its cells.
pub(crate) fn no_repeat() -> Phrase {
    phrase!("not repeat a digit")
}

/// A shape, and the [places](crate::Rules::place_of) of its cells.
pub(crate) struct Check {
    pub places: Vec<usize>,
    pub shape: Shape,
    pub reading: Option<Reading>,
}

impl Clue {
    pub fn has(&self, place: usize) -> bool {
        self.checks
            .iter()
            .any(|check| check.places.contains(&place))
    }
}

/// Tries checks on one board, in which a blank could be any digit.
pub(crate) struct Trial {
    /// The candidates of each cell. They are as they were after each try.
    cells: Vec<u32>,
    all_digits: u32,
    own: Vec<u32>,
    undo: Vec<(usize, u32)>,
    bench: Bench,
}

impl Trial {
    pub fn new(values: &[u8]) -> Self {
        let mut trial = Self {
            cells: alloc::vec![0; values.len()],
            all_digits: up_to(values.len().isqrt() as u32),
            own: Vec::new(),
            undo: Vec::new(),
            bench: Bench::default(),
        };
        (0..)
            .zip(values)
            .for_each(|(place, &value)| trial.set(place, value));
        trial
    }

    pub fn set(&mut self, place: usize, value: u8) {
        self.cells[place] = match value {
            0 => self.all_digits,
            digit => bit(digit.into()),
        };
    }

    pub fn set_candidates(&mut self, place: usize, digits: u32) {
        self.cells[place] = digits;
    }

    /// The work so far, which starts again from 0.
    pub fn take_work(&mut self) -> u64 {
        core::mem::take(&mut self.bench.work)
    }

    /// The digits that must be among the cells of a check.
    pub fn required_by(&mut self, check: &Check) -> u32 {
        self.own.clear();
        (self.own).extend(check.places.iter().map(|&place| self.cells[place]));
        (check.shape.narrow(&mut self.own, &mut self.bench)).unwrap_or(0)
    }

    /// Whether the checks together leave some cell no digit.
    pub fn fails(&mut self, checks: &[Check]) -> bool {
        self.fails_or_leaves(checks, |_, _| {})
    }

    /// The same. Each place that they narrow is `left` with some digits.
    pub fn fails_or_leaves(&mut self, checks: &[Check], mut left: impl FnMut(usize, u32)) -> bool {
        let fails = loop {
            let changes = self.undo.len();
            if checks.iter().any(|check| self.narrow(check).is_none()) {
                break true;
            } else if self.undo.len() == changes {
                break false;
            }
        };
        while let Some((place, digits)) = self.undo.pop() {
            left(place, self.cells[place]);
            self.cells[place] = digits;
        }
        fails
    }

    #[inline]
    fn narrow(&mut self, check: &Check) -> Option<()> {
        self.own.clear();
        (self.own).extend(check.places.iter().map(|&place| self.cells[place]));
        check.shape.narrow(&mut self.own, &mut self.bench)?;
        for (&place, &digits) in check.places.iter().zip(&self.own) {
            let cell = &mut self.cells[place];
            if *cell & !digits != 0 {
                self.undo.push((place, *cell));
                *cell = Some(*cell & digits).filter(|&left| left != 0)?;
            }
        }
        Some(())
    }
}
