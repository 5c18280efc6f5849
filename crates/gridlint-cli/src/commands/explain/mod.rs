mod human;

use std::ffi::OsString;

use anyhow::Context;
use gridlint_run::{ExplainedRecord, Job};

use crate::exit::Exit;
use crate::front_end::Terminal;
use crate::input::ReadArgs;
use crate::json;
use crate::pairing::PairingArgs;
use crate::terminal::{UNWRITTEN, write_data, write_styled};
use crate::work::WorkArgs;

/// Solve a puzzle as a person would, or say why the wrong entries of an attempt are wrong
#[derive(clap::Args)]
#[command(
    after_help = "Exits 0 if the puzzle has a solution, whatever the mistakes, 1 if it has none, \
    and 2 if anything is malformed, unreadable or undecided."
)]
pub struct Args {
    /// A board, a link to a variant, a file of puzzles, or `-` for standard input
    #[arg(default_value = "-")]
    puzzle: OsString,

    /// The board as it has been filled in, or a file of answers
    attempt: Option<OsString>,

    /// Give each single a sentence, and draw the steps from a variant's clues too
    #[arg(long)]
    unfold: bool,

    /// What to print
    #[arg(long, value_enum, default_value_t = Output::Human)]
    output: Output,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    pairing: PairingArgs,

    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Output {
    /// Sentences, with the harder steps drawn
    Human,
    /// An object a puzzle or attempt
    Json,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    Exit::on_any_panic();
    let mut settings = args.pairing.settings(args.work.settings(&args.read)?);
    settings.field = settings.puzzle_field.clone();
    let front = Terminal::default();
    let job = Job::new(&settings, &front)?;
    let present = |text: &mut Vec<u8>, record: ExplainedRecord<'_>| match args.output {
        Output::Human => text.extend(human::report(&record, !args.unfold).bytes()),
        Output::Json => json::write_line(text, &record.place.clone().before(&record)),
    };
    let print = |text: Vec<u8>| {
        match args.output {
            Output::Human => write_styled(&String::from_utf8_lossy(&text)),
            Output::Json => write_data(&text),
        }
        .context(UNWRITTEN)
    };
    let sources = args.pairing.sources(&args.puzzle, args.attempt.as_slice());
    Ok(Exit::of_puzzles(&gridlint_run::explain(
        &job, sources, present, print,
    )?))
}
