//! Every input is read twice: quickly, to learn which field holds what, and then to audit it.

mod case;
mod census;
mod example;
mod found;
mod likeness;
mod pass;
mod place;
mod plan;
mod record;
mod report;
mod roles;
mod solutions;
mod tally;
mod totals;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridlint::audit::Kind;
use gridlint_read::{Batch, Input, Options};

use crate::exit::Exit;
use crate::input::{self, ReadArgs};
use crate::progress::Progress;
use crate::work::WorkArgs;
use crate::{keep, reread};
use case::Case;
use census::Census;
use pass::Pass;
use report::Report;
use roles::{Purpose, Wanted};
use solutions::Solutions;

/// Find a data set's faulty puzzles, wrong solutions, repeats and leaks
#[derive(clap::Args)]
#[command(
    after_help = "Exits 0 if nothing is found but what is allowed, 1 if something is, \
    and 2 if anything is malformed, unreadable or undecided, or holds no board."
)]
pub struct Args {
    /// Files, folders or `-` for standard input. Together they are one data set
    #[arg(value_name = "INPUT", default_value = "-")]
    inputs: Vec<OsString>,

    /// Another set, such as the training set, to look for leaks from; may be repeated
    #[arg(long, value_name = "INPUT")]
    against: Vec<OsString>,

    /// A file of stored solutions, in the order of the puzzles
    #[arg(long, value_name = "FILE")]
    solutions: Option<OsString>,

    /// Count these, but do not fail on them or drop them; may be repeated
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = allowable())]
    allow: Vec<Kind>,

    /// What to print
    #[arg(long, value_enum, default_value_t = Output::Human)]
    output: Output,

    /// Print the totals alone
    #[arg(long)]
    summary: bool,

    /// Show this many examples of each kind; 0 for all
    #[arg(long, value_name = "N", default_value_t = 3)]
    limit: usize,

    /// Print these records of a line, CSV, JSONL or Parquet file as they are, with its header
    #[arg(long, value_enum)]
    keep: Option<Keep>,

    /// Write the kept records to this file, which appears only once it is whole
    #[arg(long, value_name = "FILE", requires = "keep")]
    out: Option<PathBuf>,

    #[command(flatten)]
    work: WorkArgs,

    /// The column, key or array that holds puzzles [default: the one with blanks]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    puzzle_field: Option<String>,

    /// The one that holds their solutions [default: the one that is full]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    solution_field: Option<String>,

    /// The one that holds the puzzles of --against [default: as for the inputs]
    #[arg(
        long,
        value_name = "NAME",
        help_heading = "Input",
        requires = "against"
    )]
    against_field: Option<String>,

    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Output {
    /// A report to paste into a data-set card
    Human,
    /// An object a finding
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Keep {
    /// Records with no finding, and so the first of each set of twins
    Clean,
}

/// Whether a kind means that some of the audit could not be done.
fn is_trouble(kind: Kind) -> bool {
    matches!(kind, Kind::Malformed | Kind::Undecided)
}

/// Takes a kind as a flag would spell it, or as a summary does.
fn allowable() -> impl TypedValueParser<Value = Kind> {
    let kinds = || Kind::ALL.iter().copied().filter(|&kind| !is_trouble(kind));
    let value = |kind: Kind| PossibleValue::new(kind.name().replace('_', "-")).alias(kind.name());
    PossibleValuesParser::new(kinds().map(value)).try_map(move |word| {
        let named = kinds().find(|kind| kind.name() == word.replace('-', "_"));
        named.ok_or("it is no kind of finding")
    })
}

impl Args {
    /// Whether standard output is taken by kept records.
    fn prints_records(&self) -> bool {
        self.keep.is_some() && self.out.as_ref().is_none_or(|out| out.as_os_str() == "-")
    }

    fn options(&self, purpose: Purpose) -> anyhow::Result<Options> {
        let mut options = self.read.options(None, self.work.solver())?;
        options.threads = self.work.threads();
        options.copies_records = self.keep.is_some() && purpose.is_audited();
        Ok(options)
    }

    fn census(&self, inputs: Vec<Input>, purpose: Purpose) -> anyhow::Result<Census> {
        let wanted = Wanted {
            puzzles: self.puzzle_field.as_deref(),
            solutions: self.solution_field.as_deref(),
            against: self.against_field.as_deref(),
            purpose,
        };
        Ok(Census::take(inputs, &self.options(purpose)?, wanted))
    }

    /// The inputs of each list, for each time that it is read.
    fn resolve<const N: usize>(lists: [&[OsString]; N]) -> anyhow::Result<[Vec<Input>; N]> {
        let names: Vec<&OsStr> = lists
            .iter()
            .copied()
            .flatten()
            .map(|name| &**name)
            .collect();
        input::announce_typing(&Vec::from_iter(
            names.iter().map(|name| input::resolve(name)),
        ));
        let mut inputs = reread::resolve_all(&names)?.into_iter();
        Ok(lists.map(|list| inputs.by_ref().take(list.len()).collect()))
    }
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    Exit::on_any_panic();
    ensure!(
        !(args.prints_records() && args.output == Output::Json),
        "--keep and --output json would both print to standard output; give --out FILE"
    );
    if let Some(out) = &args.out {
        let read_only = args.against.iter().chain(&args.solutions);
        keep::ensure_apart(out, read_only.map(Path::new))?;
    }
    let mut report = Report::new(args)?;
    let (stored, purpose) = match &args.solutions {
        Some(_) => (args.solutions.as_slice(), Purpose::Puzzles),
        None => (&args.inputs[..], Purpose::Both),
    };
    let [own_first, own, against_first, against, stored_first, stored] = Args::resolve([
        &args.inputs,
        &args.inputs,
        &args.against,
        &args.against,
        args.solutions.as_slice(),
        stored,
    ])?;

    let mut census = args.census(own_first, purpose)?;
    let solutions = match purpose {
        Purpose::Puzzles => {
            let theirs = args.census(stored_first, Purpose::Solutions)?;
            census.pair_with(&theirs).then_some(theirs)
        }
        _ => census.has_solutions_in_order().then(|| census.clone()),
    };
    if let Some(theirs) = solutions {
        report.solutions = Solutions::read(stored, args.options(Purpose::Solutions)?, theirs);
    }
    let other = args.census(against_first, Purpose::Against)?;
    report.unread_inputs = census.failures + other.failures;

    for (inputs, census, purpose) in [(against, other, Purpose::Against), (own, census, purpose)] {
        let mut options = args.options(purpose)?;
        (options.block_size, options.result_size) = (input::SEARCH_BLOCK, size_of::<Case>());
        options.reads_far_ahead = false;
        let length = input::total_length(&inputs);
        let progress = Progress::new(
            Arc::clone(&options.progress),
            length,
            report.has_room_for_bar(),
        );
        let solver = args.work.solver();
        let examine = |batch: &Batch<'_>| Case::all_in(batch, &census, &solver);
        let mut pass = Pass::new(&mut report, purpose, progress);
        gridlint_read::read_all(inputs, &options, examine, |event| pass.take(event));
        pass.finish()?;
    }
    report.finish()
}
