mod human;
mod records;
mod report;
mod stencil;

use anyhow::Context;
use gridlint_run::{Checked, Job, Settings};
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use crate::exit::Exit;
use crate::front_end::Terminal;
use crate::input::{self, ReadArgs};
use crate::terminal::{UNWRITTEN, write_data};
use crate::work::WorkArgs;
use report::{Mode, Report};

/// Check boards, and show where each breaks a rule
#[derive(clap::Args)]
#[command(
    after_help = "Exits 0 if every board is valid, 1 if some are invalid, \
    and 2 if anything is malformed, unreadable or undecided, or holds no board."
)]
pub struct Args {
    /// Files, folders, `-` for standard input, boards, or links to variants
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

    /// Print these records as they are, in the format of their file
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Keep {
    /// Records in which every board is valid
    Valid,
    /// Records in which some board is invalid
    Invalid,
}

impl Args {
    fn settings(&self) -> anyhow::Result<Settings> {
        use gridlint_run::{Keep as Kept, Require as Required};
        Ok(Settings {
            field: self.field.clone(),
            require: self.require.map(|own| match own {
                Require::Complete => Required::Complete,
                Require::Solvable => Required::Solvable,
                Require::Unique => Required::Unique,
            }),
            keep: self.keep.map(|own| match own {
                Keep::Valid => Kept::Passed,
                Keep::Invalid => Kept::Invalid,
            }),
            out: self.out.clone(),
            ..self.work.settings(&self.read)?
        })
    }

    fn mode(&self) -> Mode {
        match (self.keep, self.output, self.summary) {
            (Some(_), ..) => Mode::Keep,
            (None, Output::Json, true) => Mode::JsonTotals,
            (None, _, true) => Mode::Totals,
            (None, Output::Human, false) => Mode::Human,
            (None, Output::Bool, false) => Mode::Bool,
            (None, Output::Json, false) => Mode::Json,
        }
    }
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    Exit::on_any_panic();
    let (settings, mode, source) = (args.settings()?, args.mode(), input::source(&args.inputs));
    let is_typed = input::is_typed(&source);
    let fills_terminal = matches!(mode, Mode::Bool | Mode::Json | Mode::Keep)
        && args.out.is_none()
        && io::stdout().is_terminal();
    let front = &Terminal::with_bar(!is_typed && !fills_terminal);
    let limit = if args.limit == 0 {
        u64::MAX
    } else {
        args.limit
    };
    let mut report = Report {
        mode,
        front,
        limit,
        shows_valid: is_typed,
        shown: [0; 3],
    };
    let bytes = if matches!(mode, Mode::Json | Mode::Keep) {
        records::USUAL_LENGTH
    } else {
        size_of::<u64>()
    };
    let present = |checked: &Checked<'_>| match mode {
        Mode::Bool => records::bools(checked.statuses),
        Mode::Json => records::objects(checked),
        _ => Vec::new(),
    };
    let totals = gridlint_run::check(
        &Job::new(&settings, front)?,
        &source,
        bytes,
        present,
        |checked, lines| {
            report
                .explain(checked)
                .and_then(|()| write_data(&lines))
                .context(UNWRITTEN)
        },
    );
    front.finish();
    let totals = totals?;
    report.finish(&totals).context(UNWRITTEN)?;
    Ok(Exit::of(
        totals.boards.malformed + totals.boards.undecided + totals.unread_inputs,
        totals.boards.invalid,
    ))
}
