//! A solution that is built and ready to run.

use std::fs::File;
use std::process::Command;
use std::rc::Rc;
use std::time::Duration;

use super::entry::Function;
use super::exchange::{Exchange, Reply, Speaker};
use super::process::Stderr;
use super::workshop::{Workshop, unrunnable};
use super::{Entry, Error, Fault, Solution};
use crate::generate::{write_json, write_line};
use crate::grid::{self, Grid};

const BOARDS_FILE: &str = "boards.txt";

#[derive(Clone)]
pub struct Program<'a> {
    pub solution: &'a Solution,
    pub workshop: &'a Workshop<'a>,
    pub speaker: Speaker,
    pub entry: Option<Entry>,
    /// Never run itself: each process gets a copy.
    template: Rc<Command>,
    arguments: Vec<String>,
    timeout: Duration,
}

/// How far one process got.
#[derive(Default)]
pub struct Run {
    /// The time of each right answer, where it was measured.
    pub times: Vec<Duration>,
    pub stop: Option<Stop>,
}

/// The first thing that went wrong in a run.
pub struct Stop {
    /// The number of right answers before it.
    pub index: usize,
    pub fault: Fault,
    pub output: String,
    /// Where it was stuck, if it was and could tell.
    pub stack: String,
    /// Whether the board at `index` has anything to do with it.
    pub blames_board: bool,
    /// A driver's functions, if it stopped to offer them.
    pub offer: Option<Vec<Function>>,
}

impl<'a> Program<'a> {
    pub fn new(
        solution: &'a Solution,
        workshop: &'a Workshop<'a>,
        template: Command,
        timeout: Duration,
    ) -> Self {
        Self {
            solution,
            workshop,
            speaker: match solution.language {
                Some(_) => Speaker::Driver,
                None => Speaker::Command,
            },
            entry: None,
            template: Rc::new(template),
            arguments: Vec::new(),
            timeout,
        }
    }

    /// The same program, told by these arguments which function to call.
    pub fn calling(&self, entry: Entry, arguments: Vec<String>) -> Self {
        Self {
            entry: Some(entry),
            arguments,
            ..self.clone()
        }
    }

    /// The same solution, from another build.
    pub fn run_by(&self, template: Command) -> Self {
        Self {
            template: Rc::new(template),
            ..self.clone()
        }
    }

    /// The same program, with more time for each board.
    pub fn with_extra_time(&self, extra: Duration) -> Self {
        Self {
            timeout: self.timeout + extra,
            ..self.clone()
        }
    }

    /// Starts a new process on these boards.
    pub fn start(&self, grids: &[Grid]) -> Result<Exchange<'a>, Error> {
        let (write, stderr): (fn(&Grid, &mut Vec<u8>), _) = match self.speaker {
            Speaker::Driver => (write_line, Stderr::Merged),
            Speaker::Command => (write_json, Stderr::Apart),
        };
        let mut text = Vec::new();
        grids.iter().for_each(|grid| write(grid, &mut text));
        self.workshop.write(BOARDS_FILE, text)?;

        let mut command = self.workshop.command(self.template.get_program());
        command.args(self.template.get_args()).args(&self.arguments);
        command.envs(
            self.template
                .get_envs()
                .filter_map(|(name, value)| Some((name, value?))),
        );
        if self.speaker == Speaker::Command {
            add_script(&mut command, &self.solution.text);
            // With all its input there from the start, a command that buffers cannot deadlock.
            command.stdin(File::open(self.workshop.path(BOARDS_FILE))?);
        }
        let process = self.workshop.spawn(command, stderr)?;
        Ok(Exchange::new(process, self.speaker, self.timeout))
    }

    /// Has a new process answer these boards, up to its first failure.
    pub fn run(&self, grids: &[Grid]) -> Result<Run, Error> {
        let mut exchange = self.start(grids)?;
        let mut times = Vec::new();
        let mut failed = None;
        for (index, grid) in grids.iter().enumerate() {
            match exchange.next_reply()? {
                Reply::Answer(answer, time) if answer == grid::is_valid(grid) => times.extend(time),
                Reply::Answer(answer, _) => failed = Some((index, Fault::WrongAnswer(answer))),
                Reply::Fault(fault) => failed = Some((index, fault)),
            }
            if failed.is_some() {
                break;
            }
        }
        let is_command = self.speaker == Speaker::Command;
        if is_command && failed.is_none() && matches!(exchange.next_reply()?, Reply::Answer(..)) {
            failed = Some((grids.len().saturating_sub(1), Fault::ExtraAnswer));
        }
        let Some((index, fault)) = failed else {
            return Ok(Run { times, stop: None });
        };
        let blames_board = exchange.has_started() && !matches!(fault, Fault::TooSlow(_));
        let code = exchange.status.and_then(|status| status.code());
        let shows_stack = self.solution.language.is_some_and(|l| l.shows_stack);
        let stack = match shows_stack && fault.is_stall() {
            true => exchange.stack()?,
            false => String::new(),
        };
        let offer = exchange.offer.take();
        let output = exchange.finish()?;
        // These are how shells say that a command cannot be found or run.
        if is_command && index == 0 && matches!(code, Some(126 | 127 | 9009)) {
            return Err(unrunnable("the command", &output));
        }
        let stop = Some(Stop {
            index,
            fault,
            output,
            stack,
            blames_board,
            offer,
        });
        Ok(Run { times, stop })
    }
}

#[cfg(windows)]
fn add_script(shell: &mut Command, script: &str) {
    // `cmd` has its own rules for quotes, so the line must reach it as it was typed.
    std::os::windows::process::CommandExt::raw_arg(shell, format!("/S /C \"{script}\""));
}

#[cfg(not(windows))]
fn add_script(shell: &mut Command, script: &str) {
    shell.args(["-c", script]);
}
