//! Names the mistake behind a failure, but only where many more answers bear it out.

use gridlint::{SolveStatus, Solver};

use super::blind_spots;
use super::exchange::Reply;
use super::program::Program;
use super::{Diagnosis, Error, Fault};
use crate::generate::{self, Kind};
use crate::grid::{self, Grid};
use crate::pitfalls::{CATALOGUE, SHARED_SETS};
use crate::targeted;

/// `witness` is the board that shows the `fault`, if one does.
pub fn diagnose(
    program: &Program,
    fault: &Fault,
    witness: Option<&Grid>,
) -> Result<Option<Diagnosis>, Error> {
    Ok(match (fault, witness) {
        (Fault::Timeout | Fault::TooSlow(_) | Fault::EndlessOutput, _) => {
            asks_for_solution(program)?.then_some(Diagnosis::Solves)
        }
        // A solver may take very long on the boards that tell other mistakes apart, so it comes first.
        (Fault::WrongAnswer(false), Some(witness))
            if !has_solution(witness) && asks_for_solution(program)? =>
        {
            Some(Diagnosis::DemandsSolvable)
        }
        (&Fault::WrongAnswer(answer), Some(witness)) => by_answers(program, (*witness, answer))?,
        _ => None,
    })
}

/// The mistake that gives all the same answers as the solution, right and wrong.
fn by_answers(program: &Program, witness: (Grid, bool)) -> Result<Option<Diagnosis>, Error> {
    let mut probes: Vec<Grid> = generate::boards(0, Kind::Mixed).take(300).collect();
    probes.extend(targeted::varied());
    let (mut exchange, mut answers) = (program.start(&probes)?, vec![witness]);
    for probe in probes {
        let Reply::Answer(answer, _) = exchange.next_reply()? else {
            return Ok(None);
        };
        answers.push((probe, answer));
    }
    let fits = |check: fn(&Grid) -> bool| answers.iter().all(|(grid, own)| check(grid) == *own);
    let pitfall = CATALOGUE
        .iter()
        .chain(SHARED_SETS)
        .find(|pitfall| fits(pitfall.check));
    Ok(pitfall
        .map(Diagnosis::Pitfall)
        .or_else(|| blind_spots::describe(&answers).map(Diagnosis::BlindSpots)))
}

fn has_solution(grid: &Grid) -> bool {
    Solver::new().solve(&grid::to_board(grid)).status != SolveStatus::Unsolvable
}

/// Whether the solution tells valid boards that can be completed from those that cannot.
fn asks_for_solution(program: &Program) -> Result<bool, Error> {
    let probes = Vec::from_iter(targeted::last_steps().flatten());
    let mut exchange = program.start(&probes)?;
    for expected in [true, false].into_iter().cycle().take(probes.len()) {
        if !matches!(exchange.next_reply()?, Reply::Answer(answer, _) if answer == expected) {
            return Ok(false);
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_each_two_last_steps_both_are_valid_and_only_the_first_can_be_completed() {
        let facts = |grid: Grid| (grid::is_valid(&grid), has_solution(&grid));
        let all = Vec::from_iter(targeted::last_steps().map(|pair| pair.map(facts)));
        assert_eq!(all, [[(true, true), (true, false)]; 27]);
    }
}
