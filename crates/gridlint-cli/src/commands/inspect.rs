//! Showing what was guessed about a file.

use std::ffi::OsString;

use gridlint_run::{Inspection, Job, Settings};

use crate::draw::Drawing;
use crate::exit::Exit;
use crate::front_end::{Terminal, one_word};
use crate::input::{self, ReadArgs};
use crate::json;
use crate::terminal::{self, Escaped};

/// Where each board has a name of its own, the first few stand for all.
const MOST_FIELDS_SHOWN: usize = 40;

/// Show how a file is read: its format, its sizes, what each field is for, and its first board
#[derive(clap::Args)]
#[command(after_help = "Exits 0 if it could make a plan, and 2 if not.")]
pub struct Args {
    /// A file, a folder, a board, or `-` for standard input
    #[arg(default_value = "-")]
    input: OsString,

    /// What to print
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
    /// The plan in words, and the board drawn
    Human,
    /// An object a file
    Json,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let settings = Settings {
        field: args.field.clone(),
        ..args.read.settings()?
    };
    let front = Terminal::default();
    let job = Job::new(&settings, &front)?;
    let source = input::source(std::slice::from_ref(&args.input));
    let (all, is_whole) = gridlint_run::inspect(&job, &source.locations()[0]);
    match args.output {
        Output::Human => terminal::write_styled(
            String::from_iter(all.iter().map(|one| in_words(&job, one))).trim_start(),
        )?,
        Output::Json => all.iter().try_for_each(json::print)?,
    }
    Ok(Exit::of(u64::from(!is_whole), 0))
}

fn in_words(job: &Job<'_>, inspection: &Inspection) -> String {
    let sizes = Vec::from_iter(inspection.sizes.iter().map(|size| format!("{size}×{size}")));
    let blanks = Vec::from_iter(inspection.blanks.iter().map(|blank| format!("{blank:?}")));
    let mut lines = vec![
        (
            "format",
            format!("{}: {}", inspection.format, inspection.dialect),
        ),
        ("sizes", sizes.join(", ")),
        ("symbols", inspection.symbols.join(" ")),
        (
            "blanks",
            if blanks.is_empty() {
                "none so far".to_owned()
            } else {
                blanks.join(" ")
            },
        ),
    ];
    for (index, field) in inspection.fields.iter().enumerate().take(MOST_FIELDS_SHOWN) {
        lines.push((
            if index == 0 { "fields" } else { "" },
            format!("{:8}  {}", field.r#use, field.name),
        ));
    }
    let more = inspection.fields.len().saturating_sub(MOST_FIELDS_SHOWN);
    lines.extend((more > 0).then(|| ("", format!("and {more} more"))));
    let rule_fields = inspection.rule_fields.iter();
    lines.extend(rule_fields.map(|field| ("rule", format!("{}: {}", field.name, field.read_as))));
    lines.extend(inspection.unchecked.iter().map(|rule| {
        (
            "rule",
            format!(
                "{rule}, which is not checked; --ignore-rule {} says that it is none",
                one_word(rule.clone())
            ),
        )
    }));
    lines.extend(inspection.doubts.iter().map(|doubt| {
        (
            "doubt",
            format!("{}; {} decides", doubt.sentence, doubt.flag),
        )
    }));
    let gridlint_run::FirstBoard {
        board,
        place,
        spelling,
        ..
    } = &inspection.found;
    lines.push((
        "first",
        board.as_ref().map_or_else(
            |flaw| format!("{place} is malformed: {}", job.word(&flaw.message())),
            |_| place.to_string(),
        ),
    ));
    let lines = lines
        .iter()
        .map(|(label, text)| format!("  {label:8} {}\n", Escaped(text)));
    let drawing = board
        .as_ref()
        .map(|board| Drawing::new(board, []).spelled(spelling).to_string());
    format!(
        "\n{}\n{}{}",
        Escaped(&inspection.file),
        String::from_iter(lines),
        drawing.unwrap_or_default()
    )
}
