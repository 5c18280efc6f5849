//! Following up each change of candidates, until nothing more follows.

use alloc::vec;
use alloc::vec::Vec;

use super::network::{Network, Node, Task};
use crate::cell_set::CellSet;
use crate::variant::bits::{self, if_single, least, up_to};
use crate::variant::shape::Bench;

/// What could not be met.
pub(super) enum Failure {
    /// The first cell's digit left none for the second.
    Peers(usize, usize),
    Node(usize),
}

/// The candidates, by cell and by digit.
#[derive(Clone)]
pub(super) struct State<const WORDS: usize> {
    pub cells: Vec<u32>,
    places: Vec<CellSet<WORDS>>,
}

impl<const WORDS: usize> State<WORDS> {
    pub fn copy_from(&mut self, other: &Self) {
        self.cells.copy_from_slice(&other.cells);
        self.places.copy_from_slice(&other.places);
    }
}

pub(super) struct Propagation<const WORDS: usize> {
    pub state: State<WORDS>,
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
            },
            placed: Vec::new(),
            stale: vec![0; network.nodes.len().div_ceil(64)],
            own: Vec::new(),
            bench: Bench::default(),
        }
    }

    /// Starts from candidates of which nothing has been followed up.
    pub fn load(&mut self, cells: &[u32], network: &Network<WORDS>) {
        self.forget();
        self.state.cells = cells.to_vec();
        self.state.places.fill(CellSet::EMPTY);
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
        self.forget();
        self.state.copy_from(state);
    }

    /// Drops what a failure has left to follow up.
    fn forget(&mut self) {
        self.placed.clear();
        self.stale.fill(0);
    }

    /// Keeps only these digits in a cell. `None` if it has none of them.
    #[inline]
    pub fn keep(&mut self, place: usize, digits: u32, network: &Network<WORDS>) -> Option<()> {
        let cell = &mut self.state.cells[place];
        let lost = *cell & !digits;
        if lost == 0 {
            return Some(());
        }
        *cell = Some(*cell & digits).filter(|&left| left != 0)?;
        if if_single(*cell) != 0 {
            self.placed.push(place);
        }
        for digit in bits::digits(lost) {
            self.state.places[digit as usize - 1].remove(place);
        }
        for &(word, nodes) in &network.watchers[place] {
            self.stale[word] |= nodes;
        }
        self.bench.work += 2 + network.watchers[place].len() as u64;
        Some(())
    }

    /// Follows up changes until there are none, or until the work is `enough`. Says whether it is done.
    pub fn run(&mut self, network: &Network<WORDS>, enough: u64) -> Result<bool, Failure> {
        while self.bench.work < enough {
            while let Some(place) = self.placed.pop() {
                let digit = self.state.cells[place];
                let rivals = network.peers[place] & self.state.places[least(digit) as usize - 1];
                for rival in rivals.places() {
                    self.keep(rival, !digit, network)
                        .ok_or(Failure::Peers(place, rival))?;
                }
            }
            let Some(word) = self.stale.iter().position(|&nodes| nodes != 0) else {
                return Ok(true);
            };
            let index = 64 * word + self.stale[word].trailing_zeros() as usize;
            self.stale[word] &= self.stale[word] - 1;
            self.bench.work += 4 + word as u64;
            self.visit(&network.nodes[index], network)
                .ok_or(Failure::Node(index))?;
        }
        Ok(false)
    }

    fn visit(&mut self, node: &Node<WORDS>, network: &Network<WORDS>) -> Option<()> {
        let all_digits = up_to(network.size as u32);
        let shape = match &node.task {
            Task::House => return self.place_lone_digits(node, all_digits, network),
            Task::Pointing => return self.point(node, all_digits, network),
            Task::Narrow(shape) => shape,
        };
        self.own.clear();
        (self.own).extend(node.places.iter().map(|&place| self.state.cells[place]));
        let required = shape.narrow(&mut self.own, &mut self.bench)?;
        for (at, &place) in node.places.iter().enumerate() {
            self.keep(place, self.own[at], network)?;
        }
        if required != 0 {
            self.place_lone_digits(node, required, network)?;
            self.point(node, required, network)?;
        }
        Some(())
    }

    /// A `required` digit that only one cell of the node can hold goes there.
    fn place_lone_digits(
        &mut self,
        node: &Node<WORDS>,
        required: u32,
        network: &Network<WORDS>,
    ) -> Option<()> {
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for &place in &node.places {
            let cell = self.state.cells[place];
            twice |= once & cell;
            once |= cell;
            placed |= if_single(cell);
        }
        self.bench.work += node.places.len() as u64;
        for digit in bits::digits(required & !twice & !placed) {
            let place = (self.state.places[digit as usize - 1] & node.cells)
                .places()
                .next()?;
            self.keep(place, bits::bit(digit), network)?;
        }
        Some(())
    }

    /// A `required` digit is in no cell that sees each of its places in the node.
    fn point(&mut self, node: &Node<WORDS>, required: u32, network: &Network<WORDS>) -> Option<()> {
        for digit in bits::digits(required) {
            let places = self.state.places[digit as usize - 1];
            let mut seeing = places & !node.cells;
            for place in (places & node.cells).places() {
                seeing = seeing & network.peers[place];
                self.bench.work += 2;
                if seeing == CellSet::EMPTY {
                    break;
                }
            }
            for place in seeing.places() {
                self.keep(place, !bits::bit(digit), network)?;
            }
        }
        Some(())
    }
}
