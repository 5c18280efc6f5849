//! Tracing a failure back to the lost digits that caused it. One of those must come back, and that is a clause.

use alloc::vec;
use alloc::vec::Vec;

use super::clauses::{Clause, Clauses, Literal};
use super::network::{Network, Node, Task};
use super::propagation::{Cause, Failure, Loss, Propagation, State};
use crate::cell_set::CellSet;
use crate::variant::bits::{self, bit, if_single};
use crate::variant::shape::Shape;

const ANY: u32 = u32::MAX;

pub(super) struct Analysis<const WORDS: usize> {
    /// For each cell, the lost digits that the failure is put down to so far.
    blamed: Vec<u32>,
    /// All that it has been put down to on the way, and their cells.
    pub met: Vec<u32>,
    pub involved: CellSet<WORDS>,
    /// The digits that each cell had lost since the first guess, at the point that the trace has come back to.
    lost: Vec<u32>,
    pub work: u64,
}

impl<const WORDS: usize> Analysis<WORDS> {
    pub fn new(cells: usize) -> Self {
        Self {
            blamed: vec![0; cells],
            met: vec![0; cells],
            involved: CellSet::EMPTY,
            lost: vec![0; cells],
            work: 0,
        }
    }

    /// The clause that a failure teaches, and how many guesses are enough for it to force its first literal.
    ///
    /// `states` are those before each guess. `None` if the first few, which are `fixed`, are enough to fail.
    pub fn learn(
        &mut self,
        failure: Failure,
        propagation: &Propagation<WORDS>,
        (states, fixed): (&[State<WORDS>], usize),
        network: &Network<WORDS>,
    ) -> Option<(Clause, usize)> {
        self.start(&states[0].cells, &propagation.state.cells);
        match failure {
            Failure::Cell(loss) => {
                self.blame(loss.place.into(), ANY);
                self.explain(loss, &propagation.clauses, network);
            }
            Failure::Digit(node, digit) => self.blame_all(&network.nodes[node], bit(digit)),
            Failure::Node(node) => self.blame_all(&network.nodes[node], ANY),
        }
        // Each blamed loss gives way to its own causes, until one cell is left of all that followed the last guess.
        let mut end = propagation.losses.len();
        for (level, before) in states.iter().enumerate().skip(fixed).rev() {
            self.work += (end - before.losses) as u64;
            for &loss in propagation.losses[before.losses..end].iter().rev() {
                let place = usize::from(loss.place);
                let digits = self.blamed[place] & loss.digits;
                let is_earlier =
                    |other: usize| other == place || self.blamed[other] & before.cells[other] == 0;
                if digits != 0 && self.involved.places().all(is_earlier) {
                    return Some(self.clause(&states[..=level]));
                }
                self.lost[place] &= !loss.digits;
                if digits != 0 {
                    self.blamed[place] &= !digits;
                    self.explain(Loss { digits, ..loss }, &propagation.clauses, network);
                }
            }
            end = before.losses;
        }
        None
    }

    fn start(&mut self, first: &[u32], last: &[u32]) {
        self.blamed.fill(0);
        self.met.fill(0);
        self.involved = CellSet::EMPTY;
        for (lost, (first, last)) in self.lost.iter_mut().zip(first.iter().zip(last)) {
            *lost = first & !last;
        }
        self.work += first.len() as u64;
    }

    /// Its literals are in order from the latest to be lost.
    fn clause(&mut self, states: &[State<WORDS>]) -> (Clause, usize) {
        let literal = |place: usize| {
            let digits = self.blamed[place];
            let guesses = states.partition_point(|state| state.cells[place] & digits != 0);
            let place = place as u32;
            (digits != 0).then_some((guesses, Literal { place, digits }))
        };
        let mut all = Vec::from_iter(self.involved.places().filter_map(literal));
        all.sort_by_key(|&(guesses, _)| states.len() - guesses);
        self.work += 40 * all.len() as u64;
        let clause = Clause {
            span: all.chunk_by(|a, b| a.0 == b.0).count(),
            literals: all.iter().map(|&(_, literal)| literal).collect(),
        };
        (clause, all.get(1).map_or(0, |&(guesses, _)| guesses))
    }

    /// Blames the earlier losses that led to this one.
    fn explain(&mut self, loss: Loss, clauses: &Clauses, network: &Network<WORDS>) {
        let (place, peers) = (
            usize::from(loss.place),
            network.peers[usize::from(loss.place)],
        );
        let node = |index: u32| &network.nodes[index as usize];
        let others = |index: u32| node(index).cells.places().filter(|&other| other != place);
        self.work += 30;
        match loss.cause {
            // The trace ends at the latest when it comes to a guess. One that is undone is among the fixed.
            Cause::Guess => {}
            Cause::Peer(other) => self.blame(other as usize, ANY),
            Cause::Clause(index) => {
                let literals = clauses.literals(index as usize).iter();
                for own in literals.filter(|own| own.place as usize != place) {
                    self.blame(own.place as usize, own.digits);
                }
            }
            Cause::LoneDigit(index, digit) => {
                others(index).for_each(|other| self.blame(other, bit(digit.into())));
            }
            Cause::Pointing(index) => {
                let unseen = (node(index).cells & !peers).places();
                unseen.for_each(|other| self.blame(other, loss.digits));
            }
            Cause::Shape(index) => match (&node(index).task, &node(index).places[..]) {
                (Task::Narrow(Shape::Pair(table)), &[first, second])
                    if first != second && place == first =>
                {
                    let partners = bits::digits(loss.digits).map(|digit| table[digit as usize - 1]);
                    self.blame(second, partners.fold(0, |all, own| all | own));
                }
                (Task::Narrow(Shape::Pair(table)), &[first, second])
                    if first != second && place == second =>
                {
                    let partners = (1..).zip(table).filter(|&(_, own)| own & loss.digits != 0);
                    self.blame(first, partners.map(|(digit, _)| bit(digit)).sum());
                }
                // If the cell had its one digit back, its peers could not have that anyway.
                _ => others(index).for_each(|other| {
                    let spared = if_single(loss.digits) * u32::from(peers.contains(other));
                    self.blame(other, !spared);
                }),
            },
        }
    }

    fn blame_all(&mut self, node: &Node<WORDS>, digits: u32) {
        (node.places.iter()).for_each(|&place| self.blame(place, digits));
    }

    /// Blames those of the digits that the cell has lost.
    #[inline]
    fn blame(&mut self, place: usize, digits: u32) {
        let digits = digits & self.lost[place];
        self.work += 3;
        if digits != 0 {
            self.blamed[place] |= digits;
            self.met[place] |= digits;
            self.involved.insert(place);
        }
    }
}
