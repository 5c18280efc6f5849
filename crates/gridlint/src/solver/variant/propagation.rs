//! Following up each change of candidates, until nothing more follows.

use alloc::vec;
use alloc::vec::Vec;

use super::clauses::Clauses;
use super::network::{Network, Task};
use crate::cell_set::CellSet;
use crate::variant::bits::{self, if_single, least, up_to};
use crate::variant::shape::Bench;

/// Why a cell loses digits.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    /// It is guessed, or all has been tried under the guess that it undoes.
    Guess,
    /// This cell has got its digit.
    Peer(u32),
    /// The house with this index has one place left for the digit.
    LoneDigit(u32, u8),
    /// The cell sees each place that the house has left for the digit.
    Pointing(u32),
    /// It follows from all the cells of this node.
    Shape(u32),
    Clause(u32),
}

/// Digits that a cell has lost.
#[derive(Clone, Copy)]
pub(super) struct Loss {
    pub place: u16,
    pub digits: u32,
    pub cause: Cause,
}

/// What could not be met.
#[derive(Clone, Copy)]
pub(super) enum Failure {
    /// The cell would have lost all its digits.
    Cell(Loss),
    Node(usize),
    /// The house has no place for the digit.
    Digit(usize, u32),
}

pub(super) type Outcome = Result<(), Failure>;

/// The candidates, by cell and by digit.
#[derive(Clone)]
pub(super) struct State<const WORDS: usize> {
    pub cells: Vec<u32>,
    pub places: Vec<CellSet<WORDS>>,
    /// The places of each digit when the houses last pointed at it.
    pointed: Vec<CellSet<WORDS>>,
    /// How many losses have been followed up. In a state that is kept, that is all that have led to it.
    pub losses: usize,
}

impl<const WORDS: usize> State<WORDS> {
    pub fn copy_from(&mut self, other: &Self) {
        self.cells.copy_from_slice(&other.cells);
        self.places.copy_from_slice(&other.places);
        self.pointed.copy_from_slice(&other.pointed);
        self.losses = other.losses;
    }
}

pub(super) struct Propagation<const WORDS: usize> {
    pub state: State<WORDS>,
    /// In order. The first `state.losses` have been followed up in the clauses.
    pub losses: Vec<Loss>,
    pub clauses: Clauses,
    forced: Vec<usize>,
    /// Cells that have just got their digit.
    placed: Vec<usize>,
    /// A bit for each node whose cells have changed.
    stale: Vec<u64>,
    own: Vec<u32>,
    pub bench: Bench,
}

impl<const WORDS: usize> Propagation<WORDS> {
    pub fn new(network: &Network<WORDS>) -> Self {
        Self {
            state: State {
                cells: Vec::new(),
                places: vec![CellSet::EMPTY; network.size],
                pointed: vec![CellSet::EMPTY; network.size],
                losses: 0,
            },
            losses: Vec::new(),
            clauses: Clauses::new(network.peers.len()),
            forced: Vec::new(),
            placed: Vec::new(),
            stale: vec![0; network.nodes.len().div_ceil(64)],
            own: Vec::new(),
            bench: Bench::default(),
        }
    }

    /// Starts from candidates of which nothing has been followed up.
    pub fn load(&mut self, cells: &[u32], network: &Network<WORDS>) {
        self.state.losses = 0;
        self.forget();
        self.state.cells = cells.to_vec();
        self.state.places.fill(CellSet::EMPTY);
        self.state.pointed.fill(!CellSet::EMPTY);
        for (place, &digits) in cells.iter().enumerate() {
            for digit in bits::digits(digits) {
                self.state.places[digit as usize - 1].insert(place);
            }
            self.placed
                .extend((if_single(digits) != 0).then_some(place));
        }
        (0..network.nodes.len()).for_each(|node| self.stale[node / 64] |= 1 << (node % 64));
        self.bench.work += 8 * cells.len() as u64;
    }

    /// For a state in which all had been followed up.
    pub fn go_back_to(&mut self, state: &State<WORDS>) {
        self.state.copy_from(state);
        self.forget();
    }

    /// Drops what a failure has left to follow up.
    fn forget(&mut self) {
        self.losses.truncate(self.state.losses);
        self.forced.clear();
        self.placed.clear();
        self.stale.fill(0);
    }

    /// Keeps only these digits in a cell.
    #[inline]
    pub fn keep(
        &mut self,
        place: usize,
        digits: u32,
        cause: Cause,
        network: &Network<WORDS>,
    ) -> Outcome {
        let cell = &mut self.state.cells[place];
        let loss = Loss {
            place: place as u16,
            digits: *cell & !digits,
            cause,
        };
        if loss.digits == 0 {
            return Ok(());
        } else if loss.digits == *cell {
            return Err(Failure::Cell(loss));
        }
        *cell &= digits;
        if if_single(*cell) != 0 {
            self.placed.push(place);
        }
        self.losses.push(loss);
        for digit in bits::digits(loss.digits) {
            self.state.places[digit as usize - 1].remove(place);
        }
        for &(word, nodes) in &network.watchers[place] {
            self.stale[word] |= nodes;
        }
        self.bench.work += 2 + network.watchers[place].len() as u64;
        Ok(())
    }

