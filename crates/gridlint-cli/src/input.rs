//! The flags and arguments that say what to read, for every command that reads boards.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Cursor, IsTerminal};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, bail};
use clap::builder::PossibleValuesParser;
use gridlint::{Board, Solver};
use gridlint_read::{
    Batch, Entry, Input, Options, Origin, Problem, RuleSource, Spelling, Symbols, Use, is_link,
};

use crate::progress::Progress;
use crate::rules::RuleArgs;
use crate::terminal;

/// The bytes that a thread takes where boards are searched. That is slow, so even a small file is worth sharing out.
pub const SEARCH_BLOCK: usize = 16 << 10;

/// It ends each message about a reading that is in doubt.
pub const SEE_INSPECT: &str = "; `gridlint inspect` shows how the file is read";

/// The flag that names the field for a use.
pub fn flag_for(usage: Use) -> &'static str {
    match usage {
        Use::Puzzle => "--puzzle-field",
        Use::Solution => "--solution-field",
        Use::Answer => "--answer-field",
        _ => "--field",
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct ReadArgs {
    /// The format [default: worked out from the first bytes]
    #[arg(long, value_parser = PossibleValuesParser::new(gridlint_read::format_names()))]
    format: Option<String>,

    /// The characters for the digits from 1 up: 0-F, 1-9A-G, a-p, any other list, or `decimal`
    #[arg(long)]
    symbols: Option<Symbols>,

    /// Subtract this from cells that are numbers; 0 is then a blank
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    offset: Option<i64>,

    /// Take even one run of cells of another length for a board of that size, and not a cut one
    #[arg(long, conflicts_with_all = ["boxes", "regions", "rules"])]
    mixed_sizes: bool,

    #[command(flatten)]
    pub rules: RuleArgs,
}

impl ReadArgs {
    pub fn options(&self, field: Option<&str>, solver: Solver) -> anyhow::Result<Options> {
        Ok(Options {
            format: self.format.clone(),
            fields: Vec::from_iter(field.map(|name| (Use::Board, name.to_owned()))),
            symbols: self.symbols.clone(),
            offset: self.offset.unwrap_or(0),
            mixed_sizes: self.mixed_sizes,
            ..self.rules.options(solver)?
        })
    }
}

/// `-`, a file, a folder, or a board that is typed in.
pub fn resolve(argument: &OsStr) -> Input {
    match argument.to_str() {
        Some("-") => Input::Stdin,
        Some(text) if looks_like_board(text) && !Path::new(text).exists() => {
            Input::Reader("<argument>".into(), Box::new(Cursor::new(text.to_owned())))
        }
        _ => Input::File(argument.into()),
    }
}

/// A link that is typed beside other inputs may be meant as the rules of their boards.
pub fn mind_links(arguments: &[OsString], options: &mut Options) {
    let is_typed_link =
        |argument: &OsString| is_link(argument.as_encoded_bytes()) && !Path::new(argument).exists();
    if options.rule_source == RuleSource::Record && arguments.iter().any(is_typed_link) {
        options.rule_source = RuleSource::Doubtful;
    }
}

/// The bytes to be read, if every input is a plain file.
pub fn total_length(inputs: &[Input]) -> Option<u64> {
    let length = |input: &Input| match input {
        Input::File(path) => fs::metadata(path)
            .ok()
            .filter(fs::Metadata::is_file)
            .map(|file| file.len()),
        Input::Stdin | Input::Reader(..) => None,
    };
    inputs.iter().map(length).sum()
}

/// Says so if boards are to be typed, lest the wait look like a hang. Returns whether they are.
pub fn announce_typing(inputs: &[Input]) -> bool {
    let is_typing =
        inputs.iter().any(|input| matches!(input, Input::Stdin)) && io::stdin().is_terminal();
    if is_typing {
        terminal::note("reading boards from the terminal; an end of file (Ctrl-D) ends it");
    }
    is_typing
}

/// As a note if no board went unread, and otherwise as an error.
pub fn report(problem: &Problem) {
    match problem.is_harmless() {
        true => terminal::note(problem),
        false if problem.cause.is_doubtful() => {
            terminal::error(format_args!("{problem}{SEE_INSPECT}"))
        }
        false => terminal::error(problem),
    }
}

/// Points out a board in a comment, once in a run.
#[derive(Default)]
pub struct CommentNote {
    is_given: bool,
}

impl CommentNote {
    pub fn point_out(&mut self, batch: &Batch<'_>, progress: &Progress) {
        if let Some(line) = batch.commented_line().filter(|_| !self.is_given) {
            self.is_given = true;
            let place = place(batch.origin(), line, None);
            let note = format!("{place}: boards in # comments, like this one, are not checked");
            progress.suspend(|| terminal::note(note));
        }
    }
}

/// A mistyped file name should be reported as one, even if it has a date or a hash in it.
fn looks_like_board(text: &str) -> bool {
    let (length, letters) = (
        text.chars().count(),
        text.chars().filter(|c| c.is_alphabetic()).count(),
    );
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    // `x` is a blank, so `.xx` ends a board.
    let has_extension = extension
        .trim_start_matches('x')
        .starts_with(|c: char| c.is_ascii_lowercase());
    let is_large = length >= 100 && (length.isqrt().pow(2) == length || !text.contains('/'));
    let is_mostly_cells =
        4 * letters <= length || text.chars().all(|c| c.is_ascii_digit() || "xX".contains(c));
    let is_puzzle = is_link(text.as_bytes()) || text.starts_with("{\"");
    text.contains('\n')
        || is_puzzle
        || is_large
        || (length >= 15 && is_mostly_cells && !has_extension)
}

/// Where an entry is, for people: `boards.csv:3 (puzzle)`.
pub fn place(origin: &Origin, line: u64, field: Option<&str>) -> String {
    let field = field.map_or(String::new(), |field| format!(" ({field})"));
    let separator = if origin.is_binary { ", row " } else { ":" };
    format!("{}{separator}{line}{field}", origin.name)
}

/// A board, and where and how it was written.
pub struct Placed {
    pub board: Board,
    pub place: String,
    pub line: u64,
    pub spelling: Spelling,
}

/// The first `most` boards, and whether more follow. A malformed one is an error.
pub fn first_boards(
    input: Input,
    options: &Options,
    most: usize,
) -> anyhow::Result<(Vec<Placed>, bool)> {
    let is_typed = matches!(input, Input::Reader(..));
    let mut entries = Vec::new();
    let problems = gridlint_read::read(
        input,
        options,
        |_| (),
        |batch: &Batch<'_>, ()| {
            let placed = |entry: Entry<'_>| -> anyhow::Result<Placed> {
                let (line, spelling) = (entry.line(), entry.spelling());
                let place = match is_typed {
                    true => batch.origin().name.clone(),
                    false => place(batch.origin(), line, entry.field()),
                };
                let board = entry.board().with_context(|| place.clone())?;
                Ok(Placed {
                    board,
                    place,
                    line,
                    spelling,
                })
            };
            entries.extend(batch.entries().take(most.saturating_add(1)).map(placed));
            if entries.len() > most {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        },
    );
    for problem in problems {
        if !problem.is_harmless() {
            bail!(problem);
        }
        terminal::note(problem);
    }
    let has_more = entries.len() > most;
    let boards = entries.into_iter().take(most);
    Ok((boards.collect::<anyhow::Result<_>>()?, has_more))
}
