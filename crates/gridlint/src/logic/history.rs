//! The steps so far, with what each rests on, so that a path can be trimmed to those that one end needs.

use alloc::vec;
use alloc::vec::Vec;

use super::Step;
use super::deduction::{Deduction, Effect};
use super::layout::{Layout, Need};
use super::mark::{Mark, has_one};
use super::path::{Ending, Path};
use super::techniques::singles;

pub(super) struct History<'a, const WORDS: usize> {
    pub path: Path<'a, WORDS>,
    entries: Vec<Entry>,
    /// For each mark, the step that took it off the grid, by removing it or by placing a digit.
    removers: Vec<Option<usize>>,
}

struct Entry {
    step: Step,
    /// The marks that earlier steps must have taken off.
    premises: Vec<Mark>,
    ancestors: Vec<u64>,
}

impl<'a, const WORDS: usize> History<'a, WORDS> {
    pub fn new(path: Path<'a, WORDS>) -> Self {
        Self {
            removers: vec![None; path.grid.layout.cell_count() * Mark::PER_CELL],
            entries: Vec::new(),
            path,
        }
    }

    /// Takes the single with the shortest proof, or else the easiest deduction.
    pub fn take_cheapest(&mut self) -> Result<(), Ending> {
        self.path.may_go_on()?;
        let grid = &self.path.grid;
        let needs = (0..grid.options.len()).filter(|&need| has_one(grid.options[need]));
        self.path.spend(needs.clone().count() * grid.layout.size)?;
        let proof_length = |&need: &Need| {
            let ancestors = self.ancestors(&self.premises(&[need]));
            ancestors.iter().map(|word| word.count_ones()).sum::<u32>()
        };
        let deduction = match needs.min_by_key(proof_length) {
            Some(need) => singles::of(grid, need),
            None => self.path.next()?,
        };
        self.take(deduction);
        Ok(())
    }

    /// The steps up to the next placement, with the easiest deduction each time.
    pub fn next_placement(mut self) -> Result<Vec<Step>, Ending> {
        loop {
            match self.path.next()? {
                deduction if matches!(deduction.effect, Effect::Place(_)) => {
                    return Ok(self.trimmed_with(&deduction));
                }
                deduction => self.take(deduction),
            }
        }
    }

    fn take(&mut self, deduction: Deduction) {
        let (grid, premises) = (&self.path.grid, self.premises(&deduction.needs));
        let cleared = match &deduction.effect {
            &Effect::Place(mark) => grid.cleared_by(mark).collect(),
            Effect::Remove(marks) => marks.clone(),
        };
        for mark in cleared {
            self.removers[mark.index()] = Some(self.entries.len());
        }
        let (step, ancestors) = (Step::new(&deduction, grid), self.ancestors(&premises));
        self.path.apply(&deduction.effect);
        self.entries.push(Entry {
            step,
            premises,
            ancestors,
        });
    }

    fn premises(&self, needs: &[Need]) -> Vec<Mark> {
        let grid = &self.path.grid;
        let mut premises = Vec::new();
        for &need in needs {
            let marks = (0..grid.layout.size).map(|option| grid.layout.mark(need, option));
            let gone = marks.filter(|mark| self.removers[mark.index()].is_some());
            // A need that is met rests only on the step that met it.
            premises.extend(gone.filter(|&mark| {
                grid.options[need] != 0 || grid.filled(mark.place()) == Some(mark)
            }));
        }
        premises
    }

    /// A bit for each step that leads to some premises.
    fn ancestors(&self, premises: &[Mark]) -> Vec<u64> {
        let mut all = vec![0; self.entries.len().div_ceil(64)];
        for step in premises.iter().flat_map(|mark| self.removers[mark.index()]) {
            (all.iter_mut().zip(&self.entries[step].ancestors)).for_each(|(all, own)| *all |= own);
            all[step / 64] |= 1 << (step % 64);
        }
        all
    }

    /// The effect of the step that took a mark off the grid.
    pub fn remover(&self, mark: Mark) -> Option<&Effect> {
        Some(&self.entries[self.removers[mark.index()]?].step.effect)
    }

    /// The steps that it takes to get a mark off the grid, none of which can be left out.
    pub fn trimmed_to(&self, mark: Mark) -> Vec<Step> {
        self.trimmed(vec![mark])
    }

    /// The steps that a deduction would take, if it came next.
    pub fn trimmed_with(&self, deduction: &Deduction) -> Vec<Step> {
        let mut steps = self.trimmed(self.premises(&deduction.needs));
        steps.push(Step::new(deduction, &self.path.grid));
        steps
    }

    fn trimmed(&self, mut wanted: Vec<Mark>) -> Vec<Step> {
        let (layout, mut steps) = (self.path.grid.layout, Vec::new());
        while let Some(last) = wanted
            .iter()
            .flat_map(|mark| self.removers[mark.index()])
            .max()
        {
            let entry = &self.entries[last];
            // It may do the work of earlier steps too, which are then not needed.
            wanted.retain(|&mark| !rules_out(layout, &entry.step.effect, mark));
            wanted.extend(&entry.premises);
            steps.push(entry.step.clone());
        }
        steps.reverse();
        steps
    }
}

fn rules_out<const WORDS: usize>(layout: &Layout<WORDS>, effect: &Effect, mark: Mark) -> bool {
    match effect {
        Effect::Place(placed) if placed.place() == mark.place() => true,
        Effect::Place(placed) => {
            placed.digit() == mark.digit() && layout.sees(placed.place(), mark.place())
        }
        Effect::Remove(marks) => marks.contains(&mark),
    }
}
