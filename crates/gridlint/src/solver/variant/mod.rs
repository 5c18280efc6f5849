//! The search under variant rules. Each shape narrows its own cells, and each failure teaches a clause.

mod activity;
mod analysis;
mod clauses;
mod network;
mod propagation;

use alloc::vec::Vec;

use super::search::{self, Guess, Search};
use super::tally::{Halt, Tally};
use crate::Rules;
use crate::cell_set::{LARGE, SMALL};
use crate::variant::bits::if_single;
use activity::Activity;
use analysis::Analysis;
use network::{Network, Task};
use propagation::{Cause, Failure, Outcome, Propagation, State};

/// The work that takes about a microsecond.
const WORK_PER_STEP: u64 = 400;
/// The failures between two restarts. Runs grow by one for so many failures, up to a length that bounds the
/// memory for their clauses.
const FIRST_RUN: u64 = 100;
const FAILURES_PER_EXTRA: u64 = 20;
const LONGEST_RUN: u64 = 100_000;

pub(super) struct VariantSearch<const WORDS: usize> {
    network: Network<WORDS>,
    propagation: Propagation<WORDS>,
    analysis: Analysis<WORDS>,
    activity: Activity,
    /// Each guess that stands, and the state before it. Any more states are only room.
    guesses: Vec<Guess>,
    states: Vec<State<WORDS>>,
    /// So many of the first guesses have counted solutions under them. To leave those out of turn would count them again.
    fixed: usize,
    /// The failures so far, and how many there will be at the next restart.
    failures: u64,
    restart_at: u64,
}

pub(super) fn search(tally: &mut Tally<'_>) -> Result<(), Halt> {
    match tally.board.rules() {
        rules if rules.size() <= 9 => VariantSearch::<SMALL>::new(rules).search(tally),
        rules => VariantSearch::<LARGE>::new(rules).search(tally),
    }
}

impl<const WORDS: usize> VariantSearch<WORDS> {
    pub fn new(rules: &Rules) -> Self {
        let (network, mut activity) = (Network::new(rules), Activity::new(rules.size()));
        // Until anything has failed, the cells with most clues are the likeliest to.
        let clues = network
            .nodes
            .iter()
            .filter(|node| matches!(node.task, Task::Narrow(_)));
        clues.for_each(|node| activity.add_cells(&node.places));
        Self {
            propagation: Propagation::new(&network),
            analysis: Analysis::new(rules.cell_count()),
            network,
            activity,
            guesses: Vec::new(),
            states: Vec::new(),
            fixed: 0,
            failures: 0,
            restart_at: FIRST_RUN,
        }
    }

    fn search(mut self, tally: &mut Tally<'_>) -> Result<(), Halt> {
        (self.propagation).load(&search::candidates(tally.board), &self.network);
        let mut step = Some(Ok(()));
        while let Some(outcome) = step {
            let outcome = if outcome.is_ok() {
                self.propagate(tally)?
            } else {
                outcome
            };
            step = match outcome {
                Ok(()) => self.go_on(tally)?,
                Err(failure) => self.recover(failure),
            };
        }
        Ok(())
    }

    fn propagate(&mut self, tally: &mut Tally<'_>) -> Result<Outcome, Halt> {
        loop {
            // It pauses now and then, so that even one long propagation keeps to the limit.
            let result = self.propagation.run(&self.network, 1000 * WORK_PER_STEP);
            let work = &mut self.propagation.bench.work;
            tally.spend(*work / WORK_PER_STEP)?;
            *work %= WORK_PER_STEP;
            match result {
                Ok(false) => {}
                done => return Ok(done.map(drop)),
            }
        }
    }

