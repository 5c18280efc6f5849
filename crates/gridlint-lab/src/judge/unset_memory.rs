//! Finds reads of memory that was never set, by building a solution again with other contents there.

use super::investigate::{self, Outcome};
use super::language::{Fill, UnsetMemory};
use super::program::Program;
use super::workshop::BuildError;
use super::{Diagnosis, Error, Failure, Fault};
use crate::grid::Grid;

/// What one call leaves behind shows within a few boards, and the build for that is slow.
const MOST_BOARDS: usize = 5000;

/// The `outcome` on these `grids`, with a diagnosis if it turns on such memory. A pass may become a failure.
pub fn review(
    program: &Program,
    checks: &UnsetMemory,
    mut grids: &[Grid],
    mut outcome: Outcome,
) -> Result<Outcome, Error> {
    // Garbage that is never 1 passes a test such as `seen[d] == 1`, and real memory does not.
    if outcome.failure.is_none()
        && let Some(plain) = rebuilt(program, checks, Fill::Leftovers)?
    {
        grids = &grids[..grids.len().min(MOST_BOARDS)];
        let second = investigate::outcome(&plain, grids)?;
        if second.failure.as_ref().is_some_and(is_repeatable) {
            outcome = second;
        }
    }
    if let Some(failure) = outcome
        .failure
        .as_mut()
        .filter(|failure| is_repeatable(failure))
        && let Some(zeroed) = rebuilt(program, checks, Fill::Zeros)?
        && zeroed.run(&grids[..=outcome.passed])?.stop.is_none()
    {
        let warnings = (checks.warnings)(program.workshop);
        failure.line = program
            .solution
            .line_named_in(&warnings)
            .or(failure.line.take());
        failure.diagnosis = Some(Diagnosis::ReadsUnsetMemory);
    }
    Ok(outcome)
}

/// A board that is slow once need not be so again.
fn is_repeatable(failure: &Failure) -> bool {
    let is_answer = matches!(failure.fault, Fault::WrongAnswer(_) | Fault::NotBoolean(_));
    failure.evidence.is_some() && (is_answer || matches!(failure.fault, Fault::Crash(_)))
}

/// `None` if this compiler cannot build it so.
fn rebuilt<'a>(
    program: &Program<'a>,
    checks: &UnsetMemory,
    fill: Fill,
) -> Result<Option<Program<'a>>, Error> {
    match (checks.build)(program.workshop, &program.solution.text, fill) {
        Ok((command, _)) => Ok(Some(program.run_by(command))),
        Err(BuildError::Trouble(Error::Interrupted)) => Err(Error::Interrupted),
        Err(_) => Ok(None),
    }
}
