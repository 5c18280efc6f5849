//! From a failure somewhere in the suite to a smallest board that shows it.

use std::time::{Duration, Instant};

use super::buffering;
use super::diagnose::diagnose;
use super::exchange::Speaker;
use super::program::{Program, Run, Stop};
use super::{Diagnosis, Error, Evidence, Failure, Fault};
use crate::grid::{self, Grid};
use crate::shrink::shrink;

/// The time for shrinking a board. It runs out where every try waits for a timeout.
const BOARD_BUDGET: Duration = Duration::from_secs(30);

/// The time for finding the earlier board that spoils a later one. There may be no such board.
const HISTORY_BUDGET: Duration = Duration::from_secs(5);

pub struct Outcome {
    pub passed: usize,
    pub times: Vec<Duration>,
    pub failure: Option<Failure>,
}

pub fn outcome(program: &Program, grids: &[Grid]) -> Result<Outcome, Error> {
    let mut run = match program.speaker {
        Speaker::Driver => program.run(grids)?,
        Speaker::Command => buffering::run_patiently(program, grids)?,
    };
    let mut repeats = repeats_alone(program, grids, &mut run)?;
    if !repeats && let Some(stop) = &run.stop {
        match (program.speaker, stop.fault.is_stall()) {
            // A busy machine can stall any process once.
            (Speaker::Driver, true) => run = program.run(grids)?,
            (Speaker::Command, false) => {
                run.stop = buffering::shortest_failing_prefix(program, grids)?.or(run.stop);
            }
            _ => {}
        }
        repeats = repeats_alone(program, grids, &mut run)?;
    }
    let passed = run.stop.as_ref().map_or(grids.len(), |stop| stop.index);
    let failure = run.stop.map(|stop| explain(program, grids, stop, repeats));
    Ok(Outcome {
        passed,
        times: run.times,
        failure: failure.transpose()?,
    })
}

/// Whether the board that stopped the run also fails in a process of its own. If so, the stop
/// becomes what happened there, where no other board has a share in the output.
fn repeats_alone(program: &Program, grids: &[Grid], run: &mut Run) -> Result<bool, Error> {
    let Some(stop) = run.stop.as_mut().filter(|stop| stop.blames_board) else {
        return Ok(true);
    };
    let index = stop.index;
    // The first board was alone already, and another try would cost a whole timeout.
    if index == 0 && stop.fault == Fault::Timeout {
        return Ok(true);
    }
    let Some(alone) = program.run(&grids[index..=index])?.stop else {
        return Ok(false);
    };
    *stop = Stop { index, ..alone };
    Ok(true)
}

fn explain(program: &Program, grids: &[Grid], stop: Stop, repeats: bool) -> Result<Failure, Error> {
    if !stop.blames_board {
        let is_slow = matches!(stop.fault, Fault::TooSlow(_));
        let diagnosis = is_slow
            .then(|| diagnose(program, &stop.fault, None))
            .transpose()?;
        let Stop {
            fault,
            output,
            stack,
            ..
        } = stop;
        return Ok(Failure {
            diagnosis: diagnosis.flatten(),
            ..(program.solution).failure(program.workshop, fault, &output, &stack)
        });
    }
    let (history, mut grid) = (&grids[..stop.index], grids[stop.index]);
    let mut search = Search::new(program, stop);
    let mut after = None;
    let mut minimal = false;
    if !repeats {
        after = search.spoiler(history, grid)?;
    }
    if repeats || after.is_some() {
        search.allow(BOARD_BUDGET);
        if repeats {
            grid = search.failing_pair(&grid)?.unwrap_or(grid);
        }
        grid = search.shrink_digits(grid, |grid| after.into_iter().chain([grid]).collect())?;
        minimal = !search.gave_up;
    }
    let Stop {
        fault,
        output,
        stack,
        ..
    } = search.latest;
    let diagnosis = match fault {
        _ if repeats => diagnose(program, &fault, Some(&grid))?,
        // A search may be just too slow for a board at one time, and not at the next.
        Fault::Timeout => diagnose(program, &fault, None)?.or(Some(Diagnosis::KeepsState)),
        _ => Some(Diagnosis::KeepsState),
    };
    let evidence = Some(Evidence {
        board: grid::to_board(&grid),
        expected: grid::is_valid(&grid),
        minimal,
        after: after.as_ref().map(grid::to_board),
    });
    Ok(Failure {
        evidence,
        diagnosis,
        ..program
            .solution
            .failure(program.workshop, fault, &output, &stack)
    })
}

