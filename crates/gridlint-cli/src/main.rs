//! The `gridlint` command.

mod commands;
mod draw;
mod exit;
mod front_end;
mod histogram;
mod input;
mod json;
mod pairing;
mod problems;
mod rules;
mod steps;
mod terminal;
mod work;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::exit::Exit;

/// Tells whether a Sudoku board repeats a digit in a row, column or box, and exactly where.
#[derive(Parser)]
#[command(name = "gridlint", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(commands::check::Args),
    Score(commands::score::Args),
    Solve(commands::solve::Args),
    Explain(commands::explain::Args),
    Rate(commands::rate::Args),
    Audit(commands::audit::Args),
    Inspect(commands::inspect::Args),
    Trace(commands::trace::Args),
    Generate(commands::generate::Args),
    Pitfalls(commands::pitfalls::Args),
    Judge(commands::judge::Args),
    Completions(commands::completions::Args),
}

/// glibc hands large blocks back to the system, and so faults on each page of the next, until it has
/// seen a larger one freed. That would take a tenth of the time on Parquet, and more on a folder.
fn keep_freed_memory() {
    const LARGEST_BLOCK: usize = 8 << 20;
    let mut block = Vec::<u8>::new();
    let _refused = block.try_reserve(LARGEST_BLOCK);
    std::hint::black_box(block);
}

fn main() -> ExitCode {
    keep_freed_memory();
    // A Windows shell leaves `*` for the program to expand.
    let result = match Cli::parse_from(wild::args_os()).command {
        Command::Check(args) => commands::check::run(&args),
        Command::Score(args) => commands::score::run(&args),
        Command::Solve(args) => commands::solve::run(&args),
        Command::Explain(args) => commands::explain::run(&args),
        Command::Rate(args) => commands::rate::run(&args),
        Command::Audit(args) => commands::audit::run(&args),
        Command::Inspect(args) => commands::inspect::run(&args),
        Command::Trace(args) => commands::trace::run(&args),
        Command::Generate(args) => commands::generate::run(&args),
        Command::Pitfalls(args) => commands::pitfalls::run(&args),
        Command::Judge(args) => commands::judge::run(&args),
        Command::Completions(args) => commands::completions::run(&args, Cli::command()),
    };
    result.unwrap_or_else(Exit::report).into()
}
