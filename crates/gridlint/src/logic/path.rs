//! The way through a puzzle: at each step, the easiest deduction there is.

use super::deduction::{Deduction, Effect};
use super::grid::{Changes, Grid};
use super::layout::Layout;
use super::look::{Look, Meter};
use super::techniques::{self, singles};
use super::{Rating, Technique};
use crate::cell_set::{LARGE, SMALL};
use crate::solver::Watch;
use crate::{Board, DeadEnd, Rules, SolveFinding, SolveStatus, Solver};

pub(super) const NO_LIMIT: Rating = Rating::from_tenths(u8::MAX);

/// Why a path goes no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Solved,
    /// No technique finds anything.
    Stuck,
    DeadEnd(DeadEnd),
    /// The filled cells break a rule.
    Invalid,
    OutOfWork,
}

pub(super) struct Path<'a, const WORDS: usize> {
    pub grid: Grid<'a, WORDS>,
    pub rules: &'a Rules,
    solution: Option<&'a [u8]>,
    may_rely_on_uniqueness: bool,
    meter: Meter<'a>,
    /// For each technique, the changes since it last found nothing.
    unseen: [Changes<WORDS>; techniques::COUNT],
}

/// Something to do along a path, on a board of any size.
pub(super) trait Walk {
    type Output;

    fn along<const WORDS: usize>(self, path: Path<'_, WORDS>) -> Self::Output;
}

impl<W: Watch> Solver<W> {
    /// `found` is what [`solve`](Self::solve) says of the board.
    pub(super) fn walk<T: Walk>(&self, board: &Board, found: &SolveFinding, walk: T) -> T::Output {
        let (rules, meter) = (board.rules(), Meter::new(self.budget()));
        #[cfg(feature = "std")]
        if rules.have_classic_units() && rules.are_only_units() {
            use std::sync::LazyLock;
            static CLASSIC: LazyLock<Layout<SMALL>> =
                LazyLock::new(|| Layout::new(&Rules::CLASSIC));
            return walk.along(Path::new(&CLASSIC, board, found, meter));
        }
        match rules.size() {
            ..=9 => walk.along(Path::<SMALL>::new(&Layout::new(rules), board, found, meter)),
            _ => walk.along(Path::<LARGE>::new(&Layout::new(rules), board, found, meter)),
        }
    }
}

/// Whether a board has a rating: one solution, and no rules but units.
pub(super) fn is_rated(board: &Board, status: SolveStatus) -> bool {
    let rules = board.rules();
    status == SolveStatus::Unique && rules.are_only_units() && rules.unchecked().is_empty()
}

impl<'a, const WORDS: usize> Path<'a, WORDS> {
    fn new(
        layout: &'a Layout<WORDS>,
        board: &'a Board,
        found: &'a SolveFinding,
        meter: Meter<'a>,
    ) -> Self {
        Self {
            grid: Grid::new(layout, board.values()),
            rules: board.rules(),
            solution: found.solution.as_ref().map(Board::values),
            may_rely_on_uniqueness: is_rated(board, found.status),
            meter,
            unseen: [Changes::NONE; techniques::COUNT],
        }
    }

    /// The easiest deduction.
    pub fn next(&mut self) -> Result<Deduction, Ending> {
        self.next_among(|_| true)
    }

    /// The same, from singles and the techniques that are `wanted`.
    pub fn next_among(&mut self, wanted: impl Fn(Technique) -> bool) -> Result<Deduction, Ending> {
        self.may_go_on()?;
        let single = self.grid.first_single().map(|need| {
            singles::last_cell(&self.grid).unwrap_or_else(|| singles::of(&self.grid, need))
        });
        let below = single.as_ref().map_or(NO_LIMIT, |single| single.rating);
        let easier = self.beyond_singles(below, wanted)?;
        easier.or(single).ok_or(Ending::Stuck)
    }

    /// Takes the work of one step, unless the path has ended.
    #[inline]
    pub fn may_go_on(&self) -> Result<(), Ending> {
        if self.solution.is_none() {
            self.check()?;
        }
        if self.grid.open.is_empty() {
            return Err(Ending::Solved);
        }
        self.spend(self.grid.layout.size)
    }

    #[inline]
    pub fn spend(&self, work: usize) -> Result<(), Ending> {
        self.meter.spend(work).ok_or(Ending::OutOfWork)
    }

    fn check(&self) -> Result<(), Ending> {
        let board = Board::from_values(&self.grid.values, self.rules);
        let work = self.grid.layout.need_count() + 10 * self.rules.clues().len();
        self.spend(work)?;
        if !board.is_ok_and(|board| board.is_valid()) {
            return Err(Ending::Invalid);
        }
        self.grid
            .dead_end(self.rules)
            .map_or(Ok(()), |end| Err(Ending::DeadEnd(end)))
    }

    /// The easiest deduction that is no single, from the techniques that are `wanted`, if one is rated `below` this.
    fn beyond_singles(
        &mut self,
        below: Rating,
        wanted: impl Fn(Technique) -> bool,
    ) -> Result<Option<Deduction>, Ending> {
        let changes = core::mem::replace(&mut self.grid.changes, Changes::NONE);
        self.unseen
            .iter_mut()
            .for_each(|unseen| unseen.add(changes));
        let mut best: Option<Deduction> = None;
        let all = const { &techniques::in_order::<WORDS>() };
        for (&(technique, find), unseen) in all.iter().zip(&mut self.unseen) {
            let below = best.as_ref().map_or(below, |best| best.rating);
            if technique.least() >= below {
                break;
            }
            let is_sound = self.may_rely_on_uniqueness || !technique.relies_on_uniqueness();
            if !is_sound || !wanted(technique) || unseen.digits == 0 {
                continue;
            }
            let look = Look {
                grid: &self.grid,
                rules: self.rules,
                changes: *unseen,
                below,
                solution: self.solution,
                meter: &self.meter,
            };
            match find(&look).filter(|found| found.rating < below) {
                Some(found) => best = Some(found),
                None if below == NO_LIMIT => *unseen = Changes::NONE,
                None => {}
            }
            self.meter
                .spend(self.grid.layout.need_count() * WORDS / 16)
                .ok_or(Ending::OutOfWork)?;
        }
        Ok(best)
    }

    #[inline]
    pub fn apply(&mut self, effect: &Effect) {
        match effect {
            &Effect::Place(mark) => self.grid.place(mark),
            Effect::Remove(marks) => marks.iter().for_each(|&mark| self.grid.remove(mark)),
        }
    }
}