    /// Makes a guess, or else counts a solution and moves past it. `None` if nothing is left to try.
    fn go_on(&mut self, tally: &mut Tally<'_>) -> Result<Option<Outcome>, Halt> {
        if self.failures >= self.restart_at {
            self.restart();
        }
        let Some((place, digit)) = self.best_guess() else {
            tally.record(|| search::values(&self.propagation.state.cells))?;
            return Ok(self.rule_out_last_of(self.guesses.len()));
        };
        match self.states.get_mut(self.guesses.len()) {
            Some(state) => state.copy_from(&self.propagation.state),
            None => self.states.push(self.propagation.state.clone()),
        }
        self.guesses.push((place, digit));
        tally.guesses += 1;
        Ok(Some(self.propagation.keep(
            place,
            digit,
            Cause::Guess,
            &self.network,
        )))
    }

    /// Learns from a failure, and takes back the guesses that led to it. `None` if nothing is left to try.
    fn recover(&mut self, failure: Failure) -> Option<Outcome> {
        let states = &self.states[..self.guesses.len()];
        let first = states.first()?;
        let learned = (self.analysis).learn(
            failure,
            &self.propagation,
            (states, self.fixed),
            &self.network,
        );
        let share = 1.0 / self.analysis.involved.places().count() as f32;
        for place in self.analysis.involved.places() {
            // To have lost all digits but one is to hold that one.
            let lost = self.analysis.met[place];
            let held = if_single(first.cells[place] & !lost);
            self.activity
                .add(place, if held == 0 { lost } else { held }, share);
            self.analysis.work += 20;
        }
        self.activity.age();
        self.failures += 1;
        self.propagation.bench.work += core::mem::take(&mut self.analysis.work);
        let Some((clause, guesses)) = learned else {
            return self.rule_out_last_of(self.fixed);
        };
        self.go_back_to(guesses.max(self.fixed));
        let index = self.propagation.clauses.add(clause);
        Some(self.propagation.enforce(index, &self.network))
    }

    /// For when all has been tried under so many of the first guesses.
    fn rule_out_last_of(&mut self, count: usize) -> Option<Outcome> {
        self.fixed = count.checked_sub(1)?;
        let (place, digit) = self.guesses[self.fixed];
        self.go_back_to(self.fixed);
        Some(
            self.propagation
                .keep(place, !digit, Cause::Guess, &self.network),
        )
    }

    /// Early guesses were made with little knowledge, so it makes them anew. It keeps its best clauses: no analysis
    /// goes back into the fixed guesses, which are all that stand.
    fn restart(&mut self) {
        self.go_back_to(self.fixed);
        let run = LONGEST_RUN.min(FIRST_RUN + self.failures / FAILURES_PER_EXTRA);
        self.restart_at = self.failures + run;
        self.propagation.clauses.keep_best(run as usize / 2);
        self.activity.favours_digits ^= true;
    }

    /// Leaves only so many guesses standing.
    fn go_back_to(&mut self, count: usize) {
        if count < self.guesses.len() {
            self.guesses.truncate(count);
            self.propagation.go_back_to(&self.states[count]);
        }
    }

    fn best_guess(&mut self) -> Option<Guess> {
        let cells = &self.propagation.state.cells;
        self.propagation.bench.work += (cells.len() * self.network.size / 2) as u64;
        self.activity.best_guess(cells)
    }
}

impl<const WORDS: usize> Search for VariantSearch<WORDS> {
    fn settle(&mut self, cells: &mut [u32], tally: &mut Tally<'_>) -> Result<bool, Halt> {
        self.propagation.load(cells, &self.network);
        let outcome = self.propagate(tally)?;
        match outcome {
            Ok(()) => {}
            Err(Failure::Cell(loss)) => self.activity.add_cells(&[loss.place.into()]),
            Err(Failure::Node(node) | Failure::Digit(node, _)) => {
                self.activity.add_cells(&self.network.nodes[node].places);
            }
        }
        cells.copy_from_slice(&self.propagation.state.cells);
        Ok(outcome.is_ok())
    }

    fn choose(&mut self, _: &[u32], _: &mut Tally<'_>) -> Result<Option<Guess>, Halt> {
        Ok(self.best_guess())
    }

    fn weight_of(&self, cell: usize) -> u64 {
        /// Small shares must not round to nothing.
        const SCALE: f32 = 1000.0;
        (SCALE * self.activity.of_cell(cell)) as u64
    }
}
