//! Names the mistake behind a wrong answer, but only where many more answers bear it out.

use super::exchange::Reply;
use super::program::Program;
use super::{Diagnosis, Error};
use crate::generate::{self, Kind};
use crate::grid::{self, Grid};
use crate::pitfalls::{CATALOGUE, Pitfall};
use crate::targeted;

/// `answer` is what the solution wrongly says of `witness`.
pub fn diagnose(
    program: &Program,
    witness: &Grid,
    answer: bool,
) -> Result<Option<Diagnosis>, Error> {
    if let Some(pitfall) = matching_pitfall(program, witness, answer)? {
        return Ok(Some(Diagnosis::Pitfall(pitfall)));
    }
    let confused = !answer && demands_solvable(program, witness)?;
    Ok(confused.then_some(Diagnosis::DemandsSolvable))
}

/// The one pitfall that gives all the same answers as the solution, right and wrong.
fn matching_pitfall(
    program: &Program,
    witness: &Grid,
    answer: bool,
) -> Result<Option<&'static Pitfall>, Error> {
    let mut suspects: Vec<_> = CATALOGUE
        .iter()
        .filter(|p| (p.check)(witness) == answer)
        .collect();
    // Crowded boards clear the most suspects, so they lead.
    let mut probes: Vec<Grid> = generate::boards(0, Kind::Mixed).take(300).collect();
    probes.extend(targeted::varied());
    let mut exchange = program.start(&probes)?;
    for probe in &probes {
        match exchange.next_reply()? {
            Reply::Answer(answer, _) if !suspects.is_empty() => {
                suspects.retain(|pitfall| (pitfall.check)(probe) == answer);
            }
            _ => return Ok(None),
        }
    }
    Ok(suspects.pop().filter(|_| suspects.is_empty()))
}

/// Whether the solution tells boards that can be completed from boards that cannot. A solver may be
/// slow, so these are few, and easy even for plain backtracking.
fn demands_solvable(program: &Program, witness: &Grid) -> Result<bool, Error> {
    // Any valid board with fewer digits has a solution.
    const FEWEST_UNSOLVABLE: usize = 5;
    if grid::digit_count(witness) < FEWEST_UNSOLVABLE {
        return Ok(false);
    }
    let unsolvable = targeted::dead_cells(0).map(|grid| (grid, false));
    let solvable = (generate::boards(0, Kind::Complete).zip(2..10)).map(|(solved, step)| {
        let kept = grid::digits(&solved).filter(|(place, _)| place % step != 0);
        (grid::with(kept), true)
    });
    let (probes, has_solution): (Vec<Grid>, Vec<bool>) = solvable.chain(unsolvable).unzip();
    let mut exchange = program.start(&probes)?;
    for expected in has_solution {
        if !matches!(exchange.next_reply()?, Reply::Answer(answer, _) if answer == expected) {
            return Ok(false);
        }
    }
    Ok(true)
}
