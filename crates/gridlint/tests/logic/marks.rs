//! Plain pencil marks, which share no code with the crate's.

use gridlint::logic::{Candidate, Step};
use gridlint::{Board, Cell, Rules};

/// A place on the board, and a digit from 1.
pub type Mark = (usize, usize);

pub struct Shape {
    pub size: usize,
    /// The name of each, such as `row 1`, and its places.
    pub units: Vec<(String, Vec<usize>)>,
    pub sees: Vec<Vec<bool>>,
}

impl Shape {
    pub fn new(rules: &Rules) -> Self {
        let (size, count) = (rules.size(), rules.cell_count());
        let places = |unit| {
            Vec::from_iter(
                rules
                    .cells_of(unit)
                    .map(|cell| cell.row() * size + cell.column()),
            )
        };
        let units = Vec::from_iter(rules.units().map(|unit| (unit.to_string(), places(unit))));
        let share = |a, b| {
            a != b
                && units
                    .iter()
                    .any(|(_, own)| own.contains(&a) && own.contains(&b))
        };
        let sees =
            Vec::from_iter((0..count).map(|a| Vec::from_iter((0..count).map(|b| share(a, b)))));
        Self { size, units, sees }
    }

    pub fn unit(&self, name: &str) -> &[usize] {
        &self
            .units
            .iter()
            .find(|(own, _)| own == name)
            .expect(name)
            .1
    }

    pub fn place(&self, cell: Cell) -> usize {
        cell.row() * self.size + cell.column()
    }

    pub fn marks(&self, candidates: &[Candidate]) -> Vec<Mark> {
        Vec::from_iter(
            candidates
                .iter()
                .map(|own| (self.place(own.cell), own.digit.get().into())),
        )
    }

    /// Whether two marks cannot both be right.
    pub fn clash(&self, a: Mark, b: Mark) -> bool {
        (a.0 == b.0 && a.1 != b.1) || (a.1 == b.1 && self.sees[a.0][b.0])
    }
}

#[derive(Clone)]
pub struct Marks<'a> {
    pub shape: &'a Shape,
    pub values: Vec<usize>,
    /// For each blank cell, a bit for each digit.
    digits: Vec<u32>,
}

impl<'a> Marks<'a> {
    pub fn new(shape: &'a Shape, board: &Board) -> Self {
        let count = shape.size * shape.size;
        let mut marks = Self {
            shape,
            values: vec![0; count],
            digits: vec![(2 << shape.size) - 2; count],
        };
        for (cell, digit) in board.filled() {
            marks.place((shape.place(cell), digit.get().into()));
        }
        marks
    }

    pub fn has(&self, (place, digit): Mark) -> bool {
        self.digits[place] >> digit & 1 == 1
    }

    pub fn digits(&self, place: usize) -> Vec<usize> {
        Vec::from_iter((1..=self.shape.size).filter(|&digit| self.has((place, digit))))
    }

    pub fn places(&self, unit: &[usize], digit: usize) -> Vec<usize> {
        Vec::from_iter(
            unit.iter()
                .copied()
                .filter(|&place| self.has((place, digit))),
        )
    }

    pub fn remove(&mut self, (place, digit): Mark) {
        self.digits[place] &= !(1 << digit);
    }

    pub fn place(&mut self, (place, digit): Mark) {
        (self.values[place], self.digits[place]) = (digit, 0);
        for peer in (0..self.values.len()).filter(|&peer| self.shape.sees[place][peer]) {
            self.digits[peer] &= !(1 << digit);
        }
    }

    pub fn apply(&mut self, step: &Step) {
        self.shape
            .marks(&step.removed)
            .into_iter()
            .for_each(|mark| self.remove(mark));
        self.shape
            .marks(&step.placed)
            .into_iter()
            .for_each(|mark| self.place(mark));
    }

    /// Whether the blank ones of some cells can take digits that do not clash.
    pub fn can_fill(&self, cells: &[usize]) -> bool {
        let blank = cells
            .iter()
            .copied()
            .filter(|&place| self.values[place] == 0);
        let Some(place) = blank.min_by_key(|&place| self.digits[place].count_ones()) else {
            return true;
        };
        self.digits(place)
            .into_iter()
            .any(|digit| self.with((place, digit)).can_fill(cells))
    }

    pub fn with(&self, mark: Mark) -> Self {
        let mut marks = self.clone();
        marks.place(mark);
        marks
    }
}