    /// Follows up changes until there are none, or until the work is `enough`. Says whether it is done.
    pub fn run(&mut self, network: &Network<WORDS>, enough: u64) -> Result<bool, Failure> {
        while self.bench.work < enough {
            while let Some(place) = self.placed.pop() {
                let digit = self.state.cells[place];
                let rivals = network.peers[place] & self.state.places[least(digit) as usize - 1];
                for rival in rivals.places() {
                    self.keep(rival, !digit, Cause::Peer(place as u32), network)?;
                }
            }
            if self.state.losses < self.losses.len() {
                self.follow_clauses(network)?;
                continue;
            }
            let Some(word) = self.stale.iter().position(|&nodes| nodes != 0) else {
                match self.point_in_houses(network)? {
                    true => continue,
                    false => return Ok(true),
                }
            };
            let index = 64 * word + self.stale[word].trailing_zeros() as usize;
            self.stale[word] &= self.stale[word] - 1;
            self.bench.work += 4 + word as u64;
            self.visit(index, network)?;
        }
        Ok(false)
    }

    fn follow_clauses(&mut self, network: &Network<WORDS>) -> Outcome {
        let mut changed = CellSet::<WORDS>::EMPTY;
        let losses = &self.losses[core::mem::replace(&mut self.state.losses, self.losses.len())..];
        if self.clauses.is_empty() {
            return Ok(());
        }
        losses
            .iter()
            .for_each(|loss| changed.insert(loss.place.into()));
        for place in changed.places() {
            (self.clauses).follow(
                place,
                &self.state.cells,
                &mut self.forced,
                &mut self.bench.work,
            );
            while let Some(clause) = self.forced.pop() {
                self.enforce(clause, network)?;
            }
        }
        Ok(())
    }

    /// For a clause that has only its first literal left.
    pub fn enforce(&mut self, clause: usize, network: &Network<WORDS>) -> Outcome {
        let first = self.clauses.literals(clause)[0];
        self.keep(
            first.place as usize,
            first.digits,
            Cause::Clause(clause as u32),
            network,
        )
    }

    fn visit(&mut self, index: usize, network: &Network<WORDS>) -> Outcome {
        let (node, all_digits) = (&network.nodes[index], up_to(network.size as u32));
        let shape = match &node.task {
            Task::House => return self.place_lone_digits(index, all_digits, network),
            Task::Narrow(shape) => shape,
        };
        self.own.clear();
        (self.own).extend(node.places.iter().map(|&place| self.state.cells[place]));
        let required = shape
            .narrow(&mut self.own, &mut self.bench)
            .ok_or(Failure::Node(index))?;
        for (at, &place) in node.places.iter().enumerate() {
            self.keep(place, self.own[at], Cause::Shape(index as u32), network)?;
        }
        // A second look seldom finds more. It is needed only to check digits that have been placed.
        if self.placed.is_empty() {
            self.stale[index / 64] &= !(1 << (index % 64));
        }
        if required != 0 {
            self.place_lone_digits(index, required, network)?;
            for digit in bits::digits(required) {
                self.point(node.cells, digit, Cause::Shape(index as u32), network)?;
            }
        }
        Ok(())
    }

    /// A `required` digit that only one cell of the node can hold goes there.
    fn place_lone_digits(
        &mut self,
        index: usize,
        required: u32,
        network: &Network<WORDS>,
    ) -> Outcome {
        let node = &network.nodes[index];
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for &place in &node.places {
            let cell = self.state.cells[place];
            twice |= once & cell;
            once |= cell;
            placed |= if_single(cell);
        }
        self.bench.work += node.places.len() as u64;
        for digit in bits::digits(required & !twice & !placed) {
            let places = self.state.places[digit as usize - 1] & node.cells;
            let (cause, failure) = match node.task {
                Task::House => (
                    Cause::LoneDigit(index as u32, digit as u8),
                    Failure::Digit(index, digit),
                ),
                _ => (Cause::Shape(index as u32), Failure::Node(index)),
            };
            self.keep(
                places.first().ok_or(failure)?,
                bits::bit(digit),
                cause,
                network,
            )?;
        }
        Ok(())
    }

    /// Points in each house that has lost a place for some digit since it last did. Says whether there was such a digit.
    fn point_in_houses(&mut self, network: &Network<WORDS>) -> Result<bool, Failure> {
        let State {
            places, pointed, ..
        } = &mut self.state;
        let lost = |at: usize| pointed[at] & !places[at];
        let Some(at) = (0..places.len()).find(|&at| !lost(at).is_empty()) else {
            return Ok(false);
        };
        let lost = lost(at);
        pointed[at] = places[at];
        self.bench.work += (WORDS * network.houses.len()) as u64;
        for &(index, cells) in &network.houses {
            if !(cells & lost).is_empty() {
                self.point(cells, at as u32 + 1, Cause::Pointing(index as u32), network)?;
            }
        }
        Ok(true)
    }

    /// A digit that some `cells` must hold is in no other cell that sees each of its places there.
    #[inline]
    fn point(
        &mut self,
        cells: CellSet<WORDS>,
        digit: u32,
        cause: Cause,
        network: &Network<WORDS>,
    ) -> Outcome {
        let places = self.state.places[digit as usize - 1];
        let mut seeing = places & !cells;
        for place in (places & cells).places() {
            seeing = seeing & network.peers[place];
            self.bench.work += 2 + WORDS as u64 / 2;
            if seeing.is_empty() {
                return Ok(());
            }
        }
        (seeing.places()).try_for_each(|place| self.keep(place, !bits::bit(digit), cause, network))
    }
}
