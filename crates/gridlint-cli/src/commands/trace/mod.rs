mod human;

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use anyhow::Context;
use gridlint_lab::trace::{self, Origin, Recording, Scene, Trace};
use gridlint_run::{Job, Location, Settings, Spelling};

use crate::exit::Exit;
use crate::front_end::Terminal;
use crate::input::{self, Placed, ReadArgs};
use crate::terminal;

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
    let is_example = args.input.is_none() && io::stdin().is_terminal();
    let source = input::locate(args.input.as_deref().unwrap_or("-".as_ref()));
    let origin_of: fn(&Placed) -> Origin = match source {
        _ if is_example => |_| Origin::Example,
        Location::Bytes(..) => |_| Origin::Typed,
        Location::Stdin => |placed| Origin::Piped(placed.line),
        _ => |placed| Origin::File(placed.place.clone()),
    };
    let (boards, more) = if is_example {
        terminal::note("this is an example; give a file or a board to trace your own");
        (vec![example()], false)
    } else {
        let settings = Settings {
            field: args.field.clone(),
            ..args.read.settings()?
        };
        input::first_boards(
            &Job::new(&settings, &Terminal::default())?,
            &source,
            MOST_BOARDS,
            "trace",
        )?
    };
    let mut traces = Vec::new();
    for placed in boards {
        let trace = Trace::record(&placed.board)?;
        traces.push((placed, trace));
    }

    let text = match args.output {
        Output::Human => human::report(&traces),
        Output::Json => json_lines(&traces)?,
        Output::Html => {
            let scenes = traces.iter().map(|(placed, trace)| {
                Scene::new(origin_of(placed), trace, |digit| {
                    placed.spelling.spell(digit)
                })
            });
            let recording = Recording::new(scenes.collect(), more);
            trace::page(&recording.context("there is no board to show")?)
        }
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

fn example() -> Placed {
    Placed {
        board: trace::example(),
        place: "example".into(),
        line: 1,
        spelling: Spelling::default(),
    }
}

fn json_lines(traces: &[(Placed, Trace)]) -> serde_json::Result<String> {
    let line = |(_, trace): &(_, Trace)| Ok(serde_json::to_string(trace)? + "\n");
    traces.iter().map(line).collect()
}
