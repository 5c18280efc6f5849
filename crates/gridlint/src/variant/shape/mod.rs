//! The few kinds of condition that all variant rules are made of.
//!
//! A shape sees only the candidates of its own cells. It removes some that no filling could use,
//! and is exact once each cell has one. So the same code checks a board and drives the solver.

mod family;
mod group;
mod pair;
mod skyline;
mod sum;

use alloc::vec::Vec;

use super::bits::if_single;
pub(crate) use skyline::seen;
pub(crate) use sum::{Part, Sum};

#[derive(Clone)]
pub(crate) enum Shape {
    /// No digit repeats.
    Differ,
    /// For each digit of the first cell, those that the second may have.
    Pair(Vec<u32>),
    Sum(Sum),
    /// One of these holds.
    Cases(Vec<Case>),
    /// So many digits of a row or column are larger than all before them.
    Skyline(u32),
}

/// The digits that each cell allows, and any sum that must hold too.
#[derive(Clone)]
pub(crate) struct Case {
    pub allowed: Vec<u32>,
    pub sum: Option<Sum>,
}

/// Room to work in, and a count of the work: about one for each look at a cell.
#[derive(Default)]
pub(crate) struct Bench {
    trial: Vec<u32>,
    supported: Vec<u32>,
    pub work: u64,
}

impl Shape {
    /// Narrows the `cells`, and returns digits that must be among them. `None` if it cannot hold.
    #[inline]
    pub fn narrow(&self, cells: &mut [u32], bench: &mut Bench) -> Option<u32> {
        bench.work += cells.len() as u64;
        match self {
            Self::Differ => differ(cells),
            Self::Pair(table) => pair::narrow(
                |digit| table[digit as usize - 1],
                cells.as_mut_array()?.each_mut(),
            ),
            Self::Sum(sum) => sum.narrow(cells, &mut bench.work),
            Self::Cases(cases) => one_of(cases, cells, bench),
            Self::Skyline(count) => skyline::narrow(*count as usize, cells, &mut bench.work),
        }
    }

    /// The same for a search, in which no unit repeats a digit: it lacks the cases whose sum is then out of reach.
    pub fn for_search(&self) -> Self {
        let Self::Cases(cases) = self else {
            return self.clone();
        };
        let is_possible = |Case { allowed, sum }: &&Case| {
            sum.as_ref().is_none_or(|sum| sum.is_within_reach(allowed))
        };
        Self::Cases(cases.iter().filter(is_possible).cloned().collect())
    }

    /// About the words of memory that it takes.
    pub fn weight(&self) -> usize {
        match self {
            Self::Pair(partners) => partners.len(),
            Self::Cases(cases) => cases.iter().map(|case| case.allowed.len()).sum(),
            Self::Differ | Self::Sum(_) | Self::Skyline(_) => 0,
        }
    }
}

fn differ(cells: &mut [u32]) -> Option<u32> {
    let (mut placed, mut possible) = (0, 0);
    for &cell in &*cells {
        if placed & if_single(cell) != 0 {
            return None;
        }
        placed |= if_single(cell);
        possible |= cell;
    }
    for cell in &mut *cells {
        *cell &= !placed | if_single(*cell);
        if *cell == 0 {
            return None;
        }
    }
    let spare = (possible.count_ones() as usize).checked_sub(cells.len())?;
    Some(if spare == 0 { possible } else { 0 })
}

fn one_of(cases: &[Case], cells: &mut [u32], bench: &mut Bench) -> Option<u32> {
    let Bench {
        trial,
        supported,
        work,
    } = bench;
    supported.clear();
    supported.resize(cells.len(), 0);
    let mut required = None;
    for case in cases {
        let left = || cells.iter().zip(&case.allowed).map(|(a, b)| a & b);
        *work += 1 + cells.len() as u64 / 4;
        if left().any(|digits| digits == 0) {
            continue;
        }
        trial.clear();
        trial.extend(left());
        let summed = case.sum.as_ref().map(|sum| sum.narrow(trial, work));
        let Some(mut needed) = summed.unwrap_or(Some(0)) else {
            continue;
        };
        for (all, &digits) in supported.iter_mut().zip(&*trial) {
            *all |= digits;
            needed |= if_single(digits);
        }
        required = Some(required.unwrap_or(u32::MAX) & needed);
    }
    cells.copy_from_slice(supported);
    required
}
