use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridlint::audit::Kind;
use gridlint_run::{AuditSources, Settings};

use crate::input::{self, ReadArgs};
use crate::work::WorkArgs;

/// Find a data set's faulty puzzles, wrong solutions, repeats and leaks
#[derive(clap::Args)]
#[command(
    after_help = "Exits 0 if nothing is found but what is allowed, 1 if something is, \
    and 2 if anything is malformed, unreadable or undecided, or holds no board."
)]
pub struct Args {
    /// Files, folders or `-` for standard input. Together they are one data set
    #[arg(value_name = "INPUT", default_value = "-")]
    pub inputs: Vec<OsString>,

    /// Another set, such as the training set, to look for leaks from; may be repeated
    #[arg(long, value_name = "INPUT")]
    pub against: Vec<OsString>,

    /// A file of stored solutions, in the order of the puzzles
    #[arg(long, value_name = "FILE")]
    pub solutions: Option<OsString>,

    /// Count these, but do not fail on them or drop them; may be repeated
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = allowable())]
    pub allow: Vec<Kind>,

    /// Rate the puzzles too, and count those of each rating
    #[arg(long)]
    pub rate: bool,

    /// What to print
    #[arg(long, value_enum, default_value_t = Output::Human)]
    pub output: Output,

    /// Print the totals alone
    #[arg(long)]
    pub summary: bool,

    /// Show this many examples of each kind; 0 for all
    #[arg(long, value_name = "N", default_value_t = 3)]
    pub limit: usize,

    /// Print these records as they are, in the format of their file
    #[arg(long, value_enum)]
    pub keep: Option<Keep>,

    /// Write the kept records to this file, which appears only once it is whole
    #[arg(long, value_name = "FILE", requires = "keep")]
    pub out: Option<PathBuf>,

    #[command(flatten)]
    pub work: WorkArgs,

    /// The column, key or array that holds puzzles [default: the one with blanks]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub puzzle_field: Option<String>,

    /// The one that holds their solutions [default: the one that is full]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub solution_field: Option<String>,

    /// The one that holds the puzzles of --against [default: as for the inputs]
    #[arg(
        long,
        value_name = "NAME",
        help_heading = "Input",
        requires = "against"
    )]
    pub against_field: Option<String>,

    #[command(flatten)]
    pub read: ReadArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Output {
    /// A report to paste into a data-set card
    Human,
    /// An object a finding
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Keep {
    /// Records with no finding, and so the first of each set of twins
    Clean,
}

/// Whether a kind means that some of the audit could not be done.
pub fn is_trouble(kind: Kind) -> bool {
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
    pub fn settings(&self) -> anyhow::Result<Settings> {
        Ok(Settings {
            puzzle_field: self.puzzle_field.clone(),
            solution_field: self.solution_field.clone(),
            against_field: self.against_field.clone(),
            rate: self.rate,
            allow: self.allow.clone(),
            keep: self.keep.map(|Keep::Clean| gridlint_run::Keep::Passed),
            out: self.out.clone(),
            ..self.work.settings(&self.read)?
        })
    }

    pub fn sources(&self) -> AuditSources<'static> {
        AuditSources {
            puzzles: input::source(&self.inputs),
            solutions: input::optional(self.solutions.as_slice()),
            against: input::optional(&self.against),
        }
    }

    /// Whether standard output is taken by kept records.
    pub fn prints_records(&self) -> bool {
        self.keep.is_some() && self.out.as_ref().is_none_or(|out| out.as_os_str() == "-")
    }
}
