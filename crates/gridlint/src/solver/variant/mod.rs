//! The search under variant rules: each shape narrows its own cells, and it guesses where it has failed most.

mod network;
mod propagation;

use alloc::vec;
use alloc::vec::Vec;

use super::search::{self, Guess, Search};
use super::tally::{Halt, Tally};
use crate::Rules;
use crate::cell_set::{LARGE, SMALL};
use crate::variant::bits::{bit, if_single, least};
use network::{Network, Task};
use propagation::{Failure, Propagation, State};

/// The work that takes about a microsecond.
const WORK_PER_STEP: u64 = 350;
/// The weight that the cells of a failure share. Any few cells divide it evenly.
const BLAME: u64 = 2520;

pub(super) struct VariantSearch<const WORDS: usize> {
    network: Network<WORDS>,
    propagation: Propagation<WORDS>,
    /// For each cell, how much it has had to do with failures.
    weights: Vec<u64>,
}

pub(super) fn search(tally: &mut Tally<'_>) -> Result<(), Halt> {
    match tally.board.rules() {
        rules if rules.size() <= 9 => VariantSearch::<SMALL>::new(rules).search(tally),
        rules => VariantSearch::<LARGE>::new(rules).search(tally),
    }
}

impl<const WORDS: usize> VariantSearch<WORDS> {
    pub fn new(rules: &Rules) -> Self {
        let network = Network::new(rules);
        let mut search = Self {
            propagation: Propagation::new(&network),
            network,
            weights: vec![BLAME; rules.cell_count()],
        };
        // Until anything has failed, the cells with most clues are the likeliest to.
        for index in 0..search.network.nodes.len() {
            if let Task::Narrow(_) = search.network.nodes[index].task {
                search.blame(Failure::Node(index));
            }
        }
        search
    }

    fn search(mut self, tally: &mut Tally<'_>) -> Result<(), Halt> {
        (self.propagation).load(&search::candidates(tally.board), &self.network);
        // Each guess that stands, and the state before it.
        let (mut guesses, mut states): (Vec<Guess>, Vec<State<WORDS>>) = (Vec::new(), Vec::new());
        loop {
            if self.propagate(tally)? {
                if let Some((place, bit)) = self.best_guess() {
                    match states.get_mut(guesses.len()) {
                        Some(state) => state.copy_from(&self.propagation.state),
                        None => states.push(self.propagation.state.clone()),
                    }
                    guesses.push((place, bit));
                    tally.guesses += 1;
                    self.propagation.keep(place, bit, &self.network);
                    continue;
                }
                tally.record(|| search::values(&self.propagation.state.cells))?;
            }
            let Some((place, bit)) = guesses.pop() else {
                return Ok(());
            };
            self.propagation.go_back_to(&states[guesses.len()]);
            self.propagation.keep(place, !bit, &self.network);
        }
    }

    /// Says whether a solution is still possible.
    fn propagate(&mut self, tally: &mut Tally<'_>) -> Result<bool, Halt> {
        loop {
            // It pauses now and then, so that even one long propagation keeps to the limit.
            let result = self.propagation.run(&self.network, 1000 * WORK_PER_STEP);
            let work = &mut self.propagation.bench.work;
            tally.spend(*work / WORK_PER_STEP)?;
            *work %= WORK_PER_STEP;
            match result {
                Ok(true) => return Ok(true),
                Ok(false) => {}
                Err(failure) => {
                    self.blame(failure);
                    return Ok(false);
                }
            }
        }
    }

    fn blame(&mut self, failure: Failure) {
        let places = match failure {
            Failure::Peers(a, b) => &[a, b][..],
            Failure::Node(index) => &self.network.nodes[index].places,
        };
        for &place in places {
            self.weights[place] += BLAME / places.len() as u64;
        }
    }

    /// The least digit of the open cell with the most weight for each candidate.
    fn best_guess(&mut self) -> Option<Guess> {
        let cells = &self.propagation.state.cells;
        self.propagation.bench.work += 2 * cells.len() as u64;
        let open = (0..cells.len()).filter(|&place| if_single(cells[place]) == 0);
        let choices = open.map(|at| (at, self.weights[at], u64::from(cells[at].count_ones())));
        let (place, ..) = choices.max_by(|a, b| (a.1 * b.2).cmp(&(b.1 * a.2)))?;
        Some((place, bit(least(cells[place]))))
    }
}

impl<const WORDS: usize> Search for VariantSearch<WORDS> {
    fn settle(&mut self, cells: &mut [u32], tally: &mut Tally<'_>) -> Result<bool, Halt> {
        self.propagation.load(cells, &self.network);
        let is_possible = self.propagate(tally)?;
        cells.copy_from_slice(&self.propagation.state.cells);
        Ok(is_possible)
    }

    fn choose(&mut self, _: &[u32], _: &mut Tally<'_>) -> Result<Option<Guess>, Halt> {
        Ok(self.best_guess())
    }

    fn weight_of(&self, cell: usize) -> u64 {
        self.weights[cell]
    }
}