/// Looks for smaller inputs with the same kind of failure. Each try is a new process.
struct Search<'a> {
    program: &'a Program<'a>,
    /// The failure on the smallest input so far.
    latest: Stop,
    deadline: Instant,
    gave_up: bool,
}

impl<'a> Search<'a> {
    fn new(program: &'a Program<'a>, stop: Stop) -> Self {
        Self {
            program,
            latest: stop,
            deadline: Instant::now() + HISTORY_BUDGET,
            gave_up: false,
        }
    }

    fn allow(&mut self, time: Duration) {
        self.deadline = Instant::now() + time;
        self.gave_up = false;
    }

    /// One small board after which `grid` fails, if one is enough.
    fn spoiler(&mut self, history: &[Grid], grid: Grid) -> Result<Option<Grid>, Error> {
        let needed = shrink(history.to_vec(), |earlier| {
            match self.fails_on_last(&[earlier, &[grid]].concat()) {
                // A long history has too many parts to decline one by one.
                Ok(_) if self.gave_up => Err(None),
                result => result.map_err(Some),
            }
        });
        let needed = match needed {
            Ok(needed) => needed,
            Err(error) => return error.map_or(Ok(None), Err),
        };
        match needed[..] {
            [spoiler] if self.fails_on_last(&[spoiler, grid])? => self
                .shrink_digits(spoiler, |spoiler| vec![spoiler, grid])
                .map(Some),
            _ => Ok(None),
        }
    }

    /// A shortcut for a crowded board. Most wrong answers need only two of its digits, and one
    /// process can try every pair.
    fn failing_pair(&mut self, grid: &Grid) -> Result<Option<Grid>, Error> {
        let digits: Vec<_> = grid::digits(grid).collect();
        if digits.len() <= 3 || !matches!(self.latest.fault, Fault::WrongAnswer(_)) {
            return Ok(None);
        }
        let pairs: Vec<Grid> = (digits.iter().enumerate())
            .flat_map(|(i, &b)| digits[..i].iter().map(move |&a| grid::with([a, b])))
            .collect();
        let Some(stop) = self.program.run(&pairs)?.stop else {
            return Ok(None);
        };
        let pair = pairs[stop.index];
        Ok(self.fails_on_last(&[pair])?.then_some(pair))
    }

    /// Removes digits from `grid` for as long as the boards that `input` makes of it still fail.
    fn shrink_digits(
        &mut self,
        grid: Grid,
        input: impl Fn(Grid) -> Vec<Grid>,
    ) -> Result<Grid, Error> {
        let digits = shrink(grid::digits(&grid).collect(), |digits| {
            self.fails_on_last(&input(grid::with(digits.iter().copied())))
        })?;
        Ok(grid::with(digits))
    }

    fn fails_on_last(&mut self, grids: &[Grid]) -> Result<bool, Error> {
        // Where the wrong answer has become the right one, there is no need to ask.
        let right_answer = grids.last().map(grid::is_valid);
        if right_answer.map(Fault::WrongAnswer).as_ref() == Some(&self.latest.fault) {
            return Ok(false);
        }
        self.gave_up = Instant::now() > self.deadline;
        if self.gave_up {
            return Ok(false);
        }
        match self.program.run(grids)?.stop {
            Some(stop)
                if stop.index + 1 == grids.len() && stop.fault.is_like(&self.latest.fault) =>
            {
                self.latest = stop;
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}
