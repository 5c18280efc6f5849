//! Finds the board that a command fails on. Its answers may sit in a buffer, so the first board
//! that lacks one need not be to blame.

use std::time::Instant;

use super::program::{Program, Run, Stop};
use super::{Error, Fault};
use crate::grid::Grid;

/// Runs the boards, and tells a command that is stuck from one that holds its answers back.
pub fn run_patiently(program: &Program, grids: &[Grid]) -> Result<Run, Error> {
    let started = Instant::now();
    let run = program.run(grids)?;
    let Some(stall) = run.stop.as_ref().filter(|stop| stop.fault.is_stall()) else {
        return Ok(run);
    };
    let mut stop = run_in_batches(program, grids, stall.index)?;
    if stop.is_none() && stall.fault == Fault::Timeout {
        // No board is to blame. One process must still serve them all, now that it is known how
        // long that takes.
        stop = program
            .with_extra_time(2 * started.elapsed())
            .run(grids)?
            .stop;
    }
    Ok(Run { stop, ..run })
}

/// Runs the boards from `start` on in ever smaller batches, until they pass or one is to blame.
fn run_in_batches(program: &Program, grids: &[Grid], start: usize) -> Result<Option<Stop>, Error> {
    /// So few boards that even a command that buffers must answer them in time.
    const FEW: usize = 64;
    // A command that does not buffer is stuck on the very first, so that one goes alone.
    let (suspect, rest) = grids[start..].split_at(1);
    let mut offset = start;
    for batch in [suspect].into_iter().chain(rest.chunks(rest.len() / 8 + 1)) {
        let stop = match program.run(batch)?.stop {
            Some(stall) if stall.fault.is_stall() && batch.len() > 1 => {
                run_in_batches(program, batch, stall.index)?
                    .or((batch.len() <= FEW).then_some(stall))
            }
            stop => stop,
        };
        if let Some(stop) = stop {
            let index = offset + stop.index;
            return Ok(Some(Stop { index, ..stop }));
        }
        offset += batch.len();
    }
    Ok(None)
}

/// The failure at the end of the fewest leading boards that fail. A command that crashes loses the
/// answers in its buffer, and one that skips an answer shifts the rest, so counting them misleads.
pub fn shortest_failing_prefix(program: &Program, grids: &[Grid]) -> Result<Option<Stop>, Error> {
    let (mut passing, mut failing) = (0, grids.len() + 1);
    let mut found = None;
    while passing + 1 < failing {
        // Doubling first keeps the runs short, since most failures come early.
        let length = (2 * passing + 1).min(passing.midpoint(failing));
        match program.run(&grids[..length])?.stop {
            Some(stop) => {
                failing = length;
                found = Some(Stop {
                    index: length - 1,
                    ..stop
                });
            }
            None => passing = length,
        }
    }
    Ok(found)
}
