mod human;
mod keep;
mod records;
mod report;
mod stencil;
mod totals;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use gridlint::{Checker, Kernel, Requirement};
use gridlint_read::{Batch, Input, Options};

use crate::exit::Exit;
use crate::input::{self, ReadArgs};
use crate::keep::Keeper;
use crate::progress::Progress;
use crate::rule_log::RuleLog;
use crate::work::WorkArgs;
use keep::Keep;
use report::{Mode, Report};

/// If the boxes of a file are turned, one of its first clashing boards shows it.
const BOX_TRIES: usize = 1000;

/// Check boards, and show where each breaks a rule
#[derive(clap::Args)]
#[command(
    after_help = "Exits 0 if every board is valid, 1 if some are invalid, \
    and 2 if anything is malformed, unreadable or undecided, or holds no board."
)]
pub struct Args {
    /// Files, folders, `-` for standard input, boards, or f-puzzles links
    #[arg(value_name = "INPUT", default_value = "-")]
    inputs: Vec<OsString>,

    /// What to print
    #[arg(long, value_enum, default_value_t = Output::Human)]
    output: Output,

    /// Print the totals alone
    #[arg(long)]
    summary: bool,

    /// Show this many invalid boards, and as many malformed ones; 0 for all
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: u64,

    /// Print these records of a line, CSV, JSONL or Parquet file as they are, with its header
    #[arg(long, value_enum, conflicts_with_all = ["output", "summary"])]
    keep: Option<Keep>,

    /// Write the kept records to this file, which appears only once it is whole
    #[arg(long, value_name = "FILE", requires = "keep")]
    out: Option<PathBuf>,

    /// A stricter meaning of valid
    #[arg(long, value_enum)]
    require: Option<Require>,

    #[command(flatten)]
    work: WorkArgs,

    /// Read only this column, key or array
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    field: Option<String>,

    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Output {
    /// Each problem with its board drawn, then the totals
    Human,
    /// true, false or error, a line a board
    Bool,
    /// An object a board
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Require {
    /// Every cell is filled
    Complete,
    /// It has a solution
    Solvable,
    /// It has exactly one solution
    Unique,
}

impl Args {
    fn checker(&self, kernel: Kernel) -> Checker {
        let solver = self.work.solver();
        let checker = Checker::new().with_kernel(kernel).with_solver(solver);
        match self.require {
            None => checker,
            Some(Require::Complete) => checker.requiring(Requirement::Complete),
            Some(Require::Solvable) => checker.requiring(Requirement::Solvable),
            Some(Require::Unique) => checker.requiring(Requirement::Unique),
        }
    }

    fn mode(&self) -> Mode {
        match (self.keep, self.output, self.summary) {
            (Some(keep), ..) => Mode::Keep(keep),
            (None, Output::Json, true) => Mode::JsonTotals,
            (None, _, true) => Mode::Totals,
            (None, Output::Human, false) => Mode::Human,
            (None, Output::Bool, false) => Mode::Bool,
            (None, Output::Json, false) => Mode::Json,
        }
    }

    fn options(&self, checker: &Checker) -> anyhow::Result<Options> {
        let mut options = self
            .read
            .options(self.field.as_deref(), self.work.solver())?;
        input::mind_links(&self.inputs, &mut options);
        options.threads = self.work.threads();
        options.copies_records = self.keep.is_some();
        // Whether a puzzle has one solution is a question about its givens.
        options.takes_entries = !checker.searches();
        options.result_size = self.mode().result_size();
        if checker.searches() {
            options.block_size = input::SEARCH_BLOCK;
        }
        Ok(options)
    }
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    Exit::on_any_panic();
    let kernel = Kernel::from_env()?;
    let checker = args.checker(kernel);
    let (mode, options) = (args.mode(), args.options(&checker)?);
    let inputs: Vec<Input> = args
        .inputs
        .iter()
        .map(|input| input::resolve(input))
        .collect();
    let is_typing = input::announce_typing(&inputs);
    let fills_terminal =
        mode.is_a_line_a_board() && args.out.is_none() && io::stdout().is_terminal();
    let has_progress = !is_typing && !fills_terminal;
    let progress = Progress::new(
        Arc::clone(&options.progress),
        input::total_length(&inputs),
        has_progress,
    );

    let mut report = Report::new(mode, &checker, args.limit, progress);
    report.box_tries = if options.rules.is_none() {
        BOX_TRIES
    } else {
        0
    };
    report.keeper = args
        .keep
        .map(|_| Keeper::new(args.out.as_deref()))
        .transpose()?;
    report.shows_valid = is_typing;
    report.rules = RuleLog::new(&args.read.rules)?;
    let prepare = |batch: &Batch<'_>| mode.prepare(batch, &checker);
    gridlint_read::read_all(inputs, &options, prepare, |event| report.take(event));
    report.finish(kernel)
}
