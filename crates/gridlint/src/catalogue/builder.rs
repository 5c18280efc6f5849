//! The words that the catalogue is written in: places on the board, and checks of each shape.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;
use core::panic::RefUnwindSafe;

use crate::phrase;
use crate::phrase::Conjunction::Comma;
use crate::phrase::Phrase;
use crate::variant::bits::bit;
use crate::variant::clue::{Check, Clue};
use crate::variant::shape::{Case, Part, Shape, Sum};
use crate::{Cell, Constraint, Digit, Edge, Error, Rules, Unit};

/// It fails with the reason why a clue does not fit the board.
pub(super) type Fitting<T> = Result<T, Phrase>;

pub(super) struct Builder<'a> {
    rules: &'a Rules,
    pub size: u32,
    /// All of the board's, in order.
    pub constraints: &'a [Constraint],
    /// That of the clues that are being added.
    pub rule: &'static str,
    pub clues: Vec<Clue>,
    /// About the words of memory that they take.
    pub weight: usize,
}

impl<'a> Builder<'a> {
    pub fn new(rules: &'a Rules, constraints: &'a [Constraint]) -> Self {
        Self {
            rules,
            size: rules.size() as u32,
            constraints,
            rule: "",
            clues: Vec::new(),
            weight: 0,
        }
    }

    /// Adds the clue that `subject` must meet the `demand`. A repeat is put in words of its own.
    pub fn clue(
        &mut self,
        subject: Phrase,
        demand: Phrase,
        checks: impl IntoIterator<Item = Check>,
    ) {
        const LEAST_WEIGHT: usize = 24;
        let checks = Vec::from_iter(checks);
        let weight = |check: &Check| LEAST_WEIGHT + 8 * check.places.len() + check.shape.weight();
        self.weight += checks.iter().map(weight).sum::<usize>();
        self.clues.push(Clue {
            rule: self.rule,
            subject,
            demand,
            checks,
        });
    }

    /// `the cage at r1c1`.
    pub fn the(&self, noun: Phrase, places: &[usize]) -> Phrase {
        phrase!("the {noun} at {cell}", noun, cell = self.cell(places[0]))
    }

    pub fn cell(&self, place: usize) -> Cell {
        self.rules.cell_at(place)
    }

    pub fn place(&self, cell: Cell) -> Fitting<usize> {
        (self.rules.place_of(cell)).ok_or_else(|| Phrase::from(&Error::OffBoard(cell)))
    }

    pub fn places(&self, cells: &[Cell]) -> Fitting<Vec<usize>> {
        self.at_most(self.rules.cell_count(), cells)
    }

    pub fn at_most(&self, most: usize, cells: &[Cell]) -> Fitting<Vec<usize>> {
        match cells.len() {
            0 => Err(phrase!("a clue has no cells")),
            count if count > most => Err(phrase!(
                "a clue has {count} cells, and may have {most}",
                count,
                most
            )),
            _ => cells.iter().map(|&cell| self.place(cell)).collect(),
        }
    }

    pub fn line(&self, cells: &[Cell]) -> Fitting<Vec<usize>> {
        match cells {
            &[cell] => Err(phrase!("the line at {cell} has only one cell", cell)),
            // A loop ends where it starts.
            _ => self.at_most(self.rules.cell_count() + 1, cells),
        }
    }

    /// The row or column at an edge, going in.
    pub fn line_from(&self, edge: Edge) -> Fitting<Vec<usize>> {
        let last = self.rules.size() - 1;
        let cell = |step| match edge {
            Edge::Top(column) => Cell::new(step, column),
            Edge::Bottom(column) => Cell::new(last - step, column),
            Edge::Left(row) => Cell::new(row, step),
            Edge::Right(row) => Cell::new(row, last - step),
        };
        self.places(&Vec::from_iter((0..=last).map(cell)))
    }

    pub fn digits(&self, digits: &[Digit]) -> Fitting<Vec<u32>> {
        let fitting = |digit: &Digit| match digit.get().into() {
            value if value <= self.size => Ok(value),
            value => Err(phrase!(
                "{value} is no digit of a {size}×{size} board",
                value,
                size = self.size
            )),
        };
        digits.iter().map(fitting).collect()
    }

    /// The place that is so many rows and columns on, if it is on the board.
    pub fn step(&self, place: usize, (rows, columns): (isize, isize)) -> Option<usize> {
        let cell = self.cell(place);
        let row = cell.row().checked_add_signed(rows)?;
        (self.rules).place_of(Cell::new(row, cell.column().checked_add_signed(columns)?))
    }

    /// Each two places that are one of these steps apart.
    pub fn pairs(&self, steps: &[(isize, isize)]) -> Vec<[usize; 2]> {
        let from = |a| (steps.iter()).filter_map(move |&step| Some([a, self.step(a, step)?]));
        (0..self.rules.cell_count()).flat_map(from).collect()
    }

    /// The box or region that a place is in.
    pub fn tile_of(&self, place: usize) -> Option<Unit> {
        self.rules.units_of(self.cell(place)).nth(2)
    }

    /// The places of each box or region, in reading order.
    pub fn tiles(&self) -> Vec<Vec<usize>> {
        let size = self.rules.size();
        self.rules
            .places_by_unit()
            .drain(2 * size..3 * size)
            .collect()
    }

