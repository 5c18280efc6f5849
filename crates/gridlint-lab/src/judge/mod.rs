//! Runs anyone's Sudoku check against the oracle, and finds a smallest board that it gets wrong.
//!
//! A [`Solution`] is built into a program in a temporary folder, and one process of it answers the
//! whole suite. After a failure, further processes shrink the board and look for the cause.

mod blind_spots;
mod buffering;
mod build;
mod diagnose;
mod entry;
mod environment;
mod error;
mod exchange;
mod failure;
mod family;
mod investigate;
mod language;
#[path = "../../languages/mod.rs"]
mod languages;
mod process;
mod program;
mod report;
mod solution;
mod suite;
mod transcript;
mod unset_memory;
mod workshop;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use error::Error;
use program::Program;
pub use report::{Diagnosis, Entry, Evidence, Failure, Fault, Report, Tally};
pub use solution::Solution;
pub use suite::Options;
use suite::Suite;
use workshop::Workshop;

const GOES_BY_NAME: &str = "solve gets nine strings, and any other function nine rows of cells; \
    if yours expects the other form, rename it";

/// Judges solutions, one at a time.
///
/// To leave no process behind, it ends every child that this process gains while a solution runs.
/// So nothing else may start processes meanwhile.
pub struct Judge<'a> {
    suite: Suite,
    timeout: Duration,
    interrupt: &'a AtomicBool,
}

impl<'a> Judge<'a> {
    /// Setting `interrupt` makes the judge clean up and return [`Error::Interrupted`].
    pub fn new(options: &Options, interrupt: &'a AtomicBool) -> Result<Self, Error> {
        Ok(Self {
            suite: Suite::new(options)?,
            timeout: options.timeout,
            interrupt,
        })
    }

    /// Builds and runs a solution. No process or file of it is left when this returns.
    pub fn judge(&self, solution: &Solution) -> Result<Report, Error> {
        let workshop = self.workshop(solution)?;
        let mut report = match build::program(solution, &workshop, self.timeout)? {
            Ok((program, fallback)) => {
                let mut report = self.report_on(&program)?;
                if let (Some(_), Some(fallback)) = (&report.failure, fallback) {
                    let second = self.report_on(&fallback)?;
                    report = if second.failure.is_none() {
                        second
                    } else {
                        report
                    };
                }
                report
            }
            Err(failure) => self.suite.report(0, &[], Some(failure)),
        };
        if let Some(language) = solution.language {
            let review = |failure| environment::review(failure, language, |t| workshop.version(t));
            report.failure = report.failure.map(review).transpose()?;
        }
        Ok(report)
    }

    fn workshop<'s>(&'s self, solution: &'s Solution) -> Result<Workshop<'s>, Error> {
        let toolchain = solution.language.map(|language| &language.toolchain);
        Workshop::new(solution.name(), toolchain, self.interrupt)
    }

    fn report_on(&self, program: &Program) -> Result<Report, Error> {
        let mut outcome = investigate::outcome(program, self.suite.grids())?;
        if let Some(checks) = program
            .solution
            .language
            .and_then(|own| own.unset_memory.as_ref())
        {
            outcome = unset_memory::review(program, checks, self.suite.grids(), outcome)?;
        }
        let went_by_name = |entry: &Entry| entry.argument.is_some() && !entry.is_obvious;
        if let Some(failure) = &mut outcome.failure
            && matches!(failure.fault, Fault::Crash(_))
            && program.entry.as_ref().is_some_and(went_by_name)
        {
            failure.note.get_or_insert_with(|| GOES_BY_NAME.into());
        }
        Ok(Report {
            entry: program.entry.clone(),
            ..(self.suite).report(outcome.passed, &outcome.times, outcome.failure)
        })
    }

    /// The version of the compiler or interpreter that a solution would get, if it tells.
    pub fn toolchain_version(&self, solution: &Solution) -> Option<String> {
        let toolchain = &solution.language?.toolchain;
        self.workshop(solution).ok()?.version(toolchain)
    }
}
