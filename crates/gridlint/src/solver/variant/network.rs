//! All that the rules demand, and some that follows from it, laid out for a search.

use alloc::vec;
use alloc::vec::Vec;

use crate::Rules;
use crate::cell_set::CellSet;
use crate::variant::bits::bit;
use crate::variant::equations::{Equation, implied};
use crate::variant::shape::Shape;

/// A longer implied sum costs the search more than it saves.
const MOST_IMPLIED_TERMS: usize = 6;

pub(super) struct Network<const WORDS: usize> {
    pub size: usize,
    /// For each cell, those that cannot hold its digit.
    pub peers: Vec<CellSet<WORDS>>,
    /// The cheapest come first.
    pub nodes: Vec<Node<WORDS>>,
    /// The index and the cells of each node that is a house.
    pub houses: Vec<(usize, CellSet<WORDS>)>,
    /// For each cell, the nodes that have it: the index of a word of 64 nodes, and their bits.
    pub watchers: Vec<Vec<(usize, u64)>>,
}

pub(super) struct Node<const WORDS: usize> {
    pub places: Vec<usize>,
    pub cells: CellSet<WORDS>,
    pub task: Task,
}

pub(super) enum Task {
    /// The cells hold every digit once. A digit with one place goes there.
    House,
    Narrow(Shape),
}

impl<const WORDS: usize> Network<WORDS> {
    pub fn new(rules: &Rules) -> Self {
        let (size, units) = (rules.size(), rules.places_by_unit());
        let checks = || rules.clues().iter().flat_map(|clue| &clue.checks);
        let mut network = Self {
            size,
            peers: vec![CellSet::EMPTY; rules.cell_count()],
            nodes: Vec::new(),
            houses: Vec::new(),
            watchers: vec![Vec::new(); rules.cell_count()],
        };
        let (mut houses, mut twins) = (units.clone(), Vec::new());
        units.iter().for_each(|unit| network.keep_apart(unit));
        for check in checks() {
            let may_equal = |(digit, partners): (u32, &u32)| partners & bit(digit) != 0;
            let must_equal = |(digit, partners): (u32, &u32)| partners & !bit(digit) == 0;
            match &check.shape {
                Shape::Differ => {
                    network.keep_apart(&check.places);
                    houses.extend((check.places.len() == size).then(|| check.places.clone()));
                }
                Shape::Pair(table) if !(1..).zip(table).any(may_equal) => {
                    network.keep_apart(&check.places)
                }
                Shape::Pair(table) if (1..).zip(table).all(must_equal) => {
                    twins.push(&check.places[..])
                }
                _ => {}
            }
        }
        network.share_peers(&twins);
        houses.sort_unstable();
        houses.dedup();

        let mut equations = Vec::new();
        for check in checks() {
            match &check.shape {
                Shape::Differ if [2, size].contains(&check.places.len()) => {}
                Shape::Sum(sum) => equations.push(Equation::of(&check.places, sum)),
                shape => network.add(check.places.clone(), Task::Narrow(shape.for_search())),
            }
        }
        let more = implied(&equations, &houses, &units, size);
        for equation in equations.iter().chain(
            more.iter()
                .filter(|own| own.terms.len() <= MOST_IMPLIED_TERMS),
        ) {
            let (places, sum) = equation.to_sum(&network.peers, size);
            network.add(places, Task::Narrow(Shape::Sum(sum)));
        }
        for house in houses {
            network.add(house, Task::House);
        }
        network.nodes.sort_by_key(Node::cost);
        network.watch();
        network
    }

    /// A cell that is listed twice becomes its own peer, and so can hold no digit.
    fn keep_apart(&mut self, places: &[usize]) {
        for (at, &a) in places.iter().enumerate() {
            for &b in &places[..at] {
                self.peers[a].insert(b);
                self.peers[b].insert(a);
            }
        }
    }

    /// Cells that must be equal have the same peers.
    fn share_peers(&mut self, twins: &[&[usize]]) {
        let mut classes =
            Vec::from_iter((0..self.peers.len()).map(|at| CellSet::<WORDS>::of(&[at])));
        for pair in twins {
            let class = classes[pair[0]] | classes[pair[1]];
            class.places().for_each(|place| classes[place] = class);
        }
        let over = |set: CellSet<WORDS>, each: &[CellSet<WORDS>]| {
            set.places()
                .fold(CellSet::EMPTY, |all, place| all | each[place])
        };
        if !twins.is_empty() {
            let shared = classes
                .iter()
                .map(|&class| over(over(class, &self.peers), &classes));
            self.peers = shared.collect();
        }
    }

    fn add(&mut self, places: Vec<usize>, task: Task) {
        let cells = CellSet::of(&places);
        self.nodes.push(Node {
            places,
            cells,
            task,
        });
    }

    fn watch(&mut self) {
        for (index, node) in self.nodes.iter().enumerate() {
            (self.houses).extend(matches!(node.task, Task::House).then_some((index, node.cells)));
            for place in node.cells.places() {
                match self.watchers[place].last_mut() {
                    Some((word, bits)) if *word == index / 64 => *bits |= 1 << (index % 64),
                    _ => self.watchers[place].push((index / 64, 1 << (index % 64))),
                }
            }
        }
    }
}

impl<const WORDS: usize> Node<WORDS> {
    fn cost(&self) -> (u8, usize) {
        let rank = match self.task {
            Task::Narrow(Shape::Pair(_)) => 0,
            Task::House | Task::Narrow(Shape::Differ) => 1,
            Task::Narrow(_) => 2,
        };
        (rank, self.places.len())
    }
}
