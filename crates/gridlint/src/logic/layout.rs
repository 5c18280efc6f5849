//! The units of some rules, laid out for logic.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::implied_sums;
use super::mark::Mark;
use crate::cell_set::CellSet;
use crate::variant::Clue;
use crate::variant::shape::Shape;
use crate::{Rules, Unit, UnitKind};

/// What a solution must supply exactly once: a place for a digit in a unit, or a digit for a cell.
///
/// Its *options* are a bit for each position in the unit, or for each digit. Needs are numbered
/// in the order in which their singles are rated: boxes, then lines, then cells.
pub(super) type Need = usize;

/// Where a cell is in one of its units.
#[derive(Clone, Copy, Default)]
pub(super) struct Seat {
    pub unit: usize,
    /// The bit of its position.
    pub bit: u32,
}

pub(super) struct Layout<const WORDS: usize> {
    pub size: usize,
    /// Boxes or regions, then rows, columns and diagonals. Elsewhere a unit is its index here.
    pub units: Vec<Unit>,
    pub cells_of: Vec<CellSet<WORDS>>,
    /// For each cell, the others that cannot hold its digit, by a unit or by a clue.
    pub peers: Vec<CellSet<WORDS>>,
    /// The sums that follow from those of the clues.
    pub implied_sums: Vec<Clue>,
    /// The places of each unit, one unit after another.
    places: Vec<usize>,
    seats: Vec<Vec<Seat>>,
    /// For each need, the mark of each of its options.
    marks: Vec<Mark>,
}

impl<const WORDS: usize> Layout<WORDS> {
    pub fn new(rules: &Rules) -> Self {
        let (size, cell_count) = (rules.size(), rules.cell_count());
        let (mut units, mut members) = (Vec::from_iter(rules.units()), rules.places_by_unit());
        units[..3 * size].rotate_right(size);
        members[..3 * size].rotate_right(size);

        let mut seats = vec![Vec::new(); cell_count];
        let mut marks = Vec::new();
        for (unit, places) in members.iter().enumerate() {
            for (index, &place) in places.iter().enumerate() {
                let bit = 1 << index;
                seats[place].push(Seat { unit, bit });
                marks.extend(places.iter().map(|&place| Mark::new(place, index)));
            }
        }
        for place in 0..cell_count {
            marks.extend((0..size).map(|digit| Mark::new(place, digit)));
        }

        let checks = rules.clues().iter().flat_map(|clue| &clue.checks);
        let differing = checks.filter(|check| matches!(check.shape, Shape::Differ));
        let mut peers = vec![CellSet::EMPTY; cell_count];
        for group in members.iter().chain(differing.map(|check| &check.places)) {
            let cells = CellSet::of(group);
            for &place in group {
                peers[place] = peers[place] | cells;
                peers[place].remove(place);
            }
        }
        Self {
            size,
            units,
            cells_of: members.iter().map(|places| CellSet::of(places)).collect(),
            implied_sums: implied_sums::clues(rules, &peers),
            peers,
            places: members.concat(),
            seats,
            marks,
        }
    }

    pub fn cell_count(&self) -> usize {
        self.peers.len()
    }

    pub fn all_digits(&self) -> u32 {
        (1 << self.size) - 1
    }

    /// The boxes or regions.
    pub fn boxes(&self) -> Range<usize> {
        0..self.size
    }

    /// The rows, columns and diagonals.
    pub fn lines(&self) -> Range<usize> {
        self.size..self.units.len()
    }

    /// The rows, and the columns.
    pub fn parallels(&self) -> [Range<usize>; 2] {
        [1, 2].map(|kind| kind * self.size..(kind + 1) * self.size)
    }

    pub fn kind(&self, unit: usize) -> UnitKind {
        self.units[unit].kind()
    }

    #[inline]
    pub fn places_of(&self, unit: usize) -> &[usize] {
        &self.places[unit * self.size..][..self.size]
    }

    #[inline]
    pub fn seats(&self, place: usize) -> &[Seat] {
        &self.seats[place]
    }

    #[inline]
    pub fn sees(&self, place: usize, other: usize) -> bool {
        self.peers[place].contains(other)
    }

    /// The units that have all the `cells`.
    #[inline]
    pub fn units_with(&self, cells: CellSet<WORDS>) -> impl Iterator<Item = usize> {
        let seats = cells.first().map_or(&[][..], |place| self.seats(place));
        (seats.iter().map(|seat| seat.unit))
            .filter(move |&unit| (cells & !self.cells_of[unit]).is_empty())
    }

    /// Those of `among` that see all the `places`.
    #[inline]
    pub fn seeing_all(
        &self,
        among: CellSet<WORDS>,
        places: impl IntoIterator<Item = usize>,
    ) -> CellSet<WORDS> {
        (places.into_iter()).fold(among, |left, place| left & self.peers[place])
    }

    #[inline]
    pub fn need_count(&self) -> usize {
        self.cell_need(self.cell_count())
    }

    #[inline]
    pub fn unit_need(&self, unit: usize, digit: usize) -> Need {
        unit * self.size + digit
    }

    #[inline]
    pub fn cell_need(&self, place: usize) -> Need {
        self.places.len() + place
    }

    /// The unit of a need, unless it is a cell's.
    pub fn unit_of(&self, need: Need) -> Option<Unit> {
        self.units.get(need / self.size).copied()
    }

    #[inline]
    pub fn mark(&self, need: Need, option: usize) -> Mark {
        self.marks[need * self.size + option]
    }

    /// The needs that a mark would meet, each with the bit of that option. Its cell's is the last.
    #[inline]
    pub fn needs_of(&self, mark: Mark) -> impl Iterator<Item = (Need, u32)> {
        let (place, digit) = (mark.place(), mark.digit());
        let seats = self.seats(place).iter();
        (seats.map(move |seat| (self.unit_need(seat.unit, digit), seat.bit)))
            .chain([(self.cell_need(place), 1 << digit)])
    }
}
