use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};

use anyhow::Context;
use gridlint::logic::Difficulty;
use gridlint::{SolveStatus, Status};
use gridlint_run::{Job, RateTotals, Rated, Record, Settings};

use crate::exit::Exit;
use crate::front_end::Terminal;
use crate::input::{self, ReadArgs};
use crate::terminal::{self, UNWRITTEN, write_data, write_styled};
use crate::work::WorkArgs;
use crate::{histogram, json, problems};

/// So many causes go to standard error, where the output has no place for them.
const MOST_CAUSES: usize = 20;

/// Rate each puzzle by the hardest step that a person needs, from 1.0 to about 9
#[derive(clap::Args)]
#[command(
    after_help = "Exits 0 if every puzzle has a solution, 1 if some have none, \
    and 2 if anything is malformed, unreadable or undecided, or holds no board."
)]
pub struct Args {
    /// Files, folders, `-` for standard input, or boards
    #[arg(value_name = "INPUT", default_value = "-")]
    inputs: Vec<OsString>,

    /// What to print
    #[arg(long, value_enum, default_value_t = Output::Human)]
    output: Output,

    /// With --output json, print the totals alone
    #[arg(long)]
    summary: bool,

    #[command(flatten)]
    work: WorkArgs,

    /// Read only this column, key or array [default: all but those of solutions and answers]
    #[arg(
        long,
        visible_alias = "puzzle-field",
        value_name = "NAME",
        help_heading = "Input"
    )]
    field: Option<String>,

    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Output {
    /// A histogram of the ratings
    Human,
    /// A line a puzzle: its rating, or else its status
    Lines,
    /// An object a puzzle
    Json,
}

/// What some puzzles come to.
#[derive(Default)]
struct Printed {
    text: Vec<u8>,
    causes: Vec<String>,
    /// That of any one, for a run that has no other.
    sample: Option<Difficulty>,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    Exit::on_any_panic();
    let settings = Settings {
        field: args.field.clone(),
        ..args.work.settings(&args.read)?
    };
    let each = Some(args.output).filter(|&output| output != Output::Human && !args.summary);
    // A bar would be lost among lines that fill the terminal.
    let front = Terminal::with_bar(each.is_none() || !io::stdout().is_terminal());
    let (mut told, mut sample) = (0, None);
    let present =
        |printed: &mut Printed, record: Record<'_>, rated| printed.add(each, record, &rated);
    let print = |printed: Printed| {
        for cause in printed.causes.into_iter().take(MOST_CAUSES - told) {
            front.suspend(|| terminal::error(cause));
            told += 1;
        }
        sample = sample.or(printed.sample);
        write_data(&printed.text).context(UNWRITTEN)
    };
    let job = Job::new(&settings, &front)?;
    let totals = gridlint_run::rate(&job, &input::source(&args.inputs), present, print);
    front.finish();
    let totals = totals?;
    match (args.output, each) {
        (_, Some(_)) => Ok(()),
        (Output::Json, _) => json::print(&totals),
        _ => write_styled(&report(&totals, sample)),
    }
    .context(UNWRITTEN)?;
    Ok(Exit::of_puzzles(&totals.statuses))
}

impl Printed {
    fn add(&mut self, each: Option<Output>, record: Record<'_>, rated: &Rated) {
        self.sample = rated.difficulty();
        match each {
            Some(Output::Json) => {
                return json::write_line(&mut self.text, &record.place().before(rated));
            }
            Some(_) => _ = writeln!(self.text, "{}", word(self.sample)),
            None => {}
        }
        let cause = |why| format!("{}: {why}", record.place());
        self.causes.extend(rated.trouble().map(cause));
    }
}

/// `4.2`, `9.0+`, or a status.
fn word(difficulty: Option<Difficulty>) -> String {
    match difficulty {
        Some(Difficulty {
            rating: Some(rating),
            at_least,
            ..
        }) => format!("{rating}{}", if at_least { "+" } else { "" }),
        Some(difficulty) => difficulty.status.name().into(),
        None => Status::Malformed.name().into(),
    }
}

fn report(RateTotals { statuses, ratings }: &RateTotals, sample: Option<Difficulty>) -> String {
    let totals = problems::statuses(statuses);
    let (Some(only), 1) = (sample, statuses.counts.iter().sum::<u64>()) else {
        return histogram::of_ratings(ratings) + &totals;
    };
    let remark = match (only.technique, only.rating, only.status) {
        (Some(technique), ..) => technique.name(),
        _ if only.at_least => "no technique finishes it",
        (_, Some(_), _) => "the board is full",
        (.., SolveStatus::Unique) => "a variant has no rating",
        _ => "it has no rating",
    };
    format!("{} ({remark})\n{totals}", word(sample))
}
