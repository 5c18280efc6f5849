//! The fewest steps that rule out each of some marks.

use alloc::vec;
use alloc::vec::Vec;

use super::deduction::Effect;
use super::history::History;
use super::mark::Mark;
use super::mistake::Cause;
use super::path::{Ending, Path, Walk};
use super::techniques::{clues, locked};
use super::{Candidate, Step};
use crate::Rules;

#[derive(Clone)]
pub(super) struct Reason {
    pub steps: Vec<Step>,
    pub cause: Cause,
}

pub(super) struct RuleOut<'a>(pub &'a [Mark]);

impl Walk for RuleOut<'_> {
    type Output = Vec<Reason>;

    fn along<const WORDS: usize>(self, path: Path<'_, WORDS>) -> Vec<Reason> {
        let at_once = Vec::from_iter(self.0.iter().map(|&mark| by_filled_cell(&path, mark)));
        let (mut history, mut shortcuts, mut ending) =
            (History::new(path), vec![None; self.0.len()], None);
        while ending.is_none() && self.0.iter().any(|&mark| history.path.grid.has(mark)) {
            for (own, &mark) in shortcuts
                .iter_mut()
                .zip(self.0)
                .filter(|(own, _)| own.is_none())
            {
                *own = shortcut(&history, mark);
            }
            ending = history.take_cheapest().err();
        }
        let cause = match ending {
            Some(Ending::OutOfWork) => Cause::OutOfWork,
            _ => Cause::BeyondTechniques,
        };
        let shortest = |((&mark, at_once), shortcut)| {
            let found = [at_once, by_path(&history, mark), shortcut]
                .into_iter()
                .flatten();
            let none = Reason {
                steps: Vec::new(),
                cause,
            };
            found
                .min_by_key(|reason| reason.steps.len())
                .unwrap_or(none)
        };
        self.0
            .iter()
            .zip(at_once)
            .zip(shortcuts)
            .map(shortest)
            .collect()
    }
}

/// Its own cell is filled, or one that it sees has its digit.
fn by_filled_cell<const WORDS: usize>(path: &Path<'_, WORDS>, mark: Mark) -> Option<Reason> {
    let mut peers = path.grid.layout.peers[mark.place()]
        .places()
        .filter_map(|place| path.grid.filled(place));
    let filled = (path.grid.filled(mark.place()))
        .or_else(|| peers.find(|peer| peer.digit() == mark.digit()))?;
    Some(Reason {
        steps: Vec::new(),
        cause: cause(filled, mark, path.rules),
    })
}

/// A step of the path has taken it off the grid.
fn by_path<const WORDS: usize>(history: &History<'_, WORDS>, mark: Mark) -> Option<Reason> {
    let cause = match history.remover(mark)? {
        &Effect::Place(placed) => cause(placed, mark, history.path.rules),
        Effect::Remove(_) => Cause::Removed,
    };
    Some(Reason {
        steps: history.trimmed_to(mark),
        cause,
    })
}

/// Pointing or a clue often rules a digit out long before the singles get there.
fn shortcut<const WORDS: usize>(history: &History<'_, WORDS>, mark: Mark) -> Option<Reason> {
    let path = Some(&history.path).filter(|path| path.grid.has(mark))?;
    path.spend(path.grid.layout.units.len() + path.rules.clues().len())
        .ok()?;
    let deduction = clues::removing(&path.grid, path.rules.clues(), mark)
        .or_else(|| locked::removing(&path.grid, mark))?;
    Some(Reason {
        steps: history.trimmed_with(&deduction),
        cause: Cause::Removed,
    })
}

fn cause(placed: Mark, wrong: Mark, rules: &Rules) -> Cause {
    let [placed, wrong] = [placed, wrong].map(|mark| Candidate::of(mark, rules.size()));
    let is_shared = |&unit: &_| rules.units_of(placed.cell).any(|own| own == unit);
    match placed.cell == wrong.cell {
        true => Cause::Holds(placed.digit),
        false => Cause::Sees(placed.cell, rules.units_of(wrong.cell).find(is_shared)),
    }
}
