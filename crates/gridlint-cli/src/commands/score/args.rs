use std::ffi::OsString;

use gridlint_run::{IdField, ScoreSources, Settings};

use crate::input::{self, ReadArgs};
use crate::work::WorkArgs;

/// Score answers to puzzles by the rules, so that any right solution counts
#[derive(clap::Args)]
#[command(
    after_help = "Exits 0 whenever it could score, and 2 for a malformed puzzle, answers that cannot be paired, or one that turns on a rule which is not checked."
)]
pub struct Args {
    /// A file of puzzles or chats, a folder, `-` for standard input, a board, or an f-puzzles link
    pub puzzles: OsString,

    /// Files or folders of answers, or a board [default: those in PUZZLES]
    pub answers: Vec<OsString>,

    /// A file of stored solutions, to compare the answers with
    #[arg(long, value_name = "FILE")]
    pub solutions: Option<OsString>,

    /// Pair answers with puzzles by this field, in any order; OTHER is what the answers call it [default: a usual id that both have]
    #[arg(long, value_name = "NAME[=OTHER]")]
    pub id_field: Option<String>,

    /// Pair answers with puzzles by their order, even if both have ids
    #[arg(long, conflicts_with = "id_field")]
    pub in_order: bool,

    /// Total each value of a field of the answers or puzzles, or else of clues, size or file
    #[arg(long, value_name = "FIELD")]
    pub group_by: Option<String>,

    /// Find the fewest entries to erase from each answer. A single answer gets this anyway
    #[arg(long)]
    pub mistakes: bool,

    /// What to print
    #[arg(long, value_enum, default_value_t = Output::Human)]
    pub output: Output,

    /// Print the totals alone
    #[arg(long)]
    pub summary: bool,

    /// With --mistakes, draw this many answers that are not solved; 0 for all
    #[arg(long, value_name = "N", default_value_t = 20)]
    pub limit: u64,

    #[command(flatten)]
    pub work: WorkArgs,

    /// The column, key or array that holds the puzzles
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub puzzle_field: Option<String>,

    /// The one that holds the answers
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub answer_field: Option<String>,

    /// The one that holds stored solutions, in --solutions or else in PUZZLES
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub solution_field: Option<String>,

    #[command(flatten)]
    pub read: ReadArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Output {
    /// The totals, with a chart
    Human,
    /// An object an answer
    Json,
}

impl Args {
    pub fn settings(&self) -> anyhow::Result<Settings> {
        Ok(Settings {
            puzzle_field: self.puzzle_field.clone(),
            answer_field: self.answer_field.clone(),
            solution_field: self.solution_field.clone(),
            id_field: self.id_field.clone().map(IdField::from),
            in_order: self.in_order,
            group_by: self.group_by.clone(),
            mistakes: self.mistakes,
            ..self.work.settings(&self.read)?
        })
    }

    pub fn sources(&self) -> ScoreSources<'static> {
        ScoreSources {
            puzzles: input::source(std::slice::from_ref(&self.puzzles)),
            answers: input::optional(&self.answers),
            solutions: input::optional(self.solutions.as_slice()),
        }
    }

    pub fn has_records(&self) -> bool {
        self.output == Output::Json && !self.summary
    }

    pub fn draws(&self) -> bool {
        self.output == Output::Human && !self.summary
    }
}
