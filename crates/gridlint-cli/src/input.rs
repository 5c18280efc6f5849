//! The flags and arguments that say what to read, for every command that reads boards.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, bail};
use clap::builder::PossibleValuesParser;
use gridlint::{Board, Checker, Status};
use gridlint_run::{Job, Location, Settings, Source, Spelling};
use gridlint_text::Symbols;

use crate::rules::{RuleArgs, looks_like_puzzle};
use crate::terminal;

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct ReadArgs {
    /// The format [default: worked out from the first bytes]
    #[arg(long, value_parser = PossibleValuesParser::new(gridlint_run::format_names()))]
    format: Option<String>,

    /// The characters for the digits from 1 up: 0-F, 1-9A-G, a-p, any other list, or `decimal`
    #[arg(long, value_parser = |text: &str| text.parse::<Symbols>().map(|_| text.to_owned()))]
    symbols: Option<String>,

    /// Subtract this from cells that are numbers; 0 is then a blank
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    offset: Option<i64>,

    /// Take even one run of cells of another length for a board of that size, and not a cut one
    #[arg(long, conflicts_with_all = ["boxes", "regions", "rules"])]
    mixed_sizes: bool,

    #[command(flatten)]
    rules: RuleArgs,
}

impl ReadArgs {
    pub fn settings(&self) -> Result<Settings> {
        Ok(Settings {
            format: self.format.clone(),
            symbols: self.symbols.clone(),
            offset: self.offset.unwrap_or(0),
            mixed_sizes: self.mixed_sizes,
            ..self.rules.settings()?
        })
    }
}

/// `-`, a file, a folder, or a board that is typed in.
pub fn locate(argument: &OsStr) -> Location {
    match argument.to_str() {
        Some("-") => Location::Stdin,
        Some(text) if looks_like_board(text) && !Path::new(text).exists() => {
            Location::Bytes("<argument>".into(), text.as_bytes().into())
        }
        _ => Location::Path(argument.into()),
    }
}

/// It says so if boards are to be typed, lest the wait look like a hang.
pub fn source(arguments: &[OsString]) -> Source<'static> {
    let source = Source::Files(arguments.iter().map(|argument| locate(argument)).collect());
    if is_typed(&source) {
        terminal::note("reading boards from the terminal; an end of file (Ctrl-D) ends it");
    }
    source
}

/// The same, if there are any.
pub fn optional(arguments: &[OsString]) -> Option<Source<'static>> {
    (!arguments.is_empty()).then(|| source(arguments))
}

pub fn is_typed(source: &Source<'_>) -> bool {
    source
        .locations()
        .iter()
        .any(|location| matches!(location, Location::Stdin))
        && io::stdin().is_terminal()
}

/// A mistyped file name should be reported as one, even if it has a date or a hash in it.
fn looks_like_board(text: &str) -> bool {
    let length = text.chars().count();
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    // `x` is a blank, so `.xx` ends a board.
    let has_extension = extension
        .trim_start_matches('x')
        .starts_with(|c: char| c.is_ascii_lowercase());
    let is_large = length >= 100 && (length.isqrt().pow(2) == length || !text.contains('/'));
    let is_mostly_cells =
        4 * letters <= length || text.chars().all(|c| c.is_ascii_digit() || "xX".contains(c));
    let is_move = text.starts_with(['[', '(']) || text.contains('=') || text.contains(": ");
    text.contains('\n')
        || (is_move && !has_extension && !text.contains('/') && text.contains(char::is_numeric))
        || looks_like_puzzle(text)
        || is_large
        || (length >= 15 && is_mostly_cells && !has_extension)
}

/// A board, and where and how it was written.
pub struct Placed {
    pub board: Board,
    pub place: String,
    pub line: u64,
    pub spelling: Spelling,
}

/// The first `most` boards for a `command` that knows no variant rules, and whether more follow.
pub fn first_boards(
    job: &Job<'_>,
    location: &Location,
    most: usize,
    command: &str,
) -> Result<(Vec<Placed>, bool)> {
    let (all, has_more) =
        gridlint_run::first_boards(job, location, most).map_err(|problem| problem.message())?;
    let is_typed = matches!(location, Location::Bytes(..));
    let placed = all.into_iter().map(|found| {
        let place = match is_typed {
            true => found.place.name.to_string(),
            false => found.place.to_string(),
        };
        let board = found.board.map_err(|flaw| flaw.message().at(&place))?;
        if let Some(why) = variant_rules_of(job, &board) {
            bail!("{place}: {command} knows no variant rules{why}");
        }
        Ok(Placed {
            board,
            place,
            line: found.place.number,
            spelling: found.spelling,
        })
    });
    Ok((placed.collect::<Result<_>>()?, has_more))
}

/// The end of a sentence that names them, if it has any. The two diagonals together are none.
fn variant_rules_of(job: &Job<'_>, board: &Board) -> Option<String> {
    let mut names = board.rules().variant_names();
    names.retain(|name| !(board.rules().has_diagonals() && name.starts_with("diagonal")));
    if !names.is_empty() {
        let names = names.join(", ");
        return Some(format!(
            ", and this board has {names}; `gridlint check` judges it"
        ));
    }
    let checker = Checker::new();
    matches!(checker.status(board), Status::Undecided | Status::Differs)
        .then(|| format!(": {}", job.advised(checker.check(board.clone()))))
}
