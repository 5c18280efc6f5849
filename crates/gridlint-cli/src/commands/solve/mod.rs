mod output;

use std::ffi::OsString;

use anyhow::Context;
use gridlint_run::{Job, Settings, Solved};

use crate::exit::Exit;
use crate::front_end::Terminal;
use crate::input::{self, ReadArgs};
use crate::work::WorkArgs;
use crate::{problems, terminal};
use output::{Output, Printed};

const UNWRITTEN: &str = "cannot write the solutions";
/// So many causes of each kind go to standard error, where the output has no place for them.
const MOST_CAUSES: u64 = 20;

/// Print a solution for each board
#[derive(clap::Args)]
#[command(
    after_help = "Exits 0 if every board has a solution, 1 if some have none, \
    and 2 if anything is malformed, unreadable or undecided, or holds no board."
)]
pub struct Args {
    /// Files, folders, `-` for standard input, boards, or links to variants
    #[arg(value_name = "INPUT", default_value = "-")]
    inputs: Vec<OsString>,

    /// What to print
    #[arg(long, value_enum, default_value_t = Output::Human)]
    output: Output,

    #[command(flatten)]
    work: WorkArgs,

    /// Read only this column, key or array
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    field: Option<String>,

    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    Exit::on_any_panic();
    let settings = Settings {
        field: args.field.clone(),
        ..args.work.settings(&args.read)?
    };
    let front = Terminal::default();
    let job = Job::new(&settings, &front)?;
    let source = input::source(&args.inputs);
    let mut told = [0; Solved::NAMES.len()];
    let print = |Printed { text, causes }| {
        for (rank, cause) in causes {
            told[rank] += 1;
            if told[rank] <= MOST_CAUSES {
                terminal::error(cause);
            }
        }
        match args.output {
            Output::Human => terminal::write_styled(&String::from_utf8_lossy(&text)),
            Output::Lines | Output::Json => terminal::write_data(&text),
        }
        .context(UNWRITTEN)
    };
    let present = |printed: &mut Printed, record: gridlint_run::Record<'_>, solved| {
        printed.add(args.output, record, solved)
    };
    let totals = gridlint_run::solve(&job, &source, args.output.result_size(), present, print)?;
    if args.output == Output::Human {
        terminal::write_styled(&problems::statuses(&totals)).context(UNWRITTEN)?;
    }
    Ok(Exit::of_puzzles(&totals))
}
