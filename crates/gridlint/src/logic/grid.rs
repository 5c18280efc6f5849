//! A board with its pencil marks, as a bitboard for each digit and the options of each need.

use alloc::vec;
use alloc::vec::Vec;

use super::layout::{Layout, Need};
use super::mark::{Mark, has_one, lowest, ones};
use crate::cell_set::CellSet;
use crate::{DeadEnd, Digit, Rules};

/// The cells and the digits that have lost marks.
#[derive(Clone, Copy)]
pub(super) struct Changes<const WORDS: usize> {
    pub cells: CellSet<WORDS>,
    pub digits: u32,
}

impl<const WORDS: usize> Changes<WORDS> {
    pub const NONE: Self = Self {
        cells: CellSet::EMPTY,
        digits: 0,
    };

    pub fn add(&mut self, more: Self) {
        self.cells = self.cells | more.cells;
        self.digits |= more.digits;
    }
}

pub(super) struct Grid<'a, const WORDS: usize> {
    pub layout: &'a Layout<WORDS>,
    /// As a [board](crate::Board::values) has them.
    pub values: Vec<u8>,
    pub open: CellSet<WORDS>,
    /// For each digit, the open cells that may take it.
    pub places: Vec<CellSet<WORDS>>,
    /// Those of each need. One that is met has none.
    pub options: Vec<u32>,
    /// Since they were last taken.
    pub changes: Changes<WORDS>,
    /// A bit for each need that has one option. Some may have been met since.
    singles: Vec<u64>,
}

impl<'a, const WORDS: usize> Grid<'a, WORDS> {
    pub fn new(layout: &'a Layout<WORDS>, values: &[u8]) -> Self {
        let mut places = vec![!CellSet::EMPTY; 1 + layout.size];
        let mut open = CellSet::EMPTY;
        for (place, &value) in values.iter().enumerate() {
            let own = &mut places[usize::from(value)];
            *own = *own & !layout.peers[place];
            if value == 0 {
                open.insert(place);
            }
        }
        places.remove(0);

        let mut options = vec![0; layout.need_count()];
        for (digit, places) in places.iter_mut().enumerate() {
            *places = *places & open;
            for place in places.places() {
                (layout.needs_of(Mark::new(place, digit)))
                    .for_each(|(need, bit)| options[need] |= bit);
            }
        }
        let singles_of = |needs: &[u32]| {
            (needs.iter().rev()).fold(0, |bits, &own| bits << 1 | u64::from(has_one(own)))
        };
        Self {
            layout,
            values: values.to_vec(),
            open,
            places,
            singles: options.chunks(64).map(singles_of).collect(),
            options,
            changes: Changes {
                cells: !CellSet::EMPTY,
                digits: layout.all_digits(),
            },
        }
    }

    /// The candidates of a cell.
    #[inline]
    pub fn digits(&self, place: usize) -> u32 {
        self.options[self.layout.cell_need(place)]
    }

    /// The digit of a cell that is filled.
    pub fn filled(&self, place: usize) -> Option<Mark> {
        Some(Mark::new(
            place,
            usize::from(self.values[place]).checked_sub(1)?,
        ))
    }

    /// For each digit, its positions in a unit.
    #[inline]
    pub fn positions(&self, unit: usize) -> &[u32] {
        &self.options[self.layout.unit_need(unit, 0)..][..self.layout.size]
    }

    /// The cells of a unit that may take a digit.
    #[inline]
    pub fn places_in(&self, unit: usize, digit: usize) -> CellSet<WORDS> {
        self.places[digit] & self.layout.cells_of[unit]
    }

    #[inline]
    pub fn has(&self, mark: Mark) -> bool {
        self.digits(mark.place()) >> mark.digit() & 1 == 1
    }

    #[inline]
    pub fn marks(&self, need: Need) -> impl Iterator<Item = Mark> + Clone + use<'a, WORDS> {
        let layout = self.layout;
        ones(self.options[need]).map(move |option| layout.mark(need, option))
    }

    /// The marks that some `cells` have of some `digits`.
    #[inline]
    pub fn marks_in(&self, cells: CellSet<WORDS>, digits: u32) -> Vec<Mark> {
        let mut marks = Vec::new();
        for digit in ones(digits) {
            let places = (cells & self.places[digit]).places();
            marks.extend(places.map(|place| Mark::new(place, digit)));
        }
        marks
    }

    /// The cells with two candidates, and those with three.
    pub fn with_few_digits(&self) -> [CellSet<WORDS>; 2] {
        let mut at_least = [CellSet::EMPTY; 4];
        for &places in &self.places {
            for count in (1..4).rev() {
                at_least[count] = at_least[count] | at_least[count - 1] & places;
            }
            at_least[0] = at_least[0] | places;
        }
        [at_least[1] & !at_least[2], at_least[2] & !at_least[3]]
    }

    /// The first need that has one option.
    #[inline]
    pub fn first_single(&mut self) -> Option<Need> {
        for (word, bits) in self.singles.iter_mut().enumerate() {
            while *bits != 0 {
                let need = 64 * word + bits.trailing_zeros() as usize;
                if self.options[need] != 0 {
                    return Some(need);
                }
                *bits &= *bits - 1;
            }
        }
        None
    }

    /// The mark of a need that has one option.
    #[inline]
    pub fn only_mark(&self, need: Need) -> Mark {
        self.layout.mark(need, lowest(self.options[need]))
    }

    /// The marks that cannot stand with this one, and itself.
    #[inline]
    pub fn cleared_by(&self, mark: Mark) -> impl Iterator<Item = Mark> + use<WORDS> {
        let (place, digit) = (mark.place(), mark.digit());
        let peers = (self.places[digit] & self.layout.peers[place]).places();
        (ones(self.digits(place)).map(move |digit| Mark::new(place, digit)))
            .chain(peers.map(move |place| Mark::new(place, digit)))
    }

    #[inline]
    pub fn place(&mut self, mark: Mark) {
        self.cleared_by(mark).for_each(|mark| self.remove(mark));
        self.values[mark.place()] = mark.digit() as u8 + 1;
        self.open.remove(mark.place());
    }

    #[inline]
    pub fn remove(&mut self, mark: Mark) {
        self.places[mark.digit()].remove(mark.place());
        self.changes.cells.insert(mark.place());
        self.changes.digits |= 1 << mark.digit();
        self.layout.needs_of(mark).for_each(|(need, bit)| {
            self.options[need] &= !bit;
            self.singles[need / 64] |= u64::from(has_one(self.options[need])) << (need % 64);
        });
    }

    /// A need that is not met, and has no option left.
    pub fn dead_end(&self, rules: &Rules) -> Option<DeadEnd> {
        let empty = self.open.places().find(|&place| self.digits(place) == 0);
        let empty = empty.map(|place| DeadEnd::NoCandidate(rules.cell_at(place)));
        empty.or_else(|| {
            (0..).zip(&self.layout.units).find_map(|(index, &unit)| {
                let held = |&place: &usize| self.digits(place) | 1 << self.values[place] >> 1;
                let held = self.layout.places_of(index).iter().map(held);
                let lacking = held.fold(0, |all, digits| all | digits).trailing_ones();
                let digit = rules.digits().nth(lacking as usize);
                digit.map(|digit: Digit| DeadEnd::NoPlace(unit, digit))
            })
        })
    }
}