    /// The digits that pass a test, as a set.
    pub fn digits_that(&self, test: impl Fn(u32) -> bool) -> u32 {
        (1..=self.size).filter(|&digit| test(digit)).map(bit).sum()
    }

    /// The digits of two places are in this relation.
    pub fn pair(&self, places: [usize; 2], holds: impl Fn(u32, u32) -> bool) -> Check {
        let partners = (1..=self.size).map(|a| self.digits_that(|b| holds(a, b)));
        Check::new(&places, Shape::Pair(partners.collect()))
    }

    /// Two lists of places hold the same digits, as far as the first goes.
    pub fn same<'p>(
        &self,
        first: &[usize],
        second: impl IntoIterator<Item = &'p usize>,
    ) -> Vec<Check> {
        let pairs = first.iter().zip(second);
        Vec::from_iter(pairs.map(|(&x, &y)| self.pair([x, y], |x, y| x == y)))
    }

    /// All the groups have one sum. Those that `are_distinct` never repeat a digit.
    pub fn equal_sums(&self, groups: &[&[usize]], are_distinct: bool) -> Vec<Check> {
        /// One would be enough. More make a stronger chain for the solver.
        const COMPARED: usize = 4;
        let compare = |first: &[usize], second: &[usize]| {
            let (split, places) = (first.len(), [first, second].concat());
            let mut sum = Sum::of(0..split, 0, are_distinct);
            sum.subtract(split..places.len(), are_distinct);
            let cells = Vec::from_iter(places.iter().map(|&place| self.cell(place)));
            Check::new(&places, Shape::Sum(sum)).reading(move |digits| {
                let side = |at: Range<usize>| {
                    let cells = Comma.list(cells[at.clone()].iter().copied());
                    phrase!("{sum} ({cells})", sum = total(&digits[at]), cells)
                };
                let (first, second) = (side(0..split), side(split..digits.len()));
                Some(phrase!(
                    "has the unequal sums {first} and {second}",
                    first,
                    second
                ))
            })
        };
        // A group of one cell holds the sum itself, and so tells each other group all there is to know.
        if let Some(single) = groups.iter().position(|group| group.len() == 1) {
            let (before, after) = (&groups[..single], &groups[single + 1..]);
            let before = before.iter().map(|other| compare(other, groups[single]));
            return before
                .chain(after.iter().map(|other| compare(groups[single], other)))
                .collect();
        }
        let with_later = |at: usize| {
            (groups[at + 1..].iter().take(COMPARED)).map(move |later| compare(groups[at], later))
        };
        (0..groups.len()).flat_map(with_later).collect()
    }
}

impl Check {
    pub(super) fn new(places: &[usize], shape: Shape) -> Self {
        Self {
            places: places.to_vec(),
            shape,
            reading: None,
        }
    }

    pub(super) fn differ(places: &[usize]) -> Self {
        Self::new(places, Shape::Differ)
    }

    pub(super) fn sum(places: &[usize], wanted: u32, are_distinct: bool) -> Self {
        let sum = Sum::of(0..places.len(), wanted, are_distinct);
        Self::new(places, Shape::Sum(sum)).reading(move |digits| sums_to(digits, wanted))
    }

    pub(super) fn cases(places: &[usize], cases: impl IntoIterator<Item = Case>) -> Self {
        let possible = cases.into_iter().filter(|case| !case.allowed.contains(&0));
        Self::new(places, Shape::Cases(possible.collect()))
    }

    pub(super) fn reading(
        self,
        reading: impl Fn(&[u32]) -> Option<Phrase> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self {
            reading: Some(Box::new(reading)),
            ..self
        }
    }
}

impl Case {
    pub(super) fn of(allowed: Vec<u32>) -> Self {
        Self { allowed, sum: None }
    }

    pub(super) fn with(self, sum: Sum) -> Self {
        let sum = Some(sum);
        Self { sum, ..self }
    }
}

impl Sum {
    pub(super) fn of(cells: Range<usize>, total: u32, are_distinct: bool) -> Self {
        Self {
            parts: parts(cells, 1, are_distinct),
            total: total.into(),
        }
    }

    fn subtract(&mut self, cells: Range<usize>, are_distinct: bool) {
        self.parts.extend(parts(cells, -1, are_distinct));
    }
}

fn parts(cells: Range<usize>, weight: i64, are_distinct: bool) -> Vec<Part> {
    match are_distinct {
        true => vec![Part { cells, weight }],
        false => Vec::from_iter(cells.map(|at| Part {
            cells: at..at + 1,
            weight,
        })),
    }
}

fn total(digits: &[u32]) -> u32 {
    digits.iter().sum()
}

pub(super) fn sums_to(digits: &[u32], wanted: impl Into<Phrase>) -> Option<Phrase> {
    let (sum, wanted) = (total(digits), wanted.into());
    Some(phrase!("sums to {sum}, not {wanted}", sum, wanted))
}

pub(super) fn is_ratio(x: u32, y: u32, times: u32) -> bool {
    x.saturating_mul(times) == y || y.saturating_mul(times) == x
}
