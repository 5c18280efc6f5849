mod output;

use std::ffi::OsString;
use std::ops::ControlFlow;

use anyhow::Context;
use gridlint_read::{Event, Problem};

use crate::exit::Exit;
use crate::input::{self, ReadArgs};
use crate::rule_log::RuleLog;
use crate::terminal;
use crate::work::WorkArgs;
use output::{Counts, Output, Solved};

/// Print a solution for each board
#[derive(clap::Args)]
#[command(
    after_help = "Exits 0 if every board has a solution, 1 if some have none, \
    and 2 if anything is malformed, unreadable or undecided, or holds no board."
)]
pub struct Args {
    /// Files, folders, `-` for standard input, boards, or f-puzzles links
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
    let mut options = args
        .read
        .options(args.field.as_deref(), args.work.solver())?;
    input::mind_links(&args.inputs, &mut options);
    options.threads = args.work.threads();
    options.result_size = args.output.result_size();
    options.block_size = input::SEARCH_BLOCK;
    let inputs = Vec::from_iter(args.inputs.iter().map(|input| input::resolve(input)));
    input::announce_typing(&inputs);

    let (solver, mut rules) = (args.work.solver(), RuleLog::new(&args.read.rules)?);
    let (mut counts, mut is_all_read, mut written) = (Counts::default(), true, Ok(()));
    gridlint_read::read_all(
        inputs,
        &options,
        |batch| Solved::of(batch, &solver, args.output),
        |event| {
            match event {
                Event::Batch(batch, solved) => {
                    rules.add(batch);
                    written = solved.print(batch, args.output, &mut counts)
                }
                Event::End(problems) => {
                    is_all_read &= problems.iter().all(Problem::is_harmless);
                    problems.iter().for_each(input::report);
                }
            }
            written
                .as_ref()
                .map_or(ControlFlow::Break(()), |()| ControlFlow::Continue(()))
        },
    );
    rules.finish();
    if args.output == Output::Human {
        written = written.and_then(|()| terminal::write_styled(&counts.totals(&rules)));
    }
    written.context("cannot write the solutions")?;
    Ok(if is_all_read {
        counts.exit()
    } else {
        Exit::Trouble
    })
}
