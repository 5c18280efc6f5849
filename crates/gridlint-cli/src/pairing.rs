//! The flags that say which answer and which stored solution go with a puzzle.

use std::ffi::OsString;
use std::slice;

use gridlint_run::{IdField, ScoreSources, Settings};

use crate::input;

#[derive(clap::Args)]
pub struct PairingArgs {
    /// A file of stored solutions, to compare the answers with
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    solutions: Option<OsString>,

    /// Pair answers with puzzles by this field, in any order; OTHER is what the answers call it [default: a usual id that both have]
    #[arg(long, value_name = "NAME[=OTHER]", help_heading = "Input")]
    id_field: Option<String>,

    /// Pair answers with puzzles by their order, even if both have ids
    #[arg(long, conflicts_with = "id_field", help_heading = "Input")]
    in_order: bool,

    /// The column, key or array that holds the puzzles
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    puzzle_field: Option<String>,

    /// The one that holds the answers
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    answer_field: Option<String>,

    /// The one that holds stored solutions, in --solutions or else beside the puzzles
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    solution_field: Option<String>,

    /// What the rows and columns of moves count from: 0 or 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=1), help_heading = "Input")]
    origin: Option<u8>,
}

impl PairingArgs {
    /// With the `others`.
    pub fn settings(&self, others: Settings) -> Settings {
        Settings {
            puzzle_field: self.puzzle_field.clone(),
            answer_field: self.answer_field.clone(),
            solution_field: self.solution_field.clone(),
            id_field: self.id_field.clone().map(IdField::from),
            in_order: self.in_order,
            origin: self.origin,
            ..others
        }
    }

    pub fn sources(&self, puzzles: &OsString, answers: &[OsString]) -> ScoreSources<'static> {
        ScoreSources {
            puzzles: input::source(slice::from_ref(puzzles)),
            answers: input::optional(answers),
            solutions: input::optional(self.solutions.as_slice()),
        }
    }
}
