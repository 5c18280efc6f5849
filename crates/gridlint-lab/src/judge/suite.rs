//! The boards that every solution gets: the fixed cases, the targeted boards, then random ones.

use std::time::Duration;

use gridlint::{Board, Rules};

use super::{Error, Failure, Report, Tally};
use crate::generate::{self, Kind};
use crate::grid::{self, Grid};
use crate::targeted;

/// What to judge solutions by.
#[derive(Debug)]
pub struct Options {
    /// Boards to use in place of the built-in fixed cases.
    pub cases: Option<Vec<Board>>,
    /// The number of random boards.
    pub random: usize,
    /// Their seed.
    pub seed: u64,
    /// The time allowed for one board.
    pub timeout: Duration,
}

pub struct Suite {
    grids: Vec<Grid>,
    /// The number of boards in each part.
    parts: [usize; 3],
}

impl Suite {
    pub fn new(options: &Options) -> Result<Self, Error> {
        let classic = |(board, number): (&Board, usize)| match board.values().try_into() {
            Ok(grid) if *board.rules() == Rules::CLASSIC => Ok(grid),
            _ => Err(Error::NotClassic(number)),
        };
        let mut grids = match &options.cases {
            Some(cases) => cases
                .iter()
                .zip(1..)
                .map(classic)
                .collect::<Result<_, _>>()?,
            None => fixed_cases(),
        };
        grids.sort_by_cached_key(grid::digit_count);
        let targeted = targeted::all();
        let parts = [grids.len(), targeted.len(), options.random];
        grids.extend(targeted);
        let [mixed, diverse] =
            [Kind::Mixed, Kind::Diverse].map(|kind| generate::boards(options.seed, kind));
        let in_turn = mixed.zip(diverse).flat_map(<[Grid; 2]>::from);
        grids.extend(in_turn.take(options.random));
        Ok(Self { grids, parts })
    }

    pub fn grids(&self) -> &[Grid] {
        &self.grids
    }

    /// The report on a solution that passed the first `passed` boards, in these `times`.
    pub fn report(
        &self,
        mut passed: usize,
        times: &[Duration],
        failure: Option<Failure>,
    ) -> Report {
        let [fixed, targeted, random] = self.parts.map(|total| {
            let here = passed.min(total);
            passed -= here;
            Tally {
                passed: here,
                total,
            }
        });
        let times = times
            .get(fixed.total + targeted.total..)
            .unwrap_or_default();
        let sum = times
            .iter()
            .copied()
            .fold(Duration::ZERO, Duration::saturating_add);
        Report {
            entry: None,
            fixed,
            targeted,
            random,
            time_per_board: sum.checked_div(times.len() as u32),
            failure,
        }
    }
}

fn fixed_cases() -> Vec<Grid> {
    let parse = |line: &str| {
        let cells = line.bytes().filter(|byte| !b"[\",]".contains(byte));
        grid::with(cells.map(|cell| cell.saturating_sub(b'0')).enumerate())
    };
    include_str!("../../cases.jsonl")
        .lines()
        .map(parse)
        .collect()
}

#[cfg(test)]
mod tests {
    use gridlint::Kernel;

    use super::*;

    #[test]
    fn the_oracle_gives_the_fixed_cases_their_known_answers() {
        let answers: Vec<_> = fixed_cases()
            .iter()
            .map(|g| grid::is_valid(g).to_string())
            .collect();
        let known: Vec<_> = include_str!("../../cases.expected").lines().collect();
        assert_eq!(answers, known);
    }

    #[test]
    fn the_random_boards_are_those_of_the_seed_mixed_and_diverse_in_turn() {
        let options = Options {
            cases: None,
            random: 3,
            seed: 7,
            timeout: Duration::ZERO,
        };
        let nth = |kind, n| generate::boards(7, kind).nth(n).unwrap();
        let last = [
            nth(Kind::Mixed, 0),
            nth(Kind::Diverse, 0),
            nth(Kind::Mixed, 1),
        ];
        assert!(Suite::new(&options).unwrap().grids.ends_with(&last));
    }

    #[test]
    fn the_scan_and_every_kernel_pass_the_suite() {
        let options = Options {
            cases: None,
            random: 20_000,
            seed: 0,
            timeout: Duration::ZERO,
        };
        let grids = Suite::new(&options).unwrap().grids;
        let expected: Vec<bool> = grids.iter().map(grid::is_valid).collect();
        let scanned = grids.iter().map(|grid| grid::to_board(grid).scan(|_| {}));
        assert!(scanned.eq(expected.iter().copied()));
        for kernel in Kernel::available() {
            let mut verdicts = Vec::new();
            kernel.check_values(&grids, 0, &mut verdicts);
            let answers = verdicts.iter().map(|verdict| verdict.is_valid());
            assert!(answers.eq(expected.iter().copied()), "{}", kernel.name());
        }
    }
}
