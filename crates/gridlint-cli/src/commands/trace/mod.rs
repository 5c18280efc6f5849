mod human;

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use anyhow::Context;
use gridlint_lab::trace::{self, Trace};

use crate::exit::Exit;
use crate::input::{self, ReadArgs};
use crate::{rules, terminal};

/// The most boards that one run traces. It keeps a page of classic boards small enough to mail.
const MOST_BOARDS: usize = 50;

/// Show the bitmask scan step by step, in the terminal or on a web page
#[derive(clap::Args)]
#[command(after_help = format!(
    "Traces the first {MOST_BOARDS} boards of the input, and exits 0 whether or not they are valid."
))]
pub struct Args {
    /// A file, `-` for standard input, or a board [default: standard input, or an example if that
    /// is a terminal]
    input: Option<OsString>,

    /// How to show the steps
    #[arg(long, value_enum, default_value_t = Output::Human)]
    output: Output,

    /// Read only this column, key or array
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    field: Option<String>,

    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Output {
    /// A line a step, then the verdict and the board
    Human,
    /// An object a board, with the masks after every step
    Json,
    /// One self-contained web page that plays the steps
    Html,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (boards, more) = if args.input.is_none() && io::stdin().is_terminal() {
        terminal::note("this is an example; give a file or a board to trace your own");
        (vec![("example".to_owned(), trace::example())], false)
    } else {
        let source = input::resolve(args.input.as_deref().unwrap_or("-".as_ref()));
        let mut options = args.read.options(args.field.as_deref())?;
        options.takes_entries = true;
        input::first_boards(source, &options, MOST_BOARDS)?
    };
    let mut traces = Vec::new();
    for (label, board) in boards {
        rules::refuse_variants(&board, &label, "trace")?;
        traces.push((label, Trace::record(&board)?));
    }

    let text = match args.output {
        Output::Human => human::report(&traces),
        Output::Json => json_lines(&traces)?,
        Output::Html => trace::page(&traces, more).context("there is no board to show")?,
    };
    let written = match args.output {
        Output::Human => terminal::write_styled(&text),
        Output::Json | Output::Html => terminal::write_data(text.as_bytes()),
    };
    written.context("cannot write the trace")?;

    if args.output == Output::Html && io::stdout().is_terminal() {
        terminal::note("add `> scan.html` to save this page, and open that file in a browser");
    }
    if more {
        terminal::note(format_args!(
            "traced the first {MOST_BOARDS} boards only; the input has more"
        ));
    }
    Ok(Exit::Success)
}

fn json_lines(traces: &[(String, Trace)]) -> serde_json::Result<String> {
    let line = |(_, trace): &(_, Trace)| Ok(serde_json::to_string(trace)? + "\n");
    traces.iter().map(line).collect()
}
