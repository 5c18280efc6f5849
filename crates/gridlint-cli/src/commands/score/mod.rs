mod attempt;
mod chart;
mod column;
mod items;
mod ledger;
mod pairing;
mod report;
mod scored;
mod table;

use std::ffi::OsString;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;
use rayon::prelude::*;

use crate::exit::Exit;
use crate::input::ReadArgs;
use crate::rules::RuleLog;
use crate::work::WorkArgs;
use items::Content;
use pairing::{IdField, Pair, Pairing};
use report::Report;
use scored::Scored;

/// Pairs are scored side by side, in rounds of about so many bytes.
const ROUND_BYTES: usize = 1 << 20;
/// About what one clue of a variant takes.
const CLUE_BYTES: usize = 1 << 10;

/// Score answers to puzzles by the rules, so that any right solution counts
#[derive(clap::Args)]
#[command(
    after_help = "Exits 0 whenever it could score, and 2 for a malformed puzzle, answers that cannot be paired, or one that turns on a rule which is not checked."
)]
pub struct Args {
    /// A file of puzzles or chats, a folder, `-` for standard input, a board, or an f-puzzles link
    puzzles: OsString,

    /// Files or folders of answers, or a board [default: those in PUZZLES]
    answers: Vec<OsString>,

    /// A file of stored solutions, to compare the answers with
    #[arg(long, value_name = "FILE")]
    solutions: Option<OsString>,

    /// Pair answers with puzzles by this field, in any order; OTHER is what the answers call it [default: a usual id that both have]
    #[arg(long, value_name = "NAME[=OTHER]")]
    id_field: Option<IdField>,

    /// Pair answers with puzzles by their order, even if both have ids
    #[arg(long, conflicts_with = "id_field")]
    in_order: bool,

    /// Total each value of a field of the answers or puzzles, or else of clues, size or file
    #[arg(long, value_name = "FIELD")]
    group_by: Option<String>,

    /// Find the fewest entries to erase from each answer. A single answer gets this anyway
    #[arg(long)]
    mistakes: bool,

    /// What to print
    #[arg(long, value_enum, default_value_t = Output::Human)]
    output: Output,

    /// Print the totals alone
    #[arg(long)]
    summary: bool,

    /// With --mistakes, draw this many answers that are not solved; 0 for all
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: u64,

    #[command(flatten)]
    work: WorkArgs,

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

impl Args {
    fn has_records(&self) -> bool {
        self.output == Output::Json && !self.summary
    }

    fn draws(&self) -> bool {
        self.output == Output::Human && !self.summary
    }
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    Exit::on_any_panic();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.work.threads());
    let pool = pool
        .use_current_thread()
        .build()
        .context("cannot start the threads")?;
    let rules = Arc::new(Mutex::new(RuleLog::new(&args.read.rules)?));
    let mut pairing = pairing::open(args, Arc::clone(&rules))?;
    let mut report = Report::new(args, pairing.goes_by_id());
    loop {
        let round = next_round(&mut *pairing, &mut report)?;
        if round.is_empty() {
            let rules = rules.lock().unwrap_or_else(PoisonError::into_inner);
            return report.finish(&rules).map(|()| Exit::Success);
        }
        let scored: Vec<Scored> = pool.install(|| {
            round
                .par_iter()
                .map(|pair| Scored::of(pair, args))
                .collect()
        });
        report.add(round, scored)?;
    }
}

/// Those that the report can total by the batch go straight to it.
fn next_round(pairing: &mut dyn Pairing, report: &mut Report<'_>) -> anyhow::Result<Vec<Pair>> {
    let (mut round, mut bytes) = (Vec::new(), 0);
    while bytes < ROUND_BYTES {
        // The first may be the only one, which is drawn.
        let is_first = round.is_empty() && report.is_empty();
        if !is_first
            && report.takes_batches()
            && pairing.next_classic(&mut |p, a, s| report.add_classic(p, a, s))?
        {
            continue;
        }
        let Some(pair) = pairing.next()? else {
            break;
        };
        bytes += size_of::<Pair>() + CLUE_BYTES * pair.puzzle.board.rules().constraints().len();
        if let Some(Content::Reply(text)) = pair.answer.as_ref().map(|answer| &answer.content) {
            bytes += text.len();
        }
        round.push(pair);
    }
    Ok(round)
}
