mod column;
mod items;
mod output;
mod pairs;
mod totals;

use std::ffi::OsString;

use anyhow::{Context, ensure};
use gridlint::{Kernel, Score};
use gridlint_read::Flaw;

use crate::exit::Exit;
use crate::input::ReadArgs;
use crate::terminal::{self, Count};
use pairs::Pairs;
use totals::Totals;

/// Score answers to puzzles by the rules, so that any right solution counts
#[derive(clap::Args)]
#[command(
    after_help = "Exits 0 whenever it could score, and 2 for a malformed puzzle or inputs of unequal length."
)]
pub struct Args {
    /// A file of puzzles, or `-` for standard input
    puzzles: OsString,

    /// A file of answers, in the same order [default: --answer-field of PUZZLES]
    answers: Option<OsString>,

    /// A file of stored solutions, to compare the answers with
    #[arg(long, value_name = "FILE")]
    solutions: Option<OsString>,

    /// What to print
    #[arg(long, value_enum, default_value_t = Output::Human)]
    output: Output,

    /// With --output json, print the totals alone
    #[arg(long)]
    summary: bool,

    /// The column, key or array that holds the puzzles
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    puzzle_field: Option<String>,

    /// The one that holds the answers
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    answer_field: Option<String>,

    /// The one that holds stored solutions, in --solutions or else in PUZZLES
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    solution_field: Option<String>,

    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Output {
    /// The totals, with a chart
    Human,
    /// An object an answer
    Json,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    ensure!(
        args.answers.is_some() || args.answer_field.is_some(),
        "give a file of answers, or name their field with --answer-field"
    );
    Exit::on_any_panic();
    let mut pairs = Pairs::open(args)?;
    let mut totals = Totals::new(Kernel::from_env().unwrap_or_else(|_| Kernel::best()));
    let has_records = args.output == Output::Json && !args.summary;
    let mut out = Vec::new();
    loop {
        if !has_records
            && let Some(added) = pairs.next_classic(|p, a, s| totals.add_classic(p, a, s))?
        {
            added?;
            continue;
        }
        let Some((puzzle, answer, stored)) = pairs.next()? else {
            break;
        };
        let puzzle = (puzzle.board.as_ref().map_err(Flaw::clone))
            .with_context(|| format!("{}: the puzzle is malformed", puzzle.place()))?;
        let answered = answer.board.as_ref().ok();
        let score = match &stored {
            Some(stored) => Score::with_stored(puzzle, answered, stored.board.as_ref().ok()),
            None => Score::new(puzzle, answered),
        };
        totals.add(puzzle, &score);
        if has_records {
            output::record(&mut out, puzzle.clone(), answer, score);
        }
        if out.len() > 64 << 10 {
            terminal::write_data(&std::mem::take(&mut out)).context("cannot write the scores")?;
        }
    }
    let written = match args.output {
        Output::Human => terminal::write_styled(&output::chart(&totals.summary)),
        Output::Json if has_records => terminal::write_data(&out),
        Output::Json => terminal::write_data(&output::summary(&totals.summary)),
    };
    written.context("cannot write the scores")?;
    if totals.clashing_puzzles > 0 {
        terminal::note(format_args!(
            "{} of the puzzles have a conflict among their givens, so no answer can solve them",
            Count(totals.clashing_puzzles)
        ));
    }
    Ok(Exit::Success)
}
