//! How often the usual mistakes give a wrong answer.

mod catalogue;

use std::convert::Infallible;

use gridlint::Board;

use crate::generate::{self, Kind};
use crate::grid::{self, Grid};
use crate::shrink::shrink;
use crate::targeted;
pub use catalogue::Pitfall;
pub(crate) use catalogue::{CATALOGUE, SHARED_SETS};

/// How every pitfall fared on the same random boards.
#[derive(Debug)]
#[non_exhaustive]
pub struct Study {
    /// The number of boards.
    pub boards: u64,
    /// How many of them are invalid.
    pub invalid: u64,
    /// One for each pitfall. The first is `no-box-check`.
    pub findings: Vec<Finding>,
}

/// How one pitfall fared.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The mistake.
    pub pitfall: &'static Pitfall,
    /// Invalid boards that it called valid.
    pub false_valid: u64,
    /// Valid boards that it called invalid.
    pub false_invalid: u64,
    /// A board with as few digits as possible that it gets wrong.
    pub witness: Board,
}

/// Runs every pitfall on the first `count` mixed boards of `seed`.
pub fn study(count: u64, seed: u64) -> Study {
    let candidates = targeted::all();
    let blank_finding = |pitfall| Finding {
        pitfall,
        false_valid: 0,
        false_invalid: 0,
        witness: grid::to_board(&witness(pitfall, &candidates)),
    };
    let mut findings: Vec<Finding> = CATALOGUE.iter().map(blank_finding).collect();
    let mut invalid = 0;
    for (_, grid) in (0..count).zip(generate::boards(seed, Kind::Mixed)) {
        let valid = grid::to_board(&grid).is_valid();
        invalid += u64::from(!valid);
        for finding in &mut findings {
            let answer = (finding.pitfall.check)(&grid);
            finding.false_valid += u64::from(answer && !valid);
            finding.false_invalid += u64::from(!answer && valid);
        }
    }
    Study {
        boards: count,
        invalid,
        findings,
    }
}

/// Random boards may never expose a pitfall, so its witness comes from the targeted ones.
fn witness(pitfall: &Pitfall, candidates: &[Grid]) -> Grid {
    let exposes = |grid: &Grid| (pitfall.check)(grid) != grid::to_board(grid).is_valid();
    let first = candidates.iter().find(|grid| exposes(grid));
    let first = first.expect("the targeted boards expose every pitfall");
    let Ok(digits) = shrink(grid::digits(first).collect(), |digits| {
        Ok::<_, Infallible>(exposes(&grid::with(digits.iter().copied())))
    });
    grid::with(digits)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn witnesses_are_wrongly_answered_and_smallest() {
        let candidates = targeted::all();
        for pitfall in CATALOGUE {
            let is_wrong = |grid: &Grid| (pitfall.check)(grid) != grid::is_valid(grid);
            let witness = witness(pitfall, &candidates);
            assert!(is_wrong(&witness), "{}", pitfall.name);
            let size = grid::digit_count(&witness);
            let mut smaller = candidates.iter().filter(|g| grid::digit_count(g) < size);
            assert!(!smaller.any(is_wrong), "{}", pitfall.name);
        }
    }

    /// The judge names a pitfall by its answers on these boards.
    #[test]
    fn no_two_pitfalls_answer_alike() {
        let grids = targeted::varied();
        let answers = |pitfall: &Pitfall| grids.iter().map(pitfall.check).collect::<Vec<_>>();
        let distinct: HashSet<_> = CATALOGUE.iter().chain(SHARED_SETS).map(answers).collect();
        assert_eq!(distinct.len(), CATALOGUE.len() + SHARED_SETS.len());
    }
}
