//! A clue of a variant rule narrows its own cells, or needs a digit that other cells then cannot have.
//!
//! A clue that only keeps digits from repeating makes its cells peers, as a unit does, and needs no step for that.

use alloc::vec::Vec;

use crate::cell_set::CellSet;
use crate::logic::Technique;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::grid::Grid;
use crate::logic::look::Look;
use crate::logic::mark::{Mark, ones};
use crate::phrase;
use crate::phrase::Phrase;
use crate::variant::clue::{Check, Clue, Trial};
use crate::variant::shape::Shape;

/// The cells that a finding rests on, and the rest of it.
type Found<const WORDS: usize> = (CellSet<WORDS>, Effect, Pattern);

pub(super) fn find<const WORDS: usize>(
    look: &Look<'_, WORDS>,
    technique: Technique,
    clues: &[Clue],
) -> Option<Deduction> {
    let grid = look.grid;
    clues.first()?;
    let mut trial = trial_on(grid);
    let changed = clues.iter().filter(|clue| {
        let mut places = clue.checks.iter().flat_map(|check| &check.places);
        !is_of_two_peers(clue) && places.any(|&place| look.changes.cells.contains(place))
    });
    let changed = Vec::from_iter(changed);
    look.meter.spend(clues.len())?;
    for make_use in [narrow, require] {
        for clue in &changed {
            let found = make_use(grid, clue, &mut trial);
            look.meter.spend(trial.take_work() as usize / 4)?;
            if let Some(found) = found {
                return Some(deduction(grid, technique, found));
            }
        }
    }
    None
}

/// A clue that removes this mark, and perhaps others.
pub(in crate::logic) fn removing<const WORDS: usize>(
    grid: &Grid<'_, WORDS>,
    clues: &[Clue],
    mark: Mark,
) -> Option<Deduction> {
    let mut trial = None;
    let mut own = clues
        .iter()
        .filter(|clue| clue.has(mark.place()) && !is_of_two_peers(clue));
    own.find_map(|clue| {
        let found = narrow(grid, clue, trial.get_or_insert_with(|| trial_on(grid)))?;
        matches!(&found.1, Effect::Remove(marks) if marks.contains(&mark))
            .then(|| deduction(grid, Technique::Clue, found))
    })
}

fn trial_on<const WORDS: usize>(grid: &Grid<'_, WORDS>) -> Trial {
    let mut trial = Trial::new(&grid.values);
    (grid.open.places()).for_each(|place| trial.set_candidates(place, grid.digits(place)));
    trial
}

fn deduction<const WORDS: usize>(
    grid: &Grid<'_, WORDS>,
    technique: Technique,
    (cells, effect, pattern): Found<WORDS>,
) -> Deduction {
    let needs = cells.places().map(|place| grid.layout.cell_need(place));
    Deduction::new(technique, effect, needs, pattern)
}

/// A clue that cannot hold leaves its open cells nothing.
fn narrow<const WORDS: usize>(
    grid: &Grid<'_, WORDS>,
    clue: &Clue,
    trial: &mut Trial,
) -> Option<Found<WORDS>> {
    let mut removed = Vec::new();
    let fails = trial.fails_or_leaves(&clue.checks, |place, left| {
        removed.extend(ones(grid.digits(place) & !left).map(|digit| Mark::new(place, digit)));
    });
    let cells = cells_of(&clue.checks);
    if fails {
        removed = grid.marks_in(cells, grid.layout.all_digits());
    }
    removed.sort_unstable();
    removed.dedup();
    let mut narrowed = Vec::from_iter(
        removed
            .iter()
            .map(|mark| grid.layout.cell_need(mark.place())),
    );
    narrowed.dedup();
    let left = narrowed.iter().flat_map(|&need| grid.marks(need));
    let left = Vec::from_iter(left.filter(|mark| removed.binary_search(mark).is_err()));
    let effect = Effect::removing(removed)?;
    let pattern = Pattern::Clue {
        demand: demand_of(clue),
        filled: Vec::from_iter(cells.places().filter_map(|place| grid.filled(place))),
        left,
    };
    Some((cells, effect, pattern))
}

fn require<const WORDS: usize>(
    grid: &Grid<'_, WORDS>,
    clue: &Clue,
    trial: &mut Trial,
) -> Option<Found<WORDS>> {
    clue.checks.iter().find_map(|check| {
        let cells = CellSet::of(&check.places);
        ones(trial.required_by(check)).find_map(|digit| {
            let is_placed = |&place: &usize| usize::from(grid.values[place]) == digit + 1;
            let marks = grid.marks_in(cells, 1 << digit);
            let effect = match marks[..] {
                _ if check.places.iter().any(is_placed) => return None,
                [] => return None,
                [only] => Effect::Place(only),
                _ => {
                    let places = marks.iter().map(|mark| mark.place());
                    let losing = grid.layout.seeing_all(grid.places[digit], places);
                    Effect::removing(grid.marks_in(losing, 1 << digit))?
                }
            };
            Some((cells, effect, Pattern::Required(demand_of(clue), marks)))
        })
    })
}

fn cells_of<const WORDS: usize>(checks: &[Check]) -> CellSet<WORDS> {
    (checks.iter()).fold(CellSet::EMPTY, |all, check| {
        all | CellSet::of(&check.places)
    })
}

fn is_of_two_peers(clue: &Clue) -> bool {
    matches!(&clue.checks[..], [only] if matches!(only.shape, Shape::Differ) && only.places.len() == 2)
}

/// `the cage at r1c1 must sum to 15`.
fn demand_of(clue: &Clue) -> Phrase {
    let (subject, demand) = (&clue.subject, &clue.demand);
    phrase!("{subject} must {demand}", subject, demand)
}
