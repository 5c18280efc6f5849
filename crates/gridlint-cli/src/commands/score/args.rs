use std::ffi::OsString;

use gridlint_run::Settings;

use crate::input::ReadArgs;
use crate::pairing::PairingArgs;
use crate::work::WorkArgs;

/// Score answers to puzzles by the rules, as grids or move by move, so that any right solution counts
#[derive(clap::Args)]
#[command(
    after_help = "Exits 0 whenever it could score, and 2 for a malformed puzzle, answers that cannot be paired, or one that turns on a rule which is not checked."
)]
pub struct Args {
    /// A file of puzzles or chats, a folder, `-` for standard input, a board, or a link to a variant
    pub puzzles: OsString,

    /// Files or folders of answers, a board or some moves [default: those in PUZZLES]
    pub answers: Vec<OsString>,

    /// Total each value of a field of the answers or puzzles, or else of clues, size, rating or file. Give it twice for two fields
    #[arg(long, value_name = "FIELD")]
    group_by: Vec<String>,

    /// Set the values of a field, such as model or file, side by side on the puzzles that they share
    #[arg(long, value_name = "FIELD")]
    compare: Option<String>,

    /// Give each answer a trainer's reward from 0 to 1, and each total their mean
    #[arg(long)]
    reward: bool,

    /// Find the fewest entries to erase from each answer. A single answer gets this anyway
    #[arg(long)]
    mistakes: bool,

    /// As --mistakes, and give the steps that rule out each wrong entry
    #[arg(long)]
    reasons: bool,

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

    #[command(flatten)]
    pub pairing: PairingArgs,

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
            group_by: self.group_by.clone(),
            compare: self.compare.clone(),
            reward: self.reward,
            mistakes: self.mistakes,
            reasons: self.reasons,
            ..self.pairing.settings(self.work.settings(&self.read)?)
        })
    }

    pub fn finds_mistakes(&self) -> bool {
        self.mistakes || self.reasons
    }

    pub fn has_records(&self) -> bool {
        self.output == Output::Json && !self.summary
    }

    pub fn draws(&self) -> bool {
        self.output == Output::Human && !self.summary
    }
}
