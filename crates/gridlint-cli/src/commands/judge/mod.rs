mod human;
mod interrupt;
mod json;
mod table;
mod verdict;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use gridlint::{Board, Rules};
use gridlint_lab::judge::{Judge, Options, Solution};
use gridlint_run::{Job, Settings};

use crate::exit::Exit;
use crate::front_end::Terminal;
use crate::{input, terminal};
use interrupt::Interrupt;

/// Test your own Sudoku check, and show a smallest board that it gets wrong
///
/// A solution runs with your rights. This is no sandbox.
#[derive(clap::Args)]
pub struct Args {
    /// Solutions to LeetCode 36 in Python, Java, Go, JavaScript, TypeScript, C, C++, C# or Rust [default: the built-in ones]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A shell command that reads a board of JSON a line, and prints true or false for each
    #[arg(long, value_name = "CMD")]
    command: Option<String>,
    /// Boards to use in place of the twelve fixed cases
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,
    /// The number of random boards
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=5_000_000))]
    random: u32,
    /// Picks the random boards: those of `generate`, mixed and diverse in turn
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The time allowed for one board
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = parse_timeout)]
    timeout: Duration,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t = Output::Human)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Output {
    Human,
    Json,
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 0.001..=86_400.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected a number of seconds from 0.001 to 86400"),
    }
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let options = Options {
        cases: args.cases.as_deref().map(read_cases).transpose()?,
        random: args.random as usize,
        seed: args.seed,
        timeout: args.timeout,
    };
    let interrupt = Interrupt::watch()?;
    let judge = Judge::new(&options, interrupt.flag())?;
    let built_in = args.files.is_empty() && args.command.is_none();
    let (solutions, mut exit) = match built_in {
        true => (Solution::built_in().collect(), Exit::Success),
        false => read_solutions(args),
    };

    let mut out = anstream::stdout().lock();
    if built_in && args.output == Output::Human {
        table::write_header(&mut out)?;
    }
    for (index, solution) in solutions.iter().enumerate() {
        let result = interrupt.deferred(|| judge.judge(solution));
        exit = exit.max(match &result {
            Ok(report) if report.failure.is_none() => Exit::Success,
            Ok(_) => Exit::Rejected,
            Err(_) if built_in && solution.is_optional() => Exit::Success,
            Err(_) => Exit::Trouble,
        });
        let version = || interrupt.deferred(|| judge.toolchain_version(solution));
        match (args.output, &result) {
            (Output::Json, Ok(report)) => json::write(&mut out, solution, report, args.timeout)?,
            (Output::Json, Err(error)) if json::lack(error).is_some() => {
                json::write_missing(&mut out, solution, error)?;
            }
            (Output::Human, Ok(report)) if built_in => {
                table::write_row(&mut out, solution, version(), report, args.timeout)?;
            }
            (Output::Human, Err(error)) if built_in => {
                table::write_missing(&mut out, solution, error)?;
            }
            (Output::Human, Ok(report)) => {
                write!(out, "{}", if index > 0 { "\n" } else { "" })?;
                human::write(&mut out, solution, report, args.timeout)?;
            }
            (_, Err(error)) => terminal::error(format_args!("{}: {error}", solution.name())),
        }
        out.flush()?;
    }
    Ok(exit)
}

fn read_cases(path: &Path) -> anyhow::Result<Vec<Board>> {
    const MOST_CASES: usize = 5_000_000;
    let settings = Settings {
        boxes: Rules::CLASSIC.box_shape(),
        ..Settings::default()
    };
    let front = Terminal::default();
    let (cases, has_more) = input::first_boards(
        &Job::new(&settings, &front)?,
        &input::locate(path.as_os_str()),
        MOST_CASES,
        "judge",
    )?;
    ensure!(
        !has_more,
        "{}: more than {MOST_CASES} cases",
        path.display()
    );
    for input::Placed { place, board, .. } in &cases {
        ensure!(
            *board.rules() == Rules::CLASSIC,
            "{place}: judge takes only classic boards, and this one has another size, regions or diagonals"
        );
    }
    Ok(cases.into_iter().map(|case| case.board).collect())
}

/// The solutions that can be read, and whether any could not.
fn read_solutions(args: &Args) -> (Vec<Solution>, Exit) {
    let mut solutions = Vec::new();
    let mut exit = Exit::Success;
    for path in &args.files {
        match Solution::read(path) {
            Ok(solution) => solutions.push(solution),
            Err(error) => {
                terminal::error(format_args!("{}: {error}", path.display()));
                exit = Exit::Trouble;
            }
        }
    }
    solutions.extend(args.command.as_deref().map(Solution::command));
    (solutions, exit)
}
