//! The sums that follow from the clues, because each row, column and box holds every digit once.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;
use alloc::vec::Vec;

use super::shape::{Part, Sum};
use crate::cell_set::CellSet;

/// A longer sum seldom rules out a digit, and is slow to try.
const MOST_TERMS: usize = 8;

/// Cells, each with a weight that is not 0, and what they come to.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Equation {
    pub terms: Vec<(usize, i64)>,
    pub total: i64,
}

impl Equation {
    pub fn of(places: &[usize], sum: &Sum) -> Self {
        let mut weights = BTreeMap::new();
        for part in &sum.parts {
            for &place in &places[part.cells.clone()] {
                *weights.entry(place).or_default() += part.weight;
            }
        }
        Self::new(weights, sum.total)
    }

    /// Its places, and its shape. Cells that are `peers` share a part, since digits that differ have fewer ways to a sum.
    pub fn to_sum<const WORDS: usize>(
        &self,
        peers: &[CellSet<WORDS>],
        size: usize,
    ) -> (Vec<usize>, Sum) {
        let best_connected = |among: CellSet<WORDS>| {
            let places = among.places().take(2 * size);
            places.max_by_key(|&place| (peers[place] & among).places().count())
        };
        let mut by_weight: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
        for &(place, weight) in &self.terms {
            by_weight.entry(weight).or_default().push(place);
        }
        let (mut places, mut parts) = (Vec::new(), Vec::new());
        for (weight, own) in by_weight {
            let mut left = CellSet::<WORDS>::of(&own);
            while !left.is_empty() {
                let (start, mut fitting) = (places.len(), left);
                while let Some(place) = best_connected(fitting) {
                    places.push(place);
                    left.remove(place);
                    fitting = fitting & left & peers[place];
                }
                let cells = start..places.len();
                parts.push(Part { cells, weight });
            }
        }
        let total = self.total;
        (places, Sum { parts, total })
    }

    fn new(weights: impl IntoIterator<Item = (usize, i64)>, total: i64) -> Self {
        let terms = weights.into_iter().filter(|&(_, weight)| weight != 0);
        Self {
            terms: terms.collect(),
            total,
        }
    }
}

/// What is left of some whole houses once the `known` sums in them are taken away: "innies and outies".
pub(crate) fn implied(
    known: &[Equation],
    houses: &[Vec<usize>],
    units: &[Vec<usize>],
    size: usize,
) -> BTreeSet<Equation> {
    let runs = units
        .chunks_exact(size)
        .flat_map(|kind| (2..=size).flat_map(|length| kind.windows(length)));
    let areas = houses.chunks(1).chain(runs).filter(|_| !known.is_empty());
    areas
        .filter_map(|area| remainder(area, known, size, |_| {}))
        .collect()
}

/// The same for one area, if a few cells are left. It tells the index of each known sum that is `used`.
pub(crate) fn remainder(
    area: &[Vec<usize>],
    known: &[Equation],
    size: usize,
    mut used: impl FnMut(usize),
) -> Option<Equation> {
    let (mut weights, mut is_new) = (vec![0; size * size], false);
    area.iter().flatten().for_each(|&place| weights[place] = 1);
    let mut total = (area.len() * size * (size + 1) / 2) as i64;
    // Real puzzles have fewer, and this takes time for each.
    for (index, equation) in known.iter().take(size * size).enumerate() {
        let growth = |sign: i64| {
            let change = |&(at, weight): &(usize, i64)| {
                (weights[at] + sign * weight).abs() - weights[at].abs()
            };
            equation.terms.iter().map(change).sum::<i64>()
        };
        if let Some(sign) = [-1, 1].into_iter().find(|&sign| growth(sign) < 0) {
            (equation.terms.iter()).for_each(|&(at, weight)| weights[at] += sign * weight);
            (total, is_new) = (total + sign * equation.total, true);
            used(index);
        }
    }
    Some(Equation::new(weights.into_iter().enumerate(), total))
        .filter(|left| is_new && left.terms.len() <= MOST_TERMS)
}
